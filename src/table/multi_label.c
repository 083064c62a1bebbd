/* Cells that list several labels, as a yes/no variable per label. */
#include "table/text_values.h"

typedef struct {
    Table *table;
    const char *separator;
    Diagnostic *diagnostic;
    Variable *source;
    LabelSet labels;
    /* By id of a text: 0 if the source lacks it, else 1 plus the start of its list in `lists`. */
    Uint32Vector list_starts;
    Uint32Vector lists; /* each a count and that many labels; no label means a missing rating */
} Splitter;

static size_t find_separator(Span text, Span separator) {
    size_t index = 0;
    while (index < text.length &&
           !(text.length - index >= separator.length &&
             memcmp(text.text + index, separator.text, separator.length) == 0))
        index++;
    return index;
}

static bool add_label(Splitter *splitter, Span piece, size_t start, Origin origin) {
    CategorySet *set = &splitter->source->categories;
    if (!apply_value_rules(&set->rules, &set->labels.normalizer, &piece).length)
        return !set->labels.normalizer.scratch.failed || set_memory_error(splitter->diagnostic);
    uint32_t label = label_set_add(&splitter->labels, piece);
    if (label == NO_ID || !VECTOR_PUSH(splitter->lists, label))
        return set_memory_error(splitter->diagnostic);
    splitter->lists.items[start]++;
    return check_encoding(piece, origin.location, splitter->diagnostic);
}

/* An empty cell may mean that no label applies, or that nobody looked. */
static bool check_empty_cell(const Splitter *splitter, Origin origin) {
    Diagnostic *diagnostic = splitter->diagnostic;
    diagnostic->source = origin.source;
    (void)SET_INPUT_ERROR(
        diagnostic, CODE_EMPTY_CELLS, origin.location,
        N_("With {--multi-label} “{1}”, an empty cell could mean that no label "
           "applies, or that the rating is missing. For the first, name it with {--blank}."),
        splitter->separator);
    ADD_REMEDY(diagnostic, {"blank", "none"});
    return resolve_doubt(diagnostic, splitter->table->settings, splitter->table->input);
}

static bool split_text(Splitter *splitter, size_t index) {
    const RatingColumns *ratings = &splitter->source->ratings;
    const uint32_t id = ratings->text_ids.items[index];
    const Origin origin = get_rating_origin(ratings, index);
    const size_t start = splitter->lists.count;
    const Span separator = make_span(splitter->separator);
    ShortText storage;
    Span text = span_trim(
        spell_cell(decode_cell(dictionary_get_key(&splitter->table->texts, id)), 0, &storage));
    splitter->list_starts.items[id] = (uint32_t)start + 1;
    if (!VECTOR_PUSH(splitter->lists, 0))
        return set_memory_error(splitter->diagnostic);
    if (!text.length)
        return splitter->source->settings.blank ? add_label(splitter, text, start, origin)
                                                : check_empty_cell(splitter, origin);
    while (text.length) {
        size_t end = find_separator(text, separator);
        Span piece = span_trim((Span){text.text, end});
        if (piece.length && !add_label(splitter, piece, start, origin))
            return false;
        text = slice_span(text, end < text.length ? end + separator.length : end);
    }
    return true;
}

static bool copy_keys(const RatingColumns *from, RatingColumns *to) {
    bool is_copied =
        VECTOR_APPEND(to->subjects, from->subjects.items, from->subjects.count) &&
        VECTOR_APPEND(to->entries, from->entries.items, from->entries.count) &&
        VECTOR_APPEND(to->replicates, from->replicates.items, from->replicates.count) &&
        VECTOR_APPEND(to->groups, from->groups.items, from->groups.count);
    for (size_t i = 0; is_copied && i < from->segments.count; i++) {
        const RatingSegment *segment = &from->segments.items[i];
        is_copied =
            VECTOR_PUSH(
                to->segments,
                (RatingSegment){segment->first_rating, segment->plan, segment->group, {{0}}}) &&
            VECTOR_APPEND(to->segments.items[i].lines, segment->lines.items, segment->lines.count);
    }
    return is_copied;
}

