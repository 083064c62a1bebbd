/* The common case of parse_number, for many cells at once and without a branch: at most fifteen
 * characters, which are digits with or without a minus and a separator. */
#ifndef ACCORD_DECODE_SHORT_NUMBERS_H
#define ACCORD_DECODE_SHORT_NUMBERS_H

#include "base/row_block.h"

/* Writes a value per row and column, and returns whether it read them all. It writes NaN for any
 * other cell, and may do so for one of more than eight characters. */
bool parse_short_numbers(const RowBlock *block, const size_t *columns, size_t column_count,
                         char decimal, double *values);

#endif
