/* Small random studies are often degenerate. No report of one shows NaN, infinity or minus zero,
 * an unfilled placeholder, or a null without a reason. */
#include "reports.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

#define FORBIDDEN                                                                                  \
    "[^a-zA-Z]([nN][aA][nN]|inf)[^a-zé]|(-|−)0([.,]0+)?([ \n<\")%]|[.,;][^0-9])|[{][0-9-]"

static const char *const commands[] = {"kappa", "icc", "compare"};
static const char *const languages[] = {"en", "fr", "es"};
static unsigned short seed[3] = {2, 7, 1};

static size_t draw_below(size_t bound) {
    return (size_t)nrand48(seed) % bound;
}

/* A category called "-0" would rightly keep its name, so only measurements take that value. */
static void generate_study(char *text, size_t capacity, bool has_measurements) {
    static const char *const values[] = {"1", "1", "2", "3", "NA", "1000000001", "0.00001", "-0"};
    size_t rater_count = 2 + draw_below(3);
    size_t value_count = 1 + draw_below(7 + has_measurements);
    FILE *out = fmemopen(text, capacity, "w");
    fprintf(out, "%.*s\n", (int)(2 * rater_count - 1), "p;q;r;s");
    for (size_t cell = 0, cells = rater_count * (2 + draw_below(5)); cell < cells; cell++)
        fprintf(out, "%s%c", values[draw_below(value_count)],
                (cell + 1) % rater_count ? ';' : '\n');
    fclose(out);
}

static bool is_listed(const char *list, const char *name) {
    char pattern[80];
    snprintf(pattern, sizeof pattern, " %s ", name);
    return strstr(list, pattern) != NULL;
}

/* An object has a reason exactly if one of its statistics is null. `json` has a key per line. */
static void expect_reasons(const char *json, const char *study) {
    static const char optional_texts[] =
        " name variable group band separator decimal majority found rater ";
    struct {
        bool has_null, has_reason;
    } levels[16] = {0};
    size_t depth = 0;
    for (const char *line = json; *line; line = strchr(line, '\n') + 1) {
        char key[64] = "";
        char value[8] = "";
        sscanf(line, " \"%63[^\"]\":%*[ ]%4s", key, value);
        levels[depth].has_null |= strcmp(value, "null") == 0 && !is_listed(optional_texts, key);
        levels[depth].has_reason |= *value && strcmp(key, "reason") == 0;
        if (strchr("{[", strchr(line, '\n')[-1])) {
            depth++;
            levels[depth].has_null = levels[depth].has_reason = false;
        } else if (strchr("}]", line[strspn(line, " ")])) {
            cr_expect_eq(levels[depth].has_null, levels[depth].has_reason, "before%.200s\nfor\n%s",
                         line - 150, study);
            depth--;
        }
    }
}

static void expect_clean(accord_job *job, const regex_t *forbidden, const char *study) {
    static const char *const formats[] = {"text", "json", "markdown", "csv", "fragment"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        const char *report = render_report(job, formats[i]);
        regmatch_t match;
        if (regexec(forbidden, report, 1, &match, 0) == 0)
            cr_expect_fail("%s shows “%.40s” for\n%s", formats[i], report + match.rm_so, study);
    }
    expect_reasons(render_report(job, "json"), study);
}

Test(numbers, are_always_readable) {
    regex_t forbidden;
    cr_assert(regcomp(&forbidden, FORBIDDEN, REG_EXTENDED) == 0);
    size_t reported_count = 0;
    for (size_t round = 0; round < 300; round++) {
        char study[512];
        generate_study(study, sizeof study, round % 3);
        accord_job *job = run_job(commands[round % 3], study,
                                  OPTIONS("layout", "wide", "lang", languages[draw_below(3)],
                                          "steps", NULL, "details", NULL));
        if (!accord_job_error(job).status) {
            expect_clean(job, &forbidden, study);
            reported_count++;
        }
        accord_job_free(job);
    }
    regfree(&forbidden);
    cr_expect_gt(reported_count, 200);
}

Test(numbers, of_a_study_are_always_readable) {
    regex_t forbidden;
    cr_assert(regcomp(&forbidden, FORBIDDEN, REG_EXTENDED) == 0);
    size_t reported_count = 0;
    for (size_t round = 0; round < 90; round++) {
        static const char *const values[] = {"1", "1", "2", "NA", "3"};
        char study[1024];
        FILE *out = fmemopen(study, sizeof study, "w");
        fputs("id,site,x_p,x_q,y_p,y_q", out);
        size_t value_count = 1 + draw_below(5);
        for (size_t row = 0, row_count = 3 + draw_below(10); row < row_count; row++) {
            fprintf(out, "\ns%zu,%s", row, draw_below(2) ? "north" : "south");
            for (size_t column = 0; column < 4; column++)
                fprintf(out, ",%s", values[draw_below(value_count)]);
        }
        fclose(out);
        accord_job *job = run_job(commands[round % 3], study,
                                  OPTIONS("id", "id", "by", "site", "pattern", "{variable}_{rater}",
                                          "lang", languages[draw_below(3)], "steps", NULL));
        if (!accord_job_error(job).status) {
            expect_clean(job, &forbidden, study);
            cr_expect(strstr(render_report(job, "svg"), "</svg>"));
            reported_count++;
        }
        accord_job_free(job);
    }
    regfree(&forbidden);
    cr_expect_gt(reported_count, 60);
}

/* Each reason follows from the definition of the statistic on these data. */
Test(numbers, give_the_actual_reason_for_a_null) {
    static const struct {
        const char *command, *study, *key, *reason, *explanation;
    } cases[] = {
        {"kappa", "p,q\nyes,yes\nyes,yes\nyes,yes\n", "cohen", "chance_is_certain",
         "chance alone gives full agreement"},
        {"kappa", "p,q\nyes,yes\nno,no\nyes,yes\n", "cohen", "no_width",
         "the standard error is zero"},
        {"kappa", "p,q\nyes,yes\nno,no\nyes,yes\n", "symmetry", "no_disagreement", ""},
        {"icc", "p,q\n5,5\n5,5\n5,5\n", "icc2", "no_variation", "do not vary"},
        {"icc", "p,q\n1,1\n2,2\n4,4\n", "icc2", "no_error_variance", "no random error"},
        {"compare", "p,q\n1,2\n4,3\n", "slope", "too_few_subjects", "too few subjects"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        accord_job *job =
            run_job(cases[i].command, cases[i].study, OPTIONS("layout", "wide", "columns", "p,q"));
        char pattern[64];
        snprintf(pattern, sizeof pattern, "\"%s\": {", cases[i].key);
        const char *object = strstr(render_report(job, "json"), pattern);
        cr_assert(object, "no %s", pattern);
        snprintf(pattern, sizeof pattern, "\"reason\": \"%s\"", cases[i].reason);
        cr_expect(memmem(object, strcspn(object, "}"), pattern, strlen(pattern)), "no %s in %.400s",
                  pattern, object);
        EXPECT_WORDS(render_report(job, "text"), cases[i].explanation);
        accord_job_free(job);
    }
}
