/* A source that comes as rows of cells. They wait in a queue, since many are decoded several times
 * faster than one. */
#include "job/source.h"

enum { CHUNK_CELL_COUNT = 16 << 10, QUEUE_BYTES = 1 << 20 };

/* A producer whose stored numbers receive their value labels on the way to the decoder. */
typedef struct {
    const SourceReader *reader;
    ChunkProducer produce;
    void *producer;
} LabelledChunks;

typedef struct {
    const SourceReader *reader;
    BlockConsumer next;
    SpanVector cells;
} LabellingConsumer;

static bool consume_labelled_block(void *context, const RowBlock *block) {
    LabellingConsumer *consumer = context;
    const SourceReader *reader = consumer->reader;
    consumer->cells.count = 0;
    if (!VECTOR_APPEND(consumer->cells, block->cells, block->row_count * block->column_count))
        return false;
    RowBlock labelled = *block;
    labelled.cells = consumer->cells.items;
    apply_value_labels(&reader->source->declarations->value_labels, &reader->label_map, &labelled,
                       consumer->cells.items);
    return consumer->next.consume(consumer->next.context, &labelled);
}

static bool produce_labelled_chunk(void *producer, size_t chunk_index, BlockConsumer next) {
    const LabelledChunks *chunks = producer;
    LabellingConsumer consumer = {.reader = chunks->reader, .next = next};
    bool has_memory = chunks->produce(chunks->producer, chunk_index,
                                      (BlockConsumer){&consumer, consume_labelled_block}) &&
                      !consumer.cells.failed;
    VECTOR_FREE(consumer.cells);
    return has_memory;
}

static bool decode_chunks(SourceReader *reader, ChunkProducer produce, void *producer,
                          size_t chunk_count) {
    LabelledChunks chunks = {reader, produce, producer};
    return reader->source->declarations->value_labels.own_map.count
               ? pipeline_add_chunks(&reader->pipeline, produce_labelled_chunk, &chunks,
                                     chunk_count)
               : pipeline_add_chunks(&reader->pipeline, produce, producer, chunk_count);
}

typedef struct {
    const SourceReader *reader;
    const RowStore *store;
    size_t row_count, rows_per_chunk;
} StoredChunks;

static bool produce_stored_chunk(void *producer, size_t chunk_index, BlockConsumer consumer) {
    const StoredChunks *chunks = producer;
    const SourceReader *reader = chunks->reader;
    const BatchPlan *plan = &reader->source->plan;
    const size_t table_width = plan->schema->column_count > plan->min_cell_count
                                   ? plan->schema->column_count
                                   : plan->min_cell_count;
    size_t row = chunk_index * chunks->rows_per_chunk;
    const size_t end = chunks->row_count - row < chunks->rows_per_chunk
                           ? chunks->row_count
                           : row + chunks->rows_per_chunk;
    BlockStorage storage = {0};
    bool has_memory = true;
    for (RowBlock block; row < end; row += block.row_count) {
        has_memory = row_store_get_block(chunks->store, row, end, plan->separator ? 0 : table_width,
                                         &storage, &block);
        if (!has_memory || !consumer.consume(consumer.context, &block))
            break;
    }
    block_storage_free(&storage);
    return has_memory;
}

bool reader_decode_rows(SourceReader *reader, const RowStore *store, size_t row_count) {
    StoredChunks chunks = {reader, store, row_count,
                           CHUNK_CELL_COUNT / (reader->source->plan.min_cell_count + 1) + 1};
    return decode_chunks(reader, produce_stored_chunk, &chunks,
                         (row_count + chunks.rows_per_chunk - 1) / chunks.rows_per_chunk);
}

static bool sample_queued_row(SourceReader *reader, size_t row) {
    RowBlock block;
    if (!row_store_get_block(&reader->queue, row, row + 1, 0, &reader->block_storage, &block))
        return set_memory_error(&reader->job->diagnostic);
    /* To the ICC and to a comparison, a labelled code is its number. */
    if (reader->job->request.settings.analysis == ACCORD_KAPPA)
        apply_value_labels(&reader->source->declarations->value_labels, &reader->label_map, &block,
                           reader->block_storage.cells.items);
    const RowBlock blank_row = {block.cells, 1, 0, block.line - 1, NULL, NULL};
    const bool follows_gap = row ? block.line > reader->queue.rows.items[row - 1].line + 1
                                 : reader->last_line && block.line > reader->last_line + 1;
    return (!follows_gap || reader->json || reader_sample_row(reader, &blank_row, 0)) &&
           reader_sample_row(reader, &block, 0);
}

