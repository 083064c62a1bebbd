/* The result over all variables. It stacks their ratings, each subject of each variable being one
 * subject, and clusters these by the subject that they come from. */
#include "analysis/study.h"

typedef struct {
    Study *study;
    VECTOR(const Result *) members;
    Variable *variable; /* the pooled one: it has the first member's settings */
    Dataset *dataset;
} Pool;

static bool has_same_options(const Settings *first, const Settings *other) {
    return first->analysis == other->analysis && first->analysis != ACCORD_COMPARE &&
           (first->analysis == ACCORD_KAPPA
                ? first->weights == other->weights && first->matrix == other->matrix
                : first->ratio == other->ratio);
}

static bool set_scale_error(const Pool *pool, const Result *first, const Result *other) {
    Diagnostic *diagnostic = pool->study->diagnostic;
    (void)SET_INPUT_ERROR(
        diagnostic, CODE_DIFFERENT_SCALES, NO_LOCATION,
        N_("{--pool} needs variables with one scale and one analysis, and “{1}” and "
           "“{2}” differ. Pool only those that are alike; if they share a scale, "
           "list it in {--categories}."),
        first->variable, other->variable);
    ADD_REMEDY(diagnostic, {"pool", NULL});
    return false;
}

/* The member with the most categories must have those of every other. */
static bool merge_scales(Pool *pool) {
    const Result *widest = pool->members.items[0];
    for (size_t i = 0; i < pool->members.count; i++)
        if (pool->members.items[i]->dataset->categories.count > widest->dataset->categories.count)
            widest = pool->members.items[i];
    LabelSet *labels = &pool->variable->categories.labels;
    const StringList *names = &widest->dataset->categories;
    for (size_t i = 0; i < names->count; i++)
        if (label_set_add(labels, make_span(names->items[i])) == NO_ID)
            return set_memory_error(pool->study->diagnostic);
    copy_categories(pool->dataset, widest->dataset);
    for (size_t i = 0; i < pool->members.count; i++) {
        const Result *member = pool->members.items[i];
        const Dataset *dataset = member->dataset;
        bool is_alike = has_same_options(widest->settings, member->settings) &&
                        label_set_count(labels) == names->count;
        for (size_t category = 0; is_alike && category < dataset->categories.count; category++) {
            uint32_t label = label_set_find(labels, make_span(dataset->categories.items[category]));
            is_alike = dataset->order == ORDER_GIVEN ? label == category : label != NO_ID;
        }
        if (!is_alike)
            return labels->normalizer.scratch.failed ? set_memory_error(pool->study->diagnostic)
                                                     : set_scale_error(pool, widest, member);
    }
    return true;
}

/* `rater_ids` receives the pooled index of each rater of `dataset`. */
static bool map_raters(const Dataset *dataset, LabelSet *raters, uint32_t *rater_ids) {
    for (size_t i = 0; i < dataset->raters.count; i++) {
        const char *name = dataset->raters.items[i];
        rater_ids[i] = label_set_add(raters, make_span(name ? name : format_count(i + 1).text));
        if (rater_ids[i] == NO_ID)
            return false;
    }
    return true;
}

static void append_member(const Pool *pool, const Dataset *dataset, const uint32_t *rater_ids,
                          SubjectRatings *to) {
    const SubjectRatings *from = dataset->rows;
    uint16_t categories[ACCORD_MAX_CATEGORIES] = {0};
    for (size_t i = 0; i < dataset->categories.count; i++)
        categories[i] = (uint16_t)label_set_find(&pool->variable->categories.labels,
                                                 make_span(dataset->categories.items[i]));
    for (size_t subject = 0; subject < from->subject_count; subject++) {
        const size_t start = to->bounds[to->subject_count];
        size_t end = start;
        for (size_t i = from->bounds[subject]; i < from->bounds[subject + 1]; i++, end++) {
            Entry entry =
                make_entry(rater_ids[get_entry_rater(from->entries[i])],
                           categories[get_entry_category(from->entries[i])] & MISSING_CATEGORY);
            size_t index = end; /* members may list their raters in different orders */
            for (; index > start && to->entries[index - 1] > entry; index--) {
                to->entries[index] = to->entries[index - 1];
                if (to->values)
                    to->values[index] = to->values[index - 1];
            }
            to->entries[index] = entry;
            if (to->values && from->values)
                to->values[index] = from->values[i];
        }
        to->subject_ids[to->subject_count] = from->subject_ids[subject];
        to->bounds[++to->subject_count] = (uint32_t)end;
    }
}

