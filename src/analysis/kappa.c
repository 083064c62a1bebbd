/* The Method for categories. */
#include "analysis/kappa.h"

#include "analysis/method.h"
#include "base/number.h"
#include "stats/kappa/coefficients.h"
#include "stats/kappa/details.h"

#include <math.h>
#include <stdlib.h>

static bool choose_coefficient(Result *result) {
    accord_coefficient requested = result->settings->coefficient;
    if (requested == ACCORD_COHEN && result->rater_count > 2) {
        (void)SET_INPUT_ERROR(
            &result->error, CODE_UNSUITABLE_METHOD, NO_LOCATION,
            N_("Cohen's kappa is for two raters, and there are {1}. Use {--coefficient "
               "conger}, which extends it, or choose two {--columns}."),
            COUNT_ARGUMENT(result->rater_count));
        ADD_REMEDY(&result->error, {"coefficient", "conger"});
        return false;
    }
    if (requested == ACCORD_COEFFICIENTS)
        requested = has_two_raters(result) ? ACCORD_COHEN : ACCORD_FLEISS;
    result->kappa.coefficient = coefficient_applies(result, requested) ? requested : ACCORD_COHEN;
    result->lead = &result->kappa.statistics.coefficients[result->kappa.coefficient];
    return true;
}

static bool prepare_workspace(Result *result) {
    const Dataset *dataset = result->dataset;
    const Settings *settings = result->settings;
    accord_kappa_options options = {settings->level, settings->weights, dataset->values,
                                    dataset->matrix};
    accord_status status = workspace_prepare(&result->kappa.workspace, dataset->ratings, &options);
    if (status != ACCORD_REFUSED)
        return !status || set_memory_error(&result->error);
    (void)SET_INPUT_ERROR(
        &result->error, CODE_UNSUITABLE_METHOD, NO_LOCATION,
        N_("These {--weights} do not suit the values of the scale. Choose others."));
    ADD_REMEDY(&result->error, {"weights", "quadratic"});
    return false;
}

/* Returns `sample`, filled from the rows of `result`, or NULL if there are none. */
static const SubjectSample *view_rows(const Result *result, SubjectSample *sample) {
    if (!result->dataset->rows)
        return NULL;
    *sample = make_sample(result->dataset->rows);
    return sample;
}

static bool store_contributions(Result *result, const CoefficientFit *fit,
                                const SubjectSample *sample) {
    double *values = NEW(&result->dataset->arena, double, sample->unit_count);
    Arena arena = {0};
    Contributions contributions;
    bool is_stored = values && contributions_init(&contributions, sample, &arena);
    if (is_stored) {
        compute_contributions(fit, &contributions);
        result->contributions =
            memcpy(values, contributions.values, sample->unit_count * sizeof *values);
        result->kappa.steps.unit_count = contributions.unit_count;
        result->kappa.steps.sum_of_squares = contributions.squares;
    }
    arena_free(&arena);
    return is_stored;
}

static bool describe_lead(Result *result, const CoefficientFit *fit, const SubjectSample *sample) {
    KappaResult *kappa = &result->kappa;

    kappa->observed_agreement = kappa->statistics.observed[ACCORD_PERCENT];
    if (!fit->workspace) /* Cohen's or Conger's, of anonymous raters */
        return true;
    if (fit->workspace != &kappa->workspace)
        kappa->observed_agreement = 1 - fit->point.observed;
    bool needs_contributions = sample && result->dataset->rows->unit_ids && !isnan(fit->value);
    return (!needs_contributions || store_contributions(result, fit, sample)) &&
           compute_kappa_steps(result, fit);
}

static bool finish_kappa(Result *result, const Runtime *runtime) {
    const Dataset *dataset = result->dataset;
    const accord_ratings *ratings = dataset->ratings;
    KappaResult *kappa = &result->kappa;
    result->subject_count = dataset->used_count;
    if (result->subject_count < 2)
        return set_too_few_subjects_error(result, result->subject_count);
    if (!dataset->paired_count)
        return set_unpaired_error(result);
    if (!prepare_workspace(result))
        return false;
    SubjectSample storage;
    const SubjectSample *sample = view_rows(result, &storage);
    CoefficientFit fits[ACCORD_COEFFICIENTS];
    if (!estimate_coefficients(&kappa->workspace, sample, result->settings->level,
                               &kappa->statistics, fits) ||
        !describe_categories(&kappa->workspace, &kappa->details))
        return set_memory_error(&result->error);
    result->rater_count = kappa->statistics.raters;
    result->cluster_count = sample && sample->clusters ? sample->unit_count : 0;
    result->missing_count = has_unnamed_raters(result) ? 0 : dataset->missing_count;
    for (size_t rater = 0, found = 0; rater < ratings->rater_count && found < 2; rater++)
        if (ratings->has_rated[rater])
            kappa->pair[found++] = rater;
    if (!choose_coefficient(result))
        return false;
    if (!describe_lead(result, &fits[kappa->coefficient], sample) ||
        !compute_kappa_findings(result))
        return set_memory_error(&result->error);
    return !result->settings->reference.count || compare_with_reference(result, runtime);
}

static bool needs_rows(const Settings *settings) {
    return settings->disagreements;
}

static bool add_details(Result *result, const Runtime *runtime) {
    KappaResult *kappa = &result->kappa;
    if (kappa->has_details)
        return true;
    SubjectSample storage;
    PairIntervals intervals = {result->settings->level, view_rows(result, &storage), NULL};
    accord_kappa_details details = {0};
    VECTOR_FREE(kappa->worst);
    kappa->has_details = ensure_leave_one_out(result) &&
                         (!intervals.sample ||
                          list_disagreements(result, MAX_LISTED_DISAGREEMENTS, &kappa->worst)) &&
                         describe_raters(&kappa->workspace, runtime, &details, &intervals);
    if (!kappa->has_details) {
        accord_kappa_details_free(&details);
        free(intervals.estimates);
        return false;
    }
    kappa->details.raters = details.raters;
    kappa->details.rater_count = details.rater_count;
    kappa->details.pairs = details.pairs;
    kappa->details.pair_count = details.pair_count;
    kappa->details.paired_raters = details.paired_raters;
    kappa->pair_estimates = intervals.estimates;
    return true;
}

static void destroy_kappa(Result *result) {
    accord_kappa_details_free(&result->kappa.details);
    workspace_free(&result->kappa.workspace);
    free(result->kappa.pair_estimates);
    VECTOR_FREE(result->kappa.worst);
}

const Method kappa_method = {.needs_rows = needs_rows,
                             .finish = finish_kappa,
                             .add_details = add_details,
                             .destroy = destroy_kappa};
