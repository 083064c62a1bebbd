/* Buffers the input, samples it, and hands windows of it to row writers: in parallel for JSON
 * Lines, whose records can be found without parsing, and in sequence otherwise. */
#include "json/reader.h"

#include "json/rows.h"

#include <stdlib.h>

enum {
    MIN_SAMPLE_SIZE = 1 << 20, /* bytes; the sample grows until it has MIN_SAMPLE_RECORDS */
    MAX_SAMPLE_SIZE = 16 << 20,
    MIN_SAMPLE_RECORDS = 1000,
    WINDOW_SIZE = 2 << 20,
    CHUNK_SIZE = 128 << 10,
    MAX_CHUNK_COUNT = 64
};

typedef struct {
    Span text;
    SourceLocation start;
    Diagnostic error, late_field;
} Chunk;

struct JsonReader {
    JsonColumns options;
    RowSink sink;
    Diagnostic *diagnostic;
    Buffer pending;    /* the bytes that have given no rows yet */
    JsonCursor cursor; /* at the start of `pending` */
    size_t next_size;  /* of `pending`, at which it is read again */
    bool has_started, has_header;
    size_t sampled_size; /* the bytes of `pending` that are in `tree` */
    JsonCursor sample_cursor;
    JsonFields tree;
    JsonRowWriter writer;
    Chunk chunks[MAX_CHUNK_COUNT];
};

JsonReader *json_reader_new(JsonColumns columns, RowSink sink, Diagnostic *diagnostic) {
    JsonReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        set_memory_error(diagnostic);
        return NULL;
    }
    reader->options = columns;
    reader->sink = sink;
    reader->diagnostic = diagnostic;
    reader->cursor = reader->sample_cursor = JSON_START_CURSOR;
    reader->next_size = MIN_SAMPLE_SIZE;
    reader->writer.tree = &reader->tree;
    reader->writer.consumer = (BlockConsumer){sink.context, sink.push_block};
    reader->writer.late_field = columns.accepted_doubt ? columns.accepted_doubt : diagnostic;
    return reader;
}

static void discard_pending(JsonReader *reader, size_t size) {
    reader->pending.size -= size;
    if (size)
        memmove(reader->pending.data, reader->pending.data + size, reader->pending.size);
}

static bool push_header(JsonReader *reader, bool is_whole_input) {
    JsonFields *tree = &reader->tree;
    if (tree->record_count && !choose_json_columns(tree, reader->options, is_whole_input))
        return set_memory_error(reader->diagnostic);
    if (!tree->header.count)
        return SET_INPUT_ERROR(reader->diagnostic, CODE_EMPTY_INPUT, NO_LOCATION,
                               N_("The JSON holds no field."));
    RowBlock header = {tree->header.items, 1, tree->header.count, .line = 1};
    reader->has_header = true;
    return reader->sink.push_block(reader->sink.context, &header);
}

/* Adds the pending records to the sample, and pushes the header once the sample is complete. */
static bool sample_pending(JsonReader *reader, JsonWindowEnd window_end) {
    JsonScanner *scanner = &reader->writer.scanner;
    json_scanner_start(scanner, slice_span(view_buffer(&reader->pending), reader->sampled_size),
                       window_end, reader->sample_cursor, reader->diagnostic);
    for (const JsonToken *record; (record = json_scanner_next(scanner));)
        if (!add_record_fields(&reader->tree, scanner, record))
            return false;
    if (reader->diagnostic->status)
        return false;
    reader->sampled_size += scanner->offset;
    reader->sample_cursor = get_json_cursor(scanner);
    bool is_complete = window_end == WINDOW_FINAL ||
                       reader->tree.record_count >= MIN_SAMPLE_RECORDS ||
                       (reader->tree.record_count > 1 && reader->sampled_size >= MAX_SAMPLE_SIZE);
    return !is_complete || push_header(reader, window_end == WINDOW_FINAL);
}

/* The offset of the first record boundary in `text` from `offset` on, or its length. In valid
 * JSON, a line can end with } and the next begin with { only between top-level values. */
static size_t find_record_boundary(Span text, size_t offset) {
    while (offset < text.length) {
        const char *line_end = memchr(text.text + offset, '\n', text.length - offset);
        if (!line_end)
            break;
        size_t last = (size_t)(line_end - text.text);
        offset = last + 1;
        if (offset == text.length || text.text[offset] != '{')
            continue;
        while (last && is_json_space(text.text[last]))
            last--;
        if (text.text[last] == '}')
            return offset;
    }
    return text.length;
}

