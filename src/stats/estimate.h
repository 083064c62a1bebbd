/* Constructors of accord_estimate, and the arithmetic that every method shares. */
#ifndef ACCORD_STATS_ESTIMATE_H
#define ACCORD_STATS_ESTIMATE_H

#include "accord.h"
#include "base/distributions.h"

#include <float.h>
#include <math.h>

/* An estimate without any value, for `reason`. */
static inline accord_estimate make_undefined_estimate(accord_reason reason) {
    return (accord_estimate){NAN, NAN, NAN, NAN, NAN, NAN, NAN, reason};
}

/* An estimate of `value` that has no interval yet. */
static inline accord_estimate make_point_estimate(double value, accord_reason reason) {
    return (accord_estimate){value, NAN, NAN, NAN, NAN, NAN, NAN, reason};
}

/* Applies the increasing function transform(value, `parameter`) to `estimate` and its limits. */
static inline accord_estimate
transform_estimate(accord_estimate estimate, double (*transform)(double value, double parameter),
                   double parameter) {
    estimate.estimate = transform(estimate.estimate, parameter);
    estimate.ci_lower = transform(estimate.ci_lower, parameter);
    estimate.ci_upper = transform(estimate.ci_upper, parameter);
    estimate.calibrated_lower = transform(estimate.calibrated_lower, parameter);
    estimate.calibrated_upper = transform(estimate.calibrated_upper, parameter);
    return estimate;
}

static inline bool is_valid_level(double level) {
    return level > 0 && level < 1;
}

/* The cumulative probability at the upper limit of a two-sided interval of confidence `level`. */
static inline double get_upper_probability(double level) {
    return 1 - (1 - level) / 2;
}

static inline double square(double x) {
    return x * x;
}

/* Returns `variance`, or 0 if the rounding of values as large as `max_magnitude` explains it. */
static inline double flush_rounding_error(double variance, double max_magnitude) {
    return variance <= square(2 * DBL_EPSILON * max_magnitude) ? 0 : variance;
}

#endif
