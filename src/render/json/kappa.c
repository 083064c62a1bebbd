/* The JSON keys of a result on categories. */
#include "analysis/kappa.h"
#include "options/options.h"
#include "render/json/parts.h"

static const char *get_coefficient_key(accord_coefficient coefficient) {
    return options[OPTION_COEFFICIENT].choices[coefficient + 1];
}

static void write_coefficients(JsonWriter *json, const Result *result) {
    const accord_kappa_result *kappa = &result->kappa.statistics;
    json_begin_object(json, "coefficients");
    for (accord_coefficient c = 0; c < ACCORD_COEFFICIENTS; c++) {
        accord_reason reason = kappa->coefficients[c].reason;
        bool is_percent = c == ACCORD_PERCENT;
        if (!coefficient_applies(result, c))
            continue;
        json_begin_estimate(json, get_coefficient_key(c), &kappa->coefficients[c],
                            WITH_SE | WITH_CALIBRATED | (is_percent ? 0 : WITH_P),
                            is_percent ? NULL : &landis_koch);
        json_write_statistic(json, "observed_agreement", kappa->observed[c], reason);
        json_write_statistic(json, "expected_agreement", kappa->expected[c], reason);
        if (c == ACCORD_COHEN) {
            accord_reason null_reason =
                !reason && result->cluster_count ? ACCORD_NOT_APPLICABLE : reason;
            json_write_statistic(json, "se_null", kappa->se_null, null_reason);
            json_write_statistic(json, "z", kappa->z, null_reason);
        }
        json_end(json);
    }
    json_end(json);
}

static void write_test(JsonWriter *json, const char *key, const accord_test *test) {
    json_begin_object(json, key);
    json_write_statistic(json, "statistic", test->statistic, test->reason);
    json_write_statistic(json, "df", test->df, test->reason);
    json_write_statistic(json, "p_value", test->p_value, test->reason);
    json_end(json);
}

static void write_two_raters(JsonWriter *json, const Result *result) {
    const accord_kappa_result *kappa = &result->kappa.statistics;
    json_write_statistic(json, "pabak", kappa->pabak, ACCORD_CHANCE_IS_CERTAIN);
    json_write_statistic(json, "kappa_max", kappa->kappa_max, ACCORD_CHANCE_IS_CERTAIN);
    if (kappa->categories == 2) {
        json_write_number(json, "prevalence_index", kappa->prevalence_index);
        json_write_number(json, "bias_index", kappa->bias_index);
    }
    write_test(json, "symmetry", &kappa->symmetry);
    write_test(json, "marginal_homogeneity", &kappa->marginal_homogeneity);
    json_begin_array(json, "totals");
    for (size_t c = 0; c < kappa->categories; c++) {
        const accord_category_detail *detail = &result->kappa.details.categories[c];
        json_begin_object(json, NULL);
        json_write_string(json, "category", result->dataset->categories.items[c]);
        json_write_number(json, "first", detail->first);
        json_write_number(json, "second", detail->second);
        json_write_number(json, "agree", detail->agree);
        json_end(json);
    }
    json_end(json);
}

static void write_categories(JsonWriter *json, const Result *result) {
    const char *const *names = result->dataset->categories.items;
    json_begin_array(json, "by_category");
    for (size_t c = 0; c < result->kappa.statistics.categories; c++) {
        const accord_category_detail *detail = &result->kappa.details.categories[c];
        json_begin_object(json, NULL);
        json_write_string(json, "category", names[c]);
        json_write_number(json, "ratings", detail->ratings);
        json_write_number(json, "share", detail->share);
        json_write_statistic(json, "kappa", detail->kappa, ACCORD_CHANCE_IS_CERTAIN);
        json_write_statistic(json, "specific_agreement", detail->specific_agreement,
                             ACCORD_TOO_FEW_SUBJECTS);
        json_end(json);
    }
    json_end(json);
    json_begin_array(json, "confusions");
    for (size_t i = 0; i < result->kappa.details.confusion_count; i++) {
        const accord_confusion *confusion = &result->kappa.details.confusions[i];
        json_begin_object(json, NULL);
        json_write_string(json, "first", names[confusion->first]);
        json_write_string(json, "second", names[confusion->second]);
        json_write_number(json, "pairs", confusion->pairs);
        json_write_number(json, "share", confusion->share);
        json_end(json);
    }
    json_end(json);
}

static void write_rater_detail(JsonWriter *json, const accord_rater_detail *detail) {
    json_write_number(json, "subjects", detail->subjects);
    json_write_statistic(json, "agreement", detail->agreement, ACCORD_TOO_FEW_SUBJECTS);
    json_write_statistic(json, "kappa", detail->kappa, ACCORD_CHANCE_IS_CERTAIN);
}

static void write_raters(JsonWriter *json, const Result *result) {
    json_begin_array(json, "by_rater");
    for (size_t i = 0; i < result->kappa.details.rater_count; i++) {
        const accord_rater_detail *detail = &result->kappa.details.raters[i];
        json_begin_object(json, NULL);
        json_write_rater(json, "rater", result->dataset, detail->first);
        write_rater_detail(json, detail);
        json_write_statistic(json, "without", result->kappa.without[detail->first],
                             ACCORD_CHANCE_IS_CERTAIN);
        json_end(json);
    }
    json_end(json);
}

