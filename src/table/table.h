/* A Table is what a job knows of its whole input: the variables, and the keys that identify
 * ratings, each numbered from 0 in order of first appearance.
 *
 * Unless the input is streaming, the table also retains every batch, as the RatingColumns of its
 * variables; pivot.h then arranges them by subject. A function that returns false or NULL has
 * recorded a diagnostic. */
#ifndef ACCORD_TABLE_TABLE_H
#define ACCORD_TABLE_TABLE_H

#include "table/variable.h"

enum {
    MAX_VARIABLES = 2000,
    MAX_GROUPS = 10000,
    MAX_REPLICATES = 100000,
    MAX_RETAINED_RATINGS = 100000000,
};

typedef struct {
    const Runtime *runtime;
    InputSummary *input;
    const Settings *settings; /* global */
    /* Fills `settings` for the variable called `name`. */
    bool (*resolve_settings)(void *context, const char *name, Settings *settings,
                             Diagnostic *diagnostic);
    void *context;

    Arena arena;
    VECTOR(Variable *) variables; /* by id of KEY_VARIABLE */
    /* A subject's id is that of its spelling, until table_finish_keys merges spellings. */
    LabelSet keys[KEY_COUNT];
    bool has_key[KEY_COUNT];
    const BatchPlan *key_plans[KEY_COUNT]; /* the first source in which a column gives the key */
    LabelSet split_variable_names;         /* of the variables that --multi-label replaced */
    bool has_anonymous_raters;
    Uint32Vector subject_clusters; /* by subject: its cluster plus 1, or 0 */
    Dictionary texts;              /* encodings of FIELD_TEXT cells */
    SubjectDirectory directory;
    size_t rating_count;

    /* Scratch, for one batch: by row, the id of each key; and the rows to append. */
    Uint32Vector row_ids[KEY_COUNT], selected_rows, variable_starts;
} Table;

/* Starts a `table` whose first five members are set and the others zero. */
void table_init(Table *table);
void table_free(Table *table);

/* The variable called `name` (NULL for the only one), which is added if it is new. */
Variable *table_get_variable(Table *table, const char *name, Diagnostic *diagnostic);

/* Creates a Variable for each key of KEY_VARIABLE that has none yet. */
bool table_create_variables(Table *table, Diagnostic *diagnostic);

/* Stores in `id` that of the key of this `kind` spelled `text`, which is added if it is new. */
bool table_add_key(Table *table, KeyKind kind, Span text, uint32_t *id, Diagnostic *diagnostic);

/* Refuses a `table` with too many keys of this `kind`; `location` is where the last appeared. */
bool check_key_limit(const Table *table, KeyKind kind, SourceLocation location,
                     Diagnostic *diagnostic);

/* The name of the key of this `kind` with this `id`. */
Span table_get_key_name(const Table *table, KeyKind kind, uint32_t id);

/* Fills `names`, in `arena`, with the keys of this `kind` in natural order. Returns the rank of
 * each id, in `arena`, or NULL if memory runs out. */
uint32_t *sort_keys_naturally(const Table *table, KeyKind kind, Arena *arena, StringList *names);

/* Each batch goes through these two in turn. The first finds the ids of its subjects and texts,
 * and records any lack of memory in the batch; it may run beside the second, on another batch. */
void table_intern_batch(Table *table, const BatchPlan *plan, ColumnBatch *batch);
bool table_append_batch(Table *table, const BatchPlan *plan, ColumnBatch *batch,
                        Diagnostic *diagnostic);

/* Puts the subject with this id in `cluster`. It cannot be in two. */
bool table_set_cluster(Table *table, uint32_t subject, uint32_t cluster, Diagnostic *diagnostic);

/* After the last batch: merges the spellings of each subject, refuses keys such as NA, and notes
 * in the summary the subjects that each source lacks. */
bool table_finish_keys(Table *table, Diagnostic *diagnostic);

/* A reference to `column` of `plan` for an option: its heading, or else its position. */
ShortText format_column_reference(const BatchPlan *plan, size_t column);

#endif
