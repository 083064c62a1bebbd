/* The calculation of the leading form of the ICC, with the user's numbers. */
#include "report/icc/icc.h"

#include <math.h>

/* The leading model, and its variances formatted as terms of a sum. */
typedef struct {
    Report *report;
    Translator *translator;
    const accord_icc_result *icc;
    accord_form index;
    const IccModel *model;
    const char *subjects, *raters, *error;
} StepContext;

static const char *format_mean_square_symbol(Translator *translator) {
    return FORMAT_MESSAGE(translator, C_("mean square", "MS"));
}

static void add_reml_steps(const StepContext *context) {
    Translator *translator = context->translator;
    bool is_one_way = context->index == ACCORD_ICC1;
    report_add_step(
        context->report,
        FORMAT_MESSAGE(
            translator,
            is_one_way ? N_("REML gives the variances between subjects (s) and within them (e).")
                       : N_("REML gives the variances of subjects (s), raters (r) and error (e).")),
        FORMAT_TEMPLATE(translator,
                        is_one_way ? "V_s = {1}; V_e = {3}" : "V_s = {1}; V_r = {2}; V_e = {3}",
                        context->subjects, context->raters, context->error));
    const char *ms = format_mean_square_symbol(translator);
    const char *k = format_number(translator, context->icc->k[context->index], EFFECTIVE_COUNT);
    report_add_step(
        context->report,
        FORMAT_MESSAGE(translator,
                       "The equivalent mean square of subjects, with an effective k = {1} ratings "
                       "each. That of error is its variance.",
                       k),
        FORMAT_TEMPLATE(translator, "{1}_s = V_e + k V_s = {2} + {3} × {4} = {5}", ms,
                        context->error, k, context->subjects,
                        format_number(translator, context->model->ms_subjects, SIGNIFICANT)));
    if (context->index != ACCORD_ICC2)
        return;
    const char *n = format_number(translator, context->icc->n, EFFECTIVE_COUNT);
    report_add_step(
        context->report,
        FORMAT_MESSAGE(translator,
                       "The equivalent mean square of raters, with an effective n = {1} subjects "
                       "each.",
                       n),
        FORMAT_TEMPLATE(translator, "{1}_r = V_e + n V_r = {2} + {3} × {4} = {5}", ms,
                        context->error, n, context->raters,
                        format_number(translator, context->icc->ms_raters, SIGNIFICANT)));
}

static void add_coefficient_step(const StepContext *context) {
    Translator *translator = context->translator;
    report_add_step(
        context->report,
        FORMAT_MESSAGE(translator, "{1}: the share of the variance that is due to the subjects.",
                       get_model_choice(context->report) == MODEL_3A
                           ? format_mcgraw_wong_name(translator, context->index)
                           : format_form_name(translator, context->index)),
        FORMAT_TEMPLATE(
            translator,
            context->index == ACCORD_ICC2
                ? "{1} = [V_s|V_s + V_r + V_e] = [{2}|{2} + {3} + {4}] = {5}"
                : "{1} = [V_s|V_s + V_e] = [{2}|{2} + {4}] = {5}",
            FORMAT_MESSAGE(translator, "ICC"), context->subjects, context->raters, context->error,
            format_number(translator, context->icc->forms[context->index].estimate, COEFFICIENT)));
}

static void add_test_step(const StepContext *context) {
    Translator *translator = context->translator;
    const accord_icc_result *icc = context->icc;
    const char *text = FORMAT_MESSAGE(
        translator, "The F test against an ICC of 0, on {1} and {2} degrees of freedom: {3}.",
        format_number(translator, icc->df1[context->index], DEGREES_OF_FREEDOM),
        format_number(translator, icc->df2[context->index], DEGREES_OF_FREEDOM),
        format_p_value(translator, icc->forms[context->index].p_value));
    if (context->report->result->cluster_count)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           "Each is the usual number over the clusters' design effect."));
    report_add_step(
        context->report, text,
        FORMAT_TEMPLATE(translator, "F = [{1}_s|{1}_e] = [{2}|{3}] = {4}",
                        format_mean_square_symbol(translator),
                        format_number(translator, context->model->ms_subjects, SIGNIFICANT),
                        context->error,
                        format_number(translator, icc->f[context->index], STATISTIC)));
}

