#include "cases.h"

#include "fold.h"
#include "jobs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MEASURE_ROWS                                                                               \
    "21.5 22.0 20.9/14.2 15.1 14.0/30.8 29.6 31.2/18.0 18.9 17.1/25.3 26.4 25.0/"                  \
    "11.7 11.2 12.6/27.9 28.8 26.5/16.4 17.7 16.1/23.1 22.4 24.3/"
#define GRADE_ROWS "1 1 2/2 2 2/3 3 2/1 1 1/2 3 3/3 3 3/1 2 1/2 2 2/3 3 3/1 1 1/2 2 1/"

/* ICC(2,1) is from pingouin 0.7, Fleiss's kappa and THREE_BY_THREE from statsmodels 0.15, and
 * LINEAR from scikit-learn 1.9. The rest is exact arithmetic. */
static const struct {
    const char *rows, *key;
    double value, subject_count, rater_count;
} studies[] = {
    [MEASURES] = {MEASURE_ROWS, "icc2", 0.9828351186443812, 9, 3},
    [TWO_MEASURES] = {MEASURE_ROWS, "icc2", 0.9892552399743849, 9, 2},
    [DIFFERENCES] = {MEASURE_ROWS, "bias", -3.2 / 9, 9, 2},
    [WORDS] = {"oui oui/non non/oui non/oui oui/non non/oui oui/non oui/oui oui/non non/oui "
               "oui/oui non/non non/",
               "cohen", 0.5, 12, 2},
    [GRADES] = {GRADE_ROWS, "fleiss", 0.5441988950276242, 11, 3},
    [GRADE_COUNTS] = {"2 1 0/0 3 0/0 1 2/3 0 0/0 1 2/0 0 3/2 1 0/0 3 0/0 0 3/3 0 0/1 2 0/",
                      "fleiss", 0.5441988950276242, 11, 3},
    [LINEAR] = {GRADE_ROWS, "cohen", 0.7924528301886793, 11, 2},
    [TABLE] = {"", "cohen", 0.4, 50, 2},
    [THREE_BY_THREE] = {"", "cohen", 0.5450236966824644, 40, 2},
};

/* Returns the closing brace. */
static const char *write_piece(FILE *out, const char *open, unsigned subject) {
    const char *close = strchr(open, '}');
    const char *piece = open + 1;
    for (; subject; subject--) {
        piece += strcspn(piece, "|}") + 1;
        piece = piece > close ? open + 1 : piece;
    }
    fwrite(piece, 1, strcspn(piece, "|}"), out);
    return close;
}

static void write_row(FILE *out, const char *format, const char *values, unsigned subject) {
    for (; *format; format++) {
        if (*format == '#') {
            fprintf(out, "%u", subject + 1);
        } else if (*format == '{') {
            format = write_piece(out, format, subject);
        } else if (*format == '@' || *format == '~') {
            for (; *values != ' ' && *values != '/'; values++)
                fputc(*values == '.' && *format == '~' ? ',' : *values, out);
            values += *values == ' ';
        } else {
            fputc(*format, out);
        }
    }
}

static char *write_text(const Case *test) {
    char *text = NULL;
    size_t length = 0;
    unsigned subject = 0;
    FILE *out = open_memstream(&text, &length);
    fputs(test->header, out);
    for (size_t copy = 0; test->row && (copy < test->copy_count || !copy); copy++)
        for (const char *row = studies[test->study].rows; *row; row = strchr(row, '/') + 1)
            write_row(out, test->row, row, subject++);
    fputs(test->trailer ? test->trailer : "", out);
    fclose(out);
    return text;
}

/* Finishes `job` on the text of `test`. */
static accord_job *run_case(accord_job *job, const Case *test) {
    char *text = write_text(test);
    accord_job_push_text(job, text, strlen(text));
    accord_job_finish(job);
    free(text);
    return job;
}

static const accord_host host = {.fold = fold_label};

#define CASE_FORMAT "%s on “%s%s%s”: "
#define CASE_ARGUMENTS(test)                                                                       \
    (test)->line, (test)->header, (test)->row ? (test)->row : "",                                  \
        (test)->trailer ? (test)->trailer : ""

