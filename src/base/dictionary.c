#include "base/dictionary.h"

#include "base/compiler.h"

#include <stdlib.h>

enum {
    SLOTS_PER_BUCKET = 5,   /* in a bucket */
    MIN_BUCKET_BITS = 4,    /* of a bucket's number */
    PREFETCH_DISTANCE = 32, /* in keys */
    KEYS_PER_PASS = 256,
};

/* One cache line. A full bucket sends its further keys to the next. */
typedef struct Bucket {
    InlineKey words[SLOTS_PER_BUCKET];
    uint32_t numbers[SLOTS_PER_BUCKET]; /* id + 1, or 0 */
    uint32_t count;
} Bucket;

static inline Bucket *get_home_bucket(const Dictionary *dictionary, InlineKey word) {
    return dictionary->buckets + ((word ^ word >> 29) * 0x9E3779B97F4A7C15U >> dictionary->shift);
}

static inline size_t count_buckets(const Dictionary *dictionary) {
    return (size_t)1 << (64 - dictionary->shift);
}

static inline Bucket *get_next_bucket(const Dictionary *dictionary, Bucket *bucket) {
    return bucket + 1 < dictionary->buckets + count_buckets(dictionary) ? bucket + 1
                                                                        : dictionary->buckets;
}

/* The first id with this word in the bucket, or NO_ID. Nothing branches on where it is. */
static inline uint32_t match_bucket(const Bucket *bucket, InlineKey word) {
    uint32_t number = 0;
    for (size_t slot = SLOTS_PER_BUCKET; slot-- > 0;) {
        uint32_t other = bucket->numbers[slot];
        number = UNPREDICTABLE(bucket->words[slot] == word) ? other : number;
    }
    return number - 1;
}

/* Two keys can have one hash, though none may ever be seen to. */
static NEVER_INLINE uint32_t search_linearly(const Dictionary *dictionary, Span key) {
    for (uint32_t id = 0; id < dictionary_count(dictionary); id++)
        if (span_equals(dictionary_get_key(dictionary, id), key))
            return id;
    return NO_ID;
}

/* `key` is only read for a hash. */
static inline uint32_t find_word(const Dictionary *dictionary, InlineKey word, Span key) {
    for (Bucket *bucket = get_home_bucket(dictionary, word);;
         bucket = get_next_bucket(dictionary, bucket)) {
        uint32_t id = match_bucket(bucket, word);
        if (id != NO_ID && is_hashed_key(word) &&
            !span_equals(dictionary_get_key(dictionary, id), key))
            return search_linearly(dictionary, key);
        if (id != NO_ID || bucket->count < SLOTS_PER_BUCKET)
            return id;
    }
}

static inline void insert_word(const Dictionary *dictionary, InlineKey word, uint32_t id) {
    Bucket *bucket = get_home_bucket(dictionary, word);
    while (UNLIKELY(bucket->count == SLOTS_PER_BUCKET))
        bucket = get_next_bucket(dictionary, bucket);
    bucket->words[bucket->count] = word;
    bucket->numbers[bucket->count++] = id + 1;
}

/* The keys alone fill the table, so it grows in place and keeps its pages. */
static NEVER_INLINE bool rebuild_table(Dictionary *dictionary, unsigned bits) {
    size_t size = sizeof(Bucket) << bits;
    char *memory = realloc(dictionary->memory, size + sizeof(Bucket));
    if (!memory)
        return false;
    dictionary->memory = memory;
    dictionary->buckets = memset(memory + -(uintptr_t)memory % sizeof(Bucket), 0, size);
    dictionary->shift = 64 - bits;
    InlineKey words[PREFETCH_DISTANCE];
    for (uint32_t id = 0; id < dictionary_count(dictionary) + PREFETCH_DISTANCE; id++) {
        if (id >= PREFETCH_DISTANCE)
            insert_word(dictionary, words[id % PREFETCH_DISTANCE], id - PREFETCH_DISTANCE);
        if (id < dictionary_count(dictionary)) {
            words[id % PREFETCH_DISTANCE] = make_inline_key(dictionary_get_key(dictionary, id));
            __builtin_prefetch(get_home_bucket(dictionary, words[id % PREFETCH_DISTANCE]));
        }
    }
    return true;
}

/* Small tables stay emptier and grow faster, which costs little memory. */
static inline bool ensure_capacity(Dictionary *dictionary, size_t extra) {
    enum { SMALL_BITS = 15 };
    size_t required_count = dictionary_count(dictionary) + extra;
    unsigned old_bits = dictionary->buckets ? 64 - dictionary->shift : 0;
    unsigned bits = old_bits ? old_bits : MIN_BUCKET_BITS;
    while (required_count > ((size_t)SLOTS_PER_BUCKET << bits) * (bits < SMALL_BITS ? 1 : 2) / 3)
        bits += bits < SMALL_BITS ? 2 : 1;
    return bits == old_bits || rebuild_table(dictionary, bits);
}

uint32_t dictionary_add(Dictionary *dictionary, Span key) {
    if (!ensure_capacity(dictionary, 1))
        return NO_ID;
    InlineKey word = make_inline_key(key);
    uint32_t id = find_word(dictionary, word, key);
    if (id != NO_ID || !span_list_add(&dictionary->keys, key))
        return id;
    insert_word(dictionary, word, dictionary_count(dictionary) - 1);
    return dictionary_count(dictionary) - 1;
}

