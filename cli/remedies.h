/* Errors on standard error, each followed by its remedies as complete commands. */
#ifndef ACCORD_CLI_REMEDIES_H
#define ACCORD_CLI_REMEDIES_H

#include "arguments.h"

/* Prints the error of `job`, if it has one. The commands name the files in `arguments`. */
void print_job_error(accord_job *job, const Arguments *arguments);

#endif
