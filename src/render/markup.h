/* Text inside HTML and SVG. */
#ifndef ACCORD_RENDER_MARKUP_H
#define ACCORD_RENDER_MARKUP_H

#include "analysis/result.h"

/* Appends `text`, escaped for an element or a quoted attribute. */
void put_escaped_markup(Buffer *out, const char *text);
/* Appends the markup `before`, the escaped `text`, and the markup `after`. */
void put_element(Buffer *out, const char *before, const char *text, const char *after);
/* Appends data-result, the index of `result` in `study`, unless `result` is NULL or pooled. */
void put_result_attribute(Buffer *out, const StudyResult *study, const Result *result);

#endif