static void add_limit_step(const StepContext *context, const char *message, double quantile,
                           double limit) {
    Translator *translator = context->translator;
    const accord_icc_result *icc = context->icc;
    const char *f = format_number(translator, quantile, SIGNIFICANT);
    const char *k = format_number(translator, icc->k[context->index], EFFECTIVE_COUNT);
    const char *value = format_number(translator, limit, COEFFICIENT);
    const char *formula =
        context->index == ACCORD_ICC2
            ? FORMAT_TEMPLATE(translator,
                              "[{1} × ({2} − {3} × {4})|{3} × ({5} × {6} + ({5} × {1} − {5} − {1}) "
                              "× {4}) + {1} × {2}] = {7}",
                              format_number(translator, icc->n, EFFECTIVE_COUNT),
                              format_number(translator, icc->ms_subjects, SIGNIFICANT), f,
                              context->error, k,
                              format_number(translator, icc->ms_raters, SIGNIFICANT), value)
            : FORMAT_TEMPLATE(translator, "[{1} − {2}|{1} + ({3} − 1) × {2}] = {4}",
                              format_number(translator, icc->f[context->index], SIGNIFICANT), f, k,
                              value);
    report_add_step(context->report, FORMAT_MESSAGE(translator, message, f), formula);
}

static void add_interval_steps(const StepContext *context) {
    Translator *translator = context->translator;
    const accord_icc_result *icc = context->icc;
    const accord_estimate *form = &icc->forms[context->index];
    bool is_agreement = context->index == ACCORD_ICC2;
    const char *text = FORMAT_MESSAGE(
        translator,
        "Each limit of the interval comes from a quantile f of the F distribution, on {1} and {2} "
        "degrees of freedom.",
        format_number(translator, icc->df1[context->index], EFFECTIVE_COUNT),
        format_number(translator, is_agreement ? icc->df_satterthwaite : icc->df2[context->index],
                      EFFECTIVE_COUNT));
    if (is_agreement)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "The second number is Satterthwaite's approximation."));
    report_add_step(
        context->report, text,
        FORMAT_TEMPLATE(translator,
                        is_agreement
                            ? "[n ({1}_s − f {1}_e)|f (k {1}_r + (k n − k − n) {1}_e) + n {1}_s]"
                            : "[F − f|F + (k − 1) f]",
                        format_mean_square_symbol(translator)));
    add_limit_step(context, N_("The lower limit, with f = {1}."), context->model->lower_quantile,
                   form->ci_lower);
    add_limit_step(context, N_("The upper limit, with f = {1}."), context->model->upper_quantile,
                   form->ci_upper);
}

static void add_calibrated_step(const StepContext *context) {
    Translator *translator = context->translator;
    const accord_estimate *form = &context->icc->forms[context->index];
    bool is_agreement = context->index == ACCORD_ICC2;
    report_add_step(
        context->report,
        FORMAT_MESSAGE(
            translator,
            is_agreement
                ? N_("The calibrated interval, {1}, is solved numerically by the modified "
                     "large-sample method, on these effective degrees of freedom.")
                : N_("The calibrated interval, {1}, follows the same formula on these effective "
                     "degrees of freedom, which fall as skewness and outliers grow."),
            format_interval(translator, form->calibrated_lower, form->calibrated_upper,
                            COEFFICIENT)),
        FORMAT_TEMPLATE(
            translator,
            is_agreement ? "{1}_s = {2}; {1}_r = {3}; {1}_e = {4}" : "{1}_s = {2}; {1}_e = {4}",
            FORMAT_MESSAGE(translator, "df"),
            format_number(translator, context->model->subject_df.calibrated, EFFECTIVE_COUNT),
            format_number(translator, context->report->result->icc.details.rater_df,
                          EFFECTIVE_COUNT),
            format_number(translator, context->model->error_df.calibrated, EFFECTIVE_COUNT)));
}

