/* Drives a job from a line such as "icc --id x --transpose". It asserts nothing, so that the fuzzer
 * and the tests of allocation share it. */
#ifndef ACCORD_TESTS_SNIFF_JOBS_H
#define ACCORD_TESTS_SNIFF_JOBS_H

#include "accord.h"

/* An option's value runs to the next " --". NULL when memory runs out. */
accord_job *create_job_from_line(const char *line, const accord_host *host);

/* A job with the command and the options of `remedy`. */
accord_job *create_job_from_remedy(const accord_remedy *remedy, const accord_host *host);

/* Pushes each line as a workbook's row. Cells end at `separator`; plain numbers are stored ones. */
void push_as_rows(accord_job *job, const char *text, size_t length, char separator);

/* The first number named `key` after the name `object` in a JSON report; NaN if there is none. */
double find_json_number(const char *json, const char *object, const char *key);

#endif
