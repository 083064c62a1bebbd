/* The calls of the API that give a job its input. */
#include "job/source.h"

enum { MAX_EXACT_DIGITS = 15 };

static bool set_call_error(accord_job *job, const char *message) {
    return SET_INPUT_ERROR(&job->diagnostic, CODE_INVALID_CALL, NO_LOCATION, message);
}

static bool start_input(accord_job *job) {
    if (job->diagnostic.status || job->stage == STAGE_INPUT)
        return !job->diagnostic.status;
    if (job->stage == STAGE_RESULTS || job->request.settings.planning)
        return set_call_error(job, "A plan or a finished job takes no input.");
    job->stage = STAGE_INPUT;
    return request_validate(&job->request, &job->diagnostic);
}

static bool add_source(accord_job *job, const char *name) {
    Source *source = NEW(&job->arena, Source, 1);
    const SourceSummary *summaries = job->input.sources.items;
    name =
        name ? arena_copy(&job->arena, make_span(truncate_text(make_span(name), 200).text)) : NULL;
    if (job->arena.failed || !VECTOR_RESERVE(job->sources, 1) ||
        !VECTOR_PUSH(job->input.sources, (SourceSummary){.name = name}))
        return set_memory_error(&job->diagnostic);
    for (size_t i = 0; summaries != job->input.sources.items && i < job->sources.count; i++)
        job->sources.items[i]->plan.summary = &job->input.sources.items[i];
    job->sources.items[job->sources.count++] = source;
    source->own_declarations = (SourceDeclarations){.name = name, .weight_column = NO_COLUMN};
    source->declarations = &source->own_declarations;
    job->reader = reader_new(job, source);
    return job->reader || set_memory_error(&job->diagnostic);
}

SourceReader *job_open_reader(accord_job *job) {
    return start_input(job) && (job->reader || add_source(job, NULL)) ? job->reader : NULL;
}

bool job_end_source(accord_job *job, bool is_truncated) {
    bool is_read = !job->reader || reader_finish(job->reader, is_truncated);
    reader_free(job->reader);
    job->reader = NULL;
    return is_read;
}

accord_status accord_job_begin_source(accord_job *job, const char *name) {
    if (job->reader && !job->reader->source->declarations->name)
        set_call_error(job, "A job with several sources begins each of them, the first included.");
    (void)(start_input(job) && job_end_source(job, false) && add_source(job, name ? name : ""));
    return job_end_call(job);
}

/* The reader of `job`, if its source is of this `kind` or has no input yet. */
static SourceReader *open_reader_for(accord_job *job, SourceKind kind) {
    SourceReader *reader = job_open_reader(job);
    if (!reader || reader->kind == kind)
        return reader;
    if (reader->kind != SOURCE_EMPTY) {
        set_call_error(job, kind == SOURCE_EMPTY ? "A source's declarations come before its rows."
                                                 : "A source takes either text or rows, not both.");
        return NULL;
    }
    reader->kind = kind;
    const char *sheet = request_get_option(&job->request, OPTION_SHEET_NAME, NULL);
    if (kind == SOURCE_ROWS && !reader->source->declarations->has_header)
        reader->sniff_input.summary->sheet =
            sheet ? sheet : request_get_option(&job->request, OPTION_SHEET, NULL);
    return reader;
}

char *accord_job_reserve(accord_job *job, size_t length) {
    SourceReader *reader = open_reader_for(job, SOURCE_TEXT);
    return reader ? reader_reserve_text(reader, length) : NULL;
}

accord_status accord_job_commit(accord_job *job, size_t length) {
    SourceReader *reader = open_reader_for(job, SOURCE_TEXT);
    if (reader && length)
        reader_commit_text(reader, length);
    return job_end_call(job);
}

accord_status accord_job_push_text(accord_job *job, const char *bytes, size_t length) {
    for (size_t start = 0; start < length && !job->diagnostic.status; start += WAVE_BYTES) {
        size_t size = length - start < WAVE_BYTES ? length - start : WAVE_BYTES;
        char *end = accord_job_reserve(job, size);
        if (end) {
            memcpy(end, bytes + start, size);
            accord_job_commit(job, size);
        }
    }
    return job->diagnostic.status;
}

bool job_open_row_sink(accord_job *job, RowSink *sink) {
    SourceReader *reader = open_reader_for(job, SOURCE_ROWS);
    if (reader)
        *sink = get_row_sink(reader);
    return reader;
}

