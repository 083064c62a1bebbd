/* Each limit stops an endless input soon after it is passed. */
#include "jobs.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

enum { MEGABYTE = 1 << 20 };

typedef struct {
    const char *line, *header;
    const char *before, *after; /* the pieces of the input: each holds a new number between them */
    const char *expected;
    size_t megabytes; /* that may be taken in before the refusal */
} EndlessInput;

static void expect_early_refusal(const EndlessInput *test) {
    accord_job *job = create_job_from_line(test->line, NULL);
    accord_status status = accord_job_push_text(job, test->header, strlen(test->header));
    for (size_t pushed_length = 0, number = 0;
         !status && pushed_length < test->megabytes * MEGABYTE; number++) {
        char piece[128];
        size_t length =
            (size_t)snprintf(piece, sizeof piece, "%s%zu%s", test->before, number, test->after);
        status = accord_job_push_text(job, piece, length);
        pushed_length += length;
    }
    const char *message = accord_job_error(job).message;
    cr_expect(status == ACCORD_REFUSED && strstr(message, test->expected), "%s: %s", test->expected,
              message);
    accord_job_free(job);
}

Test(limits, endless_inputs_are_stopped) {
    static const EndlessInput cases[] = {
        {"icc", "A,B\n1,2\n3,", "", "000000000000000000000000", "longer than 16 MB", 40},
        {"icc", "A,B\n1,2\n3,\"", "", "000000000000000000000000\n", "longer than 16 MB", 40},
        {"kappa --columns A,B", "A,B\n", "x,", "\n", "more than 2000 categories", 5},
        {"kappa --count n", "a,b,n\n", "x,x,900000000", "\n", "1e15 subjects", 5},
        {"kappa --layout counts", "a,b\n", "1,", "0\n", "more than 1000000 raters", 5},
        {"icc --layout long --columns s,r,v", "s,r,v\n", "1,r", ",2\n", "1000000 raters", 20},
        {"icc --transpose", "", "",
         ",1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1\n",
         "5000000 cells", 15},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_early_refusal(&cases[i]);
}

/* Three rows, each of `count` copies of `piece` and then a 1. */
static void expect_rows_refused(const char *line, const char *piece, size_t count,
                                const char *expected) {
    accord_job *job = create_job_from_line(line, NULL);
    for (size_t row = 0; row < 3; row++) {
        for (size_t i = 0; i < count; i++)
            accord_job_push_text(job, piece, strlen(piece));
        accord_job_push_text(job, ",1\n", 3);
    }
    cr_expect_eq(accord_job_finish(job), ACCORD_REFUSED, "%s", expected);
    cr_expect(strstr(accord_job_error(job).message, expected), "%s", accord_job_error(job).message);
    accord_job_free(job);
}

Test(limits, rows_past_a_limit_are_refused) {
    expect_rows_refused("icc", "1,", ACCORD_MAX_COLUMNS, "more than 20000 cells");
    expect_rows_refused("compare", "1,", ACCORD_MAX_METHODS, "the limit is 50");
    expect_rows_refused("kappa --layout wide --header no", "x", 2001, "2000 bytes");
    expect_rows_refused("icc --transpose", "1,2\n", ACCORD_MAX_COLUMNS / 2, "too many rows");
    expect_rows_refused("icc", "1e61", 1, "1e60");
    expect_rows_refused("icc", "1e-61", 1, "1e-60");
    expect_rows_refused("kappa --layout counts", "2e15", 1, "1e15");
}

/* One word of 17 letters has 131,072 spellings. */
Test(limits, spellings_are_limited) {
    accord_job *job = create_job_from_line("kappa --layout wide --header no", NULL);
    for (unsigned spelling = 0; spelling < 1U << 17; spelling++) {
        char row[] = "x,aaaaaaaaaaaaaaaaa\n";
        for (unsigned letter = 0; letter < 17; letter++)
            row[2 + letter] = spelling >> letter & 1 ? 'A' : 'a';
        accord_job_push_text(job, row, strlen(row));
    }
    cr_expect_eq(accord_job_finish(job), ACCORD_REFUSED);
    cr_expect(strstr(accord_job_error(job).message, "spellings"), "%s",
              accord_job_error(job).message);
    accord_job_free(job);
}
