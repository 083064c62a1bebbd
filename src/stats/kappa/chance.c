#include "stats/kappa/chance.h"

#include "stats/estimate.h"
#include "stats/kappa/ranks.h"
#include "stats/linear.h"

void compute_chance_scores(const KappaWorkspace *workspace, accord_coefficient coefficient,
                           const double *shares, double *scores) {
    if (coefficient <= ACCORD_FLEISS || coefficient == ACCORD_KRIPPENDORFF) {
        multiply_distances(&workspace->distances, shares, scores);
        return;
    }
    double q = (double)workspace->category_count;
    double uniform =
        coefficient == ACCORD_PERCENT ? 1 : compute_mean_distance(&workspace->distances);
    for (size_t c = 0; c < workspace->category_count; c++) {
        if (coefficient == ACCORD_GWET && q > 1)
            scores[c] = 1 - (1 - uniform) * q / (q - 1) * (1 - shares[c]);
        else
            scores[c] = uniform;
    }
}

static Moments normalize_moments(const Moments *sums) {
    Moments moments;
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        for (size_t j = 0; j < FEATURE_COUNT; j++)
            moments.at[i][j] = sums->at[i][j] / sums->at[ONE][ONE];
    return moments;
}

static Moments compute_observed_moments(const KappaWorkspace *workspace, const Margins *margins,
                                        const CategoryFeatures *features) {
    Moments sums = {{{0}}};
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++)
        if (margins == &workspace->all || workspace->profile_stats[id].size > 1)
            moments_add(&sums, compute_profile_features(workspace, id, features).of,
                        (double)patterns_get(workspace->profiles, id).subject_count);
    return normalize_moments(&sums);
}

/* Conger (1980): each rater is paired with the mean of the other raters' margins. */
typedef struct {
    double expected;
    double *scores;  /* by rater and category: what a rating adds to its subject's share of E */
    double *average; /* by category: the mean over raters of its distance from the others */
    double rater_variance;
} RaterChance;

void compute_rater_shares(const KappaWorkspace *workspace, size_t rater, double *shares) {
    for (size_t c = 0; c < workspace->category_count; c++)
        shares[c] = workspace->rater_totals[rater * workspace->category_count + c] /
                    workspace->rater_subject_counts[rater];
}

static double compute_weighted_variance(const double *shares, const double *values, size_t size) {
    double mean = dot(shares, values, size);
    double variance = 0;
    for (size_t i = 0; i < size; i++)
        variance += shares[i] * square(values[i] - mean);
    return variance;
}

static bool compute_rater_chance(KappaWorkspace *workspace, RaterChance *chance) {
    size_t q = workspace->category_count;
    double k = (double)workspace->rater_count;
    chance->scores = allocate_matrix(&workspace->arena, workspace->ratings->rater_count, q);
    double *pooled = NEW(&workspace->arena, double, 5 * q);
    if (!chance->scores || !pooled)
        return false;
    double *own = pooled + q;
    double *from_all = own + q;
    double *departures = from_all + q;
    chance->average = departures + q;
    for (size_t rater = 0; rater < workspace->ratings->rater_count; rater++) {
        if (workspace->rater_subject_counts[rater] == 0)
            continue;
        compute_rater_shares(workspace, rater, own);
        for (size_t c = 0; c < q; c++)
            pooled[c] += own[c];
    }
    multiply_distances(&workspace->distances, pooled, from_all);
    for (size_t c = 0; c < q; c++)
        chance->average[c] = from_all[c] / k;
    for (size_t rater = 0; rater < workspace->ratings->rater_count; rater++) {
        if (workspace->rater_subject_counts[rater] == 0)
            continue;
        double *scores = chance->scores + rater * q;
        compute_rater_shares(workspace, rater, own);
        multiply_distances(&workspace->distances, own, scores);
        for (size_t c = 0; c < q; c++)
            scores[c] = (from_all[c] - scores[c]) / (k - 1);
        double expected = dot(own, scores, q);
        chance->expected += expected / k;
        for (size_t c = 0; c < q; c++) {
            departures[c] = scores[c] - chance->average[c];
            scores[c] = (scores[c] - expected) * workspace->all.subject_count /
                        workspace->rater_subject_counts[rater] / k;
        }
        chance->rater_variance +=
            compute_weighted_variance(workspace->all.shares, departures, q) / square(k);
    }
    return true;
}

/* Only CHANCE depends on who gave which rating, so the patterns of a profile are summed first. */
static bool compute_rater_moments(KappaWorkspace *workspace, const RaterChance *chance,
                                  const CategoryFeatures *features, Moments *moments) {
    double *shares = NEW(&workspace->arena, double, patterns_get_count(workspace->profiles));
    if (!shares)
        return false;
    double squares = 0;
    PatternBuffer buffer;
    for (size_t id = 0; id < workspace->pattern_count; id++) {
        if (workspace->profile_ids[id] == NO_ID)
            continue;
        Pattern pattern = ratings_get_pattern(workspace->ratings, id, &buffer);
        double share = chance->expected;
        for (size_t i = 0; i < pattern.length; i++)
            share +=
                chance->scores[get_entry_rater(pattern.entries[i]) * workspace->category_count +
                               get_entry_category(pattern.entries[i])];
        shares[workspace->profile_ids[id]] += (double)pattern.subject_count * share;
        squares += (double)pattern.subject_count * square(share);
    }
    Moments sums = {{{0}}};
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++) {
        double subject_count = (double)patterns_get(workspace->profiles, id).subject_count;
        CategoryFeatures subject = compute_profile_features(workspace, id, features);
        subject.of[CHANCE] = shares[id] / subject_count;
        moments_add(&sums, subject.of, subject_count);
    }
    sums.at[CHANCE][CHANCE] = squares;
    *moments = normalize_moments(&sums);
    return true;
}

