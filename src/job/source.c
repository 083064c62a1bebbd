#include "job/source.h"

#include <stdlib.h>

enum {
    MAX_RECORDED_SOURCE_BYTES = 1 << 20,
    MAX_RECORDED_JOB_BYTES = 8 << 20,
    REPLAYED_BYTES = 4 << 20, /* of the sample, at a time */
};

static const Settings *get_variable_settings(void *context, const char *name) {
    accord_job *job = context;
    Settings *settings = NEW(&job->arena, Settings, 1);
    Diagnostic ignored = {0}; /* it comes again when the variable is created */
    bool is_resolved = settings && resolve_variable_settings(job, name, settings, &ignored);
    job->arena.failed |= ignored.status == ACCORD_NO_MEMORY;
    clear_diagnostic(&ignored);
    return is_resolved ? settings : &job->request.settings;
}

SourceReader *reader_new(accord_job *job, Source *source) {
    SourceReader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    const Settings *settings = &job->request.settings;
    reader->job = job;
    reader->source = source;
    reader->sniff_settings = *settings;
    reader->sample = sample_table_new(&reader->sniff_settings, &job->runtime);
    reader->sniff_input = (SniffInput){.sample = reader->sample,
                                       .settings = &reader->sniff_settings,
                                       .get_variable_settings = get_variable_settings,
                                       .context = job,
                                       .runtime = &job->runtime,
                                       .summary = &job->input.sources.items[job->sources.count - 1],
                                       .input = &job->input,
                                       .diagnostic = &job->diagnostic};
    reader->pipeline = (Pipeline){
        .plan = &source->plan, .sink = get_batch_sink(reader), .diagnostic = &job->diagnostic};
    reader->wave_length = WAVE_BYTES;
    reader->line = 1;
    if (reader->sample)
        return reader;
    free(reader);
    return NULL;
}

void reader_free(SourceReader *reader) {
    if (!reader)
        return;
    sample_table_free(reader->sample);
    pipeline_free(&reader->pipeline);
    buffer_free(&reader->text);
    scanner_free(&reader->scanner);
    json_reader_free(reader->json);
    row_store_free(&reader->queue);
    block_storage_free(&reader->block_storage);
    VECTOR_FREE(reader->pushed_cells);
    VECTOR_FREE(reader->pushed_numbers);
    VECTOR_FREE(reader->label_map);
    free(reader);
}

void source_free(Source *source) {
    VECTOR_FREE(source->own_declarations.factors);
    VECTOR_FREE(source->own_declarations.unreadable_columns);
    value_labels_free(&source->own_declarations.value_labels);
    for (size_t i = 0; source->plan.filters && i < source->plan.schema->filter_count; i++)
        dictionary_free(&source->plan.filters[i].keys);
    buffer_free(&source->recorded_text);
    row_store_free(&source->recorded_rows);
}

bool reader_may_record(SourceReader *reader, size_t length) {
    Source *source = reader->source;
    size_t recorded = source->recorded_text.size + row_store_measure(&source->recorded_rows);
    source->is_recording_stopped |= recorded >= MAX_RECORDED_SOURCE_BYTES ||
                                    reader->job->recorded_bytes >= MAX_RECORDED_JOB_BYTES;
    reader->job->recorded_bytes += source->is_recording_stopped ? 0 : length;
    return !source->is_recording_stopped;
}

bool reader_sample_row(SourceReader *reader, const RowBlock *block, size_t row) {
    Diagnostic *diagnostic = &reader->job->diagnostic;
    const size_t row_count = sample_table_count_rows(reader->sample);
    /* After invalid text, a few more rows are kept for the preview. */
    return sample_table_append(reader->sample, block, row, diagnostic) &&
           (!diagnostic->status || (!reader->is_sniffed && row_count < 2 * MAX_PREVIEW_ROWS));
}

