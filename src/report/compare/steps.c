/* The calculation of a comparison of methods, with the user's numbers. */
#include "report/compare/compare.h"

#include <math.h>

/* A message that says what a step computes, then FORMAT_TEMPLATE's arguments for its formula. */
#define ADD_FORMULA(steps, message, ...)                                                           \
    report_add_step((steps)->report, FORMAT_MESSAGE((steps)->report->translator, message),         \
                    FORMAT_TEMPLATE((steps)->report->translator, __VA_ARGS__))

typedef struct {
    Report *report;
    const Comparison *comparison;
    const LimitModel *model;
    const char *mean, *sd, *subject_count;
} Steps;

/* `value` with enough digits to redo the next step, in parentheses if it is negative. */
static const char *format_term(const Steps *steps, double value) {
    return format_operand(steps->report->translator, value, (Format){STYLE_SCALED, 5, 0});
}

static const char *format_result(const Steps *steps, double value) {
    return format_number(steps->report->translator, value, (Format){STYLE_SCALED, 5, 0});
}

static const char *format_factor(const Steps *steps, double value) {
    return format_number(steps->report->translator, value, COEFFICIENT);
}

static void add_within_steps(const Steps *steps) {
    Translator *translator = steps->report->translator;
    const LimitModel *model = steps->model;
    const char *sum = format_term(steps, model->terms[0].mean_square);
    ADD_FORMULA(steps, N_("The variance B of these subject means."),
                "B = [∑ (d_i − m)²|n − 1] = [{1}|{2} − 1] = {3}",
                format_term(steps, steps->comparison->details.difference_squares),
                steps->subject_count, sum);
    for (size_t i = 1; i < model->term_count; i++) {
        const VarianceTerm *term = &model->terms[i];
        const char *mean_square = format_term(steps, term->mean_square);
        const char *harmonic_mean = format_factor(steps, term->harmonic_mean);
        report_add_step(
            steps->report,
            FORMAT_MESSAGE(
                translator,
                "The variance W of {1} within subjects is the sum of squares about "
                "each subject's mean over its degrees of freedom. h is the harmonic "
                "mean of the numbers of readings.",
                steps->report->settings->pairing == PAIRING_LINKED
                    ? format_comparison_name(steps->report, steps->comparison)
                    : format_method_name(steps->report, steps->comparison, term->source)),
            FORMAT_TEMPLATE(
                translator, "W = [{1}|{2}] = {3}; h = {4}", format_term(steps, term->squares),
                format_number(translator, term->df, INTEGER), mean_square, harmonic_mean));
        sum = FORMAT_TEMPLATE(translator, "{1} + (1 − [1|{2}]) × {3}", sum, harmonic_mean,
                              mean_square);
    }
    ADD_FORMULA(steps, N_("The standard deviation of the difference between two single readings."),
                "s = √(B + ∑ (1 − [1|h]) W) = √({1}) = {2}", sum, steps->sd);
}

static void add_estimate_steps(const Steps *steps) {
    static const char *const mean_messages[2][2] = {
        {N_("The bias m: the mean of the differences d between the two measurements."),
         N_("The mean m of the differences d between the logarithms of the two measurements.")},
        {N_("The bias m: the mean, over subjects, of each subject's mean difference d."),
         N_("The mean m, over subjects, of each subject's mean difference d between logarithms.")}};
    const ComparisonDetails *details = &steps->comparison->details;
    ADD_FORMULA(steps,
                mean_messages[steps->comparison->has_replicates][steps->report->settings->ratio],
                "m = [∑ d_i|n] = [{1}|{2}] = {3}", format_result(steps, details->difference_sum),
                steps->subject_count, steps->mean);
    if (steps->comparison->has_replicates)
        add_within_steps(steps);
    else
        ADD_FORMULA(steps, N_("The standard deviation of the differences."),
                    "s = √([∑ (d_i − m)²|n − 1]) = √([{1}|{2} − 1]) = {3}",
                    format_term(steps, details->difference_squares), steps->subject_count,
                    steps->sd);
    ADD_FORMULA(steps, N_("The limits of agreement, which hold 95% of normal differences."),
                "m ± {1} × s = {2} ± {1} × {3} = {2} ± {4}",
                format_number(steps->report->translator, LIMIT_DEVIATIONS, STATISTIC), steps->mean,
                steps->sd, format_term(steps, steps->model->half_width));
}

