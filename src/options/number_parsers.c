#include "options/parsers.h"

#include "base/number.h"

#include <math.h>

enum { MAX_THREADS = 1024, MIN_FIGURE_WIDTH = 100, MAX_FIGURE_WIDTH = 100000 };

/* "5%" is 5, and sets *is_percent. */
static bool parse_real(const OptionValue *value, const char *text, double *number,
                       bool *is_percent) {
    Span digits = span_trim(make_span(text));
    *is_percent = digits.length && digits.text[digits.length - 1] == '%';
    digits.length -= *is_percent;
    return parse_any_number(digits, number) ||
           SET_VALUE_ERROR(value, N_("{1} must be a number, and “{2}” is not one."),
                           TEXT_ARGUMENT(make_span(text)));
}

/* "5%" is 0.05. */
static bool parse_fraction(const OptionValue *value, const char *text, double *number) {
    bool is_percent;
    if (!parse_real(value, text, number, &is_percent))
        return false;
    *number /= is_percent ? 100 : 1;
    return true;
}

bool parse_positive_option(const OptionValue *value) {
    double *number = get_option_field(value);
    return parse_fraction(value, value->text, number) &&
           (*number > 0 ||
            SET_VALUE_ERROR(value, N_("{1} cannot be “{2}”. Give a value above 0."), value->text));
}

bool parse_expectation_option(const OptionValue *value) {
    double *number = &value->settings->expect;
    return parse_fraction(value, value->text, number) &&
           ((*number >= 0 && *number < 1) ||
            SET_VALUE_ERROR(value,
                            N_("{1} cannot be “{2}”. Give a value from 0 to below 1, such as 0.7."),
                            value->text));
}

bool parse_threshold_option(const OptionValue *value) {
    double *number = &value->settings->fail_under;
    return parse_fraction(value, value->text, number) &&
           (fabs(*number) <= 1 ||
            SET_VALUE_ERROR(value,
                            N_("{1} cannot be “{2}”. Give a value from -1 to 1, such as 0.7."),
                            value->text));
}

bool parse_level_option(const OptionValue *value) {
    double *level = &value->settings->level;
    bool is_percent;
    if (!parse_real(value, value->text, level, &is_percent))
        return false;
    if (is_percent || *level > 1)
        *level = round_to_decimals(*level / 100, 14);
    return (*level >= 1e-6 && *level <= 1 - 1e-9) ||
           SET_VALUE_ERROR(
               value,
               N_("{1} cannot be “{2}”. Give a level between 0 and 100%, such as 95, 95% or 0.95."),
               TEXT_ARGUMENT(make_span(value->text)));
}

static bool parse_count(const OptionValue *value, uint64_t minimum, uint64_t maximum,
                        uint64_t *count) {
    double number = 0;
    Span text = make_span(value->text);
    /* A count has no decimals, so a separator before three digits groups thousands. */
    NumberFormat grouped = {strchr(value->text, '.') ? ',' : '.', true};
    bool is_number = parse_number(text, grouped, &number) || parse_any_number(text, &number);
    if (!is_number || number != floor(number) || number < (double)minimum ||
        number > (double)maximum)
        return SET_VALUE_ERROR(
            value, N_("{1} must be a whole number from {3} to {4}, and “{2}” is not one."),
            TEXT_ARGUMENT(text), COUNT_ARGUMENT(minimum), COUNT_ARGUMENT(maximum));
    *count = (uint64_t)number;
    return true;
}

bool parse_subject_count_option(const OptionValue *value) {
    return parse_count(value, 2, ACCORD_MAX_SUBJECTS / 10, &value->settings->subjects);
}

bool parse_rater_count_option(const OptionValue *value) {
    return parse_count(value, 2, ACCORD_MAX_RATERS, &value->settings->raters);
}

bool parse_thread_count_option(const OptionValue *value) {
    uint64_t thread_count;
    return parse_count(value, 1, MAX_THREADS, &thread_count);
}

bool parse_figure_width_option(const OptionValue *value) {
    return parse_count(value, MIN_FIGURE_WIDTH, MAX_FIGURE_WIDTH, &value->settings->figure_width);
}

bool parse_shares_option(const OptionValue *value) {
    const char *text = value->text;
    StringList list = {&text, 1};
    bool has_decimal_comma = span_starts_with(make_span(text), "0,") && !strpbrk(text + 2, ",;.%");
    if (!has_decimal_comma && !split_list(value, text, &list))
        return false;
    double *shares = NEW(value->arena, double, list.count + 1);
    if (!shares)
        return set_memory_error(value->diagnostic);

    double total = 0;
    bool is_valid = list.count <= ACCORD_MAX_CATEGORIES;
    for (size_t i = 0; i < list.count; i++) {
        if (!parse_fraction(value, list.items[i], &shares[i]))
            return false;
        total += shares[i];
        is_valid = is_valid && shares[i] >= 0;
    }
    double expected_total = total > 2 ? 100 : 1;
    if (list.count == 1) {
        shares[list.count++] = expected_total - total;
        is_valid = is_valid && total < expected_total;
        total = expected_total;
    }
    /* The tolerance admits shares that were rounded, such as 33%, 33%, 33%. */
    if (!is_valid || fabs(total / expected_total - 1) > 0.0201)
        return SET_VALUE_ERROR(value,
                               N_("{1} cannot be “{2}”. Give shares that add up to 1 or to 100%, "
                                  "such as 0.2,0.8 or 20%,80%."),
                               TEXT_ARGUMENT(make_span(text)));
    for (size_t i = 0; i < list.count; i++)
        shares[i] /= total;
    value->settings->prevalence = shares;
    value->settings->prevalence_count = list.count;
    return true;
}
