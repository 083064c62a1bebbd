/* Keys as a Dictionary compares them. An InlineKey is one 64-bit word: the bytes of a short key, or
 * the hash of a longer one. Any thread can build a KeyList of them, ahead of the lookups. */
#ifndef ACCORD_BASE_KEYS_H
#define ACCORD_BASE_KEYS_H

#include "base/span_list.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a key starts in the low byte");

/* The top byte is the length below 8, the eighth byte from 8 to 127, and from 128 for a hash. */
typedef uint64_t InlineKey;

typedef struct {
    VECTOR(InlineKey) words; /* by key */
    SpanList hashed;         /* the keys whose word is a hash */
} KeyList;

static inline bool is_hashed_key(InlineKey word) {
    return word >> 63;
}

/* The length of the key that `word`, which is no hash, holds. */
static inline size_t get_inline_key_length(InlineKey word) {
    return word >> 56 < sizeof word ? word >> 56 : sizeof word;
}

/* The InlineKey of a short key, from its `length` `bytes` padded with zeros. */
static inline InlineKey pack_inline_key(uint64_t bytes, uint64_t length) {
    return bytes | (length % sizeof bytes) << 56;
}

/* A 64-bit hash of `text` that is the same on every platform. */
uint64_t hash_text(Span text);
/* The InlineKey of any `key`. */
InlineKey make_inline_key(Span key);
/* Appends `key` to `list`. Returns false if memory runs out. */
bool key_list_add(KeyList *list, Span key);

static inline size_t key_list_count(const KeyList *list) {
    return list->words.count;
}

static inline void key_list_clear(KeyList *list) {
    list->words.count = 0;
    span_list_clear(&list->hashed);
}

static inline void key_list_free(KeyList *list) {
    VECTOR_FREE(list->words);
    span_list_free(&list->hashed);
}

#endif
