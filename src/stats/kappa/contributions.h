/* Contributions sum the influences of subjects on one estimate by unit of a SubjectSample.
 *
 * A unit's contribution is the sum of its subjects' influences over the number of subjects used.
 * Only the units in use are visited, so an estimate from a few rows of a large sample is cheap. The
 * design effect is the factor by which clusters multiply the variance. */
#ifndef ACCORD_STATS_KAPPA_CONTRIBUTIONS_H
#define ACCORD_STATS_KAPPA_CONTRIBUTIONS_H

#include "stats/kappa/sample.h"
#include "stats/units.h"

typedef struct {
    const SubjectSample *sample;
    double *values;       /* by unit */
    uint32_t *row_counts; /* by unit */
    uint32_t *used_units;
    size_t used_count;

    /* Valid after contributions_finish. A weighted row counts as that many subjects and units. */
    double subject_count, unit_count;
    double subject_squares, subject_fourths; /* if each subject were a unit */
    double squares, fourths;                 /* sums of powers of the contributions */
    double max_design_effect;                /* if the subjects of each cluster were identical */
} Contributions;

/* Makes `contributions` empty, for `sample`, allocating from `arena`. Returns false if memory runs
 * out. */
bool contributions_init(Contributions *contributions, const SubjectSample *sample, Arena *arena);
void contributions_clear(Contributions *contributions);
/* Adds the subjects of `row`, each with `influence`. */
void contributions_add(Contributions *contributions, size_t row, double influence);
/* Turns the sums of influences into contributions. Call it once, after the last row. */
void contributions_finish(Contributions *contributions);

/* Returns the standard error from the finished `contributions`, by unit. */
double compute_clustered_se(const Contributions *contributions);
/* Returns the design effect for a calibrated interval: at least 1, and shrunk toward that of
 * clusters of identical subjects. It is 1 without clusters. */
double estimate_design_effect(const Contributions *contributions);
/* Returns `ratio`, a ratio of variances estimated from `contributions`, as if there were
 * `prior_units` more units for which it equals its upper `bound`. The data count as the fewest
 * units that their effective number of subjects could fill. */
double shrink_variance_ratio(const Contributions *contributions, double ratio, double bound,
                             double prior_units);
/* Returns the sums for the difference of two estimates on the same sample. Its time is proportional
 * to the units of `first`. */
PairedSums pair_contributions(const Contributions *first, const Contributions *second);

#endif
