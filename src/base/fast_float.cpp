#include "base/fast_float.h"

#include <fast_float/fast_float.h>

bool fast_float_parse(const char *text, size_t length, char decimal_mark, double *value) {
    fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
    auto parsed = fast_float::from_chars_advanced(text, text + length, *value, options);
    return parsed.ec == std::errc() && parsed.ptr == text + length;
}
