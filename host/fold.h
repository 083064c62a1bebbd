#ifndef ACCORD_HOST_FOLD_H
#define ACCORD_HOST_FOLD_H

#include <stddef.h>

/* The `fold` function of accord_host, by utf8proc. Writes the `length` bytes of `text` in NFKC and
 * without case to `output`. Returns their new length, or 0 if that exceeds `capacity`. */
size_t fold_label(void *context, const char *text, size_t length, char *output, size_t capacity);

#endif
