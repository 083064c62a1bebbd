#include "formats/row.h"

#include "formats/number.h"

#include <strings.h>

accord_value parse_number_value(const char *text, size_t length) {
    double number = parse_xml_double(text, length);
    return isnan(number) ? make_text_value(text, length) : make_number_value(number);
}

accord_value parse_boolean_value(ReaderState *reader, const char *text) {
    double number = strcasecmp(text, "true") == 0    ? 1
                    : strcasecmp(text, "false") == 0 ? 0
                                                     : parse_xml_double(text, strlen(text));
    if (isnan(number))
        reader_refuse_damaged(reader);
    return make_string_value(number != 0 ? "TRUE" : "FALSE");
}

bool row_set_value(RowBuffer *row, uint64_t column, accord_value value) {
    if (column >= row->column_count && is_empty_value(value))
        return true;
    if (value.length > MAX_CELL_BYTES)
        return reader_refuse_long_cell(row->reader);
    if (column >= ACCORD_MAX_COLUMNS || row->text.count + value.length > MAX_ROW_TEXT_BYTES)
        return reader_refuse_large_row(row->reader, row->line);
    while (row->column_count < column)
        row->values[row->column_count++] = make_text_value("", 0);
    row->column_count += row->column_count == column;
    row->values[column] = value;
    row->text_offsets[column] = (uint32_t)row->text.count;
    return value.length == 0 || chars_append(row->reader, &row->text, value.text, value.length);
}

static const char *get_text(const RowBuffer *row, uint64_t column) {
    return row->values[column].length ? row->text.items + row->text_offsets[column] : "";
}

accord_value row_get_value(const RowBuffer *row, uint64_t column) {
    if (column >= row->column_count)
        return make_text_value("", 0);
    accord_value value = row->values[column];
    value.text = get_text(row, column);
    return value;
}

bool row_push(RowBuffer *row, uint64_t repeat_count) {
    ReaderState *reader = row->reader;
    size_t count = reader->stopped ? 0 : row->column_count;
    while (count > 0 && is_empty_value(row->values[count - 1]))
        count--;
    /* The text may have moved as it grew, so the values point to it only now. */
    for (size_t i = 0; i < count; i++)
        row->values[i].text = get_text(row, i);
    for (uint64_t i = 0; count > 0 && i < repeat_count && !reader->stopped; i++)
        reader_check_status(reader,
                            accord_job_push_values(reader->job, row->values, count, row->line + i));
    row_clear(row);
    return !reader->stopped;
}

void row_clear(RowBuffer *row) {
    row->column_count = row->text.count = 0;
}
