#include "options/options.h"

const char *const command_names[] = {"kappa",    "icc",          "compare", "plan kappa",
                                     "plan icc", "plan compare", "study",   NULL};

const char separator_characters[] = "\0,;\t |";
const char decimal_characters[] = "\0.,";

OptionId find_option(Span name) {
    OptionId id = 0;
    while (id < OPTION_TOTAL && !span_equals_string(name, options[id].name))
        id++;
    return id;
}

int find_choice(const char *const *choices, Span value) {
    for (int i = 0; choices && choices[i]; i++)
        if (span_equals_string(value, choices[i]))
            return i;
    return -1;
}

size_t find_character_choice(const char *characters, char character) {
    const char *found = character ? strchr(characters + 1, character) : NULL;
    return found ? (size_t)(found - characters) : 0;
}

bool accord_option_at(size_t index, accord_option *option) {
    for (const Option *entry = options; entry < options + OPTION_TOTAL; entry++) {
        if (!(entry->flags & HOST_ONLY) && !index--) {
            *option = (accord_option){entry->name, entry->argument, entry->help, entry->choices};
            return true;
        }
    }
    return false;
}

bool accord_command_at(size_t index, accord_command *command) {
    static const accord_command commands[] = {
        {"kappa", NULL, N_("Categories, two raters or more.")},
        {"icc", NULL, N_("Measurements, two raters or more.")},
        {"compare", NULL, N_("Two measuring methods (Bland-Altman).")},
        {"study", NULL,
         N_("Every variable of a study, each by the analysis that suits its scale, in one table.")},
        {"plan", "kappa|icc|compare", N_("The number of subjects that a study needs.")},
    };
    if (index < LENGTH(commands))
        *command = commands[index];
    return index < LENGTH(commands);
}
