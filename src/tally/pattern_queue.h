/* A PatternQueue batches insertions into one PatternTable, since hash lookups are several times
 * faster in a batch than one by one.
 *
 * With few categories, a profile's counts fit in the bit fields of one word: its packed key. A
 * ProfileCache maps recent packed keys to their indices in the table, and a profile that hits the
 * cache is not queued. */
#ifndef ACCORD_TALLY_PATTERN_QUEUE_H
#define ACCORD_TALLY_PATTERN_QUEUE_H

#include "accord.h"
#include "tally/patterns.h"

enum { QUEUE_CAPACITY = 128, MAX_PACKED_KEY_CATEGORIES = 32, PROFILE_CACHE_BITS = 11 };

typedef struct {
    size_t category_count;
    size_t field_bits;  /* of each count in a packed key; 0 if there are too many categories */
    size_t max_ratings; /* of a subject, for which no field overflows */
    uint64_t increments[MAX_PACKED_KEY_CATEGORIES]; /* by category: the key of one rating */
    uint64_t keys[1 << PROFILE_CACHE_BITS];
    uint32_t ids[1 << PROFILE_CACHE_BITS];
    Entry scratch[ACCORD_MAX_CATEGORIES];
} ProfileCache;

typedef struct {
    KeyList keys;
    uint64_t subject_counts[QUEUE_CAPACITY];
    uint64_t packed_keys[QUEUE_CAPACITY]; /* 0 for none */
    uint32_t ids[QUEUE_CAPACITY];         /* of the patterns of the last flush */
    ProfileCache *cache;                  /* NULL while the queue holds named patterns */
} PatternQueue;

static inline size_t queue_get_count(const PatternQueue *queue) {
    return key_list_count(&queue->keys);
}

/* Prepares `queue` for profiles of `category_count` categories; call it again when that grows.
 * Returns false if memory runs out. */
bool queue_prepare_profiles(PatternQueue *queue, size_t category_count);
/* Frees the memory of `queue`, which is then empty. */
void queue_free(PatternQueue *queue);

/* The queue_add functions need a `queue` that is not full, and return false if memory runs out. */

/* Queues the pattern `named`. */
bool queue_add_named(PatternQueue *queue, Pattern named);
/* Queues the profile of `named`, whose `packed_key` (0 for none) missed the cache. */
bool queue_add_uncached_profile(PatternQueue *queue, Pattern named, uint64_t packed_key);
/* Adds to `profiles`, or queues, `subject_count` subjects that each have `counts` ratings by
 * category and `total` in all. */
bool queue_add_counts(PatternQueue *queue, PatternTable *profiles, const uint32_t *counts,
                      size_t total, uint64_t subject_count);

/* Inserts the contents of `queue` into `patterns`. Returns false if memory runs out. */
bool queue_flush(PatternQueue *queue, PatternTable *patterns);

static inline size_t get_cache_slot(uint64_t packed_key) {
    return (size_t)(packed_key * 0x9E3779B97F4A7C15U >> (64 - PROFILE_CACHE_BITS));
}

/* If `packed_key` is in `cache`, adds `subject_count` to that profile of `profiles` and returns its
 * index. Otherwise returns NO_ID. */
static inline uint32_t add_cached_profile(const ProfileCache *cache, PatternTable *profiles,
                                          uint64_t packed_key, uint64_t subject_count) {
    size_t slot = get_cache_slot(packed_key);
    if (!packed_key || cache->keys[slot] != packed_key)
        return NO_ID;
    profiles->subject_counts.items[cache->ids[slot]] += subject_count;
    return cache->ids[slot];
}

/* Adds to `profiles`, or queues, the profile of `named`. `id` receives its index, or NO_ID if it
 * was queued. */
static inline bool queue_add_profile(PatternQueue *queue, PatternTable *profiles, Pattern named,
                                     uint32_t *id) {
    const ProfileCache *cache = queue->cache;
    uint64_t packed_key = 0;
    for (size_t i = 0, end = named.length <= cache->max_ratings ? named.length : 0; i < end; i++)
        packed_key += cache->increments[get_entry_category(named.entries[i])];
    *id = add_cached_profile(cache, profiles, packed_key, named.subject_count);
    return *id != NO_ID || queue_add_uncached_profile(queue, named, packed_key);
}

#endif
