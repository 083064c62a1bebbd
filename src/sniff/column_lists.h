/* Options refer to columns by heading, by position ("3", or "#3" if a heading reads "3"), by range
 * ("3-14") or by wildcard ("size_*"). These functions read and write such references. */
#ifndef ACCORD_SNIFF_COLUMN_LISTS_H
#define ACCORD_SNIFF_COLUMN_LISTS_H

#include "sniff/sniffer.h"

/* Stores in `column` the one that `name` refers to. */
bool resolve_column(Sniffer *sniffer, const char *name, size_t *column);

/* Appends to `list` the columns that `names` refer to, and gives them `role` unless it is
 * ROLE_UNUSED. A range or a wildcard then passes over those that have a role. */
bool resolve_column_list(Sniffer *sniffer, StringList names, Role role, ColumnList *list);

/* Whether an option refers to a cell of the first row by its text. */
bool do_options_name_headings(const Sniffer *sniffer);

/* The value of an option that refers to `columns`; `is_list` says that the option takes several. */
const char *format_column_references(Sniffer *sniffer, ColumnList columns, bool is_list);

/* Every column's position and heading, for a message. */
const char *describe_columns(Sniffer *sniffer);

#endif
