/* The part of a Result that is particular to a sample size plan. */
#ifndef ACCORD_ANALYSIS_PLAN_RESULT_H
#define ACCORD_ANALYSIS_PLAN_RESULT_H

#include "stats/compare/limit_interval.h"
#include "stats/plan.h"

typedef struct {
    size_t raters;
    uint64_t subjects;
    double width;
} PlanPoint;

enum { MAX_PLAN_CHOICES = 7, MAX_PLAN_CURVE_POINTS = 25 };

typedef struct {
    accord_design design;
    PlanTerms terms;
    LimitFactors factors; /* of `chosen`, for limits of agreement */
    PlanPoint chosen;
    PlanPoint choices[MAX_PLAN_CHOICES], curve[MAX_PLAN_CURVE_POINTS];
    size_t choice_count, curve_count;
} Plan;

#endif
