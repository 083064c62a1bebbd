#include "formats/number.h"

#include <cmath>
#include <fast_float/fast_float.h>

double parse_xml_double(const char *text, size_t length) {
    const char *end = text + length;
    if (length > 1 && *text == '+')
        text++;
    double number = NAN;
    fast_float::from_chars_result result = fast_float::from_chars(text, end, number);
    return result.ec == std::errc() && result.ptr == end && std::isfinite(number) ? number : NAN;
}
