/* The exact interval of a limit of agreement, which is a quantile of a normal distribution. */
#ifndef ACCORD_STATS_COMPARE_LIMIT_INTERVAL_H
#define ACCORD_STATS_COMPARE_LIMIT_INTERVAL_H

/* The limits hold 95% of the differences whatever the confidence level. */
#define LIMIT_DEVIATIONS 1.959963984540054

/* How many standard deviations from the bias the interval of a limit starts and ends. */
typedef struct {
    double inner, outer;
} LimitFactors;

/* The factors at confidence `level` for `subject_count` differences, which may be fractional. */
LimitFactors compute_limit_factors(double subject_count, double level);

#endif
