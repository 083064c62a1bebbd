#include "options/request.h"

#include "options/parsers.h"

#include <math.h>

static Settings make_default_settings(Command command) {
    return (Settings){.command = command,
                      .planning = command >= COMMAND_PLAN_KAPPA && command != COMMAND_STUDY,
                      .analysis = (accord_analysis)(command % COMMAND_PLAN_KAPPA),
                      .is_analysis_automatic = command == COMMAND_STUDY,
                      .level = 0.95,
                      .coefficient = ACCORD_COEFFICIENTS,
                      .model = ACCORD_ICC2,
                      .acceptable = NAN,
                      .error_ratio = 1,
                      .fail_under = NAN,
                      .expect = NAN,
                      .width = NAN,
                      .raters = 2};
}

void request_init(Request *request) {
    request->settings = make_default_settings(COMMAND_KAPPA);
}

void request_free(Request *request) {
    arena_free(&request->arena);
    VECTOR_FREE(request->entries);
}

bool request_set_command(Request *request, const char *name, Diagnostic *diagnostic) {
    int index = find_choice(command_names, make_span(name));
    if (index < 0)
        return SET_INPUT_ERROR(diagnostic, CODE_UNKNOWN_COMMAND, NO_LOCATION,
                               N_("“{1}” is not a command. Use kappa, icc, compare, study, plan "
                                  "kappa, plan icc or plan compare."),
                               TEXT_ARGUMENT(make_span(name)));
    request->settings.command = (Command)index;
    request->settings.planning = make_default_settings((Command)index).planning;
    request->has_command = true;
    return true;
}

static bool is_in_scope(const OptionEntry *entry, OptionId id, const char *scope_text) {
    const char *own_text = entry->scope.text;
    return entry->id == id &&
           (own_text && scope_text ? strcmp(own_text, scope_text) == 0 : own_text == scope_text);
}

const char *request_get_option(const Request *request, OptionId id, const char *scope_text) {
    for (size_t i = request->entries.count; i-- > 0;)
        if (is_in_scope(&request->entries.items[i], id, scope_text))
            return request->entries.items[i].value;
    return NULL;
}

static bool check_value_syntax(OptionId id, const char *value, Diagnostic *diagnostic) {
    const Option *option = &options[id];
    const char *message = NULL;
    if (option->argument && !*value)
        message = N_("{1} needs a value.");
    else if (!option->argument && *value && strcmp(value, "no") != 0)
        message = N_("{1} takes no value.");
    else if (!(option->flags & PATH_VALUE) && !is_valid_utf8(make_span(value)))
        message = N_("The value of {1} is not UTF-8 text. Type it again, or save it as UTF-8.");
    return !message || SET_OPTION_ERROR(diagnostic, CODE_INVALID_OPTION, id, message, NULL);
}

/* Removes the entries that a new one for `id` replaces. A list typed twice is refused, since the
 * user may expect both to count. */
static bool remove_replaced_entries(Request *request, OptionId id, const char *scope_text,
                                    Diagnostic *diagnostic) {
    const Option *option = &options[id];
    size_t kept_count = 0;
    for (size_t i = 0; i < request->entries.count; i++) {
        OptionEntry entry = request->entries.items[i];
        bool is_same = is_in_scope(&entry, id, scope_text);
        if (is_same && !entry.is_stored &&
            (option->parse == parse_list_option || option->flags & CUMULATIVE))
            return SET_OPTION_ERROR(
                diagnostic, CODE_INVALID_OPTION, id,
                N_("{1} is given twice. Give it once, with commas between the items."), NULL);
        /* Named weights replace a matrix. */
        is_same |= id == OPTION_WEIGHTS && entry.is_stored &&
                   is_in_scope(&entry, OPTION_MATRIX, scope_text);
        if (!is_same || (option->flags & REPEATABLE && !entry.is_stored))
            request->entries.items[kept_count++] = entry;
    }
    request->entries.count = kept_count;
    return true;
}

