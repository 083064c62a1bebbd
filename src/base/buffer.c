#include "base/buffer.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

bool buffer_grow(Buffer *buffer, size_t extra) {
    if (buffer->failed || extra > SIZE_MAX / 4 || buffer->capacity > SIZE_MAX / 4) {
        buffer->failed = true;
        return false;
    }
    size_t capacity = buffer->capacity * 2;
    if (capacity < buffer->size + extra + 64)
        capacity = buffer->size + extra + 64;
    char *data = realloc(buffer->data, capacity + BUFFER_PADDING);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool buffer_extend(Buffer *buffer, size_t size) {
    size_t extra = size > buffer->size ? size - buffer->size : 0;
    void *end = buffer_reserve(buffer, extra);
    if (!end)
        return false;
    memset(end, 0, extra);
    buffer->size += extra;
    return true;
}

void buffer_append_string(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = buffer_reserve(buffer, length + 1);
    if (!end)
        return;
    va_start(arguments, format);
    vsnprintf(end, length + 1, format, arguments);
    va_end(arguments);
    buffer->size += length;
}

const char *buffer_get_string(Buffer *buffer) {
    char *end = buffer_reserve(buffer, 1);
    if (!end || buffer->failed)
        return "";
    *end = '\0';
    return buffer->data;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
