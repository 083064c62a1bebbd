/* Pushes one file into a job: text as a stream, workbooks and data sets through formats_read. */
#ifndef ACCORD_CLI_INPUT_FILE_H
#define ACCORD_CLI_INPUT_FILE_H

#include "platform/platform.h"
#include "progress.h"
#include "thread_pool.h"

typedef struct {
    const char *path;  /* "-" for standard input */
    const char *name;  /* of the source if the job has several; otherwise NULL */
    FileStatus status; /* whose size counts only for a regular file */
} InputFile;

/* What the files of one run share. */
typedef struct {
    accord_job *job;
    ThreadPool *pool;
    Progress *progress;
    uint64_t total_bytes; /* of all the files, or 0 if one of them has no size */
    uint64_t done_bytes;  /* of the files before the current one */
} InputContext;

/* Reads `file` into the job of `context`, and adds to its `done_bytes`. Returns the job's status.
 */
accord_status read_input_file(InputContext *context, const InputFile *file);

#endif
