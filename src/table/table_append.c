/* Retaining batches in a Table. */
#include "table/table.h"

/* Rows of a batch that go to one variable. A row with a weight is there once per subject. */
typedef struct {
    const uint32_t *rows;
    size_t count;
    size_t first; /* the index of rows[0] among all those selected */
} Selection;

typedef struct {
    Table *table;
    const BatchPlan *plan;
    ColumnBatch *batch;
    Diagnostic *diagnostic;
    /* By row of the batch, or NULL where a field gives the key. */
    const uint32_t *ids[KEY_COUNT];
    /* Subjects without an identifier are numbered from here, in the order of the selection. */
    uint32_t first_new_subject;
    bool has_new_subjects;
} Appender;

static bool intern_keys(Dictionary *dictionary, const KeyList *keys, Uint32Vector *ids) {
    ids->count = 0;
    if (!key_list_count(keys))
        return true;
    uint32_t *out = VECTOR_TAIL(*ids, key_list_count(keys));
    ids->count = out ? key_list_count(keys) : 0;
    return out && dictionary_add_all(dictionary, keys, out);
}

void table_intern_batch(Table *table, const BatchPlan *plan, ColumnBatch *batch) {
    bool is_interned =
        !batch->row_count || intern_keys(&table->keys[KEY_SUBJECT].spellings,
                                         &batch->keys[KEY_SUBJECT], &batch->subject_ids);
    for (size_t i = 0; is_interned && batch->row_count && i < plan->group_count; i++) {
        ValueColumns *values = &batch->groups.items[i];
        is_interned = intern_keys(&table->texts, &values->texts, &values->text_ids);
    }
    if (!is_interned) {
        batch->row_count = 0;
        clear_diagnostic(&batch->error);
        set_memory_error(&batch->error);
    }
}

static bool find_key_ids(Appender *appender, KeyKind kind) {
    Table *table = appender->table;
    const ColumnBatch *batch = appender->batch;
    LabelSet *keys = &table->keys[kind];
    Uint32Vector *ids = &table->row_ids[kind];
    if (!intern_keys(&keys->spellings, &batch->keys[kind], ids) ||
        !label_set_normalize_pending(keys))
        return set_memory_error(appender->diagnostic);
    size_t newest_row = 0;
    if (keys->label_ids.count > label_set_count(keys))
        for (size_t row = 0; row < batch->row_count; row++)
            ids->items[row] = keys->label_ids.items[ids->items[row]];
    appender->ids[kind] = ids->items;
    if (check_key_limit(table, kind, NO_LOCATION, appender->diagnostic))
        return true;
    for (size_t row = 0; row < batch->row_count; row++)
        newest_row = ids->items[row] > ids->items[newest_row] ? row : newest_row;
    appender->diagnostic->location.line = get_batch_line(batch, newest_row);
    return false;
}

static bool check_rating_limit(const Appender *appender, uint64_t row_count) {
    Table *table = appender->table;
    size_t field_count = appender->plan->schema->field_count;
    if (row_count <= (MAX_RETAINED_RATINGS - table->rating_count) / field_count) {
        table->rating_count += (size_t)row_count * field_count;
        return true;
    }
    return SET_INPUT_ERROR(
        appender->diagnostic, CODE_LIMIT_EXCEEDED,
        ((SourceLocation){get_batch_line(appender->batch, 0), 0}),
        N_("This analysis keeps every rating in memory, and the limit is {1} ratings. Analyse a "
           "part of the input."),
        COUNT_ARGUMENT(MAX_RETAINED_RATINGS));
}

/* Lists the rows in table->selected_rows, sorted by variable if a column names it; then
 * table->variable_starts tells where each variable's rows end. */
static bool select_rows(const Appender *appender) {
    Table *table = appender->table;
    const ColumnBatch *batch = appender->batch;
    const uint64_t *weights = batch->row_weights.count ? batch->row_weights.items : NULL;
    const uint32_t *variables = appender->ids[KEY_VARIABLE];
    uint64_t total = weights ? 0 : batch->row_count;
    for (size_t row = 0; weights && row < batch->row_count && total <= MAX_RETAINED_RATINGS; row++)
        total += weights[row];
    if (!check_rating_limit(appender, total))
        return false;
    table->selected_rows.count = table->variable_starts.count = 0;
    if (!VECTOR_RESERVE(table->selected_rows, (size_t)total) ||
        !VECTOR_EXTEND(table->variable_starts, table->variables.count + 1))
        return set_memory_error(appender->diagnostic);
    table->selected_rows.count = (size_t)total;
    uint32_t *selected = table->selected_rows.items;
    uint32_t *next = table->variable_starts.items;
    if (!weights && !variables) {
        for (uint32_t row = 0; row < total; row++)
            selected[row] = row;
        return true;
    }
    for (size_t row = 0; variables && row < batch->row_count; row++)
        next[variables[row] + 1] += weights ? (uint32_t)weights[row] : 1;
    for (size_t id = 0; id < table->variables.count; id++)
        next[id + 1] += next[id];
    for (uint32_t row = 0; row < batch->row_count; row++)
        for (uint64_t copy = weights ? weights[row] : 1; copy; copy--)
            selected[next[variables ? variables[row] : 0]++] = row;
    return true;
}

