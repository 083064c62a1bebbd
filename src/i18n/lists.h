/* Counts and lists of names in a sentence of the user's language. */
#ifndef ACCORD_I18N_LISTS_H
#define ACCORD_I18N_LISTS_H

#include "i18n/translator.h"

enum { MAX_LISTED_NAMES = 12 };

/* The message `singular` if `count` is 1, else `plural`, with `count` for {1}. */
const char *format_count_message(Translator *translator, double count, const char *singular,
                                 const char *plural);
/* At most the first MAX_LISTED_NAMES of the `count` `names`, and how many more there are. */
const char *format_list(Translator *translator, const char *const *names, size_t count);
/* As format_list, for a sentence: "a, b and c". */
const char *format_enumeration(Translator *translator, const char *const *names, size_t count);

#endif
