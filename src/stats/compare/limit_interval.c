/* The factors are quantiles of a non-central t. Its usual series needs terms in proportion to the
 * square root of the subjects and overflows its counter near a billion, so the distribution is
 * integrated over u, the logarithm of the sample's standard deviation. The trapezoid rule
 * converges geometrically there, at the same cost for any number of subjects. */
#include "stats/compare/limit_interval.h"

#include "stats/estimate.h"

enum { MAX_NODE_COUNT = 1200 };

typedef struct {
    double root_count;
    double probability;
    double deviations[MAX_NODE_COUNT], weights[MAX_NODE_COUNT];
    double total;
    size_t count;
} Integral;

static void add_nodes(Integral *integral, double df, double start, double step) {
    for (int i = 0; integral->count < MAX_NODE_COUNT; i++) {
        double u = start + i * step;
        double weight = exp(df * (u - expm1(2 * u) / 2));
        if (weight < 1e-17)
            return;
        integral->deviations[integral->count] = exp(u);
        integral->weights[integral->count++] = weight;
        integral->total += weight;
    }
}

/* The probability that bias + `factor` sd exceeds the true limit, less the target probability. */
static double compute_probability_excess(double factor, void *context) {
    const Integral *integral = context;
    double sum = 0;
    for (size_t i = 0; i < integral->count; i++)
        sum += integral->weights[i] *
               normal_upper_tail(integral->root_count *
                                 (LIMIT_DEVIATIONS - factor * integral->deviations[i]));
    return sum / integral->total - integral->probability;
}

static double find_factor(Integral *integral, double probability) {
    integral->probability = probability;
    double half_width = 4 / integral->root_count;
    while (half_width < 1e12 &&
           (compute_probability_excess(LIMIT_DEVIATIONS - half_width, integral) > 0 ||
            compute_probability_excess(LIMIT_DEVIATIONS + half_width, integral) < 0))
        half_width *= 4;
    return find_root(compute_probability_excess, integral, LIMIT_DEVIATIONS - half_width,
                     LIMIT_DEVIATIONS + half_width);
}

LimitFactors compute_limit_factors(double subject_count, double level) {
    Integral integral = {.root_count = sqrt(subject_count)};
    double step = 0.12 / sqrt(subject_count + 4);
    add_nodes(&integral, subject_count - 1, 0, step);
    add_nodes(&integral, subject_count - 1, -step, -step);
    return (LimitFactors){find_factor(&integral, (1 - level) / 2),
                          find_factor(&integral, get_upper_probability(level))};
}
