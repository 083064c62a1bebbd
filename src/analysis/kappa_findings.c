/* The features of a categorical result that its report points out. */
#include "analysis/kappa.h"

#include "stats/kappa/leave_one_out.h"

#include <math.h>

#define NOTABLE_RANGE 0.05 /* of the coefficients */
#define OUTLIER_GAIN 0.1   /* the least that an outlying rater takes from the leading coefficient */

enum { MAX_TYPICAL_GRADES = 12 };

static double get_coefficient(const Result *result, accord_coefficient coefficient) {
    return result->kappa.statistics.coefficients[coefficient].estimate;
}

static void detect_paradox(const Result *result, KappaFindings *findings) {
    const accord_category_detail *categories = result->kappa.details.categories;
    for (size_t c = 1; c < result->kappa.statistics.categories; c++)
        if (categories[c].share > categories[findings->modal_category].share)
            findings->modal_category = c;
    double kappa = get_coefficient(result, ACCORD_FLEISS);
    findings->is_paradox = categories[findings->modal_category].share >= 0.7 &&
                           result->kappa.statistics.observed[ACCORD_PERCENT] >= 0.75 &&
                           kappa <= 0.6 && get_coefficient(result, ACCORD_GWET) - kappa > 0.2;
}

static void measure_range(const Result *result, KappaFindings *findings) {
    double max_distance = 0;
    findings->min_coefficient = INFINITY;
    findings->max_coefficient = -INFINITY;
    findings->furthest = ACCORD_GWET;
    for (accord_coefficient c = 0; c < ACCORD_PERCENT; c++) {
        double value = get_coefficient(result, c);
        double distance = fabs(value - get_coefficient(result, ACCORD_FLEISS));
        findings->min_coefficient = fmin(findings->min_coefficient, value);
        findings->max_coefficient = fmax(findings->max_coefficient, value);
        findings->furthest = distance > max_distance ? c : findings->furthest;
        max_distance = fmax(max_distance, distance);
    }
    findings->is_range_notable =
        findings->max_coefficient - findings->min_coefficient > NOTABLE_RANGE;
}

/* A label for each rater that the other never uses suggests two spellings of one category. */
static void find_exclusive_categories(const Result *result, size_t exclusive[2]) {
    const accord_category_detail *categories = result->kappa.details.categories;
    exclusive[0] = exclusive[1] = NO_INDEX;
    if (!has_two_raters(result) || result->dataset->values)
        return;
    for (size_t c = result->kappa.statistics.categories; c-- > 0;)
        if (categories[c].ratings > 0 && (categories[c].first == 0 || categories[c].second == 0))
            exclusive[categories[c].first == 0] = c;
    if (exclusive[0] == NO_INDEX || exclusive[1] == NO_INDEX)
        exclusive[0] = exclusive[1] = NO_INDEX;
}

static bool is_like_measurements(const Result *result) {
    const Dataset *dataset = result->dataset;
    size_t count = result->kappa.statistics.categories;
    bool has_fractions = false;
    for (size_t c = 0; dataset->values && c < count; c++)
        has_fractions |= dataset->values[c] != floor(dataset->values[c]);
    return !result->settings->weights && dataset->order == ORDER_NUMERIC &&
           count > MAX_TYPICAL_GRADES && (has_fractions || 2 * count > result->subject_count);
}

static bool has_named_panel(const Result *result) {
    return result->kappa.workspace.rater_totals && result->rater_count > 2;
}

bool ensure_leave_one_out(Result *result) {
    KappaResult *kappa = &result->kappa;
    if (kappa->without || !has_named_panel(result))
        return true;
    double *values = NEW(&result->dataset->arena, double, result->dataset->ratings->rater_count);
    if (!values || !compute_leave_one_out(&kappa->workspace, kappa->coefficient, values))
        return false;
    kappa->without = values;
    return true;
}

/* A rater is an outlier if the others' coefficient is OUTLIER_GAIN higher, and above the classical
 * interval of all. The exact values are computed only if a cheap screen comes close to that. */
static bool find_outlier_rater(Result *result) {
    KappaResult *kappa = &result->kappa;
    double gain = 0;
    kappa->findings.outlier_rater = NO_INDEX;
    if (!has_named_panel(result) || isnan(result->lead->estimate))
        return true;
    if (!screen_leave_one_out(&kappa->workspace, kappa->coefficient, &gain))
        return false;
    if (!(gain > OUTLIER_GAIN / 3))
        return true;
    if (!ensure_leave_one_out(result))
        return false;
    double threshold = fmax(result->lead->estimate + OUTLIER_GAIN, result->lead->ci_upper);
    for (size_t rater = 0; rater < result->dataset->ratings->rater_count; rater++) {
        if (kappa->without[rater] > threshold) {
            threshold = kappa->without[rater];
            kappa->findings.outlier_rater = rater;
        }
    }
    return true;
}

bool compute_kappa_findings(Result *result) {
    KappaFindings *findings = &result->kappa.findings;
    detect_paradox(result, findings);
    measure_range(result, findings);
    find_exclusive_categories(result, findings->exclusive_categories);
    findings->is_like_measurements = is_like_measurements(result);
    findings->single_rating_count = result->subject_count - result->dataset->paired_count;
    return find_outlier_rater(result);
}
