/* All that the command needs from the operating system beyond C17 and the POSIX calls
 * that Windows shares. posix.c and windows.c implement it. Paths are UTF-8. After a failure,
 * errno says why. */
#ifndef ACCORD_CLI_PLATFORM_H
#define ACCORD_CLI_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { MAX_PATH_BYTES = 4096 };

/* The characters that separate the components of a path. */
extern const char PATH_SEPARATORS[];

/* Makes files binary, the terminal UTF-8, and a failed write an error rather than a signal. */
void platform_init(void);

/* Returns the user's locale as the system gives it outside the environment, such as "fr-FR". */
const char *platform_get_locale(void);

/* Prints `word` to `stream` so that the system's shell reads it back as one argument. No control
 * character is printed. */
void platform_print_quoted(FILE *stream, const char *word);

typedef struct {
    uint64_t device, index; /* together they identify the file */
    uint64_t size;
    bool is_regular, is_directory;
} FileStatus;

/* Fills `status` for `path`, following links, or for standard input if `path` is NULL. */
bool platform_get_status(const char *path, FileStatus *status);

/* Returns whether `descriptor` is a terminal. */
bool platform_is_terminal(int descriptor);

/* Reads all the `length` bytes at `offset` of `descriptor` into `buffer`. It may run on several
 * threads at once, and leaves the file position unspecified. */
bool platform_read_at(int descriptor, uint64_t offset, void *buffer, size_t length);

/* Asks that the pipe `descriptor` buffer `capacity` bytes. The system may ignore it. */
void platform_enlarge_pipe(int descriptor, int capacity);

/* Writes to `destination` where `path` leads, even through a dangling symbolic link. If it names
 * an open descriptor, as /dev/stdout does, sets `descriptor` to it, and otherwise to -1. */
bool platform_resolve_output(const char *path, char destination[MAX_PATH_BYTES], int *descriptor);

/* Gives `descriptor` the permissions of `destination`, or the default ones if that does not exist,
 * and flushes it to the disk. */
bool platform_finish_file(int descriptor, const char *destination);

/* Renames `source` over `destination` in one step. */
bool platform_replace_file(const char *source, const char *destination);

/* Has handler(signal_number) called for each signal that asks the process to end. */
void platform_handle_termination(void (*handler)(int signal_number));

#endif