/* Reads all the queue but its last `held_count` rows. */
static bool drain_queue(SourceReader *reader, size_t held_count) {
    RowStore *queue = &reader->queue;
    if (!reader->is_sniffed && !reader->label_map.count &&
        !guess_label_map(&reader->source->declarations->value_labels, queue, &reader->label_map))
        return set_memory_error(&reader->job->diagnostic);
    const size_t end = queue->rows.count > held_count ? queue->rows.count - held_count : 0;
    size_t row = 0;
    while (!reader->is_sniffed && row < end)
        if (sample_table_is_full(reader->sample) ? !reader_sniff(reader, false)
                                                 : !sample_queued_row(reader, row++))
            return false;
    if (end)
        reader->last_line = queue->rows.items[end - 1].line;
    row_store_remove_rows(queue, row);
    if (row < end && !reader_decode_rows(reader, queue, end - row))
        return false;
    row_store_remove_rows(queue, end - row);
    return !reader->job->diagnostic.status;
}

bool reader_drain_rows(SourceReader *reader, bool is_final) {
    if (!drain_queue(reader, is_final ? TRAILER_ROW_COUNT : 0) ||
        (reader->is_sniffed && !pipeline_flush(&reader->pipeline)))
        return false;
    for (size_t row = 0; row < reader->queue.rows.count; row++)
        if (!sample_queued_row(reader, row))
            return false;
    return true;
}

static bool check_row_width(SourceReader *reader, const RowBlock *block) {
    Scanner limits = {.max_cell_count = get_max_cell_count(&reader->job->request.settings),
                      .row_line = block->line};
    return block->column_count <= limits.max_cell_count ||
           (drain_queue(reader, 0) && (!reader->is_sniffed || pipeline_flush(&reader->pipeline)) &&
            set_scan_error(&limits, SCAN_TOO_WIDE, &reader->job->diagnostic));
}

static bool push_block(void *context, const RowBlock *block) {
    SourceReader *reader = context;
    accord_job *job = reader->job;
    if (job->diagnostic.status || !check_row_width(reader, block))
        return reader_fail_with_preview(reader);
    for (size_t row = 0; row < block->row_count; row++) {
        if (!reader->json && !reader->source->is_recording_stopped &&
            reader_may_record(reader, block->column_count * sizeof(Span)) &&
            !row_store_append(&reader->source->recorded_rows, block, row))
            return set_memory_error(&job->diagnostic);
        const bool is_json_header =
            reader->json && !reader->is_sniffed && !reader->last_line && !reader->queue.rows.count;
        if (!is_json_header && is_line_skipped(&job->request.settings, get_block_line(block, row)))
            job->input.skipped_line_count++;
        else if (!row_store_append(&reader->queue, block, row))
            return set_memory_error(&job->diagnostic);
        if (reader->queue.rows.count > 2 * TRAILER_ROW_COUNT &&
            row_store_measure(&reader->queue) >= QUEUE_BYTES &&
            !drain_queue(reader, TRAILER_ROW_COUNT))
            return reader_fail_with_preview(reader);
    }
    return true;
}

/* Rows that may be skipped go through the queue. */
static bool is_decoding(void *context) {
    const SourceReader *reader = context;
    return reader->source->plan.schema && !reader->job->request.settings.skipped_range_count;
}

static bool push_chunks(void *context, ChunkProducer produce, void *producer, size_t chunk_count) {
    SourceReader *reader = context;
    reader->source->is_recording_stopped |= !reader->json;
    if (reader->job->diagnostic.status || !drain_queue(reader, 0))
        return reader_fail_with_preview(reader);
    reader->last_line = 0;
    return decode_chunks(reader, produce, producer, chunk_count) ||
           reader_fail_with_preview(reader);
}

RowSink get_row_sink(SourceReader *reader) {
    return (RowSink){reader, push_block, is_decoding, push_chunks};
}
