/* A source that is JSON: what the options tell its reader, and what its reader tells the sniffer.
 */
#include "job/source.h"

typedef VECTOR(const char *) NameVector;

/* A field of --pattern is no column of the source. */
static void add_name(NameVector *names, const char *name, const char *pattern) {
    for (const char *open = name && pattern ? strchr(pattern, '{') : NULL; open;
         open = strchr(open + 1, '{'))
        if (span_equals_string((Span){open + 1, strcspn(open + 1, "}")}, name))
            return;
    if (name)
        (void)VECTOR_PUSH(*names, name);
}

/* Moves `names` into `arena`. */
static StringList take_names(NameVector *names, Arena *arena) {
    StringList list = {NEW(arena, const char *, names->count), names->count};
    arena->failed |= names->failed;
    for (size_t i = 0; list.items && i < list.count; i++)
        list.items[i] = names->items[i];
    VECTOR_FREE(*names);
    return list;
}

bool reader_start_json(SourceReader *reader) {
    accord_job *job = reader->job;
    const Settings *settings = &job->request.settings;
    const bool is_anonymous = settings->rater && strcmp(settings->rater, "none") == 0;
    NameVector values = {0};
    NameVector keys = {0};
    (void)VECTOR_APPEND(values, settings->columns.items, settings->columns.count);
    (void)VECTOR_APPEND(values, settings->value.items, settings->value.count);
    add_name(&values, settings->count, NULL);
    for (size_t i = 0; i < settings->id.count; i++)
        add_name(&keys, settings->id.items[i], settings->pattern);
    const char *const key_names[] = {is_anonymous ? NULL : settings->rater, settings->variable,
                                     settings->replicate, settings->cluster, settings->by};
    for (size_t i = 0; i < LENGTH(key_names); i++)
        add_name(&keys, key_names[i], settings->pattern);
    for (const Condition *condition = settings->where; condition; condition = condition->next)
        add_name(&keys, condition->column, settings->pattern);

    JsonColumns columns = {take_names(&values, &job->arena),
                           take_names(&keys, &job->arena),
                           settings->keep,
                           .is_complete =
                               settings->columns.count ||
                               (settings->value.count && settings->id.count && settings->rater),
                           .allows_repeats = is_anonymous || settings->duplicates,
                           .label_separator = settings->multi_label};
    for (size_t i = 0; i < settings->accept.count; i++)
        if (find_code(settings->accept.items[i]) == CODE_LATE_FIELD)
            columns.accepted_doubt = &job->input.warnings[CODE_LATE_FIELD];
    reader->sniff_input.summary->is_json = true;
    reader->json =
        job->arena.failed ? NULL : json_reader_new(columns, get_row_sink(reader), &job->diagnostic);
    return reader->json || set_memory_error(&job->diagnostic);
}

static void set_default_list(StringList *list, const char *name, Arena *arena) {
    if (list->count || !name)
        return;
    list->items = NEW(arena, const char *, 1);
    if (list->items)
        list->items[list->count++] = name;
}

void apply_json_roles(SourceReader *reader) {
    const JsonRoles roles = json_reader_get_roles(reader->json);
    Settings *settings = &reader->sniff_settings;
    set_default_list(&settings->id, roles.id, &reader->job->arena);
    set_default_list(&settings->value, roles.value, &reader->job->arena);
    settings->rater = settings->rater ? settings->rater : roles.rater;
    settings->variable = settings->variable ? settings->variable : roles.variable;
}
