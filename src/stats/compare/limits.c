#include "stats/compare/limits.h"

#include "stats/estimate.h"

/* An inflation estimated from G units is too low when it matters most. Its excess over 1 is
 * multiplied by 1 + SMALL_SAMPLE_FACTOR/sqrt(G). */
enum { SMALL_SAMPLE_FACTOR = 5, MIN_EFFECTIVE_SUBJECTS = 3 };

double compute_difference_sd(const LimitModel *model) {
    double variance = 0;
    for (size_t i = 0; i < model->term_count; i++)
        variance += model->terms[i].weight * model->terms[i].mean_square;
    return sqrt(variance);
}

double compute_inflation(double variance_ratio, double unit_count) {
    double inflation = variance_ratio * unit_count / fmax(1, unit_count - 2);
    return isfinite(inflation) ? inflation : 1;
}

/* A confidence bound of the sd (Graybill and Wang 1980), with every df over `divisor`. */
static double compute_sd_bound(const LimitModel *model, double divisor, double level,
                               bool is_upper) {
    double probability = get_upper_probability(level), sum = 0;
    for (size_t i = 0; i < model->term_count; i++) {
        const VarianceTerm *term = &model->terms[i];
        double df = fmax(1, term->df / divisor);
        double quantile = chi_squared_quantile(is_upper ? 1 - probability : probability, df);
        sum += square(term->weight * term->mean_square * (df / quantile - 1));
    }
    return sqrt(fmax(0, square(compute_difference_sd(model)) + (is_upper ? 1 : -1) * sqrt(sum)));
}

/* The interval of a limit as if there were `effective_count` subjects: exact for one term, and by
 * the method of variance estimates recovery (Zou 2013) for several. */
static LimitFactors compute_factors(const LimitModel *model, double effective_count, double level) {
    if (model->term_count == 1)
        return compute_limit_factors(effective_count, level);
    double sd = compute_difference_sd(model), divisor = model->subject_count / effective_count;
    double bias_margin = normal_quantile(get_upper_probability(level)) *
                         sqrt(model->terms[0].mean_square / effective_count);
    double inward = LIMIT_DEVIATIONS * (sd - compute_sd_bound(model, divisor, level, false));
    double outward = LIMIT_DEVIATIONS * (compute_sd_bound(model, divisor, level, true) - sd);
    return (LimitFactors){LIMIT_DEVIATIONS - hypot(bias_margin, inward) / sd,
                          LIMIT_DEVIATIONS + hypot(bias_margin, outward) / sd};
}

static double compute_effective_count(const LimitModel *model, double excess) {
    return fmax(model->subject_count / (model->design_effect * (1 + excess)),
                fmin(MIN_EFFECTIVE_SUBJECTS, model->unit_count));
}

static void set_limit_intervals(LimitModel *model, size_t side, double level, double sd,
                                accord_estimate *limit) {
    double excess = fmax(0, model->inflations[side] - 1);
    double count = model->calibrated_counts[side] = compute_effective_count(
        model, excess * (1 + SMALL_SAMPLE_FACTOR / sqrt(model->unit_count)));
    LimitFactors classical = model->classical_factors;
    LimitFactors calibrated = model->calibrated_factors[side] =
        count == model->classical_count ? classical : compute_factors(model, count, level);
    bool is_upper = side == UPPER_LIMIT;
    limit->ci_lower = model->bias + sd * (is_upper ? classical.inner : -classical.outer);
    limit->ci_upper = model->bias + sd * (is_upper ? classical.outer : -classical.inner);
    limit->calibrated_lower = model->bias + sd * (is_upper ? calibrated.inner : -calibrated.outer);
    limit->calibrated_upper = model->bias + sd * (is_upper ? calibrated.outer : -calibrated.inner);
}

void compute_limits(LimitModel *model, double level, accord_compare_result *result) {
    double sd = result->sd = compute_difference_sd(model);
    accord_reason reason = model->unit_count < 2 ? ACCORD_TOO_FEW_SUBJECTS
                           : sd > 0              ? ACCORD_DEFINED
                                                 : ACCORD_NO_WIDTH;
    model->half_width = LIMIT_DEVIATIONS * sd;
    result->lower_limit = make_point_estimate(model->bias - model->half_width, reason);
    result->upper_limit = make_point_estimate(model->bias + model->half_width, reason);
    if (reason)
        return;
    model->classical_count = compute_effective_count(model, 0);
    model->classical_factors = compute_factors(model, model->classical_count, level);
    set_limit_intervals(model, LOWER_LIMIT, level, sd, &result->lower_limit);
    set_limit_intervals(model, UPPER_LIMIT, level, sd, &result->upper_limit);
    for (size_t i = 0; model->term_count > 1 && i < 2; i++)
        model->sd_bounds[i] =
            compute_sd_bound(model, model->subject_count / model->classical_count, level, i);
}
