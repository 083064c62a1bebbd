/* A SpanList keeps byte strings end to end, up to 2 GB in all. A zeroed one is empty. Functions
 * that return a bool return false if memory runs out. */
#ifndef ACCORD_BASE_SPAN_LIST_H
#define ACCORD_BASE_SPAN_LIST_H

#include "base/text.h"

typedef struct {
    Buffer bytes;
    Uint32Vector bounds; /* 0, then where each string ends; its own count lags */
    uint32_t count;
} SpanList;

/* Ensures capacity in `list` for `count` more strings, of `length` bytes in all. */
static inline bool span_list_reserve(SpanList *list, size_t count, size_t length) {
    if (length > INT32_MAX - list->bytes.size || !buffer_reserve(&list->bytes, length))
        return false;
    list->bounds.count = list->count;
    uint32_t *end = VECTOR_TAIL(list->bounds, count + 1);
    if (end)
        *end = (uint32_t)list->bytes.size;
    return end != NULL;
}

/* Ends a string of `length` bytes, written in reserved capacity. */
static inline void span_list_commit(SpanList *list, size_t length) {
    list->bytes.size += length;
    list->bounds.items[++list->count] = (uint32_t)list->bytes.size;
}

static inline bool span_list_add(SpanList *list, Span text) {
    if (!span_list_reserve(list, 1, text.length))
        return false;
    if (text.length)
        memcpy(list->bytes.data + list->bytes.size, text.text, text.length);
    span_list_commit(list, text.length);
    return true;
}

/* The string at `index`, valid until `list` next changes. */
static inline Span span_list_get(const SpanList *list, size_t index) {
    const uint32_t *bounds = list->bounds.items + index;
    return (Span){list->bytes.data + bounds[0], bounds[1] - bounds[0]};
}

/* Removes the first `count` strings of `list`, which has had capacity reserved. */
static inline void span_list_remove_first(SpanList *list, size_t count) {
    const uint32_t length = list->bounds.items[count];
    list->count -= (uint32_t)count;
    list->bytes.size -= length;
    memmove(list->bytes.data, list->bytes.data + length, list->bytes.size);
    for (size_t i = 0; i <= list->count; i++)
        list->bounds.items[i] = list->bounds.items[i + count] - length;
}

static inline void span_list_clear(SpanList *list) {
    list->bytes.size = list->count = 0;
}

static inline void span_list_free(SpanList *list) {
    buffer_free(&list->bytes);
    VECTOR_FREE(list->bounds);
    list->count = 0;
}

#endif
