/* Resolves the names in --reference against the raters, or the methods, of a dataset. */
#ifndef ACCORD_ANALYSIS_RATER_LOOKUP_H
#define ACCORD_ANALYSIS_RATER_LOOKUP_H

#include "analysis/result.h"
#include "base/runtime.h"

/* Sets `index` to that of the rater of `result` called `name`: exactly, or else without regard to
 * case, or else as a position from 1. `runtime` may be NULL. Returns false after recording
 * result->error. */
bool find_reference_rater(Result *result, const Runtime *runtime, const char *name, size_t *index);

#endif
