#ifndef ACCORD_TESTS_REPORT_REPORTS_H
#define ACCORD_TESTS_REPORT_REPORTS_H

#include "accord.h"

#include <criterion/criterion.h>
#include <string.h>

/* A job that has read `text`, with or without success. `options` holds names and values, and ends
 * with NULL. */
static inline accord_job *run_job(const char *command, const char *text,
                                  const char *const *options) {
    accord_job *job = accord_job_new(NULL);
    cr_assert(job);
    accord_job_command(job, command);
    for (; options && options[0]; options += 2)
        accord_job_set(job, options[0], options[1]);
    accord_job_push_text(job, text, strlen(text));
    accord_job_finish(job);
    return job;
}

static inline const char *render_report(accord_job *job, const char *format) {
    const char *report = accord_job_render(job, format);
    cr_assert(report, "%s: %s", format, accord_job_error(job).message);
    return report;
}

/* Compares without regard to line breaks and runs of spaces. */
static inline bool contains_words(const char *text, const char *words) {
    for (; *text; text++) {
        const char *at = text;
        const char *expected = words;
        while (*expected && (*expected == ' ' ? *at == ' ' || *at == '\n' : *at == *expected))
            at += *expected++ == ' ' ? strspn(at, " \n") : 1;
        if (!*expected)
            return true;
    }
    return false;
}

static inline size_t count_occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

#define EXPECT_WORDS(text, words)                                                                  \
    cr_expect(contains_words(text, words), "no “%s” in\n%.6000s", words, text)
#define EXPECT_NO_WORDS(text, words)                                                               \
    cr_expect(!contains_words(text, words), "“%s” in\n%.6000s", words, text)

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
