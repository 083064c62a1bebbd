/* The chance-corrected coefficients of one tally, each with its two intervals. */
#ifndef ACCORD_STATS_KAPPA_COEFFICIENTS_H
#define ACCORD_STATS_KAPPA_COEFFICIENTS_H

#include "stats/kappa/fit.h"

/* Fills `result` from the prepared `workspace`, with intervals at `level`. `sample` holds the same
 * subjects; it may be NULL if they are not clustered. `fits` receives each coefficient's fit,
 * zeroed if it was not estimated. Returns false if memory runs out. */
bool estimate_coefficients(KappaWorkspace *workspace, const SubjectSample *sample, double level,
                           accord_kappa_result *result, CoefficientFit fits[ACCORD_COEFFICIENTS]);

#endif
