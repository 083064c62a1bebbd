/* Two methods of measurement: the bias, the limits of agreement and the proportional bias (Bland
 * and Altman 1986), and the concordance (Lin 1989, 2000).
 *
 * Independent subjects need only the moments of a tally. Replicates and clusters need the subjects
 * themselves: see paired_subjects.h. */
#ifndef ACCORD_STATS_COMPARE_COMPARISON_H
#define ACCORD_STATS_COMPARE_COMPARISON_H

#include "stats/compare/limits.h"
#include "tally/pairs.h"

/* Moments on the divisor `count`, without rounding error. A level is the mean of the methods. */
typedef struct {
    double count, bias, difference_variance, level_variance, covariance;
} PairVariances;

/* The intermediate values of a comparison. With ratios they are those of the logarithms. */
typedef struct {
    LimitModel model;
    PairVariances variances; /* of the subjects' means */
    double difference_sum, difference_squares;
    double bias_se, bias_quantile;
    double skewness, kurtosis, normality_p_value; /* of the subjects' differences */
    double method_covariance,
        concordance_denominator; /* Lin's is twice the first over the second */
} ComparisonDetails;

typedef struct {
    accord_compare_result statistics;
    ComparisonDetails details;
} Agreement;

/* The variances in `moments`, which has a pair; `is_logarithmic` says what they are moments of. */
PairVariances get_pair_variances(const PairMoments *moments, bool is_logarithmic);

/* An estimate of `value` with Student's interval at `level` and its test against 0. */
accord_estimate make_t_estimate(double value, double se, double df, double level);

/* Sets the concordance of `agreement`, with Lin's interval at `level`, from `variances`. */
void set_concordance(Agreement *agreement, PairVariances variances, double level);

/* The first stage: everything but the limits, as for independent subjects with these `moments`.
 * Returns false, with every statistic undefined, if they are fewer than two. */
bool begin_agreement(Agreement *agreement, const PairMoments *moments, bool is_logarithmic,
                     double level);

/* The second stage: the limits, from the model in `agreement`; then logarithms become ratios. */
void finish_agreement(Agreement *agreement, bool is_logarithmic, double level);

/* Both stages. */
Agreement compare_moments(PairMoments moments, bool is_logarithmic, double level);

#endif
