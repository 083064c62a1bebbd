/* Numbers as people write them, and as the reports write them. */
#ifndef ACCORD_BASE_NUMBER_H
#define ACCORD_BASE_NUMBER_H

#include "base/text.h"

enum { MAX_NUMBER_LENGTH = 96 }; /* bytes */

typedef struct {
    char decimal;  /* '.' or ',' */
    bool grouping; /* the other separator groups thousands; spaces and apostrophes always may */
} NumberFormat;

static inline char get_other_separator(char separator) {
    return separator == '.' ? ',' : '.';
}

/* Whether `text` is a finite number in `format`, which is then stored in `value`. It may have
 * spaces around it, grouped thousands or a typographic minus. */
bool parse_number(Span text, NumberFormat format, double *value);
/* The same with either separator; a lone one is decimal. */
bool parse_any_number(Span text, double *value);

/* Rounds `value` to `decimals`, half away from zero, as if it had no rounding residue. Never gives
 * -0. */
double round_to_decimals(double value, int decimals);
/* These write `value` with a point, whatever the locale: with so many `decimals` or significant
 * `digits`. */
ShortText format_fixed(double value, int decimals);
/* The shortest of 15 to 17 digits that reads back as the same value. */
ShortText format_exact(double value);
ShortText format_significant(double value, int digits);
ShortText format_count(uint64_t count);

/* `value` at the 15 significant digits that spreadsheets show, which is how a stored number is
 * spelled as a category or a key. An integer below 2^53 keeps all its digits. */
ShortText format_stored_number(double value);

/* `text` without the ".0" that pandas gives the integers of a column with a missing value. */
static inline Span strip_zero_fraction(Span text) {
    if (text.length > 2 && is_digit(text.text[0]) &&
        span_equals_string(slice_span(text, text.length - 2), ".0"))
        text.length -= 2;
    return text;
}

#endif
