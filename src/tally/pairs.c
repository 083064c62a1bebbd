#include "tally/pairs.h"

#include "base/compiler.h"
#include "tally/measures.h"

#include <math.h>
#include <stdlib.h>

/* The index in `moments` of the methods `first` < `second`. */
static size_t get_moments_index(size_t first, size_t second, bool is_logarithmic) {
    return 2 * (second * (second - 1) / 2 + first) + is_logarithmic;
}

accord_pairs *accord_pairs_new(size_t methods, bool ratio) {
    if (methods < 2 || methods > ACCORD_MAX_METHODS)
        return NULL;
    size_t moments_count = get_moments_index(0, methods, false);
    accord_pairs *pairs = calloc(1, sizeof *pairs + moments_count * sizeof(PairMoments) +
                                        PAIR_BLOCK_ROWS * methods * sizeof(double));
    if (pairs) {
        pairs->method_count = methods;
        pairs->is_ratio = ratio;
        pairs->buffered_values = (double *)(pairs->moments + moments_count);
    }
    return pairs;
}

void accord_pairs_free(accord_pairs *pairs) {
    free(pairs);
}

static void merge_moments(PairMoments *total, const PairMoments *part) {
    double count = total->count + part->count;
    double old_share = total->count / count, new_share = part->count / count;
    double shift = part->difference - total->difference, level_shift = part->level - total->level;
    double weight = total->count * new_share, squared = shift * shift;
    total->difference_fourths +=
        part->difference_fourths + squared * squared * weight * (1 - 3 * old_share * new_share) +
        6 * squared *
            (old_share * old_share * part->difference_squares +
             new_share * new_share * total->difference_squares) +
        4 * shift * (old_share * part->difference_cubes - new_share * total->difference_cubes);
    total->difference_cubes +=
        part->difference_cubes + squared * shift * weight * (old_share - new_share) +
        3 * shift * (old_share * part->difference_squares - new_share * total->difference_squares);
    total->difference_squares += part->difference_squares + squared * weight;
    total->level_squares += part->level_squares + level_shift * level_shift * weight;
    total->products += part->products + shift * level_shift * weight;
    total->difference += shift * new_share;
    total->level += level_shift * new_share;
    total->max_magnitude = fmax(total->max_magnitude, part->max_magnitude);
    total->count = count;
}

static inline double get_level(WeightedPair pair, double origin) {
    return ((pair.first - origin) + (pair.second - origin)) / 2;
}

void add_pair_block(PairMoments *moments, const WeightedPair *block, size_t count) {
    if (!count)
        return;
    double origin = moments->origin = moments->count > 0 ? moments->origin : block->first;
    /* Summing about the first pair keeps the mean of equal values exact. */
    double start_difference = block->first - block->second, start_level = get_level(*block, origin);
    PairMoments part = {0};
    for (const WeightedPair *pair = block; pair < block + count; pair++) {
        double magnitude = fabs(pair->first) + fabs(pair->second);
        part.max_magnitude = magnitude > part.max_magnitude ? magnitude : part.max_magnitude;
        part.count += pair->weight;
        part.difference += pair->weight * (pair->first - pair->second - start_difference);
        part.level += pair->weight * (get_level(*pair, origin) - start_level);
    }
    part.difference = start_difference + part.difference / part.count;
    part.level = start_level + part.level / part.count;
    for (const WeightedPair *pair = block; pair < block + count; pair++) {
        double difference = pair->first - pair->second - part.difference;
        double level = get_level(*pair, origin) - part.level;
        double weighted = pair->weight * difference, squared = difference * difference;
        part.difference_squares += weighted * difference;
        part.difference_cubes += weighted * squared;
        part.difference_fourths += weighted * difference * squared;
        part.level_squares += pair->weight * level * level;
        part.products += weighted * level;
    }
    merge_moments(moments, &part);
}

