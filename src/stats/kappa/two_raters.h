/* The statistics that need the contingency table of exactly two raters. */
#ifndef ACCORD_STATS_KAPPA_TWO_RATERS_H
#define ACCORD_STATS_KAPPA_TWO_RATERS_H

#include "stats/kappa/workspace.h"

/* Adds the subjects of `workspace` to `table`, categories by categories, the first rater in rows.
 */
void fill_contingency_table(const KappaWorkspace *workspace, double *table);

/* Completes `result`, which holds Cohen's kappa. The test under independence is left out if
 * `has_clusters`. Returns false if memory runs out. */
bool describe_two_raters(KappaWorkspace *workspace, bool has_clusters, accord_kappa_result *result);

#endif
