/* The intermediate values of the leading coefficient. */
#include "analysis/kappa.h"

#include "stats/estimate.h"

static bool has_same_entries(Pattern first, Pattern second) {
    return first.length == second.length &&
           memcmp(first.entries, second.entries, first.length * sizeof(Entry)) == 0;
}

/* Adds the subjects of `pattern` to `steps`, unless it would be one distinct pattern too many. */
static bool add_worked_pattern(KappaSteps *steps, Pattern pattern, Arena *arena) {
    for (size_t i = 0; i < steps->pattern_count; i++) {
        if (has_same_entries(steps->patterns[i].pattern, pattern)) {
            steps->patterns[i].pattern.subject_count += pattern.subject_count;
            return true;
        }
    }
    Entry *entries =
        steps->pattern_count < MAX_WORKED_PATTERNS ? NEW(arena, Entry, pattern.length) : NULL;
    if (!entries)
        return false;
    pattern.entries = memcpy(entries, pattern.entries, pattern.length * sizeof *entries);
    steps->patterns[steps->pattern_count++].pattern = pattern;
    return true;
}

static void list_worked_patterns(KappaSteps *steps, const CoefficientFit *fit, Arena *arena) {
    const KappaWorkspace *workspace = fit->workspace;
    const bool is_named = fit->scores.by_rater;
    size_t count = is_named ? workspace->pattern_count : patterns_get_count(workspace->profiles);
    steps->patterns =
        NEW(arena, WorkedPattern, count < MAX_WORKED_PATTERNS ? count : MAX_WORKED_PATTERNS);
    PatternBuffer buffer;
    for (size_t id = 0; steps->patterns && id < count; id++) {
        Pattern pattern = is_named ? ratings_get_pattern(workspace->ratings, id, &buffer)
                                   : patterns_get(workspace->profiles, id);
        size_t size = is_named ? pattern.length : (size_t)workspace->profile_stats[id].size;
        if (is_subject_used(fit, size) && !add_worked_pattern(steps, pattern, arena))
            steps->patterns = NULL;
    }
    steps->pattern_count = steps->patterns ? steps->pattern_count : 0;
    for (size_t i = 0; i < steps->pattern_count; i++) {
        WorkedPattern *worked = &steps->patterns[i];
        Pattern profile = is_named ? build_profile(workspace, worked->pattern) : worked->pattern;
        SubjectTerms terms = compute_subject_terms(fit, profile, worked->pattern);
        bool is_single = profile.length == 1 && get_entry_count(profile.entries[0]) == 1;
        worked->agreement = is_single ? NAN : 1 - terms.disagreement;
        worked->chance_agreement = 1 - terms.chance;
        worked->influence = terms.influence;
    }
}

static void store_shares(KappaSteps *steps, const CoefficientFit *fit, Arena *arena) {
    const KappaWorkspace *workspace = fit->workspace;
    const size_t q = workspace->category_count;
    steps->shares = NEW(arena, double, q);
    for (size_t c = 0; steps->shares && c < q; c++)
        steps->shares[c] = fit->coefficient == ACCORD_KRIPPENDORFF
                               ? workspace->paired.totals[c] / workspace->paired.rating_count
                               : workspace->all.shares[c];
    if (!fit->scores.by_rater)
        return;
    steps->rater_shares = allocate_matrix(arena, workspace->ratings->rater_count, q);
    for (size_t rater = 0; steps->rater_shares && rater < workspace->ratings->rater_count; rater++)
        if (workspace->rater_subject_counts[rater] > 0)
            compute_rater_shares(workspace, rater, steps->rater_shares + rater * q);
}

static void store_weights(KappaSteps *steps, const Distances *distances, Arena *arena) {
    const size_t q = distances->category_count;
    steps->weight_sum = (1 - compute_mean_distance(distances)) * (double)(q * q);
    if (!distances->matrix || q > MAX_WORKED_CATEGORIES)
        return;
    steps->weights = allocate_matrix(arena, q, q);
    for (size_t i = 0; steps->weights && i < q * q; i++)
        steps->weights[i] = 1 - distances->matrix[i];
}

/* With clusters, the units and their sum of squares come with the contributions. */
static void store_interval_terms(Result *result, const CoefficientFit *fit) {
    KappaSteps *steps = &result->kappa.steps;
    double probability = get_upper_probability(result->settings->level);
    if (!result->cluster_count) {
        steps->unit_count = fit->subject_count;
        steps->sum_of_squares = fit->point.variance * fit->subject_count;
    }
    steps->independent_se =
        sqrt(fit->point.variance / (fit->subject_count - (fit->coefficient != ACCORD_COHEN)));
    steps->quantile = fit->coefficient == ACCORD_COHEN && !result->cluster_count
                          ? normal_quantile(probability)
                          : t_quantile(probability, steps->unit_count - 1);
}

bool compute_kappa_steps(Result *result, const CoefficientFit *fit) {
    KappaSteps *steps = &result->kappa.steps;
    Arena *arena = &result->dataset->arena;
    const Margins *paired = &fit->workspace->paired;

    steps->mean_agreement = 1 - fit->point.observed;
    steps->paired_rating_count = paired->rating_count;
    steps->agreement_sum =
        steps->mean_agreement *
        (fit->coefficient == ACCORD_KRIPPENDORFF ? paired->rating_count : paired->subject_count);

    steps->uncorrected = fit->point.coefficient;
    steps->paired_fraction = paired->subject_count / fit->subject_count;
    steps->mean_rating_count = paired->rating_count / paired->subject_count;
    for (size_t c = 0; has_two_raters(result) && c < fit->workspace->category_count; c++) {
        const accord_category_detail *category = &result->kappa.details.categories[c];
        steps->max_agreement += fmin(category->first, category->second) / paired->subject_count;
    }
    store_weights(steps, &fit->workspace->distances, arena);
    store_shares(steps, fit, arena);
    if (!isnan(fit->value)) {
        list_worked_patterns(steps, fit, arena);
        store_interval_terms(result, fit);
    }
    return !arena->failed;
}
