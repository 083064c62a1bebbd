#include "decode/decoder.h"

#include "base/compiler.h"
#include "decode/columns.h"

#include <stdlib.h>

bool decoder_begin_batch(Decoder *decoder, const BatchPlan *plan) {
    decoder->plan = plan;
    decoder->is_label_cache_valid = false;
    decoder->normalizer.runtime = plan->runtime;
    decoder->normalizer.decimal = plan->settings->decimal;
    return column_batch_reset(&decoder->batch, plan);
}

void decoder_end_batch(Decoder *decoder) {
    ColumnBatch *batch = &decoder->batch;
    if (batch->error.status == ACCORD_NO_MEMORY || !summarize_batch(decoder) ||
        decoder->normalizer.scratch.failed || decoder->text_scratch.failed) {
        batch->row_count = 0;
        clear_diagnostic(&batch->error);
        set_memory_error(&batch->error);
    }
}

void decoder_free(Decoder *decoder) {
    column_batch_free(&decoder->batch);
    free(decoder->label_cache);
    buffer_free(&decoder->normalizer.scratch);
    buffer_free(&decoder->text_scratch);
    VECTOR_FREE(decoder->number_scratch);
    VECTOR_FREE(decoder->word_scratch);
    VECTOR_FREE(decoder->index_scratch);
}

/* Whether a row has the cells that are needed, and none in a blank column or beyond the table. */
static bool check_row_length(const BatchPlan *plan, const RowBlock *block, size_t row,
                             Diagnostic *error) {
    const Schema *schema = plan->schema;
    const size_t count = block->column_count;
    const uint64_t line = get_block_line(block, row);
    ShortText storage;
    if (count < plan->min_cell_count)
        return SET_INPUT_ERROR(
            error, CODE_IRREGULAR_ROW, ((SourceLocation){line, count + 1}),
            N_("This row ends after “{1}”, in column {2}, but the table has {3} columns. Write NA "
               "for each missing value, or remove the row if it is a note."),
            TEXT_ARGUMENT(get_block_row(block, row)[count - 1]), COUNT_ARGUMENT(count),
            COUNT_ARGUMENT(schema->column_count));
    for (const size_t *column = schema->blank_columns.items;
         column < schema->blank_columns.items + schema->blank_columns.count; column++)
        if (*column < count && !is_cell_blank(get_cell(block, row, *column)))
            return SET_INPUT_ERROR(
                error, CODE_IRREGULAR_ROW, ((SourceLocation){line, *column + 1}),
                N_("“{1}” is in a column that has no name and was empty until now. Give the "
                   "positions of all the raters' columns with {--columns}."),
                TEXT_ARGUMENT(spell_cell(get_cell(block, row, *column), 0, &storage)));
    for (size_t column = schema->column_count; column < count; column++)
        if (!is_cell_blank(get_cell(block, row, column)))
            return SET_INPUT_ERROR(
                error, CODE_IRREGULAR_ROW, ((SourceLocation){line, column + 1}),
                N_("“{1}” lies beyond the table, which ends at column {2}. Remove it, put "
                   "quotation "
                   "marks around a cell that holds the separator, or check {--separator}."),
                TEXT_ARGUMENT(spell_cell(get_cell(block, row, column), 0, &storage)),
                COUNT_ARGUMENT(schema->column_count));
    return true;
}

static size_t count_regular_rows(const BatchPlan *plan, const RowBlock *block, Diagnostic *error) {
    const Schema *schema = plan->schema;
    size_t row = block->column_count == schema->column_count && !schema->blank_columns.count
                     ? block->row_count
                     : 0;
    while (row < block->row_count && check_row_length(plan, block, row, error))
        row++;
    return row;
}

static bool append_lines(ColumnBatch *batch, const RowBlock *block) {
    for (size_t row = 0; row < block->row_count && (!row || block->extra_lines); row++)
        if (!line_map_add(&batch->lines, batch->row_count + row, get_block_line(block, row)))
            return false;
    return true;
}

