/* Arrays of a host language, presented to a job as an Arrow stream of one batch.
 *
 * A Column borrows its numbers, which are not copied. What Arrow lays out differently from R and
 * NumPy (bitmaps, text) is built here. */
#ifndef ACCORD_BINDINGS_COLUMN_STREAM_H
#define ACCORD_BINDINGS_COLUMN_STREAM_H

#include "accord.h"

typedef struct Column {
    const char *name;   /* UTF-8; NULL in every column of a table without a header */
    const char *format; /* an Arrow format string */
    size_t length;
    /* For the format "b", a byte per row. For "U", an array of `const char *` in UTF-8.
     * Otherwise the values as Arrow lays them out. */
    const void *values;
    const uint8_t *missing_mask;     /* a nonzero byte for each missing row; or NULL */
    const struct Column *dictionary; /* what the values index, from 0; or NULL */
    bool is_ordered;                 /* `dictionary` lists a scale, lowest first */
} Column;

/* Pushes `column_count` `columns` of equal length to `job`, and returns the job's status. */
accord_status push_columns(accord_job *job, const Column *columns, size_t column_count);

#endif
