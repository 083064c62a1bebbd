/* What the report says of a Passing-Bablok or Deming regression. */
#include "report/compare/compare.h"

#include <math.h>

static bool is_deming(const Report *report) {
    return report->settings->regression == REGRESSION_DEMING;
}

const char *format_regression_name(Report *report) {
    return FORMAT_MESSAGE(report->translator, is_deming(report) ? N_("Deming regression")
                                                                : N_("Passing-Bablok regression"));
}

Format get_intercept_format(const Comparison *comparison) {
    const accord_estimate *intercept = &comparison->regression->intercept;
    return get_unit_format(intercept->ci_upper - intercept->ci_lower);
}

const char *format_regression_equation(Report *report, const Comparison *comparison,
                                       const char *first_name, const char *second_name) {
    Translator *translator = report->translator;
    const RegressionFit *fit = comparison->regression;
    return FORMAT_TEMPLATE(
        translator, fit->slope.estimate < 0 ? "{1} = {2} − {3} × {4}" : "{1} = {2} + {3} × {4}",
        first_name,
        format_number(translator, fit->intercept.estimate, get_intercept_format(comparison)),
        format_number(translator, fabs(fit->slope.estimate), COEFFICIENT), second_name);
}

static const char *format_conclusion(Report *report, const Comparison *comparison) {
    static const char *const conclusions[2][2] = {
        {N_("The slope's interval includes 1 and the intercept's includes 0: the data show "
            "neither a proportional nor a constant difference, which does not prove that there "
            "is none."),
         N_("The intercept's interval excludes 0 and the slope's includes 1: the data show a "
            "constant difference, but no proportional one.")},
        {N_("The slope's interval excludes 1 and the intercept's includes 0: the data show a "
            "proportional difference, but no constant one."),
         N_("The slope's interval excludes 1 and the intercept's excludes 0: the data show both a "
            "proportional and a constant difference.")}};
    const RegressionFit *fit = comparison->regression;
    if (fit->slope.reason || fit->intercept.reason)
        return "";
    return FORMAT_MESSAGE(
        report->translator,
        conclusions[comparison->is_slope_different][comparison->is_intercept_different]);
}

const char *format_regression_results(Report *report, const Comparison *comparison) {
    const RegressionFit *fit = comparison->regression;
    if (isnan(fit->slope.estimate))
        return "";
    return append_sentence(
        report->translator,
        FORMAT_MESSAGE(
            report->translator, "{1} gave a slope of {2} and an intercept of {3}.",
            FORMAT_MESSAGE(report->translator, is_deming(report)
                                                   ? C_("sentence", "Deming regression")
                                                   : C_("sentence", "Passing-Bablok regression")),
            format_cited_estimate(report, &fit->slope, COEFFICIENT, CITE_CLASSICAL),
            format_cited_estimate(report, &fit->intercept, get_intercept_format(comparison),
                                  CITE_CLASSICAL)),
        format_conclusion(report, comparison));
}

void explain_regression(Report *report, const Comparison *comparison) {
    const accord_estimate *slope = &comparison->regression->slope;
    if (isnan(slope->estimate))
        return;
    report_add_item(report, ITEM_PARAGRAPH, format_regression_results(report, comparison));
    if (slope->reason == ACCORD_NOT_APPLICABLE) {
        ADD_WARNING(report, "regression_clusters",
                    "The Passing-Bablok intervals need independent subjects, so none is given. "
                    "{--regression deming} allows for clusters.");
        ADD_CAVEAT(report, "No CI is given for the regression, because the subjects were not "
                           "independent.");
    }
    if (slope->estimate <= 0) {
        ADD_WARNING(report, "regression_not_positive",
                    "The methods do not rise together, which this regression assumes.");
        ADD_CAVEAT(report,
                   "The methods were not positively related, which the regression assumes.");
    }
    if (is_deming(report) && comparison->has_growing_error)
        ADD_NOTE(report, "deming_constant_error",
                 "Deming regression assumes errors of constant size, so large values weigh too "
                 "much here. {--regression passing-bablok} does not assume it.");
}

static void add_deming_steps(Report *report, const Comparison *comparison) {
    Translator *translator = report->translator;
    const RegressionFit *fit = comparison->regression;
    const Format format = {STYLE_SCALED, 6, 0};
    const char *slope = format_operand(translator, fit->slope.estimate, PRECISE);
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       "Deming regression of y ({1}) on x ({2}) starts from the sums of squares "
                       "and products about the means, and the ratio λ of error variances.",
                       format_method_name(report, comparison, 0),
                       format_method_name(report, comparison, 1)),
        FORMAT_TEMPLATE(translator, "S_xx = {1}; S_yy = {2}; S_xy = {3}; λ = {4}",
                        format_number(translator, fit->sums.xx, format),
                        format_number(translator, fit->sums.yy, format),
                        format_number(translator, fit->sums.xy, format),
                        format_number(translator, report->settings->error_ratio, TRIMMED)));
    report_add_step(report, FORMAT_MESSAGE(translator, "The slope b."),
                    FORMAT_TEMPLATE(translator,
                                    "b = [S_yy − λ S_xx + √((S_yy − λ S_xx)² + 4 λ S_xy²)|2 S_xy] "
                                    "= {1}",
                                    format_number(translator, fit->slope.estimate, PRECISE)));
    report_add_step(
        report,
        FORMAT_MESSAGE(translator, "The intercept a puts the line through the two means. The "
                                   "intervals come from fitting it again without each subject or "
                                   "cluster in turn."),
        FORMAT_TEMPLATE(translator, "a = {1} − {2} × {3} = {4}",
                        format_number(translator, fit->sums.y_mean, format), slope,
                        format_operand(translator, fit->sums.x_mean, format),
                        format_number(translator, fit->intercept.estimate, SIGNIFICANT)));
}

static void add_passing_bablok_steps(Report *report, const Comparison *comparison) {
    Translator *translator = report->translator;
    const RegressionFit *fit = comparison->regression;
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       "Passing-Bablok regression sorts the N slopes between two points. K of "
                       "them are below −1, counting half of those equal to it. The slope b has "
                       "this rank; a half means the mean of two neighbours."),
        FORMAT_TEMPLATE(translator, "[N + 1|2] + K = [{1} + 1|2] + {2} = {3}; b = {4}",
                        format_number(translator, fit->slope_count, INTEGER),
                        format_number(translator, fit->shift, TRIMMED),
                        format_number(translator, fit->median_rank, TRIMMED),
                        format_number(translator, fit->slope.estimate, PRECISE)));
    if (!fit->slope.reason)
        report_add_step(
            report, FORMAT_MESSAGE(translator, "The ranks of the ends of the slope's interval."),
            FORMAT_TEMPLATE(translator, "{1} ± [z|2] √([n (n − 1) (2 n + 5)|18]) ≈ {2}; {3}",
                            format_number(translator, fit->median_rank, TRIMMED),
                            format_number(translator, fit->lower_rank, TRIMMED),
                            format_number(translator, fit->upper_rank, TRIMMED)));
    report_add_step(
        report,
        FORMAT_MESSAGE(translator, "The intercept a is the median of {1} − b × {2}.",
                       format_method_name(report, comparison, 0),
                       format_method_name(report, comparison, 1)),
        FORMAT_TEMPLATE(translator, "a = {1}",
                        format_number(translator, fit->intercept.estimate, SIGNIFICANT)));
}

void add_regression_steps(Report *report, const Comparison *comparison) {
    if (!isnan(comparison->regression->slope.estimate))
        (is_deming(report) ? add_deming_steps : add_passing_bablok_steps)(report, comparison);
}
