/* Numbers such as 99, 77 or -1 that stand for a missing rating. A code is at an end of the range,
 * has the form of a code, and is far from the values that remain. */
#ifndef ACCORD_SNIFF_MISSING_CODES_H
#define ACCORD_SNIFF_MISSING_CODES_H

#include "table/profile.h"

/* Whether `value` reads as 8, 9, -1, 77, 98, 999 and 99.9 do: a high digit repeated, or nines and
 * then 5 to 9. */
bool has_code_form(double value);

/* Stores in `codes` the values of `profile` that seem to be codes, and returns their number. */
size_t find_missing_codes(const VariableProfile *profile, Extreme codes[2 * MAX_EXTREMES]);

#endif
