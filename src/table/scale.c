#include "table/scale.h"

#include <stdlib.h>

void list_merges(const LabelSet *labels, Arena *arena, MergeList *merges) {
    if (labels->label_ids.count == label_set_count(labels))
        return;
    for (size_t id = 0; id < labels->label_ids.count; id++) {
        Span spelling = span_trim(dictionary_get_key(&labels->spellings, id));
        Span name = label_set_get_name(labels, labels->label_ids.items[id]);
        if (span_equals(spelling, name))
            continue;
        if (merges->count < MAX_LISTED_MERGES)
            merges->items[merges->count] =
                (Merge){arena_copy(arena, make_span(TEXT_ARGUMENT(spelling))),
                        arena_copy(arena, make_span(TEXT_ARGUMENT(name)))};
        merges->count++;
    }
}

static int compare_values(const void *left, const void *right) {
    const Category *a = left;
    const Category *b = right;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    return a->label < b->label ? -1 : a->label > b->label;
}

bool build_scale(const CategorySet *set, Arena *arena, Scale *scale) {
    const size_t known_count = set->categories.count;
    *scale = (Scale){.categories = NEW(arena, Category, 2 * known_count),
                     .names.items = NEW(arena, const char *, known_count),
                     .values = NEW(arena, double, known_count),
                     .indices = NEW(arena, uint16_t, known_count),
                     .order = set->order};
    if (!scale->categories || !scale->names.items || !scale->values || !scale->indices)
        return false;
    Category *sorted = scale->categories + known_count;
    size_t count = 0;
    bool is_numeric = true;
    for (size_t label = 0; label < known_count; label++) {
        Category category = set->categories.items[label];
        if (label >= set->declared_count && category.rating_count == 0)
            continue;
        category.name = arena_copy(arena, label_set_get_name(&set->labels, label));
        category.value = isinf(category.value) ? NAN : category.value;
        get_key_number(dictionary_get_key(&set->labels.keys, label), &category.value);
        is_numeric &= !isnan(category.value);
        sorted[count] = scale->categories[count] = category;
        count++;
    }
    if (is_numeric && set->order != ORDER_GIVEN) {
        qsort(sorted, count, sizeof *sorted, compare_values);
        scale->order = ORDER_NUMERIC;
    }
    for (size_t i = 0; i < count; i++) {
        scale->indices[sorted[i].label] = (uint16_t)i;
        scale->names.items[i] = sorted[i].name;
        scale->values[i] = sorted[i].value;
    }
    scale->names.count = count;
    scale->values = is_numeric ? scale->values : NULL;
    list_merges(&set->labels, arena, &scale->merges);
    return !arena->failed;
}

static bool set_unordered_error(const Scale *scale, Diagnostic *diagnostic) {
    Arena arena = {0};
    const char *names = join_names(scale->names, &arena);
    if (arena.failed)
        set_memory_error(diagnostic);
    (void)SET_INPUT_ERROR(diagnostic, CODE_UNORDERED_CATEGORIES, NO_LOCATION,
                          N_("Weights need the order of the categories, and these are words: {1}. "
                             "List them from lowest to highest with {--categories}."),
                          names);
    ADD_REMEDY(diagnostic, {"weights", "none"});
    arena_free(&arena);
    return false;
}

bool check_scale(const Scale *scale, const Settings *settings, Diagnostic *diagnostic) {
    const StringList *names = &scale->names;
    if (settings->weights && !settings->matrix && scale->order == ORDER_NONE && names->count > 1)
        return set_unordered_error(scale, diagnostic);
    for (size_t i = 0; scale->values && i < names->count; i++) {
        if (i && scale->values[i] == scale->values[i - 1]) {
            (void)SET_INPUT_ERROR(diagnostic, CODE_DIFFERENT_SCALES, NO_LOCATION,
                                  N_("“{1}” and “{2}” have the same code in different columns. "
                                     "Give every rater's column the same value labels."),
                                  TEXT_ARGUMENT(make_span(names->items[i - 1])),
                                  TEXT_ARGUMENT(make_span(names->items[i])));
            return false;
        }
        if (settings->weights == ACCORD_WEIGHTS_RATIO && scale->values[i] < 0) {
            (void)SET_INPUT_ERROR(diagnostic, CODE_INVALID_WEIGHTS, NO_LOCATION,
                                  N_("Ratio weights need a scale that starts at zero, and “{1}” is "
                                     "negative. Choose other {--weights}."),
                                  names->items[i]);
            ADD_REMEDY(diagnostic, {"weights", "quadratic"});
            return false;
        }
    }
    return true;
}