static void add_bias_interval_step(const Steps *steps) {
    const ComparisonDetails *details = &steps->comparison->details;
    const char *quantile = format_factor(steps, details->bias_quantile);
    if (steps->model->has_clusters)
        ADD_FORMULA(steps,
                    N_("The interval of the mean, from Student's t. Each of the G clusters "
                       "contributes c, the sum of its subjects' d − m divided by n."),
                    "m ± t √([G|G − 1] ∑ c_g²) = {1} ± {2} × {3}; G = {4}", steps->mean, quantile,
                    format_term(steps, details->bias_se),
                    format_number(steps->report->translator, steps->model->unit_count, INTEGER));
    else
        ADD_FORMULA(steps, N_("The interval of the mean, from Student's t."),
                    steps->comparison->has_replicates ? "m ± t √([B|n]) = {1} ± {2} × {5}"
                                                      : "m ± t × [s|√n] = {1} ± {2} × [{3}|√{4}]",
                    steps->mean, quantile, steps->sd, steps->subject_count,
                    format_term(steps, details->bias_se));
}

static void add_classical_steps(const Steps *steps) {
    const LimitModel *model = steps->model;
    LimitFactors factors = model->classical_factors;
    if (model->has_clusters)
        ADD_FORMULA(steps,
                    N_("Subjects of one cluster have the correlation r, and a cluster has k "
                       "subjects on average. That multiplies the variance of a limit by the "
                       "design effect D. From here on, n is divided by D."),
                    "r = {1}; k = {2}; D = {3}; [n|D] = {4}",
                    format_factor(steps, model->cluster_correlation),
                    format_factor(steps, model->cluster_size),
                    format_factor(steps, model->design_effect),
                    format_factor(steps, model->classical_count));
    if (steps->comparison->has_replicates)
        ADD_FORMULA(steps,
                    N_("The two confidence bounds of s. T is each term under the root above, with "
                       "ν degrees of freedom, and χ² is the matching quantile."),
                    "S = √(s² ± √(∑ (T ([ν|χ²] − 1))²)) = {1}; {2}",
                    format_term(steps, model->sd_bounds[0]),
                    format_term(steps, model->sd_bounds[1]));
    ADD_FORMULA(steps,
                steps->comparison->has_replicates
                    ? N_("The interval of each limit starts and ends at these distances from the "
                         "mean, given by the lower and by the upper bound S.")
                    : N_("The exact interval of each limit starts and ends at these distances "
                         "from the mean, from the non-central t distribution."),
                steps->comparison->has_replicates ? "{5} s ± √(z² [B|n] + {5}² (S − s)²) = {2}; {4}"
                                                  : "{1} × s = {2}; {3} × s = {4}",
                format_factor(steps, factors.inner),
                format_result(steps, factors.inner * steps->comparison->statistics.sd),
                format_factor(steps, factors.outer),
                format_result(steps, factors.outer * steps->comparison->statistics.sd),
                format_number(steps->report->translator, LIMIT_DEVIATIONS, STATISTIC));
}

