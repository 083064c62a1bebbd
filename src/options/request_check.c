/* Options that are each valid but do not go together. None is ever ignored in silence. */
#include "options/request.h"

#include "options/parsers.h"

#include <math.h>

#define BIT(layout) (1U << (layout))

static bool check_layout(const Request *request, Diagnostic *diagnostic) {
    enum { COUNTED = BIT(LAYOUT_TABLE) | BIT(LAYOUT_COUNTS) };
    static const unsigned excluded_layouts[OPTION_TOTAL] = {
        [OPTION_COLUMNS] = BIT(LAYOUT_TABLE),
        [OPTION_ID] = BIT(LAYOUT_TABLE),
        [OPTION_WHERE] = BIT(LAYOUT_TABLE),
        [OPTION_COUNT] = BIT(LAYOUT_TABLE) | BIT(LAYOUT_LONG),
        [OPTION_COMPLETE_ONLY] = BIT(LAYOUT_COUNTS),
        [OPTION_RATER] = COUNTED,
        [OPTION_VALUE] = COUNTED,
        [OPTION_VARIABLE] = COUNTED,
        [OPTION_PATTERN] = COUNTED,
        [OPTION_REPLICATE] = COUNTED,
        [OPTION_CLUSTER] = BIT(LAYOUT_TABLE),
        [OPTION_BY] = BIT(LAYOUT_TABLE),
        [OPTION_BLANK] = COUNTED,
        [OPTION_MULTI_LABEL] = COUNTED,
        [OPTION_DUPLICATES] = COUNTED,
        [OPTION_POOL] = COUNTED,
        [OPTION_DISAGREEMENTS] = BIT(LAYOUT_TABLE)};
    const Settings *settings = &request->settings;
    if (settings->analysis != ACCORD_KAPPA && BIT(settings->layout) & COUNTED)
        return SET_INPUT_ERROR(
            diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
            N_("Measurements cannot come as counts. Use {--layout wide} or {--layout long}."));
    for (size_t i = 0; i < request->entries.count; i++) {
        OptionId id = request->entries.items[i].id;
        if (excluded_layouts[id] & BIT(settings->layout))
            return SET_OPTION_ERROR(
                diagnostic, CODE_CONFLICTING_OPTIONS, id,
                N_("{1} does not go with this {--layout}. Leave one of them out."), NULL);
    }
    return true;
}

static bool check_dependencies(const Request *request, Diagnostic *diagnostic) {
    const Settings *settings = &request->settings;
    bool has_deming = false;
    bool has_typed_keep = false; /* a settings file has no paths, so its own waits for one */
    for (size_t i = 0; i < request->entries.count; i++) {
        const OptionEntry *entry = &request->entries.items[i];
        has_deming |= entry->id == OPTION_REGRESSION && strcmp(entry->value, "deming") == 0;
        has_typed_keep |= entry->id == OPTION_KEEP && !entry->is_stored;
    }
    const char *message = NULL;
    if (has_typed_keep && !settings->disagreements)
        message = N_("{--keep} adds columns to the file of {--disagreements}. Give both.");
    else if (request_get_option(request, OPTION_ERROR_RATIO, NULL) && !has_deming)
        message = N_("{--error-ratio} needs {--regression deming}. Give both.");
    else if (settings->replicate && settings->duplicates == DUPLICATES_REPLICATE)
        message = N_("{--replicate} already tells the readings apart. Leave out {--duplicates}.");
    return !message || SET_INPUT_ERROR(diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION, message);
}

static bool check_plan(const Request *request, Diagnostic *diagnostic) {
    const Settings *settings = &request->settings;
    if (settings->analysis != ACCORD_COMPARE && isnan(settings->expect))
        return SET_INPUT_ERROR(
            diagnostic, CODE_INVALID_PLAN, NO_LOCATION,
            N_("A plan needs the agreement that you expect. Give it with {--expect}, for "
               "instance 0.7."));
    if (isnan(settings->width) == !settings->subjects)
        return SET_INPUT_ERROR(
            diagnostic, CODE_INVALID_PLAN, NO_LOCATION,
            N_("Give either {--width}, to get the subjects needed, or {--subjects}, to "
               "get the width that they give."));
    if (settings->analysis != ACCORD_COMPARE && settings->width > 2)
        return SET_INPUT_ERROR(
            diagnostic, CODE_INVALID_PLAN, NO_LOCATION,
            N_("{--width} cannot be “{1}”: no interval of this coefficient is that wide. "
               "A usual width is 0.2."),
            request_get_option(request, OPTION_WIDTH, NULL));
    return !settings->prevalence_count || !settings->categories.count ||
           settings->prevalence_count == settings->categories.count ||
           SET_INPUT_ERROR(diagnostic, CODE_INVALID_PLAN, NO_LOCATION,
                           N_("{--prevalence} needs one share for each item of {--categories}."));
}

/* Refuses `entry` unless `command` takes it. `target` is the command or variable to name. */
static bool check_applicability(const OptionEntry *entry, Command command, const char *target,
                                Diagnostic *diagnostic) {
    if (options[entry->id].commands >> command & 1 &&
        !(entry->scope.text && !(options[OPTION_FOR].commands >> command & 1)))
        return true;
    OptionId id = entry->id == OPTION_MATRIX ? OPTION_WEIGHTS : entry->id;
    return SET_OPTION_ERROR(diagnostic, CODE_CONFLICTING_OPTIONS,
                            options[id].commands >> command & 1 ? OPTION_FOR : id,
                            N_("{1} does not apply to “{2}”. Leave it out."), target);
}

bool request_check_variable(const Request *request, const char *name, accord_analysis analysis,
                            Diagnostic *diagnostic) {
    for (size_t i = 0; i < request->entries.count; i++) {
        const OptionEntry *entry = &request->entries.items[i];
        if (entry->id != OPTION_ANALYSIS && scope_includes(&entry->scope, name) &&
            !check_applicability(entry, (Command)analysis, command_names[analysis], diagnostic))
            return false;
    }
    return true;
}

void request_infer_analysis(const Request *request, const char *name, Settings *settings) {
    unsigned commands = ~0U;
    for (size_t i = 0; i < request->entries.count; i++) {
        const OptionEntry *entry = &request->entries.items[i];
        if (entry->id != OPTION_ANALYSIS && scope_includes(&entry->scope, name))
            commands &= options[entry->id].commands;
    }
    const bool takes_kappa = commands >> COMMAND_KAPPA & 1;
    const bool takes_icc = commands >> COMMAND_ICC & 1;
    if (settings->is_analysis_automatic && !(takes_kappa && takes_icc)) {
        settings->analysis = takes_kappa ? ACCORD_KAPPA : takes_icc ? ACCORD_ICC : ACCORD_COMPARE;
        settings->is_analysis_automatic = false;
    }
}

bool request_validate(Request *request, Diagnostic *diagnostic) {
    Command command = request->settings.command;
    if (!request->has_command)
        return SET_INPUT_ERROR(diagnostic, CODE_INVALID_CALL, NO_LOCATION,
                               "A job needs a command before its input.");
    for (size_t i = 0; i < request->entries.count; i++)
        if (!check_applicability(&request->entries.items[i], command, command_names[command],
                                 diagnostic))
            return false;
    Settings settings;
    if (!request_resolve_settings(request, NULL, &settings, diagnostic))
        return false;
    request->settings = settings;
    if (settings.planning)
        return check_plan(request, diagnostic);
    return check_layout(request, diagnostic) && check_dependencies(request, diagnostic);
}
