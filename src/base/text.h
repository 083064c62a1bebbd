/* A Span is borrowed text, UTF-8 unless it is yet to be checked. A ShortText is a bounded C string,
 * returned by value. */
#ifndef ACCORD_BASE_TEXT_H
#define ACCORD_BASE_TEXT_H

#include "base/vector.h"

#include <stdint.h>

typedef struct {
    const char *text;
    size_t length;
} Span;

typedef VECTOR(Span) SpanVector;

typedef struct {
    const char **items;
    size_t count;
} StringList;

typedef struct {
    char text[256];
} ShortText;

static inline Span make_span(const char *text) {
    return (Span){text, strlen(text)};
}

static inline Span view_buffer(const Buffer *buffer) {
    return buffer->data ? (Span){buffer->data, buffer->size} : (Span){"", 0};
}

static inline Span slice_span(Span text, size_t start) {
    return (Span){text.text + start, text.length - start};
}

static inline bool span_starts_with(Span text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.text, prefix, length) == 0;
}

static inline bool span_equals(Span text, Span other) {
    return text.length == other.length && memcmp(text.text, other.text, text.length) == 0;
}

static inline bool span_equals_string(Span text, const char *other) {
    return text.length == strlen(other) && span_starts_with(text, other);
}

/* For testing the eight bytes of a word at once. */
#define REPEAT_BYTE(value) (0x0101010101010101U * (value))

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char to_ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool is_letter(char c) {
    return to_ascii_lower(c) >= 'a' && to_ascii_lower(c) <= 'z';
}

#define INVALID_UTF8 UINT32_MAX

/* Removes the first character of `text`, which is not empty, and returns it. For INVALID_UTF8 it
 * removes one byte. */
uint32_t decode_character(Span *text);
/* Whether `character` is a space of any width or a control character. */
bool is_blank(uint32_t character);
/* Whether `character` could move a terminal's cursor or reorder the text around it. */
bool is_control(uint32_t character);
/* `text` without the blanks at its ends. */
Span span_trim_blanks(Span text);

static inline bool is_visible_ascii(char c) {
    return (signed char)c > ' ';
}

/* Inline, because most cells have nothing to trim. */
static inline Span span_trim(Span text) {
    bool has_blanks = text.length && !(is_visible_ascii(text.text[0]) &&
                                       is_visible_ascii(text.text[text.length - 1]));
    return has_blanks ? span_trim_blanks(text) : text;
}

/* Whether `text` is UTF-8 without a NUL. */
bool is_valid_utf8(Span text);
/* Whether `text` matches `pattern`, in which * stands for any text. ASCII case does not matter. */
bool matches_wildcard(const char *pattern, Span text);
/* Orders texts as people do, with runs of digits by value: negative, 0 or positive, as strcmp. */
int compare_naturally(const char *left, const char *right);
/* The columns that `text` takes on a terminal. */
size_t measure_display_width(Span text);
/* At most `width` columns of `text`, ending in an ellipsis if cut, with invalid bytes replaced. */
ShortText truncate_text(Span text, size_t width);
/* Appends `text` to `out` with a space for each control character. */
void append_printable(Buffer *out, Span text);

#endif
