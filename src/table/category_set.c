#include "table/category_set.h"

enum { MAX_LABEL_LENGTH = 2000, MAX_SPELLINGS = 100000, MAX_LISTED_NAME_WIDTH = 30 };

const char *join_names(StringList names, Arena *arena) {
    Buffer list = {0};
    for (size_t i = 0; i < names.count; i++)
        buffer_printf(
            &list, "%s%s", i ? ", " : "",
            truncate_text(span_trim(make_span(names.items[i])), MAX_LISTED_NAME_WIDTH).text);
    return arena_take_buffer(arena, &list);
}

static bool set_unlisted_error(const CategorySet *set, Span text, SourceLocation location,
                               Diagnostic *diagnostic) {
    Arena arena = {0};
    StringList names = {NEW(&arena, const char *, set->declared_count), set->declared_count};
    Buffer extended = {0};
    for (size_t i = 0; names.items && i < names.count; i++) {
        names.items[i] = arena_copy(&arena, label_set_get_name(&set->labels, i));
        append_list_item(&extended, make_span(names.items[i]));
    }
    append_list_item(&extended, text);
    const char *extended_list = arena_take_buffer(&arena, &extended);
    const char *list = names.items ? join_names(names, &arena) : "";
    if (arena.failed)
        set_memory_error(diagnostic);
    (void)SET_INPUT_ERROR(diagnostic, CODE_UNKNOWN_CATEGORY, location,
                          N_("“{1}” is not among the categories given ({2}). Add it to "
                             "{--categories}, or to {--missing} if it marks a missing rating."),
                          TEXT_ARGUMENT(text), list);
    add_list_remedy(diagnostic, "missing", text);
    /* Its rank in an ordered scale is unknown. */
    if (!set->settings->weights)
        ADD_REMEDY(diagnostic, {"categories", extended_list});
    arena_free(&arena);
    return false;
}

/* As #DIV/0! and #NAME? are. */
static bool is_error_value(Span text) {
    return text.length > 3 && text.text[0] == '#' && strchr("!?", text.text[text.length - 1]);
}

static bool set_too_many_error(const CategorySet *set, Span text, SourceLocation location,
                               Diagnostic *diagnostic) {
    (void)SET_INPUT_ERROR(diagnostic, CODE_LIMIT_EXCEEDED, location,
                          N_("“{1}” makes more than {2} categories, the limit. Check {--columns}; "
                             "measurements call for the ICC instead."),
                          TEXT_ARGUMENT(text), COUNT_ARGUMENT(ACCORD_MAX_CATEGORIES));
    ADD_REMEDY(diagnostic,
               {set->settings->command == COMMAND_STUDY ? "analysis" : "command", "icc"});
    return false;
}

static bool validate_new_category(const CategorySet *set, Span text, SourceLocation location,
                                  Diagnostic *diagnostic) {
    if (!check_encoding(text, location, diagnostic))
        return false;
    if (set->order == ORDER_GIVEN)
        return set_unlisted_error(set, text, location, diagnostic);
    if (is_error_value(text) && location.line) {
        (void)SET_INPUT_ERROR(
            diagnostic, CODE_SPREADSHEET_ERROR, location,
            N_("“{1}” is a spreadsheet error. Correct the cell, or list it in {--missing}."),
            TEXT_ARGUMENT(text));
        return add_list_remedy(diagnostic, "missing", text);
    }
    return set->categories.count < ACCORD_MAX_CATEGORIES ||
           set_too_many_error(set, text, location, diagnostic);
}

static bool add_spelling(CategorySet *set, Span spelling, Origin origin, uint16_t *category,
                         Diagnostic *diagnostic) {
    if (spelling.length > MAX_LABEL_LENGTH || dictionary_count(&set->known_cells) > MAX_SPELLINGS)
        return SET_INPUT_ERROR(diagnostic, CODE_LIMIT_EXCEEDED, origin.location,
                               N_("“{1}” is past the limits of a category: {2} bytes, and {3} "
                                  "spellings in all. Check {--columns}."),
                               TEXT_ARGUMENT(spelling), COUNT_ARGUMENT(MAX_LABEL_LENGTH),
                               COUNT_ARGUMENT(MAX_SPELLINGS));
    uint32_t label = label_set_add(&set->labels, spelling);
    if (label == NO_ID)
        return set_memory_error(diagnostic);
    *category = (uint16_t)label;
    if (label < set->categories.count)
        return true;
    /* Infinity stands for a code that is not yet known. */
    Category added = {.value = INFINITY, .label = label, .origin = origin};
    return validate_new_category(set, span_trim(spelling), origin.location, diagnostic) &&
           (VECTOR_PUSH(set->categories, added) || set_memory_error(diagnostic));
}

bool category_set_declare(CategorySet *set, Span name, Origin origin, uint16_t *category,
                          Diagnostic *diagnostic) {
    (void)apply_value_rules(&set->rules, &set->labels.normalizer, &name);
    if (!add_spelling(set, name, origin, category, diagnostic))
        return false;
    set->declared_count = set->categories.count;
    return true;
}

/* Whether two of `names` are one number written in two ways, as the codes 1.1 and 1.10 are. */
static bool has_equal_numbers(LabelNormalizer *normalizer, StringList names) {
    LabelSet sets[] = {{.normalizer = {normalizer->runtime, false, normalizer->decimal, {0}}},
                       {.normalizer = {normalizer->runtime, true, 0, {0}}}};
    for (size_t i = 0; i < 2 * names.count; i++)
        normalizer->scratch.failed |=
            label_set_add(&sets[i % 2], make_span(names.items[i / 2])) == NO_ID;
    bool is_equal = label_set_count(&sets[0]) < label_set_count(&sets[1]);
    label_set_free(&sets[0]);
    label_set_free(&sets[1]);
    return is_equal;
}

