/* Finds an identifier that heads two rows of a streaming input, in bounded memory.
 *
 * It keeps a 64-bit hash of each identifier, and so is exact up to MAX_CHECKED_SUBJECTS. Past that
 * it keeps those whose hash is under a threshold: a sample that row order cannot change. */
#ifndef ACCORD_TABLE_REPEAT_CHECK_H
#define ACCORD_TABLE_REPEAT_CHECK_H

#include "base/vector.h"

enum { MAX_CHECKED_SUBJECTS = 1 << 20 };

/* A zeroed one is empty. */
typedef struct {
    Uint64Vector hashes;
    Uint32Vector positions; /* beside them: what the caller knows each row by */
    unsigned sampling_bits; /* a hash is kept if this many of its top bits are 0 */
} RepeatCheck;

/* Adds `count` `hashes`, 0 for no identifier, of rows at consecutive positions from `position`. A
 * lack of memory shows in repeat_check_find. */
void repeat_check_add(RepeatCheck *check, const uint64_t *hashes, size_t count, uint32_t position);

/* Looks for the first identifier that repeats. If there is one, sets *is_found and gives in
 * `positions` those of its first two rows. Returns false if memory ran out. */
bool repeat_check_find(const RepeatCheck *check, bool *is_found, uint32_t positions[2]);

void repeat_check_free(RepeatCheck *check);

#endif
