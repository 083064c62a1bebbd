/* Conversions between UTF-16 code units, code points and UTF-8. */
#ifndef ACCORD_FORMATS_UNICODE_H
#define ACCORD_FORMATS_UNICODE_H

#include <stdbool.h>
#include <stddef.h>

static inline bool is_surrogate(unsigned unit) {
    return unit >= 0xD800 && unit <= 0xDFFF;
}

/* Returns the code point of the surrogates `high` and `low`, or 0 if they are not a valid pair. */
static inline unsigned combine_surrogates(unsigned high, unsigned low) {
    if (high >> 10 != 0xD800 >> 10 || low >> 10 != 0xDC00 >> 10)
        return 0;
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

/* Writes `code_point` to `output`, and returns its length, from 1 to 4 bytes. */
static inline size_t encode_utf8(char *output, unsigned code_point) {
    static const unsigned lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    size_t last = (size_t)(code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    output[0] = (char)(lead_bits[last] | code_point >> 6 * last);
    for (size_t i = 1; i <= last; i++)
        output[i] = (char)(0x80 | (code_point >> 6 * (last - i) & 0x3F));
    return last + 1;
}

#endif
