#include "formats/array.h"

#include <stdlib.h>
#include <string.h>

bool array_grow(ReaderState *reader, void *items_address, size_t *capacity, size_t min_capacity,
                size_t item_size) {
    if (min_capacity > MAX_ARRAY_BYTES / item_size)
        return reader_refuse_large_file(reader);
    size_t new_capacity = 64;
    while (new_capacity < min_capacity)
        new_capacity *= 2;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, new_capacity * item_size);
    if (!items)
        return reader_fail_allocation(reader);
    memcpy(items_address, &items, sizeof items);
    *capacity = new_capacity;
    return true;
}

bool chars_append(ReaderState *reader, CharArray *array, const char *text, size_t length) {
    size_t count = array->count + length;
    /* One byte stays free for the terminator that chars_get_string writes. */
    if (count >= array->capacity &&
        !array_grow(reader, &array->items, &array->capacity, count + 1, 1))
        return false;
    memcpy(array->items + array->count, text, length);
    array->count = count;
    return true;
}

bool chars_append_to_cell(ReaderState *reader, CharArray *cell, const char *text, size_t length) {
    if (cell->count + length > MAX_CELL_BYTES)
        return reader_refuse_long_cell(reader);
    return chars_append(reader, cell, text, length);
}

bool chars_append_string(ReaderState *reader, CharArray *list, const char *string) {
    return chars_append(reader, list, string, strlen(string) + 1);
}

bool chars_append_name(ReaderState *reader, CharArray *list, const char *name) {
    if (list->count + strlen(name) >= MAX_NAME_LIST_BYTES)
        return reader_refuse_large_file(reader);
    return chars_append_string(reader, list, name);
}

const char *chars_get_string(CharArray *array) {
    if (!array->items)
        return "";
    array->items[array->count] = '\0';
    return array->items;
}
