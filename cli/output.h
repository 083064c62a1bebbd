/* The outputs of a run: the report, the figure, the disagreements and the settings. A file is
 * replaced only once all of them are written, and never if it is an input. Each function returns
 * the job's status unless it says otherwise. */
#ifndef ACCORD_CLI_OUTPUT_H
#define ACCORD_CLI_OUTPUT_H

#include "arguments.h"
#include "progress.h"

/* Checks the output paths of `job` against the inputs in `arguments`, before anything is read. */
accord_status check_outputs(accord_job *job, const Arguments *arguments);

/* Writes the outputs of the finished `job`, and stops `progress` before it prints any. */
accord_status write_outputs(accord_job *job, Progress *progress);

/* Prints `text`, a report of `job` or NULL after its failure, on standard output. If the reader
 * of a pipe has exited, as head does, returns ACCORD_NO_MEMORY but records no error. */
accord_status print_text(accord_job *job, const char *text);

#endif
