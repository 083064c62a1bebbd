/* Seeded draws (SplitMix64), the same on every run. */
#ifndef ACCORD_COVERAGE_RANDOM_H
#define ACCORD_COVERAGE_RANDOM_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* Strictly between 0 and 1. */
static inline double random_uniform(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return ((double)((bits ^ bits >> 31) >> 12) + 0.5) * 0x1p-52;
}

static inline size_t random_below(Random *random, size_t count) {
    return (size_t)(random_uniform(random) * (double)count);
}

/* Box and Muller. */
static inline double random_normal(Random *random) {
    double radius = sqrt(-2 * log(random_uniform(random)));
    return radius * cos(6.283185307179586 * random_uniform(random));
}

/* Returns the index at the quantile `uniform` of `count` `probabilities`, which sum to 1. */
static inline size_t invert_distribution(double uniform, const double *probabilities,
                                         size_t count) {
    for (size_t index = 0; index + 1 < count; index++) {
        uniform -= probabilities[index];
        if (uniform < 0)
            return index;
    }
    return count - 1;
}

/* Returns an index drawn with `count` `probabilities`, which sum to 1. */
static inline size_t random_index(Random *random, const double *probabilities, size_t count) {
    return invert_distribution(random_uniform(random), probabilities, count);
}

#endif
