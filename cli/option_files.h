/* The files that options name, which are read whole. Each function returns the job's status. */
#ifndef ACCORD_CLI_OPTION_FILES_H
#define ACCORD_CLI_OPTION_FILES_H

#include "accord.h"

/* Sets the "matrix" option of `job` from the file at `path`. The caller frees `*text`. */
accord_status read_weights_option(accord_job *job, const char *path, char **text);

/* Loads the settings file at `path` into `job`. */
accord_status read_settings_option(accord_job *job, const char *path);

#endif
