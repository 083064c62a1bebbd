#include "render/markup.h"

void put_escaped_markup(Buffer *out, const char *text) {
    Span rest = make_span(text);
    while (rest.length) {
        const char *start = rest.text;
        uint32_t character = decode_character(&rest);
        if (character < 0x80 && strchr("&<>\"'", (int)character))
            buffer_printf(out, "&#%u;", (unsigned)character);
        else if (is_control(character) || character == 0xFFFE || character == 0xFFFF ||
                 character == INVALID_UTF8)
            buffer_append_string(out, " "); /* XML cannot hold these */
        else
            buffer_append(out, start, (size_t)(rest.text - start));
    }
}

void put_element(Buffer *out, const char *before, const char *text, const char *after) {
    buffer_append_string(out, before);
    put_escaped_markup(out, text);
    buffer_append_string(out, after);
}

void put_result_attribute(Buffer *out, const StudyResult *study, const Result *result) {
    if (result && result != study->pooled)
        buffer_printf(out, " data-result=\"%zu\"", (size_t)(result - study->results));
}
