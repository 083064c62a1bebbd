/* The sink of a source's pipeline: it hands each batch to the job's Stream or to its Table. */
#include "job/source.h"

/* Past this many, rows that are named like summaries are subjects. */
enum { MAX_DEFERRED_ROWS = 1000 };

static void update_plan(void *context) {
    SourceReader *reader = context;
    BatchPlan *plan = &reader->source->plan;
    plan->keeps_subject_keys =
        !plan->is_streaming || stream_needs_subject_keys(&reader->job->stream);
    if (sample_table_count_rows(reader->sample) - reader->first_deferred_row > MAX_DEFERRED_ROWS)
        plan->defers_summaries = false;
}

static void index_batch(void *context, ColumnBatch *batch) {
    SourceReader *reader = context;
    if (reader->job->is_streaming)
        stream_index_batch(&reader->job->stream, batch);
    else
        table_intern_batch(&reader->job->table, &reader->source->plan, batch);
}

static bool keep_deferred_rows(SourceReader *reader, const ColumnBatch *batch) {
    BlockStorage storage = {0};
    bool is_kept = true;
    for (size_t row = 0; is_kept && row < batch->deferred_rows.rows.count; row++) {
        RowBlock block;
        is_kept = row_store_get_block(&batch->deferred_rows, row, row + 1, 0, &storage, &block) ||
                  set_memory_error(&reader->job->diagnostic);
        block.line = batch->deferred_rows.rows.items[row].line + batch->line_offset;
        is_kept = is_kept && reader_sample_row(reader, &block, 0);
    }
    block_storage_free(&storage);
    return is_kept;
}

/* The input of one variable ends at its first error. Among several, the others go on. */
static bool observe_values(SourceReader *reader, ColumnBatch *batch) {
    accord_job *job = reader->job;
    const BatchPlan *plan = &reader->source->plan;
    for (size_t i = 0; i < plan->group_count; i++) {
        ValueColumns *values = &batch->groups.items[i];
        Variable *variable = plan->groups[i].variable;
        if (!variable && values->error.status)
            return set_memory_error(&job->diagnostic);
        if (!variable ||
            variable_observe(variable, &(BatchView){plan, batch, &plan->groups[i]}, values))
            continue;
        if (variable->error.status == ACCORD_NO_MEMORY ||
            (job->table.variables.count == 1 && !plan->source)) {
            move_diagnostic(&job->diagnostic, &variable->error);
            return false;
        }
    }
    return true;
}

static bool collect_batch(void *context, ColumnBatch *batch) {
    SourceReader *reader = context;
    accord_job *job = reader->job;
    const BatchPlan *plan = &reader->source->plan;
    if (batch->error.status == ACCORD_NO_MEMORY)
        return set_memory_error(&job->diagnostic);
    if (batch->row_count &&
        (!observe_values(reader, batch) ||
         !(job->is_streaming ? stream_add_batch(&job->stream, batch)
                             : table_append_batch(&job->table, plan, batch, &job->diagnostic))))
        return false;
    if (batch->error.status) {
        locate_batch_error(plan, batch, &batch->error);
        move_diagnostic(&job->diagnostic, &batch->error);
        return false;
    }
    for (size_t i = 0; batch->row_count && i <= plan->schema->field_count; i++)
        merge_column_totals(&reader->totals[i], batch->totals.items[i]);
    job->input.filtered_row_count += batch->filtered_row_count;
    return keep_deferred_rows(reader, batch);
}

BatchSink get_batch_sink(SourceReader *reader) {
    return (BatchSink){reader, update_plan, index_batch, collect_batch};
}
