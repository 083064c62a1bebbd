/* A line of progress on standard error, if that is a terminal and the run lasts over half a second.
 * The line is a message with one number. */
#ifndef ACCORD_CLI_PROGRESS_H
#define ACCORD_CLI_PROGRESS_H

#include "accord.h"

typedef struct {
    accord_job *job;
    double start_time, next_draw_time; /* in seconds; the second is infinite without a terminal */
    size_t drawn_length;
    /* Translated in advance, since a callback of the job may not call the job. */
    char computing_text[64];
} Progress;

/* Starts the clock of `progress` for `job`. It stays silent unless `is_enabled`. */
void progress_init(Progress *progress, accord_job *job, bool is_enabled);

/* Draws `message`, with `amount` as {1}, if it is time to. */
void progress_update(Progress *progress, const char *message, uint64_t amount);

/* From now on, draws the elapsed time whenever the job checks for an interruption. */
void progress_begin_computing(Progress *progress);

/* Erases the line, and draws no more. */
void progress_stop(Progress *progress);

#endif
