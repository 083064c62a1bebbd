/* One record batch as RowBlocks: its first and last rows in order, and the rest in parallel. */
#ifndef ACCORD_ARROW_BATCH_H
#define ACCORD_ARROW_BATCH_H

#include "arrow/column_type.h"
#include "base/diagnostic.h"
#include "base/row_block.h"

typedef struct {
    const ArrowArray *array; /* a struct array with a child per column */
    const ColumnType *types;
    size_t column_count; /* at least 1 */
    uint64_t first_line;
} RecordBatch;

/* Pushes the rows of `batch` to `sink`. Returns false if the sink does, or after recording a lack
 * of memory in `diagnostic`. */
bool push_record_batch(const RecordBatch *batch, RowSink sink, Diagnostic *diagnostic);

#endif
