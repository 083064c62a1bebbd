#include "stats/kappa/targets.h"

#include "stats/estimate.h"

CategoryFeatures compute_profile_features(const KappaWorkspace *workspace, size_t id,
                                          const CategoryFeatures *features) {
    Pattern profile = patterns_get(workspace->profiles, id);
    ProfileStats profile_stats = workspace->profile_stats[id];
    CategoryFeatures sum = {{0}};
    for (size_t i = 0; i < profile.length; i++)
        for (size_t f = CHANCE; f < FEATURE_COUNT; f++)
            sum.of[f] += get_entry_count(profile.entries[i]) *
                         features[get_entry_category(profile.entries[i])].of[f];
    for (size_t f = CHANCE; f < FEATURE_COUNT; f++)
        sum.of[f] /= profile_stats.size;
    sum.of[ONE] = 1;
    sum.of[SINGLE] = profile_stats.size == 1;
    sum.of[DISAGREEMENT] = profile_stats.disagreement;
    return sum;
}

RatingDistribution describe_distribution(const double *shares, const CategoryFeatures *features,
                                         const Distances *distances, double *scratch) {
    size_t category_count = distances->category_count;
    RatingDistribution distribution = {
        .shares = shares, .category_count = category_count, .features = features};
    multiply_distances(distances, shares, scratch);
    for (size_t c = 0; c < category_count; c++) {
        CategoryFeatures rating = features[c];
        rating.of[DISAGREEMENT] = scratch[c];
        moments_add(&distribution.covariances, rating.of, shares[c]);
        for (size_t other = 0; distances->matrix && other < category_count; other++)
            distribution.pair_variance +=
                shares[c] * shares[other] * square(get_distance(distances, c, other));
    }
    memcpy(distribution.means, distribution.covariances.at[ONE], sizeof distribution.means);
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        for (size_t j = i; j < FEATURE_COUNT; j++)
            distribution.covariances.at[i][j] -= distribution.means[i] * distribution.means[j];
    if (!distances->matrix)
        distribution.pair_variance = distribution.means[DISAGREEMENT];
    distribution.pair_variance -= square(distribution.means[DISAGREEMENT]);
    return distribution;
}

Moments compute_unanimous_moments(const double *shares, const CategoryFeatures *features,
                                  size_t category_count) {
    Moments moments = {{{0}}};
    for (size_t c = 0; c < category_count; c++)
        moments_add(&moments, features[c].of, shares[c]);
    return moments;
}

/* The shares of E are means of m draws; the disagreement is a U-statistic of order two. */
Moments compute_independent_moments(const RatingDistribution *distribution, size_t ratings) {
    double m = (double)ratings;
    Moments moments = {{{0}}};
    moments_add(&moments, distribution->means, 1);
    for (size_t i = CHANCE; i < FEATURE_COUNT; i++) {
        moments.at[DISAGREEMENT][i] += 2 * distribution->covariances.at[DISAGREEMENT][i] / m;
        for (size_t j = i; j < FEATURE_COUNT; j++)
            moments.at[i][j] += distribution->covariances.at[i][j] / m;
    }
    moments.at[DISAGREEMENT][DISAGREEMENT] +=
        (4 * (m - 2) * distribution->covariances.at[DISAGREEMENT][DISAGREEMENT] +
         2 * distribution->pair_variance) /
        (m * (m - 1));
    return moments;
}

static double get_single_fraction(const Margins *margins) {
    return margins->sizes[0].size == 1 ? margins->sizes[0].subject_count / margins->subject_count
                                       : 0;
}

static Moments compute_single_moments(const Margins *margins, const CategoryFeatures *features,
                                      size_t category_count) {
    Moments moments = {{{0}}};
    for (size_t c = 0; c < category_count; c++) {
        CategoryFeatures rating = features[c];
        rating.of[SINGLE] = 1;
        moments_add(&moments, rating.of, get_single_fraction(margins) * margins->shares[c]);
    }
    return moments;
}

Moments compute_upper_target(const Margins *margins, const CategoryFeatures *features,
                             size_t category_count) {
    Moments target = compute_single_moments(margins, features, category_count);
    Moments unanimous = compute_unanimous_moments(margins->shares, features, category_count);
    moments_add_scaled(&target, &unanimous, 1 - get_single_fraction(margins));
    return target;
}

/* The weight of a size's independent patterns once the unanimous ones are removed. */
static double compute_discordant_weight(const Margins *margins, SizeCount count,
                                        const double *shares, size_t category_count) {
    double discordant = 0;
    for (size_t c = 0; c < category_count; c++)
        discordant += shares[c] - pow(shares[c], (double)count.size);
    return discordant > 0 ? count.subject_count / margins->subject_count / discordant : 0;
}

Moments compute_lower_target(const Margins *margins, const RatingDistribution *distribution,
                             double rater_variance) {
    Moments target =
        compute_single_moments(margins, distribution->features, distribution->category_count);
    for (size_t i = 0; i < margins->size_count; i++) {
        SizeCount count = margins->sizes[i];
        if (count.size < 2)
            continue;
        Moments discordant = compute_independent_moments(distribution, count.size);
        discordant.at[CHANCE][CHANCE] += rater_variance;
        for (size_t c = 0; c < distribution->category_count; c++)
            moments_add(&discordant, distribution->features[c].of,
                        -pow(distribution->shares[c], (double)count.size));
        moments_add_scaled(&target, &discordant,
                           compute_discordant_weight(margins, count, distribution->shares,
                                                     distribution->category_count));
    }
    return target;
}

void compute_lower_target_shares(const Margins *margins, const double *draw_shares,
                                 size_t category_count, double *shares) {
    for (size_t c = 0; c < category_count; c++)
        shares[c] = get_single_fraction(margins) * margins->shares[c];
    for (size_t i = 0; i < margins->size_count; i++) {
        SizeCount count = margins->sizes[i];
        double weight = compute_discordant_weight(margins, count, draw_shares, category_count);
        for (size_t c = 0; c < category_count; c++)
            shares[c] += weight * (draw_shares[c] - pow(draw_shares[c], (double)count.size));
    }
}
