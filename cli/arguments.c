#include "arguments.h"

#include "errors.h"
#include "option_files.h"
#include "paths.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { OPERAND_CODE = 1, FIRST_OPTION_CODE = 256 };

typedef struct {
    int argc;
    char **argv;
    struct option *long_options;
} OptionParser;

bool find_command_option(const char *name, accord_option *option) {
    for (size_t i = 0; accord_option_at(i, option); i++)
        if (strcmp(option->name, name) == 0)
            return true;
    return false;
}

static struct option *create_long_options(void) {
    accord_option option;
    size_t count = 0;
    while (accord_option_at(count, &option))
        count++;
    struct option *long_options = calloc(count + 1, sizeof *long_options);
    for (size_t i = 0; long_options && accord_option_at(i, &option); i++)
        long_options[i] =
            (struct option){option.name, option.argument ? required_argument : no_argument, NULL,
                            FIRST_OPTION_CODE + (int)i};
    return long_options;
}

/* Returns getopt_long's next code, negative at the end, and sets `name` for a valid option. */
static int read_option(const OptionParser *parser, const char **name) {
    int code = getopt_long(parser->argc, parser->argv, "-:o:h", parser->long_options, NULL);
    *name = code >= FIRST_OPTION_CODE ? parser->long_options[code - FIRST_OPTION_CODE].name
            : code == 'o'             ? "output"
            : code == 'h'             ? "help"
                                      : NULL;
    return code;
}

/* Returns the last value of the option called `expected_name`, or NULL. */
static const char *find_last_value(const OptionParser *parser, const char *expected_name) {
    const char *value = NULL;
    const char *name = NULL;
    for (optind = 0; read_option(parser, &name) >= 0;)
        if (name && strcmp(name, expected_name) == 0)
            value = optarg;
    return value;
}

static bool is_choice(const char *option_name, const char *value) {
    accord_option option;
    find_command_option(option_name, &option);
    for (const char *const *choice = option.choices; *choice; choice++)
        if (strcmp(*choice, value) == 0)
            return true;
    return false;
}

static void set_system_language(accord_job *job) {
    const char *locales[] = {getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"),
                             platform_get_locale()};
    for (size_t i = 0; i < LENGTH_OF(locales); i++) {
        if (!locales[i] || !*locales[i])
            continue;
        const char language[] = {locales[i][0], locales[i][1], '\0'};
        if (strcspn(locales[i], "_-.@") == 2 && is_choice("lang", language))
            accord_job_set(job, "lang", language);
        return;
    }
}

static accord_status refuse_option(accord_job *job, const OptionParser *parser, int code) {
    const char letter[] = {'-', (char)optopt, '\0'};
    const char *typed = optopt && optopt < FIRST_OPTION_CODE ? letter : parser->argv[optind - 1];
    if (code == ':')
        return refuse_usage(job, N_("{1} needs a value."), typed, NULL);
    if (optopt >= FIRST_OPTION_CODE)
        return refuse_usage(job, N_("{1} takes no value."),
                            parser->long_options[optopt - FIRST_OPTION_CODE].name, NULL);
    const char *bare = typed + strspn(typed, "-");
    const char *closest = NULL;
    size_t closest_length = 2; /* of the common prefix */
    for (const struct option *option = parser->long_options; option->name; option++)
        while (strlen(bare) > closest_length &&
               strncmp(bare, option->name, closest_length + 1) == 0) {
            closest = option->name;
            closest_length++;
        }
    return accord_job_refuse(job, "unknown_option",
                             closest ? N_("There is no option “{1}”. Did you mean --{2}?")
                                     : N_("There is no option “{1}”. See accord --help."),
                             typed, closest);
}

static bool is_existing_input(const char *path) {
    FileStatus status;
    return get_input_status(path, &status);
}

static accord_status set_option(accord_job *job, const char *name, const char *value,
                                Arguments *arguments) {
    bool is_weights_file = strcmp(name, "weights") == 0 && !is_choice(name, value) &&
                           (strpbrk(value, "./") || is_existing_input(value));
    if (!is_weights_file)
        return accord_job_set(job, name, value);
    WeightsFile *file = &arguments->weights_files[arguments->weights_count++];
    file->path = value;
    return read_weights_option(job, value, &file->text);
}

