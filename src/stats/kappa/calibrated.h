/* The calibrated interval of a chance-corrected coefficient. It is Accord's own construction:
 * docs/methods/kappa.md defines it and docs/coverage/kappa.md gives the simulations that support
 * it. */
#ifndef ACCORD_STATS_KAPPA_CALIBRATED_H
#define ACCORD_STATS_KAPPA_CALIBRATED_H

#include "stats/kappa/chance.h"

typedef struct {
    double level, quantile;
    double floor; /* the least that a limit is clipped to */
    /* How many of the tally's subjects carry the information of one independent subject: 1, or the
     * design effect of clusters. Every count is divided by it. */
    double design_effect;
} Confidence;

/* Sets the calibrated limits of `estimate` from the `populations` of `subject_count` subjects of
 * `workspace`. They stay NaN if the interval has no width. */
void set_calibrated_limits(accord_estimate *estimate, const KappaWorkspace *workspace,
                           const Populations *populations, double subject_count,
                           Confidence confidence);

#endif
