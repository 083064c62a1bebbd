#include "render/terminal.h"

void put_spaces(Buffer *out, size_t count) {
    buffer_printf(out, "%*s", (int)count, "");
}

void put_printable(Buffer *out, Span text) {
    while (text.length) {
        const char *start = text.text;
        uint32_t character = decode_character(&text);
        if (character == 0xA0 || character == 0x202F || is_control(character))
            buffer_append_string(out, " ");
        else
            buffer_append(out, start, (size_t)(text.text - start));
    }
}

void put_wrapped(Buffer *out, const char *text, size_t indent) {
    size_t column = indent;
    while (*text) {
        Span word = {text, strcspn(text, " ")};
        size_t width = measure_display_width(word);
        if (column > indent && column + 1 + width > LINE_WIDTH) {
            buffer_append_string(out, "\n");
            put_spaces(out, indent);
            column = indent;
        } else if (column > indent) {
            buffer_append_string(out, " ");
            column++;
        }
        put_printable(out, word);
        column += width;
        text += word.length + strspn(text + word.length, " ");
    }
    buffer_append_string(out, "\n");
}
