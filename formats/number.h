#ifndef ACCORD_FORMATS_NUMBER_H
#define ACCORD_FORMATS_NUMBER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the finite number that the `length` bytes at `text` spell in XML, or else NaN. */
double parse_xml_double(const char *text, size_t length);

#ifdef __cplusplus
}
#endif

#endif