static void add_average_step(const StepContext *context) {
    Translator *translator = context->translator;
    report_add_step(
        context->report,
        FORMAT_MESSAGE(translator,
                       "{1}: the Spearman-Brown formula gives the reliability of an average of k "
                       "ratings, and likewise the limits of its interval.",
                       format_lead_name(context->report)),
        FORMAT_TEMPLATE(
            translator,
            "{1}_k = [k × {1}|1 + (k − 1) × {1}] = [{2} × {3}|1 + ({2} − 1) × {3}] = {4}",
            FORMAT_MESSAGE(translator, "ICC"),
            format_number(translator, context->icc->averaged, EFFECTIVE_COUNT),
            format_operand(translator, context->icc->forms[context->index].estimate, PRECISE),
            format_number(translator, context->report->result->lead->estimate, COEFFICIENT)));
}

static void add_error_steps(const StepContext *context) {
    Report *report = context->report;
    Translator *translator = context->translator;
    const IccResult *icc = &report->result->icc;
    const MeasurementError *error = &context->model->error;
    const char *symbol = FORMAT_MESSAGE(translator, "SEM");
    const char *sem =
        format_number(translator, error->sem.estimate, get_unit_format(error->sem.estimate));
    bool has_rater_term = context->index == ACCORD_ICC2 && context->icc->variance_raters > 0;
    report_add_step(report,
                    FORMAT_MESSAGE(translator, "The standard error of measurement: the root of the "
                                               "variance that the model counts as error."),
                    FORMAT_TEMPLATE(translator,
                                    has_rater_term ? "{1} = √(V_r + V_e) = √({2} + {3}) = {4}"
                                                   : "{1} = √(V_e) = √({3}) = {4}",
                                    symbol, context->raters, context->error, sem));
    report_add_step(
        report, FORMAT_MESSAGE(translator, "The minimal detectable change between two ratings."),
        FORMAT_TEMPLATE(translator,
                        icc->options.is_logarithmic
                            ? "{1} = exp(z × √2 × {2}) = exp({3} × √2 × {4}) = {5}"
                            : "{1} = z × √2 × {2} = {3} × √2 × {4} = {5}",
                        FORMAT_MESSAGE(translator, "MDC"), symbol,
                        format_number(translator, icc->details.z, COEFFICIENT), sem,
                        format_number(translator, error->mdc.estimate, get_mdc_format(error))));
    if (icc->options.is_logarithmic)
        report_add_step(
            report, FORMAT_MESSAGE(translator, "The within-subject coefficient of variation."),
            FORMAT_TEMPLATE(translator, "{1} = √(exp({2}²) − 1) = √(exp({3}²) − 1) = {4}",
                            FORMAT_MESSAGE(translator, "CV"), symbol, sem,
                            format_number(translator, error->cv.estimate, COEFFICIENT)));
}

void add_icc_steps(Report *report) {
    Translator *translator = report->translator;
    const IccResult *result = &report->result->icc;
    const accord_icc_result *icc = &result->statistics;
    accord_form index = get_model(result->form);
    double subjects = index == ACCORD_ICC1 ? icc->variance_one_way : icc->variance_subjects;
    StepContext context = {
        report,
        translator,
        icc,
        index,
        get_lead_model(result),
        format_operand(translator, subjects, SIGNIFICANT),
        format_operand(translator, icc->variance_raters, SIGNIFICANT),
        format_operand(translator, get_lead_model(result)->ms_error, SIGNIFICANT)};
    report_begin_section(report, SECTION_STEPS);
    if (icc->reml)
        add_reml_steps(&context);
    else
        add_anova_steps(report);
    add_coefficient_step(&context);
    if (isfinite(icc->f[index]))
        add_test_step(&context);
    if (!isnan(icc->forms[index].ci_upper))
        add_interval_steps(&context);
    if (!isnan(icc->forms[index].calibrated_upper))
        add_calibrated_step(&context);
    if (result->form != index)
        add_average_step(&context);
    add_error_steps(&context);
    add_replicate_steps(report);
}
