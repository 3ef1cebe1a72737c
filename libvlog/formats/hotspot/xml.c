/* Reads the tag on a line of LogCompilation. There is no XML parser behind it: nothing is fetched,
 * and no entity can be defined. */
#include "formats/hotspot/xml-private.h"

#define OTHER_TAG ((Tag)-1)
#define OTHER_ATTRIBUTE N_ATTRIBUTES
/* So that a few tags outbid the PrintCompilation lines that can stand among them. */
#define TAG_BID 4

#define TRY(literal, result)                                                                       \
    if (skip(at, literal))                                                                         \
    return result

SCAN_INLINE Tag
read_tag(Cursor *at)
{
    switch (*at->p) {
    case '/':
        TRY("/parse>", TAG_PARSE_END);
        TRY("/eliminate_allocation>", TAG_ELIMINATE_END);
        TRY("/eliminate_lock>", TAG_ELIMINATE_END);
        TRY("/uncommon_trap>", TAG_TRAP_END);
        TRY("/fragment>", TAG_FRAGMENT_END);
        TRY("/args>", TAG_ARGS_END);
        TRY("/properties>", TAG_PROPERTIES_END);
        TRY("/hotspot_log>", TAG_LOG_END);
        break;
    case 'a':
        TRY("args>", TAG_ARGS);
        break;
    case 'b':
        TRY("bc ", TAG_BC);
        break;
    case 'c':
        TRY("call ", TAG_CALL);
        TRY("code_cache ", TAG_CODE_CACHE);
        TRY("code_cache_full ", TAG_CACHE_FULL);
        TRY("compilation_log ", TAG_THREAD);
        break;
    case 'd':
        TRY("destroy_vm", TAG_DESTROY_VM);
        TRY("dependency_failed ", TAG_DEPENDENCY_FAILED);
        return skip(at, "dependency ") && starts_with(at->p, "type='unique_concrete_method")
                   ? TAG_UNIQUE_METHOD
                   : OTHER_TAG;
    case 'e':
        TRY("eliminate_allocation ", TAG_ELIMINATE_ALLOCATION);
        TRY("eliminate_lock ", TAG_ELIMINATE_LOCK);
        break;
    case 'f':
        TRY("failure ", TAG_FAILURE);
        TRY("fragment>", TAG_FRAGMENT);
        break;
    case 'h':
        TRY("hotspot_log ", TAG_LOG);
        TRY("hotspot_log_done ", TAG_LOG_DONE);
        break;
    case 'i':
        TRY("inline_success ", TAG_INLINE_SUCCESS);
        TRY("inline_fail ", TAG_INLINE_FAIL);
        TRY("intrinsic ", TAG_INTRINSIC);
        TRY("info>", TAG_INFO);
        break;
    case 'j':
        TRY("jvms ", TAG_JVMS);
        break;
    case 'k':
        TRY("klass ", TAG_KLASS);
        break;
    case 'm':
        TRY("method ", TAG_METHOD);
        TRY("make_not_entrant ", TAG_NOT_ENTRANT);
        TRY("make_not_compilable ", TAG_NOT_COMPILABLE);
        TRY("make_not_osr_compilable ", TAG_NOT_OSR_COMPILABLE);
        break;
    case 'n':
        TRY("nmethod ", TAG_NMETHOD);
        break;
    case 'p':
        TRY("parse ", TAG_PARSE);
        TRY("properties>", TAG_PROPERTIES);
        break;
    case 'r':
        TRY("release>", TAG_RELEASE);
        break;
    case 's':
        TRY("start_compile_thread ", TAG_THREAD);
        break;
    case 't':
        TRY("type ", TAG_TYPE);
        TRY("task ", TAG_TASK);
        TRY("task_done ", TAG_TASK_DONE);
        TRY("task_queued ", TAG_QUEUED);
        TRY("tty>", TAG_TTY);
        TRY("tty_done ", TAG_TTY_DONE);
        break;
    case 'u':
        /* Without a thread, a trap was only planted. */
        return skip(at, "uncommon_trap ") && starts_with(at->p, "thread=") ? TAG_TRAP : OTHER_TAG;
    case 'v':
        TRY("virtual_call ", TAG_VIRTUAL_CALL);
        break;
    default:
        break;
    }
    return OTHER_TAG;
}

