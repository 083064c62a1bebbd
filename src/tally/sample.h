/* A RowSample is a bounded, repeatable random sample of rows, for figures (reservoir sampling: Li
 * 1994, algorithm L). A zeroed one with its `column_count` set is empty. */
#ifndef ACCORD_TALLY_SAMPLE_H
#define ACCORD_TALLY_SAMPLE_H

#include "accord.h"
#include "base/vector.h"

enum { MAX_SAMPLE_ROWS = 1500, MAX_SAMPLE_COLUMNS = ACCORD_MAX_METHODS };

typedef struct {
    DoubleVector values; /* row by row; `values.failed` if memory ran out */
    size_t row_count, column_count;
    uint64_t offered_count;
    uint64_t next_selected; /* the value of `offered_count` at which a row is next selected */
    double selection_probability;
    uint64_t draw_count; /* random numbers used */
} RowSample;

/* Offers one row. Returns where to write its `column_count` values, or NULL if it is not selected
 * or memory has run out. */
double *sample_offer_row(RowSample *sample);
/* Offers each of `row_count` rows, `stride` values apart, whose weight is not 0. `row_weights` may
 * be NULL for 1 each. */
void sample_offer_rows(RowSample *sample, const double *values, size_t row_count, size_t stride,
                       const uint64_t *row_weights);
void sample_free(RowSample *sample);

#endif
