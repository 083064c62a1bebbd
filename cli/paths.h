/* Paths as the user typed them. "-" stands for standard input or standard output. */
#ifndef ACCORD_CLI_PATHS_H
#define ACCORD_CLI_PATHS_H

#include "platform/platform.h"

bool is_standard_stream(const char *path);

/* Returns the last component of `path`. */
const char *get_file_name(const char *path);

/* Returns the last dot of the file name in `path`, or the end of `path` if it has no extension. */
const char *find_extension(const char *path);

/* Writes to `output` the path of `name` in the directory of `path`. False if it is too long. */
bool make_sibling_path(char output[MAX_PATH_BYTES], const char *path, const char *name);

/* Fills `status` for the input `path`, which may be "-". Returns false and sets errno on failure.
 */
bool get_input_status(const char *path, FileStatus *status);

/* Returns whether `first` and `second` describe one regular file. */
bool is_same_regular_file(const FileStatus *first, const FileStatus *second);

/* Returns whether writing to `first` and to `second` reaches one file, which may not exist yet. */
bool is_same_destination(const char *first, const char *second);

#endif
