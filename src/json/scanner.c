#include "json/scanner.h"

#include "base/compiler.h"
#include "base/number.h"

#include <stdlib.h>

/* An error this close to the end of a window may be a token that the window cuts. The longest such
 * token is an escaped surrogate pair. */
enum { MAX_CUT_TOKEN_LENGTH = 16 };

static const char *const syntax_messages[] = {
    [JSON_EXPECTED_VALUE] = N_("The JSON is malformed: a value is expected here."),
    [JSON_EXPECTED_KEY] = N_("The JSON is malformed: a name in double quotes is expected here."),
    [JSON_EXPECTED_COLON] = N_("The JSON is malformed: a colon is expected here."),
    [JSON_EXPECTED_COMMA] =
        N_("The JSON is malformed: a comma or a closing bracket is expected here."),
    [JSON_INVALID_STRING] = N_("The JSON is malformed: a string has an invalid escape, a line "
                               "break or no closing quote."),
    [JSON_INVALID_NUMBER] = N_("The JSON is malformed: a number is incomplete or too large."),
};

HOT_LOOP static size_t count_line_breaks(const char *text, size_t length) {
    size_t total = 0, offset = 0;
    for (; offset + 128 <= length; offset += 128) {
        uint8_t count = 0;
        for (size_t i = 0; i < 128; i++)
            count = (uint8_t)(count + (text[offset + i] == '\n'));
        total += count;
    }
    for (const char *rest = text + offset;
         (rest = memchr(rest, '\n', length - (size_t)(rest - text))); rest++)
        total++;
    return total;
}

SourceLocation advance_location(SourceLocation start, Span text) {
    size_t break_count = count_line_breaks(text.text, text.length);
    size_t line_start = break_count ? text.length : 0;
    while (line_start && text.text[line_start - 1] != '\n')
        line_start--;
    SourceLocation end = {start.line + break_count, break_count ? 1 : start.column};
    for (size_t i = line_start; i < text.length; i++)
        end.column += (text.text[i] & 0xC0) != 0x80;
    return end;
}

static SourceLocation locate_offset(const JsonScanner *scanner, size_t offset) {
    return advance_location(scanner->start, (Span){scanner->window.text, offset});
}

SourceLocation locate_json_token(const JsonScanner *scanner, const JsonToken *token) {
    const char *position = token->key ? token->key - 1 : token->text;
    return locate_offset(scanner, (size_t)(position - scanner->copy.data));
}

JsonCursor get_json_cursor(const JsonScanner *scanner) {
    return (JsonCursor){scanner->state, locate_offset(scanner, scanner->offset)};
}

uint64_t get_container_line(JsonScanner *scanner, const JsonToken *container) {
    size_t offset = (size_t)(container->text - scanner->copy.data);
    scanner->line += count_line_breaks(scanner->window.text + scanner->line_offset,
                                       offset - scanner->line_offset);
    scanner->line_offset = offset;
    return scanner->line;
}

void json_scanner_start(JsonScanner *scanner, Span window, JsonWindowEnd window_end,
                        JsonCursor cursor, Diagnostic *diagnostic) {
    *scanner = (JsonScanner){.window = window,
                             .window_end = window_end,
                             .start = cursor.location,
                             .diagnostic = diagnostic,
                             .state = cursor.state,
                             .line = cursor.location.line,
                             .copy = scanner->copy,
                             .tokens = scanner->tokens};
    scanner->copy.size = 0;
    if (!buffer_reserve(&scanner->copy, window.length + 1)) {
        set_memory_error(diagnostic);
        return;
    }
    buffer_append(&scanner->copy, window.text, window.length);
    scanner->copy.data[window.length] = '\0';
}

static void set_syntax_error(JsonScanner *scanner, size_t offset, const char *message) {
    if (offset >= scanner->window.length && scanner->window_end == WINDOW_FINAL)
        message = N_("The JSON ends before its last bracket: the file is incomplete. Export it "
                     "again.");
    (void)SET_INPUT_ERROR(scanner->diagnostic, CODE_MALFORMED_JSON, locate_offset(scanner, offset),
                          message);
}

static const JsonToken *parse_record(JsonScanner *scanner) {
    size_t length, start = scanner->offset;
    JsonStatus status = parse_json_value(scanner->copy.data + start, &scanner->tokens, &length);
    if (length > (size_t)MAX_JSON_RECORD_MEGABYTES << 20)
        (void)SET_INPUT_ERROR(scanner->diagnostic, CODE_LIMIT_EXCEEDED,
                              locate_offset(scanner, start),
                              N_("This JSON object is larger than {1} MB. Export a list of "
                                 "objects, or JSON Lines."),
                              COUNT_ARGUMENT(MAX_JSON_RECORD_MEGABYTES));
    else if (status == JSON_NO_MEMORY)
        set_memory_error(scanner->diagnostic);
    else if (status == JSON_TOO_DEEP)
        (void)SET_INPUT_ERROR(
            scanner->diagnostic, CODE_LIMIT_EXCEEDED, locate_offset(scanner, start + length - 1),
            N_("The JSON is nested more than {1} levels deep."), COUNT_ARGUMENT(MAX_JSON_NESTING));
    else if (status == JSON_PARSED) {
        scanner->offset += length;
        scanner->state = scanner->state == AT_TOP_LEVEL ? AT_TOP_LEVEL : AFTER_ELEMENT;
        return scanner->tokens.items;
    } else if (scanner->window_end != WINDOW_PARTIAL ||
               start + length + MAX_CUT_TOKEN_LENGTH < scanner->window.length)
        set_syntax_error(scanner, start + length, syntax_messages[status]);
    return NULL;
}

/* Consumes `character`, which stands between records. Returns false if it may not. */
static bool consume_punctuation(JsonScanner *scanner, char character) {
    JsonState state = scanner->state;
    if (character == '[' && state == AT_TOP_LEVEL)
        scanner->state = AFTER_BRACKET;
    else if (character == ',' && state == AFTER_ELEMENT)
        scanner->state = AFTER_COMMA;
    else if (character == ']' && (state == AFTER_BRACKET || state == AFTER_ELEMENT))
        scanner->state = AT_TOP_LEVEL;
    else if (!is_json_space(character))
        return false;
    scanner->offset++;
    return true;
}

const JsonToken *json_scanner_next(JsonScanner *scanner) {
    if (scanner->diagnostic->status)
        return NULL;
    while (scanner->offset < scanner->window.length) {
        char character = scanner->window.text[scanner->offset];
        if (character == '{' && scanner->state != AFTER_ELEMENT)
            return parse_record(scanner);
        if (!consume_punctuation(scanner, character))
            break;
    }
    if (scanner->offset < scanner->window.length ||
        (scanner->state != AT_TOP_LEVEL && scanner->window_end != WINDOW_PARTIAL))
        set_syntax_error(scanner, scanner->offset,
                         scanner->state == AFTER_ELEMENT
                             ? syntax_messages[JSON_EXPECTED_COMMA]
                             : N_("A JSON object is expected here. Give one object per line, or "
                                  "a list of objects."));
    return NULL;
}

void json_scanner_free(JsonScanner *scanner) {
    buffer_free(&scanner->copy);
    free(scanner->tokens.items);
    scanner->tokens = (JsonTokens){0};
}

const JsonToken *find_json_member(const JsonToken *object, Span key) {
    FOR_EACH_CHILD (member, object)
        if (span_equals(get_token_key(member), key))
            return member;
    return NULL;
}
