/* Where the disagreement is: by category, by rater and by pair of raters.
 *
 * A Comparison of two sources of ratings, two raters or one rater and the others, is stored as
 * their two margins of q counts, and then the sum of the distances between paired ratings. */
#ifndef ACCORD_STATS_KAPPA_DETAILS_H
#define ACCORD_STATS_KAPPA_DETAILS_H

#include "base/runtime.h"
#include "stats/kappa/sample.h"
#include "stats/kappa/workspace.h"

/* A request for the intervals of the pairs of raters. */
typedef struct {
    double level;
    const SubjectSample *sample; /* may be NULL if subjects are not clustered */
    accord_estimate *estimates;  /* the result, beside details->pairs; the caller frees it */
} PairIntervals;

/* These fill their part of `details` from `workspace`, and return false if memory runs out. */
bool describe_categories(const KappaWorkspace *workspace, accord_kappa_details *details);
/* Does nothing without three named raters. `runtime` and `intervals` may be NULL. */
bool describe_raters(const KappaWorkspace *workspace, const Runtime *runtime,
                     accord_kappa_details *details, PairIntervals *intervals);
/* The part of describe_raters on pairs. */
bool describe_pairs(const KappaWorkspace *workspace, const Runtime *runtime,
                    accord_kappa_details *details, PairIntervals *intervals);

static inline size_t get_comparison_size(const KappaWorkspace *workspace) {
    return 2 * workspace->category_count + 1;
}

/* Returns Cohen's kappa of `comparison`, labelled with the raters `first` and `second`. `scratch`
 * holds one value per category. */
accord_rater_detail compute_comparison_kappa(const KappaWorkspace *workspace,
                                             const double *comparison, size_t first, size_t second,
                                             double *scratch);
/* Orders two accord_rater_detail for qsort: by ascending kappa, NaN last, and then by raters. */
int compare_rater_details(const void *left, const void *right);

#endif
