/* One pass gives the sums behind the coefficient, and by rater what leaving that rater out adds to
 * them. Where the other raters' analysis differs in more than those sums, it is run again. */
#include "stats/kappa/leave_one_out.h"

#include "stats/estimate.h"
#include "stats/kappa/fit.h"
#include "stats/linear.h"

enum {
    SCREENED_PATTERNS = 1024,       /* the first ones, and then as many of the rest */
    MAX_REFITTED_RATINGS = 20000000 /* over all the raters, for weights by ranks */
};

/* The layout of an array of sums. The last part has one sum per category. */
enum { SUM_DISAGREEMENT, SUM_WEIGHT, SUM_SHARES };

typedef struct {
    const KappaWorkspace *workspace;
    accord_coefficient coefficient;
    size_t width;
    double *totals;
    double *changes;        /* by rater */
    double *common_changes; /* to the shares, for every rater */
    double *scratch;        /* 3 q values */
    /* For Conger's kappa, with p each rater's shares and d the distances: sum p, and sum p' d p. */
    double *pooled_shares, own_distances;
} LeaveOneOutSums;

/* The weights of a subject's disagreement, and of each of its ratings in the shares. */
typedef struct {
    double subject, rating;
} SubjectWeights;

static SubjectWeights get_subject_weights(accord_coefficient coefficient, double size) {
    if (coefficient == ACCORD_KRIPPENDORFF)
        return size > 1 ? (SubjectWeights){size, 1} : (SubjectWeights){0, 0};
    return (SubjectWeights){size > 1, size > 0 ? 1 / size : 0};
}

static void add_share_changes(LeaveOneOutSums *sums, Pattern pattern, Pattern profile,
                              double weight, double change) {
    const bool is_complete = pattern.length == sums->workspace->rater_count;
    for (size_t j = 0; j < profile.length; j++) {
        size_t index = SUM_SHARES + get_entry_category(profile.entries[j]);
        double count = get_entry_count(profile.entries[j]);
        sums->totals[index] += weight * count;
        sums->common_changes[index] += is_complete ? change * count : 0;
        for (size_t i = 0; !is_complete && i < pattern.length; i++)
            sums->changes[get_entry_rater(pattern.entries[i]) * sums->width + index] +=
                change * count;
    }
}

static void add_pattern(LeaveOneOutSums *sums, size_t id, double multiplier) {
    const KappaWorkspace *workspace = sums->workspace;
    PatternBuffer buffer;
    Pattern pattern = ratings_get_pattern(workspace->ratings, id, &buffer);
    if (!pattern.length)
        return;
    Pattern profile = patterns_get(workspace->profiles, workspace->profile_ids[id]);
    const double count = multiplier * (double)pattern.subject_count;
    const double m = (double)pattern.length;
    const double disagreement = workspace->profile_stats[workspace->profile_ids[id]].disagreement;
    SubjectWeights with = get_subject_weights(sums->coefficient, m);
    SubjectWeights without = get_subject_weights(sums->coefficient, m - 1);
    sums->totals[SUM_DISAGREEMENT] += count * with.subject * disagreement;
    sums->totals[SUM_WEIGHT] += count * with.subject;
    add_share_changes(sums, pattern, profile, count * with.rating,
                      count * (without.rating - with.rating));

    /* The sum of the distances over ordered pairs loses twice those of the rating left out. */
    const double *distance_sums = sum_distances_within(workspace, profile, m);
    const double pair_weight = m > 2 ? count * without.subject / ((m - 1) * (m - 2)) : 0;
    const double base_change = disagreement * (pair_weight * m * (m - 1) - count * with.subject);
    for (size_t i = 0; i < pattern.length; i++) {
        double *changes = sums->changes + get_entry_rater(pattern.entries[i]) * sums->width;
        size_t category = get_entry_category(pattern.entries[i]);
        changes[SUM_DISAGREEMENT] += base_change - 2 * pair_weight * distance_sums[category];
        changes[SUM_WEIGHT] += count * (without.subject - with.subject);
        changes[SUM_SHARES + category] -= count * without.rating;
    }
}

