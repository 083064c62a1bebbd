#include "i18n/lists.h"

#include "i18n/number_format.h"

enum { MAX_NAME_WIDTH = 200 };

const char *format_count_message(Translator *translator, double count, const char *singular,
                                 const char *plural) {
    return FORMAT_MESSAGE(translator, count == 1 ? singular : plural,
                          format_number(translator, count, INTEGER));
}

static const char *join_names(Translator *translator, const char *const *names, size_t count,
                              bool has_conjunction) {
    size_t listed_count = count > MAX_LISTED_NAMES ? MAX_LISTED_NAMES - 2 : count;
    bool has_commas = false;
    for (size_t i = 0; i < listed_count; i++)
        has_commas |= strchr(names[i], ',') != NULL;
    const char *separator = !has_commas ? ", " : translator->language == FRENCH ? "\u00A0; " : "; ";
    const char *rest = NULL;
    if (listed_count == count && has_conjunction && count > 1)
        rest = names[--listed_count];
    Buffer out = {0};
    for (size_t i = 0; i < listed_count; i++) {
        buffer_append_string(&out, i ? separator : "");
        append_printable(&out, make_span(truncate_text(make_span(names[i]), MAX_NAME_WIDTH).text));
    }
    const char *list = arena_take_buffer(&translator->arena, &out);
    if (rest)
        return FORMAT_MESSAGE(translator, "{1} and {2}", list,
                              truncate_text(make_span(rest), MAX_NAME_WIDTH).text);
    if (listed_count == count)
        return list;
    return FORMAT_MESSAGE(translator, "{1} and {2} more", list,
                          format_number(translator, (double)(count - listed_count), INTEGER));
}

const char *format_list(Translator *translator, const char *const *names, size_t count) {
    return join_names(translator, names, count, false);
}

const char *format_enumeration(Translator *translator, const char *const *names, size_t count) {
    return join_names(translator, names, count, true);
}
