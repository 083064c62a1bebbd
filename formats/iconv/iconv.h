/* The POSIX iconv interface for WebAssembly and Windows. It converts to UTF-8 only, from UTF-8,
 * UTF-16LE, UTF-16BE and the single-byte encodings that generate-code-pages lists. */
#ifndef ACCORD_FORMATS_ICONV_H
#define ACCORD_FORMATS_ICONV_H

#include <stddef.h>

#define iconv_open portable_iconv_open
#define iconv portable_iconv
#define iconv_close portable_iconv_close

typedef struct PortableConverter *iconv_t;

iconv_t iconv_open(const char *target_encoding, const char *source_encoding);
size_t iconv(iconv_t converter, char **input, size_t *input_length, char **output,
             size_t *output_capacity);
int iconv_close(iconv_t converter);

#endif
