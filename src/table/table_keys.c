/* The keys of a Table, once every source is read. */
#include "table/table.h"

#include "table/scale.h"

#include <stdlib.h>

enum { MAX_PLACEHOLDER_LENGTH = 4 };

static bool merge_subject(Table *table, uint32_t subject, uint32_t target, Diagnostic *diagnostic) {
    const Uint32Vector *clusters = &table->subject_clusters;
    return subject >= clusters->count || !clusters->items[subject] ||
           table_set_cluster(table, target, clusters->items[subject] - 1, diagnostic);
}

/* Gives each rating the id of the first spelling of its subject. */
static bool merge_subject_spellings(Table *table, Diagnostic *diagnostic) {
    LabelSet *keys = &table->keys[KEY_SUBJECT];
    if (!table->has_key[KEY_SUBJECT] || !may_merge_spellings(&keys->spellings))
        return true;
    if (!label_set_normalize_pending(keys))
        return set_memory_error(diagnostic);
    if (keys->label_ids.count == label_set_count(keys))
        return true;
    for (size_t i = 0; i < table->variables.count; i++) {
        Uint32Vector *subjects = &table->variables.items[i]->ratings.subjects;
        for (uint32_t *id = subjects->items; id < subjects->items + subjects->count; id++)
            *id = keys->first_spellings.items[keys->label_ids.items[*id]];
    }
    for (uint32_t id = 0; id < keys->label_ids.count; id++)
        if (!merge_subject(table, id, keys->first_spellings.items[keys->label_ids.items[id]],
                           diagnostic))
            return false;
    return true;
}

static uint32_t get_rating_key(const Table *table, const RatingColumns *ratings, KeyKind kind,
                               size_t index) {
    if (kind == KEY_RATER)
        return (uint32_t)get_entry_rater(ratings->entries.items[index]);
    if (kind == KEY_REPLICATE || kind == KEY_GROUP)
        return (kind == KEY_GROUP ? ratings->groups : ratings->replicates).items[index];
    uint32_t subject = ratings->subjects.items[index];
    return kind == KEY_CLUSTER ? table->subject_clusters.items[subject] - 1 : subject;
}

/* Finds the first rating whose key of this `kind` is `id`. */
static bool find_key_origin(const Table *table, KeyKind kind, uint32_t id, Origin *origin) {
    for (size_t i = 0; i < table->variables.count; i++) {
        const RatingColumns *ratings = &table->variables.items[i]->ratings;
        for (size_t index = 0; index < ratings->entries.count; index++) {
            if (kind == KEY_VARIABLE ? i == id
                                     : get_rating_key(table, ratings, kind, index) == id) {
                *origin = get_rating_origin(ratings, index);
                return true;
            }
        }
    }
    return false;
}

static bool set_placeholder_doubt(Table *table, KeyKind kind, uint32_t id, Diagnostic *diagnostic) {
    const BatchPlan *plan = table->key_plans[kind];
    size_t column = plan->schema->key_columns[kind].items[0];
    Span name = table_get_key_name(table, kind, id);
    Origin origin;
    if (!find_key_origin(table, kind, id, &origin))
        return true;
    diagnostic->source = origin.source;
    (void)SET_INPUT_ERROR(
        diagnostic, CODE_PLACEHOLDER_KEY, ((SourceLocation){origin.location.line, column + 1}),
        N_("“{1}” in column “{2}” stands for a missing value, so these ratings "
           "cannot be assigned. Complete the column, or leave them out with {--where}."),
        TEXT_ARGUMENT(name), format_column_reference(plan, column).text);
    Buffer condition = {0};
    buffer_printf(&condition, "%s!=%s", format_column_reference(plan, column).text,
                  TEXT_ARGUMENT(name));
    ADD_REMEDY(diagnostic, {"where", arena_take_buffer(&diagnostic->arena, &condition)});
    return resolve_doubt(diagnostic, table->settings, table->input);
}

