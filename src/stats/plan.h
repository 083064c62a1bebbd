/* Sample size: the expected width of a classical interval as a function of the subjects. */
#ifndef ACCORD_STATS_PLAN_H
#define ACCORD_STATS_PLAN_H

#include "accord.h"

/* For kappa and the ICC, width = 2 z sqrt(variance/(subjects - subject_offset)). */
typedef struct {
    double z, variance, subject_offset;
} PlanTerms;

/* Sets the `terms` of `design`. Returns ACCORD_REFUSED if it is invalid, or ACCORD_NO_MEMORY. */
accord_status compute_plan_terms(const accord_design *design, PlanTerms *terms);

#endif