/* Decodes the rows of data in the sample, from index `first` and before `end`. */
static bool replay_sample(SourceReader *reader, size_t first, size_t end) {
    RowStore store = {0};
    bool is_decoded = true;
    for (size_t row = first; is_decoded && row < end; row++) {
        RowBlock block;
        if (!sample_table_get_row(reader->sample, row, &block) ||
            (block.row_count && !row_store_append(&store, &block, 0))) {
            is_decoded = set_memory_error(&reader->job->diagnostic);
        } else if (row + 1 == end || row_store_measure(&store) >= REPLAYED_BYTES) {
            is_decoded = reader_decode_rows(reader, &store, store.rows.count);
            row_store_remove_rows(&store, store.rows.count);
        }
    }
    row_store_free(&store);
    return is_decoded;
}

static const Schema *find_schema(SourceReader *reader, bool is_complete) {
    SniffInput *input = &reader->sniff_input;
    const SourceDeclarations *declarations = reader->source->declarations;
    reader->is_sniffed = true;
    input->is_complete = is_complete;
    input->has_declared_header = declarations->has_header || reader->json;
    input->weight_column = declarations->weight_column;
    if (reader->json)
        apply_json_roles(reader);
    return sniff_schema(input);
}

bool reader_sniff(SourceReader *reader, bool is_complete) {
    accord_job *job = reader->job;
    if (job->diagnostic.status)
        return false;
    const Schema *schema = find_schema(reader, is_complete);
    if (job->arena.failed || job->input.arena.failed) {
        clear_diagnostic(&job->diagnostic);
        return set_memory_error(&job->diagnostic);
    }
    if (!schema || !plan_source(reader, schema))
        return false;
    reader->totals = NEW(&job->arena, ColumnTotals, schema->field_count + 1);
    reader->label_map.count = 0;
    if (!reader->totals || !build_label_map(&reader->source->declarations->value_labels,
                                            &reader->source->plan, &reader->label_map))
        return set_memory_error(&job->diagnostic);
    for (size_t i = 0; i <= schema->field_count; i++)
        reader->totals[i] = EMPTY_TOTALS;
    reader->first_deferred_row = sample_table_count_rows(reader->sample);
    return schema->layout == LAYOUT_TABLE ||
           replay_sample(reader, schema->first_row, reader->first_deferred_row);
}

bool reader_fail_with_preview(SourceReader *reader) {
    Diagnostic *diagnostic = &reader->job->diagnostic;
    if (!reader->is_sniffed && diagnostic->status == ACCORD_REFUSED &&
        diagnostic->code != CODE_LIMIT_EXCEEDED && sample_table_count_rows(reader->sample)) {
        Diagnostic ignored = {0};
        reader->sniff_input.diagnostic = &ignored;
        find_schema(reader, false);
        clear_diagnostic(&ignored);
    }
    if (!diagnostic->source)
        diagnostic->source = reader->source->declarations->name;
    return false;
}

static bool drain_source(SourceReader *reader, bool is_final) {
    return (reader->kind != SOURCE_TEXT || reader_drain_text(reader, is_final)) &&
           ((reader->kind != SOURCE_ROWS && !reader->json) || reader_drain_rows(reader, is_final));
}

/* The rows that were held back are judged against all the others, and then decoded. */
static bool finish_deferred_rows(SourceReader *reader) {
    BatchPlan *plan = &reader->source->plan;
    if (!pipeline_flush(&reader->pipeline) ||
        !sniff_deferred_rows(&reader->sniff_input, plan->schema, reader->first_deferred_row,
                             reader->totals))
        return false;
    plan->defers_summaries = false;
    return replay_sample(reader, reader->first_deferred_row,
                         sample_table_count_rows(reader->sample));
}

bool reader_finish(SourceReader *reader, bool is_truncated) {
    reader->source->is_recorded_whole = !reader->source->is_recording_stopped;
    bool is_read = drain_source(reader, !is_truncated);
    if (is_read && !reader->is_sniffed)
        is_read = reader_sniff(reader, !is_truncated);
    else if (is_read && !is_truncated)
        is_read = finish_deferred_rows(reader);
    return (is_read && pipeline_flush(&reader->pipeline)) || reader_fail_with_preview(reader);
}
