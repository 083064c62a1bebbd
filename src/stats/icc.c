#include "stats/icc.h"

#include "stats/estimate.h"

static bool compute_effective_df(const Anova *anova, const MeasurementRows *rows, bool is_crossed,
                                 IccDetails *details) {
    Arena arena = {0};
    IccModel *model = &details->models[is_crossed ? ACCORD_ICC2 : ACCORD_ICC1];
    Residuals residuals = compute_residuals(rows, anova, is_crossed, &arena);
    bool is_computed = residuals.subjects &&
                       compute_model_df(&residuals, &arena, &model->subject_df, &model->error_df);
    if (is_computed && is_crossed == !anova->crossed_reason)
        details->trend = compute_error_growth(&residuals);
    arena_free(&arena);
    return is_computed;
}

static double convert_to_sd(double variance, double multiplier) {
    return multiplier * sqrt(variance);
}

static double convert_to_ratio(double variance, double multiplier) {
    return exp(multiplier * sqrt(variance));
}

static double convert_to_cv(double variance, double multiplier) {
    return multiplier * sqrt(expm1(variance));
}

MeasurementError compute_measurement_error(const MeanSquares *classical,
                                           const MeanSquares *calibrated, Combination combination,
                                           double value, double rating_count, IccOptions options) {
    accord_estimate variance =
        make_point_estimate(value, isnan(value) ? ACCORD_NOT_ESTIMABLE : ACCORD_NO_ERROR_VARIANCE);
    if (value > 0) {
        ConfidenceLimits limits = compute_sum_limits(classical, combination, options.level);
        ConfidenceLimits calibrated_limits =
            compute_sum_limits(calibrated, combination, options.level);
        variance.ci_lower = limits.lower;
        variance.ci_upper = fmax(value, limits.upper);
        variance.calibrated_lower = calibrated_limits.lower;
        variance.calibrated_upper = fmax(value, calibrated_limits.upper);
        variance.reason = ACCORD_DEFINED;
    }
    double multiplier = normal_quantile(get_upper_probability(options.level)) * sqrt(2);
    double (*convert_to_mdc)(double, double) =
        options.is_logarithmic ? convert_to_ratio : convert_to_sd;
    return (MeasurementError){.sem = transform_estimate(variance, convert_to_sd, 1),
                              .mdc = transform_estimate(variance, convert_to_mdc, multiplier),
                              .cv = options.is_logarithmic
                                        ? transform_estimate(variance, convert_to_cv, 1)
                                        : make_undefined_estimate(ACCORD_NOT_APPLICABLE),
                              .sem_average = sqrt(value / rating_count),
                              .mdc_average = convert_to_mdc(value / rating_count, multiplier)};
}

static void set_measurement_error(accord_icc_result *result, IccDetails *details, accord_form index,
                                  IccOptions options) {
    IccModel *model = &details->models[index];
    MeanSquares classical = {1, {model->ms_error}, {model->error_df.classical}};
    MeanSquares calibrated = {1, {model->ms_error}, {model->error_df.calibrated}};
    Combination combination = {{1}};
    double variance = model->ms_error;
    if (index == ACCORD_ICC2) {
        variance += fmax(0, result->variance_raters);
        classical.count = calibrated.count = 2;
        classical.values[1] = calibrated.values[1] = result->ms_raters;
        classical.df[1] = calibrated.df[1] = details->rater_df;
        combination = (Combination){{1 - 1 / result->n, 1 / result->n}};
    }
    model->error = compute_measurement_error(&classical, &calibrated, combination, variance,
                                             result->averaged, options);
    result->sem[index] = model->error.sem.estimate;
    result->mdc[index] = model->error.mdc.estimate;
}

static void set_sums_of_squares(const accord_icc_result *result, IccDetails *details) {
    double scale = result->reml ? NAN : 1;
    details->ss_subjects = scale * result->ms_subjects * result->df_subjects;
    details->ss_raters = scale * result->ms_raters * result->df_raters;
    details->ss_error = scale * result->ms_error * result->df_error;
    details->ss_within = scale * result->ms_within * result->df_within;
    details->ss_total = details->ss_subjects + details->ss_within;
}

bool compute_icc(const Anova *anova, const MeasurementRows *rows, IccOptions options,
                 accord_icc_result *result, IccDetails *details) {
    *result = anova->table;
    *details = (IccDetails){
        .models = {{.ms_subjects = anova->ms_one_way_subjects, .ms_error = result->ms_within},
                   {.ms_subjects = result->ms_subjects,
                    .ms_error = result->ms_error,
                    .subject_df = {NAN, NAN},
                    .error_df = {NAN, NAN}}},
        .rater_df = result->df_raters,
        .z = normal_quantile(get_upper_probability(options.level)),
        .interval_alpha = anova->interval_alpha};
    if (!compute_effective_df(anova, rows, false, details) ||
        (!anova->crossed_reason && !compute_effective_df(anova, rows, true, details)))
        return false;
    details->models[ACCORD_ICC3] = details->models[ACCORD_ICC2];
    if (options.has_fixed_raters && !anova->crossed_reason)
        details->rater_df = compute_fixed_rater_df(result->ms_raters / result->ms_error,
                                                   result->df_raters, options.level);
    set_sums_of_squares(result, details);
    compute_icc_forms(result, details, anova->crossed_reason, options.level);
    for (accord_form model = ACCORD_ICC1; model <= ACCORD_ICC3; model++)
        set_measurement_error(result, details, model, options);
    return true;
}

void export_offsets(const Anova *anova, const accord_measures *measures, double *offsets) {
    for (size_t rater = 0; rater < measures->rater_count; rater++) {
        double offset = anova->offsets[rater];
        if (!anova->has_offsets || anova->rater_counts[rater] == 0)
            offsets[rater] = NAN;
        else
            offsets[rater] =
                flush_rounding_error(square(offset), measures->max_magnitude) > 0 ? offset : 0;
    }
}

accord_status accord_icc(const accord_measures *measures, double level, accord_icc_result *result,
                         double *offsets) {
    if (!is_valid_level(level))
        return ACCORD_REFUSED;
    Arena arena = {0};
    Anova anova;
    IccDetails details;
    MeasurementRows rows = distinct_sample_get_rows(&measures->sample);
    accord_status status = fit_anova(measures, false, &arena, &anova);
    if (!status && !compute_icc(&anova, &rows, (IccOptions){.level = level}, result, &details))
        status = ACCORD_NO_MEMORY;
    if (!status && offsets)
        export_offsets(&anova, measures, offsets);
    arena_free(&arena);
    return status;
}
