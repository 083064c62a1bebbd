/* The command line. Its options come from the library's table, and reach the job in order. */
#ifndef ACCORD_CLI_ARGUMENTS_H
#define ACCORD_CLI_ARGUMENTS_H

#include "accord.h"

enum { MAX_INPUT_FILES = 10000 };

typedef struct {
    const char *path;
    char *text;
} WeightsFile;

/* What the command line gave besides the job's options. The paths point into argv. */
typedef struct {
    const char **input_paths; /* none for a plan, the help and the version */
    size_t input_count;
    WeightsFile *weights_files;
    size_t weights_count;
    const char *settings_path; /* or NULL */
    bool has_invalid_settings; /* the job's error is located in that file */
    bool has_language;         /* --lang was typed */
    bool is_empty;             /* there is neither a command nor a request for help */
} Arguments;

/* Parses the `argc` words of `argv` into the zeroed `arguments`, and gives `job` its language,
 * command and options. Returns the job's status. */
accord_status parse_arguments(accord_job *job, int argc, char **argv, Arguments *arguments);

void free_arguments(Arguments *arguments);

/* Fills `option` with the command-line option called `name`. Returns false if there is none. */
bool find_command_option(const char *name, accord_option *option);

#endif
