/* A staged file is written beside its destination, then renamed over it in one step. A signal that
 * ends the process removes it. After a false return, errno says why. */
#ifndef ACCORD_CLI_STAGED_FILE_H
#define ACCORD_CLI_STAGED_FILE_H

#include "platform/platform.h"

typedef struct StagedFile {
    char destination[MAX_PATH_BYTES];
    char temporary[MAX_PATH_BYTES]; /* empty if nothing is staged */
    struct StagedFile *next;        /* in the list that the signal handler reads */
} StagedFile;

/* Stages `text` for `path` in the zeroed `file`, which must have static storage. A device, a pipe
 * or an open descriptor cannot be replaced, so it is written at once. */
bool staged_file_write(StagedFile *file, const char *path, const char *text);

/* Renames `file`, if it is staged, over its destination. */
bool staged_file_commit(StagedFile *file);

/* Removes `file` if it is still staged. */
void staged_file_discard(StagedFile *file);

/* Writes all of `text` to `descriptor`. */
bool write_text(int descriptor, const char *text);

#endif
