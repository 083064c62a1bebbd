/* Cells as the measurements, the counts or the row weights of a batch. */
#include "decode/columns.h"

#include "base/compiler.h"
#include "base/fast_float.h"
#include "decode/short_numbers.h"

/* With a digit for a separator, parse_short_numbers takes whole numbers only. */
#define NO_SEPARATOR '0'

/* Writes the value of each cell that needs no second look, and NaN for the others. Returns whether
 * there are none of these. */
static bool read_plain_numbers(const RowBlock *block, const size_t *columns, size_t column_count,
                               char decimal, double *out) {
    if (!block->numbers)
        return parse_short_numbers(block, columns, column_count, decimal, out);
    bool is_complete = true;
    for (size_t row = 0; row < block->row_count; row++) {
        for (size_t i = 0; i < column_count; i++) {
            CellValue cell = get_cell(block, row, columns[i]);
            bool is_plain =
                has_supported_magnitude(cell.number) && !cell.text.length &&
                (decimal != NO_SEPARATOR ||
                 (fabs(cell.number) < 1e15 && cell.number == (double)(int64_t)cell.number));
            *out++ = is_plain ? cell.number : NAN;
            is_complete &= is_plain;
        }
    }
    return is_complete;
}

static bool read_unusual_number(const MeasurementReader *reader, ValueColumns *values,
                                CellValue cell, SourceLocation location, double *value) {
    const bool is_short_text =
        isnan(cell.number) && cell.text.length && cell.text.length < sizeof(InlineKey);
    if (is_short_text && make_inline_key(cell.text) == values->missing_spelling) {
        *value = NAN;
        return true;
    }
    if (isnan(cell.number) && reader->format.decimal && cell.text.length - 1 < MAX_NUMBER_LENGTH &&
        fast_float_parse(cell.text.text, cell.text.length, reader->format.decimal, value) &&
        is_ordinary_measurement(reader, *value))
        return true;
    if (!read_measurement(reader, cell, (Origin){NULL, location}, value))
        return false;
    if (is_short_text && isnan(*value))
        values->missing_spelling = make_inline_key(cell.text);
    return true;
}

size_t decode_numbers(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                      ValueColumns *values) {
    const size_t field_count = group->field_count;
    double *out = VECTOR_TAIL(values->numbers, block->row_count * field_count);
    if (!out)
        return set_memory_error(&values->error);
    const MeasurementReader reader = {group->format,     group->requires_positive,
                                      group->rules,      &decoder->normalizer,
                                      &values->evidence, &values->error};
    const bool checks_each = group->requires_positive || group->rules->special_numbers.count;
    const bool has_blank_label = group->rules->has_blank_label;
    const char decimal = (char)(group->format.decimal ? group->format.decimal
                                : block->numbers      ? '.'
                                                      : NO_SEPARATOR);
    bool is_complete =
        read_plain_numbers(block, group->columns, field_count, decimal, out) && !checks_each;
    for (size_t row = 0; !is_complete && row < block->row_count; row++) {
        for (size_t i = 0; i < field_count; i++, out++) {
            CellValue cell = get_cell(block, row, group->columns[i]);
            /* One branch, which values missing at random do not make unpredictable. */
            bool is_unread =
                isnan(*out) & ((cell.text.length != 0) | !isnan(cell.number) | has_blank_label);
            if ((is_unread ||
                 (checks_each && !isnan(*out) && !is_ordinary_measurement(&reader, *out))) &&
                !read_unusual_number(
                    &reader, values, cell,
                    (SourceLocation){get_block_line(block, row), group->columns[i] + 1}, out))
                return row;
        }
    }
    values->numbers.count += block->row_count * field_count;
    return block->row_count;
}

/* The plain counts in `columns`, and NaN for the other cells; NULL if memory runs out. */
static const double *read_plain_counts(Decoder *decoder, const RowBlock *block,
                                       const size_t *columns, size_t column_count) {
    double *counts = VECTOR_TAIL(decoder->number_scratch, block->row_count * column_count);
    if (counts)
        read_plain_numbers(block, columns, column_count, NO_SEPARATOR, counts);
    return counts;
}

static inline bool finish_count(double plain, NumberFormat format, const RowBlock *block,
                                size_t row, size_t column, Diagnostic *error, uint64_t *count) {
    if (UNLIKELY(!(plain >= 0)))
        return read_count_cell(format, get_cell(block, row, column),
                               (SourceLocation){get_block_line(block, row), column + 1}, error,
                               count);
    *count = (uint64_t)(int64_t)plain;
    return true;
}

size_t decode_counts(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                     ValueColumns *values) {
    const size_t field_count = group->field_count;
    uint32_t *out = VECTOR_TAIL(values->counts, block->row_count * field_count);
    const double *plain = read_plain_counts(decoder, block, group->columns, field_count);
    if (!out || !plain)
        return set_memory_error(&values->error);
    for (size_t row = 0; row < block->row_count; row++) {
        uint64_t total = 0;
        for (const size_t *column = group->columns; column < group->columns + field_count;
             column++, plain++) {
            uint64_t count = 0;
            if ((!isnan(*plain) || !is_cell_blank(get_cell(block, row, *column))) &&
                !finish_count(*plain, group->format, block, row, *column, &values->error, &count))
                return row;
            total += count;
            if (total > ACCORD_MAX_RATERS)
                return SET_INPUT_ERROR(&values->error, CODE_LIMIT_EXCEEDED,
                                       ((SourceLocation){get_block_line(block, row), *column + 1}),
                                       N_("There are more than {1} raters, the limit. Check "
                                          "{--columns} and {--layout}."),
                                       COUNT_ARGUMENT(ACCORD_MAX_RATERS));
            *out++ = (uint32_t)count;
        }
    }
    values->counts.count += block->row_count * field_count;
    return block->row_count;
}

size_t decode_row_weights(Decoder *decoder, const RowBlock *block, Diagnostic *error) {
    const Schema *schema = decoder->plan->schema;
    uint64_t *out = VECTOR_TAIL(decoder->batch.row_weights, block->row_count);
    const double *plain = read_plain_counts(decoder, block, &schema->count_column, 1);
    if (!out || !plain)
        return set_memory_error(error);
    size_t row = 0;
    while (row < block->row_count && finish_count(plain[row], schema->count_format, block, row,
                                                  schema->count_column, error, &out[row]))
        row++;
    decoder->batch.row_weights.count += row;
    return row;
}
