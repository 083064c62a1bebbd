/* The rows and cells of one table (sheet) of an .ods file. */
#ifndef ACCORD_FORMATS_ODS_TABLE_H
#define ACCORD_FORMATS_ODS_TABLE_H

#include "formats/grid.h"
#include "formats/xml.h"

typedef struct {
    uint64_t repeat_count, column_span, row_span;
    bool is_string, is_number, is_error, has_formula;
    size_t paragraph_count;
} OdsCell;

typedef struct {
    ReaderState *reader;
    SheetGrid grid;
    bool is_probe, has_data; /* a probe only finds out whether there is data */
    uint64_t declared_column_count;
    uint64_t row_repeat_count;
    bool is_hidden_row, in_cell;
    uint64_t column;
    OdsCell cell;
    CharArray stored_text;    /* from the cell's attributes */
    CharArray displayed_text; /* from its paragraphs: the visitor's text */
} OdsTable;

/* Prepares `table` to push rows through `row`, or with `is_probe` only to set `has_data`. */
void ods_table_init(OdsTable *table, RowBuffer *row, bool is_probe);

/* Frees what `table` holds, and zeroes it. A zeroed table may be freed again. */
void ods_table_free(OdsTable *table);

/* The visitor's functions for the elements inside `table`. */
XmlAction ods_table_start_element(OdsTable *table, const char *name, const char **attributes);
void ods_table_end_element(OdsTable *table, const char *name);

#endif
