/* ValueRules say what a cell's label becomes before it is a rating: missing (the usual codes and
 * --missing), or another label (--recode, and --blank for an empty cell). Once built they are only
 * read, by any number of tasks. */
#ifndef ACCORD_TABLE_VALUE_RULES_H
#define ACCORD_TABLE_VALUE_RULES_H

#include "base/diagnostic.h"
#include "options/settings.h"
#include "table/labels.h"

typedef struct {
    Dictionary missing_keys;
    Dictionary recoded_keys;
    VECTOR(const char *) replacements; /* by id in `recoded_keys` */
    DoubleVector special_numbers;      /* the numbers that are missing or recoded */
    bool has_blank_label;
} ValueRules;

/* Fills zeroed `rules` from `settings`. A usual code that the user lists as a category is not
 * missing. Returns false if memory runs out. */
bool build_value_rules(ValueRules *rules, const Settings *settings, LabelNormalizer *normalizer);
void free_value_rules(ValueRules *rules);

/* Replaces *spelling by its new label, if `rules` give it one, and returns the key of the result.
 * The key is empty if the rating is missing, and is valid as that of normalize_label. */
Span apply_value_rules(const ValueRules *rules, LabelNormalizer *normalizer, Span *spelling);

/* Whether `rules` make the number `value` missing or recode it. */
static inline bool is_special_number(const ValueRules *rules, double value) {
    for (size_t i = 0; i < rules->special_numbers.count; i++)
        if (rules->special_numbers.items[i] == value)
            return true;
    return false;
}

/* Refuses `cell`, at `location`, unless it is UTF-8 text. */
bool check_encoding(Span cell, SourceLocation location, Diagnostic *diagnostic);

#endif
