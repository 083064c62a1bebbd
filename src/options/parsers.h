/* Parsers of option values, as people type them. Each stores `value` in its Settings and returns
 * true, or records a diagnostic and returns false. */
#ifndef ACCORD_OPTIONS_PARSERS_H
#define ACCORD_OPTIONS_PARSERS_H

#include "options/options.h"

/* SET_INPUT_ERROR for a message whose {1} is the option `id`; its other arguments start at {2}. */
#define SET_OPTION_ERROR(diagnostic, code, id, message, ...)                                       \
    ((diagnostic)->option = (diagnostic)->status ? (diagnostic)->option : options[id].name,        \
     SET_INPUT_ERROR(diagnostic, code, NO_LOCATION, message, "", __VA_ARGS__))

/* The same for an OptionValue that cannot be parsed. */
#define SET_VALUE_ERROR(value, ...)                                                                \
    SET_OPTION_ERROR((value)->diagnostic, CODE_INVALID_OPTION, (value)->id, __VA_ARGS__)

struct OptionValue {
    OptionId id;
    const char *text; /* it outlives `settings` */
    Settings *settings;
    Arena *arena; /* for what `settings` point to */
    Diagnostic *diagnostic;
};

/* The field of Settings that the option of `value` fills. */
static inline void *get_option_field(const OptionValue *value) {
    return (char *)value->settings + options[value->id].offset;
}

/* choice_parsers.c: flags, texts and choices. */

/* The index of the choice that `value` spells, or -1 after an error. */
int match_choice(const OptionValue *value);
bool parse_flag_option(const OptionValue *value);
bool parse_text_option(const OptionValue *value);
/* Into an enum whose values follow the choices, or into a bool. */
bool parse_choice_option(const OptionValue *value);
bool parse_binary_choice_option(const OptionValue *value);
bool parse_analysis_option(const OptionValue *value);
bool parse_coefficient_option(const OptionValue *value);
bool parse_model_option(const OptionValue *value);
bool parse_separator_option(const OptionValue *value);
bool parse_decimal_option(const OptionValue *value);

/* list_parsers.c: lists. */

/* Splits `text`, one row of CSV, into `list`. Semicolons, if there are any, separate the items, so
 * that these may hold commas. */
bool split_list(const OptionValue *value, const char *text, StringList *list);
bool parse_list_option(const OptionValue *value);
bool parse_condition_option(const OptionValue *value);
bool parse_recode_option(const OptionValue *value);
bool parse_line_ranges_option(const OptionValue *value);
bool parse_doubt_codes_option(const OptionValue *value);

/* number_parsers.c: numbers, with either decimal separator. */

bool parse_positive_option(const OptionValue *value);
bool parse_expectation_option(const OptionValue *value);
bool parse_threshold_option(const OptionValue *value);
bool parse_level_option(const OptionValue *value);
bool parse_subject_count_option(const OptionValue *value);
bool parse_rater_count_option(const OptionValue *value);
bool parse_thread_count_option(const OptionValue *value);
bool parse_figure_width_option(const OptionValue *value);
/* Shares or percentages, rescaled to sum to 1. A single one stands for two. */
bool parse_shares_option(const OptionValue *value);

#endif
