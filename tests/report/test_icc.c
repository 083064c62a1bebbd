/* The report on the intraclass correlation, through the job API. */
#include "reports.h"

#include <stdio.h>

/* Shrout and Fleiss (1979). The other inputs are invented. */
#define JUDGES "j1,j2,j3,j4\n9,2,5,8\n6,1,3,2\n8,4,6,8\n7,1,2,6\n10,5,6,9\n6,2,4,7\n"
#define READINGS                                                                                   \
    "id,rater,reading,value\n"                                                                     \
    "a,ann,1,10\na,ann,2,12\na,ben,1,14\na,ben,2,16\nb,ann,1,22\nb,ann,2,20\nb,ben,1,29\n"         \
    "b,ben,2,27\nc,ann,1,30\nc,ann,2,32\nc,ben,1,31\nc,ben,2,33\n"

/* The report in `format`, which lasts until the next call. */
static const char *render_icc(const char *text, const char *format, const char *const *options) {
    static char copy[1 << 16];
    accord_job *job = run_job("icc", text, options);
    cr_assert_lt(snprintf(copy, sizeof copy, "%s", render_report(job, format)), (int)sizeof copy);
    accord_job_free(job);
    return copy;
}

/* 40 subjects whose two values are `origin` plus the level times and over 1.1: their logarithms
 * differ by 2 log(1.1), in alternating directions, if `origin` is 0. */
static const char *format_proportional_errors(double origin) {
    static char text[2048];
    int length = sprintf(text, "rater1,rater2\n");
    for (int level = 1; level <= 40; level++) {
        double factor = level % 2 ? 1.1 : 1 / 1.1;
        length +=
            sprintf(text + length, "%.6f,%.6f\n", origin + level * factor, origin + level / factor);
    }
    return text;
}

Test(icc_report, the_steps_reach_the_published_mean_squares_from_the_means) {
    const char *text = render_icc(JUDGES, "text", OPTIONS("layout", "wide", "steps", NULL));
    EXPECT_WORDS(text, "Those means are 6.000; 3.000; 6.500; 4.000; 7.500; 4.750.");
    EXPECT_WORDS(text, "Those means are 7.667; 2.500; 4.333; 6.667.");
    EXPECT_WORDS(text, "56.21 / 5 = 11.24");
    EXPECT_WORDS(text, "97.46 / 3 = 32.49");
}

Test(icc_report, the_methods_describe_only_the_intervals_cited) {
    const char *text =
        render_icc(JUDGES, "text", OPTIONS("layout", "wide", "interval", "calibrated"));
    EXPECT_WORDS(text, "The calibrated interval uses the modified large-sample method");
    EXPECT_NO_WORDS(text, "uses Satterthwaite's approximation");
    text = render_icc(JUDGES, "text", OPTIONS("layout", "wide", "interval", "classical"));
    EXPECT_WORDS(text, "uses Satterthwaite's approximation");
    EXPECT_NO_WORDS(text, "modified large-sample method");
}

Test(icc_report, a_retest_design_names_case_3a) {
    const char *text = render_icc(JUDGES, "text", OPTIONS("layout", "wide", "design", "retest"));
    EXPECT_WORDS(text, "ICC(A,1), two-way mixed, absolute agreement: 0.290");
    EXPECT_WORDS(text, "on 6 subjects and 4 occasions");
    EXPECT_WORDS(text, "case 3A");
}

/* The SEM of the logarithms is 2 log(1.1) sqrt(20/39) in model 3. */
Test(icc_report, a_growing_error_adds_the_ratio_scale) {
    const char *input = format_proportional_errors(0);
    const char *text = render_icc(input, "text", OPTIONS("layout", "wide", "model", "3"));
    EXPECT_WORDS(text, "the within-subject coefficient of variation is 13.7%");
    EXPECT_WORDS(text, "the minimal detectable change was a ratio of 1.46");
    EXPECT_WORDS(render_icc(input, "json", OPTIONS("layout", "wide")), "\"growing_error\"");
    text = render_icc(input, "text", OPTIONS("layout", "wide", "model", "3", "ratio", NULL));
    EXPECT_WORDS(text, "Within-subject coefficient of variation: 13.7%");
    EXPECT_NO_WORDS(text, "The error grows");
}

Test(icc_report, a_negative_value_leaves_the_warning_without_a_ratio) {
    const char *text =
        render_icc(format_proportional_errors(-1), "text", OPTIONS("layout", "wide"));
    EXPECT_WORDS(text, "The error grew with the size of the measurement");
    EXPECT_NO_WORDS(text, "coefficient of variation");
}

/* The mean squares are 349, 48, 9 and 2, so the variances are 85, 6.5, 3.5 and 2. */
Test(icc_report, replicates_give_both_reliabilities) {
    const char *text =
        render_icc(READINGS, "text",
                   OPTIONS("id", "id", "rater", "rater", "replicate", "reading", "value", "value"));
    EXPECT_WORDS(text, "the inter-rater ICC was 0.876");
    EXPECT_WORDS(text, "the intra-rater ICC was 0.979");
    EXPECT_WORDS(text, "The repeatability coefficient was 3.92");
}

Test(icc_report, anonymous_raters_lead_with_model_1_and_refuse_another) {
    EXPECT_WORDS(
        render_icc(READINGS, "text", OPTIONS("id", "id", "rater", "none", "value", "value")),
        "ICC(1,1), one-way random");
    accord_job *job = run_job("icc", READINGS,
                              OPTIONS("id", "id", "rater", "none", "value", "value", "model", "3"));
    EXPECT_WORDS(accord_job_error(job).message, "needs to know who made each measurement");
    accord_job_free(job);
}
