#include "table/repeat_check.h"

#include "base/compiler.h"

#include <stdlib.h>

enum { BITS_PER_THINNING = 4, MAX_SAMPLING_BITS = 32, PREFETCH_DISTANCE = 16 };

/* One identifier on a million rows would stay whatever the threshold, and needs no more proof. */
static void thin_sample(RepeatCheck *check) {
    check->sampling_bits += check->sampling_bits < MAX_SAMPLING_BITS ? BITS_PER_THINNING : 0;
    const uint64_t threshold = UINT64_MAX >> check->sampling_bits;
    uint64_t *hashes = check->hashes.items;
    uint32_t *positions = check->positions.items;
    size_t end = 0;
    for (size_t i = 0, count = check->hashes.count; i < count && end < MAX_CHECKED_SUBJECTS / 2;
         i++) {
        const uint64_t hash = hashes[i];
        positions[end] = positions[i];
        hashes[end] = hash;
        end += hash <= threshold;
    }
    check->hashes.count = check->positions.count = end;
}

void repeat_check_add(RepeatCheck *check, const uint64_t *hashes, size_t count, uint32_t position) {
    uint64_t *kept_hashes = VECTOR_TAIL(check->hashes, count);
    uint32_t *kept_positions = VECTOR_TAIL(check->positions, count);
    if (!kept_hashes || !kept_positions)
        return;
    const uint64_t threshold = UINT64_MAX >> check->sampling_bits;
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t hash = hashes[i];
        kept_positions[kept_count] = position + (uint32_t)i;
        kept_hashes[kept_count] = hash;
        kept_count += hash - 1 < threshold; /* 0 wraps */
    }
    check->positions.count = check->hashes.count += kept_count;
    if (check->hashes.count > MAX_CHECKED_SUBJECTS)
        thin_sample(check);
}

bool repeat_check_find(const RepeatCheck *check, bool *is_found, uint32_t positions[2]) {
    enum { INDEX_BITS = 21, INDEX_MASK = (1 << INDEX_BITS) - 1 };
    const uint64_t *hashes = check->hashes.items;
    const size_t count = check->hashes.count;
    size_t mask = 1;
    while (mask < count + count / 2)
        mask = 2 * mask + 1;
    /* A slot holds an index plus 1, under some other bits of its hash. */
    uint32_t *slots =
        check->hashes.failed || check->positions.failed ? NULL : calloc(mask + 1, sizeof *slots);
    *is_found = false;
    for (size_t i = 0; slots && i < count && !*is_found; i++) {
        if (i + PREFETCH_DISTANCE < count)
            __builtin_prefetch(&slots[hashes[i + PREFETCH_DISTANCE] & mask], 1);
        const uint32_t tag = (uint32_t)hashes[i] & ~(uint32_t)INDEX_MASK;
        size_t slot = hashes[i] & mask;
        while (slots[slot] && ((slots[slot] ^ tag) > INDEX_MASK ||
                               hashes[(slots[slot] & INDEX_MASK) - 1] != hashes[i]))
            slot = (slot + 1) & mask;
        if (UNLIKELY(slots[slot])) {
            *is_found = true;
            positions[0] = check->positions.items[(slots[slot] & INDEX_MASK) - 1];
            positions[1] = check->positions.items[i];
        }
        slots[slot] = tag | (uint32_t)(i + 1);
    }
    bool is_checked = slots;
    free(slots);
    return is_checked;
}

void repeat_check_free(RepeatCheck *check) {
    VECTOR_FREE(check->hashes);
    VECTOR_FREE(check->positions);
}