/* Cuts `block` after the `row_count` rows that a step read. Its `step_error` then replaces any
 * other, which lay further on: the error reported is that of the earliest row. */
static void stop_after(RowBlock *block, size_t row_count, Diagnostic *step_error,
                       Diagnostic *error) {
    block->row_count = row_count;
    if (UNLIKELY(step_error->status)) {
        clear_diagnostic(error);
        move_diagnostic(error, step_error);
    }
}

static bool add_data_rows(Decoder *decoder, RowBlock block) {
    static size_t (*const decode_values[])(Decoder *, const RowBlock *, const FieldGroup *,
                                           ValueColumns *) = {[FIELD_CATEGORY] = decode_labels,
                                                              [FIELD_NUMBER] = decode_numbers,
                                                              [FIELD_COUNT] = decode_counts,
                                                              [FIELD_TEXT] = decode_texts};
    const BatchPlan *plan = decoder->plan;
    const Schema *schema = plan->schema;
    ColumnBatch *batch = &decoder->batch;
    Diagnostic error = {0};
    block.row_count = count_regular_rows(plan, &block, &batch->error);
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++)
        if (schema->key_columns[kind].count && (kind != KEY_SUBJECT || plan->keeps_subject_keys))
            stop_after(&block, decode_keys(decoder, &block, kind, &error), &error, &batch->error);
    if (plan->is_streaming && schema->key_columns[KEY_SUBJECT].count)
        stop_after(&block, decode_subject_hashes(decoder, &block, &error), &error, &batch->error);
    if (schema->count_column != NO_COLUMN)
        stop_after(&block, decode_row_weights(decoder, &block, &error), &error, &batch->error);
    if (schema->kept_columns.count)
        stop_after(&block, decode_kept_texts(decoder, &block, &error), &error, &batch->error);
    for (size_t i = 0; block.row_count && i < plan->group_count; i++) {
        ValueColumns *values = &batch->groups.items[i];
        if (!values->error.status)
            decode_values[plan->groups[i].type](decoder, &block, &plan->groups[i], values);
    }
    if (!append_lines(batch, &block)) {
        clear_diagnostic(&batch->error);
        return set_memory_error(&batch->error);
    }
    batch->row_count += block.row_count;
    return !batch->error.status;
}

typedef enum { ROW_DATA, ROW_BLANK, ROW_FILTERED, ROW_DEFERRED } RowKind;

static bool is_row_blank(const RowBlock *block, size_t row) {
    for (size_t column = 0; column < block->column_count; column++)
        if (!is_cell_blank(get_cell(block, row, column)))
            return false;
    return true;
}

/* A row that lacks a key and has no rating either, such as an item that nobody annotated. */
static bool is_row_unrated(const BatchPlan *plan, const RowBlock *block, size_t row) {
    const Schema *schema = plan->schema;
    if (block->column_count < plan->min_cell_count)
        return false;
    bool lacks_key = false;
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++)
        lacks_key |= schema->key_columns[kind].count &&
                     is_cell_blank(get_cell(block, row, schema->key_columns[kind].items[0]));
    for (size_t i = 0; lacks_key && i < schema->field_count; i++)
        if (!is_cell_blank(get_cell(block, row, schema->fields[i].column)))
            return false;
    return lacks_key;
}

static bool matches_filter(Decoder *decoder, const CompiledFilter *filter, CellValue cell) {
    ShortText storage;
    LabelNormalizer *normalizer = &decoder->normalizer;
    bool is_listed =
        dictionary_find(
            &filter->keys,
            normalize_label(normalizer, spell_cell(cell, normalizer->decimal, &storage))) != NO_ID;
    if (!is_listed && cell.text.length && !isnan(cell.number)) { /* a labelled code */
        cell.text.length = 0;
        is_listed =
            dictionary_find(&filter->keys,
                            normalize_label(normalizer, spell_cell(cell, normalizer->decimal,
                                                                   &storage))) != NO_ID;
    }
    return is_listed != filter->is_negated;
}

