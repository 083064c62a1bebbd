#include "remedies.h"

#include "errors.h"
#include "platform/platform.h"

#include <string.h>

static void print_word(const char *word) {
    fputc(' ', stderr);
    platform_print_quoted(stderr, word);
}

static void print_option(const char *name, const char *value) {
    fprintf(stderr, " --%s", name);
    if (value)
        print_word(value);
}

static const char *find_weights_path(const Arguments *arguments, const char *matrix) {
    for (size_t i = 0; i < arguments->weights_count; i++) {
        const WeightsFile *file = &arguments->weights_files[i];
        if (file->text && strcmp(file->text, matrix) == 0)
            return file->path;
    }
    return NULL;
}

/* A matrix that came from a settings file has no path of its own, so that file must stay. */
static bool needs_settings_file(const accord_remedy *remedy, const Arguments *arguments) {
    for (size_t i = 0; arguments->settings_path && i < remedy->setting_count; i++)
        if (strcmp(remedy->settings[i].option, "matrix") == 0 &&
            !find_weights_path(arguments, remedy->settings[i].value))
            return true;
    return false;
}

/* Converts `setting` to what the user would type, with a NULL value for a flag. Returns false if
 * the user would type nothing. */
static bool convert_to_typed_setting(const Arguments *arguments, accord_setting *setting) {
    if (strcmp(setting->option, "matrix") == 0) {
        setting->option = "weights";
        setting->value = find_weights_path(arguments, setting->value);
        return setting->value;
    }
    accord_option option;
    if (!find_command_option(setting->option, &option))
        return false;
    if (!option.argument) {
        bool is_on = strcmp(setting->value, "no") != 0;
        setting->value = NULL;
        return is_on;
    }
    return arguments->has_language || strcmp(setting->option, "lang") != 0;
}

static void print_command(const accord_remedy *remedy, const Arguments *arguments) {
    fprintf(stderr, "accord %s", remedy->command);
    for (size_t i = 0; i < arguments->input_count; i++) {
        const char *path = arguments->input_paths[i];
        fputs(path[0] == '-' && path[1] ? " ./" : " ", stderr);
        platform_print_quoted(stderr, path);
    }
    if (needs_settings_file(remedy, arguments))
        print_option("settings", arguments->settings_path);
    const char *scope = NULL;
    for (size_t i = 0; i < remedy->setting_count; i++) {
        accord_setting setting = remedy->settings[i];
        if (!convert_to_typed_setting(arguments, &setting))
            continue;
        if (setting.variable && (!scope || strcmp(scope, setting.variable) != 0)) {
            scope = setting.variable;
            print_option("for", scope);
        }
        print_option(setting.option, setting.value);
    }
    fputc('\n', stderr);
}

void print_job_error(accord_job *job, const Arguments *arguments) {
    accord_error error = accord_job_error(job);
    if (!error.status)
        return;
    fputs("accord:", stderr);
    if (arguments->has_invalid_settings) {
        print_word(arguments->settings_path);
        fputc(':', stderr);
    }
    fprintf(stderr, " %s\n", error.message);
    accord_remedy remedy;
    bool has_alternatives = accord_job_get_remedy(job, 1, &remedy);
    for (size_t i = 0; accord_job_get_remedy(job, i, &remedy); i++) {
        if (i == 0)
            fprintf(stderr, "\n%s\n",
                    accord_job_say(job,
                                   has_alternatives ? N_("Run the command that fits your data:")
                                                    : N_("If it fits your data, run:"),
                                   NULL, NULL));
        print_command(&remedy, arguments);
    }
}
