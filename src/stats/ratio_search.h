/* Minimization of a deviance over one variance ratio, which may be 0 or span many magnitudes. */
#ifndef ACCORD_STATS_RATIO_SEARCH_H
#define ACCORD_STATS_RATIO_SEARCH_H

#include "base/distributions.h"

#define WIDE_SPACING 0.02 /* of points between which a deviance's rounding does not matter */

/* Returns the ratio, at least 0, that minimizes deviance(ratio, context). `unit` is the size of a
 * ratio that starts to matter; `spacing` separates the points that refine the minimum, on the scale
 * log(1 + ratio/unit). */
double find_best_ratio(Function deviance, void *context, double unit, double spacing);

#endif
