#include "i18n/translator.h"

#include "i18n/catalogue.h"
#include "options/options.h"

/* `token` is "--option" or "--option value". */
static void put_option(const Translator *translator, Span token, Buffer *out) {
    const char *space = memchr(token.text, ' ', token.length);
    size_t end = space ? (size_t)(space - token.text) : token.length;
    OptionId id = find_option((Span){token.text + 2, end - 2});
    if (!translator->form || id == OPTION_TOTAL || !options[id].label) {
        buffer_append(out, token.text, token.length);
        return;
    }
    bool is_french = translator->language == FRENCH;
    buffer_append_string(out, is_french ? "«\u00A0" : translator->language == SPANISH ? "«" : "“");
    buffer_append_string(out, translate_message(translator->language, options[id].label));
    if (space) {
        Span value = slice_span(token, end + 1);
        int choice = find_choice(options[id].choices, value);
        if (choice >= 0)
            value = make_span(
                translate_message(translator->language, options[id].choice_labels[choice]));
        buffer_append_string(out, is_french ? "\u00A0: " : ": ");
        buffer_append(out, value.text, value.length);
    }
    buffer_append_string(out, is_french ? "\u00A0»" : translator->language == SPANISH ? "»" : "”");
}

const char *format_message(Translator *translator, const char *const *message_and_arguments) {
    const char *rest = translate_message(translator->language, message_and_arguments[0]);
    const char *open = strchr(rest, '{');
    if (!open)
        return rest;
    Buffer out = {0};
    for (const char *close; open && (close = strchr(open, '}')); open = strchr(rest, '{')) {
        Span token = {open + 1, (size_t)(close - open - 1)};
        buffer_append(&out, rest, (size_t)(open - rest));
        if (span_starts_with(token, "--"))
            put_option(translator, token, &out);
        else if (is_digit(token.text[0]) && message_and_arguments[token.text[0] - '0'])
            append_printable(&out, make_span(message_and_arguments[token.text[0] - '0']));
        rest = close + 1;
    }
    buffer_append_string(&out, rest);
    return arena_take_buffer(&translator->arena, &out);
}

const char *join_texts(Translator *translator, const char *first, const char *separator,
                       const char *second) {
    Buffer out = {0};
    buffer_append_string(&out, first);
    buffer_append_string(&out, *first && *second ? separator : "");
    buffer_append_string(&out, second);
    return arena_take_buffer(&translator->arena, &out);
}

const char *capitalize_text(Translator *translator, const char *text) {
    Buffer out = {0};
    buffer_append_string(&out, text);
    unsigned char *bytes = (unsigned char *)out.data;
    if (out.size && bytes[0] >= 'a' && bytes[0] <= 'z')
        bytes[0] -= 'a' - 'A';
    else if (out.size > 1 && bytes[0] == 0xC3 && bytes[1] >= 0xA0 && bytes[1] < 0xB7)
        bytes[1] -= 'a' - 'A';
    return arena_take_buffer(&translator->arena, &out);
}
