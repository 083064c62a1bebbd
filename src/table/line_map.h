/* A LineMap gives the source line of each row. Rows mostly follow one another, so it stores only
 * the jumps. */
#ifndef ACCORD_TABLE_LINE_MAP_H
#define ACCORD_TABLE_LINE_MAP_H

#include "base/vector.h"

/* From index `row` on, a row's line is its index plus `offset`, modulo 2^64. */
typedef struct {
    uint64_t row, offset;
} LineJump;

typedef VECTOR(LineJump) LineMap;

/* Notes that `row` is on `line`. Rows come in order; one on the line after its predecessor's may be
 * left out. Returns false if memory runs out. */
static inline bool line_map_add(LineMap *map, uint64_t row, uint64_t line) {
    return (map->count && map->items[map->count - 1].offset == line - row) ||
           VECTOR_PUSH(*map, (LineJump){row, line - row});
}

/* The line of `row` in `map`, which is not empty. */
static inline uint64_t line_map_find(const LineMap *map, uint64_t row) {
    size_t low = 0;
    for (size_t high = map->count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(map->items[middle].row <= row ? &low : &high) = middle;
    }
    return row + map->items[low].offset;
}

#endif
