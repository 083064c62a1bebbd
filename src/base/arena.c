#include "base/arena.h"

#include <stdlib.h>

struct ArenaBlock {
    struct ArenaBlock *next;
    max_align_t data[];
};

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    struct ArenaBlock *block = NULL;
    if (count < SIZE_MAX / 2 / size)
        block = calloc(1, sizeof *block + count * size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

const char *arena_copy(Arena *arena, Span text) {
    char *copy = NEW(arena, char, text.length + 1);
    if (!copy)
        return "";
    if (text.length)
        memcpy(copy, text.text, text.length);
    return copy;
}

const char *arena_take_buffer(Arena *arena, Buffer *buffer) {
    arena->failed |= buffer->failed;
    const char *text = arena_copy(arena, view_buffer(buffer));
    buffer_free(buffer);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        struct ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->failed = false;
}
