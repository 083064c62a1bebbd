/* Moments of a table of measurements, from which the ANOVA and REML both follow.
 *
 * The first value, the origin, is subtracted from all the others and moments are centred as they
 * accumulate, since raw sums of squares lose every digit at a large offset. A value splits into its
 * subject's mean and its deviation from that mean. A subject is complete if every rater measured
 * it, else partial. A row's weight is the number of subjects that it stands for. */
#ifndef ACCORD_TALLY_MEASURES_H
#define ACCORD_TALLY_MEASURES_H

#include "accord.h"
#include "tally/distinct_sample.h"

/* The subjects that have the same number of values. */
typedef struct {
    size_t value_count; /* of each subject */
    double subject_count;
    double mean, squares;  /* of the subjects' means; centred */
    double within_squares; /* of the deviations; for partial subjects only */
    /* For partial subjects, up to ACCORD_MAX_CROSSED_RATERS raters; else NULL. By rater: */
    double *rater_counts; /* subjects measured */
    double *mean_sums;    /* sum of those subjects' means */
    double *pair_counts;  /* a lower triangle, read by get_pair_count */
} SubjectGroup;

struct accord_measures {
    size_t rater_count;
    uint64_t subject_count;
    double origin;
    double min_value;
    double max_magnitude; /* of the values, which sets their rounding error */

    SubjectGroup complete;
    double *offsets;       /* by rater: mean deviation */
    double *error_squares; /* by rater: of the deviations around those means */

    SubjectGroup **partial; /* by number of values; NULL where there is none */
    double *partial_counts; /* by rater: partial subjects measured */
    double *deviation_sums; /* by rater */

    DistinctSample sample; /* for the statistics that moments cannot give */

    uint32_t *all_raters;   /* 0 to rater_count - 1 */
    double *present_values; /* scratch, as are the two below */
    uint32_t *present_raters, *absent_raters;
};

/* The error sum of squares of the complete subjects of `measures`. */
static inline double measures_sum_error_squares(const accord_measures *measures) {
    double sum = 0;
    for (size_t rater = 0; rater < measures->rater_count; rater++)
        sum += measures->error_squares[rater];
    return sum;
}

/* Whether group->pair_counts holds the subjects that both raters skipped, which is quicker to count
 * where most values are present, rather than those that both measured. */
static inline bool is_counting_absent_pairs(const accord_measures *measures,
                                            const SubjectGroup *group) {
    return 2 * group->value_count > measures->rater_count;
}

/* The number of subjects in `group` that raters `a` and `b`, b <= a, both measured. */
static inline double get_pair_count(const accord_measures *measures, const SubjectGroup *group,
                                    size_t a, size_t b) {
    double count = group->pair_counts[a * (a + 1) / 2 + b];
    return is_counting_absent_pairs(measures, group)
               ? count + group->rater_counts[a] + group->rater_counts[b] - group->subject_count
               : count;
}

/* Whether the fourth power of `value` is finite. NaN, a missing value, is in range. */
static inline bool is_measurement_in_range(double value) {
    return !(value > 1e60 || value < -1e60);
}

/* Adds `row_count` rows of one value per rater, each in range or NaN. `row_weights` may be NULL for
 * 1 each. Returns ACCORD_REFUSED past ACCORD_MAX_SUBJECTS, or ACCORD_NO_MEMORY. */
accord_status measures_add_rows(accord_measures *measures, const double *values, size_t row_count,
                                const uint64_t *row_weights);
/* As measures_add_rows for one row, given as `value_count` `values` by ascending `raters`. */
accord_status measures_add_sparse_row(accord_measures *measures, const uint32_t *raters,
                                      const double *values, size_t value_count,
                                      uint64_t row_weight);
/* A new tally of `rows`, but those of `excluded_unit`, which may be SIZE_MAX for none. No rater may
 * appear twice in a row. Its own sample stays empty. Returns NULL if memory runs out. */
accord_measures *measures_from_rows(const MeasurementRows *rows, size_t excluded_unit);

#endif
