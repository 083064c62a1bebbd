/* Each result of a study equals a separate run on its own columns, however the study is laid out.
 */
#include "jobs.h"
#include "threads/random.h"

#include <stdio.h>

enum {
    MAX_SUBJECTS = 60,
    MAX_RATERS = 4,
    VARIABLE_COUNT = 3,
    GROUP_COUNT = 2,
    ALL_GROUPS = GROUP_COUNT
};

static const char *const variables[] = {"finding", "grade", "size_mm"};
static const char *const commands[] = {"kappa", "kappa --weights linear", "icc"};
static const char *const raters[] = {"ann", "ben", "cleo", "dan"};
#define OPTIONS " --id id --for grade --weights linear"

typedef struct {
    size_t subject_count, rater_count;
    char cells[MAX_SUBJECTS][VARIABLE_COUNT][MAX_RATERS][16];
} Ratings;

static size_t get_group(size_t subject) {
    return subject / 4 % GROUP_COUNT;
}

/* The first subjects show every category in each group, so that a separate run has the scale. */
static void draw_ratings(Ratings *ratings, uint64_t *random) {
    static const char *const findings[] = {"absent", "doubtful", "present", "absent"};
    ratings->subject_count = 30 + draw_random(random, MAX_SUBJECTS - 29);
    ratings->rater_count = 2 + draw_random(random, MAX_RATERS - 1);
    const size_t missing_odds = draw_random(random, 2) ? 12 : 0;
    for (size_t cell = 0; cell < ratings->subject_count * VARIABLE_COUNT * ratings->rater_count;
         cell++) {
        const size_t rater = cell % ratings->rater_count;
        const size_t variable = cell / ratings->rater_count % VARIABLE_COUNT;
        const size_t subject = cell / ratings->rater_count / VARIABLE_COUNT;
        const size_t level =
            subject < 8 || draw_random(random, 3) ? subject % 4 : draw_random(random, 4);
        char *text = ratings->cells[subject][variable][rater];
        if (subject >= 8 && missing_odds && !draw_random(random, missing_odds))
            *text = '\0';
        else if (variable == 0)
            snprintf(text, 16, "%s", findings[level]);
        else
            snprintf(text, 16, "%g",
                     variable == 1 ? (double)level + 1
                                   : 20 + 5 * (double)level + (double)draw_random(random, 60) / 10);
    }
}

static accord_job *run_separately(const Ratings *ratings, size_t variable, size_t group) {
    Buffer text = {0};
    Buffer line = {0};
    buffer_printf(&line, "%s --id id --columns %.*s", commands[variable],
                  (int)(2 * ratings->rater_count - 1), "2,3,4,5");
    buffer_append_string(&text, "id");
    for (size_t rater = 0; rater < ratings->rater_count; rater++)
        buffer_printf(&text, ",%s", raters[rater]);
    for (size_t subject = 0; subject < ratings->subject_count; subject++) {
        if (group != ALL_GROUPS && group != get_group(subject))
            continue;
        buffer_printf(&text, "\nP%zu", subject);
        for (size_t rater = 0; rater < ratings->rater_count; rater++)
            buffer_printf(&text, ",%s", ratings->cells[subject][variable][rater]);
    }
    accord_job *job = run_job(buffer_get_string(&line), buffer_get_string(&text));
    buffer_free(&text);
    buffer_free(&line);
    return job;
}

static void write_wide(const Ratings *ratings, Buffer *text) {
    buffer_append_string(text, "id,site");
    for (size_t i = 0; i < VARIABLE_COUNT * ratings->rater_count; i++)
        buffer_printf(text, ",%s_%s", variables[i % VARIABLE_COUNT], raters[i / VARIABLE_COUNT]);
    for (size_t subject = 0; subject < ratings->subject_count; subject++) {
        buffer_printf(text, "\nP%zu,site%zu", subject, 9 + get_group(subject));
        for (size_t i = 0; i < VARIABLE_COUNT * ratings->rater_count; i++)
            buffer_printf(text, ",%s",
                          ratings->cells[subject][i % VARIABLE_COUNT][i / VARIABLE_COUNT]);
    }
}

