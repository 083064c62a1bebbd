/* Text laid out for a terminal. No-break spaces hold a line together, then print as plain ones,
 * which every font has. */
#ifndef ACCORD_RENDER_TERMINAL_H
#define ACCORD_RENDER_TERMINAL_H

#include "base/text.h"

enum { LINE_WIDTH = 80 };

/* Append `count` spaces, and `text` with a space for each control character. */
void put_spaces(Buffer *out, size_t count);
void put_printable(Buffer *out, Span text);
/* Wraps `text`, which starts at column `indent`, as its later lines do, and ends the line. */
void put_wrapped(Buffer *out, const char *text, size_t indent);

#endif
