#include "stats/kappa/workspace.h"

/* Raters times categories, past which the statistics by rater are not computed. */
enum { MAX_RATER_TOTALS = 8000000 };

static bool find_profiles(KappaWorkspace *workspace) {
    const accord_ratings *ratings = workspace->ratings;
    const Profiles *profiles =
        ratings->profiles.ids ? &ratings->profiles : &workspace->own_profiles;
    if (!ratings->is_anonymous && profiles == &workspace->own_profiles &&
        !profiles_build(ratings, ratings_get_min_ratings(ratings), &workspace->own_profiles))
        return false;
    workspace->profiles = ratings->is_anonymous ? &ratings->hashed : &profiles->distinct;
    workspace->profile_ids = profiles->ids;
    return true;
}

static void add_to_margins(Margins *margins, Pattern profile, double size) {
    double subject_count = (double)profile.subject_count;
    margins->subject_count += subject_count;
    margins->rating_count += subject_count * size;
    margins->sizes[(size_t)size].subject_count += subject_count;
    for (size_t i = 0; i < profile.length; i++) {
        double ratings = subject_count * get_entry_count(profile.entries[i]);
        margins->totals[get_entry_category(profile.entries[i])] += ratings;
        margins->shares[get_entry_category(profile.entries[i])] += ratings / size;
    }
}

static bool allocate_margins(KappaWorkspace *workspace, Margins *margins) {
    margins->shares = NEW(&workspace->arena, double, workspace->category_count);
    margins->totals = NEW(&workspace->arena, double, workspace->category_count);
    margins->sizes = NEW(&workspace->arena, SizeCount, workspace->rater_count + 1);
    return margins->shares && margins->totals && margins->sizes;
}

static void finish_margins(const KappaWorkspace *workspace, Margins *margins) {
    for (size_t c = 0; c < workspace->category_count; c++)
        margins->shares[c] /= margins->subject_count;
    for (size_t size = 1; size <= workspace->rater_count; size++)
        if (margins->sizes[size].subject_count > 0)
            margins->sizes[margins->size_count++] =
                (SizeCount){size, margins->sizes[size].subject_count};
}

static bool count_margins(KappaWorkspace *workspace) {
    workspace->profile_stats =
        NEW(&workspace->arena, ProfileStats, patterns_get_count(workspace->profiles));
    if (!workspace->profile_stats || !allocate_margins(workspace, &workspace->all) ||
        !allocate_margins(workspace, &workspace->paired))
        return false;
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++) {
        Pattern profile = patterns_get(workspace->profiles, id);
        double size = 0;
        for (size_t i = 0; i < profile.length; i++)
            size += get_entry_count(profile.entries[i]);
        workspace->profile_stats[id].size = size;
        add_to_margins(&workspace->all, profile, size);
        if (size > 1)
            add_to_margins(&workspace->paired, profile, size);
        if (profile.length > 1)
            workspace->discordant_count += (double)profile.subject_count;
    }
    finish_margins(workspace, &workspace->all);
    finish_margins(workspace, &workspace->paired);
    return true;
}

const double *sum_distances_within(const KappaWorkspace *workspace, Pattern profile, double size) {
    const Distances *distances = &workspace->distances;
    size_t q = workspace->category_count;
    double *distance_sums = workspace->scratch;
    if (distances->positions && profile.length * profile.length > 8 * q) {
        double *counts = memset(distance_sums + q, 0, q * sizeof *distance_sums);
        for (size_t i = 0; i < profile.length; i++)
            counts[get_entry_category(profile.entries[i])] = get_entry_count(profile.entries[i]);
        multiply_distances(distances, counts, distance_sums);
        return distance_sums;
    }
    for (size_t i = 0; i < profile.length; i++) {
        size_t category = get_entry_category(profile.entries[i]);
        double sum = distances->matrix ? 0 : size - get_entry_count(profile.entries[i]);
        for (size_t j = 0; distances->matrix && j < profile.length; j++)
            sum += get_entry_count(profile.entries[j]) *
                   get_distance(distances, category, get_entry_category(profile.entries[j]));
        distance_sums[category] = sum;
    }
    return distance_sums;
}

Pattern build_profile(const KappaWorkspace *workspace, Pattern pattern) {
    Entry *entries = workspace->profile_scratch;
    uint16_t *indices = workspace->profile_indices;
    size_t length = 0;
    for (size_t i = 0; i < pattern.length; i++) {
        size_t category = get_entry_category(pattern.entries[i]);
        if (!indices[category]) {
            entries[length++] = make_entry(0, category);
            indices[category] = (uint16_t)length;
        }
        entries[indices[category] - 1] += make_entry(1, 0);
    }
    for (size_t i = 0; i < length; i++)
        indices[get_entry_category(entries[i])] = 0;
    return (Pattern){entries, length, pattern.subject_count};
}

