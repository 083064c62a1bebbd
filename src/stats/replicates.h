/* Inter- and intra-rater reliability from replicated measurements (Eliasziw and others 1994; Gwet
 * 2014). The variances come from REML, and the intervals from four equivalent mean squares. */
#ifndef ACCORD_STATS_REPLICATES_H
#define ACCORD_STATS_REPLICATES_H

#include "stats/icc.h"
#include "stats/replicate_reml.h"

typedef struct {
    accord_estimate inter, intra; /* without a fit, their reason says why and the rest is NaN */
    ReplicateVariances variances, shares; /* the latter of `total_variance` */
    double total_variance;
    /* Their `mdc` is the repeatability coefficient, and the reproducibility coefficient. */
    MeasurementError within_rater, between_raters;
    double value_count;
} ReplicateStatistics;

/* Computes `statistics` from `readings`, in which a rater may appear several times in a row.
 * Returns false if memory runs out or `runtime` is interrupted. */
bool compute_replicates(const MeasurementRows *readings, IccOptions options, const Runtime *runtime,
                        ReplicateStatistics *statistics);

#endif