SCAN_INLINE Attribute
read_attribute(Cursor *at)
{
    switch (*at->p) {
    case 'a':
        TRY("address='", ATTRIBUTE_ADDRESS);
        TRY("action='", ATTRIBUTE_ACTION);
        TRY("arguments='", ATTRIBUTE_ARGUMENTS);
        break;
    case 'b':
        TRY("bci='", ATTRIBUTE_BCI);
        TRY("bytes='", ATTRIBUTE_BYTES);
        TRY("blocking='", ATTRIBUTE_BLOCKING);
        break;
    case 'c':
        TRY("count='", ATTRIBUTE_COUNT);
        TRY("compile_id='", ATTRIBUTE_COMPILE_ID);
        TRY("compile_kind='", ATTRIBUTE_COMPILE_KIND);
        TRY("ctxk='", ATTRIBUTE_CONTEXT);
        break;
    case 'i':
        TRY("id='", ATTRIBUTE_ID);
        TRY("inlined_bytes='", ATTRIBUTE_INLINED_BYTES);
        TRY("insts_offset='", ATTRIBUTE_INSTS_OFFSET);
        break;
    case 'o':
        TRY("osr='", ATTRIBUTE_OSR);
        TRY("osr_bci='", ATTRIBUTE_BCI);
        break;
    case 'r':
        TRY("reason='", ATTRIBUTE_REASON);
        TRY("return='", ATTRIBUTE_RETURN);
        TRY("receiver='", ATTRIBUTE_RECEIVER);
        TRY("receiver_count='", ATTRIBUTE_RECEIVER_COUNT);
        TRY("receiver2='", ATTRIBUTE_SECOND_RECEIVER);
        TRY("receiver2_count='", ATTRIBUTE_SECOND_RECEIVER_COUNT);
        break;
    case 's':
        TRY("stamp='", ATTRIBUTE_STAMP);
        TRY("size='", ATTRIBUTE_SIZE);
        TRY("success='", ATTRIBUTE_SUCCESS);
        break;
    default:
        TRY("method='", ATTRIBUTE_METHOD);
        TRY("name='", ATTRIBUTE_NAME);
        TRY("level='", ATTRIBUTE_LEVEL);
        TRY("holder='", ATTRIBUTE_HOLDER);
        TRY("flags='", ATTRIBUTE_FLAGS);
        TRY("thread='", ATTRIBUTE_THREAD);
        TRY("type='", ATTRIBUTE_TYPE);
        TRY("kind='", ATTRIBUTE_TYPE);
        TRY("witness='", ATTRIBUTE_WITNESS);
        TRY("free_code_cache='", ATTRIBUTE_FREE_CODE_CACHE);
        TRY("process='", ATTRIBUTE_PROCESS);
        TRY("zombie='", ATTRIBUTE_ZOMBIE);
        TRY("decompiles='", ATTRIBUTE_DECOMPILES);
        TRY("x='", ATTRIBUTE_METHOD_ID);
    }
    return OTHER_ATTRIBUTE;
}

/* From "demo/Cart add (I)V" to "demo.Cart::add(I)V". Returns FALSE if it is not of that shape. */
static gboolean
respell_method(char *method)
{
    char *first = strchr(method, ' '), *last = strrchr(method, ' ');

    if (first == last)
        return FALSE;
    vlog_hotspot_dot_class(method, first - method);
    memmove(first + 2, first + 1, last - first - 1);
    first[0] = first[1] = ':';
    return TRUE;
}

SCAN_INLINE void
take_value(Cursor value, Attribute attribute, Element *element, VlogEvent *event)
{
    gint64 *number = &element->values[attribute].number;
    gboolean is_read;

    if (attribute == ATTRIBUTE_METHOD && memchr(value.p, ' ', value.end - value.p) == NULL) {
        attribute = ATTRIBUTE_METHOD_ID;
        number = &element->values[attribute].number;
    }
    if (attribute == ATTRIBUTE_ID && element->tag == TAG_INTRINSIC)
        attribute = ATTRIBUTE_NAME;
    if (attribute >= N_NUMBER_ATTRIBUTES) {
        char *text = vlog_xml_copy_text(value.p, value.end, value.line->strings);

        element->values[attribute].text = text;
        is_read = attribute != ATTRIBUTE_METHOD || respell_method(text);
    } else {
        is_read = (attribute == ATTRIBUTE_STAMP     ? vlog_hotspot_read_seconds(&value, number)
                   : attribute == ATTRIBUTE_ADDRESS ? read_hex(&value, number) > 0
                                                    : read_signed(&value, number)) &&
                  value.p == value.end;
    }
    element->present |= (guint64)is_read << attribute;
    /* Some counts are logged as fractions. */
    if (G_UNLIKELY(!is_read) && attribute < N_NUMBER_ATTRIBUTES && is_digit(*value.p) &&
        !vlog_known(vlog_read_long_number(value.p).value))
        note_problem(event, "a number is out of range");
}

