/* A Dictionary is a hash table that gives byte strings, its keys, ids from 0 in order of first
 * appearance. A zeroed one is empty. */
#ifndef ACCORD_BASE_DICTIONARY_H
#define ACCORD_BASE_DICTIONARY_H

#include "base/keys.h"

#define NO_ID UINT32_MAX

typedef struct {
    SpanList keys;
    struct Bucket *buckets; /* aligned within `memory` */
    void *memory;
    unsigned shift; /* takes a hash to its bucket */
} Dictionary;

/* Adds `key` if it is new. Returns its id, which for a new key is the former count, or NO_ID if
 * memory runs out. */
uint32_t dictionary_add(Dictionary *dictionary, Span key);
/* The same for each key of `list`, into `ids`. In a large dictionary it is several times faster,
 * since it prefetches the buckets of many keys. Returns false if memory runs out. */
bool dictionary_add_all(Dictionary *dictionary, const KeyList *list, uint32_t *ids);
/* The id of `key`, or NO_ID if `dictionary` lacks it. */
uint32_t dictionary_find(const Dictionary *dictionary, Span key);
/* Empties `dictionary`, keeping its memory. */
void dictionary_clear(Dictionary *dictionary);
void dictionary_free(Dictionary *dictionary);

static inline uint32_t dictionary_count(const Dictionary *dictionary) {
    return dictionary->keys.count;
}

/* The key with this `id`, valid until the next is added. */
static inline Span dictionary_get_key(const Dictionary *dictionary, size_t id) {
    return span_list_get(&dictionary->keys, id);
}

#endif
