/* Each unit's contribution c_g to an ICC, as stats/units.h defines it, by the jackknife. */
#ifndef ACCORD_STATS_ICC_CONTRIBUTIONS_H
#define ACCORD_STATS_ICC_CONTRIBUTIONS_H

#include "base/runtime.h"
#include "stats/anova.h"

/* Writes by unit of `rows`, which `anova` was fitted to, its contribution to `form`. They are NaN
 * if the form is undefined without some unit. Returns false if memory runs out or `runtime` is
 * interrupted.
 *
 * Complete data take linear time. REML is fitted again without each unit, up to MAX_REFIT_UNITS
 * units and MAX_REFIT_RATERS raters; past either, the infinitesimal jackknife takes linear time. */
bool compute_icc_contributions(const MeasurementRows *rows, const Anova *anova, accord_form form,
                               const Runtime *runtime, double *contributions);

enum { MAX_REFIT_UNITS = 100, MAX_REFIT_RATERS = 50 };

#endif
