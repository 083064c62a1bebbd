/* Finds the table among what people put around it: titles above, notes below, ruled lines, empty
 * columns, and headings on two rows. */
#ifndef ACCORD_SNIFF_TABLE_BOUNDS_H
#define ACCORD_SNIFF_TABLE_BOUNDS_H

#include "sniff/sniffer.h"

/* Sets `top`, `width` and `columns` of `sniffer`, whose sample has rows, and allocates its arrays.
 * It looks for titles and notes only if `has_margins`. */
bool find_table_bounds(Sniffer *sniffer, bool has_margins);

/* Builds the arrays by label of `sniffer`. Returns false if memory runs out. */
bool index_sample_labels(Sniffer *sniffer);

/* Refuses `row` if it is delimited text with fewer than `min_cell_count` cells, or if it has a
 * value beyond sniffer->width. */
bool check_sample_row_width(const Sniffer *sniffer, size_t row, size_t min_cell_count);

/* notes.c: removes ruled lines from the sample. */
void remove_ruled_lines(Sniffer *sniffer);

/* notes.c: removes the notes that end the sample, none of them above `first_row`. */
void remove_trailing_notes(Sniffer *sniffer, size_t first_row);

/* notes.c: whether a cell of `row` starts with a space, as in a sentence cut at its commas. */
bool is_split_sentence(const SampleTable *sample, size_t row);

/* merged_cells.c: makes one row of headings out of two, and clears a name that spans the rows of
 * a contingency table. Returns false if memory runs out. */
bool resolve_merged_cells(Sniffer *sniffer);

#endif
