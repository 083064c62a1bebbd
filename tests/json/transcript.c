#include "transcript.h"

#include <inttypes.h>

static bool record_block(void *context, const RowBlock *block) {
    Transcript *transcript = context;
    Buffer *out = &transcript->rows;
    for (size_t row = 0; row < block->row_count; row++) {
        buffer_printf(out, "%" PRIu64 ":", get_block_line(block, row));
        for (size_t column = 0; column < block->column_count; column++) {
            Span cell = get_block_row(block, row)[column];
            double number = get_block_number(block, row, column);
            buffer_append(out, ",", column > 0);
            buffer_append(out, cell.text, cell.length);
            if (!isnan(number))
                buffer_printf(out, "#%.16g", number);
        }
        buffer_append_string(out, "\n");
    }
    return !out->failed || set_memory_error(&transcript->diagnostic);
}

static bool is_decoding(void *context) {
    return ((const Transcript *)context)->accepts_chunks;
}

static bool record_chunks(void *context, ChunkProducer produce, void *producer, size_t count) {
    ((Transcript *)context)->chunk_count += count;
    for (size_t i = 0; i < count; i++)
        if (!produce(producer, i, (BlockConsumer){context, record_block}))
            return false;
    return true;
}

bool transcribe_json(Transcript *transcript, Span json, JsonColumns columns) {
    RowSink sink = {transcript, record_block, is_decoding, record_chunks};
    JsonReader *reader = json_reader_new(columns, sink, &transcript->diagnostic);
    bool is_read = reader != NULL;
    size_t size = transcript->piece_size;
    for (; is_read && size && json.length > size; json = slice_span(json, size))
        is_read = json_reader_push(reader, (Span){json.text, size}, false);
    is_read = is_read && json_reader_push(reader, json, true);
    if (reader)
        transcript->roles = json_reader_get_roles(reader);
    json_reader_free(reader);
    return is_read;
}

void transcript_free(Transcript *transcript) {
    buffer_free(&transcript->rows);
    clear_diagnostic(&transcript->diagnostic);
}
