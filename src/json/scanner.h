/* Splits JSON text into records: top-level objects, and the objects of top-level arrays.
 *
 * A JsonScanner reads one window of the input. A JsonCursor carries the syntactic state and the
 * source location from the end of one window to the start of the next. */
#ifndef ACCORD_JSON_SCANNER_H
#define ACCORD_JSON_SCANNER_H

#include "base/diagnostic.h"
#include "json/tokens.h"

enum { MAX_JSON_RECORD_MEGABYTES = 32 };

typedef enum { AT_TOP_LEVEL, AFTER_BRACKET, AFTER_ELEMENT, AFTER_COMMA } JsonState;

typedef struct {
    JsonState state;
    SourceLocation location; /* the column counts characters */
} JsonCursor;

#define JSON_START_CURSOR ((JsonCursor){AT_TOP_LEVEL, {1, 1}})

typedef enum {
    WINDOW_PARTIAL, /* the window may end inside a record */
    WINDOW_CHUNK,   /* it ends between records, and more input follows */
    WINDOW_FINAL
} JsonWindowEnd;

/* A zeroed scanner is ready for json_scanner_start. */
typedef struct {
    Span window;
    JsonWindowEnd window_end;
    SourceLocation start;
    Diagnostic *diagnostic;
    JsonState state;
    size_t offset; /* the bytes of `window` that are consumed */
    uint64_t line; /* the line at `line_offset` */
    size_t line_offset;
    Buffer copy; /* of `window`, which the tokens borrow */
    JsonTokens tokens;
} JsonScanner;

/* Makes `scanner` read `window`, which it borrows and which begins at `cursor`. */
void json_scanner_start(JsonScanner *scanner, Span window, JsonWindowEnd window_end,
                        JsonCursor cursor, Diagnostic *diagnostic);

/* The next record, or NULL at the end of the window or after an error in the diagnostic. The
 * tokens last until the next call, and their texts until the next json_scanner_start. */
const JsonToken *json_scanner_next(JsonScanner *scanner);

/* The cursor after the consumed bytes of `scanner`. */
JsonCursor get_json_cursor(const JsonScanner *scanner);

/* The line on which `container` opens. Calls must follow document order. */
uint64_t get_container_line(JsonScanner *scanner, const JsonToken *container);

/* The location of `token`, which is a member of an object or a container. */
SourceLocation locate_json_token(const JsonScanner *scanner, const JsonToken *token);

/* The location that follows `text` if it begins at `start`. */
SourceLocation advance_location(SourceLocation start, Span text);

/* Frees the buffers of `scanner`. */
void json_scanner_free(JsonScanner *scanner);

/* The member of `object` called `key`, or NULL. */
const JsonToken *find_json_member(const JsonToken *object, Span key);

static inline Span get_token_key(const JsonToken *member) {
    return (Span){member->key, member->key_length};
}

/* The text of `token`; empty for null and for a container. */
static inline Span get_token_text(const JsonToken *token) {
    return (Span){token->text, token->type < JSON_OBJECT ? token->length : 0};
}

static inline bool is_json_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* `text` without its UTF-8 byte order mark, if it has one. */
static inline Span skip_byte_order_mark(Span text) {
    return slice_span(text, span_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
}

#endif
