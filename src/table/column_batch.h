/* A ColumnBatch is consecutive rows of one source as typed columns. Every format produces it. It
 * depends on nothing but a BatchPlan, so several can be filled at once; they are then collected in
 * source order, which is why threads change no digit.
 *
 * A FieldGroup is the fields of one variable, and ValueColumns their values in one batch. */
#ifndef ACCORD_TABLE_COLUMN_BATCH_H
#define ACCORD_TABLE_COLUMN_BATCH_H

#include "table/line_map.h"
#include "table/measurement.h"
#include "table/row_store.h"

typedef struct {
    struct Variable *variable; /* NULL if a column names the variable of each row */
    FieldType type;
    NumberFormat format;
    bool requires_positive;
    const ValueRules *rules;
    size_t field_count;
    size_t *fields;  /* indices in the schema */
    size_t *columns; /* of those fields */
    /* For a Table: by field, the id of each key that no column gives. */
    uint32_t *key_ids[KEY_COUNT];
} FieldGroup;

/* A RowFilter, with the keys of its values. */
typedef struct {
    size_t column;
    bool is_negated;
    Dictionary keys;
} CompiledFilter;

/* How to turn the rows of one source into batches. Tasks only read it. */
typedef struct {
    const Schema *schema;
    const SourceSummary *summary;
    const char *source; /* its name, if the job has several */
    const Settings *settings;
    const Runtime *runtime;
    char separator;        /* 0 for rows of cells */
    size_t min_cell_count; /* of a row: it covers every column that has a role */
    FieldGroup *groups;
    size_t group_count;
    CompiledFilter *filters; /* beside the schema's */
    bool is_streaming;       /* each row is a subject, and goes straight to the tallies */
    bool needs_totals;       /* rows are held back, to be compared with the columns' totals */

    /* These two only change between waves of batches. */
    bool defers_summaries;
    bool keeps_subject_keys; /* always, unless it is streaming */
} BatchPlan;

/* One of the first four members holds a value by row and field, according to the group's type. */
typedef struct {
    Uint16Vector labels; /* ids in ColumnBatch.labels */
    DoubleVector numbers;
    Uint32Vector counts;
    KeyList texts;           /* encodings of cells */
    Uint32Vector text_ids;   /* of those, once a Table has interned them */
    Uint16Vector own_labels; /* the distinct `labels`, in order of first appearance */
    DecimalEvidence evidence;
    InlineKey missing_spelling; /* the last short text that was found to be missing */
    Diagnostic error;           /* if it has a status, the values are incomplete */
} ValueColumns;

typedef struct {
    size_t row_count;
    LineMap lines;
    uint64_t line_offset; /* to add to every line in the batch */
    VECTOR(ValueColumns) groups;
    Dictionary labels;           /* encodings of cells */
    KeyList keys[KEY_COUNT];     /* by row, for the keys that columns give */
    Uint32Vector subject_ids;    /* of those keys, once a Table has interned them */
    Uint64Vector subject_hashes; /* by row, when streaming; 0 for an empty identifier */
    Uint64Vector row_weights;
    SpanList kept_texts;         /* by row and kept column */
    VECTOR(ColumnTotals) totals; /* by field of the schema, then for its count column */
    RowStore deferred_rows;
    uint64_t filtered_row_count;
    Diagnostic error; /* with the row after those above */
} ColumnBatch;

/* The values of one group in a batch, for get_batch_origin. */
typedef struct {
    const BatchPlan *plan;
    const ColumnBatch *batch;
    const FieldGroup *group;
} BatchView;

static inline uint64_t get_batch_line(const ColumnBatch *batch, size_t row) {
    return batch->line_offset + line_map_find(&batch->lines, row);
}

/* Where the value at `index` of a BatchView, `view`, comes from. */
Origin get_batch_origin(const void *view, size_t index);

/* Gives `error`, which arose while `batch` was filled, its source and its location there. */
void locate_batch_error(const BatchPlan *plan, const ColumnBatch *batch, Diagnostic *error);

/* Empties `batch` for rows of `plan`, keeping its memory. Returns false if memory runs out. */
bool column_batch_reset(ColumnBatch *batch, const BatchPlan *plan);
void column_batch_free(ColumnBatch *batch);

/* Adds the numbers that `other` describes to `totals`. */
void merge_column_totals(ColumnTotals *totals, ColumnTotals other);

#define EMPTY_TOTALS ((ColumnTotals){0, 0, INFINITY, -INFINITY})

#endif
