#include "stats/units.h"

#include "stats/estimate.h"
#include "stats/linear.h"

static double scale_to_se(double sum_of_squares, double unit_count) {
    return unit_count < 2 ? NAN : sqrt(sum_of_squares * unit_count / (unit_count - 1));
}

double compute_unit_se(const double *contributions, size_t unit_count) {
    return scale_to_se(dot(contributions, contributions, unit_count), (double)unit_count);
}

double compute_unit_quantile(size_t unit_count, double level) {
    return t_quantile(get_upper_probability(level), (double)unit_count - 1);
}

void set_t_interval(accord_estimate *estimate, double se, double unit_count, double level) {
    estimate->se = unit_count < 2 ? NAN : se;
    estimate->ci_lower = estimate->ci_upper = estimate->p_value = NAN;
    if (!(estimate->se > 0)) {
        estimate->reason = unit_count < 2 ? ACCORD_TOO_FEW_SUBJECTS : ACCORD_NO_WIDTH;
        return;
    }
    double half_width = se * t_quantile(get_upper_probability(level), unit_count - 1);
    estimate->ci_lower = estimate->estimate - half_width;
    estimate->ci_upper = estimate->estimate + half_width;
    estimate->p_value = 2 * t_upper_tail(fabs(estimate->estimate) / se, unit_count - 1);
    estimate->reason = ACCORD_DEFINED;
}

void set_unit_interval(accord_estimate *estimate, double se, size_t unit_count, double level) {
    set_t_interval(estimate, se, (double)unit_count, level);
}

/* The distances from an estimate to its two limits. */
typedef struct {
    double below, above;
} HalfWidths;

static HalfWidths get_half_widths(const accord_estimate *estimate) {
    bool is_calibrated = !isnan(estimate->calibrated_lower);
    return (HalfWidths){
        estimate->estimate - (is_calibrated ? estimate->calibrated_lower : estimate->ci_lower),
        (is_calibrated ? estimate->calibrated_upper : estimate->ci_upper) - estimate->estimate};
}

static double combine_half_widths(double first, double second, double correlation) {
    double variance = square(first) + square(second) - 2 * correlation * first * second;
    return variance < 0 ? 0 : sqrt(variance);
}

/* The correlation is shrunk as if there were this many more units, uncorrelated. */
#define CORRELATION_PRIOR_UNITS 2

double estimate_correlation(PairedSums sums) {
    double norms = sqrt(sums.first_squares * sums.second_squares);
    if (!(norms > 0))
        return 0;
    double correlation = sums.products / norms;
    double effective_count = fmin(count_effective_units(sums.first_squares, sums.first_fourths),
                                  count_effective_units(sums.second_squares, sums.second_fourths));
    return fmin(correlation,
                correlation * effective_count / (effective_count + CORRELATION_PRIOR_UNITS));
}

accord_estimate estimate_difference_from_sums(const accord_estimate *first,
                                              const accord_estimate *second, PairedSums sums,
                                              double level) {
    accord_estimate difference =
        make_point_estimate(first->estimate - second->estimate, ACCORD_DEFINED);
    double total = sums.first_squares + sums.second_squares;
    double sum_of_squares = total - 2 * sums.products;
    set_t_interval(
        &difference,
        scale_to_se(sum_of_squares > 1e-13 * total ? sum_of_squares : 0, sums.unit_count),
        sums.unit_count, level);

    double correlation = estimate_correlation(sums);
    HalfWidths first_widths = get_half_widths(first);
    HalfWidths second_widths = get_half_widths(second);
    double below = combine_half_widths(first_widths.below, second_widths.above, correlation);
    double above = combine_half_widths(first_widths.above, second_widths.below, correlation);
    if (sums.unit_count >= 2 && below + above > 0) {
        difference.calibrated_lower = difference.estimate - below;
        difference.calibrated_upper = difference.estimate + above;
    }
    return difference;
}

PairedSums sum_paired_contributions(const double *first_contributions,
                                    const double *second_contributions, size_t unit_count) {
    PairedSums sums = {.unit_count = (double)unit_count};
    for (size_t unit = 0; unit < unit_count; unit++) {
        double first_square = square(first_contributions[unit]);
        double second_square = square(second_contributions[unit]);
        sums.first_squares += first_square;
        sums.second_squares += second_square;
        sums.products += first_contributions[unit] * second_contributions[unit];
        sums.first_fourths += square(first_square);
        sums.second_fourths += square(second_square);
    }
    return sums;
}

accord_estimate estimate_difference(const accord_estimate *first, const double *first_contributions,
                                    const accord_estimate *second,
                                    const double *second_contributions, size_t unit_count,
                                    double level) {
    return estimate_difference_from_sums(
        first, second,
        sum_paired_contributions(first_contributions, second_contributions, unit_count), level);
}

bool excludes_zero(const accord_estimate *estimate) {
    HalfWidths widths = get_half_widths(estimate);
    return estimate->estimate > widths.below || -estimate->estimate > widths.above;
}
