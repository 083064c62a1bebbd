#include "i18n/number_format.h"

#include "base/number.h"

#include <math.h>

#define UNDEFINED "—"

static const char *localize_number(Translator *translator, const char *number, const char *suffix) {
    bool is_english = translator->language == ENGLISH;
    Buffer out = {0};
    if (*number == '-')
        buffer_append(&out, number++, 1);
    size_t digits = strspn(number, "0123456789");
    bool is_grouped = digits > (translator->language == SPANISH ? 4U : 3U);
    for (size_t i = 0; number[i]; i++) {
        if (is_grouped && i && i < digits && (digits - i) % 3 == 0)
            buffer_append_string(&out, is_english ? "," : "\u202F");
        buffer_append(&out, number[i] == '.' && !is_english ? "," : number + i, 1);
    }
    buffer_append_string(&out, suffix);
    return arena_take_buffer(&translator->arena, &out);
}

static ShortText format_trimmed(double value, int decimals) {
    ShortText out = format_fixed(value, decimals);
    size_t length = strlen(out.text);
    while (decimals && out.text[length - 1] == '0')
        length--;
    out.text[length - (out.text[length - 1] == '.')] = '\0';
    return out;
}

/* A share that is not exactly 0 or 1 never shows as such. */
static ShortText format_percent(double share, Format format) {
    int decimals = format.digits;
    double margin = 100 * fmin(fabs(share), fabs(1 - share));
    while (margin > 1e-9 && round_to_decimals(margin, decimals) == 0)
        decimals++;
    return (format.style == STYLE_PERCENT ? format_trimmed : format_fixed)(100 * share, decimals);
}

static ShortText format_scaled(double value, Format format) {
    double scale = format.scale > 0 ? format.scale : fabs(value);
    if (scale == 0)
        return format_fixed(0, 0);
    int decimals = format.digits - 1 - (int)floor(log10(scale));
    if (decimals <= 9)
        return format_fixed(value, decimals > 0 ? decimals : 0);
    return format_significant(value,
                              format.digits + (int)fmax(0, fmin(12, log10(fabs(value) / scale))));
}

const char *format_number(Translator *translator, double value, Format format) {
    if (!isfinite(value))
        return UNDEFINED;
    if (fabs(value) > 1e15)
        return localize_number(translator, format_significant(value, 4).text, "");
    switch (format.style) {
    case STYLE_PERCENT:
    case STYLE_FIXED_PERCENT:
        return localize_number(translator, format_percent(value, format).text,
                               translator->language == ENGLISH ? "%" : "\u00A0%");
    case STYLE_TRIMMED:
        return localize_number(translator,
                               (fabs(value) < 1e-6 ? format_significant(value, 6)
                                                   : format_trimmed(value, format.digits))
                                   .text,
                               "");
    case STYLE_SCALED:
        return localize_number(translator, format_scaled(value, format).text, "");
    case STYLE_P:
        if (value < 0.001)
            return join_texts(translator, "<", "\u00A0", localize_number(translator, "0.001", ""));
        break;
    case STYLE_FIXED:
        break;
    }
    return localize_number(translator, format_fixed(value, format.digits).text, "");
}

const char *format_interval(Translator *translator, double lower, double upper, Format format) {
    if (!isfinite(upper))
        return isfinite(lower) ? FORMAT_MESSAGE(translator, "at least {1}",
                                                format_number(translator, lower, format))
                               : UNDEFINED;
    if (!isfinite(lower))
        return FORMAT_MESSAGE(translator, "at most {1}", format_number(translator, upper, format));
    return FORMAT_MESSAGE(translator, "{1} to {2}", format_number(translator, lower, format),
                          format_number(translator, upper, format));
}

const char *format_p_value(Translator *translator, double p) {
    return join_texts(translator, p < 0.001 ? "p" : "p\u00A0=", "\u00A0",
                      format_number(translator, p, P_VALUE));
}

const char *format_operand(Translator *translator, double value, Format format) {
    const char *text = format_number(translator, value, format);
    return *text == '-' ? join_texts(translator, "(", text, ")") : text;
}
