/* The sniffer works out how to read a source, and refuses what could be read in two ways.
 *
 * The job keeps the first rows of a source in a SampleTable, from which sniff_schema builds the
 * Schema. The decoder then reads every row, the sampled ones included. Two later steps cover the
 * whole input: sniff_deferred_rows and check_variable. A function that returns false or NULL has
 * recorded a diagnostic, with its remedies. */
#ifndef ACCORD_SNIFF_SNIFF_H
#define ACCORD_SNIFF_SNIFF_H

#include "sniff/sniff_input.h"

/* The likeliest Schema for `input`, if no other is plausible. If the source is complete, its notes
 * and its rows of totals are already marked as no data. With --transpose, the sample is transposed
 * and the diagnostic's location is the source's own. */
const Schema *sniff_schema(const SniffInput *input);

/* For a source that is longer than its sample. The job has appended, from index `first_row` and in
 * source order, the rows that were held back: those that Schema.label_column selects and the last
 * TRAILER_ROW_COUNT. Marks those that are notes or summaries. `totals` covers all the other rows,
 * for each field of `schema` and then for its count column. */
bool sniff_deferred_rows(const SniffInput *input, const Schema *schema, size_t first_row,
                         const ColumnTotals *totals);

/* Applies the rules on values to one variable, once all of it is read. `command` in its settings
 * tells whether a remedy changes "command" or "analysis". The job limits remedies to the variable
 * where their options allow it. Locations are those of `profile`. */
bool check_variable(const VariableProfile *profile, InputSummary *input, Diagnostic *diagnostic);

/* Reads the matrix of --weights from input->sample: agreement weights (diagonal 1) or penalties
 * (diagonal 0). Names above or beside it align it with `categories`; without names these must be
 * `is_ordered`. Returns the weights, row by row, in `arena`. */
double *read_weight_matrix(const SniffInput *input, StringList categories, bool is_ordered,
                           Arena *arena);

#endif
