/* The difference between the leading estimates of two Results, whose units may overlap. */
#ifndef ACCORD_ANALYSIS_DIFFERENCES_H
#define ACCORD_ANALYSIS_DIFFERENCES_H

#include "analysis/result.h"

/* Sets the other members of `difference` from its `first` and `second`, matching their units by
 * dataset->rows->unit_ids. The estimate is undefined if either has failed or has no contributions.
 * Returns false if memory runs out. */
bool compute_difference(Difference *difference);

#endif
