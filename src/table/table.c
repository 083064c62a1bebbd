#include "table/table.h"

#include <stdio.h>
#include <stdlib.h>

void table_init(Table *table) {
    for (size_t kind = 0; kind < KEY_COUNT; kind++)
        table->keys[kind].normalizer = (LabelNormalizer){
            .runtime = table->runtime, .is_text_only = kind != KEY_RATER && kind != KEY_REPLICATE};
    table->directory.keys = &table->keys[KEY_SUBJECT].spellings.keys;
}

void table_free(Table *table) {
    for (size_t i = 0; i < table->variables.count; i++)
        variable_free(table->variables.items[i]);
    VECTOR_FREE(table->variables);
    for (size_t kind = 0; kind < KEY_COUNT; kind++) {
        label_set_free(&table->keys[kind]);
        VECTOR_FREE(table->row_ids[kind]);
    }
    label_set_free(&table->split_variable_names);
    VECTOR_FREE(table->subject_clusters);
    dictionary_free(&table->texts);
    span_list_free(&table->directory.kept_texts);
    VECTOR_FREE(table->directory.kept_ids);
    VECTOR_FREE(table->selected_rows);
    VECTOR_FREE(table->variable_starts);
    arena_free(&table->arena);
}

bool check_key_limit(const Table *table, KeyKind kind, SourceLocation location,
                     Diagnostic *diagnostic) {
    static const struct {
        size_t max_count;
        const char *message;
    } limits[KEY_COUNT] = {
        [KEY_RATER] =
            {ACCORD_MAX_RATERS,
             N_("There are more than {1} raters, the limit. Check {--rater} and {--columns}.")},
        [KEY_VARIABLE] = {MAX_VARIABLES,
                          N_("There are more than {1} variables, the limit. Check {--variable} and "
                             "{--pattern}, or analyse a part of the input.")},
        [KEY_REPLICATE] =
            {MAX_REPLICATES,
             N_("There are more than {1} replicates, the limit. Check {--replicate}.")},
        [KEY_GROUP] = {MAX_GROUPS, N_("There are more than {1} groups, the limit. Check {--by}.")},
    };
    return !limits[kind].message || label_set_count(&table->keys[kind]) <= limits[kind].max_count ||
           SET_INPUT_ERROR(diagnostic, CODE_LIMIT_EXCEEDED, location, limits[kind].message,
                           COUNT_ARGUMENT(limits[kind].max_count));
}

bool table_add_key(Table *table, KeyKind kind, Span text, uint32_t *id, Diagnostic *diagnostic) {
    LabelSet *keys = &table->keys[kind];
    *id = kind == KEY_SUBJECT ? dictionary_add(&keys->spellings, text) : label_set_add(keys, text);
    return *id == NO_ID ? set_memory_error(diagnostic)
                        : check_key_limit(table, kind, NO_LOCATION, diagnostic);
}

Span table_get_key_name(const Table *table, KeyKind kind, uint32_t id) {
    return kind == KEY_SUBJECT ? dictionary_get_key(&table->keys[kind].spellings, id)
                               : label_set_get_name(&table->keys[kind], id);
}

bool table_create_variables(Table *table, Diagnostic *diagnostic) {
    while (table->variables.count < label_set_count(&table->keys[KEY_VARIABLE])) {
        Span name = label_set_get_name(&table->keys[KEY_VARIABLE], table->variables.count);
        Variable *variable = NEW(&table->arena, Variable, 1);
        if (!variable || !VECTOR_PUSH(table->variables, variable))
            return set_memory_error(diagnostic);
        variable->name = name.length ? arena_copy(&table->arena, name) : NULL;
        variable->type = FIELD_TEXT;
        if (table->arena.failed)
            return set_memory_error(diagnostic);
        if (!table->resolve_settings(table->context, variable->name, &variable->settings,
                                     diagnostic) ||
            !category_set_init(&variable->categories, &variable->settings, table->runtime,
                               diagnostic))
            return false;
    }
    return true;
}

Variable *table_get_variable(Table *table, const char *name, Diagnostic *diagnostic) {
    uint32_t id;
    return table_add_key(table, KEY_VARIABLE, make_span(name ? name : ""), &id, diagnostic) &&
                   table_create_variables(table, diagnostic)
               ? table->variables.items[id]
               : NULL;
}

bool table_set_cluster(Table *table, uint32_t subject, uint32_t cluster, Diagnostic *diagnostic) {
    if (!VECTOR_EXTEND(table->subject_clusters, (size_t)subject + 1))
        return set_memory_error(diagnostic);
    uint32_t *known = &table->subject_clusters.items[subject];
    if (!*known || *known == cluster + 1) {
        *known = cluster + 1;
        return true;
    }
    (void)SET_INPUT_ERROR(diagnostic, CODE_INCONSISTENT_CLUSTER, NO_LOCATION,
                          N_("One subject is in two clusters, “{1}” and “{2}”. If subjects are "
                             "numbered within each cluster, give both columns to {--id}."),
                          TEXT_ARGUMENT(table_get_key_name(table, KEY_CLUSTER, *known - 1)),
                          TEXT_ARGUMENT(table_get_key_name(table, KEY_CLUSTER, cluster)));
    const BatchPlan *plan = table->key_plans[KEY_SUBJECT];
    if (!plan || !table->settings->cluster)
        return false;
    Buffer list = {0};
    append_list_item(&list, make_span(table->settings->cluster));
    const ColumnList *columns = &plan->schema->key_columns[KEY_SUBJECT];
    for (size_t i = 0; i < columns->count; i++)
        append_list_item(&list, make_span(format_column_reference(plan, columns->items[i]).text));
    ADD_REMEDY(diagnostic, {"id", arena_take_buffer(&diagnostic->arena, &list)});
    return false;
}

ShortText format_column_reference(const BatchPlan *plan, size_t column) {
    ShortText reference;
    snprintf(reference.text, sizeof reference.text, "#%zu", column + 1);
    for (size_t i = 0; i < plan->summary->column_count; i++) {
        const Column *entry = &plan->summary->columns[i];
        if (entry->position == column + 1 && entry->name && strlen(entry->name) < 60 &&
            !is_digit(*entry->name) && !strpbrk(entry->name, "=*!"))
            snprintf(reference.text, sizeof reference.text, "%s", entry->name);
    }
    return reference;
}

typedef struct {
    const char *name;
    uint32_t id;
} NamedKey;

static int compare_names(const void *left, const void *right) {
    return compare_naturally(((const NamedKey *)left)->name, ((const NamedKey *)right)->name);
}

uint32_t *sort_keys_naturally(const Table *table, KeyKind kind, Arena *arena, StringList *names) {
    const size_t count = label_set_count(&table->keys[kind]);
    NamedKey *keys = NEW(arena, NamedKey, count);
    uint32_t *ranks = NEW(arena, uint32_t, count);
    *names = (StringList){NEW(arena, const char *, count), count};
    if (!keys || !ranks || !names->items)
        return NULL;
    for (uint32_t id = 0; id < count; id++)
        keys[id] = (NamedKey){arena_copy(arena, table_get_key_name(table, kind, id)), id};
    qsort(keys, count, sizeof *keys, compare_names);
    for (uint32_t rank = 0; rank < count; rank++) {
        names->items[rank] = keys[rank].name;
        ranks[keys[rank].id] = rank;
    }
    return arena->failed ? NULL : ranks;
}
