/* Conversions of the Arrow values that are not plain numbers or text. */
#ifndef ACCORD_ARROW_VALUES_H
#define ACCORD_ARROW_VALUES_H

#include "arrow/column_type.h"
#include "base/text.h"

/* A stored number, or NaN and a text. A missing value is NaN and an empty text. */
typedef struct {
    Span text;
    double number;
} Cell;

/* Where the text of one cell is written when the array does not hold it. */
typedef struct {
    char text[96];
} CellBuffer;

/* Integers from here on become text: as doubles, two identifiers could be confused. */
#define MIN_TEXT_INTEGER 1000000000000000

/* Returns the decimal digits of `magnitude`, in `buffer`. */
Span format_large_integer(uint64_t magnitude, bool is_negative, CellBuffer *buffer);

/* Returns the cell for the little-endian decimal of `type` at `bytes`. */
Cell convert_decimal(ValueType type, const uint8_t *bytes, CellBuffer *buffer);

/* Returns the cell for `ticks` of a temporal `type`: ISO 8601 text in UTC, or for a duration its
 * seconds. */
Cell convert_temporal(ValueType type, int64_t ticks, CellBuffer *buffer);

/* Returns the `width` `bytes` in hexadecimal, in `buffer`. */
Span format_hexadecimal(const uint8_t *bytes, size_t width, CellBuffer *buffer);

/* Return the double that a narrow float stands for: the decimal of at most 6 (for a half, 3)
 * significant digits that rounds to it, if there is one. So 0.1 is one category at any width. */
double convert_float32(float value);
double convert_float16(uint16_t bits);

#endif
