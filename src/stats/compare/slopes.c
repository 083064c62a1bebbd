#include "stats/compare/slopes.h"

#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>

/* Slopes this close, relatively, are equal: decimal data give equal slopes different last bits. */
#define TIE_TOLERANCE 1e-9

enum { SAMPLE_CAPACITY_PER_POINT = 6, MIN_SAMPLE_CAPACITY = 1024 };

/* Selects from a stream of slopes, with random gaps that average `stride`. */
typedef struct {
    double stride;
    uint64_t next_index; /* in the stream */
    uint64_t seen_count;
    size_t count;
} Sampler;

static int compare_points(const void *left_pointer, const void *right_pointer) {
    const SlopePoint *left = left_pointer, *right = right_pointer;
    return left->x != right->x ? (left->x > right->x) - (left->x < right->x)
                               : (left->y > right->y) - (left->y < right->y);
}

bool slope_set_init(SlopeSet *set, const WeightedPair *pairs, size_t count, Arena *arena,
                    const Runtime *runtime) {
    size_t capacity = SAMPLE_CAPACITY_PER_POINT * count + MIN_SAMPLE_CAPACITY;
    *set = (SlopeSet){.runtime = runtime,
                      .point_count = count,
                      .points = NEW(arena, SlopePoint, count),
                      .items = NEW(arena, SortItem, count),
                      .scratch = NEW(arena, SortItem, count),
                      .targets = NEW(arena, uint32_t, count),
                      .sample = NEW(arena, double, capacity),
                      .sample_capacity = capacity};
    if (arena->failed)
        return false;
    SlopePoint *points = set->points;
    for (size_t i = 0; i < count; i++)
        points[i] = (SlopePoint){pairs[i].second, pairs[i].first};
    qsort(points, count, sizeof *points, compare_points);
    double min_y = INFINITY, max_y = -INFINITY;
    for (size_t i = 0, column_start = 0, duplicate_start = 0; i < count; i++) {
        column_start = points[i].x == points[column_start].x ? column_start : i;
        duplicate_start =
            compare_points(&points[i], &points[duplicate_start]) ? i : duplicate_start;
        set->finite_count += column_start;
        set->vertical_count += duplicate_start - column_start;
        min_y = fmin(min_y, points[i].y);
        max_y = fmax(max_y, points[i].y);
    }
    set->typical_slope = max_y > min_y && set->finite_count
                             ? (max_y - min_y) / (points[count - 1].x - points[0].x)
                             : 1;
    return true;
}

/* Uniform in [0, 1), from a linear congruential generator (Knuth's MMIX constants). */
static double draw_uniform(SlopeSet *set) {
    set->random_state = set->random_state * 6364136223846793005U + 1442695040888963407U;
    return (double)(set->random_state >> 11) * 0x1p-53;
}

/* Samples the slopes of the exchanges in the merge of the runs that meet at `middle`. An item of
 * the right run, before `end`, passed as many of the left run's last items as it moved. */
static void sample_exchanges(SlopeSet *set, size_t middle, size_t end, Sampler *sampler) {
    for (size_t right = middle; right < end; right++) {
        sampler->seen_count += right - set->targets[right];
        while (sampler->next_index < sampler->seen_count) {
            size_t left = middle - (size_t)(sampler->seen_count - sampler->next_index);
            SlopePoint from = set->points[set->items[left].index];
            SlopePoint to = set->points[set->items[right].index];
            if (sampler->count < set->sample_capacity && to.x != from.x)
                set->sample[sampler->count++] = (to.y - from.y) / (to.x - from.x);
            sampler->next_index += 1 + (uint64_t)(draw_uniform(set) * (2 * sampler->stride - 1));
        }
    }
}

/* One end of a merge: the next item of each run, and its index in the output. */
typedef struct {
    size_t left, right, target;
} MergeCursor;

static ALWAYS_INLINE void move_item(const SlopeSet *set, MergeCursor *cursor, size_t takes_right,
                                    size_t step) {
    size_t source = cursor->left + ((cursor->right - cursor->left) & -takes_right);
    set->scratch[cursor->target] = set->items[source];
    set->targets[source] = (uint32_t)cursor->target;
    cursor->right += takes_right * step;
    cursor->left += (1 - takes_right) * step;
    cursor->target += step;
}

/* Merges the sorted runs of items from `start` and from `middle`, which is no longer, into the
 * scratch array. It works from both ends, as two chains of comparisons that overlap in time.
 * Returns the number of exchanges. */
static ALWAYS_INLINE uint64_t merge_runs(const SlopeSet *set, size_t start, size_t middle,
                                         size_t end) {
    const SortItem *items = set->items;
    MergeCursor front = {start, middle, start}, back = {middle - 1, end - 1, end - 1};
    for (size_t i = middle; i < end; i++) {
        move_item(set, &front, items[front.right].key < items[front.left].key, 1);
        move_item(set, &back, items[back.right].key >= items[back.left].key, SIZE_MAX);
    }
    while (front.target <= back.target)
        move_item(set, &front,
                  front.right <= back.right &&
                      (front.left > back.left || items[front.right].key < items[front.left].key),
                  1);
    uint64_t exchange_count = 0;
    for (size_t right = middle; right < end; right++)
        exchange_count += right - set->targets[right];
    return exchange_count;
}

/* Sorts the items, stably, into the order at `slope`. Returns the number of exchanges, whose slopes
 * go to `sampler` unless it is NULL. */
