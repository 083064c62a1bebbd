/* One rater against a panel of reference raters.
 *
 * The rater's rating of a subject is paired with each of the panel's, the pairs having a total
 * weight of 1, and the result is Cohen's kappa of that table. A panel of one gives the two raters'
 * kappa. */
#ifndef ACCORD_STATS_KAPPA_PANEL_H
#define ACCORD_STATS_KAPPA_PANEL_H

#include "stats/kappa/contributions.h"
#include "stats/kappa/workspace.h"

typedef struct {
    const KappaWorkspace *workspace;
    double level;
    RaterIndex index;
    const bool *is_in_panel; /* by rater */
    size_t panel_size;
    SparseRatings panel_rows;
    /* Of the last comparison. The contributions are 0 if its kappa is undefined. */
    Contributions contributions;
    double agreement, chance_agreement;
} PanelComparer;

/* Those that return a bool return false if memory runs out. */

/* Prepares `comparer` for `sample`, with the distances of `workspace` and intervals at `level`,
 * allocating from `arena`. */
bool comparer_init(PanelComparer *comparer, const KappaWorkspace *workspace,
                   const SubjectSample *sample, double level, Arena *arena);
/* Makes the raters that have `is_in_panel`, which `comparer` borrows, its panel. */
void comparer_set_panel(PanelComparer *comparer, const bool *is_in_panel);
/* Sets `kappa` to that of `rater`, who is not in the panel, against it. */
bool compare_with_panel(PanelComparer *comparer, size_t rater, accord_estimate *kappa);
/* Sets `kappa` to the panel's own, Conger's or Cohen's, and fills the empty `contributions`. */
bool estimate_panel_kappa(const PanelComparer *comparer, Contributions *contributions,
                          accord_estimate *kappa);

/* Returns how often `rater` gives `category` to the subjects to which a panel of one gives it, with
 * Wilson's interval as the classical one. With clusters, the design effect reduces the sample size.
 */
accord_estimate estimate_recall(PanelComparer *comparer, size_t rater, size_t category);

#endif
