#include "core/text-private.h"

#include <string.h>

static gboolean
is_surrogate(const guchar *bytes, guchar high_bits)
{
    return bytes[0] == 0xED && (bytes[1] & 0xF0) == high_bits && (bytes[2] & 0xC0) == 0x80;
}

/* Reads one character of Java's modified UTF-8, in which those past U+FFFF are surrogate pairs. */
static gunichar
next_character(const char **text)
{
    const guchar *bytes = (const guchar *)*text;

    if (is_surrogate(bytes, 0xA0) && is_surrogate(bytes + 3, 0xB0)) {
        *text += 6;
        return 0x10000 + ((bytes[1] & 0x0FU) << 16 | (bytes[2] & 0x3FU) << 10 |
                          (bytes[4] & 0x0FU) << 6 | (bytes[5] & 0x3FU));
    }

    gunichar character = g_utf8_get_char_validated(*text, -1);
    if (!g_unichar_validate(character)) {
        *text += 1;
        return 0xFFFD;
    }
    *text = g_utf8_next_char(*text);
    return character;
}

static void
append_text(GString *out, const char *text, gboolean spell_controls)
{
    for (const char *end = text + strlen(text); text < end;) {
        gsize plain = vlog_count_plain(text, end - text, "");

        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (text == end)
            break;

        gunichar character = next_character(&text);
        if (spell_controls && g_unichar_iscntrl(character))
            g_string_append_printf(out, "\\x%02x", character);
        else
            g_string_append_unichar(out, character);
    }
}

void
vlog_append_valid(GString *out, const char *text)
{
    append_text(out, text, FALSE);
}

void
vlog_append_printable(GString *out, const char *text)
{
    append_text(out, text, TRUE);
}

char *
vlog_format_printable(const char *text)
{
    g_return_val_if_fail(text != NULL, NULL);

    GString *out = g_string_new(NULL);
    vlog_append_printable(out, text);
    return g_string_free(out, FALSE);
}

char *
vlog_spell_name(const char *name)
{
    g_autoptr(GString) out = g_string_new(NULL);

    while (*name != '\0') {
        gunichar unit = 0;
        gsize length = g_str_has_prefix(name, "\\u") ? 2 : 0;

        for (; length >= 2 && length < 6 && g_ascii_isxdigit(name[length]); length++)
            unit = unit * 16 + g_ascii_xdigit_value(name[length]);
        if (length == 6 && unit != 0) {
            g_string_append_unichar(out, unit);
            name += length;
        } else {
            g_string_append_c(out, *name++);
        }
    }
    return vlog_format_printable(out->str);
}