static void write_pairs(JsonWriter *json, const Result *result) {
    json_begin_array(json, "by_pair");
    for (size_t i = 0; i < result->kappa.details.pair_count; i++) {
        const accord_rater_detail *detail = &result->kappa.details.pairs[i];
        const accord_estimate *kappa = &result->kappa.pair_estimates[i];
        json_begin_object(json, NULL);
        json_write_rater(json, "first", result->dataset, detail->first);
        json_write_rater(json, "second", result->dataset, detail->second);
        write_rater_detail(json, detail);
        json_write_statistic(json, "se", kappa->se, kappa->reason);
        json_write_statistic(json, "ci_lower", kappa->ci_lower, kappa->reason);
        json_write_statistic(json, "ci_upper", kappa->ci_upper, kappa->reason);
        json_write_statistic(json, "calibrated_lower", kappa->calibrated_lower, kappa->reason);
        json_write_statistic(json, "calibrated_upper", kappa->calibrated_upper, kappa->reason);
        json_end(json);
    }
    json_end(json);
}

static void write_estimate(JsonWriter *json, const char *key, const accord_estimate *estimate,
                           unsigned parts, const BandScale *bands) {
    json_begin_estimate(json, key, estimate, parts, bands);
    json_end(json);
}

static void write_reference(JsonWriter *json, const Result *result) {
    const ReferenceResult *reference = &result->kappa.reference;
    const bool is_binary = reference->positive_category != NO_INDEX;
    json_begin_object(json, "reference");
    json_begin_array(json, "raters");
    for (size_t i = 0; i < reference->rater_count; i++)
        json_write_rater(json, NULL, result->dataset, reference->raters[i]);
    json_end(json);
    write_estimate(json, "panel", &reference->panel, WITH_SE | WITH_CALIBRATED, &landis_koch);
    if (is_binary)
        json_write_string(json, "positive",
                          result->dataset->categories.items[reference->positive_category]);
    json_begin_array(json, "comparisons");
    for (size_t i = 0; i < reference->comparison_count; i++) {
        const ReferenceComparison *comparison = &reference->comparisons[i];
        json_begin_object(json, NULL);
        json_write_rater(json, "rater", result->dataset, comparison->rater);
        json_write_number(json, "subjects", comparison->subject_count);
        json_write_statistic(json, "agreement", comparison->agreement, ACCORD_TOO_FEW_SUBJECTS);
        write_estimate(json, "kappa", &comparison->kappa, WITH_SE | WITH_CALIBRATED, &landis_koch);
        write_estimate(json, "difference", &comparison->difference,
                       WITH_SE | WITH_CALIBRATED | WITH_P, NULL);
        if (is_binary) {
            write_estimate(json, "sensitivity", &comparison->sensitivity, 0, NULL);
            write_estimate(json, "specificity", &comparison->specificity, 0, NULL);
        }
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

static void write_disagreement(JsonWriter *json, const Result *result, Disagreement disagreement) {
    const Dataset *dataset = result->dataset;
    const char *const *categories = dataset->categories.items;
    const Pattern pattern = get_subject_pattern(result, disagreement.subject);
    json_begin_object(json, NULL);
    Buffer key = {0};
    Span key_text = get_subject_key(result, disagreement.subject);
    buffer_append(&key, key_text.text, key_text.length);
    json_write_string(json, "subject", buffer_get_string(&key));
    json->out->failed |= key.failed;
    buffer_free(&key);
    json_begin_array(json, "ratings");
    for (const Entry *entry = pattern.entries; entry < pattern.entries + pattern.length; entry++) {
        json_begin_object(json, NULL);
        if (has_unnamed_raters(result))
            json_write_string(json, "rater", NULL);
        else
            json_write_rater(json, "rater", dataset, get_entry_rater(*entry));
        json_write_string(json, "category", categories[get_entry_category(*entry)]);
        json_end(json);
    }
    json_end(json);
    json_write_string(json, "majority",
                      disagreement.majority == NO_CATEGORY ? NULL
                                                           : categories[disagreement.majority]);
    json_write_number(json, "disagreement", disagreement.disagreement);
    json_end(json);
}

void json_write_kappa(JsonWriter *json, const Result *result) {
    const Dataset *dataset = result->dataset;
    accord_coefficient lead = result->kappa.coefficient;
    json_write_counts(json, result, result->subject_count);
    json_write_strings(json, "categories", dataset->categories.items, dataset->categories.count);
    json_write_weights(json, result->settings);
    json_write_string(json, "lead", get_coefficient_key(lead));
    json_write_number(json, "observed_agreement",
                      result->kappa.statistics.observed[ACCORD_PERCENT]);
    json_write_statistic(json, "expected_agreement", result->kappa.statistics.expected[lead],
                         result->kappa.statistics.coefficients[lead].reason);
    write_coefficients(json, result);
    if (has_two_raters(result))
        write_two_raters(json, result);
    write_categories(json, result);
    write_raters(json, result);
    write_pairs(json, result);
    if (result->kappa.reference.rater_count)
        write_reference(json, result);
    if (!dataset->rows)
        return;
    json_begin_array(json, "disagreements");
    for (size_t i = 0; i < result->kappa.worst.count; i++)
        write_disagreement(json, result, result->kappa.worst.items[i]);
    json_end(json);
}
