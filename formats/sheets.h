/* The sheets of a workbook, and the selection of those to read by the job's "sheet" option. */
#ifndef ACCORD_FORMATS_SHEETS_H
#define ACCORD_FORMATS_SHEETS_H

#include "formats/array.h"

typedef struct {
    size_t name_offset, id_offset; /* in the list's `text` */
    bool is_hidden, has_data, is_selected;
} Sheet;

typedef struct {
    ReaderState *reader;
    ARRAY_OF(Sheet) sheets;
    CharArray text;
    size_t selected_count;
    bool selects_all;
} SheetList;

/* Appends a sheet called `name` to `list`. `id` is the relationship that leads to its part in an
 * .xlsx file. Returns false on failure. */
bool sheet_list_add(SheetList *list, const char *name, const char *id, bool is_hidden);

void sheet_list_free(SheetList *list);

/* Reports the sheets of `list` to the host, and sets `is_selected`. The option is a name, else a
 * position from 1 that counts hidden sheets, else "all" for the visible sheets that have data.
 * Without the option there must be only one of those. Returns false on failure. */
bool sheet_list_select(SheetList *list);

/* Tells the job that the rows of `sheet` in `list` follow. Returns false on failure. */
bool sheet_list_begin_sheet(const SheetList *list, const Sheet *sheet);

#endif
