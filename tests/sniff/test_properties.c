/* Seeded studies, invented at random, must give one result however they are written or pushed. */
#include "jobs.h"
#include "threads/random.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STUDY_COUNT = 60, MAX_RATERS = 5, CATEGORY_COUNT = 4 };

typedef struct {
    size_t subject_count, rater_count;
    unsigned (*ratings)[MAX_RATERS]; /* from 1; 0 is missing */
} Study;

static Study draw_study(uint64_t *state, size_t subject_count) {
    Study study = {subject_count, 2 + draw_random(state, MAX_RATERS - 1),
                   calloc(subject_count, sizeof *study.ratings)};
    unsigned missing_rate = draw_random(state, 2);
    for (size_t i = 0; i < subject_count; i++) {
        unsigned truth = draw_random(state, CATEGORY_COUNT);
        for (size_t rater = 0; rater < study.rater_count; rater++) {
            unsigned rating =
                1 + (draw_random(state, 3) ? truth : draw_random(state, CATEGORY_COUNT));
            study.ratings[i][rater] = i && draw_random(state, 10) < missing_rate ? 0 : rating;
        }
    }
    return study;
}

typedef void Writer(FILE *out, const Study *study);

static void put_rating(FILE *out, unsigned rating) {
    fputs(",", out);
    if (rating)
        fprintf(out, "%u", rating);
}

static void write_wide(FILE *out, const Study *study) {
    fprintf(out, "id%.*s", (int)(2 * study->rater_count), ",A,B,C,D,E");
    for (size_t i = 0; i < study->subject_count; i++) {
        fprintf(out, "\nP%zu", i);
        for (size_t rater = 0; rater < study->rater_count; rater++)
            put_rating(out, study->ratings[i][rater]);
    }
}

static void write_transposed(FILE *out, const Study *study) {
    fputs("id", out);
    for (size_t i = 0; i < study->subject_count; i++)
        fprintf(out, ",P%zu", i);
    for (size_t rater = 0; rater < study->rater_count; rater++) {
        fprintf(out, "\n%c", (int)('A' + rater));
        for (size_t i = 0; i < study->subject_count; i++)
            put_rating(out, study->ratings[i][rater]);
    }
}

static void write_long(FILE *out, const Study *study) {
    fputs("subject,rater,value", out);
    for (size_t rater = 0; rater < study->rater_count; rater++) {
        for (size_t i = study->subject_count; i-- > 0;) {
            fprintf(out, "\nP%zu,%c", i, (int)('A' + rater));
            put_rating(out, study->ratings[i][rater]);
        }
    }
}

/* Of two raters, both must have rated, as in the other layouts. */
static void write_counts(FILE *out, const Study *study) {
    fputs("id,1,2,3,4", out);
    for (size_t i = 0; i < study->subject_count; i++) {
        unsigned counts[1 + CATEGORY_COUNT] = {0};
        for (size_t rater = 0; rater < study->rater_count; rater++)
            counts[study->ratings[i][rater]]++;
        if (study->rater_count > 2 || !counts[0])
            fprintf(out, "\nP%zu,%u,%u,%u,%u", i, counts[1], counts[2], counts[3], counts[4]);
    }
}

static unsigned count_pairs(const Study *study, unsigned first, unsigned second) {
    unsigned count = 0;
    for (size_t i = 0; i < study->subject_count; i++)
        count += study->ratings[i][0] == first && study->ratings[i][1] == second;
    return count;
}

static void write_table(FILE *out, const Study *study) {
    fputs(",1,2,3,4", out);
    for (unsigned first = CATEGORY_COUNT; first; first--) {
        fprintf(out, "\n%u", first);
        for (unsigned second = 1; second <= CATEGORY_COUNT; second++)
            fprintf(out, ",%u", count_pairs(study, first, second));
    }
}

static void write_grouped(FILE *out, const Study *study) {
    fputs("A,B,n", out);
    for (unsigned cell = 0; cell < CATEGORY_COUNT * CATEGORY_COUNT; cell++)
        fprintf(out, "\n%u,%u,%u", 1 + cell / CATEGORY_COUNT, 1 + cell % CATEGORY_COUNT,
                count_pairs(study, 1 + cell / CATEGORY_COUNT, 1 + cell % CATEGORY_COUNT));
}

/* All that a cut may fall inside: a byte order mark, characters, quotes and line ends. */
static void write_with_quotes(FILE *out, const Study *study) {
    static const char *const ends[] = {"\r\n", "\n", "\r", "\r\n\r\n"};
    fprintf(out, "\uFEFFÉtude\r\nid%.*s", (int)(2 * study->rater_count), ",A,B,C,D,E");
    for (size_t i = 0; i < study->subject_count; i++) {
        fprintf(out, "%s\"é \"\"%zu\"\"%s1,1,1,1,1,1%s\"", ends[i % 4], i, ends[i % 3],
                ends[i % 2]);
        for (size_t rater = 0; rater < study->rater_count; rater++)
            put_rating(out, study->ratings[i][rater]);
    }
}

static void write_aligned(FILE *out, const Study *study) {
    fprintf(out, "Patient id%.*s", (int)(5 * study->rater_count), "  R 1  R 2  R 3  R 4  R 5");
    for (size_t i = 0; i < study->subject_count; i++) {
        fprintf(out, "\r\n  Patient %zu", i);
        for (size_t rater = 0; rater < study->rater_count; rater++)
            fprintf(out, "     %c", ".1234"[study->ratings[i][rater]]);
    }
}

