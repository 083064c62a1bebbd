#include "sniff/heading_pattern.h"

static size_t find_field(const HeadingPattern *pattern, Span name) {
    for (size_t i = 0; i < pattern->field_count; i++)
        if (span_equals(pattern->names[i], name))
            return i;
    return NO_COLUMN;
}

size_t find_pattern_field(const HeadingPattern *pattern, const char *name) {
    return pattern ? find_field(pattern, make_span(name)) : NO_COLUMN;
}

bool parse_heading_pattern(const char *text, HeadingPattern *pattern) {
    static const char *const key_names[KEY_COUNT] = {"subject", "rater", "variable", "replicate"};
    *pattern = (HeadingPattern){0};
    for (;;) {
        size_t length = strcspn(text, "{}");
        pattern->literals[pattern->field_count] = (Span){text, length};
        text += length;
        if (!*text)
            break;
        Span name = {text + 1, strcspn(text + 1, "{}")};
        if (*text != '{' || name.text[name.length] != '}' || !name.length ||
            pattern->field_count == MAX_PATTERN_FIELDS || find_field(pattern, name) != NO_COLUMN)
            return false;
        if (!span_equals_string(name, "replicate"))
            pattern->absorbing_field = pattern->field_count;
        pattern->names[pattern->field_count++] = name;
        text += name.length + 2;
    }
    for (size_t key = 0; key < KEY_COUNT; key++)
        pattern->key_fields[key] =
            key_names[key] ? find_pattern_field(pattern, key_names[key]) : NO_COLUMN;
    if (pattern->key_fields[KEY_VARIABLE] != NO_COLUMN)
        pattern->absorbing_field = pattern->key_fields[KEY_VARIABLE];
    return pattern->field_count > 0;
}

static bool has_literal_at(Span text, size_t offset, Span literal) {
    if (literal.length > text.length || offset > text.length - literal.length)
        return false;
    for (size_t i = 0; i < literal.length; i++)
        if (to_ascii_lower(text.text[offset + i]) != to_ascii_lower(literal.text[i]))
            return false;
    return true;
}

/* Splits `text` among the fields from `first` to `last`, which touch. */
static void split_touching_fields(const HeadingPattern *pattern, size_t first, size_t last,
                                  Span text, Span *values) {
    if (first < last && span_equals_string(pattern->names[first], "replicate")) {
        size_t length = 0;
        while (length < text.length && is_digit(text.text[length]))
            length++;
        values[first++] = (Span){text.text, length};
        text = slice_span(text, length);
    }
    for (; last > first; last--) {
        size_t end = text.length;
        while (end && is_digit(text.text[end - 1]))
            end--;
        if (end && end == text.length && to_ascii_lower(text.text[end - 1]) != text.text[end - 1] &&
            !span_equals_string(pattern->names[last], "replicate"))
            end--;
        values[last] = slice_span(text, end);
        text.length = end;
    }
    values[first] = text;
}

/* The last of the fields that touch one another from `field` on. */
static size_t find_last_touching(const HeadingPattern *pattern, size_t field) {
    while (field + 1 < pattern->field_count && !pattern->literals[field + 1].length)
        field++;
    return field;
}

static size_t find_first_touching(const HeadingPattern *pattern, size_t field) {
    while (field && !pattern->literals[field].length)
        field--;
    return field;
}

bool match_heading(const HeadingPattern *pattern, Span heading, Span values[MAX_PATTERN_FIELDS]) {
    Span prefix = pattern->literals[0];
    Span suffix = pattern->literals[pattern->field_count];
    if (prefix.length + suffix.length >= heading.length || !has_literal_at(heading, 0, prefix) ||
        !has_literal_at(heading, heading.length - suffix.length, suffix))
        return false;
    Span rest = {heading.text + prefix.length, heading.length - prefix.length - suffix.length};
    size_t first = 0;
    size_t last = pattern->field_count - 1;
    for (size_t end; (end = find_last_touching(pattern, first)) < pattern->absorbing_field;
         first = end + 1) {
        Span literal = pattern->literals[end + 1];
        size_t offset = 1;
        while (offset < rest.length && !has_literal_at(rest, offset, literal))
            offset++;
        if (offset >= rest.length)
            return false;
        split_touching_fields(pattern, first, end, (Span){rest.text, offset}, values);
        rest = slice_span(rest, offset + literal.length);
    }
    for (size_t start; (start = find_first_touching(pattern, last)) > pattern->absorbing_field;
         last = start - 1) {
        Span literal = pattern->literals[start];
        size_t offset = rest.length;
        while (offset && !has_literal_at(rest, offset, literal))
            offset--;
        if (!offset)
            return false;
        split_touching_fields(pattern, start, last, slice_span(rest, offset + literal.length),
                              values);
        rest.length = offset;
    }
    split_touching_fields(pattern, first, last, rest, values);
    for (size_t i = 0; i < pattern->field_count; i++)
        if (!(values[i] = span_trim(values[i])).length)
            return false;
    return true;
}
