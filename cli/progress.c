#include "progress.h"

#include "errors.h"
#include "platform/platform.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

#define INITIAL_DELAY_SECONDS 0.5
#define DRAW_INTERVAL_SECONDS 0.2

static double get_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void progress_init(Progress *progress, accord_job *job, bool is_enabled) {
    double now = get_seconds();
    bool is_visible = is_enabled && platform_is_terminal(STDERR_FILENO);
    *progress = (Progress){.job = job,
                           .start_time = now,
                           .next_draw_time = is_visible ? now + INITIAL_DELAY_SECONDS : INFINITY};
}

static bool is_time_to_draw(const Progress *progress) {
    return !isinf(progress->next_draw_time) && get_seconds() >= progress->next_draw_time;
}

/* Spaces erase the previous line, because old Windows consoles know no escape sequence. */
static void draw_line(Progress *progress, const char *text) {
    fprintf(stderr, "\r%*s\r", (int)progress->drawn_length, "");
    int length = fprintf(stderr, "%s", text);
    fflush(stderr);
    progress->drawn_length = length > 0 ? (size_t)length : 0;
    progress->next_draw_time = get_seconds() + DRAW_INTERVAL_SECONDS;
}

void progress_update(Progress *progress, const char *message, uint64_t amount) {
    if (!is_time_to_draw(progress))
        return;
    char number[24];
    snprintf(number, sizeof number, "%llu", (unsigned long long)amount);
    draw_line(progress, accord_job_say(progress->job, message, number, NULL));
}

static bool draw_elapsed_time(void *context) {
    Progress *progress = context;
    if (is_time_to_draw(progress)) {
        char text[sizeof progress->computing_text + 24];
        snprintf(text, sizeof text, "%s %.0f s", progress->computing_text,
                 get_seconds() - progress->start_time);
        draw_line(progress, text);
    }
    return false;
}

void progress_begin_computing(Progress *progress) {
    if (isinf(progress->next_draw_time))
        return;
    snprintf(progress->computing_text, sizeof progress->computing_text, "%s",
             accord_job_say(progress->job, N_("Calculating…"), NULL, NULL));
    if (progress->drawn_length > 0)
        progress->next_draw_time = 0;
    draw_elapsed_time(progress);
    accord_job_set_interrupt(progress->job, draw_elapsed_time, progress);
}

void progress_stop(Progress *progress) {
    if (progress->drawn_length > 0)
        draw_line(progress, "");
    progress->next_draw_time = INFINITY;
}
