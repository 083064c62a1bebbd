#include "arrow/column_type.h"

#include "base/text.h"

#include <stdlib.h>

/* A format that ends with a colon is a prefix, followed by a time zone. */
static const struct {
    const char *format;
    ValueType type;
} known_types[] = {
    {"n", {VALUE_NULL, 0, 0}},
    {"b", {VALUE_BOOLEAN, 0, 0}},
    {"c", {VALUE_SIGNED, 1, 0}},
    {"C", {VALUE_UNSIGNED, 1, 0}},
    {"s", {VALUE_SIGNED, 2, 0}},
    {"S", {VALUE_UNSIGNED, 2, 0}},
    {"i", {VALUE_SIGNED, 4, 0}},
    {"I", {VALUE_UNSIGNED, 4, 0}},
    {"l", {VALUE_SIGNED, 8, 0}},
    {"L", {VALUE_UNSIGNED, 8, 0}},
    {"e", {VALUE_FLOAT, 2, 0}},
    {"f", {VALUE_FLOAT, 4, 0}},
    {"g", {VALUE_FLOAT, 8, 0}},
    {"u", {VALUE_STRING, 4, 0}},
    {"U", {VALUE_STRING, 8, 0}},
    {"z", {VALUE_STRING, 4, 0}},
    {"Z", {VALUE_STRING, 8, 0}},
    {"vu", {VALUE_STRING_VIEW, 16, 0}},
    {"vz", {VALUE_STRING_VIEW, 16, 0}},
    {"tdD", {VALUE_DATE, 4, 0}},
    {"tdm", {VALUE_DATE, 8, 3}},
    {"tts", {VALUE_TIME, 4, 0}},
    {"ttm", {VALUE_TIME, 4, 3}},
    {"ttu", {VALUE_TIME, 8, 6}},
    {"ttn", {VALUE_TIME, 8, 9}},
    {"tss:", {VALUE_TIMESTAMP, 8, 0}},
    {"tsm:", {VALUE_TIMESTAMP, 8, 3}},
    {"tsu:", {VALUE_TIMESTAMP, 8, 6}},
    {"tsn:", {VALUE_TIMESTAMP, 8, 9}},
    {"tDs", {VALUE_DURATION, 8, 0}},
    {"tDm", {VALUE_DURATION, 8, 3}},
    {"tDu", {VALUE_DURATION, 8, 6}},
    {"tDn", {VALUE_DURATION, 8, 9}},
    {"_pli128", {VALUE_DECIMAL, 16, 0}}, /* the Int128 of polars */
};

/* `parameters` is "precision,scale" or "precision,scale,bits". */
static ValueType parse_decimal_type(const char *parameters) {
    const char *comma = strchr(parameters, ',');
    if (!comma)
        return (ValueType){0};
    char *end;
    long scale = strtol(comma + 1, &end, 10);
    long bits = *end == ',' ? strtol(end + 1, NULL, 10) : 128;
    if (scale < -99 || scale > 99 || (bits != 32 && bits != 64 && bits != 128 && bits != 256))
        return (ValueType){0};
    return (ValueType){VALUE_DECIMAL, (size_t)bits / 8, (int)scale};
}

static ValueType parse_value_type(const char *format) {
    Span text = make_span(format);
    if (span_starts_with(text, "d:"))
        return parse_decimal_type(format + 2);
    if (span_starts_with(text, "w:")) {
        unsigned long width = strtoul(format + 2, NULL, 10);
        return (ValueType){width <= MAX_FIXED_BINARY_WIDTH ? VALUE_FIXED_BINARY : VALUE_UNSUPPORTED,
                           width, 0};
    }
    const char *colon = strchr(format, ':');
    text.length = colon ? (size_t)(colon + 1 - format) : text.length;
    for (size_t index = 0; index < sizeof known_types / sizeof *known_types; index++)
        if (span_equals_string(text, known_types[index].format))
            return known_types[index].type;
    return (ValueType){0};
}

ColumnType parse_column_type(const ArrowSchema *schema) {
    ValueType type = parse_value_type(schema->format);
    if (!schema->dictionary)
        return (ColumnType){type, {VALUE_NULL, 0, 0}};
    if (schema->dictionary->dictionary ||
        (type.kind != VALUE_SIGNED && type.kind != VALUE_UNSIGNED))
        return (ColumnType){{VALUE_UNSUPPORTED, 0, 0}, {VALUE_NULL, 0, 0}};
    return (ColumnType){parse_value_type(schema->dictionary->format), type};
}
