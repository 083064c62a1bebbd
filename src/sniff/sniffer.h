/* The state that the steps of the sniffer share.
 *
 * The steps run in the order of sniff.c: the bounds of the table, its header, the statistics of
 * its columns, their roles, the rules that look for another reading, and the Schema. A step that
 * returns false has recorded a diagnostic. Memory that runs out marks an arena as failed, which
 * voids the outcome. Columns are indexed as in the source. */
#ifndef ACCORD_SNIFF_SNIFFER_H
#define ACCORD_SNIFF_SNIFFER_H

#include "sniff/keywords.h"
#include "sniff/sample_table.h"

/* What a column holds in the rows of data. */
typedef struct {
    size_t value_count, number_count, distinct_count, distinct_text_count;
    size_t shared_count;     /* of values whose label another column holds too */
    size_t text_length;      /* of all its texts, in bytes */
    double equal_pair_count; /* pairs of rows with the same label */
    bool is_integer;         /* all its numbers are */
    bool is_sorted;          /* no number is below the one before, and no text comes back */
    bool has_quantities;     /* numbers with a unit */
    bool has_value_labels;
    double min, max, mean, deviation; /* without numbers that look like missing codes */
} ColumnStats;

typedef struct HeadingPattern HeadingPattern;

typedef struct {
    const SniffInput *input;
    SampleTable *sample;
    const Settings *settings;
    SourceSummary *summary;
    Diagnostic *diagnostic;
    Arena arena; /* for what does not outlive the sniffer */
    Schema *schema;

    size_t top;       /* the first row after the titles */
    size_t first_row; /* of data */
    size_t width;
    ColumnList columns; /* those that are not empty */
    bool has_header;
    size_t data_row_count; /* of rows that are not ignored */

    /* By label: 1 + the last row that holds it, anywhere and beyond the row's first cell. */
    uint32_t *last_rows, *last_inner_rows;
    uint32_t *label_scratch;
    size_t label_count;
    Uint64Vector row_hashes; /* scratch of count_repeated_rows */

    /* By column. */
    ColumnStats *stats;
    unsigned *hints;  /* of its heading */
    uint32_t *series; /* equal for headings of one series; 0 for a heading in none */
    Role *roles;
    bool *is_reserved; /* an option makes it a key or the count, or keeps it */

    ColumnList fields;        /* the columns of ratings or counts */
    bool are_fields_given;    /* by an option or by a pattern */
    bool is_one_rater;        /* the source's name is the rater's */
    const char *pattern_text; /* --pattern, or the one that a study infers */
    HeadingPattern *pattern;
} Sniffer;

/* A list of the one column `column`, valid in the enclosing block. */
#define ONE_COLUMN(column) ((ColumnList){(size_t[]){column}, 1})

/* An empty list with capacity for every column. If memory runs out it stays empty. */
static inline ColumnList new_column_list(Sniffer *sniffer) {
    return (ColumnList){NEW(&sniffer->arena, size_t, sniffer->width + KEY_COUNT), 0};
}

static inline void append_column(ColumnList *list, size_t column) {
    if (list->items)
        list->items[list->count++] = column;
}

static inline bool contains_column(ColumnList list, size_t column) {
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] == column)
            return true;
    return false;
}

/* A copy of `list` without `column`. */
static inline ColumnList copy_without_column(Sniffer *sniffer, ColumnList list, size_t column) {
    ColumnList copy = new_column_list(sniffer);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] != column)
            append_column(&copy, list.items[i]);
    return copy;
}

static inline size_t get_row_count(const Sniffer *sniffer) {
    return sniffer->sample->rows.count;
}

/* sniffer->label_scratch, zeroed. */
static inline uint32_t *clear_label_scratch(const Sniffer *sniffer) {
    return memset(sniffer->label_scratch, 0, sniffer->label_count * sizeof(uint32_t));
}

#define SEVERAL_OWNERS UINT32_MAX

/* Keeps in `entry` the one row or column `index` that holds a label, plus 1, or SEVERAL_OWNERS. */
static inline void record_owner(uint32_t *entry, size_t index) {
    *entry = *entry && *entry != index + 1 ? SEVERAL_OWNERS : (uint32_t)index + 1;
}

/* The heading of `column`, trimmed; empty if it has none. */
static inline Span get_heading(const Sniffer *sniffer, size_t column) {
    return sniffer->has_header ? span_trim(get_cell_text(sniffer->sample, sniffer->top, column))
                               : make_span("");
}

/* The location of the heading of `column`, or else of its first cell. */
static inline SourceLocation get_column_location(const Sniffer *sniffer, size_t column) {
    return get_cell_location(sniffer->sample, sniffer->top, column);
}

/* The heading of `column`, shortened, or else its position: an argument for a message. */
static inline ShortText describe_column(const Sniffer *sniffer, size_t column) {
    Span heading = get_heading(sniffer, column);
    return heading.length ? truncate_text(heading, 60) : format_count(column + 1);
}

static inline bool has_hint(const Sniffer *sniffer, size_t column, unsigned hints) {
    return sniffer->hints[column] & hints;
}

/* The token at `row` and `column`, or NULL if it holds no value or the row is ignored. */
static inline const Token *get_value(const Sniffer *sniffer, size_t row, size_t column) {
    const Token *token = get_token(sniffer->sample, row, column);
    return get_sample_row(sniffer->sample, row)->is_ignored || token->kind < TOKEN_NUMBER ? NULL
                                                                                          : token;
}

/* As get_value, but the number there, or NaN. */
static inline double get_number(const Sniffer *sniffer, size_t row, size_t column) {
    const Token *token = get_value(sniffer, row, column);
    return token && token->kind == TOKEN_NUMBER ? token->value : NAN;
}

static inline bool is_study(const Sniffer *sniffer) {
    return sniffer->settings->command == COMMAND_STUDY;
}

/* Whether every rating must be a number. */
static inline bool expects_measurements(const Sniffer *sniffer) {
    return sniffer->settings->analysis != ACCORD_KAPPA && !sniffer->settings->is_analysis_automatic;
}

/* resolve_doubt for the diagnostic of `sniffer`. */
static inline bool resolve_sniffer_doubt(const Sniffer *sniffer) {
    return resolve_doubt(sniffer->diagnostic, sniffer->settings, sniffer->input->input);
}

/* Records the diagnostic `code` at `column`, whose name is the argument of `message`. */
static inline void set_column_error(const Sniffer *sniffer, DiagnosticCode code, size_t column,
                                    const char *message) {
    (void)SET_INPUT_ERROR(sniffer->diagnostic, code, get_column_location(sniffer, column), message,
                          describe_column(sniffer, column).text);
}

#endif