/* A hash is checked against its key, which is two more steps away in memory. */
static ALWAYS_INLINE void prefetch_keys(const Dictionary *dictionary, const uint32_t *ids,
                                        size_t count) {
    const uint32_t *bounds = dictionary->keys.bounds.items;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&bounds[ids[i] + (ids[i] == NO_ID)]);
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == NO_ID)
            continue;
        prefetch_offset(dictionary->keys.bytes.data, bounds[ids[i]]);
        prefetch_offset(dictionary->keys.bytes.data, bounds[ids[i] + 1] - 1);
    }
}

/* Looks in each word's own bucket only, which settles most. Lists the others, and counts them. */
static HOT_LOOP size_t probe_home_buckets(Dictionary dictionary, const InlineKey *words,
                                          size_t count, uint32_t *restrict ids,
                                          uint32_t *restrict unresolved) {
    const Bucket *homes[KEYS_PER_PASS + PREFETCH_DISTANCE];
    prefetch_bytes(words + count, count * sizeof *words);
    for (size_t i = 0; i < count; i++)
        homes[i] = get_home_bucket(&dictionary, words[i]);
    for (size_t i = 0; i < PREFETCH_DISTANCE; i++) {
        homes[count + i] = dictionary.buckets;
        __builtin_prefetch(homes[i]);
    }
    size_t unresolved_count = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(homes[i + PREFETCH_DISTANCE]);
        ids[i] = match_bucket(homes[i], words[i]);
        if (UNLIKELY(ids[i] == NO_ID) || UNLIKELY(is_hashed_key(words[i])))
            unresolved[unresolved_count++] = (uint32_t)i;
    }
    for (size_t i = 0; i < unresolved_count; i++)
        __builtin_prefetch(homes[unresolved[i]] +
                           (homes[unresolved[i]]->count == SLOTS_PER_BUCKET));
    return unresolved_count;
}

/* As span_equals for keys of eight bytes or more, without a call. */
static inline bool are_long_keys_equal(Span first, Span second) {
    const size_t last = second.length - sizeof(uint64_t);
    bool is_equal = first.length == second.length;
    for (size_t offset = 0; is_equal && offset < last; offset += sizeof(uint64_t))
        is_equal = memcmp(first.text + offset, second.text + offset, sizeof(uint64_t)) == 0;
    return is_equal && memcmp(first.text + last, second.text + last, sizeof(uint64_t)) == 0;
}

/* The dictionary has room. Returns how many keys of the list were hashed so far. */
static size_t add_key_range(Dictionary *dictionary, const KeyList *list, size_t first, size_t count,
                            size_t hashed, uint32_t *restrict ids) {
    const InlineKey *words = list->words.items + first;
    uint32_t unresolved[KEYS_PER_PASS];
    size_t unresolved_count = probe_home_buckets(*dictionary, words, count, ids, unresolved);
    Dictionary local = *dictionary;
    if (list->hashed.count)
        prefetch_keys(&local, ids, count);
    for (const uint32_t *i = unresolved; i < unresolved + unresolved_count; i++) {
        InlineKey word = words[*i];
        Span key = is_hashed_key(word) ? span_list_get(&list->hashed, hashed++) : (Span){"", 0};
        if (ids[*i] == NO_ID || !are_long_keys_equal(dictionary_get_key(&local, ids[*i]), key))
            ids[*i] = find_word(&local, word, key);
        if (ids[*i] != NO_ID)
            continue;
        ids[*i] = local.keys.count;
        insert_word(&local, word, ids[*i]);
        char *end = local.keys.bytes.data + local.keys.bytes.size;
        if (is_hashed_key(word))
            memcpy(end, key.text, key.length);
        else
            memcpy(end, &word, sizeof word);
        span_list_commit(&local.keys,
                         is_hashed_key(word) ? key.length : get_inline_key_length(word));
    }
    dictionary->keys = local.keys;
    return hashed;
}

bool dictionary_add_all(Dictionary *dictionary, const KeyList *list, uint32_t *ids) {
    const size_t total = key_list_count(list);
    if (!span_list_reserve(&dictionary->keys, total,
                           total * sizeof(InlineKey) + list->hashed.bytes.size))
        return false;
    for (size_t first = 0, hashed = 0; first < total; first += KEYS_PER_PASS) {
        size_t count = total - first < KEYS_PER_PASS ? total - first : KEYS_PER_PASS;
        if (!ensure_capacity(dictionary, count))
            return false;
        hashed = add_key_range(dictionary, list, first, count, hashed, ids + first);
    }
    return true;
}

uint32_t dictionary_find(const Dictionary *dictionary, Span key) {
    return dictionary->buckets ? find_word(dictionary, make_inline_key(key), key)
                               : search_linearly(dictionary, key);
}

void dictionary_clear(Dictionary *dictionary) {
    if (dictionary->buckets)
        memset(dictionary->buckets, 0, count_buckets(dictionary) * sizeof(Bucket));
    span_list_clear(&dictionary->keys);
}

void dictionary_free(Dictionary *dictionary) {
    free(dictionary->memory);
    span_list_free(&dictionary->keys);
    *dictionary = (Dictionary){0};
}
