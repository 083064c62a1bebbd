/* A DistinctSample holds distinct rows of measurements with their total weights, in bounded memory
 * (distinct sampling: Gibbons 2001). It keeps the rows whose hash is below a threshold, and halves
 * the threshold whenever they exceed its capacity. It is therefore complete for small inputs, and
 * its content never depends on the order of the rows. */
#ifndef ACCORD_TALLY_DISTINCT_SAMPLE_H
#define ACCORD_TALLY_DISTINCT_SAMPLE_H

#include "base/vector.h"
#include "tally/measurement_rows.h"

enum { MAX_DISTINCT_ROWS = 4096 };

typedef struct {
    size_t rater_count;
    uint64_t threshold;
    Uint64Vector hashes, weights; /* by row */
    Uint32Vector bounds, raters;  /* as in MeasurementRows */
    DoubleVector values;
    Uint16Vector slots; /* an open-addressing table of row indices, from 1 */
} DistinctSample;

/* An empty sample of rows of at most `rater_count` values. It allocates nothing yet. */
static inline DistinctSample make_distinct_sample(size_t rater_count) {
    return (DistinctSample){.rater_count = rater_count, .threshold = UINT64_MAX};
}

/* A row's hash starts at 0, takes each of its 64-bit words here, and ends in finish_row_hash. */
static inline uint64_t extend_row_hash(uint64_t hash, uint64_t word) {
    return (hash << 23 | hash >> 41) + word;
}

static inline uint64_t finish_row_hash(uint64_t hash) {
    hash = (hash ^ hash >> 32 ^ 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U;
    return (hash ^ hash >> 29) * 0x94D049BB133111EBU;
}

/* Adds `row_weight` to the row of `value_count` `values` by `raters`, whose `hash` is below
 * sample->threshold. Returns false if memory runs out. */
bool distinct_sample_add(DistinctSample *sample, uint64_t hash, const uint32_t *raters,
                         const double *values, size_t value_count, uint64_t row_weight);
/* A view of `sample`, valid until it changes. */
MeasurementRows distinct_sample_get_rows(const DistinctSample *sample);
void distinct_sample_free(DistinctSample *sample);

#endif