static bool add_variable(Splitter *splitter, uint32_t label, bool is_prefixed) {
    Table *table = splitter->table;
    const Variable *source = splitter->source;
    Span label_name = label_set_get_name(&splitter->labels, label);
    Buffer name = {0};
    buffer_printf(&name, "%s%s", is_prefixed ? source->name : "", is_prefixed ? ": " : "");
    buffer_append(&name, label_name.text, label_name.length);
    const char *text = arena_take_buffer(&table->arena, &name);
    if (table->arena.failed)
        return set_memory_error(splitter->diagnostic);
    Variable *variable = table_get_variable(table, text, splitter->diagnostic);
    if (!variable)
        return false;
    table->rating_count += source->ratings.entries.count;
    if (variable->schema || table->rating_count > MAX_RETAINED_RATINGS)
        return SET_INPUT_ERROR(
            splitter->diagnostic, CODE_LIMIT_EXCEEDED, NO_LOCATION,
            N_("The label “{1}” cannot become a variable: its name is taken, or the "
               "ratings would pass the limit of {2}. Check {--multi-label}."),
            TEXT_ARGUMENT(label_name), COUNT_ARGUMENT(MAX_RETAINED_RATINGS));
    variable->type = FIELD_CATEGORY;
    variable->schema = source->schema;
    variable->settings.coefficient = variable->settings.coefficient == table->settings->coefficient
                                         ? source->settings.coefficient
                                         : variable->settings.coefficient;
    /* The options on values applied to the labels, not to the two answers. */
    Settings *settings = &variable->settings;
    settings->analysis = ACCORD_KAPPA;
    settings->is_analysis_automatic = false;
    settings->missing = settings->recode = (StringList){0};
    settings->categories = (StringList){NEW(&table->arena, const char *, 2), 2};
    if (!settings->categories.items || !copy_keys(&source->ratings, &variable->ratings))
        return set_memory_error(splitter->diagnostic);
    settings->categories.items[0] = "0";
    settings->categories.items[1] = "1";
    category_set_free(&variable->categories);
    variable->categories = (CategorySet){0};
    for (size_t i = 0; i < source->ratings.entries.count; i++) {
        const uint32_t *list = splitter->lists.items +
                               splitter->list_starts.items[source->ratings.text_ids.items[i]] - 1;
        uint32_t category = *list ? 0 : MISSING_CATEGORY;
        for (size_t item = 1; item <= *list; item++)
            category |= list[item] == label;
        variable->ratings.entries.items[i] |= category;
    }
    return category_set_init(&variable->categories, settings, table->runtime, splitter->diagnostic);
}

/* With --categories, those are the labels: an unused one stays, and another is an error. */
static bool list_declared_labels(Splitter *splitter, bool is_checking) {
    const StringList *declared = &splitter->source->settings.categories;
    for (size_t i = 0; !is_checking && i < declared->count; i++)
        if (label_set_add(&splitter->labels, make_span(declared->items[i])) == NO_ID)
            return set_memory_error(splitter->diagnostic);
    uint16_t category;
    for (size_t label = 0;
         is_checking && declared->count && label < label_set_count(&splitter->labels); label++)
        if (!category_set_add(&splitter->source->categories,
                              label_set_get_name(&splitter->labels, label), (Origin){0}, &category,
                              splitter->diagnostic))
            return false;
    return true;
}

static bool split_variable(Splitter *splitter, bool is_prefixed) {
    const Uint32Vector *text_ids = &splitter->source->ratings.text_ids;
    if (!VECTOR_EXTEND(splitter->list_starts, dictionary_count(&splitter->table->texts)))
        return set_memory_error(splitter->diagnostic);
    if (!list_declared_labels(splitter, false))
        return false;
    for (size_t i = 0; i < text_ids->count; i++)
        if (!splitter->list_starts.items[text_ids->items[i]] && !split_text(splitter, i))
            return false;
    if (!list_declared_labels(splitter, true))
        return false;
    for (uint32_t label = 0; label < label_set_count(&splitter->labels); label++)
        if (!add_variable(splitter, label, is_prefixed && splitter->source->name))
            return false;
    return true;
}

bool split_multi_label(Table *table, const char *separator, Diagnostic *diagnostic) {
    const size_t source_count = table->variables.count;
    Variable **sources = NEW(&table->arena, Variable *, source_count);
    if (!sources)
        return set_memory_error(diagnostic);
    for (size_t i = 0; i < source_count; i++)
        sources[i] = table->variables.items[i];
    table->variables.count = 0;
    table->split_variable_names = table->keys[KEY_VARIABLE];
    table->keys[KEY_VARIABLE] =
        (LabelSet){.normalizer = {.runtime = table->runtime, .is_text_only = true}};
    bool is_split = true;
    for (size_t i = 0; i < source_count; i++) {
        Splitter splitter = {
            table, separator, diagnostic, sources[i],
            .labels.normalizer = {.runtime = table->runtime, .is_text_only = true}};
        is_split = is_split && split_variable(&splitter, source_count > 1);
        label_set_free(&splitter.labels);
        VECTOR_FREE(splitter.list_starts);
        VECTOR_FREE(splitter.lists);
        variable_free(sources[i]);
    }
    return is_split;
}
