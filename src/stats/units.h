/* Inference from the contributions of independent units.
 *
 * A unit is a cluster if there are clusters, else a subject. To first order, an estimate's error is
 * the sum of its G units' contributions c_g, so se^2 = G/(G - 1) sum c_g^2. Intervals and tests use
 * Student's t on G - 1 degrees of freedom. */
#ifndef ACCORD_STATS_UNITS_H
#define ACCORD_STATS_UNITS_H

#include "accord.h"

/* Returns the standard error from the `contributions` of `unit_count` units; NaN for fewer than 2.
 */
double compute_unit_se(const double *contributions, size_t unit_count);

/* Returns the t quantile of a two-sided interval at `level` from `unit_count` units. */
double compute_unit_quantile(size_t unit_count, double level);

/* Replaces the standard error, the classical limits (unclipped) at `level` and the two-sided
 * p-value against 0 of `estimate`, given `se` from `unit_count` units. With fewer than 2 units or
 * an `se` of 0 they are NaN, and estimate->reason says why. The calibrated limits are left
 * unchanged. */
void set_unit_interval(accord_estimate *estimate, double se, size_t unit_count, double level);

/* The same, for a `unit_count` that may exceed the range of size_t. */
void set_t_interval(accord_estimate *estimate, double se, double unit_count, double level);

/* Sums over the units of two estimates, whose contributions are c and d (0 for an absent unit). */
typedef struct {
    double unit_count;
    double first_squares, second_squares, products; /* of c^2, d^2 and c d */
    double first_fourths, second_fourths;           /* of c^4 and d^4 */
} PairedSums;

/* Returns the effective number of units behind a variance, (sum c^2)^2/(sum c^4), from those two
 * sums. It is G if all G units contribute equally, and 1 if one dominates. */
static inline double count_effective_units(double squares, double fourths) {
    return fourths > 0 ? squares * squares / fourths : 0;
}

/* Returns the sums of two arrays of contributions over the same `unit_count` units. */
PairedSums sum_paired_contributions(const double *first_contributions,
                                    const double *second_contributions, size_t unit_count);
/* Returns the correlation of the contributions behind `sums`. A positive one is shrunk toward 0,
 * the more so the fewer effective units it rests on. */
double estimate_correlation(PairedSums sums);

/* Returns `first` minus `second`, given the `sums` of their contributions. The classical interval
 * at `level` and the test are those above. The calibrated interval combines their calibrated
 * limits, or else their classical ones, by MOVER (Zou 2007) with that correlation. */
accord_estimate estimate_difference_from_sums(const accord_estimate *first,
                                              const accord_estimate *second, PairedSums sums,
                                              double level);
/* The same, from the contributions of each over the same `unit_count` units. */
accord_estimate estimate_difference(const accord_estimate *first, const double *first_contributions,
                                    const accord_estimate *second,
                                    const double *second_contributions, size_t unit_count,
                                    double level);

/* Whether the calibrated interval of `estimate`, or else its classical one, excludes 0. */
bool excludes_zero(const accord_estimate *estimate);

#endif
