/* A table for a terminal. To fit the line it wraps its headings, then prints its foldable columns
 * above their rows, then wraps its widest texts. */
#ifndef ACCORD_RENDER_TEXT_TABLE_H
#define ACCORD_RENDER_TEXT_TABLE_H

#include "report/report.h"

/* Appends `table`, an item of `report`, without its title. */
void put_text_table(const Report *report, const Item *table, Buffer *out);

#endif
