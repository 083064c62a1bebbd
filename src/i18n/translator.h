/* Messages in the user's language; base/diagnostic.h describes their placeholders. Every text
 * returned lives as long as the Translator's arena. */
#ifndef ACCORD_I18N_TRANSLATOR_H
#define ACCORD_I18N_TRANSLATOR_H

#include "base/arena.h"
#include "base/diagnostic.h"
#include "options/settings.h"

typedef struct {
    Arena arena;
    Language language;
    bool form; /* options are named by their labels in a form, not by their flags */
} Translator;

enum { MAX_MESSAGE_ARGUMENTS = 9 };

/* FORMAT_MESSAGE(translator, message, arguments...) */
#define FORMAT_MESSAGE(translator, ...)                                                            \
    format_message(translator, (const char * [MAX_MESSAGE_ARGUMENTS + 1]){__VA_ARGS__})
/* FORMAT_MESSAGE for symbols or markup, which the catalogue leaves out. */
#define FORMAT_TEMPLATE FORMAT_MESSAGE

/* The implementation of the macros: translates the first text, and puts the others in it. */
const char *format_message(Translator *translator, const char *const *message_and_arguments);
/* `text` with its first letter, if ASCII or Latin-1, in upper case. */
const char *capitalize_text(Translator *translator, const char *text);
/* `first` and `second` with `separator` between them; either alone if the other is empty. */
const char *join_texts(Translator *translator, const char *first, const char *separator,
                       const char *second);

#endif
