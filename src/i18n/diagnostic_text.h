/* The text of a Diagnostic, in the user's language. */
#ifndef ACCORD_I18N_DIAGNOSTIC_TEXT_H
#define ACCORD_I18N_DIAGNOSTIC_TEXT_H

#include "i18n/translator.h"

/* The source, location and message of `diagnostic`. */
const char *format_diagnostic(Translator *translator, const Diagnostic *diagnostic);
/* The name of the option that `diagnostic` is about, or else of the first that its message
 * suggests; or NULL. */
const char *get_diagnostic_option(const Diagnostic *diagnostic);

#endif
