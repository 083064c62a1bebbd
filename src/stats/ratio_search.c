#include "stats/ratio_search.h"

#include <math.h>

#define MAX_RATIO 1e32 /* past it the error is below the rounding of the values */

/* A ratio is searched as log(1 + ratio/unit), which reaches 0 and is even in large ratios. */
typedef struct {
    Function deviance;
    void *context;
    double unit;
} RatioSearch;

static double evaluate_position(double position, void *context) {
    const RatioSearch *search = context;
    return search->deviance(search->unit * expm1(position), search->context);
}

/* A minimum is too flat to locate by comparing values. This is that of a quartic through five
 * points spaced h apart. */
static double refine_minimum(RatioSearch *search, double position, double h) {
    double centre = fmax(position, 2 * h);
    double middle = evaluate_position(centre, search);
    double odd[2];
    double even[2];
    for (int i = 0; i < 2; i++) {
        double after = evaluate_position(centre + (i + 1) * h, search) - middle;
        double before = evaluate_position(centre - (i + 1) * h, search) - middle;
        odd[i] = after - before;
        even[i] = after + before;
    }
    /* Its first four derivatives at the centre, in steps of h. */
    double first = (8 * odd[0] - odd[1]) / 12;
    double second = (16 * even[0] - even[1]) / 12;
    double third = (odd[1] - 2 * odd[0]) / 2;
    double fourth = even[1] - 4 * even[0];
    double x = (position - centre) / h;
    for (int step = 0; step < 3; step++) {
        double curvature = second + x * (third + x * fourth / 2);
        if (!(curvature > 0))
            return position;
        x -= (first + x * (second + x * (third + x * fourth / 3) / 2)) / curvature;
    }
    return fabs(x * h) < 0.1 ? centre + x * h : position;
}

double find_best_ratio(Function deviance, void *context, double unit, double spacing) {
    const double stride = 2;
    RatioSearch search = {deviance, context, unit};
    double at_zero = evaluate_position(0, &search);
    double best = 0;
    double best_deviance = at_zero;
    for (int step = 1, increase_count = 0;
         step * stride < log(MAX_RATIO / unit) && increase_count < 3; step++) {
        double value = evaluate_position(step * stride, &search);
        increase_count = value < best_deviance ? 0 : increase_count + 1;
        if (value < best_deviance) {
            best_deviance = value;
            best = step * stride;
        }
    }
    best = find_minimum(evaluate_position, &search, fmax(0, best - stride), best + stride);
    best = refine_minimum(&search, best, spacing);
    return best <= 0 || at_zero <= evaluate_position(best, &search) ? 0 : unit * expm1(best);
}