/* All the ratings of "NA" would be taken for one subject's, or one rater's. */
static bool check_placeholder_keys(Table *table, KeyKind kind, const ValueRules *rules,
                                   Diagnostic *diagnostic) {
    LabelSet *keys = &table->keys[kind];
    size_t count = kind == KEY_SUBJECT ? dictionary_count(&keys->spellings) : label_set_count(keys);
    for (uint32_t id = 0; id < count; id++) {
        Span name = table_get_key_name(table, kind, id);
        if (name.length && name.length <= MAX_PLACEHOLDER_LENGTH &&
            !is_digit(name.text[name.length - 1]) &&
            !apply_value_rules(rules, &keys->normalizer, &name).length &&
            !keys->normalizer.scratch.failed && !set_placeholder_doubt(table, kind, id, diagnostic))
            return false;
    }
    return !keys->normalizer.scratch.failed || set_memory_error(diagnostic);
}

/* Sets marks[subject] to `mark` for the subjects of the source that `summary` describes, or of
 * every source if it is NULL. Returns how many did not have that mark. */
static size_t mark_subjects(const Table *table, const SourceSummary *summary, uint32_t mark,
                            uint32_t *marks) {
    size_t count = 0;
    for (size_t i = 0; i < table->variables.count; i++) {
        const RatingColumns *ratings = &table->variables.items[i]->ratings;
        const RatingSegment *segments = ratings->segments.items;
        for (size_t s = 0; s < ratings->segments.count; s++) {
            size_t end = s + 1 < ratings->segments.count ? segments[s + 1].first_rating
                                                         : ratings->subjects.count;
            if (summary && segments[s].plan->summary != summary)
                continue;
            for (size_t index = segments[s].first_rating; index < end; index++) {
                count += marks[ratings->subjects.items[index]] != mark;
                marks[ratings->subjects.items[index]] = mark;
            }
        }
    }
    return count;
}

static void list_unmatched(Table *table, SourceSummary *summary, uint32_t mark,
                           const uint32_t *marks) {
    Arena *arena = &table->input->arena;
    summary->unmatched.items = NEW(arena, const char *, MAX_LISTED_UNMATCHED);
    for (uint32_t id = 0; summary->unmatched.items && id < table->directory.keys->count &&
                          summary->unmatched.count < MAX_LISTED_UNMATCHED;
         id++)
        if (marks[id] && marks[id] != mark)
            summary->unmatched.items[summary->unmatched.count++] = arena_copy(
                arena, make_span(TEXT_ARGUMENT(table_get_key_name(table, KEY_SUBJECT, id))));
}

/* Sources that each hold whole subjects share none, and nothing is then unmatched. */
static bool count_unmatched(Table *table, Diagnostic *diagnostic) {
    InputSummary *input = table->input;
    if (input->sources.count < 2 || !table->has_key[KEY_SUBJECT])
        return true;
    uint32_t *marks = calloc(table->directory.keys->count + 1, sizeof *marks);
    if (!marks)
        return set_memory_error(diagnostic);
    const size_t subject_count = mark_subjects(table, NULL, UINT32_MAX, marks);
    size_t total = 0;
    for (uint32_t i = 0; i < input->sources.count; i++) {
        SourceSummary *summary = &input->sources.items[i];
        size_t own_count = mark_subjects(table, summary, i + 1, marks);
        total += own_count;
        summary->unmatched_count = subject_count - own_count;
        if (summary->unmatched_count)
            list_unmatched(table, summary, i + 1, marks);
    }
    free(marks);
    for (size_t i = 0; total == subject_count && i < input->sources.count; i++)
        input->sources.items[i].unmatched_count = input->sources.items[i].unmatched.count = 0;
    return true;
}

bool table_finish_keys(Table *table, Diagnostic *diagnostic) {
    ValueRules rules = {0};
    bool is_valid =
        merge_subject_spellings(table, diagnostic) &&
        (build_value_rules(&rules, &(Settings){0}, &table->keys[KEY_SUBJECT].normalizer) ||
         set_memory_error(diagnostic));
    for (KeyKind kind = 0; is_valid && kind < KEY_COUNT; kind++)
        is_valid =
            !table->key_plans[kind] || check_placeholder_keys(table, kind, &rules, diagnostic);
    free_value_rules(&rules);
    for (KeyKind kind = KEY_COUNT; is_valid && kind-- > 0;)
        list_merges(&table->keys[kind], &table->input->arena, &table->input->merges);
    return is_valid && count_unmatched(table, diagnostic) &&
           (!table->input->arena.failed || set_memory_error(diagnostic));
}
