#include "base/text.h"

uint32_t decode_character(Span *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text->text;
    size_t available = text->length;
    *text = slice_span(*text, 1);
    if (bytes[0] < 0x80)
        return bytes[0];
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > available)
        return INVALID_UTF8;
    uint32_t character = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return INVALID_UTF8;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (character < smallest[length] || character > 0x10FFFF || character >> 11 == 0x1B)
        return INVALID_UTF8;
    *text = slice_span(*text, length - 1);
    return character;
}

static bool is_in_range(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

bool is_blank(uint32_t c) {
    return c <= ' ' || c == 0xA0 || is_in_range(c, 0x2000, 0x200B) || c == 0x202F || c == 0x2060 ||
           c == 0x3000 || c == 0xFEFF;
}

bool is_control(uint32_t c) {
    return c < ' ' || is_in_range(c, 0x7F, 0x9F) || is_in_range(c, 0x2028, 0x202E) ||
           is_in_range(c, 0x2066, 0x2069) || is_in_range(c, 0xFFFE, 0xFFFF) || c == INVALID_UTF8;
}

Span span_trim_blanks(Span text) {
    Span kept = {text.text, 0};
    while (text.length) {
        const char *start = text.text;
        if (is_blank(decode_character(&text)))
            continue;
        if (!kept.length)
            kept.text = start;
        kept.length = (size_t)(text.text - kept.text);
    }
    return kept;
}

/* Eight bytes at a time, as long as they are ASCII and not NUL. */
static Span skip_ascii(Span text) {
    for (uint64_t bytes; text.length >= sizeof bytes; text = slice_span(text, sizeof bytes)) {
        memcpy(&bytes, text.text, sizeof bytes);
        if (((bytes - REPEAT_BYTE(1)) | bytes) & REPEAT_BYTE(0x80))
            break;
    }
    return text;
}

bool is_valid_utf8(Span text) {
    for (text = skip_ascii(text); text.length;) {
        uint32_t character = decode_character(&text);
        if (character == INVALID_UTF8 || character == 0)
            return false;
    }
    return true;
}

static size_t get_character_width(uint32_t c) {
    if (is_in_range(c, 0x300, 0x36F) || is_in_range(c, 0x200B, 0x200F) ||
        is_in_range(c, 0xFE00, 0xFE0F))
        return 0;
    bool wide = is_in_range(c, 0x1100, 0x115F) || is_in_range(c, 0x2E80, 0xA4CF) ||
                is_in_range(c, 0xAC00, 0xD7A3) || is_in_range(c, 0xF900, 0xFAFF) ||
                is_in_range(c, 0xFF00, 0xFF60) || is_in_range(c, 0x1F300, 0x3FFFD);
    return wide ? 2 : 1;
}

size_t measure_display_width(Span text) {
    size_t width = 0;
    while (text.length)
        width += get_character_width(decode_character(&text));
    return width;
}

ShortText truncate_text(Span text, size_t width) {
    ShortText out = {{0}};
    size_t size = 0;
    size_t used_width = 0;
    while (text.length) {
        const char *start = text.text;
        uint32_t character = decode_character(&text);
        Span piece = {start, (size_t)(text.text - start)};
        if (character == INVALID_UTF8 || character == 0)
            piece = make_span("\uFFFD");
        used_width += get_character_width(character);
        if (used_width + (text.length > 0) > width || size + 8 > sizeof out.text) {
            piece = make_span("…");
            text.length = 0;
        }
        memcpy(out.text + size, piece.text, piece.length);
        size += piece.length;
    }
    return out;
}

void append_printable(Buffer *out, Span text) {
    while (text.length) {
        const char *start = text.text;
        uint32_t character = decode_character(&text);
        if (character == INVALID_UTF8 || is_control(character))
            buffer_append_string(out, character == INVALID_UTF8 ? "\uFFFD" : " ");
        else
            buffer_append(out, start, (size_t)(text.text - start));
    }
}

bool matches_wildcard(const char *pattern, Span text) {
    const char *after_star = NULL;
    size_t restart = 0;
    for (size_t index = 0; index < text.length;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            restart = index;
        } else if (*pattern && to_ascii_lower(*pattern) == to_ascii_lower(text.text[index])) {
            pattern++;
            index++;
        } else if (after_star) {
            pattern = after_star;
            index = ++restart;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

int compare_naturally(const char *left, const char *right) {
    const char *a = left;
    const char *b = right;
    int order = 0;
    while (!order && (*a || *b)) {
        if (!is_digit(*a) || !is_digit(*b)) {
            order = (uint8_t)to_ascii_lower(*a++) - (uint8_t)to_ascii_lower(*b++);
            continue;
        }
        a += strspn(a, "0");
        b += strspn(b, "0");
        size_t length = strspn(a, "0123456789");
        size_t other_length = strspn(b, "0123456789");
        order = length == other_length ? memcmp(a, b, length) : length < other_length ? -1 : 1;
        a += length;
        b += other_length;
    }
    return order ? order : strcmp(left, right);
}
