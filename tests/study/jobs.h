/* Runs jobs on texts, and reads their JSON. All the data in this suite are invented. */
#ifndef ACCORD_TESTS_STUDY_JOBS_H
#define ACCORD_TESTS_STUDY_JOBS_H

#include "accord.h"
#include "base/buffer.h"

#include <criterion/criterion.h>

/* A job with the command and options of `line`, whose words are one space apart. */
accord_job *create_job(const char *line);

/* That job, finished on `text`. */
accord_job *run_job(const char *line, const char *text);

/* The first number under `key` after the name `object` (or NULL) in the JSON of `job`. */
double get_reported(accord_job *job, const char *object, const char *key);

/* Expects the selected results of two jobs to have the same subjects, estimates and intervals. */
void expect_same_statistics(accord_job *actual, accord_job *expected, const char *context);

/* Expects `job` to be refused with `code`, at `line`. */
void expect_error(accord_job *job, const char *code, uint64_t line);

/* A new job with the remedy of `job` at `index`, finished on `text`. */
accord_job *run_remedy(accord_job *job, size_t index, const char *text);

#endif
