/* Deming regression, with jackknife standard errors. */
#include "stats/compare/regression.h"
#include "stats/estimate.h"

#include <stdlib.h>

/* Sums over some subjects of powers of their deviations from the means of all. */
typedef struct {
    double count, x, y, xx, yy, xy;
} PowerSums;

static void add_powers(PowerSums *sums, double x, double y) {
    *sums = (PowerSums){sums->count + 1,  sums->x + x,      sums->y + y,
                        sums->xx + x * x, sums->yy + y * y, sums->xy + x * y};
}

/* The sums of `total` without the subjects in `unit`. */
static RegressionSums remove_unit(RegressionSums total, PowerSums unit) {
    double count = total.count - unit.count;
    return (RegressionSums){count,
                            total.x_mean - unit.x / count,
                            total.y_mean - unit.y / count,
                            total.xx - unit.xx - unit.x * unit.x / count,
                            total.yy - unit.yy - unit.y * unit.y / count,
                            total.xy - unit.xy - unit.x * unit.y / count};
}

/* Not finite if the line is vertical or has no direction. Each branch avoids a cancellation. */
static double compute_deming_slope(RegressionSums sums, double error_ratio) {
    double excess = sums.yy - error_ratio * sums.xx;
    double root = hypot(excess, 2 * sqrt(error_ratio) * sums.xy);
    return excess >= 0 ? (excess + root) / (2 * sums.xy)
                       : 2 * error_ratio * sums.xy / (root - excess);
}

/* The estimate `value` given its leave-one-unit-out `replicates`, whose rounding error is that of
 * `magnitude`. */
static accord_estimate make_jackknife_estimate(double value, Readings replicates, double magnitude,
                                               double level) {
    double g = replicates.count;
    double variance = flush_rounding_error(replicates.squares / g, 64 * magnitude) * (g - 1);
    accord_estimate estimate =
        make_t_estimate(value, sqrt(variance), isfinite(variance) ? g - 2 : 0, level);
    estimate.p_value = NAN;
    return estimate;
}

bool fit_deming(const PairedSubjects *subjects, double error_ratio, double level,
                RegressionFit *fit) {
    PowerSums *units = calloc(subjects->unit_count, sizeof *units), all = {0};
    if (!units)
        return false;
    Readings x = {0}, y = {0};
    for (size_t i = 0; i < subjects->count; i++) {
        add_reading(&x, subjects->means[i].second);
        add_reading(&y, subjects->means[i].first);
    }
    for (size_t i = 0; i < subjects->count; i++) {
        WeightedPair pair = subjects->means[i];
        add_powers(&all, pair.second - x.mean, pair.first - y.mean);
        add_powers(&units[subjects->units[i]], pair.second - x.mean, pair.first - y.mean);
    }
    *fit = (RegressionFit){.sums = {all.count, x.mean, y.mean, all.xx, all.yy, all.xy}};
    Readings slopes = {0}, intercepts = {0};
    for (size_t unit = 0; unit < subjects->unit_count; unit++) {
        if (units[unit].count == 0)
            continue;
        RegressionSums rest = remove_unit(fit->sums, units[unit]);
        double slope = compute_deming_slope(rest, error_ratio);
        add_reading(&slopes, slope);
        add_reading(&intercepts, rest.y_mean - slope * rest.x_mean);
    }
    free(units);
    double slope = compute_deming_slope(fit->sums, error_ratio);
    fit->slope = fit->intercept = make_undefined_estimate(ACCORD_NO_VARIATION);
    if (isfinite(slope)) {
        fit->slope = make_jackknife_estimate(slope, slopes, fabs(slope), level);
        fit->intercept = make_jackknife_estimate(y.mean - slope * x.mean, intercepts,
                                                 fabs(y.mean) + fabs(slope * x.mean), level);
    }
    return true;
}
