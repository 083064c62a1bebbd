#include "stats/mean_squares.h"

#include "stats/estimate.h"

#define MAX_NONCENTRALITY 1e9 /* at which a mean square is as good as known */

double evaluate_combination(const MeanSquares *squares, Combination combination) {
    double sum = 0;
    for (size_t i = 0; i < squares->count; i++)
        sum += combination.coefficients[i] * squares->values[i];
    return sum;
}

/* The distance from a mean square on `df` to its limit at the quantile `p`, over its value. */
static double compute_relative_margin(double p, double df) {
    return 1 - df / chi_squared_quantile(p, df);
}

ConfidenceLimits compute_sum_limits(const MeanSquares *squares, Combination combination,
                                    double level) {
    double p = get_upper_probability(level);
    double below = 0;
    double above = 0;
    for (size_t i = 0; i < squares->count; i++) {
        double term = combination.coefficients[i] * squares->values[i];
        if (term == 0)
            continue;
        below = hypot(below, term * compute_relative_margin(p, squares->df[i]));
        above = hypot(above, term * compute_relative_margin(1 - p, squares->df[i]));
    }
    double sum = evaluate_combination(squares, combination);
    return (ConfidenceLimits){fmax(0, sum - below), sum + above};
}

/* The lower confidence bound of sign (numerator - y denominator), as a function of y. */
typedef struct {
    MeanSquares squares; /* scaled so that products stay in range */
    Combination numerator, denominator;
    double sign, p;
    double positive_margins[MAX_MEAN_SQUARES], negative_margins[MAX_MEAN_SQUARES];
    /* By positive term and negative term; NaN until needed, since a quantile of F is costly. */
    double cross_weights[MAX_MEAN_SQUARES][MAX_MEAN_SQUARES];
} RatioBound;

static double ensure_cross_weight(RatioBound *bound, size_t positive, size_t negative) {
    double *weight = &bound->cross_weights[positive][negative];
    if (isnan(*weight)) {
        double f = f_quantile(bound->p, bound->squares.df[positive], bound->squares.df[negative]);
        *weight = (square(f - 1) - square(bound->positive_margins[positive] * f) -
                   square(bound->negative_margins[negative])) /
                  f;
    }
    return *weight;
}

static double evaluate_bound(double y, void *context) {
    RatioBound *bound = context;
    size_t count = bound->squares.count;
    double terms[MAX_MEAN_SQUARES];
    for (size_t i = 0; i < count; i++)
        terms[i] = bound->sign * bound->squares.values[i] *
                   (bound->numerator.coefficients[i] - y * bound->denominator.coefficients[i]);
    double sum = 0;
    double radicand = 0;
    for (size_t i = 0; i < count; i++) {
        sum += terms[i];
        radicand += square(
            terms[i] * (terms[i] > 0 ? bound->positive_margins[i] : bound->negative_margins[i]));
        for (size_t j = 0; terms[i] > 0 && j < count; j++)
            if (terms[j] < 0)
                radicand -= ensure_cross_weight(bound, i, j) * terms[i] * terms[j];
    }
    return sum - sqrt(fmax(0, radicand));
}

/* The y between `estimate` and `extreme`, 0 or 1, at which the bound is 0. */
static double solve_limit(RatioBound *bound, double estimate, double extreme) {
    bound->sign = extreme == 0 ? 1 : -1;
    if (evaluate_bound(extreme, bound) <= 0)
        return extreme;
    if (evaluate_bound(estimate, bound) >= 0)
        return estimate;
    return find_root(evaluate_bound, bound, fmin(estimate, extreme), fmax(estimate, extreme));
}

ConfidenceLimits compute_ratio_limits(const MeanSquares *squares, Combination numerator,
                                      Combination denominator, double level) {
    RatioBound bound = {*squares, numerator, denominator, .p = get_upper_probability(level)};
    double total = evaluate_combination(squares, denominator);
    if (!(total > 0))
        return (ConfidenceLimits){NAN, NAN};
    for (size_t i = 0; i < squares->count; i++) {
        bound.squares.values[i] /= total;
        bound.positive_margins[i] = compute_relative_margin(bound.p, squares->df[i]);
        bound.negative_margins[i] = compute_relative_margin(1 - bound.p, squares->df[i]);
        for (size_t j = 0; j < squares->count; j++)
            bound.cross_weights[i][j] = NAN;
    }
    double estimate = fmin(1, fmax(0, evaluate_combination(squares, numerator) / total));
    ConfidenceLimits limits = {solve_limit(&bound, estimate, 0), solve_limit(&bound, estimate, 1)};
    return limits.upper - limits.lower > 1e-15 ? limits : (ConfidenceLimits){NAN, NAN};
}

/* Patnaik (1949) matches two moments. The noncentrality is raised by z^2, the size that a
 * confidence bound gives it when its estimate is 0: at the estimate itself, two raters who happen
 * to be level would have 1 df, and a bound a thousand times their mean square. */
double compute_fixed_rater_df(double f, double nominal_df, double level) {
    double z = normal_quantile(get_upper_probability(level));
    double noncentrality = fmin(MAX_NONCENTRALITY, fmax(0, f - 1) + square(z) / nominal_df);
    return nominal_df * square(1 + noncentrality) / (1 + 2 * noncentrality);
}
