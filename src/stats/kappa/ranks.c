#include "stats/kappa/ranks.h"

#include "stats/estimate.h"
#include "stats/linear.h"

/* The derivative of the coefficient by each category's position. The positions change the observed
 * disagreement, and the expected one through the mean distance between categories. */
static void compute_slopes(const KappaWorkspace *workspace, CoefficientPoint point,
                           double *slopes) {
    size_t q = workspace->category_count;
    const double *positions = workspace->distances.positions;
    double centre = 0;
    for (size_t c = 0; c < q; c++)
        centre += positions[c] / (double)q;
    double through_mean = (1 - point.coefficient) * (1 - point.expected) /
                          (1 - compute_mean_distance(&workspace->distances));
    for (size_t c = 0; c < q; c++)
        slopes[c] = through_mean * 4 * (positions[c] - centre) / (double)q / point.expected;
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++) {
        Pattern profile = patterns_get(workspace->profiles, id);
        double size = workspace->profile_stats[id].size;
        double mean = sum_over_ratings(profile, positions) / size;
        double weight =
            (double)profile.subject_count / workspace->paired.subject_count / point.expected;
        for (size_t i = 0; size > 1 && i < profile.length; i++) {
            size_t c = get_entry_category(profile.entries[i]);
            slopes[c] -= weight * 4 * get_entry_count(profile.entries[i]) * (positions[c] - mean) /
                         (size - 1);
        }
    }
}

/* Turns the slopes into the influence of one rating in each category. It raises the ranks above
 * its own by 1 and its own by a half, and stretches the range that the positions are divided by. */
static void compute_rating_influences(const KappaWorkspace *workspace, double *slopes) {
    size_t last = workspace->category_count - 1;
    const double *totals = workspace->paired.totals;
    double range = workspace->paired.rating_count - (totals[0] + totals[last]) / 2;
    double stretch = dot(slopes, workspace->distances.positions, workspace->category_count);
    double above = 0;
    for (size_t c = last + 1; c-- > 0;) {
        double own = slopes[c];
        slopes[c] = (above + own / 2 - stretch * (c == 0 || c == last ? 0.5 : 1)) *
                    workspace->paired.subject_count / range;
        above += own;
    }
}

double compute_rank_variance(const KappaWorkspace *workspace, CoefficientPoint point,
                             const CategoryFeatures *features, double *scratch) {
    if (workspace->distances.weights != ACCORD_WEIGHTS_RANKS || !(point.observed > 0))
        return 0;
    compute_slopes(workspace, point, scratch);
    compute_rating_influences(workspace, scratch);
    double sum = 0;
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++) {
        if (workspace->profile_stats[id].size < 2)
            continue;
        Pattern profile = patterns_get(workspace->profiles, id);
        CategoryFeatures subject = compute_profile_features(workspace, id, features);
        /* Up to a constant, which the other influence cancels because its mean is 0. */
        double direct =
            (2 * (1 - point.coefficient) * subject.of[CHANCE] - subject.of[DISAGREEMENT]) /
            point.expected;
        double through_ranks = sum_over_ratings(profile, scratch);
        sum += (double)profile.subject_count * through_ranks * (through_ranks + 2 * direct);
    }
    return fmax(0, sum / workspace->paired.subject_count);
}
