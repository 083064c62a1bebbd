/* Cohen's kappa of each rater against all the others. */
#include "stats/kappa/details.h"

#include "stats/estimate.h"
#include "stats/linear.h"

#include <stdlib.h>

accord_rater_detail compute_comparison_kappa(const KappaWorkspace *workspace,
                                             const double *comparison, size_t first, size_t second,
                                             double *scratch) {
    size_t q = workspace->category_count;
    double subject_count = 0;
    for (size_t c = 0; c < q; c++)
        subject_count += comparison[c];
    if (subject_count == 0)
        return (accord_rater_detail){first, second, 0, NAN, NAN};
    multiply_distances(&workspace->distances, comparison, scratch);
    double expected = dot(comparison + q, scratch, q) / subject_count;
    double observed = comparison[2 * q];
    return (accord_rater_detail){first, second, subject_count, 1 - observed / subject_count,
                                 expected > 1e-12 ? 1 - observed / expected : NAN};
}

int compare_rater_details(const void *left, const void *right) {
    const accord_rater_detail *a = left;
    const accord_rater_detail *b = right;
    /* Rounded, so that the order of a sum cannot break a tie. */
    double x = isnan(a->kappa) ? INFINITY : round(a->kappa * 1e12);
    double y = isnan(b->kappa) ? INFINITY : round(b->kappa * 1e12);
    if (x != y)
        return x < y ? -1 : 1;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->second < b->second ? -1 : a->second > b->second;
}

/* Pairs each rating with the subject's other ratings, which have a total weight of 1. A subject
 * that everyone rated is added once to `common`, not to each rater's second margin. */
static void accumulate_rater_vs_rest(const KappaWorkspace *workspace, Pattern pattern,
                                     Pattern profile, double *comparisons, double *common) {
    const size_t q = workspace->category_count;
    const size_t size = get_comparison_size(workspace);
    double subject_count = (double)pattern.subject_count;
    double pair_weight = subject_count / (double)(pattern.length - 1);
    const double *distance_sums = sum_distances_within(workspace, profile, (double)pattern.length);
    bool is_complete = pattern.length == workspace->rater_count;
    for (size_t j = 0; j < profile.length; j++) {
        size_t category = get_entry_category(profile.entries[j]);
        double ratings = pair_weight * get_entry_count(profile.entries[j]);
        common[category] += is_complete ? ratings : 0;
        for (size_t i = 0; !is_complete && i < pattern.length; i++)
            comparisons[get_entry_rater(pattern.entries[i]) * size + q + category] += ratings;
    }
    for (size_t i = 0; i < pattern.length; i++) {
        double *comparison = comparisons + get_entry_rater(pattern.entries[i]) * size;
        size_t category = get_entry_category(pattern.entries[i]);
        comparison[category] += subject_count;
        comparison[2 * q] += pair_weight * distance_sums[category];
        comparison[q + category] -= pair_weight;
    }
}

static bool compare_with_others(const KappaWorkspace *workspace, Arena *arena,
                                accord_kappa_details *details) {
    const accord_ratings *ratings = workspace->ratings;
    double *comparisons =
        allocate_matrix(arena, ratings->rater_count, get_comparison_size(workspace));
    double *common = NEW(arena, double, workspace->category_count);
    double *scratch = NEW(arena, double, workspace->category_count);
    details->raters = calloc(ratings->rater_count, sizeof *details->raters);
    if (arena->failed || !details->raters)
        return false;
    PatternBuffer buffer;
    for (size_t id = 0; id < workspace->pattern_count; id++) {
        Pattern pattern = ratings_get_pattern(ratings, id, &buffer);
        if (pattern.length > 1)
            accumulate_rater_vs_rest(workspace, pattern,
                                     patterns_get(workspace->profiles, workspace->profile_ids[id]),
                                     comparisons, common);
    }
    for (size_t rater = 0; rater < ratings->rater_count; rater++) {
        if (workspace->rater_subject_counts[rater] == 0)
            continue;
        double *comparison = comparisons + rater * get_comparison_size(workspace);
        subtract_scaled(comparison + workspace->category_count, common, -1,
                        workspace->category_count);
        details->raters[details->rater_count++] =
            compute_comparison_kappa(workspace, comparison, rater, rater, scratch);
    }
    qsort(details->raters, details->rater_count, sizeof *details->raters, compare_rater_details);
    return true;
}

bool describe_raters(const KappaWorkspace *workspace, const Runtime *runtime,
                     accord_kappa_details *details, PairIntervals *intervals) {
    if (workspace->has_two_raters || !workspace->rater_totals)
        return true;
    Arena arena = {0};
    bool is_compared = compare_with_others(workspace, &arena, details);
    arena_free(&arena);
    return is_compared && describe_pairs(workspace, runtime, details, intervals);
}
