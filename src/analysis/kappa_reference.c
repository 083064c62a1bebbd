/* Each rater against the raters of --reference. */
#include "analysis/kappa.h"

#include "analysis/rater_lookup.h"
#include "stats/estimate.h"
#include "stats/kappa/panel.h"

static bool resolve_panel(Result *result, const Runtime *runtime, bool *is_in_panel) {
    const StringList names = result->settings->reference;
    ReferenceResult *reference = &result->kappa.reference;
    reference->raters = NEW(&result->dataset->arena, size_t, names.count);
    if (!reference->raters)
        return set_memory_error(&result->error);
    for (size_t i = 0; i < names.count; i++) {
        size_t rater;
        if (!find_reference_rater(result, runtime, names.items[i], &rater))
            return false;
        if (!is_in_panel[rater] && result->dataset->ratings->has_rated[rater])
            reference->raters[reference->rater_count++] = rater;
        is_in_panel[rater] = true;
    }
    if (reference->rater_count && reference->rater_count < result->rater_count)
        return true;
    (void)SET_INPUT_ERROR(&result->error, CODE_TOO_FEW_RATERS, NO_LOCATION,
                          reference->rater_count
                              ? N_("{--reference} names every rater, so none is left to compare "
                                   "with them. Name fewer raters.")
                              : N_("The raters of {--reference} gave no rating."));
    ADD_REMEDY(&result->error, {"reference", NULL});
    return false;
}

/* The last of --categories, or else the later label in sort order, as in no, yes or 0, 1. A table
 * without labels, whose categories are 1 and 2, conventionally starts with the positive one. */
static size_t choose_positive_category(const Result *result) {
    const Dataset *dataset = result->dataset;
    if (result->kappa.reference.rater_count > 1 || dataset->categories.count != 2)
        return NO_INDEX;
    if (dataset->order == ORDER_GIVEN)
        return 1;
    if (dataset->values)
        return !(dataset->layout == LAYOUT_TABLE && dataset->values[0] == 1 &&
                 dataset->values[1] == 2);
    return compare_naturally(dataset->categories.items[0], dataset->categories.items[1]) < 0;
}

static bool compare_rater(ReferenceResult *reference, PanelComparer *comparer,
                          const Contributions *panel, size_t rater) {
    const accord_estimate none = make_undefined_estimate(ACCORD_NOT_APPLICABLE);
    ReferenceComparison *comparison = &reference->comparisons[reference->comparison_count++];
    *comparison = (ReferenceComparison){
        .rater = rater, .difference = none, .sensitivity = none, .specificity = none};
    if (!compare_with_panel(comparer, rater, &comparison->kappa))
        return false;
    comparison->subject_count = comparer->contributions.subject_count;
    comparison->agreement = comparer->agreement;
    comparison->chance_agreement = comparer->chance_agreement;
    if (isnan(reference->panel.estimate)) {
        comparison->difference.reason = reference->panel.reason;
    } else if (isnan(comparison->kappa.estimate)) {
        comparison->difference.reason = comparison->kappa.reason;
    } else {
        comparison->difference = estimate_difference_from_sums(
            &comparison->kappa, &reference->panel,
            pair_contributions(&comparer->contributions, panel), comparer->level);
        comparison->is_different = excludes_zero(&comparison->difference);
    }
    if (reference->positive_category != NO_INDEX) {
        comparison->sensitivity = estimate_recall(comparer, rater, reference->positive_category);
        comparison->specificity =
            estimate_recall(comparer, rater, 1 - reference->positive_category);
    }
    return true;
}

static bool compare_raters(Result *result, const Runtime *runtime, const bool *is_in_panel,
                           Arena *arena) {
    Dataset *dataset = result->dataset;
    ReferenceResult *reference = &result->kappa.reference;
    SubjectSample sample = dataset->rows ? make_sample(dataset->rows) : (SubjectSample){0};
    PanelComparer comparer;
    Contributions panel;
    reference->positive_category = choose_positive_category(result);
    reference->panel = make_undefined_estimate(ACCORD_NOT_APPLICABLE);
    reference->comparisons = NEW(&dataset->arena, ReferenceComparison, result->rater_count);
    if (!reference->comparisons ||
        !(dataset->rows || copy_patterns_to_sample(dataset->ratings, arena, &sample)) ||
        !comparer_init(&comparer, &result->kappa.workspace, &sample, result->settings->level,
                       arena))
        return false;
    comparer_set_panel(&comparer, is_in_panel);
    if (reference->rater_count > 1 && !(contributions_init(&panel, &sample, arena) &&
                                        estimate_panel_kappa(&comparer, &panel, &reference->panel)))
        return false;
    for (size_t rater = 0; rater < dataset->ratings->rater_count; rater++)
        if (!is_in_panel[rater] && dataset->ratings->has_rated[rater] &&
            (is_interrupted(runtime) || !compare_rater(reference, &comparer, &panel, rater)))
            return false;
    return true;
}

bool compare_with_reference(Result *result, const Runtime *runtime) {
    const Dataset *dataset = result->dataset;
    if (has_unnamed_raters(result) || (dataset->ratings->is_anonymous && !dataset->rows)) {
        (void)SET_INPUT_ERROR(
            &result->error, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
            N_("{--reference} needs to know who gave each rating, and these data do not say."));
        ADD_REMEDY(&result->error, {"reference", NULL});
        return false;
    }
    Arena arena = {0};
    bool *is_in_panel = NEW(&arena, bool, dataset->ratings->rater_count);
    bool is_compared = is_in_panel && resolve_panel(result, runtime, is_in_panel) &&
                       compare_raters(result, runtime, is_in_panel, &arena);
    arena_free(&arena);
    return is_compared || set_memory_error(&result->error);
}
