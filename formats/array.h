/* Typed growable arrays. A zero-initialised array is empty, and its owner frees `items`. An array
 * that cannot grow, for lack of memory or past MAX_ARRAY_BYTES, stops the reader. */
#ifndef ACCORD_FORMATS_ARRAY_H
#define ACCORD_FORMATS_ARRAY_H

#include "formats/reader.h"

#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* Appends `item` to the array at `array`. Evaluates to false on failure. */
#define ARRAY_APPEND(reader, array, item)                                                          \
    (((array)->count < (array)->capacity ||                                                        \
      array_grow(reader, &(array)->items, &(array)->capacity, (array)->count + 1,                  \
                 sizeof *(array)->items)) &&                                                       \
     ((array)->items[(array)->count++] = (item), true))

/* Reallocates the pointer at `items_address` for at least `min_capacity` items of `item_size`
 * bytes, and updates `capacity`. Returns false on failure. */
bool array_grow(ReaderState *reader, void *items_address, size_t *capacity, size_t min_capacity,
                size_t item_size);

/* Text, or a list of strings with their terminators. */
typedef ARRAY_OF(char) CharArray;

/* Appends the `length` bytes at `text` to `array`. Returns false on failure. */
bool chars_append(ReaderState *reader, CharArray *array, const char *text, size_t length);

/* As chars_append, where `cell` is the text of one cell, limited to MAX_CELL_BYTES. */
bool chars_append_to_cell(ReaderState *reader, CharArray *cell, const char *text, size_t length);

/* Appends `string` and its terminator to `list`. Returns false on failure. */
bool chars_append_string(ReaderState *reader, CharArray *list, const char *string);

/* As chars_append_string, where `list` is limited to MAX_NAME_LIST_BYTES. */
bool chars_append_name(ReaderState *reader, CharArray *list, const char *name);

/* Returns the content of `array` as a string, valid until the array next changes. */
const char *chars_get_string(CharArray *array);

#endif