/* Returns FALSE unless the tag is whole. */
SCAN_INLINE gboolean
take_attributes(Cursor *at, Element *element, VlogEvent *event)
{
    while (at->p[-1] != '>' && skip_spaces(at) && !skip(at, "/>") && !skip(at, ">")) {
        Attribute attribute = read_attribute(at);
        const char *start =
            attribute != OTHER_ATTRIBUTE ? at->p - 1 : memchr(at->p, '\'', at->end - at->p);
        const char *end = start != NULL ? memchr(start + 1, '\'', at->end - start - 1) : NULL;

        if (end == NULL)
            return FALSE;
        if (attribute != OTHER_ATTRIBUTE)
            take_value((Cursor){start + 1, end, NULL, at->line}, attribute, element, event);
        at->p = end + 1;
    }
    return TRUE;
}

static Element *
attach_element(VlogLine *line, Tag tag, VlogEvent *event)
{
    char *room = vlog_arena_take(line->strings, sizeof(Element) + G_ALIGNOF(Element));
    Element *element = (gpointer)(room + -(guintptr)room % G_ALIGNOF(Element));

    element->tag = tag;
    element->present = 0;
    event->kind = VLOG_EVENT_MESSAGE;
    event->values[VLOG_FIELD_EXTRA].text = (const char *)element;
    return element;
}

static G_NO_INLINE void
scan_element(Cursor at, Tag tag, VlogEvent *event)
{
    /* A value has no "<", so that is a further tag, or the start of a file joined to a cut one. */
    at.line->rest = memchr(at.p, '<', at.end - at.p);
    at.end = at.line->rest != NULL ? at.line->rest : at.end;
    if (!take_attributes(&at, attach_element(at.line, tag, event), event))
        vlog_event_set_damaged(event,
                               at.cut != NULL ? VLOG_ENDS_MID_LINE : "a tag that is not whole");
}

SCAN_INLINE gboolean
scan_line(VlogLine *line, VlogEvent *event)
{
    const char *open = G_LIKELY(*line->start == '<')
                           ? line->start
                           : memchr(line->start, '<', line->end - line->start);

    if (open == NULL) {
        attach_element(line, TAG_TEXT, event);
        return TRUE;
    }

    Cursor at = cursor_at(line, open + 1);
    Tag tag = read_tag(&at);

    if (tag != OTHER_TAG && (tag < TAG_TYPE || (line->wants.kinds & VLOG_TREE_KINDS)))
        scan_element(at, tag, event);
    else if (G_UNLIKELY(line->unterminated) && line->end[-1] != '>')
        vlog_event_set_damaged(event, VLOG_ENDS_MID_LINE);
    return event->kind != VLOG_EVENT_UNRECOGNIZED;
}

static void
scan(VlogLineBatch *batch)
{
    vlog_batch_scan_lines(batch, scan_line);
}

/* Other XML has tags of these names too, but not with these attributes. */
static guint
bid(VlogLine *line, VlogEvent *scratch)
{
    if (!scan_line(line, scratch) || scratch->kind != VLOG_EVENT_MESSAGE)
        return 0;

    const Element *element = (gconstpointer)scratch->values[VLOG_FIELD_EXTRA].text;

    if (element->tag == TAG_LOG)
        return VLOG_WINNING_BID;
    return element->present & (VLOG_BIT(ATTRIBUTE_COMPILE_ID) | VLOG_BIT(ATTRIBUTE_STAMP)) ? TAG_BID
                                                                                           : 0;
}

const VlogFormatClass vlog_hotspot_xml_format = {
    .id = VLOG_FORMAT_HOTSPOT_XML,
    .content = VLOG_CONTENT_JIT,
    .vm = &vlog_hotspot_vm,
    .description = "a HotSpot LogCompilation file",
    .tools = "vlog-comptime reads it",
    .declaration = "<?xml version='1.0' encoding='UTF-8'?>",
    .bid = bid,
    .scan = scan,
    .linker_new = vlog_hotspot_xml_linker_new,
    .linker_free = vlog_hotspot_xml_linker_free,
    .link = vlog_hotspot_xml_link,
    .tick = vlog_hotspot_xml_tick,
    .finish = vlog_hotspot_xml_finish,
};
