#include "table/text_values.h"

#include "table/value_range.h"

#include <stdlib.h>

/* What one text is in the variable being resolved. */
typedef struct {
    double value;
    const Variable *owner; /* the rest is void unless it is that variable */
    uint16_t category;
} Meaning;

/* The rule of `study`. A few words among many numbers are slips, and leave them measurements. */
static bool holds_measurements(const Table *table, Variable *variable, Meaning *meanings) {
    const Uint32Vector *text_ids = &variable->ratings.text_ids;
    CategorySet *set = &variable->categories;
    double distinct[MAX_STUDY_CATEGORIES + 1];
    size_t distinct_count = 0;
    double balance = 0; /* of numbers over words */
    for (const uint32_t *id = text_ids->items; id < text_ids->items + text_ids->count; id++) {
        Meaning *meaning = &meanings[*id];
        if (meaning->owner != variable) {
            ShortText storage;
            Span text = spell_cell(decode_cell(dictionary_get_key(&table->texts, *id)),
                                   set->labels.normalizer.decimal, &storage);
            Span key = apply_value_rules(&set->rules, &set->labels.normalizer, &text);
            double value = NAN;
            bool is_number = get_key_number(key, &value);
            *meaning = (Meaning){!key.length ? 0 : is_number ? 1 : -1, variable, 0};
            size_t index = 0;
            while (index < distinct_count && distinct[index] != value)
                index++;
            if (is_number && index == distinct_count && index < LENGTH(distinct))
                distinct[distinct_count++] = value;
        }
        balance += meaning->value;
    }
    for (size_t i = 0; i < text_ids->count; i++)
        meanings[text_ids->items[i]].owner = NULL;
    return balance > 0 && suits_measurements(distinct, distinct_count);
}

static bool find_meaning(const Table *table, Variable *variable, size_t index, Meaning *meaning) {
    const RatingColumns *ratings = &variable->ratings;
    Span encoding = dictionary_get_key(&table->texts, ratings->text_ids.items[index]);
    Origin origin = get_rating_origin(ratings, index);
    CategorySet *set = &variable->categories;
    meaning->owner = variable;
    if (variable->type == FIELD_CATEGORY)
        return category_set_add(set, encoding, origin, &meaning->category, &variable->error);
    MeasurementReader reader = {{variable->settings.decimal, true},
                                variable->settings.ratio,
                                &set->rules,
                                &set->labels.normalizer,
                                &variable->evidence,
                                &variable->error};
    if (!read_measurement(&reader, decode_cell(encoding), origin, &meaning->value)) {
        variable->error.source = origin.source;
        return false;
    }
    meaning->category = isnan(meaning->value) ? NO_CATEGORY : 0;
    return true;
}

static void resolve_variable(const Table *table, Variable *variable, Meaning *meanings) {
    Settings *settings = &variable->settings;
    RatingColumns *ratings = &variable->ratings;
    if (settings->is_analysis_automatic)
        settings->analysis =
            holds_measurements(table, variable, meanings) ? ACCORD_ICC : ACCORD_KAPPA;
    variable->type = settings->analysis == ACCORD_KAPPA ? FIELD_CATEGORY : FIELD_NUMBER;
    if (variable->type == FIELD_NUMBER && !VECTOR_EXTEND(ratings->values, ratings->entries.count)) {
        set_memory_error(&variable->error);
        return;
    }
    for (size_t i = 0; i < ratings->entries.count; i++) {
        Meaning *meaning = &meanings[ratings->text_ids.items[i]];
        if (meaning->owner != variable && !find_meaning(table, variable, i, meaning))
            return;
        ratings->entries.items[i] |= meaning->category & MISSING_CATEGORY;
        if (variable->type == FIELD_NUMBER) {
            ratings->values.items[i] = meaning->value;
            variable->range.value_count += meaning->category != NO_CATEGORY;
        }
    }
    extend_range(&variable->range, ratings->values.items, ratings->values.count, get_rating_origin,
                 ratings);
    VECTOR_FREE(ratings->text_ids);
}

bool resolve_text_values(Table *table, Diagnostic *diagnostic) {
    Meaning *meanings = calloc(dictionary_count(&table->texts) + 1, sizeof *meanings);
    for (size_t i = 0; meanings && i < table->variables.count; i++) {
        Variable *variable = table->variables.items[i];
        if (variable->type == FIELD_TEXT && !variable->error.status)
            resolve_variable(table, variable, meanings);
    }
    bool is_resolved = meanings;
    free(meanings);
    return is_resolved || set_memory_error(diagnostic);
}