static void set_feature(CategoryFeatures *features, Feature feature, const double *values,
                        size_t category_count) {
    for (size_t c = 0; c < category_count; c++) {
        features[c].of[ONE] = 1;
        features[c].of[feature] = values[c];
    }
}

bool compute_populations(KappaWorkspace *workspace, accord_coefficient coefficient,
                         const Margins *margins, Populations *populations) {
    size_t q = workspace->category_count;
    CategoryFeatures *features = NEW(&workspace->arena, CategoryFeatures, q);
    double *draw_shares = NEW(&workspace->arena, double, 4 * q);
    if (!features || !draw_shares)
        return false;
    double *lower_shares = draw_shares + q;
    double *scores = lower_shares + q;
    for (size_t c = 0; c < q; c++)
        draw_shares[c] = coefficient <= ACCORD_FLEISS ? margins->shares[c] : 1 / (double)q;
    double *observed_scores = scores + q;
    compute_chance_scores(workspace, coefficient, margins->shares, observed_scores);
    populations->scores = (ChanceScores){.by_category = observed_scores};
    set_feature(features, CHANCE, observed_scores, q);
    set_feature(features, CHANCE_UPPER, observed_scores, q);
    compute_lower_target_shares(margins, draw_shares, q, lower_shares);
    compute_chance_scores(workspace, coefficient, lower_shares, scores);
    set_feature(features, CHANCE_LOWER, scores, q);

    RaterChance raters = {0};
    if (coefficient <= ACCORD_CONGER) {
        if (!compute_rater_chance(workspace, &raters) ||
            !compute_rater_moments(workspace, &raters, features, &populations->observed))
            return false;
        populations->scores = (ChanceScores){.by_rater = raters.scores};
        set_feature(features, CHANCE, raters.average, q);
    } else {
        populations->observed = compute_observed_moments(workspace, margins, features);
    }
    populations->max_distance = 0;
    for (size_t c = 0; coefficient <= ACCORD_FLEISS && c < q; c++)
        if (margins->shares[c] > 0)
            populations->max_distance = fmax(populations->max_distance, features[c].of[CHANCE]);
    RatingDistribution distribution =
        describe_distribution(draw_shares, features, &workspace->distances, scores);
    populations->upper = compute_upper_target(margins, features, q);
    populations->lower[0] = compute_lower_target(margins, &distribution, raters.rater_variance);
    populations->lower_count = 1;
    /* Uniform draws may agree as much as the raters did, with far less variance. */
    if (coefficient >= ACCORD_BRENNAN_PREDIGER && workspace->discordant_count > 0) {
        distribution =
            describe_distribution(margins->shares, features, &workspace->distances, scores);
        populations->lower[populations->lower_count++] =
            compute_lower_target(margins, &distribution, 0);
    }
    populations->rank_variance =
        coefficient <= ACCORD_FLEISS
            ? 0
            : compute_rank_variance(workspace, evaluate_moments(&populations->observed), features,
                                    scores);
    return true;
}

bool compute_pooled_moments(KappaWorkspace *workspace, Moments *moments, ChanceScores *scores) {
    size_t q = workspace->category_count;
    CategoryFeatures *features = NEW(&workspace->arena, CategoryFeatures, q);
    double *shares = NEW(&workspace->arena, double, 2 * q);
    if (!features || !shares)
        return false;
    double ratings = workspace->paired.rating_count;
    for (size_t c = 0; c < q; c++)
        shares[c] = workspace->paired.totals[c] / ratings;
    multiply_distances(&workspace->distances, shares, shares + q);
    *scores = (ChanceScores){.by_category = shares + q};
    set_feature(features, CHANCE, shares + q, q);
    double expected = dot(shares, shares + q, q);
    double observed = 0;
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++)
        observed += (double)patterns_get(workspace->profiles, id).subject_count *
                    workspace->profile_stats[id].size * workspace->profile_stats[id].disagreement /
                    ratings;

    Moments sums = {{{0}}};
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++) {
        if (workspace->profile_stats[id].size < 2)
            continue;
        CategoryFeatures subject = compute_profile_features(workspace, id, features);
        double weight =
            workspace->profile_stats[id].size * workspace->paired.subject_count / ratings;
        subject.of[DISAGREEMENT] = weight * subject.of[DISAGREEMENT] - observed * (weight - 1);
        subject.of[CHANCE] = weight * subject.of[CHANCE] - expected * (weight - 1);
        moments_add(&sums, subject.of, (double)patterns_get(workspace->profiles, id).subject_count);
    }
    *moments = normalize_moments(&sums);
    return true;
}
