/* The structs of the Arrow C data and stream interfaces, whose layout the Arrow specification
 * fixes. A schema describes a type, an array holds a batch of its values, and a stream yields
 * batches. Each is released through its own `release`, which is NULL afterwards. */
#ifndef ACCORD_ARROW_ABI_H
#define ACCORD_ARROW_ABI_H

#include <stdint.h>

enum { ARROW_DICTIONARY_ORDERED = 1, ARROW_NULLABLE = 2 };

typedef struct ArrowSchema {
    const char *format, *name, *metadata;
    int64_t flags, n_children;
    struct ArrowSchema **children, *dictionary;
    void (*release)(struct ArrowSchema *);
    void *private_data;
} ArrowSchema;

typedef struct ArrowArray {
    int64_t length, null_count, offset, n_buffers, n_children;
    const void **buffers;
    struct ArrowArray **children, *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
} ArrowArray;

typedef struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *, ArrowSchema *out);
    int (*get_next)(struct ArrowArrayStream *, ArrowArray *out);
    const char *(*get_last_error)(struct ArrowArrayStream *);
    void (*release)(struct ArrowArrayStream *);
    void *private_data;
} ArrowArrayStream;

#endif
