#include "json/reader.h"
#include "json/scanner.h"

static Span skip_spaces(Span text) {
    while (text.length && is_json_space(text.text[0]))
        text = slice_span(text, 1);
    return text;
}

/* Removes `prefix` and the spaces after it from `text`. Returns whether `text` began with it. */
static bool consume_prefix(Span *text, const char *prefix) {
    bool is_present = span_starts_with(*text, prefix);
    if (is_present)
        *text = skip_spaces(slice_span(*text, strlen(prefix)));
    return is_present;
}

/* Whether `text` begins with a quoted key and a colon. Single quotes count, so that a printed
 * Python dictionary is refused as JSON and not as a table. */
static bool is_member_start(Span text) {
    if (!span_starts_with(text, "\"") && !span_starts_with(text, "'"))
        return false;
    for (size_t i = 1; i < text.length; i += text.text[i] == '\\' ? 2 : 1)
        if (text.text[i] == text.text[0])
            return span_starts_with(skip_spaces(slice_span(text, i + 1)), ":");
    return false;
}

bool is_json_text(Span start) {
    Span rest = skip_spaces(skip_byte_order_mark(start));
    bool is_array = consume_prefix(&rest, "[");
    if (is_array && consume_prefix(&rest, "]"))
        return !rest.length;
    if (is_array && consume_prefix(&rest, "["))
        return rest.length && (rest.text[0] == '"' || is_digit(rest.text[0]));
    /* Empty objects decide nothing: {} may be a cell. */
    while (consume_prefix(&rest, "{")) {
        if (!consume_prefix(&rest, "}"))
            return is_member_start(rest);
        if (is_array && !consume_prefix(&rest, ","))
            return consume_prefix(&rest, "]") && !rest.length;
        if (!rest.length)
            return true;
    }
    return false;
}
