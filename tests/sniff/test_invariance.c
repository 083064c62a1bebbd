/* The order of the rows and the length of the input change no outcome. The data are invented. */
#include "jobs.h"
#include "threads/random.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUBJECT_COUNT = 40, RATER_COUNT = 3, LONG_COPY_COUNT = 250, SEED_COUNT = 4 };

typedef enum {
    PLAIN,
    LONG,
    UNNAMED_ID,
    COVARIATE,
    MISSING_CODE,
    REPEAT,
    TOTALS,
    LABELLED_TOTALS,
    VARIANT_COUNT
} Variant;
typedef enum { ORIGINAL, SHUFFLED, SORTED, ORDER_COUNT } Order;

/* What each Variant must give; NULL for a result. */
static const char *const expected_codes[VARIANT_COUNT] = {[UNNAMED_ID] = "unlike_column",
                                                          [COVARIATE] = "unlike_column",
                                                          [MISSING_CODE] = "missing_code",
                                                          [REPEAT] = "repeated_subject",
                                                          [TOTALS] = "summary_row"};

typedef struct {
    unsigned id, ratings[RATER_COUNT], covariate;
} Row;

static int compare_ratings(const void *left, const void *right) {
    const Row *rows[] = {left, right};
    for (size_t rater = 0; rater < RATER_COUNT; rater++)
        if (rows[0]->ratings[rater] != rows[1]->ratings[rater])
            return rows[0]->ratings[rater] < rows[1]->ratings[rater] ? -1 : 1;
    return 0;
}

/* Copies of SUBJECT_COUNT rows, which have the same kappa however many they are. */
static Row *draw_rows(uint64_t seed, size_t row_count, Variant variant, Order order) {
    Row *rows = calloc(row_count, sizeof *rows);
    for (size_t i = 0; i < row_count; i++) {
        unsigned truth = 1 + draw_random(&seed, 4);
        rows[i] = rows[i % SUBJECT_COUNT];
        rows[i].id = (unsigned)i + 1;
        rows[i].covariate = 20 + draw_random(&seed, 60);
        for (size_t rater = 0; i < SUBJECT_COUNT && rater < RATER_COUNT; rater++)
            rows[i].ratings[rater] = truth + !draw_random(&seed, 4);
    }
    if (variant == MISSING_CODE)
        rows[row_count - 1].ratings[1] = 98;
    if (variant == REPEAT)
        rows[row_count - 1].id = 1;
    for (size_t i = row_count; order == SHUFFLED && i > 1; i--) {
        Row *other = &rows[draw_random(&seed, i)];
        Row last = rows[i - 1];
        rows[i - 1] = *other;
        *other = last;
    }
    if (order == SORTED)
        qsort(rows, row_count, sizeof *rows, compare_ratings);
    return rows;
}

static void write_long(FILE *out, const Row *rows, size_t row_count) {
    fputs("subject,rater,rating\n", out);
    for (size_t rater = 0; rater < RATER_COUNT; rater++)
        for (size_t i = 0; i < row_count; i++)
            fprintf(out, "%u,%zu,%u\n", rows[i].id, rater + 1, rows[i].ratings[rater]);
}

static void write_wide(FILE *out, const Row *rows, size_t row_count, Variant variant) {
    unsigned sums[RATER_COUNT] = {0};
    fprintf(out, "%s,Anne,Luc,Eve%s\n", variant == UNNAMED_ID ? "pupil" : "id",
            variant == COVARIATE ? ",kg" : "");
    for (const Row *row = rows; row < rows + row_count; row++) {
        fprintf(out, "%u", row->id);
        for (size_t rater = 0; rater < RATER_COUNT; rater++) {
            fprintf(out, ",%u", row->ratings[rater]);
            sums[rater] += row->ratings[rater];
        }
        if (variant == COVARIATE)
            fprintf(out, ",%u", row->covariate);
        fputs("\n", out);
    }
    if (variant >= TOTALS)
        fprintf(out, "%s,%u,%u,%u\n", variant == TOTALS ? "" : "Total", sums[0], sums[1], sums[2]);
}

/* Returns Fleiss's kappa, or NaN after the expected refusal. */
static double expect_outcome(uint64_t seed, size_t row_count, Variant variant, Order order) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    Row *rows = draw_rows(seed, row_count, variant, order);
    if (variant == LONG)
        write_long(out, rows, row_count);
    else
        write_wide(out, rows, row_count, variant);
    fclose(out);
    accord_job *job = create_job_from_line("kappa", NULL);
    accord_job_push_text(job, text, length);
    const char *code = accord_job_finish(job) ? accord_job_get_error_code(job) : "a result";
    cr_expect_str_eq(code, expected_codes[variant] ? expected_codes[variant] : "a result",
                     "seed %d, %zu rows, variant %d, order %d: %s", (int)seed, row_count, variant,
                     order, accord_job_error(job).message);
    double kappa = find_json_number(accord_job_render(job, "json"), "fleiss", "estimate");
    accord_job_free(job);
    free(text);
    free(rows);
    return kappa;
}

Test(invariance, row_order_and_length_change_no_outcome) {
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        double expected = expect_outcome(seed, SUBJECT_COUNT, PLAIN, ORIGINAL);
        for (Variant variant = PLAIN; variant < VARIANT_COUNT; variant++) {
            for (size_t i = 0; i < (size_t)2 * ORDER_COUNT; i++) {
                size_t row_count = (size_t)SUBJECT_COUNT * (i % 2 ? LONG_COPY_COUNT : 1);
                double actual = expect_outcome(seed, row_count, variant, (Order)(i / 2));
                cr_expect(expected_codes[variant] || fabs(actual - expected) < 1e-12,
                          "variant %d: %g, expected %g", variant, actual, expected);
            }
        }
    }
}
