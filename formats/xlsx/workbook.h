/* The parts of an .xlsx workbook (ECMA-376, SpreadsheetML) that its sheets depend on: the shared
 * strings, which cells refer to by index, and the styles, which tell dates from numbers. */
#ifndef ACCORD_FORMATS_XLSX_WORKBOOK_H
#define ACCORD_FORMATS_XLSX_WORKBOOK_H

#include "formats/dates.h"
#include "formats/row.h"
#include "formats/xml.h"

typedef struct {
    const Archive *archive;
    CharArray strings; /* the shared strings, concatenated */
    ARRAY_OF(uint32_t) string_ends;
    ARRAY_OF(bool) is_date_style;
    DateUnit date_unit;
    bool needs_calculation; /* its writer asks for the formulas to be calculated on opening */
} XlsxWorkbook;

/* Each loads the part called `part_name` into `workbook`, and returns false on failure. */
bool xlsx_load_strings(XlsxWorkbook *workbook, const char *part_name);
bool xlsx_load_styles(XlsxWorkbook *workbook, const char *part_name);

/* Returns the action for the element `name` inside a string: its runs are text, but not its
 * phonetic guide. */
XmlAction xlsx_choose_string_action(const char *name);

/* Decodes the escapes in `text`, such as _x000D_, in place. */
void xlsx_unescape_text(CharArray *text);

/* Returns whether the sheet in the part `part_name` has data, reading no more than needed. */
bool xlsx_probe_sheet(const XlsxWorkbook *workbook, const char *part_name, RowBuffer *row);

/* Pushes the rows of the sheet in the part `part_name` through `row`. */
void xlsx_push_sheet(const XlsxWorkbook *workbook, const char *part_name, RowBuffer *row);

#endif
