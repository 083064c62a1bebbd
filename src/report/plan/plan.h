/* The report on a sample size plan. */
#ifndef ACCORD_REPORT_PLAN_PLAN_H
#define ACCORD_REPORT_PLAN_PLAN_H

#include "report/builders.h"

/* Fills `report` with the whole report. */
void build_plan_report(Report *report);

#endif