static bool produce_chunk(void *producer, size_t chunk_index, BlockConsumer consumer) {
    JsonReader *reader = producer;
    Chunk *chunk = &reader->chunks[chunk_index];
    JsonRowWriter writer = {.tree = &reader->tree, .consumer = consumer};
    writer.late_field = reader->options.accepted_doubt ? &chunk->late_field : &chunk->error;
    json_scanner_start(&writer.scanner, chunk->text, WINDOW_CHUNK,
                       (JsonCursor){AT_TOP_LEVEL, chunk->start}, &chunk->error);
    (void)write_json_rows(&writer);
    json_row_writer_free(&writer);
    return chunk->error.status != ACCORD_NO_MEMORY;
}

/* Whether at least `record_count` record boundaries follow `offset` in `text`. */
static bool has_records_after(Span text, size_t offset, size_t record_count) {
    while (record_count-- && offset < text.length)
        offset = find_record_boundary(text, offset);
    return offset < text.length;
}

/* Pushes the leading records of `text` as chunks, and removes them from it. */
static bool push_chunks(JsonReader *reader, Span *text) {
    size_t chunk_count = 0;
    while (chunk_count < MAX_CHUNK_COUNT) {
        size_t length = find_record_boundary(*text, CHUNK_SIZE);
        if (!has_records_after(*text, length, TRAILER_ROW_COUNT))
            break;
        Chunk *chunk = &reader->chunks[chunk_count++];
        *chunk = (Chunk){.text = {text->text, length}, .start = reader->cursor.location};
        reader->cursor.location = advance_location(chunk->start, chunk->text);
        *text = slice_span(*text, length);
    }
    bool is_accepted = !chunk_count || reader->sink.push_chunks(reader->sink.context, produce_chunk,
                                                                reader, chunk_count);
    for (size_t i = 0; i < chunk_count; i++) {
        move_diagnostic(reader->writer.late_field, &reader->chunks[i].late_field);
        move_diagnostic(reader->diagnostic, &reader->chunks[i].error);
    }
    return is_accepted && !reader->diagnostic->status;
}

/* Pushes the complete records of `text` in sequence, and removes them from it. */
static bool push_window(JsonReader *reader, Span *text, JsonWindowEnd window_end) {
    JsonScanner *scanner = &reader->writer.scanner;
    json_scanner_start(scanner, *text, window_end, reader->cursor, reader->diagnostic);
    if (!write_json_rows(&reader->writer))
        return false;
    reader->cursor = get_json_cursor(scanner);
    *text = slice_span(*text, scanner->offset);
    return true;
}

static bool push_pending(JsonReader *reader, JsonWindowEnd window_end) {
    const RowSink *sink = &reader->sink;
    Span text = view_buffer(&reader->pending);
    size_t length = text.length;
    if (reader->cursor.state == AT_TOP_LEVEL && sink->push_chunks &&
        sink->is_decoding(sink->context) && !push_chunks(reader, &text))
        return false;
    /* The records that the chunks leave can wait for the next window. */
    if ((text.length == length || window_end == WINDOW_FINAL) &&
        !push_window(reader, &text, window_end))
        return false;
    discard_pending(reader, length - text.length);
    return true;
}

static bool read_pending(JsonReader *reader, JsonWindowEnd window_end) {
    if (!reader->has_started) {
        Span text = view_buffer(&reader->pending);
        discard_pending(reader, text.length - skip_byte_order_mark(text).length);
        reader->has_started = true;
    }
    if ((!reader->has_header && !sample_pending(reader, window_end)) ||
        (reader->has_header && !push_pending(reader, window_end)))
        return false;
    /* Doubling keeps the cost of parsing a long record again linear. */
    size_t size = reader->pending.size;
    reader->next_size = size + (size > WINDOW_SIZE ? size : WINDOW_SIZE);
    return true;
}

bool json_reader_push(JsonReader *reader, Span bytes, bool is_final) {
    while (bytes.length) {
        if (reader->pending.size == reader->next_size && !read_pending(reader, WINDOW_PARTIAL))
            return false;
        size_t length = reader->next_size - reader->pending.size;
        length = length < bytes.length ? length : bytes.length;
        if (!buffer_append(&reader->pending, bytes.text, length))
            return set_memory_error(reader->diagnostic);
        bytes = slice_span(bytes, length);
    }
    return !is_final || read_pending(reader, WINDOW_FINAL);
}

JsonRoles json_reader_get_roles(const JsonReader *reader) {
    return reader->tree.roles;
}

void json_reader_free(JsonReader *reader) {
    if (!reader)
        return;
    buffer_free(&reader->pending);
    json_fields_free(&reader->tree);
    json_row_writer_free(&reader->writer);
    free(reader);
}