/* The rows of one rater, in an order of their own. 61 is a prime above MAX_SUBJECTS. */
static void write_rater_rows(const Ratings *ratings, size_t rater, bool has_rater_column,
                             bool has_variable_column, Buffer *text) {
    for (size_t i = 0; i < 61; i++) {
        const size_t subject = i * (7 + rater) % 61;
        for (size_t variable = 0; subject < ratings->subject_count && variable < VARIABLE_COUNT;
             variable++) {
            if (has_variable_column || !variable)
                buffer_printf(text, "\nP%zu,site%zu%s%s", subject, 9 + get_group(subject),
                              has_rater_column ? "," : "", has_rater_column ? raters[rater] : "");
            buffer_printf(text, "%s%s,%s", has_variable_column ? "," : "",
                          has_variable_column ? variables[variable] : "",
                          ratings->cells[subject][variable][rater]);
        }
    }
}

typedef enum { WIDE, ROW_PER_RATER, ROW_PER_RATING, SOURCE_PER_RATER, LAYOUT_COUNT } StudyLayout;

static accord_job *run_study(const Ratings *ratings, StudyLayout layout, bool has_groups) {
    static const char *const lines[] = {
        "study --pattern {variable}_{rater}" OPTIONS,
        "study --rater reader --value finding,grade,size_mm" OPTIONS,
        "study --rater reader --variable feature --value answer" OPTIONS,
        "study --value finding,grade,size_mm" OPTIONS};
    static const char *const headers[] = {"", "id,site,reader,finding,grade,size_mm",
                                          "id,site,reader,feature,answer",
                                          "id,site,finding,grade,size_mm"};
    accord_job *job = create_job(lines[layout]);
    if (has_groups)
        accord_job_set(job, "by", "site");
    Buffer text = {0};
    if (layout == WIDE)
        write_wide(ratings, &text);
    for (size_t rater = 0; layout != WIDE && rater < ratings->rater_count; rater++) {
        if (layout == SOURCE_PER_RATER) {
            accord_job_push_text(job, text.data, text.size);
            accord_job_begin_source(job, raters[rater]);
            text.size = 0;
        }
        buffer_append_string(&text, text.size ? "" : headers[layout]);
        write_rater_rows(ratings, rater, layout != SOURCE_PER_RATER, layout == ROW_PER_RATING,
                         &text);
    }
    accord_job_push_text(job, text.data, text.size);
    buffer_free(&text);
    cr_assert_eq(accord_job_finish(job), ACCORD_OK, "layout %d: %s", layout,
                 accord_job_error(job).message);
    return job;
}

Test(study_properties, each_result_equals_a_separate_run) {
    uint64_t random = 14;
    for (size_t round = 0; round < 6 * LAYOUT_COUNT; round++) {
        static Ratings ratings;
        const bool has_groups = round / LAYOUT_COUNT % 2;
        const size_t results_per_variable = has_groups ? GROUP_COUNT + 1 : 1;
        draw_ratings(&ratings, &random);
        accord_job *study = run_study(&ratings, round % LAYOUT_COUNT, has_groups);
        cr_assert_eq(accord_job_count_results(study), VARIABLE_COUNT * results_per_variable);
        for (size_t i = 0; accord_job_select_result(study, i); i++) {
            char context[64];
            snprintf(context, sizeof context, "round %zu, result %zu", round, i);
            /* The result over all groups comes first, and site9 before site10. */
            size_t group = i % results_per_variable ? i % results_per_variable - 1 : ALL_GROUPS;
            accord_job *separate = run_separately(&ratings, i / results_per_variable, group);
            expect_same_statistics(study, separate, context);
            accord_job_free(separate);
        }
        accord_job_free(study);
    }
}
