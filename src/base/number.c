#include "base/number.h"

#include "base/fast_float.h"

#include <math.h>
#include <stdio.h>

static bool is_minus(uint32_t c) {
    return c == '-' || c == 0x2212 || c == 0x2013 || c == 0x2010 || c == 0x2011;
}

static bool is_group_separator(uint32_t c, NumberFormat format) {
    return c == ' ' || c == 0xA0 || c == 0x202F || c == 0x2009 || c == '\'' || c == 0x2019 ||
           (format.grouping && c == (uint32_t)get_other_separator(format.decimal));
}

static size_t count_leading_digits(Span text) {
    size_t count = 0;
    while (count < text.length && is_digit(text.text[count]))
        count++;
    return count;
}

/* Rewrites the sign and drops the separators between groups of three digits. Returns the length. */
static size_t normalize_number(Span text, NumberFormat format, char *out) {
    size_t size = 0;
    Span rest = text;
    uint32_t sign = decode_character(&rest);
    if (is_minus(sign))
        out[size++] = '-';
    if (is_minus(sign) || sign == '+')
        text = rest;
    size_t digits = count_leading_digits(text);
    bool may_group = digits >= 1 && digits <= 3 && text.text[0] != '0';
    while (may_group && digits < text.length) {
        rest = slice_span(text, digits);
        if (!is_group_separator(decode_character(&rest), format) || count_leading_digits(rest) != 3)
            break;
        memcpy(out + size, text.text, digits);
        size += digits;
        text = rest;
        digits = 3;
    }
    if (!text.length || text.text[0] == '-')
        return 0;
    memcpy(out + size, text.text, text.length);
    return size + text.length;
}

bool parse_number(Span text, NumberFormat format, double *value) {
    text = span_trim(text);
    char plain[MAX_NUMBER_LENGTH];
    if (!text.length || text.length > sizeof plain || is_letter(text.text[0]))
        return false;
    return (fast_float_parse(text.text, text.length, format.decimal, value) ||
            fast_float_parse(plain, normalize_number(text, format, plain), format.decimal,
                             value)) &&
           isfinite(*value);
}

bool parse_any_number(Span text, double *value) {
    static const NumberFormat formats[] = {{'.', false}, {',', false}, {'.', true}, {',', true}};
    for (size_t i = 0; i < LENGTH(formats); i++)
        if (parse_number(text, formats[i], value))
            return true;
    return false;
}

double round_to_decimals(double value, int decimals) {
    double scale = pow(10, decimals);
    if (fabs(value * scale) > 1e15)
        return value;
    return round(value * scale + copysign(1e-9, value)) / scale + 0.0;
}

/* printf follows the locale that the host may have set. */
static ShortText force_decimal_point(const char *printed) {
    ShortText out = {{0}};
    size_t size = 0;
    for (; *printed; printed++) {
        if (strchr("0123456789e+-", *printed))
            out.text[size++] = *printed;
        else if (!size || out.text[size - 1] != '.')
            out.text[size++] = '.';
    }
    return out;
}

ShortText format_fixed(double value, int decimals) {
    ShortText printed;
    snprintf(printed.text, sizeof printed.text, "%.*f", decimals,
             round_to_decimals(value, decimals));
    return force_decimal_point(printed.text);
}

ShortText format_significant(double value, int digits) {
    ShortText printed;
    snprintf(printed.text, sizeof printed.text, "%.*g", digits, value + 0.0);
    return force_decimal_point(printed.text);
}

ShortText format_exact(double value) {
    for (int digits = 15;; digits++) {
        ShortText out = format_significant(value, digits);
        double parsed = 0;
        if (digits == 17 ||
            (fast_float_parse(out.text, strlen(out.text), '.', &parsed) && parsed == value))
            return out;
    }
}

/* Writes `digits` with a point before the last `decimal_count`. printf takes ten times as long. */
static void write_digits(char *out, uint64_t digits, size_t decimal_count) {
    char reversed[24];
    size_t length = 0;
    while (digits || length <= decimal_count) {
        reversed[length++] = (char)('0' + digits % 10);
        digits /= 10;
    }
    while (length) {
        if (length == decimal_count)
            *out++ = '.';
        *out++ = reversed[--length];
    }
    *out = '\0';
}

ShortText format_count(uint64_t count) {
    ShortText out;
    write_digits(out.text, count, 0);
    return out;
}

ShortText format_stored_number(double value) {
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4};
    for (size_t decimal_count = 0; decimal_count < LENGTH(scales); decimal_count++) {
        double digits = rint(fabs(value) * scales[decimal_count]);
        if (digits < (decimal_count ? 1e15 : 0x1p53) &&
            digits / scales[decimal_count] == fabs(value)) {
            ShortText out;
            out.text[0] = '-';
            write_digits(out.text + (value < 0), (uint64_t)digits, decimal_count);
            return out;
        }
    }
    if (isinf(value))
        return value < 0 ? (ShortText){"-Inf"} : (ShortText){"Inf"};
    return format_significant(value, 15);
}
