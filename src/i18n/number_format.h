/* Numbers as a report shows them, with the language's decimal separator and grouping. */
#ifndef ACCORD_I18N_NUMBER_FORMAT_H
#define ACCORD_I18N_NUMBER_FORMAT_H

#include "i18n/translator.h"

typedef enum {
    STYLE_FIXED,
    STYLE_TRIMMED,
    STYLE_PERCENT,
    STYLE_FIXED_PERCENT,
    STYLE_P,
    STYLE_SCALED
} Style;

typedef struct {
    Style style;
    int digits;   /* decimals; for STYLE_SCALED, significant digits of the scale */
    double scale; /* 0 for the value's own size */
} Format;

#define INTEGER ((Format){STYLE_FIXED, 0, 0})
#define STATISTIC ((Format){STYLE_FIXED, 2, 0})
#define COEFFICIENT ((Format){STYLE_FIXED, 3, 0})
#define PRECISE ((Format){STYLE_FIXED, 4, 0})
#define TRIMMED ((Format){STYLE_TRIMMED, 10, 0})
#define PERCENT ((Format){STYLE_PERCENT, 1, 0})
#define COLUMN_PERCENT ((Format){STYLE_FIXED_PERCENT, 1, 0})
#define LEVEL ((Format){STYLE_PERCENT, 8, 0})
#define P_VALUE ((Format){STYLE_P, 3, 0})
#define SIGNIFICANT ((Format){STYLE_SCALED, 4, 0})

/* The format of values in the data's unit: three significant digits of `spread`. */
static inline Format get_unit_format(double spread) {
    return (Format){STYLE_SCALED, 3, spread > 0 ? spread : 0};
}

/* `value`, or the interval from `lower` to `upper`, in `format`. A dash stands for what is
 * undefined or infinite. */
const char *format_number(Translator *translator, double value, Format format);
const char *format_interval(Translator *translator, double lower, double upper, Format format);
/* `p` as "p = 0.004" or "p < 0.001". */
const char *format_p_value(Translator *translator, double p);
/* `value` for a formula: in parentheses if negative. */
const char *format_operand(Translator *translator, double value, Format format);

#endif
