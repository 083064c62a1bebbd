/* An Arena owns allocations that are freed together. A zeroed one is empty, and a failed allocation
 * sets `failed`. */
#ifndef ACCORD_BASE_ARENA_H
#define ACCORD_BASE_ARENA_H

#include "base/text.h"

typedef struct {
    struct ArenaBlock *blocks;
    bool failed;
} Arena;

#define NEW(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))

/* Zeroed memory in `arena` for `count` items of `size` bytes, or NULL. */
void *arena_allocate(Arena *arena, size_t count, size_t size);

static inline double *allocate_matrix(Arena *arena, size_t row_count, size_t column_count) {
    return NEW(arena, double, (row_count * column_count));
}

/* A copy of `text` in `arena`, as a C string; "" if memory runs out. */
const char *arena_copy(Arena *arena, Span text);
/* As arena_copy for the content of `buffer`, which it frees. */
const char *arena_take_buffer(Arena *arena, Buffer *buffer);
void arena_free(Arena *arena);

#endif