static bool stack_members(const Pool *pool, LabelSet *raters, Pivot *pivot) {
    Arena *arena = &pool->dataset->arena;
    size_t subject_count = 0;
    size_t rating_count = 0;
    for (size_t i = 0; i < pool->members.count; i++) {
        const Dataset *dataset = pool->members.items[i]->dataset;
        subject_count += dataset->rows->subject_count;
        rating_count += dataset->rows->bounds[dataset->rows->subject_count];
        pivot->seen_subject_count += dataset->rows->subject_count + (size_t)dataset->left_out_count;
    }
    pivot->rows = (SubjectRatings){.bounds = NEW(arena, uint32_t, subject_count + 1),
                                   .entries = NEW(arena, Entry, rating_count),
                                   .values = pool->variable->settings.analysis == ACCORD_KAPPA
                                                 ? NULL
                                                 : NEW(arena, double, rating_count),
                                   .subject_ids = NEW(arena, uint32_t, subject_count)};
    for (size_t i = 0; i < pool->members.count; i++) {
        const Dataset *dataset = pool->members.items[i]->dataset;
        uint32_t *rater_ids = NEW(arena, uint32_t, dataset->raters.count);
        if (arena->failed || !map_raters(dataset, raters, rater_ids))
            return false;
        append_member(pool, dataset, rater_ids, &pivot->rows);
    }
    StringList *names = &pivot->rater_names;
    pivot->rows.rater_count = names->count = label_set_count(raters);
    names->items = NEW(arena, const char *, names->count);
    for (size_t i = 0; names->items && !pool->dataset->has_anonymous_raters && i < names->count;
         i++)
        names->items[i] = arena_copy(arena, label_set_get_name(raters, i));
    return !arena->failed && !pool->variable->categories.labels.normalizer.scratch.failed;
}

static bool build_pooled(Pool *pool, LabelSet *raters) {
    Study *study = pool->study;
    const Result *first = pool->members.items[0];
    Pivot *pivot = NEW(&study->arena, Pivot, 1);
    Result *result = NEW(&study->arena, Result, 1);
    pool->dataset = study_add_dataset(study, first->dataset->layout);
    if (!pivot || !result || !pool->dataset ||
        !VECTOR_PUSH(study->derived_settings, &pool->variable->settings))
        return set_memory_error(study->diagnostic);
    pool->variable->settings = *first->settings;
    pool->variable->settings.disagreements = NULL;
    pool->variable->categories.labels.normalizer = (LabelNormalizer){
        .runtime = study->table->runtime, .is_text_only = first->dataset->order == ORDER_GIVEN};
    if (!merge_scales(pool))
        return false;
    if (!stack_members(pool, raters, pivot))
        return set_memory_error(study->diagnostic);
    result->settings = &pool->variable->settings;
    result->input = first->input;
    result->dataset = pool->dataset;
    study->result.pooled = result;
    fill_result(study, result, make_analysis_spec(pool->variable).accumulator, pivot, true);
    return true;
}

/* A variable gives its result over all groups or, if it has none, that of each group. One that
 * failed would leave the pool incomplete, so there is none. */
bool study_add_pooled(Study *study) {
    Pool pool = {.study = study, .variable = NEW(&study->arena, Variable, 1)};
    LabelSet raters = {.normalizer.runtime = study->table->runtime};
    const Settings *covered = NULL;
    bool is_complete = true;
    for (const Result *result = study->results.items;
         result < study->results.items + study->results.count; result++) {
        if (result->settings == covered)
            continue;
        covered = result->group ? covered : result->settings;
        is_complete &= !result->error.status;
        (void)VECTOR_PUSH(pool.members, result);
    }
    bool is_built = pool.variable && !pool.members.failed
                        ? !is_complete || !pool.members.count || build_pooled(&pool, &raters)
                        : set_memory_error(study->diagnostic);
    if (pool.variable)
        variable_free(pool.variable);
    label_set_free(&raters);
    VECTOR_FREE(pool.members);
    return is_built;
}
