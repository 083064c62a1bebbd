#include "tally/pattern_queue.h"

#include <stdlib.h>

bool queue_prepare_profiles(PatternQueue *queue, size_t category_count) {
    if (!queue->cache)
        queue->cache = calloc(1, sizeof *queue->cache);
    ProfileCache *cache = queue->cache;
    if (!cache || cache->category_count == category_count)
        return cache;
    if (cache->field_bits) {
        memset(queue->packed_keys, 0, sizeof queue->packed_keys);
        memset(cache->keys, 0, sizeof cache->keys);
    }
    cache->category_count = category_count;
    cache->field_bits = category_count > MAX_PACKED_KEY_CATEGORIES ? 0
                        : category_count > 4                       ? 64 / category_count
                                                                   : 16;
    cache->max_ratings = ((size_t)1 << cache->field_bits) - 1;
    for (size_t c = 0; cache->field_bits && c < category_count; c++)
        cache->increments[c] = (uint64_t)1 << c * cache->field_bits;
    return true;
}

void queue_free(PatternQueue *queue) {
    key_list_free(&queue->keys);
    free(queue->cache);
    queue->cache = NULL;
}

static inline bool enqueue_pattern(PatternQueue *queue, Pattern pattern, uint64_t packed_key) {
    queue->subject_counts[queue_get_count(queue)] = pattern.subject_count;
    queue->packed_keys[queue_get_count(queue)] = packed_key;
    return key_list_add(&queue->keys,
                        (Span){(const char *)pattern.entries, pattern.length * sizeof(Entry)});
}

bool queue_add_named(PatternQueue *queue, Pattern named) {
    return enqueue_pattern(queue, named, 0);
}

static Pattern count_by_category(ProfileCache *cache, Pattern named) {
    Entry *entries = cache->scratch;
    uint64_t present[ACCORD_MAX_CATEGORIES / 64 + 1];
    size_t word_count = cache->category_count / 64 + 1;
    memset(present, 0, word_count * sizeof *present);
    for (size_t i = 0; i < named.length; i++)
        entries[get_entry_category(named.entries[i])] = 0;
    for (size_t i = 0; i < named.length; i++) {
        size_t category = get_entry_category(named.entries[i]);
        present[category / 64] |= (uint64_t)1 << category % 64;
        entries[category]++;
    }
    size_t length = 0;
    for (size_t word = 0; word < word_count; word++) {
        for (uint64_t bits = present[word]; bits; bits &= bits - 1) {
            size_t category = word * 64 + (size_t)__builtin_ctzll(bits);
            entries[length++] = make_entry(entries[category], category);
        }
    }
    return (Pattern){entries, length, named.subject_count};
}

static Pattern unpack_key(ProfileCache *cache, uint64_t packed_key, uint64_t subject_count) {
    size_t length = 0;
    for (size_t c = 0; c < cache->category_count; c++, packed_key >>= cache->field_bits) {
        size_t count = (size_t)packed_key & cache->max_ratings;
        cache->scratch[length] = make_entry(count, c);
        length += count > 0;
    }
    return (Pattern){cache->scratch, length, subject_count};
}

bool queue_add_uncached_profile(PatternQueue *queue, Pattern named, uint64_t packed_key) {
    return enqueue_pattern(queue,
                           packed_key ? unpack_key(queue->cache, packed_key, named.subject_count)
                                      : count_by_category(queue->cache, named),
                           packed_key);
}

bool queue_add_counts(PatternQueue *queue, PatternTable *profiles, const uint32_t *counts,
                      size_t total, uint64_t subject_count) {
    ProfileCache *cache = queue->cache;
    uint64_t packed_key = 0;
    for (size_t c = 0, end = total <= cache->max_ratings ? cache->category_count : 0; c < end; c++)
        packed_key += counts[c] * cache->increments[c];
    if (add_cached_profile(cache, profiles, packed_key, subject_count) != NO_ID)
        return true;
    size_t length = 0;
    for (size_t c = 0; c < cache->category_count; c++) {
        cache->scratch[length] = make_entry(counts[c], c);
        length += counts[c] > 0;
    }
    return enqueue_pattern(queue, (Pattern){cache->scratch, length, subject_count}, packed_key);
}

bool queue_flush(PatternQueue *queue, PatternTable *patterns) {
    size_t count = queue_get_count(queue);
    bool is_added = VECTOR_RESERVE(patterns->subject_counts, count) &&
                    dictionary_add_all(&patterns->keys, &queue->keys, queue->ids) &&
                    VECTOR_EXTEND(patterns->subject_counts, patterns_get_count(patterns));
    key_list_clear(&queue->keys);
    if (!is_added)
        return false;
    for (size_t i = 0; i < count; i++)
        patterns->subject_counts.items[queue->ids[i]] += queue->subject_counts[i];
    for (size_t i = 0; queue->cache && i < count; i++) {
        size_t slot = get_cache_slot(queue->packed_keys[i]);
        queue->cache->keys[slot] = queue->packed_keys[i];
        queue->cache->ids[slot] = queue->ids[i];
    }
    return true;
}
