/* A CellValue is a text, a stored number, or a stored number with its value label. Its encoding is
 * a byte string that a Dictionary can intern: a text is its own, and a number keeps its bits. */
#ifndef ACCORD_TABLE_CELL_H
#define ACCORD_TABLE_CELL_H

#include "base/number.h"
#include "base/row_block.h"

typedef struct {
    Span text;
    double number; /* NaN unless one is stored */
} CellValue;

/* No valid text starts with these bytes. */
static const char STORED_NUMBER_TAG[] = {0, -1, 0};
enum { STORED_NUMBER_SIZE = sizeof STORED_NUMBER_TAG + sizeof(double) };

static inline CellValue get_cell(const RowBlock *block, size_t row, size_t column) {
    return (CellValue){get_block_row(block, row)[column], get_block_number(block, row, column)};
}

static inline bool is_cell_blank(CellValue cell) {
    return isnan(cell.number) && !span_trim(cell.text).length;
}

/* The encoding of `cell`, which may lie in `scratch`; that is marked failed if memory runs out. */
static inline Span encode_cell(CellValue cell, Buffer *scratch) {
    if (isnan(cell.number))
        return cell.text;
    scratch->size = 0;
    buffer_append(scratch, STORED_NUMBER_TAG, sizeof STORED_NUMBER_TAG);
    buffer_append(scratch, &cell.number, sizeof cell.number);
    buffer_append(scratch, cell.text.text, cell.text.length);
    return view_buffer(scratch);
}

static inline CellValue decode_cell(Span encoding) {
    CellValue cell = {encoding, NAN};
    if (encoding.length >= STORED_NUMBER_SIZE &&
        memcmp(encoding.text, STORED_NUMBER_TAG, sizeof STORED_NUMBER_TAG) == 0) {
        memcpy(&cell.number, encoding.text + sizeof STORED_NUMBER_TAG, sizeof cell.number);
        cell.text = slice_span(encoding, STORED_NUMBER_SIZE);
    }
    return cell;
}

/* The text of `cell` or, if it has none, its number written into `storage`, with a decimal comma
 * if `decimal` is one. */
static inline Span spell_cell(CellValue cell, char decimal, ShortText *storage) {
    if (cell.text.length || isnan(cell.number))
        return cell.text;
    *storage = format_stored_number(cell.number);
    char *point = decimal == ',' ? strchr(storage->text, '.') : NULL;
    if (point)
        *point = ',';
    return make_span(storage->text);
}

#endif
