/* A BandScale divides the range of a statistic into conventional verbal grades: Landis and Koch
 * (1977) for the chance-corrected coefficients, Krippendorff (2004) for alpha, and Koo and Li
 * (2016) for the ICC. */
#ifndef ACCORD_STATS_BANDS_H
#define ACCORD_STATS_BANDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *key;
    const char *name; /* a message */
    double upper;
    bool includes_upper;
} Band;

typedef struct {
    const Band *bands;
    size_t count;
    const char *source; /* a message */
} BandScale;

extern const BandScale landis_koch, krippendorff_thresholds, koo_li;

/* Returns the band of `scale` that holds `value` rounded to three decimals; NULL for NaN. */
const Band *find_band(const BandScale *scale, double value);

#endif
