/* Spellings and the labels they stand for. A LabelNormalizer gives each spelling a key, and two
 * spellings are one label when they have the same key: the same number, or the same text apart from
 * case, spaces and Unicode form. A LabelSet numbers both from 0, in order of first appearance. */
#ifndef ACCORD_TABLE_LABELS_H
#define ACCORD_TABLE_LABELS_H

#include "base/dictionary.h"
#include "base/runtime.h"

typedef struct {
    const Runtime *runtime;
    bool is_text_only; /* "1.1" and "1.10" differ, as they may among identifiers */
    char decimal;      /* the decimal separator, or 0 to read a lone point or comma as one */
    Buffer scratch;
} LabelNormalizer;

/* The key of `spelling`, valid until the next call with `normalizer`. It is empty for a blank
 * spelling, and also if memory runs out, which marks the normalizer's scratch as failed. */
Span normalize_label(LabelNormalizer *normalizer, Span spelling);

/* Whether `key` is a number's. If so, stores it in `value`. */
bool get_key_number(Span key, double *value);

typedef struct {
    LabelNormalizer normalizer;
    Dictionary spellings, keys;
    Uint32Vector label_ids;       /* by spelling */
    Uint32Vector first_spellings; /* by label */
} LabelSet;

/* These add `spelling` to `set`, and return its id or its label's id; NO_ID if memory runs out. */
uint32_t label_set_add_spelling(LabelSet *set, Span spelling);
uint32_t label_set_add(LabelSet *set, Span spelling);

/* The id of the label of `spelling`, or NO_ID if `set` lacks it. */
uint32_t label_set_find(LabelSet *set, Span spelling);

/* Finds the labels of spellings that were added straight to set->spellings. Returns false if
 * memory runs out. */
bool label_set_normalize_pending(LabelSet *set);

/* A quick test for text-only labels: false means that each of `spellings` is a label of its own. */
bool may_merge_spellings(const Dictionary *spellings);

void label_set_free(LabelSet *set);

static inline size_t label_set_count(const LabelSet *set) {
    return dictionary_count(&set->keys);
}

/* The first spelling of `label`, trimmed. */
static inline Span label_set_get_name(const LabelSet *set, size_t label) {
    return span_trim(dictionary_get_key(&set->spellings, set->first_spellings.items[label]));
}

#endif
