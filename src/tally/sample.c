#include "tally/sample.h"

#include "base/compiler.h"

#include <math.h>

/* SplitMix64's output function, as a fraction of 1. */
static double hash_to_uniform(uint64_t index) {
    uint64_t bits = index * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)(int64_t)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

/* Above 0 and up to 1. */
static double draw_uniform(RowSample *sample) {
    return 1 - hash_to_uniform(++sample->draw_count);
}

static void schedule_next_selection(RowSample *sample) {
    sample->selection_probability *= pow(draw_uniform(sample), 1.0 / MAX_SAMPLE_ROWS);
    sample->next_selected =
        sample->offered_count + 1 +
        (uint64_t)fmin(log(draw_uniform(sample)) / log1p(-sample->selection_probability), 1e18);
}

static NEVER_INLINE double *select_row(RowSample *sample) {
    size_t row = sample->row_count;
    if (row < MAX_SAMPLE_ROWS) {
        if (!VECTOR_EXTEND(sample->values, (row + 1) * sample->column_count))
            return NULL;
        sample->row_count++;
        sample->selection_probability = 1;
    } else {
        row = (size_t)((1 - draw_uniform(sample)) * MAX_SAMPLE_ROWS);
    }
    if (sample->row_count == MAX_SAMPLE_ROWS)
        schedule_next_selection(sample);
    return sample->values.items + row * sample->column_count;
}

static inline double *offer_row(RowSample *sample) {
    return ++sample->offered_count < sample->next_selected ? NULL : select_row(sample);
}

double *sample_offer_row(RowSample *sample) {
    return offer_row(sample);
}

void sample_offer_rows(RowSample *sample, const double *values, size_t row_count, size_t stride,
                       const uint64_t *row_weights) {
    if (!row_weights && sample->offered_count + row_count < sample->next_selected) {
        sample->offered_count += row_count;
        return;
    }
    for (size_t row = 0; row < row_count; row++) {
        double *selected = !row_weights || row_weights[row] ? offer_row(sample) : NULL;
        if (selected)
            memcpy(selected, values + row * stride, sample->column_count * sizeof *values);
    }
}

void sample_free(RowSample *sample) {
    VECTOR_FREE(sample->values);
}
