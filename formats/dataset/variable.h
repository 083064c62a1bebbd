/* One variable (column) of an SPSS or Stata file, and the conversion of its values. */
#ifndef ACCORD_FORMATS_DATASET_VARIABLE_H
#define ACCORD_FORMATS_DATASET_VARIABLE_H

#include "formats/dates.h"
#include "formats/row.h"

#include <readstat.h>

/* Returns the number with the fewest digits that rounds to `stored`: a float that was typed as 0.1
 * must equal the double 0.1, not 0.10000000149. */
double widen_float(float stored);

/* Returns the number in `value`, or NaN if it is a string, system-missing or tagged. This is inline
 * because readstat_double_value alone costs a third as much as parsing the value. */
static inline double get_stored_number(const readstat_value_t *value) {
    if (value->is_system_missing || value->is_tagged_missing)
        return NAN;
    switch (value->type) {
    case READSTAT_TYPE_INT8:
        return value->v.i8_value;
    case READSTAT_TYPE_INT16:
        return value->v.i16_value;
    case READSTAT_TYPE_INT32:
        return value->v.i32_value;
    case READSTAT_TYPE_FLOAT:
        return widen_float(value->v.float_value);
    case READSTAT_TYPE_DOUBLE:
        return value->v.double_value;
    default:
        return NAN;
    }
}

/* Returns the unit of the dates in `variable`, by its display format. */
DateUnit variable_get_date_unit(const readstat_variable_t *variable);

/* Returns whether `value` is missing: system-missing, tagged, or declared so by `variable`. */
bool variable_is_missing(readstat_variable_t *variable, readstat_value_t value);

/* Returns `value` of `variable` as a cell. A date in `unit` is written to `date_buffer`. */
accord_value variable_convert_value(readstat_variable_t *variable, readstat_value_t value,
                                    DateUnit unit, char date_buffer[DATE_TEXT_BYTES]);

#endif