static bool declare_scale(CategorySet *set, StringList names, Diagnostic *diagnostic) {
    for (size_t i = 0; i < names.count; i++) {
        uint16_t category = 0;
        if (!add_spelling(set, make_span(names.items[i]), (Origin){0}, &category, diagnostic))
            return false;
        if (category != i)
            return SET_INPUT_ERROR(
                diagnostic, CODE_INVALID_OPTION, NO_LOCATION,
                N_("“{1}” appears twice in {--categories}. List each category once."),
                TEXT_ARGUMENT(make_span(names.items[i])));
    }
    set->declared_count = names.count;
    set->order = names.count ? ORDER_GIVEN : ORDER_NONE;
    return true;
}

bool category_set_init(CategorySet *set, const Settings *settings, const Runtime *runtime,
                       Diagnostic *diagnostic) {
    LabelNormalizer *normalizer = &set->labels.normalizer;
    set->settings = settings;
    *normalizer = (LabelNormalizer){.runtime = runtime, .decimal = settings->decimal};
    normalizer->is_text_only = has_equal_numbers(normalizer, settings->categories);
    return build_value_rules(&set->rules, settings, normalizer)
               ? declare_scale(set, settings->categories, diagnostic)
               : set_memory_error(diagnostic);
}

void category_set_free(CategorySet *set) {
    free_value_rules(&set->rules);
    label_set_free(&set->labels);
    VECTOR_FREE(set->categories);
    dictionary_free(&set->known_cells);
    VECTOR_FREE(set->known_categories);
}

bool category_set_declare_levels(CategorySet *set, StringList levels, Diagnostic *diagnostic) {
    if (set->settings->categories.count)
        return true;
    /* Levels that are missing codes, or that --recode merges, leave the scale. */
    size_t count = 0;
    bool is_same = true;
    for (size_t i = 0; is_same && i < levels.count; i++) {
        Span name = make_span(levels.items[i]);
        uint16_t category = 0;
        if (!apply_value_rules(&set->rules, &set->labels.normalizer, &name).length)
            continue;
        is_same = set->order != ORDER_GIVEN || label_set_find(&set->labels, name) != NO_ID;
        if (is_same && !add_spelling(set, name, (Origin){0}, &category, diagnostic))
            return false;
        is_same = is_same && category <= count;
        count += category == count;
    }
    if (!is_same || count != set->categories.count)
        return SET_INPUT_ERROR(diagnostic, CODE_DIFFERENT_SCALES, NO_LOCATION,
                               N_("The raters' columns have different ordered levels. List the "
                                  "whole scale, in order, in {--categories}."));
    set->declared_count = count;
    set->order = ORDER_GIVEN;
    return true;
}

bool category_set_declare_unnamed(CategorySet *set, size_t count, Diagnostic *diagnostic) {
    if (set->order == ORDER_GIVEN)
        return set->declared_count == count ||
               SET_INPUT_ERROR(diagnostic, CODE_INVALID_OPTION, NO_LOCATION,
                               N_("{--categories} lists {1} names for {2} columns of counts. Give "
                                  "one name per column, or write the names above the columns."),
                               COUNT_ARGUMENT(set->declared_count), COUNT_ARGUMENT(count));
    uint16_t category;
    for (size_t i = 0; i < count; i++)
        if (!add_spelling(set, make_span(format_count(i + 1).text), (Origin){0}, &category,
                          diagnostic))
            return false;
    set->declared_count = count;
    set->order = ORDER_COLUMNS;
    return true;
}

bool category_set_recall(const CategorySet *set, Span encoding, uint16_t *category) {
    uint32_t id = dictionary_find(&set->known_cells, encoding);
    if (id < set->known_categories.count)
        *category = set->known_categories.items[id];
    return id < set->known_categories.count;
}

static bool find_category(CategorySet *set, CellValue cell, Origin origin, uint16_t *category,
                          Diagnostic *diagnostic) {
    LabelNormalizer *normalizer = &set->labels.normalizer;
    ShortText storage;
    /* A rule on a code covers its value label. */
    if (is_special_number(&set->rules, cell.number))
        cell.text.length = 0;
    Span spelling = spell_cell(cell, normalizer->decimal, &storage);
    bool is_missing = !apply_value_rules(&set->rules, normalizer, &spelling).length;
    if (normalizer->scratch.failed)
        return set_memory_error(diagnostic);
    *category = NO_CATEGORY;
    if (is_missing || !add_spelling(set, spelling, origin, category, diagnostic))
        return is_missing;
    double *code = &set->categories.items[*category].value;
    if (cell.text.length && isfinite(cell.number))
        *code = isinf(*code) || *code == cell.number ? cell.number : NAN;
    return true;
}

bool category_set_add(CategorySet *set, Span encoding, Origin origin, uint16_t *category,
                      Diagnostic *diagnostic) {
    if (!find_category(set, decode_cell(encoding), origin, category, diagnostic)) {
        diagnostic->source = origin.source;
        return false;
    }
    uint32_t id = dictionary_add(&set->known_cells, encoding);
    return (id != NO_ID &&
            (id < set->known_categories.count || VECTOR_PUSH(set->known_categories, *category))) ||
           set_memory_error(diagnostic);
}