static void expect_text(const Case *test, accord_job *job, const char *format,
                        const char *expected) {
    const char *report = accord_job_render(job, format);
    cr_expect(report && strstr(report, expected), CASE_FORMAT "no “%s” in %.300s",
              CASE_ARGUMENTS(test), expected, report ? report : accord_job_error(job).message);
}

static void expect_result(const Case *test, accord_job *job) {
    const char *json = accord_job_render(job, "json");
    double value = find_json_number(json, studies[test->study].key, "estimate");
    double subject_count = find_json_number(json, NULL, "subjects");
    double rater_count = find_json_number(json, NULL, "raters");
    cr_expect(fabs(value - studies[test->study].value) < 1e-12 &&
                  subject_count == studies[test->study].subject_count &&
                  rater_count == studies[test->study].rater_count,
              CASE_FORMAT "%g, %g subjects, %g raters. %s", CASE_ARGUMENTS(test), value,
              subject_count, rater_count, accord_job_error(job).message);
}

/* Markdown, unlike the text report, does not wrap its lines. */
void expect_read(const Case *test) {
    accord_job *job = run_case(create_job_from_line(test->line, &host), test);
    expect_result(test, job);
    if (test->expected)
        expect_text(test, job, "markdown", test->expected);
    accord_job_free(job);
}

void expect_analysed(const Case *test) {
    accord_job *job = run_case(create_job_from_line(test->line, &host), test);
    expect_text(test, job, "json", test->expected);
    expect_text(test, job, "json", "\"warnings\": []");
    accord_job_free(job);
}

/* Writes the changes of `remedy` as options, after its command if `test` has another. */
static void write_changes(FILE *out, const Case *test, const accord_remedy *remedy) {
    if (strncmp(test->line, remedy->command, strlen(remedy->command)) != 0)
        fprintf(out, "%s ", remedy->command);
    for (const accord_setting *change = remedy->changes;
         change < remedy->changes + remedy->change_count; change++)
        if (change->value)
            fprintf(out, "--%s %s%s", change->option, change->value, *change->value ? " " : "");
}

static void expect_remedies(const Case *test, accord_job *job) {
    char offered[1024] = "";
    bool is_offered = !test->remedy;
    accord_remedy remedy;
    for (size_t index = 0, start = 0; accord_job_get_remedy(job, index, &remedy); index++) {
        FILE *out = fmemopen(offered + start, sizeof offered - start - 1, "w");
        write_changes(out, test, &remedy);
        fclose(out);
        offered[strlen(offered) - 1] = '\0';
        accord_job *retried = run_case(create_job_from_remedy(&remedy, &host), test);
        /* Hosts convert encodings, and a remedy is tried only on the first rows. */
        cr_expect(!accord_job_error(retried).status || strstr(offered, "--encoding") ||
                      test->copy_count,
                  CASE_FORMAT "%s fails", CASE_ARGUMENTS(test), offered + start);
        if (test->remedy && strcmp(offered + start, test->remedy) == 0) {
            is_offered = true;
            expect_result(test, retried);
        }
        accord_job_free(retried);
        start = strlen(offered);
        offered[start++] = '|';
    }
    cr_expect(is_offered, CASE_FORMAT "%s is not among %s", CASE_ARGUMENTS(test), test->remedy,
              offered);
}

void expect_refused(const Case *test) {
    accord_job *job = run_case(create_job_from_line(test->line, &host), test);
    accord_error error = accord_job_error(job);
    const char *code = accord_job_get_error_code(job);
    cr_expect(error.status == ACCORD_REFUSED && strstr(error.message, test->expected) &&
                  (!test->code || strcmp(code, test->code) == 0),
              CASE_FORMAT "%s “%s” lacks “%s”", CASE_ARGUMENTS(test), code, error.message,
              test->expected);
    expect_remedies(test, job);
    accord_job_free(job);
}

void expect_doubted(const Case *test) {
    char warning[64];
    expect_refused(test);
    accord_job *job = create_job_from_line(test->line, &host);
    accord_job_set(job, "accept", test->code);
    snprintf(warning, sizeof warning, "\"kind\": \"%s\"", test->code);
    expect_text(test, run_case(job, test), "json", warning);
    accord_job_free(job);
}
