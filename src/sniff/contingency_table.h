/* A contingency table counts subjects by the categories of two raters. contingency_table.c tells
 * it from ratings; contingency_counts.c reads it into the Schema. */
#ifndef ACCORD_SNIFF_CONTINGENCY_TABLE_H
#define ACCORD_SNIFF_CONTINGENCY_TABLE_H

#include "sniff/sniffer.h"

/* The counts of a table, as part of the sample. Its totals follow them. */
typedef struct {
    size_t first_row, row_count;
    ColumnList columns;
    bool has_top_names, has_side_names;
    /* The bytes that the names of each side share and drop, as "A" in "A yes" and "A no". */
    size_t top_prefix_length, side_prefix_length;
    bool is_paired_by_position; /* the two sides have no name in common */
    bool has_total_row, has_total_column;
} TableRegion;

/* If the sample is a table, sets the schema's layout to LAYOUT_TABLE and fills `region`. */
bool detect_contingency_table(Sniffer *sniffer, TableRegion *region);

/* Reads `region` into the schema's table, and checks its totals. */
bool read_contingency_counts(Sniffer *sniffer, const TableRegion *region);

/* Whether `token` reads "Total" and is not among the categories given. */
bool is_total_label(const Sniffer *sniffer, const Token *token);

#endif
