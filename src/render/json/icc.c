#include "render/json/parts.h"

#include <math.h>

static void write_variances(JsonWriter *json, const accord_icc_result *icc) {
    accord_reason reason = icc->forms[ACCORD_ICC3].reason;
    json_begin_object(json, "anova");
    json_write_statistic(json, "ms_subjects", icc->ms_subjects, reason);
    json_write_statistic(json, "ms_raters", icc->ms_raters, reason);
    json_write_statistic(json, "ms_error", icc->ms_error, reason);
    json_write_statistic(json, "ms_within", icc->ms_within, reason);
    json_write_number(json, "df_subjects", icc->df_subjects);
    json_write_number(json, "df_raters", icc->df_raters);
    json_write_number(json, "df_error", icc->df_error);
    json_write_number(json, "df_within", icc->df_within);
    json_end(json);
    json_begin_object(json, "variance");
    json_write_statistic(json, "subjects", icc->variance_subjects, reason);
    json_write_statistic(json, "raters", icc->variance_raters, reason);
    json_write_statistic(json, "error", icc->variance_error, reason);
    json_end(json);
}

static void write_estimate(JsonWriter *json, const char *key, const accord_estimate *estimate,
                           const BandScale *bands) {
    json_begin_estimate(json, key, estimate, WITH_CALIBRATED, bands);
    json_end(json);
}

static void write_limits(JsonWriter *json, const char *key, const accord_estimate *estimate) {
    accord_reason reason = estimate->reason ? estimate->reason : ACCORD_TOO_FEW_SUBJECTS;
    json_begin_object(json, key);
    json_write_statistic(json, "ci_lower", estimate->ci_lower, reason);
    json_write_statistic(json, "ci_upper", estimate->ci_upper, reason);
    json_write_statistic(json, "calibrated_lower", estimate->calibrated_lower, reason);
    json_write_statistic(json, "calibrated_upper", estimate->calibrated_upper, reason);
    json_end(json);
}

static void write_measurement_error(JsonWriter *json, const IccResult *icc) {
    const MeasurementError *error = &get_lead_model(icc)->error;
    accord_reason reason = icc->statistics.forms[get_model(icc->form)].reason;
    json_write_statistic(json, "sem", error->sem.estimate, reason);
    json_write_statistic(json, "mdc", error->mdc.estimate, reason);
    write_limits(json, "sem_interval", &error->sem);
    write_limits(json, "mdc_interval", &error->mdc);
    json_write_statistic(json, "sem_average", error->sem_average, reason);
    json_write_statistic(json, "mdc_average", error->mdc_average, reason);
    if (icc->options.is_logarithmic)
        write_estimate(json, "cv", &error->cv, NULL);
}

static void write_error_trend(JsonWriter *json, const IccResult *icc) {
    json_begin_object(json, "error_trend");
    json_write_statistic(json, "correlation", icc->details.trend.correlation, ACCORD_NO_VARIATION);
    json_write_statistic(json, "p_value", icc->details.trend.p_value, ACCORD_NO_VARIATION);
    json_end(json);
    const RatioScale *scale = icc->ratio_scale;
    if (!scale)
        return;
    json_begin_object(json, "ratio_scale");
    json_write_count(json, "subjects", scale->subject_count);
    write_estimate(json, "icc", &scale->icc, &koo_li);
    write_estimate(json, "cv", &scale->error.cv, NULL);
    write_estimate(json, "mdc", &scale->error.mdc, NULL);
    json_end(json);
}

static void write_replicates(JsonWriter *json, const IccResult *icc) {
    const ReplicateStatistics *replicates = icc->replicates;
    accord_reason reason = replicates->inter.reason;
    json_begin_object(json, "replicates");
    json_write_number(json, "values", replicates->value_count);
    write_estimate(json, "inter", &replicates->inter, &koo_li);
    write_estimate(json, "intra", &replicates->intra, &koo_li);
    json_begin_object(json, "variance");
    json_write_statistic(json, "subjects", replicates->variances.subjects, reason);
    json_write_statistic(json, "raters", replicates->variances.raters, reason);
    json_write_statistic(json, "interaction", replicates->variances.interaction, reason);
    json_write_statistic(json, "error", replicates->variances.error, reason);
    json_end(json);
    json_write_statistic(json, "repeatability", replicates->within_rater.mdc.estimate, reason);
    json_write_statistic(json, "reproducibility", replicates->between_raters.mdc.estimate, reason);
    write_limits(json, "repeatability_interval", &replicates->within_rater.mdc);
    write_limits(json, "reproducibility_interval", &replicates->between_raters.mdc);
    json_end(json);
}

void json_write_icc(JsonWriter *json, const Result *result) {
    static const char *const keys[] = {"icc1", "icc2", "icc3", "icc1k", "icc2k", "icc3k"};
    const accord_icc_result *icc = &result->icc.statistics;
    json_write_counts(json, result, result->subject_count);
    json_write_string(json, "lead", keys[result->icc.form]);
    json_write_bool(json, "fixed_raters", result->icc.options.has_fixed_raters);
    json_write_bool(json, "ratio", result->icc.options.is_logarithmic);
    json_write_string(json, "method", icc->reml ? "reml" : "anova");
    json_write_number(json, "values", icc->values);
    json_write_number(json, "averaged", icc->averaged);
    json_write_number(json, "mean", icc->mean);
    json_begin_object(json, "forms");
    for (accord_form form = 0; form < ACCORD_FORMS; form++) {
        accord_form model = get_model(form);
        accord_reason reason = icc->forms[form].reason;
        json_begin_estimate(json, keys[form], &icc->forms[form], WITH_P | WITH_CALIBRATED, &koo_li);
        json_write_statistic(json, "f", icc->f[model],
                             isinf(icc->f[model]) ? ACCORD_NO_ERROR_VARIANCE
                             : reason             ? reason
                                                  : ACCORD_NO_VARIATION);
        json_write_statistic(json, "df1", icc->df1[model], reason);
        json_write_statistic(json, "df2", icc->df2[model], reason);
        json_end(json);
    }
    json_end(json);
    write_variances(json, icc);
    write_measurement_error(json, &result->icc);
    json_write_statistic(json, "interval_alpha", result->icc.details.interval_alpha,
                         ACCORD_NO_VARIATION);
    write_error_trend(json, &result->icc);
    if (result->icc.replicates)
        write_replicates(json, &result->icc);
    json_begin_array(json, "offsets");
    for (size_t rater = 0; rater < result->dataset->raters.count; rater++) {
        json_begin_object(json, NULL);
        json_write_rater(json, "rater", result->dataset, rater);
        json_write_statistic(json, "offset", result->icc.offsets[rater], ACCORD_NOT_ESTIMABLE);
        json_end(json);
    }
    json_end(json);
}
