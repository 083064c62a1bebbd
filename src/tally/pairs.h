/* For each pair of methods, the central moments of their differences and of their means.
 *
 * Rows are buffered, and merged into the moments in blocks of a fixed size (Pebay 2008), so the
 * result does not depend on how the rows are split between calls. */
#ifndef ACCORD_TALLY_PAIRS_H
#define ACCORD_TALLY_PAIRS_H

#include "accord.h"

enum {
    PAIR_BLOCK_ROWS = 128,
    /* Up to this many rows, a tally of differences also has the moments of the logarithms. */
    MAX_DUAL_SCALE_ROWS = 100000
};

/* A zeroed one is empty. The sums of powers are about the means. */
typedef struct {
    double count;
    double origin;        /* subtracted from the levels */
    double max_magnitude; /* of the values, which sets their rounding error */
    double difference;    /* the mean of first minus second */
    double level;         /* the mean of their means */
    double difference_squares, difference_cubes, difference_fourths, level_squares, products;
} PairMoments;

typedef struct {
    double first, second, weight;
} WeightedPair;

struct accord_pairs {
    size_t method_count;
    bool is_ratio;
    bool has_non_positive_value;
    uint64_t subject_count; /* in at least one pair */
    uint64_t row_count;     /* of those subjects; the last incomplete block is buffered */
    double *buffered_values;
    double buffered_weights[PAIR_BLOCK_ROWS];
    PairMoments moments[]; /* by pair, of the values and then of their logarithms */
};

/* Calls accord_pairs_add for each of `row_count` rows of `values`, up to the first failure.
 * `row_weights` may be NULL for 1 each. */
accord_status pairs_add_rows(accord_pairs *pairs, const double *values, size_t row_count,
                             const uint64_t *row_weights);

/* Whether `pairs` has the moments of the logarithms. With `is_ratio` it has no others. */
bool has_logarithmic_moments(const accord_pairs *pairs);

/* The moments of method `first` against method `second`, two different indices in either order. */
PairMoments get_pair_moments(const accord_pairs *pairs, size_t first, size_t second,
                             bool is_logarithmic);

/* Merges the `count` pairs of `block`, which have positive weights, into `moments`. */
void add_pair_block(PairMoments *moments, const WeightedPair *block, size_t count);

#endif
