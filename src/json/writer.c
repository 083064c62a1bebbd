#include "json/writer.h"

#include "base/number.h"

#include <math.h>

/* Control characters are escaped even where JSON allows them, as a terminal may show the text. */
static void put_string(Buffer *out, const char *text) {
    Span rest = make_span(text);
    buffer_append_string(out, "\"");
    while (rest.length) {
        const char *start = rest.text;
        uint32_t character = decode_character(&rest);
        if (character == INVALID_UTF8 || is_control(character))
            buffer_printf(out, "\\u%04x",
                          character == INVALID_UTF8 ? 0xFFFDU : (unsigned)character);
        else if (character == '"' || character == '\\')
            buffer_printf(out, "\\%c", (char)character);
        else
            buffer_append(out, start, (size_t)(rest.text - start));
    }
    buffer_append_string(out, "\"");
}

static void put_newline(JsonWriter *json) {
    static const char line[] = "\n                        ";
    _Static_assert(sizeof line > 2 * MAX_JSON_DEPTH, "two spaces per level");
    buffer_append(json->out, line, 1 + 2 * json->depth);
}

static void begin_value(JsonWriter *json, const char *key) {
    if (!json->depth)
        return;
    buffer_append_string(json->out, json->levels[json->depth - 1].has_values ? "," : "");
    json->levels[json->depth - 1].has_values = true;
    put_newline(json);
    if (key) {
        put_string(json->out, key);
        buffer_append_string(json->out, ": ");
    }
}

static void put_literal(JsonWriter *json, const char *key, const char *literal) {
    begin_value(json, key);
    buffer_append_string(json->out, literal);
}

static void push_level(JsonWriter *json, const char *key, const char *opener, char closer) {
    put_literal(json, key, opener);
    json->levels[json->depth].closer = closer;
    json->levels[json->depth].has_values = false;
    json->levels[json->depth++].reason = NULL;
}

void json_begin_object(JsonWriter *json, const char *key) {
    push_level(json, key, "{", '}');
}

void json_begin_array(JsonWriter *json, const char *key) {
    push_level(json, key, "[", ']');
}

void json_end(JsonWriter *json) {
    if (json->levels[json->depth - 1].reason)
        json_write_string(json, "reason", json->levels[json->depth - 1].reason);
    if (json->levels[--json->depth].has_values)
        put_newline(json);
    buffer_append(json->out, &json->levels[json->depth].closer, 1);
    buffer_append_string(json->out, json->depth ? "" : "\n");
}

void json_write_string(JsonWriter *json, const char *key, const char *text) {
    put_literal(json, key, text ? "" : "null");
    if (text)
        put_string(json->out, text);
}

void json_write_bool(JsonWriter *json, const char *key, bool value) {
    put_literal(json, key, value ? "true" : "false");
}

void json_write_count(JsonWriter *json, const char *key, uint64_t count) {
    put_literal(json, key, format_count(count).text);
}

void json_write_number(JsonWriter *json, const char *key, double value) {
    if (isfinite(value))
        put_literal(json, key, format_exact(value).text);
    else
        put_literal(json, key, "null");
}

void json_write_statistic(JsonWriter *json, const char *key, double value, accord_reason reason) {
    static const char *const reasons[] = {
        [ACCORD_DEFINED] = "no_width",
        [ACCORD_NOT_APPLICABLE] = "not_applicable",
        [ACCORD_CHANCE_IS_CERTAIN] = "chance_is_certain",
        [ACCORD_NO_WIDTH] = "no_width",
        [ACCORD_TOO_FEW_SUBJECTS] = "too_few_subjects",
        [ACCORD_NO_VARIATION] = "no_variation",
        [ACCORD_NO_ERROR_VARIANCE] = "no_error_variance",
        [ACCORD_UNBOUNDED] = "unbounded",
        [ACCORD_NOT_ESTIMABLE] = "not_estimable",
        [ACCORD_RATERS_UNKNOWN] = "raters_unknown",
        [ACCORD_TOO_MANY_RATERS] = "too_many_raters",
        [ACCORD_NO_DISAGREEMENT] = "no_disagreement",
    };
    if (!isfinite(value) && !json->levels[json->depth - 1].reason)
        json->levels[json->depth - 1].reason = reasons[reason];
    json_write_number(json, key, value);
}

void json_write_strings(JsonWriter *json, const char *key, const char *const *texts, size_t count) {
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++)
        json_write_string(json, NULL, texts[i]);
    json_end(json);
}
