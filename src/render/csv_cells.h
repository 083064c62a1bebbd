/* The cells of a CSV file for a spreadsheet. In French and Spanish it has what their spreadsheets
 * expect: semicolons, decimal commas, and a byte order mark so that accents show. */
#ifndef ACCORD_RENDER_CSV_CELLS_H
#define ACCORD_RENDER_CSV_CELLS_H

#include "options/settings.h"

typedef struct {
    Buffer *out;
    bool is_english;
} CsvWriter;

/* Starts a file in `language` at the end of `out`. */
CsvWriter csv_begin(Buffer *out, Language language);
void csv_write_separator(CsvWriter csv);
void csv_end_row(CsvWriter csv);
/* Quotes `text`, with an apostrophe before what a spreadsheet would run as a formula. */
void csv_write_text(CsvWriter csv, const char *text);
/* The same for `count` `texts`, with separators between them. */
void csv_write_texts(CsvWriter csv, const char *const *texts, size_t count);
/* `value` unrounded; nothing unless it is finite. */
void csv_write_number(CsvWriter csv, double value);

#endif
