#include "stats/compare/comparison.h"

#include "stats/estimate.h"

PairVariances get_pair_variances(const PairMoments *moments, bool is_logarithmic) {
    double n = moments->count;
    /* A logarithm near 0 has the rounding error of 1. */
    double magnitude = moments->max_magnitude + is_logarithmic;
    PairVariances variances = {
        n,
        flush_rounding_error(square(moments->difference), magnitude) > 0 ? moments->difference : 0,
        flush_rounding_error(moments->difference_squares / n, magnitude),
        flush_rounding_error(moments->level_squares / n, magnitude), 0};
    if (variances.difference_variance > 0 && variances.level_variance > 0)
        variances.covariance = moments->products / n;
    return variances;
}

accord_estimate make_t_estimate(double value, double se, double df, double level) {
    if (df < 1)
        return make_point_estimate(value, ACCORD_TOO_FEW_SUBJECTS);
    accord_estimate estimate =
        make_point_estimate(value, se > 0 ? ACCORD_DEFINED : ACCORD_NO_WIDTH);
    estimate.se = se;
    if (se > 0) {
        double half_width = se * t_quantile(get_upper_probability(level), df);
        estimate.ci_lower = value - half_width;
        estimate.ci_upper = value + half_width;
        estimate.p_value = 2 * t_upper_tail(fabs(value) / se, df);
    }
    return estimate;
}

static accord_estimate compute_slope(PairVariances variances, double level) {
    if (variances.level_variance == 0)
        return make_undefined_estimate(ACCORD_NO_VARIATION);
    double slope = variances.covariance / variances.level_variance, df = variances.count - 2;
    double residual = variances.difference_variance - slope * variances.covariance;
    if (residual < 1e-13 * variances.difference_variance)
        residual = 0;
    return make_t_estimate(slope, sqrt(residual / variances.level_variance / df), df, level);
}

/* Lin's variance is written with his accuracy c/r, which stays finite where r is 0. */
void set_concordance(Agreement *agreement, PairVariances variances, double level) {
    accord_estimate *estimate = &agreement->statistics.concordance;
    double mean_variance = variances.level_variance + variances.difference_variance / 4;
    double total = 2 * mean_variance + square(variances.bias);
    double covariance = variances.level_variance - variances.difference_variance / 4;
    agreement->details.method_covariance = covariance;
    agreement->details.concordance_denominator = total;
    double c = 2 * covariance / total;
    *estimate = total == 0 ? make_undefined_estimate(ACCORD_NO_VARIATION)
                           : make_point_estimate(c, variances.count < 3 ? ACCORD_TOO_FEW_SUBJECTS
                                                                        : ACCORD_NO_WIDTH);
    if (estimate->reason != ACCORD_NO_WIDTH ||
        mean_variance - fabs(variances.covariance) <= 1e-13 * mean_variance)
        return;
    double sd_product =
        sqrt(mean_variance + variances.covariance) * sqrt(mean_variance - variances.covariance);
    double r = covariance / sd_product;
    double accuracy = 2 * sd_product / total;
    double u2 = square(variances.bias) / sd_product;
    double complement = 1 - square(c);
    double variance = ((1 - square(r)) * square(accuracy) / complement +
                       2 * square(c) * accuracy * (1 - c) * u2 / square(complement) -
                       square(c * accuracy * u2) / (2 * square(complement))) /
                      (variances.count - 2);
    if (!(variance > 1e-20 && isfinite(variance)))
        return;
    double half_width = normal_quantile(get_upper_probability(level)) * sqrt(variance);
    estimate->reason = ACCORD_DEFINED;
    estimate->se = sqrt(variance) * complement;
    estimate->ci_lower = tanh(atanh(c) - half_width);
    estimate->ci_upper = tanh(atanh(c) + half_width);
}

