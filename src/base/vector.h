/* Typed growable arrays.
 *
 * VECTOR(type) declares one with the members `items`, `count`, `capacity` and `failed`; a zeroed
 * one is empty. A failed allocation sets `failed`, so a run of appends needs one check at its end.
 * As in a Buffer, BUFFER_PADDING bytes past the capacity are readable. The macros take the vector
 * itself, and may evaluate it several times. */
#ifndef ACCORD_BASE_VECTOR_H
#define ACCORD_BASE_VECTOR_H

#include "base/buffer.h"

#include <stdint.h>

typedef struct {
    void *items;
    size_t count, capacity;
    bool failed;
} UntypedVector;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define VECTOR(type)                                                                               \
    union {                                                                                        \
        UntypedVector untyped;                                                                     \
        struct {                                                                                   \
            type *items;                                                                           \
            size_t count, capacity;                                                                \
            bool failed;                                                                           \
        };                                                                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

typedef VECTOR(uint16_t) Uint16Vector;
typedef VECTOR(uint32_t) Uint32Vector;
typedef VECTOR(uint64_t) Uint64Vector;
typedef VECTOR(size_t) SizeVector;
typedef VECTOR(double) DoubleVector;

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers */
#define VECTOR_ITEM_SIZE(vector) sizeof(*(vector).items)

/* Ensures capacity for `extra` more items. Returns false if memory runs out. */
#define VECTOR_RESERVE(vector, extra)                                                              \
    vector_reserve(&(vector).untyped, extra, VECTOR_ITEM_SIZE(vector))
/* As VECTOR_RESERVE, but returns where those items go, or NULL. The caller then raises `count`. */
#define VECTOR_TAIL(vector, extra)                                                                 \
    (VECTOR_RESERVE(vector, extra) ? (vector).items + (vector).count : NULL)
/* Appends a value, which may be a compound literal. Returns false if memory runs out. */
#define VECTOR_PUSH(vector, ...)                                                                   \
    (VECTOR_RESERVE(vector, 1) &&                                                                  \
     ((vector).items[(vector).count] = __VA_ARGS__, (vector).count++, true))
/* Appends `item_count` items from `source`. Returns false if memory runs out. */
#define VECTOR_APPEND(vector, source, item_count)                                                  \
    vector_append(&(vector).untyped, 1 ? (source) : (vector).items, item_count,                    \
                  VECTOR_ITEM_SIZE(vector))
/* Grows to at least `item_count` items, the new ones zero. Returns false if memory runs out. */
#define VECTOR_EXTEND(vector, item_count)                                                          \
    vector_extend(&(vector).untyped, item_count, VECTOR_ITEM_SIZE(vector))
#define VECTOR_FREE(vector) vector_free(&(vector).untyped)

/* The implementations of the macros, for a `vector` of items of `item_size` bytes. */
bool vector_grow(UntypedVector *vector, size_t extra, size_t item_size);
bool vector_append(UntypedVector *vector, const void *source, size_t count, size_t item_size);
bool vector_extend(UntypedVector *vector, size_t count, size_t item_size);
void vector_free(UntypedVector *vector);

static inline bool vector_reserve(UntypedVector *vector, size_t extra, size_t item_size) {
    return (vector->items && extra <= vector->capacity - vector->count) ||
           vector_grow(vector, extra, item_size);
}

#endif
