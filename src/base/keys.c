#include "base/keys.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Two reads that may overlap, gathered in registers: a load from a fresh copy would stall. */
static inline uint64_t load_short_key(const char *text, size_t length) {
    if (length >= sizeof(uint32_t)) {
        uint32_t first;
        uint32_t last;
        memcpy(&first, text, sizeof first);
        memcpy(&last, text + length - sizeof last, sizeof last);
        return first | (uint64_t)last << 8 * (length - sizeof last);
    }
    uint64_t bytes = 0;
    for (size_t i = 0; i < length; i++)
        bytes |= (uint64_t)(unsigned char)text[i] << 8 * i;
    return bytes;
}

InlineKey make_inline_key(Span key) {
    if (key.length < sizeof(InlineKey) ||
        (key.length == sizeof(InlineKey) && (signed char)key.text[7] >= (int)sizeof(InlineKey)))
        return pack_inline_key(load_short_key(key.text, key.length), key.length);
    return XXH3_64bits(key.text, key.length) | (InlineKey)1 << 63;
}

bool key_list_add(KeyList *list, Span key) {
    InlineKey word = make_inline_key(key);
    return (!is_hashed_key(word) || span_list_add(&list->hashed, key)) &&
           VECTOR_PUSH(list->words, word);
}

uint64_t hash_text(Span text) {
    return XXH3_64bits(text.text, text.length);
}