/* Adds the methods `first` and `second` of the first `row_count` buffered rows to `moments`. */
static void add_buffered_pairs(const accord_pairs *pairs, size_t row_count, size_t first,
                               size_t second, bool is_logarithmic, PairMoments *moments) {
    WeightedPair block[PAIR_BLOCK_ROWS];
    size_t count = 0;
    for (size_t row = 0; row < row_count; row++) {
        const double *values = pairs->buffered_values + row * pairs->method_count;
        block[count] = (WeightedPair){values[first], values[second], pairs->buffered_weights[row]};
        count += (size_t)!isunordered(values[first], values[second]);
    }
    /* With `is_ratio` the buffer already holds logarithms. */
    for (size_t i = 0; is_logarithmic && !pairs->is_ratio && i < count; i++)
        block[i] = (WeightedPair){log(block[i].first), log(block[i].second), block[i].weight};
    add_pair_block(moments, block, count);
}

bool has_logarithmic_moments(const accord_pairs *pairs) {
    return pairs->is_ratio ||
           (!pairs->has_non_positive_value && pairs->row_count <= MAX_DUAL_SCALE_ROWS);
}

static NEVER_INLINE void flush_buffered_rows(accord_pairs *pairs) {
    for (int scale = pairs->is_ratio; scale <= has_logarithmic_moments(pairs); scale++)
        for (size_t second = 1; second < pairs->method_count; second++)
            for (size_t first = 0; first < second; first++)
                add_buffered_pairs(pairs, PAIR_BLOCK_ROWS, first, second, scale,
                                   &pairs->moments[get_moments_index(first, second, scale)]);
}

PairMoments get_pair_moments(const accord_pairs *pairs, size_t first, size_t second,
                             bool is_logarithmic) {
    size_t low = first < second ? first : second, high = first + second - low;
    PairMoments moments = pairs->moments[get_moments_index(low, high, is_logarithmic)];
    add_buffered_pairs(pairs, pairs->row_count % PAIR_BLOCK_ROWS, low, high, is_logarithmic,
                       &moments);
    if (first > second) {
        moments.difference = -moments.difference;
        moments.difference_cubes = -moments.difference_cubes;
        moments.products = -moments.products;
    }
    return moments;
}

static ALWAYS_INLINE accord_status add_row(accord_pairs *pairs, size_t method_count,
                                           const double *values, uint64_t weight) {
    size_t row = pairs->row_count % PAIR_BLOCK_ROWS, present_count = 0;
    double *buffered = pairs->buffered_values + row * method_count;
    bool has_non_positive_value = false;
    for (size_t i = 0; i < method_count; i++) {
        if (!is_measurement_in_range(values[i]) || (pairs->is_ratio && values[i] <= 0))
            return ACCORD_REFUSED;
        has_non_positive_value |= values[i] <= 0;
        present_count += (size_t)!isnan(values[i]);
        buffered[i] = pairs->is_ratio ? log(values[i]) : values[i];
    }
    if (weight > ACCORD_MAX_SUBJECTS - pairs->subject_count)
        return ACCORD_REFUSED;
    if (present_count < 2 || !weight)
        return ACCORD_OK;
    pairs->has_non_positive_value |= has_non_positive_value;
    pairs->buffered_weights[row] = (double)(int64_t)weight;
    pairs->subject_count += weight;
    if (++pairs->row_count % PAIR_BLOCK_ROWS == 0)
        flush_buffered_rows(pairs);
    return ACCORD_OK;
}

accord_status pairs_add_rows(accord_pairs *pairs, const double *values, size_t row_count,
                             const uint64_t *row_weights) {
    accord_status status = ACCORD_OK;
    for (size_t row = 0; !status && row < row_count; row++, values += pairs->method_count) {
        uint64_t weight = row_weights ? row_weights[row] : 1;
        status = pairs->method_count == 2 ? add_row(pairs, 2, values, weight) /* unrolled */
                                          : add_row(pairs, pairs->method_count, values, weight);
    }
    return status;
}

accord_status accord_pairs_add(accord_pairs *pairs, const double *values, uint64_t subjects) {
    return pairs_add_rows(pairs, values, 1, &subjects);
}