static double compute_quadratic_form(const LeaveOneOutSums *sums, const double *shares) {
    const size_t q = sums->workspace->category_count;
    multiply_distances(&sums->workspace->distances, shares, sums->scratch + 2 * q);
    return dot(shares, sums->scratch + 2 * q, q);
}

/* Sums the first SCREENED_PATTERNS patterns, which include the frequent ones, and then one in
 * `stride`. */
static bool compute_sums(LeaveOneOutSums *sums, size_t stride, Arena *arena) {
    const KappaWorkspace *workspace = sums->workspace;
    const size_t q = workspace->category_count;
    sums->width = SUM_SHARES + q;
    sums->totals = NEW(arena, double, sums->width);
    sums->common_changes = NEW(arena, double, sums->width);
    sums->changes = allocate_matrix(arena, workspace->ratings->rater_count, sums->width);
    sums->scratch = NEW(arena, double, 3 * q);
    sums->pooled_shares = NEW(arena, double, q);
    if (arena->failed)
        return false;
    for (size_t id = 0, step = 1; id < workspace->pattern_count; id += step) {
        step = id < SCREENED_PATTERNS ? 1 : stride;
        add_pattern(sums, id, (double)step);
    }
    for (size_t rater = 0; rater < workspace->ratings->rater_count; rater++) {
        if (sums->coefficient != ACCORD_CONGER || workspace->rater_subject_counts[rater] == 0)
            continue;
        compute_rater_shares(workspace, rater, sums->scratch);
        subtract_scaled(sums->pooled_shares, sums->scratch, -1, q);
        sums->own_distances += compute_quadratic_form(sums, sums->scratch);
    }
    return true;
}

#define NO_RATER SIZE_MAX

static double compute_conger_chance(const LeaveOneOutSums *sums, size_t rater) {
    const size_t q = sums->workspace->category_count;
    double *pooled = memcpy(sums->scratch, sums->pooled_shares, q * sizeof *pooled);
    double own_distances = sums->own_distances;
    double k = (double)sums->workspace->rater_count;
    if (rater != NO_RATER) {
        compute_rater_shares(sums->workspace, rater, pooled + q);
        subtract_scaled(pooled, pooled + q, 1, q);
        own_distances -= compute_quadratic_form(sums, pooled + q);
        k--;
    }
    return (compute_quadratic_form(sums, pooled) - own_distances) / (k * (k - 1));
}

/* Returns the coefficient without `rater`, who may be NO_RATER. */
static double evaluate_without(const LeaveOneOutSums *sums, size_t rater) {
    const size_t q = sums->workspace->category_count;
    const bool is_left_out = rater != NO_RATER;
    const double *changes = sums->changes + (is_left_out ? rater * sums->width : 0);
    double weight = sums->totals[SUM_WEIGHT] + is_left_out * changes[SUM_WEIGHT];
    double observed =
        (sums->totals[SUM_DISAGREEMENT] + is_left_out * changes[SUM_DISAGREEMENT]) / weight;
    double *shares = sums->scratch;
    double total = 0;
    for (size_t c = 0, i = SUM_SHARES; c < q; c++, i++)
        total += shares[c] = sums->totals[i] + is_left_out * (changes[i] + sums->common_changes[i]);
    for (size_t c = 0; c < q; c++)
        shares[c] /= total;
    compute_chance_scores(sums->workspace, sums->coefficient, shares, shares + q);
    double expected = dot(shares, shares + q, q);
    if (sums->coefficient == ACCORD_CONGER)
        expected = compute_conger_chance(sums, rater);
    if (sums->coefficient == ACCORD_KRIPPENDORFF)
        observed *= 1 - 1 / weight;
    return weight > 0.5 && expected > 1e-12 ? 1 - fmax(0, observed) / expected : NAN;
}

