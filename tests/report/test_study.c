/* The report of a study, in every format. */
#include "reports.h"

#include <stdio.h>
#include <stdlib.h>

#define ROLES "id", "id", "pattern", "{variable}_{rater}"

enum { LINE_WIDTH = 80 };

/* Appends 50 subjects whose 2 x 2 tables are `first` and `second`, given as yes-yes, yes-no, no-yes
 * and no-no counts. */
static void write_subjects(FILE *out, const char *site, const int *first, const int *second) {
    static const char *const pairs[] = {"yes,yes", "yes,no", "no,yes", "no,no"};
    for (int subject = 0; subject < 50; subject++) {
        fprintf(out, "%s%d,%s", site, subject, site);
        for (int variable = 0; variable < 2; variable++) {
            const int *counts = variable ? second : first;
            int cell = 0;
            for (int end = counts[0]; subject >= end;)
                end += counts[++cell];
            fprintf(out, ",%s", pairs[cell]);
        }
        fputs("\n", out);
    }
}

/* Exact kappas: edema 0.4 in both sites; cyst 0.92 in the north and 0.2 in the south. */
static const char *get_two_sites(void) {
    static char text[4096];
    FILE *out = fmemopen(text, sizeof text, "w");
    fputs("id,site,edema_ann,edema_ben,cyst_ann,cyst_ben\n", out);
    write_subjects(out, "north", (int[]){20, 5, 10, 15}, (int[]){24, 1, 1, 24});
    write_subjects(out, "south", (int[]){20, 5, 10, 15}, (int[]){15, 10, 10, 15});
    fclose(out);
    return text;
}

/* `variable_count` variables with names that differ only in their middle. The caller frees it. */
static char *generate_variables(size_t variable_count) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    fputs("id", out);
    for (size_t i = 0; i < 2 * variable_count; i++)
        fprintf(out, ",medial femoral condyle zone %zu cartilage defect grade_%s", i / 2,
                i % 2 ? "ben" : "ann");
    unsigned short seed[3] = {1, 6, 1};
    for (size_t row = 0; row < 30; row++) {
        fprintf(out, "\ns%zu", row);
        for (size_t i = 0; i < 2 * variable_count; i++)
            fputs((row % 2) ^ (nrand48(seed) % 8 == 0) ? ",yes" : ",no", out);
    }
    fclose(out);
    return text;
}

Test(study, opens_with_a_row_per_variable_and_group) {
    accord_job *job =
        run_job("study", get_two_sites(), OPTIONS(ROLES, "by", "site", "interval", "classical"));
    const char *report = render_report(job, "markdown");
    EXPECT_WORDS(report, "2 variables, 2 groups (2 raters, 100 subjects)");
    EXPECT_WORDS(report,
                 "| Variable | Group | Subjects | Value | 95% CI | Observed agreement | Band |");
    EXPECT_WORDS(report, "| edema | north | 50 | 0.400 | 0.151 to 0.649 | 70.0% | fair |");
    EXPECT_WORDS(report, "| cyst | all | 100 | 0.560 |");
    cr_expect_eq(count_occurrences(report, "\n# "), 6);
    accord_job_free(job);
}

Test(study, concludes_on_each_difference) {
    accord_job *job =
        run_job("study", get_two_sites(), OPTIONS(ROLES, "by", "site", "steps", NULL));
    const char *report = render_report(job, "markdown");
    EXPECT_WORDS(report, "| edema | 0.000 |");
    EXPECT_WORDS(report, "| 1.000 | no clear difference |");
    EXPECT_WORDS(report, "| north higher |");
    EXPECT_WORDS(report, "For cyst, the estimate was higher for north than for south: the "
                         "difference north − south was 0.720");
    EXPECT_WORDS(report, "Groups, which share no subject,");
    EXPECT_WORDS(report, "0.9200 − 0.2000 = 0.7200");
    EXPECT_WORDS(render_report(job, "json"),
                 "\"variable\": \"cyst\", \"first\": \"north\", \"second\": \"south\", \"paired\": "
                 "false, \"significant\": true");
    cr_expect(strstr(render_report(job, "fragment"), "data-name=\"differences\""));
    accord_job_free(job);
}

