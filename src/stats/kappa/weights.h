/* The distance between two categories is 1 minus their weight, so 0 on the diagonal and at most 1.
 * The statistics work with disagreement because it keeps its digits when agreement is near 1. */
#ifndef ACCORD_STATS_KAPPA_WEIGHTS_H
#define ACCORD_STATS_KAPPA_WEIGHTS_H

#include "accord.h"
#include "base/arena.h"

typedef struct {
    size_t category_count;
    accord_weights weights;
    double *matrix; /* NULL when unweighted */
    /* Unweighted: a 0 in the middle of an array of ones, of which each category's row is a slice.
     * Comparing two ratings instead would be a branch that cannot be predicted. */
    const double *zero;
    /* By category, ascending from 0 to 1, where the distance is their difference or its square;
     * else NULL. */
    const double *positions;
} Distances;

/* Fills `distances` for the weights of `options`, allocating from `arena`. `paired` holds each
 * category's ratings among subjects rated twice or more, for ranks. Refuses weights that do not
 * suit the scale. */
accord_status distances_build(Arena *arena, const accord_kappa_options *options,
                              size_t category_count, const double *paired, Distances *distances);

/* Returns the distances from `category` to each category. */
static inline const double *get_distance_row(const Distances *distances, size_t category) {
    return distances->matrix ? distances->matrix + category * distances->category_count
                             : distances->zero - category;
}

static inline double get_distance(const Distances *distances, size_t a, size_t b) {
    return get_distance_row(distances, a)[b];
}

/* out[c] = the sum over l of distance(c, l) shares[l]. */
void multiply_distances(const Distances *distances, const double *shares, double *out);

/* Returns the mean distance between two categories drawn uniformly. */
double compute_mean_distance(const Distances *distances);

#endif
