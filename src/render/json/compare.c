/* The JSON keys of a comparison of methods. */
#include "render/json/parts.h"

#include "options/options.h"

#include <math.h>

static void write_estimate(JsonWriter *json, const char *key, const accord_estimate *estimate,
                           unsigned parts) {
    json_begin_estimate(json, key, estimate, parts, NULL);
    json_end(json);
}

static void write_limits(JsonWriter *json, const accord_compare_result *statistics, bool is_ratio) {
    json_write_statistic(json, "sd", statistics->sd, statistics->bias.reason);
    write_estimate(json, "bias", &statistics->bias, is_ratio ? WITH_P : WITH_SE | WITH_P);
    write_estimate(json, "lower_limit", &statistics->lower_limit, WITH_CALIBRATED);
    write_estimate(json, "upper_limit", &statistics->upper_limit, WITH_CALIBRATED);
}

static void write_replicates(JsonWriter *json, const Settings *settings,
                             const Comparison *comparison) {
    const LimitModel *model = &comparison->details.model;
    json_begin_object(json, "replicates");
    json_write_string(json, "pairing", options[OPTION_PAIRING].choices[settings->pairing]);
    json_write_count(json, "first_readings", comparison->readings.used_counts[0]);
    json_write_count(json, "second_readings", comparison->readings.used_counts[1]);
    json_write_count(json, "unpaired_readings", comparison->readings.unpaired_count);
    json_begin_array(json, "variance_terms");
    for (size_t i = 0; i < model->term_count; i++) {
        json_begin_object(json, NULL);
        json_write_number(json, "mean_square", model->terms[i].mean_square);
        json_write_number(json, "df", model->terms[i].df);
        json_write_number(json, "weight", model->terms[i].weight);
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

static void write_regression(JsonWriter *json, const Settings *settings, const RegressionFit *fit) {
    bool is_deming = settings->regression == REGRESSION_DEMING;
    json_begin_object(json, "regression");
    json_write_string(json, "method", options[OPTION_REGRESSION].choices[settings->regression]);
    if (is_deming)
        json_write_number(json, "error_ratio", settings->error_ratio);
    write_estimate(json, "slope", &fit->slope, is_deming ? WITH_SE : 0);
    write_estimate(json, "intercept", &fit->intercept, is_deming ? WITH_SE : 0);
    json_end(json);
}

static void write_comparison(JsonWriter *json, const Result *result, const Comparison *comparison) {
    static const char *const verdicts[] = {NULL, "agree", "disagree", "inconclusive"};
    json_write_rater(json, "first", result->dataset, comparison->first);
    json_write_rater(json, "second", result->dataset, comparison->second);
    write_limits(json, &comparison->statistics, result->settings->ratio);
    write_estimate(json, "slope", &comparison->statistics.slope, WITH_SE | WITH_P);
    write_estimate(json, "concordance", &comparison->statistics.concordance, WITH_SE);
    if (comparison->verdict)
        json_write_string(json, "verdict", verdicts[comparison->verdict]);
    if (comparison->has_replicates)
        write_replicates(json, result->settings, comparison);
    if (comparison->regression)
        write_regression(json, result->settings, comparison->regression);
    if (comparison->ratio_scale) {
        json_begin_object(json, "ratio_scale");
        write_limits(json, &comparison->ratio_scale->statistics, true);
        json_end(json);
    }
}

void json_write_compare(JsonWriter *json, const Result *result) {
    const CompareResult *compare = &result->compare;
    json_write_counts(json, result, compare->lead->statistics.subjects);
    json_write_string(json, "scale", result->settings->ratio ? "ratio" : "difference");
    if (!isnan(result->settings->acceptable))
        json_write_number(json, "acceptable", result->settings->acceptable);
    write_comparison(json, result, compare->lead);
    json_begin_array(json, "pairs");
    for (size_t i = 0; i < compare->comparison_count; i++) {
        json_begin_object(json, NULL);
        json_write_count(json, "subjects", compare->comparisons[i].statistics.subjects);
        write_comparison(json, result, &compare->comparisons[i]);
        json_end(json);
    }
    json_end(json);
}
