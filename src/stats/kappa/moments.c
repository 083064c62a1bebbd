#include "stats/kappa/moments.h"

#include "stats/estimate.h"

void moments_add_scaled(Moments *moments, const Moments *other, double weight) {
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        for (size_t j = i; j < FEATURE_COUNT; j++)
            moments->at[i][j] += weight * other->at[i][j];
}

/* A subject's share of E is (1 - t) CHANCE + t `chance`. */
static CoefficientPoint evaluate_mixture(const Moments *moments, Feature chance, double t) {
    const double *means = moments->at[ONE];
    double paired = 1 - means[SINGLE];
    CoefficientPoint point = {means[DISAGREEMENT] / paired,
                              (1 - t) * means[CHANCE] + t * means[chance], NAN, NAN};
    if (!(point.expected > 0))
        return point;
    double ratio = point.observed / point.expected;
    point.coefficient = 1 - ratio;

    /* A subject's influence, K*_i - K, as a sum of its features. */
    double slopes[FEATURE_COUNT] = {[ONE] = means[SINGLE] / paired - ratio,
                                    [SINGLE] = -1 / paired,
                                    [DISAGREEMENT] = -1 / (paired * point.expected),
                                    [CHANCE] = (1 - t) * 2 * ratio / point.expected};
    slopes[chance] += t * 2 * ratio / point.expected;
    double variance = 0;
    double scale = 0;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        scale += square(slopes[i]) * moments->at[i][i];
        for (size_t j = i + 1; j < FEATURE_COUNT; j++)
            variance += 2 * slopes[i] * slopes[j] * moments->at[i][j];
    }
    variance += scale;
    point.variance = variance > 1e-13 * scale ? variance : 0;
    return point;
}

CoefficientPoint evaluate_moments(const Moments *moments) {
    return evaluate_mixture(moments, CHANCE, 0);
}

double clip_limit(double limit, double estimate, double floor) {
    if (limit > 1)
        return 1;
    return limit < floor && estimate > floor - 1e-12 ? fmin(floor, estimate) : limit;
}

/* As in Wilson's interval, the limit is the value that lies `z` of its own standard errors away. */
double find_half_width(const Moments *observed, const Moments *target, Feature chance,
                       double subject_count, double z) {
    double estimate = evaluate_moments(observed).coefficient;
    double sign = chance == CHANCE_UPPER ? 1 : -1;
    double low = 0;
    double high = 1;
    double half_width = 0;
    for (int step = 0; step < 50; step++) {
        double t = (low + high) / 2;
        Moments mixed = {{{0}}};
        moments_add_scaled(&mixed, observed, 1 - t);
        moments_add_scaled(&mixed, target, t);
        CoefficientPoint point = evaluate_mixture(&mixed, chance, t);
        half_width = z * sqrt(point.variance / subject_count);
        if (sign * (point.coefficient - estimate) > half_width)
            high = t;
        else
            low = t;
    }
    return half_width;
}
