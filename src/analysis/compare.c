/* The Method that compares measuring methods. */
#include "analysis/compare_subjects.h"
#include "analysis/method.h"
#include "analysis/rater_lookup.h"

#include <math.h>

/* The error clearly grows with the level, or the differences are clearly not normal, if a test
 * passes MAX_CHECK_P_VALUE and the effect its own threshold, which spares large studies an effect
 * that is certain but slight. */
#define MAX_CHECK_P_VALUE 0.005
#define MIN_TREND_CORRELATION 0.2
#define MIN_SKEWNESS 0.75
#define MIN_KURTOSIS 4.5

/* One comparison in progress. Its functions return false if memory runs out or it is interrupted.
 */
typedef struct {
    Result *result;
    const Runtime *runtime;
    Comparison *comparison;
    Arena arena;     /* for what the result does not keep */
    PairedData data; /* in the data's unit */
} CompareWorkspace;

/* The intervals of the limits decide; a limit that has none stands for its own. */
static Verdict decide_verdict(const CompareResult *compare, const accord_compare_result *statistics,
                              bool is_calibrated) {
    double low = compare->acceptable_lower, high = compare->acceptable_upper;
    if (isnan(high) || statistics->subjects < 2)
        return VERDICT_NONE;
    const accord_estimate *lower = &statistics->lower_limit, *upper = &statistics->upper_limit;
    if (isnan(lower->ci_lower) && statistics->sd > 0)
        return VERDICT_INCONCLUSIVE;
    if (fmin(lower->estimate, is_calibrated ? lower->calibrated_lower : lower->ci_lower) >= low &&
        fmax(upper->estimate, is_calibrated ? upper->calibrated_upper : upper->ci_upper) <= high)
        return VERDICT_AGREE;
    bool is_outside =
        fmax(lower->estimate, is_calibrated ? lower->calibrated_upper : lower->ci_upper) < low ||
        fmin(upper->estimate, is_calibrated ? upper->calibrated_lower : upper->ci_lower) > high;
    return is_outside ? VERDICT_DISAGREE : VERDICT_INCONCLUSIVE;
}

/* Sets `agreement` and `trend` on the scale of `subjects`. */
static bool compute_agreement(const CompareWorkspace *workspace, const PairedSubjects *subjects,
                              Agreement *agreement, SpreadTrend *trend) {
    const Result *result = workspace->result;
    *trend = compute_spread_trend(subjects);
    if (subjects->replicates || subjects->has_clusters)
        return compare_subjects(subjects, result->settings->level, agreement);
    *agreement =
        compare_moments(get_pair_moments(result->dataset->pairs, workspace->comparison->first,
                                         workspace->comparison->second, subjects->is_logarithmic),
                        subjects->is_logarithmic, result->settings->level);
    return true;
}

static bool has_only_positive_values(const Result *result) {
    const SubjectRatings *rows = result->dataset->replicate_rows;
    rows = rows ? rows : result->dataset->rows;
    if (!rows || !(rows->replicates || rows->units))
        return has_logarithmic_moments(result->dataset->pairs);
    for (size_t i = 0; i < rows->bounds[rows->subject_count]; i++)
        if (rows->values[i] <= 0)
            return false;
    return true;
}

static bool add_ratio_scale(CompareWorkspace *workspace) {
    Comparison *comparison = workspace->comparison;
    Result *result = workspace->result;
    if (!comparison->has_growing_error || result->settings->ratio ||
        !has_only_positive_values(result))
        return true;
    PairedData logarithms;
    SpreadTrend trend;
    Agreement *agreement = NEW(&result->dataset->arena, Agreement, 1);
    if (!agreement ||
        !extract_paired_data(result, comparison, true, &workspace->arena, &logarithms) ||
        !compute_agreement(workspace, &logarithms.subjects, agreement, &trend))
        return false;
    if (!(fabs(trend.correlation) >= comparison->trend.correlation))
        comparison->ratio_scale = agreement;
    return true;
}

static bool add_regression(CompareWorkspace *workspace) {
    const Settings *settings = workspace->result->settings;
    const PairedSubjects *subjects = &workspace->data.subjects;
    Comparison *comparison = workspace->comparison;
    if (!settings->regression)
        return true;
    RegressionFit *fit = NEW(&workspace->result->dataset->arena, RegressionFit, 1);
    if (!fit || !(settings->regression == REGRESSION_DEMING
                      ? fit_deming(subjects, settings->error_ratio, settings->level, fit)
                      : fit_passing_bablok(subjects, settings->level, workspace->runtime, fit)))
        return false;
    comparison->regression = fit;
    comparison->is_slope_different = fit->slope.ci_lower > 1 || fit->slope.ci_upper < 1;
    comparison->is_intercept_different = fit->intercept.ci_lower > 0 || fit->intercept.ci_upper < 0;
    return true;
}

static bool add_points(CompareWorkspace *workspace) {
    const PairedData *data = &workspace->data;
    Comparison *comparison = workspace->comparison;
    size_t count = data->pair_count < MAX_SAMPLE_ROWS ? data->pair_count : MAX_SAMPLE_ROWS;
    WeightedPair *points = NEW(&workspace->result->dataset->arena, WeightedPair, count);
    for (size_t i = 0; points && i < count; i++)
        points[i] = data->pairs[(uint64_t)i * data->pair_count / count];
    comparison->points = points;
    comparison->point_count = count;
    comparison->pair_count =
        data->subjects.replicates ? data->pair_count : comparison->statistics.subjects;
    return points;
}

