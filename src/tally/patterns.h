/* A Pattern is the list of a subject's entries, with the number of subjects that share it.
 *
 * In a named pattern, an entry is a rater and the category that the rater gave, in rater order. In
 * a profile, an entry is a number of ratings and their category, so the raters are anonymous. A
 * PatternTable holds distinct patterns of one kind, indexed in order of first appearance. */
#ifndef ACCORD_TALLY_PATTERNS_H
#define ACCORD_TALLY_PATTERNS_H

#include "base/dictionary.h"
#include "table/subject_ratings.h"

/* The number of ratings in `entry`, an entry of a profile. */
static inline double get_entry_count(Entry entry) {
    return (double)(int32_t)(entry >> CATEGORY_BITS);
}

typedef struct {
    const Entry *entries;
    size_t length;
    uint64_t subject_count;
} Pattern;

/* Adds the subjects of the named `pattern` to `totals`, a matrix of raters by `category_count`. */
static inline void pattern_add_totals(Pattern pattern, size_t category_count, double *totals) {
    double weight = (double)(int64_t)pattern.subject_count;
    for (const Entry *entry = pattern.entries; entry < pattern.entries + pattern.length; entry++)
        totals[get_entry_rater(*entry) * category_count + get_entry_category(*entry)] += weight;
}

typedef struct {
    Dictionary keys;
    Uint64Vector subject_counts; /* by pattern */
} PatternTable;

static inline size_t patterns_get_count(const PatternTable *patterns) {
    return dictionary_count(&patterns->keys);
}

/* The pattern at index `id` of `patterns`, valid until the next insertion. */
static inline Pattern patterns_get(const PatternTable *patterns, size_t id) {
    Span key = dictionary_get_key(&patterns->keys, id);
    return (Pattern){(const Entry *)(const void *)key.text, key.length / sizeof(Entry),
                     patterns->subject_counts.items[id]};
}

/* Returns the approximate size of `patterns` in bytes. */
size_t patterns_estimate_bytes(const PatternTable *patterns);
void patterns_free(PatternTable *patterns);

/* Replaces each category c in `patterns` by new_indices[c]. The table is then read-only. */
void patterns_renumber(PatternTable *patterns, const uint16_t *new_indices);
/* Replaces each category c in the `count` `entries` by new_indices[c]. */
void entries_renumber(Entry *entries, size_t count, const uint16_t *new_indices);

#endif
