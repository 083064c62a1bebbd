/* The first-order model that every chance-corrected coefficient shares (Gwet 2014).
 *
 * A coefficient is 1 - D/E: observed over expected disagreement. Each subject has its own
 * disagreement and its own share of E, and the coefficient and its variance follow from the first
 * and second moments of those. A coefficient is therefore defined by a subject's share alone.
 *
 * The calibrated interval moves the population from the observed one toward a target. The margins
 * move with it, and a subject's share of E moves linearly from its value under the observed
 * margins to its value under the target's, so the moments hold all three. */
#ifndef ACCORD_STATS_KAPPA_MOMENTS_H
#define ACCORD_STATS_KAPPA_MOMENTS_H

#include "accord.h"

typedef enum {
    ONE,
    SINGLE, /* 1 for a subject with one rating */
    DISAGREEMENT,
    CHANCE,       /* share of E under the observed margins */
    CHANCE_UPPER, /* under those of each target */
    CHANCE_LOWER,
    FEATURE_COUNT
} Feature;

/* Means of the products of two features; at[ONE][f] is the mean of f. */
typedef struct {
    double at[FEATURE_COUNT][FEATURE_COUNT];
} Moments;

/* Adds `weight` subjects with `features` to the upper triangle of `moments`, the only one read. */
static inline void moments_add(Moments *moments, const double features[FEATURE_COUNT],
                               double weight) {
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        for (size_t j = i & ~(size_t)1; j < FEATURE_COUNT; j++)
            moments->at[i][j] += weight * features[i] * features[j];
}

/* Adds `weight` times `other` to `moments`. */
void moments_add_scaled(Moments *moments, const Moments *other, double weight);

typedef struct {
    double observed, expected; /* disagreement */
    double coefficient;        /* NaN if no disagreement is expected */
    double variance;           /* of one subject's influence */
} CoefficientPoint;

/* Returns the coefficient of the population that has `moments`. */
CoefficientPoint evaluate_moments(const Moments *moments);

/* Returns `limit`, at most 1, and at least `floor` unless `estimate` is lower still. */
double clip_limit(double limit, double estimate, double floor);

/* Returns the half-width of the calibrated interval from `observed` toward `target`, whose shares
 * of E are the feature `chance`, for `subject_count` subjects and the quantile `z`. */
double find_half_width(const Moments *observed, const Moments *target, Feature chance,
                       double subject_count, double z);

#endif