typedef enum { WHOLE, IN_CHUNKS, AS_ROWS } Delivery;

/* The JSON report, which the caller frees. `seed` chooses the chunks. */
static char *render_json(const char *line, Writer *write, const Study *study, Delivery delivery,
                         uint64_t seed) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    write(out, study);
    fclose(out);
    accord_job *job = create_job_from_line(line, NULL);
    if (delivery == AS_ROWS)
        push_as_rows(job, text, length, ',');
    size_t max_length = (size_t)1 << draw_random(&seed, 20);
    for (size_t start = 0, size = 0; delivery != AS_ROWS && start < length; start += size) {
        size = delivery == WHOLE ? length : 1 + draw_random(&seed, max_length);
        size = size < length - start ? size : length - start;
        accord_job_push_text(job, text + start, size);
    }
    cr_assert_eq(accord_job_finish(job), ACCORD_OK, "%s: %s\n%.400s", line,
                 accord_job_error(job).message, text);
    char *json = strdup(accord_job_render(job, "json"));
    accord_job_free(job);
    free(text);
    return json;
}

static const char *const coefficients[] = {"fleiss", "gwet", "krippendorff", "percent", NULL};
static const char *const forms[] = {"icc1", "icc2", "icc3", NULL};
static const char *const limits[] = {"bias", "upper_limit", NULL};

/* Frees `other`. */
static void expect_same_estimates(const char *json, char *other, const char *const *keys,
                                  double tolerance) {
    cr_expect_eq(find_json_number(json, NULL, "subjects"),
                 find_json_number(other, NULL, "subjects"));
    for (; *keys; keys++) {
        double expected = find_json_number(json, *keys, "estimate");
        double actual = find_json_number(other, *keys, "estimate");
        cr_expect(fabs(expected - actual) <= tolerance, "%s: %.17g, not %.17g", *keys, actual,
                  expected);
    }
    free(other);
}

/* One study in five has over 1,000 subjects. */
static size_t draw_size(uint64_t *state) {
    return draw_random(state, 5) ? 12 + draw_random(state, 60) : 1000 + draw_random(state, 300);
}

#define KAPPA "kappa --weights quadratic --categories 1,2,3,4"

Test(properties, the_layouts_agree_on_categories) {
    uint64_t state = 1;
    for (size_t i = 0; i < STUDY_COUNT; i++) {
        Study study = draw_study(&state, draw_size(&state));
        char *wide = render_json(KAPPA, write_wide, &study, WHOLE, 0);
        const struct {
            const char *line;
            Writer *write;
        } others[] = {{KAPPA, write_long},    {KAPPA " --transpose", write_transposed},
                      {KAPPA, write_aligned}, {KAPPA " --layout counts", write_counts},
                      {KAPPA, write_table},   {KAPPA " --count n", write_grouped}};
        for (size_t j = 0; j < (study.rater_count == 2 ? 6 : 4); j++)
            expect_same_estimates(wide,
                                  render_json(others[j].line, others[j].write, &study, WHOLE, 0),
                                  coefficients, 1e-12);
        free(wide);
        free(study.ratings);
    }
}

/* With missing values the ICC is found by iteration, so the order of the rows moves its last
 * digits. */
Test(properties, the_layouts_agree_on_measurements) {
    uint64_t state = 2;
    for (size_t i = 0; i < STUDY_COUNT; i++) {
        Study study = draw_study(&state, draw_size(&state));
        const char *const *keys = i % 2 ? forms : limits;
        char *wide = render_json(i % 2 ? "icc" : "compare", write_wide, &study, WHOLE, 0);
        expect_same_estimates(
            wide, render_json(i % 2 ? "icc" : "compare", write_long, &study, WHOLE, 0), keys, 1e-6);
        expect_same_estimates(wide,
                              render_json(i % 2 ? "icc --transpose" : "compare --transpose",
                                          write_transposed, &study, WHOLE, 0),
                              keys, 1e-6);
        free(wide);
        free(study.ratings);
    }
}

Test(properties, rows_of_cells_agree_with_text) {
    uint64_t state = 3;
    for (size_t i = 0; i < STUDY_COUNT; i++) {
        Study study = draw_study(&state, draw_size(&state));
        const char *line = i % 2 ? "icc" : "kappa";
        Writer *write = i % 3 ? write_wide : write_long;
        char *text = render_json(line, write, &study, WHOLE, 0);
        expect_same_estimates(text, render_json(line, write, &study, AS_ROWS, 0),
                              i % 2 ? forms : coefficients, 0);
        free(text);
        free(study.ratings);
    }
}

/* The first four studies take several megabytes, and so several waves of reading. */
Test(properties, any_cutting_of_the_bytes_gives_the_same_report) {
    uint64_t state = 4;
    for (size_t i = 0; i < STUDY_COUNT; i++) {
        Study study = draw_study(&state, i < 4 ? 120000 : draw_size(&state));
        const char *line = i % 2 ? "icc" : "kappa";
        Writer *write = i % 3 ? write_with_quotes : write_aligned;
        char *whole = render_json(line, write, &study, WHOLE, 0);
        char *cut = render_json(line, write, &study, IN_CHUNKS, i);
        cr_expect_str_eq(whole, cut, "study %zu", i);
        expect_same_estimates(whole, render_json(line, write_wide, &study, WHOLE, 0),
                              i % 2 ? forms : coefficients, 1e-9);
        free(cut);
        free(whole);
        free(study.ratings);
    }
}
