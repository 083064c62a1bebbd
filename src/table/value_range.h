/* Keeping the extreme measurements of a variable in its ValueRange. */
#ifndef ACCORD_TABLE_VALUE_RANGE_H
#define ACCORD_TABLE_VALUE_RANGE_H

#include "table/profile.h"

/* Whether a value from `min` to `max` could be a new extreme of `range`. */
bool may_extend_range(const ValueRange *range, double min, double max);

/* Adds the `count` `values`, NaN where missing, to the extremes of `range`. get_origin(context,
 * index) tells where one comes from. The caller keeps `value_count`. */
void extend_range(ValueRange *range, const double *values, size_t count,
                  Origin (*get_origin)(const void *context, size_t index), const void *context);

/* The greatest absolute value in `range`; 0 if it is empty. */
double get_largest_magnitude(const ValueRange *range);

#endif