/* Makes the comparison lead the result, with the contributions of `subjects` if it needs them. */
static bool set_lead(CompareWorkspace *workspace, const PairedSubjects *subjects,
                     const Agreement *agreement) {
    Result *result = workspace->result;
    const SubjectRatings *rows = get_compared_rows(result);
    result->compare.lead = workspace->comparison;
    result->lead = &workspace->comparison->statistics.bias;
    if (!rows || !rows->unit_ids)
        return true;
    double *contributions = NEW(&result->dataset->arena, double, subjects->unit_count);
    if (contributions)
        add_bias_contributions(subjects, agreement, contributions);
    result->contributions = contributions;
    return contributions;
}

static void check_assumptions(Comparison *comparison, double level) {
    const ComparisonDetails *details = &comparison->details;
    comparison->has_proportional_bias = comparison->statistics.slope.p_value < 1 - level;
    comparison->has_growing_error = comparison->trend.p_value < MAX_CHECK_P_VALUE &&
                                    comparison->trend.correlation > MIN_TREND_CORRELATION;
    comparison->is_non_normal =
        details->normality_p_value < MAX_CHECK_P_VALUE &&
        (fabs(details->skewness) > MIN_SKEWNESS || details->kurtosis > MIN_KURTOSIS);
}

static bool compute_comparison(CompareWorkspace *workspace) {
    Result *result = workspace->result;
    Comparison *comparison = workspace->comparison;
    if (!extract_paired_data(result, comparison, false, &workspace->arena, &workspace->data))
        return false;
    PairedData scaled = workspace->data;
    Agreement agreement;
    if ((result->settings->ratio &&
         !extract_paired_data(result, comparison, true, &workspace->arena, &scaled)) ||
        !compute_agreement(workspace, &scaled.subjects, &agreement, &comparison->trend))
        return false;
    comparison->statistics = agreement.statistics;
    comparison->details = agreement.details;
    comparison->has_replicates = agreement.details.model.term_count > 1;
    comparison->readings = scaled.readings;
    if (agreement.statistics.subjects < 2)
        return true;
    comparison->verdict = decide_verdict(&result->compare, &agreement.statistics, true);
    comparison->classical_verdict = decide_verdict(&result->compare, &agreement.statistics, false);
    check_assumptions(comparison, result->settings->level);
    return (result->compare.lead || set_lead(workspace, &scaled.subjects, &agreement)) &&
           add_ratio_scale(workspace) && add_regression(workspace) && add_points(workspace);
}

static bool add_comparison(Result *result, const Runtime *runtime, size_t first, size_t second) {
    CompareWorkspace workspace = {
        result, runtime,
        .comparison = &result->compare.comparisons[result->compare.comparison_count++]};
    *workspace.comparison = (Comparison){.first = first, .second = second};
    bool is_computed = !is_interrupted(runtime) && compute_comparison(&workspace);
    arena_free(&workspace.arena);
    return is_computed || set_memory_error(&result->error);
}

static bool set_no_pair_error(Result *result) {
    bool has_unpaired_readings = false;
    for (size_t i = 0; i < result->compare.comparison_count; i++)
        has_unpaired_readings |= result->compare.comparisons[i].readings.unpaired_count > 0;
    if (!has_unpaired_readings)
        return set_too_few_subjects_error(result, result->subject_count > 0);
    (void)SET_INPUT_ERROR(&result->error, CODE_TOO_FEW_SUBJECTS, NO_LOCATION,
                          N_("The two methods' readings do not have the same replicate numbers. If "
                             "they were not made in pairs, use {--pairing exchangeable}."));
    ADD_REMEDY(&result->error, {"pairing", "exchangeable"});
    return false;
}

/* Sets `is_reference`, by method, from --reference. */
static bool mark_references(Result *result, const Runtime *runtime, bool *is_reference) {
    const StringList names = result->settings->reference;
    size_t reference_count = 0;
    for (size_t i = 0, method; i < names.count; i++) {
        if (!find_reference_rater(result, runtime, names.items[i], &method))
            return false;
        reference_count += !is_reference[method];
        is_reference[method] = true;
    }
    if (reference_count < result->rater_count)
        return true;
    (void)SET_INPUT_ERROR(&result->error, CODE_TOO_FEW_RATERS, NO_LOCATION,
                          N_("{--reference} names every method, so none is left to compare. Name "
                             "only the reference method."));
    ADD_REMEDY(&result->error, {"reference", NULL});
    return false;
}

static bool finish_compare(Result *result, const Runtime *runtime) {
    const Settings *settings = result->settings;
    Dataset *dataset = result->dataset;
    size_t method_count = result->rater_count = dataset->raters.count;
    result->subject_count = dataset->pairs->subject_count;
    if (result->cluster_count == 1)
        return SET_INPUT_ERROR(&result->error, CODE_TOO_FEW_SUBJECTS, NO_LOCATION,
                               N_("All the subjects are in one cluster, and an interval needs "
                                  "several. Check {--cluster}."));
    bool is_reference[ACCORD_MAX_METHODS] = {0};
    if (!mark_references(result, runtime, is_reference))
        return false;
    result->compare = (CompareResult){
        .comparisons = NEW(&dataset->arena, Comparison, (method_count * (method_count - 1) / 2)),
        .acceptable_lower = settings->ratio ? 1 / settings->acceptable : -settings->acceptable,
        .acceptable_upper = settings->acceptable};
    if (!result->compare.comparisons)
        return set_memory_error(&result->error);
    for (size_t first = 0; first < method_count; first++)
        for (size_t second = 0; second < method_count; second++)
            if ((settings->reference.count ? is_reference[second] && !is_reference[first]
                                           : first < second) &&
                !add_comparison(result, runtime, first, second))
                return false;
    return result->compare.lead || set_no_pair_error(result);
}

static bool needs_rows(const Settings *settings) {
    return settings->regression;
}

const Method compare_method = {.needs_rows = needs_rows, .finish = finish_compare};
