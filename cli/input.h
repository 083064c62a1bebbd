/* The input files of a run. With several, each is a source with a distinct name, which the job
 * takes as the rater's name if the file names no rater. */
#ifndef ACCORD_CLI_INPUT_H
#define ACCORD_CLI_INPUT_H

#include "arguments.h"
#include "progress.h"
#include "thread_pool.h"

/* Checks the input files in `arguments`, then pushes them into `job`. Returns the job's status. */
accord_status read_inputs(accord_job *job, const Arguments *arguments, ThreadPool *pool,
                          Progress *progress);

#endif
