/* A Buffer is a growable array of bytes. A failed allocation is remembered, so that a run of
 * appends needs one check at its end. */
#ifndef ACCORD_BASE_BUFFER_H
#define ACCORD_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Readable bytes past a buffer's capacity, so that vector loads need no test for the end. */
enum { BUFFER_PADDING = 64 };

typedef struct {
    char *data;
    size_t size, capacity;
    bool failed;
} Buffer;

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Reallocates `buffer` for `extra` more bytes. Returns false if memory runs out. */
bool buffer_grow(Buffer *buffer, size_t extra);

/* Where `extra` more bytes may be written, or NULL. */
static inline void *buffer_reserve(Buffer *buffer, size_t extra) {
    if ((!buffer->data || extra > buffer->capacity - buffer->size) && !buffer_grow(buffer, extra))
        return NULL;
    return buffer->data + buffer->size;
}

/* Appends `length` `bytes` to `buffer`. Returns false if memory runs out. */
static inline bool buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    void *end = buffer_reserve(buffer, length);
    if (end && length) {
        memcpy(end, bytes, length);
        buffer->size += length;
    }
    return end != NULL;
}

/* Grows `buffer` to at least `size` bytes, the new ones zero. Returns false if memory runs out. */
bool buffer_extend(Buffer *buffer, size_t size);
/* These append `text`, or what printf makes of `format`, to `buffer`. */
void buffer_append_string(Buffer *buffer, const char *text);
__attribute__((format(printf, 2, 3))) void buffer_printf(Buffer *buffer, const char *format, ...);
/* The content of `buffer` as a C string; "" after a failure. */
const char *buffer_get_string(Buffer *buffer);
void buffer_free(Buffer *buffer);

#endif
