/* The names of raters, categories and reasons in a report, and the shortening of long names. */
#ifndef ACCORD_REPORT_NAMES_H
#define ACCORD_REPORT_NAMES_H

#include "analysis/result.h"
#include "i18n/translator.h"

/* `name` cut in its middle to `width` terminal columns, without control characters. */
const char *shorten_name(Translator *translator, const char *name, size_t width);
/* Replaces each of the `count` `names` as shorten_name does, but keeps different names different:
 * it shows where they differ, or else numbers them. */
void shorten_names(Translator *translator, const char **names, size_t count, size_t width);

/* A user's `name`, fit for a sentence. */
const char *format_printable_name(Translator *translator, const char *name);
/* The name of the rater or category of `result` at the given index. */
const char *format_rater_name(Translator *translator, const Result *result, size_t rater);
const char *format_category_name(Translator *translator, const Result *result, size_t category);

/* Whether `first` and `second` are results of one variable. */
static inline bool is_same_variable(const Result *first, const Result *second) {
    return first->variable == second->variable ||
           (first->variable && second->variable && strcmp(first->variable, second->variable) == 0);
}

/* What tells `result` from the others of its study: "effusion", "effusion (T1)", "All groups". */
const char *format_result_label(Translator *translator, const Result *result);

/* `reason` as a clause that follows "because". */
const char *format_reason_clause(Translator *translator, accord_reason reason);

#endif