Test(study, has_one_methods_paragraph_that_names_each_method) {
    accord_job *job =
        run_job("study", get_two_sites(), OPTIONS(ROLES, "for", "cyst", "coefficient", "gwet"));
    const char *report = render_report(job, "text");
    cr_expect_eq(count_occurrences(report, "Methods\n"), 1);
    EXPECT_WORDS(report, "For edema, agreement was measured with Cohen's kappa");
    EXPECT_WORDS(report, "For cyst, agreement was measured with Gwet's AC1");
    accord_job_set(job, "details", NULL);
    cr_expect_eq(count_occurrences(render_report(job, "text"), "Methods\n"), 3);
    accord_job_free(job);
}

Test(study, html_names_each_coefficient_above_its_rows) {
    accord_job *job = run_job("study", get_two_sites(),
                              OPTIONS(ROLES, "by", "site", "for", "cyst", "coefficient", "gwet"));
    const char *fragment = render_report(job, "fragment");
    cr_expect_eq(count_occurrences(fragment, "class=\"subheading\""), 2);
    EXPECT_WORDS(fragment,
                 "AC1</th></tr> <tr data-result=\"3\"><th scope=\"row\">cyst</th><td>all</td>");
    accord_job_free(job);
}

Test(study, links_each_row_to_its_report) {
    accord_job *job = run_job("study", get_two_sites(), OPTIONS(ROLES, "pool", NULL));
    const char *html = render_report(job, "html");
    EXPECT_WORDS(html, "<tr data-result=\"1\"><th scope=\"row\"><a href=\"#result-1\">cyst</a>");
    EXPECT_WORDS(html, "id=\"result-1\"> <section class=\"answer\"> <h2>cyst — ");
    EXPECT_WORDS(html, "id=\"result-2\"> <section class=\"answer\"> <h2>All variables — ");
    const char *fragment = render_report(job, "fragment");
    cr_expect_eq(count_occurrences(fragment, "<article"), 1);
    cr_expect_eq(count_occurrences(fragment, "<tr data-result="), 2);
    EXPECT_NO_WORDS(fragment, "href");
    accord_job_free(job);
}

Test(study, shows_the_error_of_a_variable_beside_the_others) {
    static const char *const formats[] = {"text", "markdown", "html", "csv", "json"};
    accord_job *job =
        run_job("study", get_two_sites(),
                OPTIONS(ROLES, "for", "cyst", "weights", "linear", "categories", "no,maybe"));
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        const char *report = render_report(job, formats[i]);
        EXPECT_WORDS(report, "Not analysed: cyst.");
        EXPECT_WORDS(report, "“yes”");
        EXPECT_WORDS(report, "0.4");
    }
    EXPECT_WORDS(render_report(job, "json"), "\"error\": { \"code\": \"unknown_category\"");
    accord_job_free(job);
}

Test(study, has_a_table_of_each_rater_against_the_reference) {
    accord_job *job =
        run_job("study", get_two_sites(),
                OPTIONS(ROLES, "where", "site=north", "reference", "ann", "categories", "no,yes"));
    /* Of ann's 25 positives ben finds 20, and of her 25 negatives 15. */
    const char *report = render_report(job, "markdown");
    EXPECT_WORDS(report, "| edema | ben | 0.400 | 0.151 to 0.649 |");
    EXPECT_WORDS(report, "| 80.0% | 60.0% |");
    EXPECT_WORDS(report, "Rows left out by --where: 50.");
    accord_job_free(job);
}

/* The two sites under other headings. The caller frees the job. */
static accord_job *run_with_replicates(const char *headings) {
    char *text;
    cr_assert_gt(asprintf(&text, "id,site,%s%s", headings, strchr(get_two_sites(), '\n')), 0);
    accord_job *job =
        run_job("study", text, OPTIONS("id", "id", "pattern", "{variable}_{rater}{replicate}"));
    free(text);
    return job;
}

Test(study, has_a_table_of_agreement_within_raters) {
    accord_job *job = run_with_replicates("edema_ann1,edema_ann2,edema_ben1,edema_ben2");
    const char *report = render_report(job, "markdown");
    EXPECT_WORDS(report, "# Inter-rater agreement: 1 variable");
    EXPECT_WORDS(report, "| edema | ann | 100 | 0.400 |");
    EXPECT_WORDS(report, "| edema | ben | 100 | 0.560 |");
    accord_job_free(job);
}

