/* Infers the decimal separator of numbers, and whether the other one groups thousands. */
#ifndef ACCORD_SNIFF_DECIMAL_SEPARATOR_H
#define ACCORD_SNIFF_DECIMAL_SEPARATOR_H

#include "sniff/sniffer.h"

/* Stores in `format` that of the numbers of `columns`, in the rows of data before `end_row`. Its
 * `decimal` is 0 if none has a separator. `are_counts` says that they are whole numbers. */
bool detect_number_format(const Sniffer *sniffer, ColumnList columns, size_t end_row,
                          bool are_counts, NumberFormat *format);

#endif
