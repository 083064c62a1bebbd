/* The translations in lang/, compiled in. */
#ifndef ACCORD_I18N_CATALOGUE_H
#define ACCORD_I18N_CATALOGUE_H

#include "options/settings.h"

/* The translation of `message` in `language`; if there is none, `message` without its context. */
const char *translate_message(Language language, const char *message);

#endif
