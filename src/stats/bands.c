#include "stats/bands.h"

#include "base/diagnostic.h"
#include "base/number.h"

#include <math.h>

static const Band kappa_bands[] = {
    {"poor", C_("kappa band", "poor"), 0, false},
    {"slight", C_("kappa band", "slight"), 0.2, true},
    {"fair", C_("kappa band", "fair"), 0.4, true},
    {"moderate", C_("kappa band", "moderate"), 0.6, true},
    {"substantial", C_("kappa band", "substantial"), 0.8, true},
    {"almost_perfect", C_("kappa band", "almost perfect"), 1, true},
};

static const Band alpha_bands[] = {
    {"unreliable", C_("alpha band", "unreliable"), 0.667, false},
    {"tentative", C_("alpha band", "tentative"), 0.8, false},
    {"reliable", C_("alpha band", "reliable"), 1, true},
};

static const Band icc_bands[] = {
    {"poor", C_("ICC band", "poor"), 0.5, false},
    {"moderate", C_("ICC band", "moderate"), 0.75, true},
    {"good", C_("ICC band", "good"), 0.9, true},
    {"excellent", C_("ICC band", "excellent"), 1, true},
};

const BandScale landis_koch = {kappa_bands, LENGTH(kappa_bands), N_("Landis and Koch (1977)")};
const BandScale krippendorff_thresholds = {alpha_bands, LENGTH(alpha_bands),
                                           N_("Krippendorff (2004)")};
const BandScale koo_li = {icc_bands, LENGTH(icc_bands), N_("Koo and Li (2016)")};

const Band *find_band(const BandScale *scale, double value) {
    if (isnan(value))
        return NULL;
    double rounded = round_to_decimals(value, 3);
    const Band *band = scale->bands;
    while (band + 1 < scale->bands + scale->count &&
           (rounded > band->upper || (rounded == band->upper && !band->includes_upper)))
        band++;
    return band;
}
