/* The limits of agreement and their two intervals.
 *
 * The variance of a difference is a sum of terms: one between subjects and, with replicates, one
 * or two within them. The classical interval assumes normal differences, and divides every sample
 * size by the design effect of any clusters. A limit's inflation is its variance, estimated from
 * independent units, over the one that this assumes. The calibrated interval divides the sample
 * sizes further, by a factor that grows with the inflation. */
#ifndef ACCORD_STATS_COMPARE_LIMITS_H
#define ACCORD_STATS_COMPARE_LIMITS_H

#include "accord.h"
#include "stats/compare/limit_interval.h"

enum { LOWER_LIMIT, UPPER_LIMIT, LIMIT_COUNT };
enum { MAX_VARIANCE_TERMS = 3 };

/* The term is `weight` times `mean_square`. Within subjects, weight = 1 - 1/harmonic_mean. */
typedef struct {
    double mean_square, df, weight;
    /* Within subjects only: the sum of squares, the harmonic mean of the numbers of replicates, and
     * the index in SubjectReplicates.within of the readings. */
    double squares, harmonic_mean;
    size_t source;
} VarianceTerm;

typedef struct {
    double subject_count, unit_count;
    bool has_clusters;
    double cluster_size, cluster_correlation, design_effect; /* 1, 0 and 1 without clusters */
    double bias;
    VarianceTerm terms[MAX_VARIANCE_TERMS]; /* the first is between subjects */
    size_t term_count;
    double inflations[LIMIT_COUNT];

    /* Set by compute_limits. */
    double half_width; /* from the bias to a limit */
    LimitFactors classical_factors, calibrated_factors[LIMIT_COUNT];
    double classical_count, calibrated_counts[LIMIT_COUNT]; /* effective subjects */
    double sd_bounds[2]; /* with replicates, those of the classical interval: lower, upper */
} LimitModel;

/* The standard deviation of a difference under `model`. */
double compute_difference_sd(const LimitModel *model);

/* The inflation of a limit from the `variance_ratio` of its contributions, by `unit_count` units.
 */
double compute_inflation(double variance_ratio, double unit_count);

/* Completes `model`, and sets the sd and the limits of `result` with intervals at `level`. */
void compute_limits(LimitModel *model, double level, accord_compare_result *result);

#endif
