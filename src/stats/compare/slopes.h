/* Order statistics of the slopes between all pairs of points, in linear memory and O(n log n)
 * expected time (Matousek 1991; Dillencourt, Mount and Netanyahu 1992).
 *
 * Sorting the points by y - t x exchanges two of them as t passes their slope. A merge sort from
 * the order at one t to the order at another thus counts the slopes between, and can sample them.
 * A sample brackets the requested rank, until the bracket holds few enough slopes to list. */
#ifndef ACCORD_STATS_COMPARE_SLOPES_H
#define ACCORD_STATS_COMPARE_SLOPES_H

#include "base/arena.h"
#include "base/runtime.h"
#include "tally/pairs.h"

enum { MAX_SLOPE_BOUNDS = 64 };

typedef struct {
    double x, y;
} SlopePoint;

typedef struct {
    double key;
    uint32_t index;
} SortItem;

typedef struct {
    double slope;
    uint64_t below_count;
} SlopeBound;

typedef struct {
    const Runtime *runtime;
    bool is_interrupted; /* every later result is then meaningless */
    size_t point_count;
    SlopePoint *points;                    /* by x, then y */
    uint64_t finite_count, vertical_count; /* two equal points have no slope */
    double typical_slope;                  /* the range of y over that of x */
    SortItem *items, *scratch;
    uint32_t *targets; /* by item: its index in `scratch` after a merge */
    double *sample;    /* its capacity is at least `point_count` */
    size_t sample_capacity;
    SlopeBound bounds[MAX_SLOPE_BOUNDS]; /* the latest counts, which later searches start from */
    size_t bound_count;
    uint64_t random_state;
} SlopeSet;

/* Makes `set` the slopes of `first` against `second` among the `count` `pairs`.
 * Returns false if `arena` runs out of memory. */
bool slope_set_init(SlopeSet *set, const WeightedPair *pairs, size_t count, Arena *arena,
                    const Runtime *runtime);

/* The number of finite slopes below `slope`. Those equal to it, up to rounding error, count if
 * `is_inclusive`. */
uint64_t count_slopes_below(SlopeSet *set, double slope, bool is_inclusive);

/* The finite slope at `rank`, from 1 to set->finite_count in ascending order. */
double select_slope(SlopeSet *set, uint64_t rank);

/* The value at `index` of the `count` `values` once sorted. It reorders them. */
double select_value(double *values, size_t count, size_t index);

#endif
