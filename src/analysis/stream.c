#include "analysis/stream.h"

#include "tally/ratings.h"

enum {
    JOB_TALLY_BUDGET = 256 << 20,
    MAX_RETAINED_CELLS = 8000000,
};

static bool declare_count_fields(const BatchPlan *plan, Variable *variable) {
    CategorySet *set = &variable->categories;
    const Schema *schema = plan->schema;
    if (!VECTOR_EXTEND(variable->category_by_label, schema->field_count))
        return set_memory_error(&variable->error);
    const bool is_named = plan->summary->has_header;
    for (size_t i = 0; i < schema->field_count; i++) {
        const ValueField *field = &schema->fields[i];
        variable->category_by_label.items[i] = (uint16_t)i;
        if (is_named &&
            !category_set_declare(set, make_span(field->name ? field->name : ""),
                                  (Origin){NULL, field->location},
                                  &variable->category_by_label.items[i], &variable->error))
            return false;
    }
    if (!is_named && !category_set_declare_unnamed(set, schema->field_count, &variable->error))
        return false;
    set->order = set->order ? set->order : ORDER_COLUMNS;
    return true;
}

static bool declare_table_categories(const ContingencyTable *table, Variable *variable) {
    CategorySet *set = &variable->categories;
    const size_t count = table->categories ? table->category_count : table->column_count;
    if (!VECTOR_EXTEND(variable->category_by_label, count))
        return set_memory_error(&variable->error);
    for (size_t i = 0; i < count; i++) {
        variable->category_by_label.items[i] = (uint16_t)i;
        if (table->categories &&
            !category_set_declare(set, make_span(table->categories[i].name),
                                  (Origin){NULL, table->categories[i].location},
                                  &variable->category_by_label.items[i], &variable->error))
            return false;
    }
    if (!table->categories)
        return category_set_declare_unnamed(set, count, &variable->error);
    set->order = table->is_ordered && !set->order ? ORDER_COLUMNS : set->order;
    return true;
}

static bool add_table(Stream *stream, const ContingencyTable *table, StreamedVariable *streamed) {
    Variable *variable = streamed->spec.variable;
    const uint16_t *categories = variable->category_by_label.items;
    accord_ratings *ratings = streamed->dataset->ratings;
    ratings->category_count = variable->categories.categories.count;
    accord_status status = ACCORD_OK;
    for (size_t cell = 0; !status && cell < table->row_count * table->column_count; cell++) {
        size_t row = cell / table->column_count;
        size_t column = cell % table->column_count;
        row = table->categories ? table->row_categories[row] : row;
        column = table->categories ? table->column_categories[column] : column;
        stream->subject_count += table->counts[cell];
        if (stream->subject_count > ACCORD_MAX_SUBJECTS)
            status = ACCORD_REFUSED;
        else if (row != NO_COLUMN && column != NO_COLUMN)
            status = accord_ratings_add(ratings, (const int[]){categories[row], categories[column]},
                                        table->counts[cell]);
    }
    return check_tally_status(status, &variable->error);
}

static bool start_variable(Stream *stream, const FieldGroup *group, StreamedVariable *streamed) {
    const Schema *schema = stream->plan->schema;
    Variable *variable = group->variable;
    streamed->spec = make_analysis_spec(variable);
    Dataset *dataset = streamed->dataset = study_add_dataset(stream->study, schema->layout);
    if (!dataset)
        return set_memory_error(&variable->error);
    StringList *raters = &dataset->raters;
    raters->count = schema->layout == LAYOUT_TABLE    ? 2
                    : schema->layout == LAYOUT_COUNTS ? 0
                                                      : group->field_count;
    raters->items = NEW(&dataset->arena, const char *, raters->count);
    if (!raters->items)
        return set_memory_error(&variable->error);
    for (size_t i = 0; schema->layout == LAYOUT_WIDE && i < raters->count; i++)
        raters->items[i] = schema->fields[group->fields[i]].keys[KEY_RATER];
    if (schema->layout == LAYOUT_WIDE && raters->count < 2)
        return SET_INPUT_ERROR(&variable->error, CODE_TOO_FEW_RATERS, NO_LOCATION,
                               N_("Only one column holds this variable, so there is nothing to "
                                  "compare. Check {--pattern} and {--columns}."));
    if ((schema->layout == LAYOUT_COUNTS && !declare_count_fields(stream->plan, variable)) ||
        (schema->layout == LAYOUT_TABLE && !declare_table_categories(&schema->table, variable)) ||
        !streamed->spec.accumulator->create(dataset, &variable->settings, &variable->error))
        return false;
    const size_t budget = JOB_TALLY_BUDGET / stream->plan->group_count;
    if (dataset->ratings && budget < dataset->ratings->memory_budget)
        dataset->ratings->memory_budget = budget;
    /* A reference panel needs the raters' names. */
    if (dataset->ratings && variable->settings.reference.count)
        dataset->ratings->memory_budget = SIZE_MAX;
    return !dataset->ratings || schema->layout != LAYOUT_TABLE ||
           add_table(stream, &schema->table, streamed);
}

bool stream_start(Stream *stream, Study *study, const BatchPlan *plan) {
    stream->study = study;
    stream->variables = NEW(&study->arena, StreamedVariable, plan->group_count);
    if (!stream->variables)
        return set_memory_error(study->diagnostic);
    stream->plan = plan;
    stream->is_retaining =
        plan->schema->layout == LAYOUT_WIDE && plan->schema->count_column == NO_COLUMN;
    for (size_t i = 0; i < plan->group_count; i++)
        if (!start_variable(stream, &plan->groups[i], &stream->variables[i]) &&
            plan->groups[i].variable->error.status == ACCORD_NO_MEMORY)
            return set_memory_error(study->diagnostic);
    return true;
}

