/* Confidence limits for functions of independent mean squares, by the modified large-sample method
 * (Graybill and Wang 1980; Ting and others 1990; Cappelleri and Ting 2003).
 *
 * A mean square is taken as its expectation times a chi-squared variable over its degrees of
 * freedom (df). Non-normal data, clusters and fixed raters change only the df. */
#ifndef ACCORD_STATS_MEAN_SQUARES_H
#define ACCORD_STATS_MEAN_SQUARES_H

#include <stddef.h>

enum { MAX_MEAN_SQUARES = 4 };

typedef struct {
    size_t count;
    double values[MAX_MEAN_SQUARES], df[MAX_MEAN_SQUARES];
} MeanSquares;

/* One coefficient for each mean square. */
typedef struct {
    double coefficients[MAX_MEAN_SQUARES];
} Combination;

typedef struct {
    double lower, upper;
} ConfidenceLimits;

/* The sum of the values of `squares` times the coefficients of `combination`. */
double evaluate_combination(const MeanSquares *squares, Combination combination);

/* Limits at `level` for the expectation of `combination`, whose coefficients are at least 0. */
ConfidenceLimits compute_sum_limits(const MeanSquares *squares, Combination combination,
                                    double level);

/* Limits at `level`, within [0, 1], for the ratio of the expectations of `numerator` and
 * `denominator`. Both are NaN if the interval has no width. */
ConfidenceLimits compute_ratio_limits(const MeanSquares *squares, Combination numerator,
                                      Combination denominator, double level);

/* The df of the mean square of fixed raters, which is noncentral: `f` is its ratio to the mean
 * square that it is tested against, and `nominal_df` the number of raters less 1. */
double compute_fixed_rater_df(double f, double nominal_df, double level);

#endif
