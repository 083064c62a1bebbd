/* Weights by ranks come from the sample, so they have a sampling error of their own. It mostly
 * cancels where chance pairs the same ratings, but not in Gwet's coefficient, Brennan and
 * Prediger's or percent agreement. */
#ifndef ACCORD_STATS_KAPPA_RANKS_H
#define ACCORD_STATS_KAPPA_RANKS_H

#include "stats/kappa/targets.h"

/* Returns what the ranks add to the variance of one subject's influence on the coefficient at
 * `point`, one of those three, or 0. `features` and `scratch` have one item per category. */
double compute_rank_variance(const KappaWorkspace *workspace, CoefficientPoint point,
                             const CategoryFeatures *features, double *scratch);

#endif
