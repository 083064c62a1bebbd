/* The regression of the first method on the second when both have measurement error. With
 * replicates it uses each subject's means. */
#ifndef ACCORD_STATS_COMPARE_REGRESSION_H
#define ACCORD_STATS_COMPARE_REGRESSION_H

#include "base/runtime.h"
#include "stats/compare/paired_subjects.h"

/* Sums of squares and products about the means: x is the second method, y the first. */
typedef struct {
    double count, x_mean, y_mean, xx, yy, xy;
} RegressionSums;

typedef struct {
    accord_estimate slope, intercept;
    RegressionSums sums; /* Deming */
    /* Passing-Bablok. Ranks count from 1 among the sorted slopes; a half lies between two. */
    double slope_count, shift, median_rank, lower_rank, upper_rank;
} RegressionFit;

/* Deming's line, where `error_ratio` is the first method's error variance over the second's. Its
 * intervals at `level` come from the jackknife over units. Returns false if memory runs out. */
bool fit_deming(const PairedSubjects *subjects, double error_ratio, double level,
                RegressionFit *fit);

/* Passing and Bablok's (1983) line. Its rank intervals at `level` need independent subjects, and
 * are undefined with clusters. Returns false if memory runs out or `runtime` is interrupted. */
bool fit_passing_bablok(const PairedSubjects *subjects, double level, const Runtime *runtime,
                        RegressionFit *fit);

#endif
