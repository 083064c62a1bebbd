/* A Result holds every statistic of one analysis: one variable in one group. Reports and JSON read
 * it and derive nothing. A StudyResult holds all those of a job. */
#ifndef ACCORD_ANALYSIS_RESULT_H
#define ACCORD_ANALYSIS_RESULT_H

#include "analysis/compare_result.h"
#include "analysis/dataset.h"
#include "analysis/icc_result.h"
#include "analysis/kappa_result.h"
#include "analysis/plan_result.h"

typedef struct Result {
    const Settings *settings; /* its variable's; `planning` and `analysis` are the union's tag */
    const InputSummary *input;
    Dataset *dataset;
    const char *variable, *group; /* NULL where there is none */
    Diagnostic error;             /* if it has a status, the members below are unset */

    uint64_t subject_count;
    size_t rater_count;
    size_t cluster_count; /* 0 without clusters */
    double missing_count; /* ratings that the subjects used lack */

    /* The estimate that leads: a coefficient, an ICC or a bias. */
    const accord_estimate *lead;
    /* By unit of dataset->rows, its contribution c_g to `lead`. NULL unless there are unit_ids and
     * `lead` is defined. */
    const double *contributions;

    /* With replicates, for kappa and the ICC: a result for each rater who has some, in which the
     * replicates stand for raters. Each has `rater`, that rater's index in this result. */
    struct Result *within_raters;
    size_t within_rater_count, rater;

    union {
        KappaResult kappa;
        IccResult icc;
        CompareResult compare;
        Plan plan;
    };
} Result;

/* The leading estimate of `first` minus that of `second`, two groups of one variable. */
typedef struct {
    const Result *first, *second;
    bool is_paired; /* they share units */
    accord_estimate estimate;
    bool is_significant; /* the calibrated interval, or else the classical one, excludes 0 */
    /* If the estimate is defined: the units of either group, the t quantile of the classical
     * interval, and the correlation that the calibrated one uses. */
    size_t unit_count;
    double quantile, correlation;
} Difference;

typedef struct {
    const Settings *settings; /* global */
    const InputSummary *input;
    /* By variable; within one, the result over all groups, if any, and then each group's. */
    Result *results;
    size_t result_count;
    bool is_multiple; /* the report is a study's, even if there is one result */
    Result *pooled;   /* NULL without --pool */
    Difference *differences;
    size_t difference_count;
} StudyResult;

/* Cohen's kappa and Conger's are one coefficient, named by the number of raters. */
static inline bool coefficient_applies(const Result *result, accord_coefficient coefficient) {
    return coefficient != (result->rater_count == 2 ? ACCORD_CONGER : ACCORD_COHEN);
}

/* Whether `result` has one table, of a first rater against a second. */
static inline bool has_two_raters(const Result *result) {
    return result->kappa.statistics.symmetry.reason != ACCORD_NOT_APPLICABLE;
}

#endif