static bool names_summary(const Schema *schema, Span cell) {
    return cell.length && !is_digit(cell.text[cell.length - 1]) && schema->may_name_summary(cell);
}

static RowKind classify_row(Decoder *decoder, const RowBlock *block, size_t row) {
    const BatchPlan *plan = decoder->plan;
    const Schema *schema = plan->schema;
    if (is_row_blank(block, row) || (!plan->is_streaming && is_row_unrated(plan, block, row)))
        return ROW_BLANK;
    if (plan->defers_summaries && schema->label_column < block->column_count &&
        names_summary(schema, get_block_row(block, row)[schema->label_column]))
        return ROW_DEFERRED;
    for (const CompiledFilter *filter = plan->filters;
         filter < plan->filters + schema->filter_count; filter++)
        if (filter->column < block->column_count &&
            !matches_filter(decoder, filter, get_cell(block, row, filter->column)))
            return ROW_FILTERED;
    return ROW_DATA;
}

/* Whether `cell` starts with no blank. From U+00C0 to U+1FFF there is none. */
static inline bool starts_filled(Span cell) {
    const uint8_t first = (uint8_t)*cell.text;
    return (cell.length != 0) &
           (((uint8_t)(first - '!') < 0x80 - '!') | ((uint8_t)(first - 0xC3) <= 0xE1 - 0xC3));
}

/* The rows at the start of `block` that are data at a glance, by their first or last rating and by
 * their label. */
static size_t count_plain_rows(const BatchPlan *plan, const RowBlock *block) {
    const Schema *schema = plan->schema;
    const size_t stride = block->column_count;
    const size_t first = schema->fields[0].column;
    const size_t last = schema->fields[schema->field_count - 1].column;
    if (schema->filter_count || stride < plan->min_cell_count)
        return 0;
    const size_t label_column = plan->defers_summaries ? schema->label_column : NO_COLUMN;
    const double *numbers = block->numbers;
    size_t row = 0;
    /* A stored number is no blank, and without text it names no summary. */
    while (numbers && row < block->row_count && !isnan(numbers[row * stride + first]) &&
           (label_column >= stride || !block->cells[row * stride + label_column].length))
        row++;
    for (const Span *cells = get_block_row(block, row); row < block->row_count;
         row++, cells += stride)
        if ((UNLIKELY(!starts_filled(cells[first])) &&
             !(numbers && !isnan(numbers[row * stride + first])) && !starts_filled(cells[last])) ||
            (label_column < stride && UNLIKELY(names_summary(schema, cells[label_column]))))
            break;
    return row;
}

bool decoder_add_block(Decoder *decoder, const RowBlock *block) {
    ColumnBatch *batch = &decoder->batch;
    for (RowBlock rest = *block; rest.row_count;) {
        RowBlock data = rest;
        RowKind kind = ROW_DATA;
        for (data.row_count = 0; kind == ROW_DATA && data.row_count < rest.row_count;) {
            RowBlock unseen = slice_block(rest, data.row_count);
            size_t plain_count = count_plain_rows(decoder->plan, &unseen);
            kind = plain_count ? ROW_DATA : classify_row(decoder, &unseen, 0);
            data.row_count += plain_count ? plain_count : kind == ROW_DATA;
        }
        if (data.row_count && !add_data_rows(decoder, data))
            return false;
        if (kind == ROW_DEFERRED && !row_store_append(&batch->deferred_rows, &rest, data.row_count))
            return set_memory_error(&batch->error);
        batch->filtered_row_count += kind == ROW_FILTERED;
        rest = slice_block(rest, data.row_count + (kind != ROW_DATA));
    }
    return true;
}
