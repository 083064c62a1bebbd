/* A Schema says how to read the rows of one source: its layout, and the type and role of each
 * field. The sniffer builds it; afterwards it is only read, by any number of tasks.
 *
 * A ValueField is a column of ratings. Each key of a rating (subject, rater, variable, replicate,
 * group, cluster) comes from the schema's key columns, or else from its field, or is absent.
 * Columns are indexed from 0. */
#ifndef ACCORD_TABLE_SCHEMA_H
#define ACCORD_TABLE_SCHEMA_H

#include "base/number.h"
#include "table/input_summary.h"

#define NO_COLUMN SIZE_MAX

typedef struct {
    size_t *items;
    size_t count;
} ColumnList;

typedef enum {
    FIELD_CATEGORY,
    FIELD_NUMBER,
    FIELD_COUNT, /* of the raters who chose the category that the field names */
    FIELD_TEXT,  /* kept as written, until all of its variable's values are known */
} FieldType;

typedef struct {
    size_t column;
    const char *name;        /* its heading, or NULL */
    SourceLocation location; /* of the heading */
    /* The same for all the fields of a variable. The sniffer never gives FIELD_TEXT. */
    FieldType type;
    /* For numbers and counts. A `decimal` of 0 means that no sampled number has a separator. */
    NumberFormat format;
    /* From its heading or its source's name; NULL where there is none. Fields with the same
     * KEY_VARIABLE, be it NULL, are one variable. Where raters stand in columns, a field without
     * KEY_RATER is a rater of its own, who has no name. */
    const char *keys[KEY_COUNT];
} ValueField;

/* A --where on a column. One on a part of the headings has already removed fields. */
typedef struct {
    size_t column;
    const Condition *condition;
} RowFilter;

typedef struct {
    const char *name;
    SourceLocation location;
} CategoryName;

/* LAYOUT_TABLE, read whole by the sniffer, with its totals checked and removed. */
typedef struct {
    size_t row_count, column_count;
    const uint64_t *counts; /* row by row */
    /* In the order of the scale, and possibly with repeats. NULL if the table names none. */
    const CategoryName *categories;
    size_t category_count;
    bool is_ordered;
    /* By row and by column: an index in `categories`, or NO_COLUMN for subjects left unrated. */
    const size_t *row_categories, *column_categories;
} ContingencyTable;

typedef struct {
    /* LAYOUT_LONG whenever a column names the rater, or raters are anonymous. */
    Layout layout;
    ValueField *fields;
    size_t field_count;
    /* Only KEY_SUBJECT may have several columns. Without a subject, each row is one. */
    ColumnList key_columns[KEY_COUNT];
    StringList subject_names; /* the headings of key_columns[KEY_SUBJECT], "" if they have none */
    bool has_anonymous_raters;
    size_t count_column; /* of row weights, or NO_COLUMN */
    NumberFormat count_format;
    RowFilter *filters;
    size_t filter_count;
    ColumnList kept_columns; /* beside settings->keep, which they expand */
    StringList kept_names;
    ContingencyTable table;

    size_t first_row;         /* of data, in the sample */
    size_t column_count;      /* cells beyond it must be empty */
    size_t min_cell_count;    /* that a row of delimited text must have */
    ColumnList blank_columns; /* unnamed columns that were empty in the sample, and must stay so */

    /* If the sample is not the whole source, the decoder holds back each row whose cell in
     * `label_column` (or NO_COLUMN) passes may_name_summary, for sniff_deferred_rows to judge. A
     * cell that ends with a digit is not tested. Any task may call the function. */
    size_t label_column;
    bool (*may_name_summary)(Span cell);

    /* With --transpose, the source line of each column of the sample; else NULL. */
    const uint64_t *transposed_lines;
    size_t transposed_line_count;
} Schema;

/* Where `location`, in the rows that `schema` describes, lies in the source. */
static inline SourceLocation locate_in_source(const Schema *schema, SourceLocation location) {
    if (!schema->transposed_lines || !location.line)
        return location;
    size_t column = location.column ? location.column - 1 : 0;
    return (SourceLocation){
        column < schema->transposed_line_count ? schema->transposed_lines[column] : 0,
        (size_t)location.line};
}

#endif
