#include "table/column_batch.h"

Origin get_batch_origin(const void *view, size_t index) {
    const BatchView *values = view;
    const FieldGroup *group = values->group;
    SourceLocation location = {get_batch_line(values->batch, index / group->field_count),
                               group->columns[index % group->field_count] + 1};
    return (Origin){values->plan->source, locate_in_source(values->plan->schema, location)};
}

void locate_batch_error(const BatchPlan *plan, const ColumnBatch *batch, Diagnostic *error) {
    error->location.line += error->location.line ? batch->line_offset : 0;
    error->location = locate_in_source(plan->schema, error->location);
    error->source = plan->source;
}

void merge_column_totals(ColumnTotals *totals, ColumnTotals other) {
    *totals = (ColumnTotals){totals->count + other.count, totals->sum + other.sum,
                             other.min < totals->min ? other.min : totals->min,
                             other.max > totals->max ? other.max : totals->max};
}

static void reset_values(ValueColumns *values) {
    values->labels.count = values->numbers.count = values->counts.count = 0;
    values->text_ids.count = values->own_labels.count = 0;
    key_list_clear(&values->texts);
    values->evidence = (DecimalEvidence){0};
    values->missing_spelling = 0;
    if (values->error.status)
        clear_diagnostic(&values->error);
}

bool column_batch_reset(ColumnBatch *batch, const BatchPlan *plan) {
    batch->row_count = batch->lines.count = batch->subject_ids.count = 0;
    batch->subject_hashes.count = batch->row_weights.count = 0;
    batch->line_offset = batch->filtered_row_count = 0;
    dictionary_clear(&batch->labels);
    for (size_t kind = 0; kind < KEY_COUNT; kind++)
        key_list_clear(&batch->keys[kind]);
    span_list_clear(&batch->kept_texts);
    row_store_remove_rows(&batch->deferred_rows, batch->deferred_rows.rows.count);
    clear_diagnostic(&batch->error);
    if (!VECTOR_EXTEND(batch->groups, plan->group_count) ||
        !VECTOR_EXTEND(batch->totals, plan->schema->field_count + 1))
        return set_memory_error(&batch->error);
    for (size_t i = 0; i < batch->groups.count; i++)
        reset_values(&batch->groups.items[i]);
    for (size_t i = 0; i < batch->totals.count; i++)
        batch->totals.items[i] = EMPTY_TOTALS;
    return true;
}

void column_batch_free(ColumnBatch *batch) {
    for (size_t i = 0; i < batch->groups.count; i++) {
        ValueColumns *values = &batch->groups.items[i];
        VECTOR_FREE(values->labels);
        VECTOR_FREE(values->numbers);
        VECTOR_FREE(values->counts);
        key_list_free(&values->texts);
        VECTOR_FREE(values->text_ids);
        VECTOR_FREE(values->own_labels);
        clear_diagnostic(&values->error);
    }
    VECTOR_FREE(batch->groups);
    VECTOR_FREE(batch->lines);
    dictionary_free(&batch->labels);
    for (size_t kind = 0; kind < KEY_COUNT; kind++)
        key_list_free(&batch->keys[kind]);
    VECTOR_FREE(batch->subject_ids);
    VECTOR_FREE(batch->subject_hashes);
    VECTOR_FREE(batch->row_weights);
    span_list_free(&batch->kept_texts);
    VECTOR_FREE(batch->totals);
    row_store_free(&batch->deferred_rows);
    clear_diagnostic(&batch->error);
}
