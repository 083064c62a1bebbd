#include "fold.h"

#include <string.h>
#include <utf8proc.h>

enum { MAX_CODE_POINTS = 8192 };

size_t fold_label(void *context, const char *text, size_t length, char *output, size_t capacity) {
    (void)context;
    const utf8proc_option_t options =
        UTF8PROC_STABLE | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD;
    utf8proc_int32_t code_points[MAX_CODE_POINTS + 1];
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, code_points,
                           MAX_CODE_POINTS, options);
    if (count < 0 || count > MAX_CODE_POINTS)
        return 0;
    count = utf8proc_reencode(code_points, count, options);
    if (count < 0 || (size_t)count > capacity)
        return 0;
    memcpy(output, code_points, (size_t)count);
    return (size_t)count;
}