/* Sets the options in order, and collects the operands in `input_paths`. */
static accord_status set_options(accord_job *job, const OptionParser *parser,
                                 Arguments *arguments) {
    accord_status status = ACCORD_OK;
    const char *name = NULL;
    optind = 0;
    for (int code; !status && (code = read_option(parser, &name)) >= 0;) {
        if (code == OPERAND_CODE)
            arguments->input_paths[arguments->input_count++] = optarg;
        else if (!name)
            status = refuse_option(job, parser, code);
        else if (strcmp(name, "settings") != 0)
            status = set_option(job, name, optarg, arguments);
    }
    for (; !status && optind < parser->argc; optind++)
        arguments->input_paths[arguments->input_count++] = parser->argv[optind];
    return status;
}

static const char *remove_first_operand(Arguments *arguments) {
    const char *first = arguments->input_paths[0];
    memmove(arguments->input_paths, arguments->input_paths + 1,
            --arguments->input_count * sizeof *arguments->input_paths);
    return first;
}

/* Removes the command from the operands, which leaves the input paths. */
static accord_status set_command(accord_job *job, Arguments *arguments) {
    const char *first = remove_first_operand(arguments);
    bool is_plan = strcmp(first, "plan") == 0;
    const char *second = is_plan && arguments->input_count ? remove_first_operand(arguments) : "";
    char command[128];
    snprintf(command, sizeof command, "%s%s%s", first, *second ? " " : "", second);
    accord_status status = accord_job_command(job, command);
    if (!status && is_plan && arguments->input_count > 0)
        return refuse_usage(job, N_("A plan reads no file. Leave out “{1}”."),
                            arguments->input_paths[0], NULL);
    if (!status && !is_plan && arguments->input_count == 0)
        return refuse_usage(
            job, N_("Give the file to read, as in: accord {1} data.csv. Use - for standard input."),
            command, NULL);
    return status;
}

static accord_status apply_arguments(accord_job *job, const OptionParser *parser,
                                     Arguments *arguments) {
    /* The language comes first, for the messages, and the stored options before the typed ones. */
    set_system_language(job);
    const char *language = find_last_value(parser, "lang");
    arguments->has_language = language;
    arguments->settings_path = find_last_value(parser, "settings");
    accord_status status = language ? accord_job_set(job, "lang", language) : ACCORD_OK;
    if (!status && arguments->settings_path) {
        status = read_settings_option(job, arguments->settings_path);
        arguments->has_invalid_settings = accord_job_error(job).line > 0;
    }
    status = status ? status : set_options(job, parser, arguments);
    const char *first = arguments->input_count ? arguments->input_paths[0] : NULL;
    if (!status && first && strcmp(first, "help") == 0)
        status = accord_job_set(job, "help", NULL);
    if (status || accord_job_get(job, "help") || accord_job_get(job, "version"))
        return status;
    /* A settings file stores its command, so the operands may all be files. */
    if (arguments->settings_path && (!first || is_existing_input(first)))
        return ACCORD_OK;
    arguments->is_empty = !first;
    return first ? set_command(job, arguments) : ACCORD_OK;
}

accord_status parse_arguments(accord_job *job, int argc, char **argv, Arguments *arguments) {
    OptionParser parser = {argc, argv, create_long_options()};
    arguments->input_paths = calloc((size_t)argc, sizeof *arguments->input_paths);
    arguments->weights_files = calloc((size_t)argc, sizeof *arguments->weights_files);
    accord_status status = parser.long_options && arguments->input_paths && arguments->weights_files
                               ? apply_arguments(job, &parser, arguments)
                               : fail_to_read(job, "argv");
    free(parser.long_options);
    return status;
}

void free_arguments(Arguments *arguments) {
    for (size_t i = 0; i < arguments->weights_count; i++)
        free(arguments->weights_files[i].text);
    free(arguments->weights_files);
    free(arguments->input_paths);
}