bool stream_needs_subject_keys(const Stream *stream) {
    return stream->row_count <= MAX_RETAINED_SUBJECTS;
}

static void retain_subject_keys(Stream *stream, const ColumnBatch *batch) {
    const KeyList *keys = &batch->keys[KEY_SUBJECT];
    for (const LineJump *jump = batch->lines.items; jump < batch->lines.items + batch->lines.count;
         jump++)
        stream->has_index_failed |= !line_map_add(&stream->lines, stream->row_count + jump->row,
                                                  batch->line_offset + jump->row + jump->offset);
    const size_t count =
        key_list_count(keys) < batch->row_count ? key_list_count(keys) : batch->row_count;
    for (size_t row = 0, hashed = 0; row < count; row++) {
        const InlineKey *key = &keys->words.items[row];
        Span text = is_hashed_key(*key) ? span_list_get(&keys->hashed, hashed++)
                                        : (Span){(const char *)key, get_inline_key_length(*key)};
        stream->has_index_failed |= !span_list_add(&stream->subject_keys, text);
    }
}

void stream_index_batch(Stream *stream, const ColumnBatch *batch) {
    const bool is_retained = stream_needs_subject_keys(stream);
    const LineMap *lines = &batch->lines;
    if (is_retained && batch->row_count)
        retain_subject_keys(stream, batch);
    for (size_t i = 0; batch->subject_hashes.count && batch->row_count && i < lines->count; i++) {
        const LineJump jump = lines->items[i];
        const size_t end =
            i + 1 < lines->count ? (size_t)lines->items[i + 1].row : batch->row_count;
        repeat_check_add(
            &stream->repeats, batch->subject_hashes.items + jump.row, end - (size_t)jump.row,
            is_retained ? (uint32_t)(stream->row_count + jump.row)
                        : LINE_POSITION | (uint32_t)(batch->line_offset + jump.row + jump.offset));
    }
    stream->row_count += batch->row_count;
}

static bool retain_categories(StreamedVariable *streamed, const ValueColumns *values) {
    const uint16_t *categories = streamed->spec.variable->category_by_label.items;
    uint16_t *out = VECTOR_TAIL(streamed->retained, values->labels.count);
    for (size_t i = 0; out && i < values->labels.count; i++)
        out[i] = categories[values->labels.items[i]];
    streamed->retained.count += out ? values->labels.count : 0;
    return out;
}

/* The weights of the rows of `slice`, with 0 for each that lacks a rating. */
static const uint64_t *select_complete_rows(Stream *stream, const BatchSlice *slice) {
    const size_t field_count = slice->group->field_count;
    const uint16_t *categories = slice->variable->category_by_label.items;
    uint64_t *weights = VECTOR_TAIL(stream->weight_scratch, slice->row_count);
    for (size_t row = 0; weights && row < slice->row_count; row++) {
        weights[row] = slice->row_weights ? slice->row_weights[row] : 1;
        for (size_t i = row * field_count; i < (row + 1) * field_count; i++)
            if (slice->group->type == FIELD_NUMBER
                    ? isnan(slice->values->numbers.items[i])
                    : categories[slice->values->labels.items[i]] == NO_CATEGORY)
                weights[row] = 0;
    }
    return weights;
}

static bool count_subjects(Stream *stream, const ColumnBatch *batch) {
    stream->subject_count += batch->row_weights.count ? 0 : batch->row_count;
    for (size_t row = 0; batch->row_weights.count && row < batch->row_count; row++) {
        stream->subject_count += batch->row_weights.items[row];
        if (stream->subject_count > ACCORD_MAX_SUBJECTS)
            return check_tally_status(ACCORD_REFUSED, stream->study->diagnostic);
    }
    if (stream->is_retaining &&
        (stream->subject_count > MAX_RETAINED_SUBJECTS ||
         stream->subject_count * stream->plan->schema->field_count > MAX_RETAINED_CELLS)) {
        stream->is_retaining = false;
        for (size_t i = 0; i < stream->plan->group_count; i++)
            VECTOR_FREE(stream->variables[i].retained);
    }
    return true;
}

bool stream_add_batch(Stream *stream, ColumnBatch *batch) {
    if (!count_subjects(stream, batch))
        return false;
    for (size_t i = 0; i < stream->plan->group_count; i++) {
        StreamedVariable *streamed = &stream->variables[i];
        Variable *variable = streamed->spec.variable;
        BatchSlice slice = {variable, &stream->plan->groups[i], &batch->groups.items[i],
                            batch->row_count,
                            batch->row_weights.count ? batch->row_weights.items : NULL};
        if (variable->error.status)
            continue;
        if (variable->settings.complete_only && variable->type != FIELD_COUNT)
            slice.row_weights = select_complete_rows(stream, &slice);
        if (stream->weight_scratch.failed ||
            (stream->is_retaining && variable->type == FIELD_CATEGORY &&
             !retain_categories(streamed, slice.values)) ||
            (!streamed->spec.accumulator->add_batch(streamed->dataset, &slice, &variable->error) &&
             variable->error.status == ACCORD_NO_MEMORY))
            return set_memory_error(stream->study->diagnostic);
    }
    return true;
}

void stream_free(Stream *stream) {
    for (size_t i = 0; stream->plan && i < stream->plan->group_count; i++)
        VECTOR_FREE(stream->variables[i].retained);
    VECTOR_FREE(stream->weight_scratch);
    repeat_check_free(&stream->repeats);
    span_list_free(&stream->subject_keys);
    VECTOR_FREE(stream->lines);
}
