/* The command records its own errors in the job, like the library's, and main prints them. Each
 * function returns the job's status. */
#ifndef ACCORD_CLI_ERRORS_H
#define ACCORD_CLI_ERRORS_H

#include "accord.h"

/* Marks a message for the catalogue. */
#define N_(message) message

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

/* Refuses the command line with `message`, whose arguments `first` and `second` may be NULL. */
accord_status refuse_usage(accord_job *job, const char *message, const char *first,
                           const char *second);

/* Each turns errno into an error of `job` about the file at `path`. */
accord_status fail_to_read(accord_job *job, const char *path);
accord_status fail_to_write(accord_job *job, const char *path);

#endif
