#include "arrow/batch.h"

#include "arrow/cells.h"

#include <stdlib.h>

enum { BLOCK_CELL_COUNT = 1024, BLOCKS_PER_CHUNK = 32 };

/* The rows of `batch` from `first_row` up to `end_row`. */
typedef struct {
    const RecordBatch *batch;
    size_t first_row, end_row;
} RowRange;

static size_t count_block_rows(const RecordBatch *batch) {
    return batch->column_count < BLOCK_CELL_COUNT ? BLOCK_CELL_COUNT / batch->column_count : 1;
}

/* Returns at most the first `row_count` rows of `range`. */
static RowRange limit_range(RowRange range, size_t row_count) {
    if (range.end_row - range.first_row > row_count)
        range.end_row = range.first_row + row_count;
    return range;
}

static RowBlock fill_block(RowRange range, CellOutput output) {
    const RecordBatch *batch = range.batch;
    RowBlock block = {.cells = output.texts,
                      .row_count = range.end_row - range.first_row,
                      .column_count = batch->column_count,
                      .line = batch->first_line + range.first_row};
    for (size_t column = 0; column < batch->column_count; column++) {
        read_cells(batch->types[column], batch->array->children[column],
                   (size_t)batch->array->offset + range.first_row, block.row_count,
                   (CellOutput){output.texts + column, output.numbers + column,
                                output.buffers + column, output.stride});
        if (has_numbers(batch->types[column].value))
            block.numbers = output.numbers;
    }
    return block;
}

/* Hands `consumer` the rows of `range` until it returns false. Returns false if memory runs out. */
static bool produce_blocks(RowRange range, BlockConsumer consumer) {
    size_t row_count = count_block_rows(range.batch);
    size_t cell_count = row_count * range.batch->column_count;
    Span *texts = malloc(cell_count * (sizeof(Span) + sizeof(double) + sizeof(CellBuffer)));
    if (!texts)
        return false;
    double *numbers = (double *)(texts + cell_count);
    CellOutput output = {texts, numbers, (CellBuffer *)(numbers + cell_count),
                         range.batch->column_count};
    for (; range.first_row < range.end_row; range.first_row += row_count) {
        RowBlock block = fill_block(limit_range(range, row_count), output);
        if (!consumer.consume(consumer.context, &block))
            break;
    }
    free(texts);
    return true;
}

static bool produce_chunk(void *producer, size_t chunk_index, BlockConsumer consumer) {
    RowRange range = *(const RowRange *)producer;
    size_t row_count = BLOCKS_PER_CHUNK * count_block_rows(range.batch);
    range.first_row += chunk_index * row_count;
    return produce_blocks(limit_range(range, row_count), consumer);
}

typedef struct {
    RowSink sink;
    bool has_failed;
} SerialConsumer;

static bool push_block(void *context, const RowBlock *block) {
    SerialConsumer *consumer = context;
    consumer->has_failed = !consumer->sink.push_block(consumer->sink.context, block);
    return !consumer->has_failed;
}

static bool push_serially(RowRange range, RowSink sink, Diagnostic *diagnostic) {
    SerialConsumer consumer = {sink, false};
    return produce_blocks(range, (BlockConsumer){&consumer, push_block})
               ? !consumer.has_failed
               : set_memory_error(diagnostic);
}

bool push_record_batch(const RecordBatch *batch, RowSink sink, Diagnostic *diagnostic) {
    RowRange rest = {batch, 0, (size_t)batch->array->length};
    size_t block_row_count = count_block_rows(batch);
    while (rest.first_row < rest.end_row && !sink.is_decoding(sink.context)) {
        RowRange head = limit_range(rest, block_row_count);
        if (!push_serially(head, sink, diagnostic))
            return false;
        rest.first_row = head.end_row;
    }
    /* Any batch may be the last, whose trailer must not go through push_chunks. */
    if (rest.end_row - rest.first_row > TRAILER_ROW_COUNT) {
        RowRange body = {batch, rest.first_row, rest.end_row - TRAILER_ROW_COUNT};
        size_t chunk_row_count = BLOCKS_PER_CHUNK * block_row_count;
        size_t chunk_count = (body.end_row - body.first_row - 1) / chunk_row_count + 1;
        if (!sink.push_chunks(sink.context, produce_chunk, &body, chunk_count))
            return false;
        rest.first_row = body.end_row;
    }
    return push_serially(rest, sink, diagnostic);
}
