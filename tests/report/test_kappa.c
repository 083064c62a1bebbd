/* The report on categories, through the job API. The data are invented. */
#include "reports.h"

#include <stdio.h>

/* On a scale a, b, c: S3 and S5 have three different ratings, and S2 and S6 two. */
#define PANEL                                                                                      \
    "id,note,ann,ben,cleo\nS1,x,a,a,a\nS2,=1+1,a,a,c\nS3,y,a,b,c\nS4,z,b,b,b\nS5,w,c,b,a\n"        \
    "S6,v,b,c,c\nS7,u,c,c,c\n"
#define PANEL_ROLES "id", "id", "columns", "ann,ben,cleo"

Test(kappa, disagreements_come_worst_first_and_keep_texts_as_text) {
    accord_job *job =
        run_job("kappa", PANEL, OPTIONS(PANEL_ROLES, "disagreements", "list.csv", "keep", "note"));
    cr_expect_str_eq(render_report(job, "disagreements"),
                     "\"id\",\"ann\",\"ben\",\"cleo\",\"Majority\",\"Disagreement\",\"note\"\r\n"
                     "\"S3\",\"a\",\"b\",\"c\",,1,\"y\"\r\n"
                     "\"S5\",\"c\",\"b\",\"a\",,1,\"w\"\r\n"
                     "\"S2\",\"a\",\"a\",\"c\",\"a\",0.666666666667,\"'=1+1\"\r\n"
                     "\"S6\",\"b\",\"c\",\"c\",\"c\",0.666666666667,\"v\"\r\n");
    EXPECT_WORDS(render_report(job, "disagreements-json"),
                 "\"S2\", \"a\", \"a\", \"c\", \"a\", 0.666666666667, \"=1+1\"");
    accord_job_free(job);
}

/* With linear weights, S2, S3 and S5 all have a mean distance of 2/3, and S6 of 1/3. */
Test(kappa, weighted_disagreements_tie_in_input_order) {
    accord_job *job =
        run_job("kappa", PANEL, OPTIONS(PANEL_ROLES, "weights", "linear", "categories", "a,b,c"));
    const char *json = strstr(render_report(job, "json"), "\"disagreements\"");
    cr_assert(json);
    cr_expect(strstr(json, "S2") < strstr(json, "S3") && strstr(json, "S3") < strstr(json, "S5") &&
              strstr(json, "S5") < strstr(json, "S6"));
    cr_expect_eq(count_occurrences(json, "\"subject\""), 4);
    EXPECT_WORDS(render_report(job, "markdown"), "Pairs of raters (linear weights)");
    accord_job_free(job);
}

Test(kappa, the_worst_ten_are_found_anywhere_in_the_input) {
    char text[2048] = "id,A,B,C\n";
    for (int subject = 1; subject <= 80; subject++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "S%d,%s\n", subject,
                       subject == 79 ? "a,b,c"
                       : subject % 2 ? "a,a,b"
                                     : "c,c,c");
    accord_job *job = run_job("kappa", text, NULL);
    const char *json = strstr(render_report(job, "json"), "\"disagreements\"");
    EXPECT_WORDS(json, "\"disagreements\": [ { \"subject\": \"S79\"");
    EXPECT_WORDS(json, "\"S17\"");
    cr_expect_eq(count_occurrences(json, "\"subject\""), 10);
    accord_job_free(job);
}

Test(kappa, a_composite_key_is_listed_by_its_columns) {
    accord_job *job = run_job("kappa", "p,l,A,B\nP / 1,/x,a,b\nP2,1,a,a\nP2,2,b,b\nP3,1,b,b\n",
                              OPTIONS("id", "p,l", "disagreements", "list.csv"));
    EXPECT_WORDS(render_report(job, "disagreements"), "\"P / 1\",\"/x\",\"a\",\"b\",,1");
    accord_job_free(job);
}

/* Of the reference's 25 "yes", the other rater finds 20; of its 25 "no", 15. */
Test(kappa, sensitivity_does_not_depend_on_the_order_of_the_labels) {
    static const char *const tables[] = {",yes,no\nyes,20,5\nno,10,15\n",
                                         ",no,yes\nno,15,10\nyes,5,20\n", "20,5\n10,15\n"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        accord_job *job = run_job("kappa", tables[i], OPTIONS("reference", "1", "layout", "table"));
        const char *text = render_report(job, "text");
        EXPECT_WORDS(text, "sensitivity was 80%");
        EXPECT_WORDS(text, "specificity 60%");
        accord_job_free(job);
    }
}

Test(kappa, a_reference_is_found_by_name_or_position_or_refused) {
    static const struct {
        const char *reference, *expected;
    } cases[] = {{"ANN,2", "Within the reference panel (ann and ben)"},
                 {"dan", "“dan”, which is not one of: ann, ben, cleo"},
                 {"4", "“4”, which is not one of"},
                 {"ann,ben,cleo", "names every rater"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        accord_job *job =
            run_job("kappa", PANEL, OPTIONS(PANEL_ROLES, "reference", cases[i].reference));
        cr_expect_eq(accord_job_error(job).status, i ? ACCORD_REFUSED : ACCORD_OK);
        const char *text = i ? accord_job_error(job).message : render_report(job, "text");
        EXPECT_WORDS(text, cases[i].expected);
        accord_job_free(job);
    }
}

/* Three raters always agree, so without the fourth, who is right half the time, kappa is 1. */
Test(kappa, an_outlying_rater_reaches_the_report_the_paper_and_the_notes) {
    char text[1024] = "ann,ben,cleo,dan\n";
    for (int i = 0; i < 10; i++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "a,a,a,a\na,a,a,b\nb,b,b,a\nb,b,b,b\n");
    accord_job *job = run_job("kappa", text, NULL);
    const char *report = render_report(job, "text");
    EXPECT_WORDS(report, "dan pulls the agreement down");
    EXPECT_WORDS(report, "without dan, Fleiss's kappa was 1.000");
    EXPECT_WORDS(render_report(job, "json"), "\"outlier_rater\"");
    accord_job_free(job);

    job = run_job("kappa", PANEL, OPTIONS(PANEL_ROLES));
    EXPECT_NO_WORDS(render_report(job, "text"), "pulls");
    accord_job_free(job);
}

/* For the first cell, e = (25 + 30)/100 and U = 1 - 0.4 - 2 (0.6)(0.05/0.5). */
Test(kappa, the_steps_give_the_terms_of_the_variance) {
    accord_job *job = run_job("kappa", ",yes,no\nyes,20,5\nno,10,15\n", OPTIONS("steps", NULL));
    const char *text = render_report(job, "text");
    EXPECT_WORDS(text, "yes / yes 20 1.0000 0.5500 0.4800");
    EXPECT_WORDS(text, "√(40.32 / 50²) = 0.1270");
    accord_job_free(job);
}

/* Krippendorff (2011) gives 0.815 for these data. */
Test(kappa, ordinal_alpha_is_graded_by_krippendorffs_thresholds) {
    accord_job *job = run_job("kappa",
                              "A,B,C,D\n1,1,,1\n2,2,3,2\n3,3,3,3\n3,3,3,3\n2,2,2,2\n1,2,3,4\n4,4,4,"
                              "4\n1,1,2,1\n2,2,2,2\n,5,5,5\n,,1,1\n,3,,\n",
                              OPTIONS("coefficient", "alpha", "weights", "ordinal"));
    EXPECT_WORDS(render_report(job, "text"),
                 "Krippendorff's alpha, ordinal metric: 0.815 (reliable agreement)");
    accord_job_free(job);
}
