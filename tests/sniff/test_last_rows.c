/* Unlabelled totals and means in the sample and past it. The data are invented.
 */
#include "jobs.h"
#include "threads/random.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATER_COUNT = 3 };

typedef enum { NO_SUMMARY, TOTALS, MEANS, TOTALS_THEN_MEANS } Trailer;

typedef struct {
    const char *line;
    unsigned max_rating; /* rating */
    bool has_missing;
} Input;

static void write_input(FILE *out, const Input *input, size_t rows, Trailer trailer) {
    uint64_t state = rows;
    double sums[RATER_COUNT] = {0};
    double counts[RATER_COUNT] = {0};
    fputs("A,B,C\n", out);
    for (size_t row = 0; row < rows; row++) {
        unsigned truth = draw_random(&state, input->max_rating - 1);
        for (size_t rater = 0; rater < RATER_COUNT; rater++) {
            unsigned value = truth + 1 + draw_random(&state, 2);
            if (!input->has_missing || rater == 0 || draw_random(&state, 5)) {
                fprintf(out, "%u", value);
                sums[rater] += value;
                counts[rater]++;
            }
            fputc(rater + 1 < RATER_COUNT ? ',' : '\n', out);
        }
    }
    if (trailer == TOTALS || trailer == TOTALS_THEN_MEANS)
        fprintf(out, "%.0f,%.0f,%.0f\n", sums[0], sums[1], sums[2]);
    if (trailer >= MEANS)
        fprintf(out, "%.9g,%.9g,%.9g\n", sums[0] / counts[0], sums[1] / counts[1],
                sums[2] / counts[2]);
}

static void expect_outcome(const Input *input, size_t rows, Trailer trailer, bool as_rows) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    write_input(out, input, rows, trailer);
    fclose(out);
    accord_job *job = create_job_from_line(input->line, NULL);
    if (as_rows)
        push_as_rows(job, text, length, ',');
    else
        accord_job_push_text(job, text, length);
    accord_job_finish(job);
    accord_error error = accord_job_error(job);
    if (trailer)
        cr_expect(error.line == rows + 2 && strstr(error.message, "the means or the totals"),
                  "%s, %zu rows, ending %d: %s", input->line, rows, trailer, error.message);
    else
        cr_expect_eq(error.status, ACCORD_OK, "%s, %zu rows: %s", input->line, rows, error.message);
    accord_job_free(job);
    free(text);
}

Test(last_rows, totals_and_means_are_refused_at_their_line) {
    static const Input inputs[] = {
        {"icc", 100, false},    {"icc", 100, true},
        {"compare", 100, true}, {"icc --complete-only", 100, true},
        {"kappa", 5, false},    {"kappa --complete-only", 5, true},
    };
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        for (Trailer trailer = NO_SUMMARY; trailer <= TOTALS_THEN_MEANS; trailer++) {
            expect_outcome(&inputs[i], 1001, trailer, false);
            expect_outcome(&inputs[i], 30002, trailer, i % 2);
        }
    }
}

Test(last_rows, totals_of_counts_are_refused) {
    const Input counts = {"kappa --layout counts", 4, false};
    expect_outcome(&counts, 15000, NO_SUMMARY, false);
    expect_outcome(&counts, 15000, TOTALS, false);
}