static uint64_t sort_items(SlopeSet *set, double slope, Sampler *sampler) {
    size_t count = set->point_count;
    SlopePoint centre = set->points[count / 2];
    for (size_t i = 0; i < count; i++) {
        SlopePoint point = set->points[set->items[i].index];
        set->items[i].key = isinf(slope) ? (slope > 0 ? -point.x : point.x)
                                         : (point.y - centre.y) - slope * (point.x - centre.x);
    }
    uint64_t exchange_count = 0;
    for (size_t width = 1; width < count && !set->is_interrupted; width *= 2) {
        for (size_t start = 0; start < count; start += 2 * width) {
            size_t middle = count - start > width ? start + width : count;
            size_t end = count - middle > width ? middle + width : count;
            uint64_t own_count = merge_runs(set, start, middle, end);
            exchange_count += own_count;
            if (sampler && sampler->next_index < exchange_count) {
                sampler->seen_count = exchange_count - own_count;
                sample_exchanges(set, middle, end, sampler);
            }
        }
        SortItem *sorted = set->scratch;
        set->scratch = set->items;
        set->items = sorted;
        set->is_interrupted = is_interrupted(set->runtime);
    }
    return exchange_count;
}

/* Puts the items in the order at `slope`. Returns it with the number of slopes below it. */
static SlopeBound compute_bound(SlopeSet *set, double slope) {
    for (size_t i = 0; i < set->point_count; i++)
        set->items[i].index = (uint32_t)i;
    return (SlopeBound){slope, slope == -INFINITY ? 0 : sort_items(set, slope, NULL)};
}

static double get_tie_margin(const SlopeSet *set, double slope) {
    return TIE_TOLERANCE * (fabs(slope) + 1e-3 * set->typical_slope);
}

uint64_t count_slopes_below(SlopeSet *set, double slope, bool is_inclusive) {
    SlopeBound bound =
        compute_bound(set, slope + (is_inclusive ? 1 : -1) * get_tie_margin(set, slope));
    set->bounds[set->bound_count++ % MAX_SLOPE_BOUNDS] = bound;
    return bound.below_count;
}

double select_value(double *values, size_t count, size_t index) {
    uint64_t state = count;
    for (size_t start = 0, end = count; end - start > 1;) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        double pivot = values[start + (size_t)((state >> 32) % (end - start))];
        /* Two branchless partitions: below the pivot, then equal to it. */
        size_t split = start;
        for (int pass = 0; pass < 2 && index >= split; pass++) {
            start = split;
            for (size_t i = start; i < end; i++) {
                double value = values[i];
                values[i] = values[split];
                values[split] = value;
                split += (size_t)(pass ? !(value > pivot) : value < pivot);
            }
            if (pass && index < split)
                return pivot;
        }
        *(index < split ? &end : &start) = split;
    }
    return values[index];
}

/* Narrows `low` and `high` to the tightest known bounds of the slope at `rank`. */
static void tighten_bounds(const SlopeSet *set, uint64_t rank, SlopeBound *low, SlopeBound *high) {
    for (size_t i = 0; i < set->bound_count && i < MAX_SLOPE_BOUNDS; i++) {
        SlopeBound bound = set->bounds[i];
        if (bound.slope > low->slope && bound.slope < high->slope)
            *(bound.below_count < rank ? low : high) = bound;
    }
}

/* Whether the slope at `rank` equals `pivot`. The side that `is_below_expected` predicts is counted
 * first, since it usually settles the question. */
static bool test_pivot(SlopeSet *set, uint64_t rank, double pivot, bool is_below_expected) {
    return (count_slopes_below(set, pivot, is_below_expected) < rank) != is_below_expected &&
           (count_slopes_below(set, pivot, !is_below_expected) < rank) == is_below_expected;
}

double select_slope(SlopeSet *set, uint64_t rank) {
    SlopeBound low = {-INFINITY, 0}, high = {INFINITY, set->finite_count};
    tighten_bounds(set, rank, &low, &high);
    for (;;) {
        double size = (double)(high.below_count - low.below_count);
        bool is_listed = size <= (double)set->sample_capacity;
        Sampler sampler = {is_listed ? 1 : size / (double)set->point_count, 0, 0, 0};
        compute_bound(set, low.slope);
        sort_items(set, high.slope, &sampler);
        if (set->is_interrupted || !sampler.count)
            return isinf(low.slope) ? high.slope : low.slope;

        /* The pivots lie three standard deviations either side of the expected position. If
         * neither narrows the bracket, the position itself is tried. */
        double count = (double)sampler.count, margin = is_listed ? 0 : 1.5 * sqrt(count);
        double position = ((double)(rank - low.below_count) - 0.5) / size * count;
        const double offsets[] = {-margin, margin, 0};
        double pivot = NAN, old_low = low.slope, old_high = high.slope;
        for (size_t i = 0; i < 2 || (i < 3 && low.slope == old_low && high.slope == old_high);
             i++) {
            size_t index = (size_t)fmax(0, fmin(count - 1, position + offsets[i]));
            pivot = select_value(set->sample, sampler.count, index);
            if (is_listed ||
                (pivot > low.slope && pivot < high.slope && test_pivot(set, rank, pivot, i == 0)))
                return pivot;
            tighten_bounds(set, rank, &low, &high);
        }
        /* Only slopes that rounding error cannot order are left. */
        if (low.slope == old_low && high.slope == old_high)
            return pivot;
    }
}
