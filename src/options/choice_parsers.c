#include "options/parsers.h"

/* Case does not matter, and a hyphen is an underscore. */
static char normalize_character(char character) {
    return (char)(character == '-' ? '_' : to_ascii_lower(character));
}

static bool spells_choice(Span text, const char *choice) {
    size_t index = 0;
    while (index < text.length &&
           normalize_character(text.text[index]) == normalize_character(choice[index]))
        index++;
    return index == text.length && !choice[index];
}

int match_choice(const OptionValue *value) {
    const Option *option = &options[value->id];
    Span text = make_span(value->text);
    for (const char *const *alias = option->aliases; alias && *alias; alias += 2)
        text = spells_choice(text, alias[0]) ? make_span(alias[1]) : text;
    for (int index = 0; option->choices[index]; index++)
        if (spells_choice(span_trim(text), option->choices[index]))
            return index;

    Buffer list = {0};
    for (size_t i = 0; option->choices[i]; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", option->choices[i]);
    const char *choices = arena_take_buffer(value->arena, &list);
    if (value->arena->failed)
        set_memory_error(value->diagnostic);
    (void)SET_VALUE_ERROR(value, N_("{1} cannot be “{2}”. Choose among: {3}."), TEXT_ARGUMENT(text),
                          choices);
    return -1;
}

bool parse_flag_option(const OptionValue *value) {
    *(bool *)get_option_field(value) = !*value->text;
    return true;
}

bool parse_text_option(const OptionValue *value) {
    *(const char **)get_option_field(value) = value->text;
    return true;
}

bool parse_choice_option(const OptionValue *value) {
    _Static_assert(sizeof(Layout) == sizeof(int), "an enum field holds an int");
    int choice = match_choice(value);
    if (choice >= 0)
        memcpy(get_option_field(value), &choice, sizeof choice);
    return choice >= 0;
}

bool parse_binary_choice_option(const OptionValue *value) {
    int choice = match_choice(value);
    *(bool *)get_option_field(value) = choice > 0;
    return choice >= 0;
}

bool parse_analysis_option(const OptionValue *value) {
    int choice = match_choice(value);
    value->settings->is_analysis_automatic = choice <= 0;
    value->settings->analysis = choice > 0 ? (accord_analysis)(choice - 1) : ACCORD_KAPPA;
    return choice >= 0;
}

bool parse_coefficient_option(const OptionValue *value) {
    int choice = match_choice(value);
    value->settings->coefficient =
        choice > 0 ? (accord_coefficient)(choice - 1) : ACCORD_COEFFICIENTS;
    return choice >= 0;
}

bool parse_model_option(const OptionValue *value) {
    static const accord_form models[] = {ACCORD_ICC2, ACCORD_ICC1, ACCORD_ICC3, ACCORD_ICC2};
    int choice = match_choice(value);
    if (choice < 0)
        return false;
    value->settings->model = models[choice];
    value->settings->has_fixed_raters = strcmp(options[value->id].choices[choice], "3a") == 0;
    value->settings->is_model_given = true;
    return true;
}

static bool parse_character(const OptionValue *value, const char *characters, char *character) {
    int choice = match_choice(value);
    *character = characters[choice > 0 ? choice : 0];
    return choice >= 0;
}

bool parse_separator_option(const OptionValue *value) {
    return parse_character(value, separator_characters, &value->settings->separator);
}

bool parse_decimal_option(const OptionValue *value) {
    return parse_character(value, decimal_characters, &value->settings->decimal);
}
