/* REML, as lme4 defines it, for value ~ (1 | subject) + (1 | rater) + (1 | subject:rater) with any
 * pattern of missing values. A cell is one subject's readings by one rater. */
#ifndef ACCORD_STATS_REPLICATE_REML_H
#define ACCORD_STATS_REPLICATE_REML_H

#include "base/runtime.h"
#include "tally/measurement_rows.h"

typedef struct {
    MeasurementRows means;  /* one value per cell */
    const uint32_t *counts; /* beside those values: the cell's readings */
    double value_count;     /* all readings */
    double within_squares;  /* of the readings around their cells' means */
} ReplicateCells;

typedef struct {
    double subjects, raters, interaction, error;
} ReplicateVariances;

/* Fits `variances` to `cells`, starting from the values that it holds; its `error` is above 0.
 * `mean` is near the grand mean. Returns false if memory runs out or `runtime` is interrupted. */
bool fit_replicate_reml(const ReplicateCells *cells, double mean, const Runtime *runtime,
                        ReplicateVariances *variances);

#endif
