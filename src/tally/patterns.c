#include "tally/patterns.h"

size_t patterns_estimate_bytes(const PatternTable *patterns) {
    enum { OVERHEAD_BYTES = 44 }; /* a pattern's count, its offset and its hash table slots */
    return patterns->keys.keys.bytes.size + patterns_get_count(patterns) * OVERHEAD_BYTES;
}

void patterns_free(PatternTable *patterns) {
    dictionary_free(&patterns->keys);
    VECTOR_FREE(patterns->subject_counts);
}

void entries_renumber(Entry *entries, size_t count, const uint16_t *new_indices) {
    for (size_t i = 0; i < count; i++)
        entries[i] =
            make_entry(get_entry_rater(entries[i]), new_indices[get_entry_category(entries[i])]);
}

void patterns_renumber(PatternTable *patterns, const uint16_t *new_indices) {
    const Buffer *keys = &patterns->keys.keys.bytes;
    entries_renumber((Entry *)(void *)keys->data, keys->size / sizeof(Entry), new_indices);
}
