/* What the JVM logged as it ran: installed code, traps, and code that was thrown away. */
#include "formats/hotspot/xml-linker-private.h"

void
vlog_xml_end_trap(Linker *linker)
{
    VlogEvent *trap = &linker->trap;

    if (trap->kind == VLOG_EVENT_TRAP && vlog_event_has(trap, VLOG_FIELD_METHOD) &&
        !linker->trap_has_root)
        vlog_xml_compiles_set_method(&linker->compilations,
                                     vlog_event_text(trap, VLOG_FIELD_METHOD), trap);
    if (trap->kind == VLOG_EVENT_TRAP)
        vlog_held_events_push(&linker->held, trap);
    trap->kind = VLOG_EVENT_UNRECOGNIZED;
}

/* For a tag about a body, whose nmethod an excerpt may lack. Returns whether the method is known.
 */
static gboolean
begin_body_event(Linker *linker, VlogEvent *event, VlogEventKind kind, const Element *element,
                 gint64 line)
{
    Compilation *compilation = vlog_xml_compiles_find(&linker->compilations, element);

    begin_event(event, kind, line, number_of(element, ATTRIBUTE_STAMP));
    event->flags = vlog_element_get_flags(element);
    vlog_hotspot_set_tier(event, number_of(element, ATTRIBUTE_LEVEL));
    vlog_event_set_known(event, VLOG_FIELD_COMPILE_ID, number_of(element, ATTRIBUTE_COMPILE_ID));
    vlog_event_set_known_text(event, VLOG_FIELD_REASON,
                              keep(linker, text_of(element, ATTRIBUTE_REASON)));
    vlog_hotspot_set_action(event, keep(linker, text_of(element, ATTRIBUTE_ACTION)));
    if (compilation != NULL)
        vlog_xml_compiles_set_method(&linker->compilations, compilation->method, event);
    if (compilation != NULL && !compilation->follows_deoptimization &&
        !linker->run.has_changed_call_site)
        vlog_event_mark(event, VLOG_FLAG_FIRST_DEOPTIMIZATION);
    if (compilation != NULL)
        compilation->is_invalidated |= kind == VLOG_EVENT_INVALIDATED;
    if (kind == VLOG_EVENT_INVALIDATED)
        vlog_hotspot_set_invalidated(event);
    if (linker->run.follows_changed_call_site)
        vlog_event_mark(event, VLOG_FLAG_CALL_SITE_CHANGED);
    return compilation != NULL;
}

/* The first frame is where the trap is, and the last is the compiled method. */
void
vlog_xml_add_frame(Linker *linker, const Element *frame)
{
    VlogEvent *trap = &linker->trap;
    const char *method =
        trap->kind == VLOG_EVENT_TRAP ? keep(linker, text_of(frame, ATTRIBUTE_METHOD)) : NULL;

    if (method != NULL && !vlog_event_has(trap, VLOG_FIELD_TRAP_METHOD)) {
        vlog_event_set_text(trap, VLOG_FIELD_TRAP_METHOD, method);
        vlog_event_set_known(trap, VLOG_FIELD_BCI, number_of(frame, ATTRIBUTE_BCI));
    }
    if (!linker->trap_has_root)
        vlog_event_set_known_text(trap, VLOG_FIELD_METHOD, method);
}

static void
describe_dependency(Linker *linker, const Element *element, VlogEvent *event)
{
    static const struct {
        Attribute attribute;
        VlogField field;
    } classes[] = {{ATTRIBUTE_CONTEXT, VLOG_FIELD_NAME}, {ATTRIBUTE_WITNESS, VLOG_FIELD_TEXT}};
    const char *type = text_of(element, ATTRIBUTE_TYPE);

    event->kind = VLOG_EVENT_DEPENDENCY_FAILED;
    vlog_event_set_known_text(event, VLOG_FIELD_REASON, keep(linker, type));
    for (gsize i = 0; i < G_N_ELEMENTS(classes); i++) {
        g_autofree char *name = g_strdup(text_of(element, classes[i].attribute));

        if (name != NULL)
            vlog_hotspot_dot_class(name, strlen(name));
        vlog_event_set_known_text(event, classes[i].field, keep(linker, name));
    }
    if (g_strcmp0(type, "call_site_target_value") == 0)
        linker->run.has_changed_call_site = linker->run.follows_changed_call_site = TRUE;
}

void
vlog_xml_link_running(Linker *linker, const Element *element, gint64 line)
{
    VlogEvent event;

    if (!linker->run.has_tty)
        vlog_source_show(linker->source, linker->run_number,
                         VLOG_SHOWS_COMPILES | VLOG_SHOWS_INVALIDATIONS | VLOG_SHOWS_TRAPS);
    linker->run.has_tty = TRUE;
    linker->run.tty_is_done |= element->tag == TAG_TTY_DONE;
    linker->run.has_returned |= element->tag == TAG_DESTROY_VM;
    linker->run.follows_changed_call_site &= element->tag == TAG_NOT_ENTRANT;
    begin_event(&event, VLOG_EVENT_UNRECOGNIZED, line, number_of(element, ATTRIBUTE_STAMP));
    switch (element->tag) {
    case TAG_QUEUED:
    case TAG_NMETHOD:
        if (vlog_xml_compiles_add(&linker->compilations, element, line) == NULL)
            vlog_event_set_damaged(&event, "a tag without its compile id or method");
        break;
    case TAG_NOT_ENTRANT:
        if (number_of(element, ATTRIBUTE_ZOMBIE) != 1)
            begin_body_event(linker, &event, VLOG_EVENT_INVALIDATED, element, line);
        break;
    case TAG_TRAP:
        linker->trap_has_root =
            begin_body_event(linker, &linker->trap, VLOG_EVENT_TRAP, element, line);
        break;
    case TAG_NOT_COMPILABLE:
    case TAG_NOT_OSR_COMPILABLE:
        /* JDK 7 bars some methods of its own before they are ever called. */
        if (text_of(element, ATTRIBUTE_METHOD) == NULL ||
            (number_of(element, ATTRIBUTE_COUNT) == 0 &&
             text_of(element, ATTRIBUTE_REASON) == NULL))
            break;
        event.flags = vlog_element_get_flags(element);
        vlog_xml_compiles_set_method(&linker->compilations, text_of(element, ATTRIBUTE_METHOD),
                                     &event);
        vlog_event_set_known_text(&event, VLOG_FIELD_FAILURE,
                                  keep(linker, text_of(element, ATTRIBUTE_REASON)));
        vlog_hotspot_set_not_compilable(&event,
                                        vlog_known_or(number_of(element, ATTRIBUTE_LEVEL), 0));
        break;
    case TAG_DEPENDENCY_FAILED:
        describe_dependency(linker, element, &event);
        break;
    case TAG_CACHE_FULL:
        vlog_hotspot_set_cache_full(&event, "The code cache is full.");
        vlog_event_set_known(&event, VLOG_FIELD_CODE_CACHE_FREE_BYTES,
                             number_of(element, ATTRIBUTE_FREE_CODE_CACHE));
        break;
    default:
        break;
    }
    if (event.kind != VLOG_EVENT_UNRECOGNIZED)
        vlog_held_events_push(&linker->held, &event);
}