/* The shape of the differences, and from it each limit's inflation. */
static void set_shape(ComparisonDetails *details, const PairMoments *moments) {
    double n = moments->count, variance = details->variances.difference_variance;
    double z = LIMIT_DEVIATIONS;
    bool has_shape = square(variance) > DBL_MIN / DBL_EPSILON;
    double skewness = details->skewness =
        has_shape ? moments->difference_cubes / n / variance / sqrt(variance) : 0;
    double kurtosis = details->kurtosis =
        has_shape ? moments->difference_fourths / n / square(variance) : 3;
    /* Jarque and Bera's test. */
    details->normality_p_value = exp(-n / 12 * (square(skewness) + square(kurtosis - 3) / 4));
    for (size_t side = 0; side < LIMIT_COUNT; side++) {
        double influence_variance =
            1 + (side == UPPER_LIMIT ? z : -z) * skewness + square(z) * (kurtosis - 1) / 4;
        details->model.inflations[side] =
            compute_inflation(influence_variance / (1 + square(z) / 2), n);
    }
}

bool begin_agreement(Agreement *agreement, const PairMoments *moments, bool is_logarithmic,
                     double level) {
    double n = moments->count;
    accord_estimate none = make_undefined_estimate(ACCORD_TOO_FEW_SUBJECTS);
    *agreement = (Agreement){.statistics = {(uint64_t)n, NAN, none, none, none, none, none}};
    if (n < 2)
        return false;
    ComparisonDetails *details = &agreement->details;
    PairVariances variances = details->variances = get_pair_variances(moments, is_logarithmic);
    details->difference_sum = variances.bias * n;
    details->difference_squares = variances.difference_variance * n;
    details->model =
        (LimitModel){.subject_count = n,
                     .unit_count = n,
                     .cluster_size = 1,
                     .design_effect = 1,
                     .bias = variances.bias,
                     .terms = {{details->difference_squares / (n - 1), n - 1, .weight = 1}},
                     .term_count = 1};
    details->bias_se = sqrt(variances.difference_variance / (n - 1));
    set_shape(details, moments);
    agreement->statistics.slope = compute_slope(variances, level);
    set_concordance(agreement, variances, level);
    return true;
}

static void convert_to_ratio(accord_estimate *estimate) {
    double *const values[] = {&estimate->estimate, &estimate->ci_lower, &estimate->ci_upper,
                              &estimate->calibrated_lower, &estimate->calibrated_upper};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        *values[i] = exp(*values[i]);
        estimate->reason = isinf(*values[i]) ? ACCORD_TOO_FEW_SUBJECTS : estimate->reason;
    }
    estimate->se = NAN;
}

void finish_agreement(Agreement *agreement, bool is_logarithmic, double level) {
    accord_compare_result *statistics = &agreement->statistics;
    ComparisonDetails *details = &agreement->details;
    double df = details->model.unit_count - 1;
    details->bias_quantile = t_quantile(get_upper_probability(level), df);
    statistics->bias = make_t_estimate(details->model.bias, details->bias_se, df, level);
    compute_limits(&details->model, level, statistics);
    if (is_logarithmic) {
        convert_to_ratio(&statistics->bias);
        convert_to_ratio(&statistics->lower_limit);
        convert_to_ratio(&statistics->upper_limit);
    }
}

Agreement compare_moments(PairMoments moments, bool is_logarithmic, double level) {
    Agreement agreement;
    if (begin_agreement(&agreement, &moments, is_logarithmic, level))
        finish_agreement(&agreement, is_logarithmic, level);
    return agreement;
}

accord_status accord_compare(const accord_pairs *pairs, size_t first, size_t second, double level,
                             accord_compare_result *result) {
    if (first >= second || second >= pairs->method_count || !is_valid_level(level))
        return ACCORD_REFUSED;
    PairMoments moments = get_pair_moments(pairs, first, second, pairs->is_ratio);
    *result = compare_moments(moments, pairs->is_ratio, level).statistics;
    return ACCORD_OK;
}