Test(study, of_one_rater_is_not_called_inter_rater) {
    accord_job *job = run_with_replicates("edema_ann1,edema_ann2,cyst_ann1,cyst_ann2");
    const char *report = render_report(job, "text");
    EXPECT_WORDS(report, "Intra-rater agreement: 2 variables (2 readings, 100 subjects)");
    EXPECT_NO_WORDS(report, "Inter-rater");
    accord_job_free(job);
}

Test(study, json_is_the_same_in_every_language) {
    accord_job *job = run_job("study", get_two_sites(), OPTIONS(ROLES, "by", "site"));
    char *english = strdup(render_report(job, "json"));
    EXPECT_WORDS(english, "multiple_comparisons");
    accord_job_set(job, "lang", "es");
    cr_expect_str_eq(render_report(job, "json"), english);
    free(english);
    accord_job_free(job);
}

Test(study, csv_names_a_row_by_its_variable_and_group) {
    accord_job *job = run_job("study", get_two_sites(), OPTIONS(ROLES, "by", "site"));
    EXPECT_WORDS(render_report(job, "csv"), "\"cyst — north\",\"Observed agreement\",0.96,");
    accord_job_free(job);
}

Test(study, counts_and_names_unmatched_identifiers) {
    static const char *const sources[][2] = {
        {"ann", "id,cyst\np1,no\np2,yes\np3,no\np4,yes\np5,no\n"},
        {"ben", "id,cyst\np3,yes\np1,no\np2,yes\n"}};
    accord_job *job = accord_job_new(NULL);
    accord_job_command(job, "study");
    accord_job_set(job, "id", "id");
    for (size_t i = 0; i < 2; i++) {
        accord_job_begin_source(job, sources[i][0]);
        accord_job_push_text(job, sources[i][1], strlen(sources[i][1]));
    }
    accord_job_finish(job);
    EXPECT_WORDS(render_report(job, "text"), "Identifiers that “ben” lacks (2): p4, p5.");
    EXPECT_WORDS(render_report(job, "json"),
                 "\"unmatched\": 2, \"unmatched_identifiers\": [ \"p4\", \"p5\" ]");
    accord_job_free(job);
}

static void expect_line_width(const char *text) {
    size_t width = 0;
    for (const char *at = text; *at; at++) {
        width = *at == '\n' ? 0 : width + ((*at & 0xC0) != 0x80);
        cr_assert_leq(width, LINE_WIDTH, "%.200s", at - LINE_WIDTH);
    }
}

Test(study, text_fits_the_terminal) {
    static const char *const languages[] = {"en", "fr", "es"};
    char *long_names = generate_variables(3);
    accord_job *jobs[] = {
        run_job("study", get_two_sites(),
                OPTIONS(ROLES, "by", "site", "interval", "both", "details", NULL, "for", "cyst",
                        "coefficient", "krippendorff")),
        run_job("study", long_names, OPTIONS(ROLES, "interval", "both", "pool", NULL))};
    for (size_t i = 0; i < 6; i++) {
        accord_job_set(jobs[i % 2], "lang", languages[i / 2]);
        expect_line_width(render_report(jobs[i % 2], "text"));
    }
    accord_job_free(jobs[0]);
    accord_job_free(jobs[1]);
    free(long_names);
}

Test(study, the_forest_plot_fits_a_phone) {
    accord_job *job =
        run_job("study", get_two_sites(), OPTIONS(ROLES, "by", "site", "figure-width", "300"));
    const char *fragment = render_report(job, "fragment");
    cr_expect_eq(count_occurrences(fragment, "<svg"), 2);
    cr_expect_eq(count_occurrences(fragment, "viewBox=\"0 0 300 "), 2);
    accord_job_free(job);
}

Test(study, the_forest_plot_has_a_limit_and_distinct_labels) {
    char *text = generate_variables(501);
    accord_job *job = run_job("study", text, OPTIONS(ROLES));
    const char *svg = render_report(job, "svg");
    cr_expect_eq(count_occurrences(svg, "<g data-result="), 500);
    EXPECT_WORDS(svg, "The first 500 rows of 501");
    cr_expect_eq(count_occurrences(svg, " 417 "), 1);
    accord_job_free(job);
    free(text);
}