static void add_calibrated_steps(const Steps *steps) {
    const LimitModel *model = steps->model;
    const ComparisonDetails *details = &steps->comparison->details;
    const char *lower = format_factor(steps, model->inflations[LOWER_LIMIT]);
    const char *upper = format_factor(steps, model->inflations[UPPER_LIMIT]);
    if (model->has_clusters || steps->comparison->has_replicates)
        ADD_FORMULA(steps,
                    N_("How much more the lower and the upper limit vary between subjects "
                       "or clusters than they would with normal differences."),
                    "x = {1}; {2}", lower, upper);
    else
        ADD_FORMULA(steps,
                    N_("How much more the lower and the upper limit vary than they would with "
                       "normal differences, given the skewness g and the kurtosis k."),
                    "g = {1}; k = {2}; x = [1 ∓ {5} g + {5}² (k − 1)/4|1 + {5}²/2] × [n|n − 2] = "
                    "{3}; {4}",
                    format_factor(steps, details->skewness),
                    format_factor(steps, details->kurtosis), lower, upper,
                    format_number(steps->report->translator, LIMIT_DEVIATIONS, STATISTIC));
    ADD_FORMULA(steps,
                N_("The effective number of subjects for the calibrated interval of each limit, at "
                   "least 3."),
                "[n|1 + max(0; x − 1) (1 + 5/√{3})] = {1}; {2}",
                format_factor(steps, model->calibrated_counts[LOWER_LIMIT]),
                format_factor(steps, model->calibrated_counts[UPPER_LIMIT]),
                model->has_clusters ? "G" : "n");
    for (size_t side = 0; side < LIMIT_COUNT; side++)
        ADD_FORMULA(steps,
                    side ? N_("With that many subjects, the interval of the upper limit.")
                         : N_("With that many subjects, the interval of the lower limit."),
                    side ? "m + {1} × s; m + {2} × s" : "m − {2} × s; m − {1} × s",
                    format_operand(steps->report->translator, model->calibrated_factors[side].inner,
                                   COEFFICIENT),
                    format_factor(steps, model->calibrated_factors[side].outer));
}

static void add_association_steps(const Steps *steps) {
    const accord_compare_result *statistics = &steps->comparison->statistics;
    const ComparisonDetails *details = &steps->comparison->details;
    if (!isnan(statistics->slope.estimate))
        ADD_FORMULA(steps,
                    N_("The proportional bias: the covariance of d with the mean of the two "
                       "methods, over the variance of that mean."),
                    "[{1}|{2}] = {3}", format_result(steps, details->variances.covariance),
                    format_result(steps, details->variances.level_variance),
                    format_factor(steps, statistics->slope.estimate));
    if (!isnan(statistics->concordance.estimate))
        ADD_FORMULA(steps,
                    N_("Lin's concordance, from the two methods' covariance, variances and mean "
                       "difference. They use one reading per subject, and divide by n."),
                    "[2 s_12|s_1² + s_2² + (m_1 − m_2)²] = [2 × {1}|{2}] = {3}",
                    format_term(steps, details->method_covariance),
                    format_result(steps, details->concordance_denominator),
                    format_factor(steps, statistics->concordance.estimate));
}

void add_compare_steps(Report *report) {
    const Comparison *lead = report->result->compare.lead;
    Steps steps = {report, lead, .model = &lead->details.model};
    steps.mean = format_result(&steps, steps.model->bias);
    steps.sd = format_result(&steps, lead->statistics.sd);
    steps.subject_count = format_number(report->translator, steps.model->subject_count, INTEGER);
    report_begin_section(report, SECTION_STEPS);
    add_estimate_steps(&steps);
    if (!isnan(lead->statistics.upper_limit.ci_lower)) {
        add_bias_interval_step(&steps);
        add_classical_steps(&steps);
        add_calibrated_steps(&steps);
    }
    if (report->settings->ratio)
        ADD_FORMULA(
            &steps,
            N_("The exponential turns the mean, the limits and their intervals back into ratios."),
            "exp({1}) = {2}", steps.mean,
            format_number(report->translator, lead->statistics.bias.estimate,
                          get_comparison_format(report, lead)));
    add_association_steps(&steps);
    if (lead->regression)
        add_regression_steps(report, lead);
}