/* A subject without an identifier is known by its line. Such keys are never looked up. */
static bool add_new_subjects(Appender *appender) {
    Table *table = appender->table;
    SpanList *keys = &table->keys[KEY_SUBJECT].spellings.keys;
    const char *source = appender->plan->source;
    Buffer key = {0};
    appender->first_new_subject = keys->count;
    bool is_added = true;
    for (size_t i = 0; is_added && i < table->selected_rows.count; i++) {
        key.size = 0;
        if (source)
            buffer_printf(&key, "%s:", source);
        buffer_append_string(
            &key,
            format_count(get_batch_line(appender->batch, table->selected_rows.items[i])).text);
        is_added = !key.failed && span_list_add(keys, view_buffer(&key));
    }
    buffer_free(&key);
    return is_added || set_memory_error(appender->diagnostic);
}

/* Writes the id of the key of this `kind` for each selected row and field. */
static void gather_ids(const Appender *appender, const FieldGroup *group, Selection selection,
                       KeyKind kind, uint32_t *restrict out) {
    const uint32_t *row_ids = appender->ids[kind];
    const size_t field_count = group->field_count;
    for (size_t field = 0; field < field_count; field++) {
        if (row_ids)
            for (size_t i = 0; i < selection.count; i++)
                out[i * field_count + field] = row_ids[selection.rows[i]];
        else if (kind == KEY_SUBJECT && appender->has_new_subjects)
            for (size_t i = 0; i < selection.count; i++)
                out[i * field_count + field] =
                    appender->first_new_subject + (uint32_t)(selection.first + i);
        else
            for (size_t i = 0; i < selection.count; i++)
                out[i * field_count + field] = group->key_ids[kind][field];
    }
}

static bool append_ids(const Appender *appender, const FieldGroup *group, Selection selection,
                       KeyKind kind, Uint32Vector *ids) {
    uint32_t *out = VECTOR_TAIL(*ids, selection.count * group->field_count);
    if (out) {
        gather_ids(appender, group, selection, kind, out);
        ids->count += selection.count * group->field_count;
    }
    return out;
}

static bool append_lines(const Appender *appender, const FieldGroup *group, Selection selection,
                         RatingColumns *ratings) {
    const size_t first_rating = ratings->entries.count;
    if ((!ratings->segments.count ||
         ratings->segments.items[ratings->segments.count - 1].group != group) &&
        !VECTOR_PUSH(
            ratings->segments,
            (RatingSegment){.first_rating = first_rating, .plan = appender->plan, .group = group}))
        return false;
    RatingSegment *segment = &ratings->segments.items[ratings->segments.count - 1];
    const size_t first_row = (first_rating - segment->first_rating) / group->field_count;
    const ColumnBatch *batch = appender->batch;
    bool is_contiguous =
        batch->lines.count == 1 && selection.count == batch->row_count && !batch->row_weights.count;
    for (size_t i = 0; i < (is_contiguous ? 1 : selection.count); i++)
        if (!line_map_add(&segment->lines, first_row + i, get_batch_line(batch, selection.rows[i])))
            return false;
    return true;
}

/* `entries` hold the raters, and receive the categories. */
static bool append_values(Variable *variable, const FieldGroup *group, const ValueColumns *values,
                          Selection selection, Entry *restrict entries) {
    RatingColumns *ratings = &variable->ratings;
    const size_t field_count = group->field_count;
    const size_t count = selection.count * field_count;
    double *numbers = VECTOR_TAIL(ratings->values, group->type == FIELD_NUMBER ? count : 0);
    uint32_t *text_ids = VECTOR_TAIL(ratings->text_ids, group->type == FIELD_TEXT ? count : 0);
    if (!numbers || !text_ids)
        return false;
    const uint16_t *categories = variable->category_by_label.items;
    for (size_t field = 0; field < field_count; field++) {
        for (size_t i = 0, to = field; i < selection.count; i++, to += field_count) {
            size_t from = selection.rows[i] * field_count + field;
            size_t category = 0;
            if (group->type == FIELD_CATEGORY) {
                category = categories[values->labels.items[from]] & MISSING_CATEGORY;
            } else if (group->type == FIELD_NUMBER) {
                numbers[to] = values->numbers.items[from];
                category = isnan(numbers[to]) ? MISSING_CATEGORY : 0;
            } else {
                text_ids[to] = values->text_ids.items[from];
            }
            entries[to] = make_entry(entries[to], category);
        }
    }
    ratings->values.count += group->type == FIELD_NUMBER ? count : 0;
    ratings->text_ids.count += group->type == FIELD_TEXT ? count : 0;
    ratings->entries.count += count;
    return true;
}

