#include "i18n/diagnostic_text.h"

#include "base/number.h"
#include "i18n/catalogue.h"
#include "options/options.h"

const char *format_diagnostic(Translator *translator, const Diagnostic *diagnostic) {
    const char *const *arguments = diagnostic->arguments;
    const char *first = arguments[0];
    if (diagnostic->option)
        first = FORMAT_TEMPLATE(translator, join_texts(translator, "{--", diagnostic->option, "}"));
    const char *text = FORMAT_MESSAGE(translator, diagnostic->message, first, arguments[1],
                                      arguments[2], arguments[3], arguments[4]);
    SourceLocation location = diagnostic->location;
    if (location.line)
        text = FORMAT_MESSAGE(
            translator, location.column ? N_("Line {1}, column {2}. {3}") : N_("Line {1}. {3}"),
            COUNT_ARGUMENT(location.line), COUNT_ARGUMENT(location.column), text);
    if (diagnostic->source)
        text = FORMAT_MESSAGE(translator, "In “{1}”: {2}", diagnostic->source, text);
    return translator->arena.failed ? translate_message(translator->language, NO_MEMORY_MESSAGE)
                                    : text;
}

const char *get_diagnostic_option(const Diagnostic *diagnostic) {
    const char *token = strstr(diagnostic->message, "{--");
    if (diagnostic->option || !token)
        return diagnostic->option;
    OptionId id = find_option((Span){token + 3, strcspn(token + 3, " }")});
    return id == OPTION_TOTAL ? NULL : options[id].name;
}