static bool refit_without(const KappaWorkspace *workspace, const SubjectSample *sample,
                          const bool *is_selected, accord_coefficient coefficient, double *value) {
    accord_ratings *ratings = tally_selected_raters(sample, is_selected, workspace->category_count);
    if (!ratings)
        return false;
    KappaWorkspace others;
    CoefficientFit fit = {.value = NAN};
    const accord_kappa_options by_ranks = {.weights = ACCORD_WEIGHTS_RANKS};
    accord_status status =
        workspace->distances.weights == ACCORD_WEIGHTS_RANKS
            ? workspace_prepare(&others, ratings, &by_ranks)
            : workspace_prepare_with_distances(&others, ratings, &workspace->distances);
    if (!status && !fit_coefficient(&others, coefficient, &fit))
        status = ACCORD_NO_MEMORY;
    *value = fit.value;
    workspace_free(&others);
    accord_ratings_free(ratings);
    return status != ACCORD_NO_MEMORY;
}

/* Two remaining raters drop the subjects that only one of them rated, and ranks depend on whose
 * ratings are counted. On a large input the ranks are held fixed. */
static bool needs_refit(const KappaWorkspace *workspace) {
    double k = (double)workspace->rater_count;
    double mean_size = workspace->all.rating_count / workspace->all.subject_count;
    if (workspace->distances.weights == ACCORD_WEIGHTS_RANKS &&
        k * mean_size * (double)workspace->pattern_count <= MAX_REFITTED_RATINGS)
        return true;
    return k == 3 && mean_size < 3;
}

static bool refit_all(const KappaWorkspace *workspace, accord_coefficient coefficient,
                      double *values, Arena *arena) {
    const size_t rater_count = workspace->ratings->rater_count;
    SubjectSample sample;
    bool *is_selected = NEW(arena, bool, rater_count);
    bool is_fitted = is_selected && copy_patterns_to_sample(workspace->ratings, arena, &sample);
    if (is_fitted)
        memset(is_selected, true, rater_count);
    for (size_t rater = 0; is_fitted && rater < rater_count; rater++) {
        is_selected[rater] = false;
        if (workspace->rater_subject_counts[rater] > 0)
            is_fitted = refit_without(workspace, &sample, is_selected, coefficient, &values[rater]);
        is_selected[rater] = true;
    }
    return is_fitted;
}

bool compute_leave_one_out(KappaWorkspace *workspace, accord_coefficient coefficient,
                           double *values) {
    LeaveOneOutSums sums = {.workspace = select_workspace(workspace, coefficient),
                            .coefficient = coefficient};
    const bool is_refitted = needs_refit(sums.workspace);
    Arena arena = {0};
    bool is_computed = is_refitted ? refit_all(sums.workspace, coefficient, values, &arena)
                                   : compute_sums(&sums, 1, &arena);
    for (size_t rater = 0; is_computed && rater < workspace->ratings->rater_count; rater++) {
        if (workspace->rater_subject_counts[rater] == 0)
            values[rater] = NAN;
        else if (!is_refitted)
            values[rater] = evaluate_without(&sums, rater);
    }
    arena_free(&arena);
    return is_computed;
}

bool screen_leave_one_out(KappaWorkspace *workspace, accord_coefficient coefficient, double *gain) {
    LeaveOneOutSums sums = {.workspace = select_workspace(workspace, coefficient),
                            .coefficient = coefficient};
    Arena arena = {0};
    bool is_computed =
        compute_sums(&sums, 1 + workspace->pattern_count / SCREENED_PATTERNS, &arena);
    double best = -INFINITY;
    for (size_t rater = 0; is_computed && rater < workspace->ratings->rater_count; rater++)
        if (workspace->rater_subject_counts[rater] > 0)
            best = fmax(best, evaluate_without(&sums, rater));
    *gain = is_computed ? best - evaluate_without(&sums, NO_RATER) : 0;
    arena_free(&arena);
    return is_computed;
}