/* Gives the subjects just appended their cluster and their kept texts. */
static bool describe_subjects(const Appender *appender, const FieldGroup *group,
                              Selection selection, const uint32_t *subjects) {
    Table *table = appender->table;
    SubjectDirectory *directory = &table->directory;
    const size_t kept_count = appender->plan->schema->kept_columns.count;
    const uint32_t *clusters = appender->ids[KEY_CLUSTER];
    for (size_t i = 0; i < selection.count * group->field_count; i++) {
        size_t row = selection.rows[i / group->field_count];
        if (table->has_key[KEY_CLUSTER] &&
            !table_set_cluster(table, subjects[i],
                               clusters ? clusters[row]
                                        : group->key_ids[KEY_CLUSTER][i % group->field_count],
                               appender->diagnostic)) {
            appender->diagnostic->location.line = get_batch_line(appender->batch, row);
            return false;
        }
        for (size_t column = 0; column < kept_count && column < directory->kept_names.count;
             column++) {
            size_t cell = subjects[i] * directory->kept_names.count + column;
            Span text = span_list_get(&appender->batch->kept_texts, row * kept_count + column);
            if (!VECTOR_EXTEND(directory->kept_ids, cell + 1))
                return set_memory_error(appender->diagnostic);
            if (directory->kept_ids.items[cell] || !text.length)
                continue;
            if (!span_list_add(&directory->kept_texts, text))
                return set_memory_error(appender->diagnostic);
            directory->kept_ids.items[cell] = directory->kept_texts.count;
        }
    }
    return true;
}

static bool append_ratings(const Appender *appender, size_t group_index, Variable *variable,
                           Selection selection) {
    const Table *table = appender->table;
    const FieldGroup *group = &appender->plan->groups[group_index];
    RatingColumns *ratings = &variable->ratings;
    if (!selection.count || variable->error.status)
        return true;
    variable->schema = variable->schema ? variable->schema : appender->plan->schema;
    const size_t first = ratings->entries.count;
    Entry *entries = VECTOR_TAIL(ratings->entries, selection.count * group->field_count);
    if (entries)
        gather_ids(appender, group, selection, KEY_RATER, entries);
    if (!entries || !append_lines(appender, group, selection, ratings) ||
        !append_values(variable, group, &appender->batch->groups.items[group_index], selection,
                       entries) ||
        !append_ids(appender, group, selection, KEY_SUBJECT, &ratings->subjects) ||
        (table->has_key[KEY_REPLICATE] &&
         !append_ids(appender, group, selection, KEY_REPLICATE, &ratings->replicates)) ||
        (table->has_key[KEY_GROUP] &&
         !append_ids(appender, group, selection, KEY_GROUP, &ratings->groups)))
        return set_memory_error(appender->diagnostic);
    return (!table->has_key[KEY_CLUSTER] && !appender->plan->schema->kept_columns.count) ||
           describe_subjects(appender, group, selection, ratings->subjects.items + first);
}

static bool append_group(const Appender *appender, size_t group_index) {
    const Table *table = appender->table;
    const uint32_t *rows = table->selected_rows.items;
    Variable *variable = appender->plan->groups[group_index].variable;
    if (variable)
        return append_ratings(appender, group_index, variable,
                              (Selection){rows, table->selected_rows.count, 0});
    for (size_t id = 0, start = 0; id < table->variables.count;
         start = table->variable_starts.items[id++])
        if (!append_ratings(
                appender, group_index, table->variables.items[id],
                (Selection){rows + start, table->variable_starts.items[id] - start, start}))
            return false;
    return true;
}

bool table_append_batch(Table *table, const BatchPlan *plan, ColumnBatch *batch,
                        Diagnostic *diagnostic) {
    Appender appender = {table, plan, batch, diagnostic,
                         .has_new_subjects = !table->has_key[KEY_SUBJECT]};
    if (batch->subject_ids.count)
        appender.ids[KEY_SUBJECT] = batch->subject_ids.items;
    for (KeyKind kind = KEY_RATER; kind < KEY_COUNT; kind++)
        if (plan->schema->key_columns[kind].count && !find_key_ids(&appender, kind))
            return false;
    if (!table_create_variables(table, diagnostic) || !select_rows(&appender) ||
        (appender.has_new_subjects && !add_new_subjects(&appender)))
        return false;
    for (size_t i = 0; i < plan->group_count; i++)
        if (!append_group(&appender, i))
            return false;
    return true;
}
