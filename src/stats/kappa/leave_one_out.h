/* The value of a coefficient without each rater in turn, for three named raters or more. */
#ifndef ACCORD_STATS_KAPPA_LEAVE_ONE_OUT_H
#define ACCORD_STATS_KAPPA_LEAVE_ONE_OUT_H

#include "stats/kappa/workspace.h"

/* Both need workspace->rater_totals, and return false if memory runs out. */

/* Sets values[rater] to `coefficient` without that rater, or NaN, for every rater of the tally. */
bool compute_leave_one_out(KappaWorkspace *workspace, accord_coefficient coefficient,
                           double *values);
/* Sets `gain` to roughly the most that leaving out one rater adds to `coefficient`. It reads a
 * bounded number of patterns. */
bool screen_leave_one_out(KappaWorkspace *workspace, accord_coefficient coefficient, double *gain);

#endif
