#include "base/vector.h"

#include <stdlib.h>

enum { MIN_EXTRA_CAPACITY = 8 };

bool vector_grow(UntypedVector *vector, size_t extra, size_t item_size) {
    const size_t max_count = SIZE_MAX / 4 / item_size;
    size_t capacity = vector->count + extra + MIN_EXTRA_CAPACITY;
    if (capacity < 2 * vector->capacity)
        capacity = 2 * vector->capacity;
    void *items = vector->failed || extra > max_count || vector->capacity > max_count
                      ? NULL
                      : realloc(vector->items, capacity * item_size + BUFFER_PADDING);
    if (!items) {
        vector->failed = true;
        return false;
    }
    vector->items = items;
    vector->capacity = capacity;
    return true;
}

bool vector_append(UntypedVector *vector, const void *source, size_t count, size_t item_size) {
    if (!vector_reserve(vector, count, item_size))
        return false;
    if (count)
        memcpy((char *)vector->items + vector->count * item_size, source, count * item_size);
    vector->count += count;
    return true;
}

bool vector_extend(UntypedVector *vector, size_t count, size_t item_size) {
    size_t extra = count > vector->count ? count - vector->count : 0;
    if (!vector_reserve(vector, extra, item_size))
        return false;
    memset((char *)vector->items + vector->count * item_size, 0, extra * item_size);
    vector->count += extra;
    return true;
}

void vector_free(UntypedVector *vector) {
    free(vector->items);
    *vector = (UntypedVector){0};
}
