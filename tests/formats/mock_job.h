/* A mock of the job API, which logs what the readers push.
 *
 * In the log, a sheet's name is "[name]", a source "<name>", a value label "(column:value=label)",
 * a weight variable "(weight column)", and a row "line:a|b;" with an equals sign before each
 * number. Text is logged as it is pushed. */
#ifndef ACCORD_TESTS_FORMATS_MOCK_JOB_H
#define ACCORD_TESTS_FORMATS_MOCK_JOB_H

#include "builders.h"
#include "formats/formats.h"

#include <criterion/criterion.h>

typedef struct {
    const char *sheet, *hidden, *encoding; /* the job's options */
    const char *source_name;
    size_t failing_call; /* the logged call, from 1, at which the job fails; 0 for none */
    bool has_failing_disk;
} ReadOptions;

struct accord_job {
    ReadOptions options;
    const char *code, *message;
    char first[512], second[512];
    char log[2048];
    char remedies[256]; /* such as "--sheet A;--sheet B;" */
    char sheets[256];   /* those listed to the host, such as "A;(hidden);" */
    size_t call_count;
    accord_status status;
    bool has_header;
};

#define OPTIONS(...) ((ReadOptions){__VA_ARGS__})
#define DEFAULTS OPTIONS(0)

/* Reads the built `file` with `options`, closes it, and returns the job. */
accord_job read_built_file(int file, ReadOptions options);

/* As read_built_file, expecting success and the log `expected`. */
void expect_log(int file, ReadOptions options, const char *expected);

/* As read_built_file, expecting a refusal whose message contains `substring`. */
accord_job expect_refusal(int file, ReadOptions options, const char *substring);

#endif
