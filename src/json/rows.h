/* Flattens JSON records into rows, under the columns of a JsonFields.
 *
 * The current row is filled from an object's members. An array of several elements that must be
 * expanded is deferred until the object is read; each element then completes a copy of the row.
 * Arrays of scalars of one length are read in step. Any other two deferred arrays are refused,
 * since their product would invent ratings. */
#ifndef ACCORD_JSON_ROWS_H
#define ACCORD_JSON_ROWS_H

#include "json/fields.h"

typedef struct {
    uint32_t field;
    const JsonToken *array;
    const JsonToken *element; /* the next one to read */
} DeferredArray;

/* Zero it, then set `tree`, `consumer` and `late_field`. */
typedef struct {
    const JsonFields *tree;
    BlockConsumer consumer;
    Diagnostic *late_field; /* receives CODE_LATE_FIELD; the scanner's own, unless it is accepted */
    JsonScanner scanner;

    SpanVector row_cells; /* `text` is NULL where the row has no value yet */
    DoubleVector row_numbers;
    Uint32Vector filled_fields; /* a stack, so that an element's cells can be cleared */
    VECTOR(DeferredArray) deferred;
    bool lacks_element; /* an expanded array of the row is empty */

    SpanVector cells; /* the block for `consumer` */
    DoubleVector numbers;
    VECTOR(int32_t) extra_lines;
    uint64_t first_line;
    bool has_numbers;
    Arena joined_texts;
    size_t joined_size;
} JsonRowWriter;

/* Hands the rows of every record in the scanner of `writer` to its consumer. Returns false if the
 * consumer stops or the scanner's diagnostic holds an error. */
bool write_json_rows(JsonRowWriter *writer);

/* Frees the buffers of `writer` and of its scanner. */
void json_row_writer_free(JsonRowWriter *writer);

/* The functions below are shared by rows.c and cells.c; each returns false after an error. */

/* Stores `value`, a scalar or an array of scalars, in the column of the field at `index`
 * in the current row. `origin` is the token that locates an error. `is_label_set` says that
 * `value` is an array whose order has no meaning. */
bool fill_json_cell(JsonRowWriter *writer, uint32_t index, const JsonToken *value,
                    const JsonToken *origin, bool is_label_set);

/* The member of `value`, an object inside `owner` (may be NULL), that stands for the whole of it:
 * the only one, or the one that the "type" of `owner` names. NULL if there is none. */
const JsonToken *find_content_member(const JsonToken *value, const JsonToken *owner);

/* Reports that `member`, of the field `parent`, has no column, unless nothing would use it. */
bool report_late_field(JsonRowWriter *writer, uint32_t parent, const JsonToken *member);

#endif
