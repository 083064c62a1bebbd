/* Moments of ideal populations, in closed form: those whose raters always agree, and those whose
 * raters rate independently. The calibrated interval moves toward them; a plan mixes them. */
#ifndef ACCORD_STATS_KAPPA_TARGETS_H
#define ACCORD_STATS_KAPPA_TARGETS_H

#include "stats/kappa/moments.h"
#include "stats/kappa/workspace.h"

/* The value of each feature for a subject whose ratings all fall in one category. For any other
 * subject the three shares of E are the means of these over its ratings. */
typedef struct {
    double of[FEATURE_COUNT];
} CategoryFeatures;

/* Returns the features of a subject with the profile at index `id`, from those by category. */
CategoryFeatures compute_profile_features(const KappaWorkspace *workspace, size_t id,
                                          const CategoryFeatures *features);

/* The distribution of one rating drawn from `shares`. */
typedef struct {
    const double *shares;
    size_t category_count;
    const CategoryFeatures *features;
    /* Covariances for one rating; its disagreement is its mean distance from another. */
    double means[FEATURE_COUNT];
    Moments covariances;
    double pair_variance; /* of the distance between two ratings */
} RatingDistribution;

/* Returns the distribution with these `shares` and `features` by category. `scratch` holds one
 * value per category. */
RatingDistribution describe_distribution(const double *shares, const CategoryFeatures *features,
                                         const Distances *distances, double *scratch);

/* Returns the moments of unanimous subjects whose category is drawn from `shares`. */
Moments compute_unanimous_moments(const double *shares, const CategoryFeatures *features,
                                  size_t category_count);
/* Returns the moments of subjects that each have `ratings` independent draws from `distribution`.
 */
Moments compute_independent_moments(const RatingDistribution *distribution, size_t ratings);

/* The targets for subjects rated as often as those of `margins`. The lower one draws ratings
 * independently and removes the unanimous patterns. `rater_variance` is what the differences
 * between raters add to the variance of CHANCE there. */
Moments compute_upper_target(const Margins *margins, const CategoryFeatures *features,
                             size_t category_count);
Moments compute_lower_target(const Margins *margins, const RatingDistribution *distribution,
                             double rater_variance);
/* Sets `shares` to the category shares of the lower target whose ratings follow `draw_shares`. */
void compute_lower_target_shares(const Margins *margins, const double *draw_shares,
                                 size_t category_count, double *shares);

#endif
