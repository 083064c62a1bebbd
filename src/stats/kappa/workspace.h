/* A KappaWorkspace holds what the coefficients share for one tally: each profile with its size and
 * its disagreement, the distances between categories, and the Margins that define chance agreement.
 */
#ifndef ACCORD_STATS_KAPPA_WORKSPACE_H
#define ACCORD_STATS_KAPPA_WORKSPACE_H

#include "stats/kappa/weights.h"
#include "tally/ratings.h"

typedef struct {
    double size;         /* number of ratings */
    double disagreement; /* mean distance between two ratings */
} ProfileStats;

typedef struct {
    size_t size;
    double subject_count;
} SizeCount;

/* A set of subjects: all those used, or those rated twice or more. */
typedef struct {
    double subject_count, rating_count;
    double *shares; /* by category: the mean over subjects of its share of their ratings */
    double *totals; /* by category: its ratings */
    SizeCount *sizes;
    size_t size_count;
} Margins;

typedef struct KappaWorkspace {
    Arena arena;
    const accord_ratings *ratings;
    size_t pattern_count, category_count, rater_count;
    bool has_two_raters;
    const PatternTable *profiles;
    Profiles own_profiles; /* of a tally that is still open */
    ProfileStats *profile_stats;
    const uint32_t *profile_ids; /* by named pattern; NO_ID if it is not used */
    Distances distances;
    Margins all, paired;
    double discordant_count; /* subjects that are not unanimous */
    /* Ratings by rater and category, and by rater. Both are NULL if `raters_reason` is set. */
    double *rater_totals, *rater_subject_counts;
    accord_reason raters_reason;
    /* With ordinal weights, the same tally under alpha's ordinal metric; else NULL. */
    struct KappaWorkspace *alpha_workspace;
    double *scratch;
    Entry *profile_scratch; /* one entry per category */
    uint16_t
        *profile_indices; /* by category: its index in `profile_scratch`, from 1; kept zeroed */
} KappaWorkspace;

/* Fills `workspace` from `ratings`, which must outlive it, with the weights of `options`. Refuses
 * fewer than two subjects, no subject rated twice, and unsuitable weights. Free it in any case. */
accord_status workspace_prepare(KappaWorkspace *workspace, const accord_ratings *ratings,
                                const accord_kappa_options *options);
/* As workspace_prepare, with the `distances` of another workspace, which must outlive it. */
accord_status workspace_prepare_with_distances(KappaWorkspace *workspace,
                                               const accord_ratings *ratings,
                                               const Distances *distances);
void workspace_free(KappaWorkspace *workspace);

/* Returns the workspace, `workspace` or its alpha_workspace, whose distances `coefficient` uses. */
static inline KappaWorkspace *select_workspace(KappaWorkspace *workspace,
                                               accord_coefficient coefficient) {
    return coefficient == ACCORD_KRIPPENDORFF && workspace->alpha_workspace
               ? workspace->alpha_workspace
               : workspace;
}

/* Returns the profile of the named `pattern`, in no particular order, valid until the next call. */
Pattern build_profile(const KappaWorkspace *workspace, Pattern pattern);
/* Returns the mean distance between two of the `size` ratings of `profile`; 0 for one rating. */
double compute_disagreement(const KappaWorkspace *workspace, Pattern profile, double size);

/* Returns, for each category of `profile`, the sum of its distances from the profile's `size`
 * ratings. The values are in workspace->scratch, valid until the next call. */
const double *sum_distances_within(const KappaWorkspace *workspace, Pattern profile, double size);

/* Returns the sum, over the ratings of `profile`, of values[category]. */
static inline double sum_over_ratings(Pattern profile, const double *values) {
    double sum = 0;
    for (size_t i = 0; i < profile.length; i++)
        sum += get_entry_count(profile.entries[i]) * values[get_entry_category(profile.entries[i])];
    return sum;
}

#endif
