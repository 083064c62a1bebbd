#include "arrow/stream.h"

#include "arrow/batch.h"
#include "arrow/cells.h"
#include "base/number.h"

#include <errno.h>

typedef struct {
    ArrowArrayStream *stream;
    MetadataSink metadata;
    RowSink rows;
    Diagnostic *diagnostic;
    Arena arena;
    ArrowSchema schema;
    RecordBatch batch;
} StreamReader;

/* Returns whether `error`, the result of a call to the stream, is 0; if not, records it. */
static bool check_stream_call(const StreamReader *reader, int error) {
    if (!error)
        return true;
    if (error == ENOMEM)
        return set_memory_error(reader->diagnostic);
    const char *cause = reader->stream->get_last_error(reader->stream);
    return SET_INPUT_ERROR(reader->diagnostic, CODE_INVALID_INPUT, NO_LOCATION,
                           N_("The Arrow stream failed: {1}"),
                           truncate_text(make_span(cause ? cause : "?"), 200).text);
}

static bool read_schema(StreamReader *reader) {
    ArrowSchema *schema = &reader->schema;
    if (!check_stream_call(reader, reader->stream->get_schema(reader->stream, schema)))
        return false;
    if (strcmp(schema->format, "+s") != 0)
        return SET_INPUT_ERROR(
            reader->diagnostic, CODE_UNSUPPORTED_FORMAT, NO_LOCATION,
            N_("The Arrow stream holds one column. Give a table with a column per rater."));
    size_t column_count = (size_t)schema->n_children;
    if (column_count > ACCORD_MAX_COLUMNS)
        return SET_INPUT_ERROR(reader->diagnostic, CODE_LIMIT_EXCEEDED, NO_LOCATION,
                               N_("The table has {1} columns, and the limit is {2}."),
                               COUNT_ARGUMENT(column_count), COUNT_ARGUMENT(ACCORD_MAX_COLUMNS));
    ColumnType *types = NEW(&reader->arena, ColumnType, column_count + 1);
    if (!types)
        return set_memory_error(reader->diagnostic);
    for (size_t column = 0; column < column_count; column++)
        types[column] = parse_column_type(schema->children[column]);
    reader->batch = (RecordBatch){.types = types, .column_count = column_count, .first_line = 1};
    return true;
}

/* Declares the values of `dictionary` that are not null as the levels of `column`. */
static bool declare_levels(StreamReader *reader, size_t column, const ArrowArray *dictionary) {
    ColumnType type = {reader->batch.types[column].value, {VALUE_NULL, 0, 0}};
    const char **levels = NEW(&reader->arena, const char *, (size_t)dictionary->length + 1);
    size_t count = 0;
    for (size_t index = 0; levels && index < (size_t)dictionary->length; index++) {
        Cell cell;
        CellBuffer buffer;
        read_cells(type, dictionary, index, 1, (CellOutput){&cell.text, &cell.number, &buffer, 1});
        if (!isnan(cell.number))
            levels[count++] = arena_copy(&reader->arena, make_span(format_exact(cell.number).text));
        else if (cell.text.length)
            levels[count++] = arena_copy(&reader->arena, cell.text);
    }
    if (reader->arena.failed)
        return set_memory_error(reader->diagnostic);
    return !count ||
           reader->metadata.declare_levels(reader->metadata.context, column, levels, count);
}

/* `first_batch` holds the dictionaries. It is released if the stream is empty. */
static bool declare_column(StreamReader *reader, size_t column, const ArrowArray *first_batch) {
    MetadataSink metadata = reader->metadata;
    const ArrowSchema *field = reader->schema.children[column];
    ValueKind kind = reader->batch.types[column].value.kind;
    if (kind == VALUE_UNSUPPORTED)
        return metadata.declare_unreadable(metadata.context, column);
    /* As labelled codes, booleans match another rater's 0 and 1. */
    if (kind == VALUE_BOOLEAN)
        return metadata.label_value(metadata.context, column, 0, "false") &&
               metadata.label_value(metadata.context, column, 1, "true");
    if (field->dictionary && (field->flags & ARROW_DICTIONARY_ORDERED) && first_batch->release)
        return declare_levels(reader, column, first_batch->children[column]->dictionary);
    return true;
}

static bool declare_columns(StreamReader *reader, const ArrowArray *first_batch) {
    for (size_t column = 0; column < reader->batch.column_count; column++)
        if (!declare_column(reader, column, first_batch))
            return false;
    return true;
}

static bool push_header(StreamReader *reader) {
    size_t column_count = reader->batch.column_count;
    Span *names = NEW(&reader->arena, Span, column_count);
    if (!names)
        return set_memory_error(reader->diagnostic);
    bool has_name = false;
    for (size_t column = 0; column < column_count; column++) {
        const char *name = reader->schema.children[column]->name;
        names[column] = make_span(name ? name : "");
        has_name |= names[column].length > 0;
    }
    if (!has_name)
        return true;
    RowBlock header = {.cells = names,
                       .row_count = 1,
                       .column_count = column_count,
                       .line = reader->batch.first_line++};
    return reader->metadata.declare_header(reader->metadata.context) &&
           reader->rows.push_block(reader->rows.context, &header);
}

static bool read_batches(StreamReader *reader) {
    for (bool is_first = true;; is_first = false) {
        ArrowArray array = {0};
        if (!check_stream_call(reader, reader->stream->get_next(reader->stream, &array)))
            return false;
        bool is_ok = !is_first || (declare_columns(reader, &array) && push_header(reader));
        if (!array.release)
            return is_ok;
        RecordBatch batch = reader->batch;
        batch.array = &array;
        is_ok = is_ok && push_record_batch(&batch, reader->rows, reader->diagnostic);
        reader->batch.first_line += (uint64_t)array.length;
        array.release(&array);
        if (!is_ok)
            return false;
    }
}

bool read_arrow_stream(ArrowArrayStream *stream, MetadataSink metadata, RowSink rows,
                       Diagnostic *diagnostic) {
    StreamReader reader = {
        .stream = stream, .metadata = metadata, .rows = rows, .diagnostic = diagnostic};
    bool is_ok = read_schema(&reader) && (!reader.batch.column_count || read_batches(&reader));
    if (reader.schema.release)
        reader.schema.release(&reader.schema);
    arena_free(&reader.arena);
    return is_ok;
}