double compute_disagreement(const KappaWorkspace *workspace, Pattern profile, double size) {
    if (profile.length < 2)
        return 0;
    return sum_over_ratings(profile, sum_distances_within(workspace, profile, size)) /
           (size * (size - 1));
}

static bool add_rater_totals(KappaWorkspace *workspace) {
    const accord_ratings *ratings = workspace->ratings;
    if (ratings->packed && !workspace->has_two_raters) /* no pattern is left out */
        return packed_add_totals(ratings->packed, workspace->category_count,
                                 workspace->rater_totals);
    PatternBuffer buffer;
    for (size_t id = 0; id < workspace->pattern_count; id++)
        if (workspace->profile_ids[id] != NO_ID)
            pattern_add_totals(ratings_get_pattern(ratings, id, &buffer), workspace->category_count,
                               workspace->rater_totals);
    return true;
}

static bool count_raters(KappaWorkspace *workspace) {
    const accord_ratings *ratings = workspace->ratings;
    if (ratings->is_anonymous ||
        ratings->rater_count * workspace->category_count > MAX_RATER_TOTALS) {
        workspace->raters_reason =
            ratings->is_anonymous ? ACCORD_RATERS_UNKNOWN : ACCORD_TOO_MANY_RATERS;
        return true;
    }
    workspace->rater_totals =
        NEW(&workspace->arena, double, ratings->rater_count * workspace->category_count);
    workspace->rater_subject_counts = NEW(&workspace->arena, double, ratings->rater_count);
    if (!workspace->rater_totals || !workspace->rater_subject_counts ||
        !add_rater_totals(workspace))
        return false;
    for (size_t rater = 0; rater < ratings->rater_count; rater++)
        for (size_t c = 0; c < workspace->category_count; c++)
            workspace->rater_subject_counts[rater] +=
                workspace->rater_totals[rater * workspace->category_count + c];
    return true;
}

/* Everything that does not depend on the distances. */
static accord_status count_ratings(KappaWorkspace *workspace, const accord_ratings *ratings) {
    size_t q = ratings->category_count;
    *workspace = (KappaWorkspace){.ratings = ratings,
                                  .pattern_count = ratings_get_pattern_count(ratings),
                                  .category_count = q,
                                  .rater_count = ratings_count_raters(ratings),
                                  .has_two_raters = ratings_get_min_ratings(ratings) == 2};
    workspace->scratch = NEW(&workspace->arena, double, 2 * q);
    workspace->profile_scratch = NEW(&workspace->arena, Entry, q);
    workspace->profile_indices = NEW(&workspace->arena, uint16_t, q);
    if (workspace->arena.failed || !find_profiles(workspace) || !count_margins(workspace) ||
        !count_raters(workspace))
        return ACCORD_NO_MEMORY;
    return workspace->all.subject_count < 2 || workspace->paired.subject_count < 1 ? ACCORD_REFUSED
                                                                                   : ACCORD_OK;
}

static void compute_profile_disagreements(KappaWorkspace *workspace) {
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++)
        workspace->profile_stats[id].disagreement = compute_disagreement(
            workspace, patterns_get(workspace->profiles, id), workspace->profile_stats[id].size);
}

static accord_status prepare_with_weights(KappaWorkspace *workspace, const accord_ratings *ratings,
                                          const accord_kappa_options *options) {
    accord_status status = count_ratings(workspace, ratings);
    if (!status)
        status = distances_build(&workspace->arena, options, workspace->category_count,
                                 workspace->paired.totals, &workspace->distances);
    if (!status)
        compute_profile_disagreements(workspace);
    return status;
}

accord_status workspace_prepare(KappaWorkspace *workspace, const accord_ratings *ratings,
                                const accord_kappa_options *options) {
    accord_status status = prepare_with_weights(workspace, ratings, options);
    if (status || options->weights != ACCORD_WEIGHTS_ORDINAL)
        return status;
    workspace->alpha_workspace = NEW(&workspace->arena, KappaWorkspace, 1);
    if (!workspace->alpha_workspace)
        return ACCORD_NO_MEMORY;
    return prepare_with_weights(workspace->alpha_workspace, ratings,
                                &(accord_kappa_options){.weights = ACCORD_WEIGHTS_RANKS});
}

accord_status workspace_prepare_with_distances(KappaWorkspace *workspace,
                                               const accord_ratings *ratings,
                                               const Distances *distances) {
    accord_status status = count_ratings(workspace, ratings);
    workspace->distances = *distances;
    if (!status)
        compute_profile_disagreements(workspace);
    return status;
}

static void free_own_memory(KappaWorkspace *workspace) {
    profiles_free(&workspace->own_profiles);
    arena_free(&workspace->arena);
}

void workspace_free(KappaWorkspace *workspace) {
    if (workspace->alpha_workspace)
        free_own_memory(workspace->alpha_workspace);
    workspace->alpha_workspace = NULL;
    free_own_memory(workspace);
}
