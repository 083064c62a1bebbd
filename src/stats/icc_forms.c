/* From mean squares to the six forms and their intervals (Shrout and Fleiss 1979; McGraw and Wong
 * 1996). */
#include "stats/estimate.h"
#include "stats/icc.h"

static double convert_f_to_icc(double f, double k) {
    return (f - 1) / (f + k - 1);
}

static void set_f_test(accord_icc_result *result, accord_form index, const IccModel *model) {
    double f = result->f[index] = model->ms_subjects / model->ms_error;
    result->df1[index] = model->subject_df.classical;
    result->df2[index] = model->error_df.classical;
    if (!isnan(f))
        result->forms[index].p_value =
            isinf(f) ? 0 : f_upper_tail(f, result->df1[index], result->df2[index]);
}

/* Models 1 and 3, in which the ICC is a function of F. */
static void set_exact_form(accord_icc_result *result, accord_form index, IccModel *model,
                           double p) {
    accord_estimate *form = &result->forms[index];
    double subjects = model->ms_subjects;
    double error = model->ms_error;
    double k = result->k[index];
    if (subjects + error == 0)
        *form = make_undefined_estimate(ACCORD_NO_VARIATION);
    else
        *form =
            make_point_estimate((subjects - error) / (subjects + (k - 1) * error), ACCORD_DEFINED);
    set_f_test(result, index, model);
    if (form->reason)
        return;
    if (error == 0 || subjects == 0) {
        form->reason = error == 0 ? ACCORD_NO_ERROR_VARIANCE : ACCORD_NO_WIDTH;
        return;
    }
    double f = result->f[index];
    EffectiveDf u = model->subject_df;
    EffectiveDf v = model->error_df;
    model->lower_quantile = f_quantile(p, u.classical, v.classical);
    model->upper_quantile = 1 / f_quantile(p, v.classical, u.classical);
    form->ci_lower = convert_f_to_icc(f / model->lower_quantile, k);
    form->ci_upper = convert_f_to_icc(f / model->upper_quantile, k);
    form->calibrated_lower = convert_f_to_icc(f / f_quantile(p, u.calibrated, v.calibrated), k);
    form->calibrated_upper = convert_f_to_icc(f * f_quantile(p, v.calibrated, u.calibrated), k);
}

/* The mean squares of the crossed model, scaled so that their products stay in range. */
typedef struct {
    double n, k, subjects, raters, error;
} CrossedSquares;

/* Model 2's formula with the subjects' mean square divided by `f`. */
static double evaluate_agreement(const CrossedSquares *c, double f) {
    double others = c->k * c->raters + (c->k * c->n - c->k - c->n) * c->error;
    if (isinf(f))
        return -c->n * c->error / others;
    return c->n * (c->subjects - f * c->error) / (f * others + c->n * c->subjects);
}

static void set_satterthwaite_interval(accord_icc_result *result, IccModel *model,
                                       const CrossedSquares *c, double p) {
    accord_estimate *form = &result->forms[ACCORD_ICC2];
    double y = form->estimate;
    double a = c->k * y * c->raters;
    double b = (c->n * (1 + (c->k - 1) * y) - c->k * y) * c->error;
    double v = result->df_satterthwaite =
        square(a + b) / (square(a) / result->df_raters + square(b) / model->error_df.classical);
    if (c->subjects > 0 && v > 0) {
        model->lower_quantile = f_quantile(p, model->subject_df.classical, v);
        model->upper_quantile = 1 / f_quantile(p, v, model->subject_df.classical);
        form->ci_lower = evaluate_agreement(c, model->lower_quantile);
        form->ci_upper = evaluate_agreement(c, model->upper_quantile);
    }
    /* As the subjects' means converge v tends to 0, and both limits fall below the estimate. */
    if (v < 1 && form->ci_upper < y)
        form->reason = ACCORD_NO_VARIATION;
    else if (!(form->ci_upper - form->ci_lower > 1e-15))
        form->reason = y == 1 ? ACCORD_NO_ERROR_VARIANCE : ACCORD_NO_WIDTH;
    if (form->reason)
        form->ci_lower = form->ci_upper = NAN;
}

static void set_agreement_form(accord_icc_result *result, IccDetails *details, double level) {
    accord_estimate *form = &result->forms[ACCORD_ICC2];
    IccModel *model = &details->models[ACCORD_ICC2];
    double scale = result->ms_subjects + result->ms_raters + result->ms_error;
    CrossedSquares c = {result->n, result->k[ACCORD_ICC2], result->ms_subjects / scale,
                        result->ms_raters / scale, result->ms_error / scale};
    double estimate = evaluate_agreement(&c, 1);
    *form = isfinite(estimate) ? make_point_estimate(estimate, ACCORD_DEFINED)
                               : make_undefined_estimate(ACCORD_NO_VARIATION);
    set_f_test(result, ACCORD_ICC2, model);
    if (form->reason)
        return;
    set_satterthwaite_interval(result, model, &c, get_upper_probability(level));
    MeanSquares squares = {
        3,
        {c.subjects, c.raters, c.error},
        {model->subject_df.calibrated, details->rater_df, model->error_df.calibrated}};
    ConfidenceLimits limits =
        compute_ratio_limits(&squares, (Combination){{c.n, 0, -c.n}},
                             (Combination){{c.n, c.k, c.k * c.n - c.k - c.n}}, level);
    form->calibrated_lower = limits.lower;
    form->calibrated_upper = limits.upper;
}

double apply_spearman_brown(double icc, double k) {
    return 1 + (k - 1) * icc <= 1e-12 ? -INFINITY : k * icc / (1 + (k - 1) * icc);
}

static accord_estimate make_average_form(accord_estimate single, double k) {
    accord_estimate form = transform_estimate(single, apply_spearman_brown, k);
    if (isinf(form.estimate)) {
        form = make_undefined_estimate(ACCORD_UNBOUNDED);
        form.p_value = single.p_value;
    } else if (isinf(form.ci_lower)) {
        form.reason = ACCORD_UNBOUNDED;
    }
    return form;
}

void compute_icc_forms(accord_icc_result *result, IccDetails *details, accord_reason crossed_reason,
                       double level) {
    double p = get_upper_probability(level);
    result->df_satterthwaite = NAN;
    set_exact_form(result, ACCORD_ICC1, &details->models[ACCORD_ICC1], p);
    if (crossed_reason) {
        for (size_t model = ACCORD_ICC2; model <= ACCORD_ICC3; model++) {
            result->forms[model] = make_undefined_estimate(crossed_reason);
            result->f[model] = result->df1[model] = result->df2[model] = NAN;
        }
    } else {
        set_agreement_form(result, details, level);
        set_exact_form(result, ACCORD_ICC3, &details->models[ACCORD_ICC3], p);
    }
    for (size_t model = ACCORD_ICC1; model <= ACCORD_ICC3; model++) {
        accord_estimate *form = &result->forms[model];
        /* With missing values the effective k may be under 2, and a limit below -1. */
        if (result->reml && form->ci_lower < -1)
            form->ci_lower = -1;
        if (result->reml && form->calibrated_lower < -1)
            form->calibrated_lower = -1;
        result->forms[model + ACCORD_ICC1K] = make_average_form(*form, result->averaged);
    }
}
