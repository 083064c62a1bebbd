/* Reads an Arrow stream of record batches into a RowSink.
 *
 * The column names are line 1, and the rows follow, as in a CSV file of the same table. A stream
 * whose columns all lack a name has no header, and its rows start at line 1. */
#ifndef ACCORD_ARROW_STREAM_H
#define ACCORD_ARROW_STREAM_H

#include "arrow/abi.h"
#include "base/diagnostic.h"
#include "base/row_block.h"

/* What a stream says of its columns, before any row. Each function returns false on failure. */
typedef struct {
    void *context;
    bool (*declare_header)(void *context);
    bool (*declare_levels)(void *context, size_t column, const char *const *levels, size_t count);
    bool (*label_value)(void *context, size_t column, double value, const char *label);
    /* The cells of `column` will be empty, because its type cannot be read. */
    bool (*declare_unreadable)(void *context, size_t column);
} MetadataSink;

/* Reads all of `stream`, which stays the caller's. Returns false if a sink does, or after recording
 * an error in `diagnostic`. */
bool read_arrow_stream(ArrowArrayStream *stream, MetadataSink metadata, RowSink rows,
                       Diagnostic *diagnostic);

#endif
