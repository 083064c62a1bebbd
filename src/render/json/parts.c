#include "render/json/parts.h"

#include "options/options.h"

#include <math.h>

void json_begin_estimate(JsonWriter *json, const char *key, const accord_estimate *estimate,
                         unsigned parts, const BandScale *bands) {
    accord_reason reason = estimate->reason;
    json_begin_object(json, key);
    json_write_statistic(json, "estimate", estimate->estimate, reason);
    if (parts & WITH_SE)
        json_write_statistic(json, "se", estimate->se, reason);
    json_write_statistic(json, "ci_lower", estimate->ci_lower, reason);
    json_write_statistic(json, "ci_upper", estimate->ci_upper, reason);
    if (parts & WITH_CALIBRATED) {
        accord_reason own = isinf(estimate->calibrated_lower) ? ACCORD_UNBOUNDED : reason;
        json_write_statistic(json, "calibrated_lower", estimate->calibrated_lower, own);
        json_write_statistic(json, "calibrated_upper", estimate->calibrated_upper, own);
    }
    if (parts & WITH_P)
        json_write_statistic(json, "p_value", estimate->p_value, reason);
    if (bands) {
        const Band *band = find_band(bands, estimate->estimate);
        json_write_string(json, "band", band ? band->key : NULL);
    }
}

void json_write_rater(JsonWriter *json, const char *key, const Dataset *dataset, size_t rater) {
    json_begin_object(json, key);
    json_write_count(json, "position", rater + 1);
    json_write_string(json, "name", dataset->raters.items[rater]);
    json_end(json);
}

void json_write_weights(JsonWriter *json, const Settings *settings) {
    json_write_string(json, "weights",
                      settings->matrix ? "matrix"
                                       : options[OPTION_WEIGHTS].choices[settings->weights]);
}

void json_write_counts(JsonWriter *json, const Result *result, uint64_t subject_count) {
    json_write_count(json, "subjects", subject_count);
    json_write_count(json, "raters", result->rater_count);
}
