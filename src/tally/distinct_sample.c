#include "tally/distinct_sample.h"

#include "base/compiler.h"

#include <string.h>

/* The capacity in values is the larger of these, the second being per rater. */
enum { MIN_VALUE_CAPACITY = 1 << 17, VALUE_CAPACITY_PER_RATER = 100 };
/* Tied rows each cost a lookup, which a sparse table makes predictable. */
enum { MIN_SLOT_COUNT = 128, MIN_SLOTS_PER_ROW = 8 };

static size_t get_first_slot(const DistinctSample *sample, uint64_t hash) {
    return (size_t)(hash >> 8) & (sample->slots.count - 1);
}

static size_t get_next_slot(const DistinctSample *sample, size_t slot) {
    return (slot + 1) & (sample->slots.count - 1);
}

static void index_row(DistinctSample *sample, size_t row) {
    size_t slot = get_first_slot(sample, sample->hashes.items[row]);
    while (sample->slots.items[slot])
        slot = get_next_slot(sample, slot);
    sample->slots.items[slot] = (uint16_t)(row + 1);
}

static bool rebuild_slots(DistinctSample *sample, size_t slot_count) {
    sample->slots.count = 0;
    if (!VECTOR_EXTEND(sample->slots, slot_count))
        return false;
    for (size_t row = 0; row < sample->hashes.count; row++)
        index_row(sample, row);
    return true;
}

static bool is_over_capacity(const DistinctSample *sample) {
    return sample->hashes.count > MAX_DISTINCT_ROWS ||
           (sample->values.count > MIN_VALUE_CAPACITY &&
            sample->values.count > VALUE_CAPACITY_PER_RATER * sample->rater_count);
}

static void halve_threshold(DistinctSample *sample) {
    sample->threshold /= 2;
    size_t row_count = 0;
    uint32_t value_count = 0;
    for (size_t row = 0, end = 0; row < sample->hashes.count; row++) {
        size_t start = end;
        end = sample->bounds.items[row + 1];
        if (sample->hashes.items[row] >= sample->threshold)
            continue;
        for (size_t i = start; i < end; i++, value_count++) {
            sample->raters.items[value_count] = sample->raters.items[i];
            sample->values.items[value_count] = sample->values.items[i];
        }
        sample->hashes.items[row_count] = sample->hashes.items[row];
        sample->weights.items[row_count] = sample->weights.items[row];
        sample->bounds.items[++row_count] = value_count;
    }
    sample->hashes.count = sample->weights.count = row_count;
    sample->bounds.count = row_count + 1;
    sample->raters.count = sample->values.count = value_count;
}

static bool is_same_row(const DistinctSample *sample, size_t row, const uint32_t *raters,
                        const double *values, size_t value_count) {
    size_t start = sample->bounds.items[row];
    if (sample->bounds.items[row + 1] - start != value_count)
        return false;
    for (size_t i = 0; i < value_count; i++)
        if (sample->values.items[start + i] != values[i])
            return false;
    return value_count == sample->rater_count ||
           memcmp(sample->raters.items + start, raters, value_count * sizeof *raters) == 0;
}

static NEVER_INLINE bool insert_row(DistinctSample *sample, uint64_t hash, const uint32_t *raters,
                                    const double *values, size_t value_count, uint64_t row_weight) {
    if (!sample->slots.count &&
        !(VECTOR_EXTEND(sample->bounds, 1) && rebuild_slots(sample, MIN_SLOT_COUNT)))
        return false;
    /* Reserving first leaves the sample consistent after a failure. */
    if (!VECTOR_RESERVE(sample->hashes, 1) || !VECTOR_RESERVE(sample->weights, 1) ||
        !VECTOR_RESERVE(sample->bounds, 1) || !VECTOR_RESERVE(sample->raters, value_count) ||
        !VECTOR_APPEND(sample->values, values, value_count))
        return false;
    VECTOR_APPEND(sample->raters, raters, value_count);
    sample->hashes.items[sample->hashes.count++] = hash;
    sample->weights.items[sample->weights.count++] = row_weight;
    sample->bounds.items[sample->bounds.count++] = (uint32_t)sample->values.count;
    if (!is_over_capacity(sample) &&
        MIN_SLOTS_PER_ROW * sample->hashes.count <= sample->slots.count) {
        index_row(sample, sample->hashes.count - 1);
        return true;
    }
    size_t slot_count = is_over_capacity(sample) ? sample->slots.count : 4 * sample->slots.count;
    while (is_over_capacity(sample))
        halve_threshold(sample);
    return rebuild_slots(sample, slot_count);
}

bool distinct_sample_add(DistinctSample *sample, uint64_t hash, const uint32_t *raters,
                         const double *values, size_t value_count, uint64_t row_weight) {
    for (size_t slot = get_first_slot(sample, hash);
         sample->slots.count && sample->slots.items[slot]; slot = get_next_slot(sample, slot)) {
        size_t row = sample->slots.items[slot] - 1U;
        if (sample->hashes.items[row] == hash &&
            is_same_row(sample, row, raters, values, value_count)) {
            sample->weights.items[row] += row_weight;
            return true;
        }
    }
    return insert_row(sample, hash, raters, values, value_count, row_weight);
}

MeasurementRows distinct_sample_get_rows(const DistinctSample *sample) {
    return (MeasurementRows){.row_count = sample->hashes.count,
                             .rater_count = sample->rater_count,
                             .bounds = sample->bounds.items,
                             .raters = sample->raters.items,
                             .values = sample->values.items,
                             .weights = sample->weights.items,
                             .unit_count = sample->hashes.count,
                             .is_subsample = sample->threshold != UINT64_MAX};
}

void distinct_sample_free(DistinctSample *sample) {
    VECTOR_FREE(sample->hashes);
    VECTOR_FREE(sample->weights);
    VECTOR_FREE(sample->bounds);
    VECTOR_FREE(sample->raters);
    VECTOR_FREE(sample->values);
    VECTOR_FREE(sample->slots);
}
