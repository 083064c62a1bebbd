/* Rows of totals or means, which would otherwise count as subjects. One detector serves a source
 * that is sampled whole and the rows held back from a longer one: it compares a row with the
 * ColumnTotals of the other rows, to the digits written.
 *
 * A row whose label and numbers both say so is skipped. With one of the two alone it is a doubt,
 * unless the label may as well be a subject's name. */
#ifndef ACCORD_SNIFF_SUMMARY_ROWS_H
#define ACCORD_SNIFF_SUMMARY_ROWS_H

#include "sniff/sniffer.h"

/* Marks as ignored the rows that are labelled like summaries, where no subject would be. */
void ignore_labelled_rows(Sniffer *sniffer);

/* Judges the rows from index `first_row` on, by their numbers in `columns`. `totals` is by item of
 * `columns`, and covers the source's other rows; it is NULL if there are none. */
bool check_summary_rows(Sniffer *sniffer, ColumnList columns, size_t first_row,
                        const ColumnTotals *totals);

#endif
