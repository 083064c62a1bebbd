#include "arrow/values.h"

#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { SECONDS_PER_DAY = 86400, MAX_DECIMAL_LIMBS = 8, MAX_EXACT_POWER = 22 };

static const double powers_of_ten[MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Writes the integer in the `count` 32-bit `limbs`, lowest first, and leaves them at zero. */
static Span format_limbs(uint32_t *limbs, size_t count, bool is_negative, CellBuffer *buffer) {
    char digits[80], *end = digits + sizeof digits, *start = end;
    do {
        uint64_t remainder = 0;
        for (size_t index = count; index--;) {
            uint64_t dividend = remainder << 32 | limbs[index];
            limbs[index] = (uint32_t)(dividend / 10);
            remainder = dividend % 10;
        }
        *--start = (char)('0' + remainder);
        while (count && !limbs[count - 1])
            count--;
    } while (count);
    if (is_negative)
        *--start = '-';
    return (Span){memcpy(buffer->text, start, (size_t)(end - start)), (size_t)(end - start)};
}

Span format_large_integer(uint64_t magnitude, bool is_negative, CellBuffer *buffer) {
    uint32_t limbs[] = {(uint32_t)magnitude, (uint32_t)(magnitude >> 32)};
    return format_limbs(limbs, 2, is_negative, buffer);
}

Cell convert_decimal(ValueType type, const uint8_t *bytes, CellBuffer *buffer) {
    uint32_t limbs[MAX_DECIMAL_LIMBS] = {0}, high_bits = 0;
    size_t count = type.width / 4;
    memcpy(limbs, bytes, type.width);
    bool is_negative = bytes[type.width - 1] >> 7, has_carry = true;
    for (size_t index = 0; index < count; index++) {
        if (is_negative) {
            limbs[index] = ~limbs[index] + has_carry;
            has_carry = has_carry && !limbs[index];
        }
        high_bits |= index > 1 ? limbs[index] : 0;
    }
    uint64_t low_bits = (uint64_t)limbs[1] << 32 | limbs[0];
    /* The quotient of two exact doubles is correctly rounded. */
    if (!high_bits && low_bits < MIN_TEXT_INTEGER && type.scale >= 0 &&
        type.scale <= MAX_EXACT_POWER)
        return (Cell){.number =
                          (is_negative ? -1 : 1) * (double)low_bits / powers_of_ten[type.scale]};
    Cell cell = {format_limbs(limbs, count, is_negative, buffer), NAN};
    if (!type.scale)
        return cell;
    size_t length = cell.text.length;
    length += (size_t)snprintf(buffer->text + length, sizeof *buffer - length, "e%d", -type.scale);
    parse_any_number((Span){buffer->text, length}, &cell.number);
    return (Cell){.number = cell.number};
}

/* Returns the floor of `*value` over `divisor`, and leaves the remainder in `value`. */
static int64_t split_units(int64_t *value, int64_t divisor) {
    int64_t quotient = *value / divisor - (*value % divisor < 0);
    *value = (*value % divisor + divisor) % divisor;
    return quotient;
}

/* Writes the Gregorian date `days` after 1970-01-01, and returns its length. Years are counted
 * from 1 March, so that a leap day ends its year, in cycles of 400. */
static int format_date(int64_t days, CellBuffer *buffer) {
    int64_t day = days + 719468, cycle = split_units(&day, 146097);
    int64_t year = (day - day / 1460 + day / 36524 - day / 146096) / 365;
    day -= 365 * year + year / 4 - year / 100;
    int64_t month = (5 * day + 2) / 153;
    return snprintf(buffer->text, sizeof *buffer, "%04" PRId64 "-%02d-%02d",
                    400 * cycle + year + (month >= 10), (int)((month + 2) % 12 + 1),
                    (int)(day - (153 * month + 2) / 5 + 1));
}

Cell convert_temporal(ValueType type, int64_t ticks, CellBuffer *buffer) {
    if (type.kind == VALUE_DURATION)
        return (Cell){.number = (double)ticks / powers_of_ten[type.scale]};
    if (type.kind == VALUE_DATE && type.width == 4)
        return (Cell){{buffer->text, (size_t)format_date(ticks, buffer)}, NAN};
    int64_t seconds = split_units(&ticks, (int64_t)powers_of_ten[type.scale]);
    int64_t days = split_units(&seconds, SECONDS_PER_DAY);
    size_t length = type.kind == VALUE_TIME ? 0 : (size_t)format_date(days, buffer);
    if (type.kind == VALUE_TIME || seconds || ticks)
        length += (size_t)snprintf(buffer->text + length, sizeof *buffer - length,
                                   "%s%02d:%02d:%02d", length ? " " : "", (int)(seconds / 3600),
                                   (int)(seconds / 60 % 60), (int)(seconds % 60));
    if (ticks)
        length += (size_t)snprintf(buffer->text + length, sizeof *buffer - length, ".%0*d",
                                   type.scale, (int)ticks);
    while (ticks && buffer->text[length - 1] == '0')
        length--;
    return (Cell){{buffer->text, length}, NAN};
}

Span format_hexadecimal(const uint8_t *bytes, size_t width, CellBuffer *buffer) {
    /* The prefix keeps digits such as 12e4 from being read as a number. */
    memcpy(buffer->text, "0x", 2);
    for (size_t index = 0; index < 2 * width; index++)
        buffer->text[2 + index] = "0123456789abcdef"[bytes[index / 2] >> (index % 2 ? 0 : 4) & 15];
    return (Span){buffer->text, 2 + 2 * width};
}

/* Returns `value` rounded to `digits` significant digits if that moves it by under `tolerance`. */
static double round_within(double value, int digits, double tolerance) {
    int decimals = 0;
    while (decimals < MAX_EXACT_POWER &&
           fabs(value) * powers_of_ten[decimals] < powers_of_ten[digits - 1])
        decimals++;
    double rounded = rint(value * powers_of_ten[decimals]) / powers_of_ten[decimals];
    return fabs(rounded - value) < tolerance ? rounded : value;
}

double convert_float32(float value) {
    if (value == rintf(value) || isnan(value))
        return value;
    double rounded = round_within(value, 6, INFINITY);
    return (float)rounded == value ? rounded : value;
}

double convert_float16(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double sign = bits >> 15 ? -1 : 1;
    if (exponent == 31)
        return fraction ? NAN : sign * INFINITY;
    double unit = ldexp(1, (exponent ? exponent : 1) - 25);
    return round_within(sign * (exponent ? 1024 + fraction : fraction) * unit, 3, unit / 2);
}
