/* Each coefficient's model of chance agreement, and the moments that follow from it.
 *
 * Populations are the observed subjects and the targets of the calibrated interval. */
#ifndef ACCORD_STATS_KAPPA_CHANCE_H
#define ACCORD_STATS_KAPPA_CHANCE_H

#include "stats/kappa/moments.h"
#include "stats/kappa/workspace.h"

/* How a subject's share of E follows from its ratings: one of the two arrays is NULL. */
typedef struct {
    const double *by_category; /* the share is the mean of these over the subject's ratings */
    const double *by_rater;    /* by rater and category: the share is E plus the sum of these */
} ChanceScores;

typedef struct {
    ChanceScores scores;
    Moments observed, upper;
    Moments lower[2]; /* the interval uses the one that gives the lower limit */
    size_t lower_count;
    double rank_variance;
    /* The greatest distance from a category that was used to the pooled ratings; 0 where chance
     * does not pair ratings. */
    double max_distance;
} Populations;

/* Sets `scores` to the chance disagreement of one rating in each category under `coefficient`,
 * given the category `shares`. E is their mean weighted by `shares`. Cohen and Conger give
 * Fleiss's. */
void compute_chance_scores(const KappaWorkspace *workspace, accord_coefficient coefficient,
                           const double *shares, double *scores);
/* Sets `shares` to the fraction of the ratings of `rater`, who has some, in each category. */
void compute_rater_shares(const KappaWorkspace *workspace, size_t rater, double *shares);

/* Fills `populations` for `coefficient`, which is not Krippendorff's, over the subjects of
 * `margins`. Cohen's is computed as Conger's. Returns false if memory runs out. */
bool compute_populations(KappaWorkspace *workspace, accord_coefficient coefficient,
                         const Margins *margins, Populations *populations);

/* Fills `moments` and `scores` for Krippendorff's alpha before its small-sample correction. It
 * weights ratings equally, where the others weight subjects equally. Returns false if memory runs
 * out. */
bool compute_pooled_moments(KappaWorkspace *workspace, Moments *moments, ChanceScores *scores);

#endif
