/* The JVM's version and options, from the head of the log. */
#include "formats/hotspot/xml-linker-private.h"

void
vlog_xml_end_arguments(Linker *linker, VlogLineBatch *batch)
{
    VlogEvent header;

    begin_event(&header, VLOG_EVENT_HEADER, linker->run.arguments_line, VLOG_UNKNOWN);
    vlog_hotspot_set_options(&header, linker->arguments->str, &batch->strings);
    vlog_batch_put_copy(&batch->base, place(linker, &header));
    linker->run.arguments_line = 0;
}

/* OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on ... */
static const char *
spell_old_version(Linker *linker, const char *info)
{
    const char *jdk = strstr(info, "(1.");

    if (jdk == NULL)
        return linker->run.vm_release;

    g_autofree char *version = g_strdup_printf("%.*s (VM %s)", (int)strcspn(jdk + 1, ")"), jdk + 1,
                                               linker->run.vm_release);

    return keep(linker, version);
}

/* The arguments are joined by spaces, and only a property's own line tells where its value ends. */
static void
cut_property(GString *arguments, const char *line)
{
    const char *key = strchr(line, '=');

    if (key == NULL || strchr(key, ' ') == NULL)
        return;
    while (key > line && key[-1] != ' ')
        key--;

    g_autofree char *option = g_strconcat("-D", key, NULL);
    g_string_replace(arguments, option, "", 0);
}

/* Of the header, only the version and some options are passed on: the rest can hold secrets. */
void
vlog_xml_link_text(Linker *linker, VlogEvent *event, VlogLineBatch *batch)
{
    Run *run = &linker->run;

    if (run->section == TAG_ARGS || run->section == TAG_PROPERTIES) {
        const char *text = vlog_xml_copy_text(
            event->line_text, event->line_text + strcspn(event->line_text, "<"), &batch->strings);

        if (run->section == TAG_PROPERTIES) {
            cut_property(linker->arguments, text);
        } else if (run->arguments_line == 0) {
            run->arguments_line = vlog_event_number(event, VLOG_FIELD_LINE);
            g_string_assign(linker->arguments, text);
        } else if (linker->arguments->len < VLOG_MAX_LINE_BYTES) {
            g_string_append(g_string_append_c(linker->arguments, '\n'), text);
        }
        return;
    }
    if (run->section == TAG_RELEASE && g_pattern_match_simple("2?.*-b*", event->line_text) &&
        strchr(event->line_text, '+') == NULL) {
        run->vm_release = keep(linker, event->line_text);
        run->section = TAG_TEXT;
        return;
    } else if (run->section == TAG_RELEASE ||
               (run->section == TAG_INFO && run->vm_release != NULL)) {
        if (run->section == TAG_INFO) {
            const char *version = spell_old_version(linker, event->line_text);

            event->line_text = vlog_arena_copy(&batch->strings, version, strlen(version));
        }
        event->kind = VLOG_EVENT_HEADER;
        vlog_event_set_text(event, VLOG_FIELD_NAME, "jvm_level");
        vlog_event_set_text(event, VLOG_FIELD_TEXT, event->line_text);
    } else if (run->has_ended) {
        event->kind = VLOG_EVENT_UNRECOGNIZED;
    } else {
        return;
    }
    run->section = TAG_TEXT;
    vlog_batch_put(&batch->base, place(linker, event));
}
