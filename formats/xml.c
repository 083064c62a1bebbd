#include "formats/xml.h"

#include <expat.h>

typedef struct {
    ReaderState *reader;
    const XmlVisitor *visitor;
    XML_Parser parser;
    size_t depth;
    size_t skipped_depth;             /* of the element being skipped, or 0 */
    bool captures[MAX_XML_DEPTH + 1]; /* by depth */
    bool stop_requested;
    size_t pending_bytes; /* since the last event: Expat holds an unfinished tag in memory */
} ParseState;

bool xml_is_any(const char *name, const char *const *names) {
    for (; *names; names++)
        if (xml_is(name, *names))
            return true;
    return false;
}

const char *xml_strip_prefix(const char *name) {
    for (const char *cursor = name; *cursor; cursor++)
        if (*cursor == ':')
            return cursor + 1;
    return name;
}

const char *xml_get_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (xml_is(xml_strip_prefix(attributes[0]), name))
            return attributes[1];
    return "";
}

bool xml_get_flag(const char **attributes, const char *name) {
    const char *value = xml_get_attribute(attributes, name);
    return xml_is(value, "1") || xml_is(value, "true");
}

bool xml_parse_unsigned(const char *text, uint64_t *number) {
    uint64_t value = 0;
    do {
        if (*text < '0' || *text > '9')
            return false;
        value = 10 * value + (uint64_t)(*text - '0');
        if (value > UINT32_MAX)
            return false;
    } while (*++text);
    *number = value;
    return true;
}

uint64_t xml_require_unsigned(ReaderState *reader, const char *text, uint64_t default_value) {
    uint64_t number = default_value;
    if (*text && !xml_parse_unsigned(text, &number))
        reader_refuse_damaged(reader);
    return number;
}

static bool has_stopped(const ParseState *state) {
    return state->stop_requested || state->reader->stopped;
}

/* Returns whether to handle an event. After a stop, the rest of the chunk is parsed and ignored. */
static bool accept_event(ParseState *state) {
    state->pending_bytes = 0;
    return !has_stopped(state);
}

static XmlAction choose_action(const XmlVisitor *visitor, const char *name,
                               const char **attributes) {
    if (xml_is(name, "AlternateContent") || xml_is(name, "Fallback"))
        return XML_ENTER;
    if (xml_is(name, "Choice"))
        return XML_SKIP;
    return visitor->start_element(visitor->context, name, attributes);
}

static void handle_start(void *context, const char *name, const char **attributes) {
    ParseState *state = context;
    if (!accept_event(state))
        return;
    if (++state->depth > MAX_XML_DEPTH) {
        reader_refuse_damaged(state->reader);
        return;
    }
    if (state->skipped_depth)
        return;
    XmlAction action = choose_action(state->visitor, xml_strip_prefix(name), attributes);
    state->captures[state->depth] = action == XML_CAPTURE;
    state->skipped_depth = action == XML_SKIP ? state->depth : 0;
    state->stop_requested = action == XML_STOP;
}

static void handle_end(void *context, const char *name) {
    ParseState *state = context;
    if (!accept_event(state))
        return;
    if (state->skipped_depth == state->depth)
        state->skipped_depth = 0;
    else if (!state->skipped_depth && state->visitor->end_element)
        state->visitor->end_element(state->visitor->context, xml_strip_prefix(name));
    state->depth--;
}

static void handle_text(void *context, const char *text, int length) {
    ParseState *state = context;
    if (accept_event(state) && !state->skipped_depth && state->captures[state->depth])
        chars_append_to_cell(state->reader, state->visitor->text, text, (size_t)length);
}

/* No workbook has a DTD, and without one there are no entities to expand. */
static void handle_doctype(void *context, const char *name, const char *system_id,
                           const char *public_id, int has_subset) {
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    ParseState *state = context;
    reader_refuse_damaged(state->reader);
    XML_StopParser(state->parser, XML_FALSE);
}

static bool parse_chunks(ParseState *state, ArchivePart *part) {
    ReaderState *reader = state->reader;
    for (bool is_last = false; !is_last && !has_stopped(state);) {
        void *chunk = XML_GetBuffer(state->parser, PART_CHUNK_BYTES);
        if (!chunk)
            return reader_fail_allocation(reader);
        if (state->pending_bytes > MAX_XML_TAG_BYTES)
            return reader_refuse_damaged(reader);
        size_t length = archive_read_chunk(part, chunk);
        state->pending_bytes += length;
        is_last = length == 0;
        if (XML_ParseBuffer(state->parser, (int)length, is_last) == XML_STATUS_ERROR)
            return XML_GetErrorCode(state->parser) == XML_ERROR_NO_MEMORY
                       ? reader_fail_allocation(reader)
                       : reader_refuse_damaged(reader);
        if (state->visitor->reports_progress)
            reader_report_progress(reader, part->position, part->size);
    }
    return !reader->stopped;
}

bool xml_visit_part(const Archive *archive, const char *part_name, const XmlVisitor *visitor) {
    ArchivePart part;
    if (!archive_open_part(archive, part_name, &part))
        return false;
    ParseState state = {.reader = part.reader, .visitor = visitor};
    state.parser = XML_ParserCreate(NULL);
    if (state.parser) {
        XML_SetUserData(state.parser, &state);
        XML_SetElementHandler(state.parser, handle_start, handle_end);
        XML_SetCharacterDataHandler(state.parser, handle_text);
        XML_SetStartDoctypeDeclHandler(state.parser, handle_doctype);
    }
    bool parsed = state.parser ? parse_chunks(&state, &part) : reader_fail_allocation(part.reader);
    XML_ParserFree(state.parser);
    archive_close_part(&part);
    return parsed;
}
