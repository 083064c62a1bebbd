/* Variance components by restricted maximum likelihood (REML), from a tally with missing values. */
#ifndef ACCORD_STATS_REML_H
#define ACCORD_STATS_REML_H

#include "base/arena.h"
#include "tally/measures.h"

/* The tally with its complete and partial subjects put together. */
typedef struct {
    const accord_measures *measures;
    const SubjectGroup **groups;
    size_t group_count;
    size_t rater_count; /* those who measured */
    double subject_count, value_count;
    double mean;            /* of the values, from the tally's origin */
    double within_squares;  /* of the values around their subjects' means */
    double *rater_counts;   /* by rater: subjects measured */
    double *deviation_sums; /* by rater */
} CrossedData;

typedef struct {
    double subjects, raters, error;
} Variances;

/* Fits value ~ (1 | subject) to `data`. The raters' variance is 0. */
Variances fit_one_way_reml(const CrossedData *data);

/* Fits value ~ (1 | subject) + (1 | rater) to `data`. `variances` is NaN if the design cannot tell
 * raters from error. `offsets` receives each rater's, adjusted for the subjects that the rater
 * measured; two are comparable only if shared subjects connect their raters. Returns false if
 * memory runs out. */
bool fit_crossed_reml(const CrossedData *data, Arena *arena, Variances *variances, double *offsets,
                      bool *is_rater_graph_connected);

#endif
