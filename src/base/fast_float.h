/* The fast_float library, for C. */
#ifndef ACCORD_BASE_FAST_FLOAT_H
#define ACCORD_BASE_FAST_FLOAT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* True if the whole text is a number; it may be infinite or NaN. */
bool fast_float_parse(const char *text, size_t length, char decimal_mark, double *value);

#ifdef __cplusplus
}
#endif

#endif
