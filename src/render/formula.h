/* A report's formulas, in which [a|b] is a fraction and _word a subscript. */
#ifndef ACCORD_RENDER_FORMULA_H
#define ACCORD_RENDER_FORMULA_H

#include "i18n/translator.h"

/* `formula` on one line, with a slash for a fraction. */
const char *format_formula(Translator *translator, const char *formula);
/* The length of the square root, "√(...)", that `formula` starts with; 0 if there is none. */
size_t measure_root(const char *formula);
/* Appends `formula` to `out` as one <math> element. */
void put_mathml(Buffer *out, const char *formula);

#endif
