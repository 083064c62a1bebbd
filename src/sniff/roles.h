/* Gives each column its role: first those that the options state, which are final, then those that
 * the values and the headings support. It sets the schema's layout, key columns, count column and
 * filters, and sniffer->fields. */
#ifndef ACCORD_SNIFF_ROLES_H
#define ACCORD_SNIFF_ROLES_H

#include "sniff/heading_pattern.h"

/* explicit_roles.c: applies the options. */
bool assign_explicit_roles(Sniffer *sniffer);

/* explicit_roles.c: makes `column` a column of `key`. */
void assign_key_column(Sniffer *sniffer, KeyKind key, size_t column);

/* explicit_roles.c: makes fields of the `columns` whose headings fit sniffer->pattern. */
bool select_pattern_fields(Sniffer *sniffer, ColumnList columns);

/* explicit_roles.c: marks as ignored the rows that are skipped or that --where drops. */
void ignore_filtered_rows(Sniffer *sniffer);

/* long_roles.c: whether a column names the rater of each row, by the options or the headings. */
bool is_long_layout(Sniffer *sniffer);
bool infer_long_roles(Sniffer *sniffer);

/* wide_roles.c: the roles where raters, or categories of counts, stand in columns. */
bool infer_wide_roles(Sniffer *sniffer);

/* The columns that are not empty and have no role, and that no option reserves. */
static inline ColumnList list_free_columns(Sniffer *sniffer) {
    ColumnList list = new_column_list(sniffer);
    for (size_t i = 0; i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        if (!sniffer->roles[column] && !sniffer->is_reserved[column] &&
            sniffer->stats[column].value_count)
            append_column(&list, column);
    }
    return list;
}

static inline bool has_key_column(const Sniffer *sniffer, KeyKind key) {
    return sniffer->schema->key_columns[key].count;
}

static inline bool has_key_field(const Sniffer *sniffer, KeyKind key) {
    return sniffer->pattern && sniffer->pattern->key_fields[key] != NO_COLUMN;
}

static inline void append_field(Sniffer *sniffer, size_t column, Role role) {
    append_column(&sniffer->fields, column);
    sniffer->roles[column] = role;
}

#endif