bool request_set_option(Request *request, OptionId id, const char *value, Diagnostic *diagnostic) {
    const Option *option = &options[id];
    value = value ? value : "";
    if (!check_value_syntax(id, value, diagnostic))
        return false;
    /* Parsing here only validates, except for the options that apply at once. */
    Settings scratch = make_default_settings(COMMAND_KAPPA);
    OptionValue typed = {id, arena_copy(&request->arena, make_span(value)),
                         option->flags & ANY_TIME ? &request->settings : &scratch, &request->arena,
                         diagnostic};
    if (request->arena.failed)
        return set_memory_error(diagnostic);
    if (id == OPTION_FOR) {
        request->scope.text = typed.text;
        return split_list(&typed, typed.text, &request->scope.variables);
    }
    int choice = option->choices ? match_choice(&typed) : 0;
    if (choice < 0)
        return false;
    typed.text = option->choices ? option->choices[choice] : typed.text;

    OptionEntry entry = {id, typed.text, .is_stored = false};
    entry.scope = option->flags & PER_VARIABLE ? request->scope : entry.scope;
    if ((option->parse && !option->parse(&typed)) ||
        !remove_replaced_entries(request, id, entry.scope.text, diagnostic))
        return false;
    /* In a scope, a flag that is off overrides the global one. */
    bool is_turned_off = !option->argument && *value && !entry.scope.text;
    return is_turned_off || VECTOR_PUSH(request->entries, entry) || set_memory_error(diagnostic);
}

void request_mark_stored(Request *request) {
    for (size_t i = 0; i < request->entries.count; i++)
        request->entries.items[i].is_stored = true;
    request->scope = (OptionScope){0};
}

bool scope_includes(const OptionScope *scope, const char *name) {
    for (size_t i = 0; name && i < scope->variables.count; i++)
        if (matches_wildcard(scope->variables.items[i], make_span(name)))
            return true;
    return false;
}

/* Completes `settings` where one option depends on another. */
static bool derive_settings(Settings *settings, const char *acceptable, Diagnostic *diagnostic) {
    if (settings->matrix)
        settings->weights = ACCORD_WEIGHTS_MATRIX;
    if (!settings->is_model_given)
        settings->has_fixed_raters = settings->design != DESIGN_INTER;
    if (!acceptable)
        return true;
    bool is_percent = strchr(acceptable, '%') != NULL;
    if (is_percent && !settings->ratio)
        return SET_INPUT_ERROR(diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
                               N_("{--acceptable} is a percentage, which needs {--ratio}. Add it, "
                                  "or give a difference in the data's unit."));
    settings->acceptable += is_percent ? 1 : 0;
    return !settings->ratio || settings->acceptable > 1 ||
           SET_INPUT_ERROR(diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
                           N_("On ratios, {--acceptable} cannot be “{1}”. Give a percentage, such "
                              "as 10%, or a ratio above 1, such as 1.1."),
                           acceptable);
}

bool request_resolve_settings(Request *request, const char *name, Settings *settings,
                              Diagnostic *diagnostic) {
    *settings = make_default_settings(request->settings.command);
    const char *acceptable = NULL;
    /* Global entries come first, so that scoped ones override them wherever they stand. */
    for (size_t i = 0, count = request->entries.count; i < 2 * count; i++) {
        const OptionEntry *entry = &request->entries.items[i < count ? i : i - count];
        if (!options[entry->id].parse ||
            (i < count ? entry->scope.text != NULL : !scope_includes(&entry->scope, name)))
            continue;
        if (i >= count && entry->id == OPTION_WEIGHTS)
            settings->matrix = NULL;
        acceptable = entry->id == OPTION_ACCEPTABLE ? entry->value : acceptable;
        OptionValue value = {entry->id, entry->value, settings, &request->arena, diagnostic};
        if (!options[entry->id].parse(&value))
            return false;
    }
    return (!request->arena.failed || set_memory_error(diagnostic)) &&
           derive_settings(settings, acceptable, diagnostic);
}