static accord_value get_typed_value(const void *values, size_t index) {
    return ((const accord_value *)values)[index];
}

/* An identifier that a double cannot hold stays text. */
static accord_value get_written_value(const void *cells, size_t index) {
    const accord_cell *cell = (const accord_cell *)cells + index;
    accord_value value = {cell->text, cell->length, NAN};
    bool is_long_integer = cell->length > MAX_EXACT_DIGITS;
    for (size_t i = 0; cell->number && is_long_integer && i < cell->length; i++)
        is_long_integer = is_digit(cell->text[i]);
    if (!cell->number || is_long_integer ||
        !parse_number((Span){cell->text, cell->length}, (NumberFormat){'.', false}, &value.number))
        value.number = NAN;
    return value;
}

static inline accord_status push_row(accord_job *job,
                                     accord_value (*get_value)(const void *cells, size_t index),
                                     const void *cells, size_t count, uint64_t line) {
    RowSink sink;
    if (!job_open_row_sink(job, &sink))
        return job->diagnostic.status;
    Span *texts = VECTOR_TAIL(job->reader->pushed_cells, count);
    double *numbers = VECTOR_TAIL(job->reader->pushed_numbers, count);
    if (!texts || !numbers) {
        set_memory_error(&job->diagnostic);
        return job->diagnostic.status;
    }
    size_t filled_count = 0;
    for (size_t i = 0; i < count; i++) {
        accord_value value = get_value(cells, i);
        numbers[i] = value.number;
        texts[i] =
            isnan(value.number) && value.length ? (Span){value.text, value.length} : make_span("");
        filled_count = texts[i].length || !isnan(value.number) ? i + 1 : filled_count;
    }
    if (filled_count)
        sink.push_block(sink.context, &(RowBlock){texts, 1, filled_count, line, NULL, numbers});
    return job_end_call(job);
}

accord_status accord_job_push_row(accord_job *job, const accord_cell *cells, size_t count,
                                  uint64_t line) {
    return push_row(job, get_written_value, cells, count, line);
}

accord_status accord_job_push_values(accord_job *job, const accord_value *values, size_t count,
                                     uint64_t line) {
    return push_row(job, get_typed_value, values, count, line);
}

/* The declarations of the current source of `job`, or NULL if it is too late for any. */
static SourceDeclarations *open_declarations(accord_job *job) {
    SourceReader *reader = job_open_reader(job);
    if (reader && reader->kind == SOURCE_ROWS && !reader->queue.rows.count && !reader->is_sniffed)
        return &reader->source->own_declarations;
    reader = open_reader_for(job, SOURCE_EMPTY);
    return reader ? &reader->source->own_declarations : NULL;
}

accord_status accord_job_label_value(accord_job *job, size_t column, double value,
                                     const char *label) {
    SourceDeclarations *declarations = open_declarations(job);
    if (declarations &&
        !value_labels_add(&declarations->value_labels, column, value, make_span(label)))
        set_memory_error(&job->diagnostic);
    return job->diagnostic.status;
}

accord_status accord_job_declare_header(accord_job *job) {
    SourceDeclarations *declarations = open_declarations(job);
    if (declarations)
        declarations->has_header = true;
    return job->diagnostic.status;
}

accord_status accord_job_declare_weight(accord_job *job, size_t column) {
    SourceDeclarations *declarations = open_declarations(job);
    if (declarations)
        declarations->weight_column = column;
    return job->diagnostic.status;
}

accord_status accord_job_declare_levels(accord_job *job, size_t column, const char *const *levels,
                                        size_t count) {
    SourceDeclarations *declarations = open_declarations(job);
    if (!declarations)
        return job->diagnostic.status;
    OrderedFactor factor = {column, {NEW(&job->arena, const char *, count), count}};
    for (size_t i = 0; factor.levels.items && i < count; i++)
        factor.levels.items[i] = arena_copy(&job->arena, make_span(levels[i]));
    if (job->arena.failed || !VECTOR_PUSH(declarations->factors, factor))
        set_memory_error(&job->diagnostic);
    return job->diagnostic.status;
}

bool job_declare_unreadable(accord_job *job, size_t column) {
    SourceDeclarations *declarations = open_declarations(job);
    return declarations && (VECTOR_PUSH(declarations->unreadable_columns, column) ||
                            set_memory_error(&job->diagnostic));
}
