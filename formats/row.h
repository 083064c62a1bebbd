/* Typed values, and the buffer that collects one row of them for accord_job_push_values. */
#ifndef ACCORD_FORMATS_ROW_H
#define ACCORD_FORMATS_ROW_H

#include "formats/array.h"

#include <math.h>
#include <string.h>

static inline accord_value make_number_value(double number) {
    return (accord_value){"", 0, number};
}

static inline accord_value make_text_value(const char *text, size_t length) {
    return (accord_value){text, length, NAN};
}

static inline accord_value make_string_value(const char *string) {
    return make_text_value(string, strlen(string));
}

static inline bool is_empty_value(accord_value value) {
    return value.length == 0 && isnan(value.number);
}

/* Returns the number in the `length` bytes at `text`. What a workbook calls a number but is not a
 * finite one, such as INF, stays text. */
accord_value parse_number_value(const char *text, size_t length);

/* Returns TRUE or FALSE for the stored boolean `text`: a word, or a number where any but 0 is
 * true. Anything else makes `reader` refuse the file as damaged. */
accord_value parse_boolean_value(ReaderState *reader, const char *text);

typedef struct {
    ReaderState *reader;
    uint64_t line;       /* from 1 */
    size_t column_count; /* up to the last value that was set */
    CharArray text;      /* of all the values, which row_get_value locates by `text_offsets` */
    accord_value values[ACCORD_MAX_COLUMNS];
    uint32_t text_offsets[ACCORD_MAX_COLUMNS];
} RowBuffer;

/* Copies `value` to `column` (from 0) of `row`. Returns false on failure. */
bool row_set_value(RowBuffer *row, uint64_t column, accord_value value);

/* Appends `number`, or an empty value if it is NaN, to `row`, which must not be full. */
static inline void row_append_number(RowBuffer *row, double number) {
    accord_value *value = &row->values[row->column_count++];
    value->text = "";
    value->length = 0;
    value->number = number;
}

/* Returns the value in `column` of `row`. Its text is valid until the row next changes. */
accord_value row_get_value(const RowBuffer *row, uint64_t column);

/* Pushes `row` into the job `repeat_count` times from its line on, unless all its values are
 * empty, and clears it. Returns false on failure. */
bool row_push(RowBuffer *row, uint64_t repeat_count);

void row_clear(RowBuffer *row);

#endif
