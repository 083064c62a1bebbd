/* Comparisons of methods through a job. */
#include "jobs.h"

#include <math.h>

#define REPLICATES "compare --id id --replicate replicate"

/* Bland and Altman (2007): cardiac output of 12 patients, by ventriculography and by impedance. */
static const char cardiac_outputs[] =
    "id,replicate,RV,IC\n1,1,7.83,6.57\n1,2,7.42,5.62\n1,3,7.89,6.9\n1,4,7.12,6.57\n"
    "1,5,7.88,6.35\n2,1,6.16,4.06\n2,2,7.26,4.29\n2,3,6.71,4.26\n2,4,6.54,4.09\n3,1,4.75,4.71\n"
    "3,2,5.24,5.5\n3,3,4.86,5.08\n3,4,4.78,5.02\n3,5,6.05,6.01\n3,6,5.42,5.67\n4,1,4.21,4.14\n"
    "4,2,3.61,4.2\n4,3,3.72,4.61\n4,4,3.87,4.68\n4,5,3.92,5.04\n5,1,3.13,3.03\n5,2,2.98,2.86\n"
    "5,3,2.85,2.77\n5,4,3.17,2.46\n5,5,3.09,2.32\n5,6,3.12,2.43\n6,1,5.92,5.9\n6,2,6.42,5.81\n"
    "6,3,5.92,5.7\n6,4,6.27,5.76\n7,1,7.13,5.09\n7,2,6.62,4.63\n7,3,6.58,4.61\n7,4,6.93,5.09\n"
    "8,1,4.54,4.72\n8,2,4.81,4.61\n8,3,5.11,4.36\n8,4,5.29,4.2\n8,5,5.39,4.36\n8,6,5.57,4.2\n"
    "9,1,4.48,3.17\n9,2,4.92,3.12\n9,3,3.97,2.96\n10,1,4.22,4.35\n10,2,4.65,4.62\n"
    "10,3,4.74,3.16\n10,4,4.44,3.53\n10,5,4.5,3.53\n11,1,6.78,7.2\n11,2,6.07,6.09\n"
    "11,3,6.52,7.0\n11,4,6.42,7.1\n11,5,6.41,7.4\n11,6,5.76,6.8\n12,1,5.06,4.5\n12,2,4.72,4.2\n"
    "12,3,4.9,3.8\n12,4,4.8,3.8\n12,5,4.9,4.2\n12,6,5.1,4.5\n";

static void expect_reported(accord_job *job, const char *object, const char *key, double expected) {
    cr_expect_float_eq(get_reported(job, object, key), expected, 1e-9, "%s %s", object, key);
}

static bool report_contains(accord_job *job, const char *format, const char *text) {
    const char *report = accord_job_render(job, format);
    cr_assert(report, "%s", accord_job_error(job).message);
    return strstr(report, text);
}

/* Zou's (2013) formulas, computed apart from Accord. */
Test(compare, repeated_pairs_count_as_their_subjects) {
    accord_job *job = run_job(REPLICATES " --acceptable 3", cardiac_outputs);
    expect_reported(job, NULL, "subjects", 12);
    expect_reported(job, "bias", "estimate", 0.7092361111111111);
    expect_reported(job, NULL, "sd", 1.0235246107922769);
    expect_reported(job, "lower_limit", "ci_lower", -2.6629112123281056);
    expect_reported(job, "upper_limit", "ci_lower", 1.9795055351836588);
    cr_expect(report_contains(job, "json", "\"verdict\": \"inconclusive\""));
    cr_expect(report_contains(job, "json", "unequal_replicates"));
    accord_job_free(job);

    job = run_job(REPLICATES " --pairing exchangeable", cardiac_outputs);
    expect_reported(job, NULL, "sd", 1.0518506032198358);
    expect_reported(job, "lower_limit", "ci_upper", -0.6283340877709943);
    expect_reported(job, "upper_limit", "ci_upper", 4.117617663035582);
    accord_job_free(job);
}

/* The subjects' mean differences are 1, 3 and 8 in group x, and 2 and 6 in group y. Subject 0 has
 * one method, and subject 3 lacks a first replicate. */
Test(compare, a_subject_needs_no_first_replicate) {
    const char *text =
        "id,replicate,site,A,B\n0,1,x,9,\n1,1,x,11,10\n1,2,x,13,12\n2,1,x,22,20\n"
        "2,2,x,25,21\n3,1,x,30,\n3,2,x,39,31\n4,1,y,42,40\n4,2,y,43,41\n5,1,y,56,50\n";
    accord_job *job = run_job(REPLICATES " --columns A,B", text);
    expect_reported(job, NULL, "subjects", 5);
    expect_reported(job, "bias", "estimate", 4);
    cr_expect(report_contains(job, "json", "unpaired_readings\": 1"));
    accord_job_free(job);
    job = run_job(REPLICATES " --columns A,B --by site", text);
    expect_reported(job, "differences", "se", sqrt(5.0 / 4 * (26.0 / 9 + 8.0 / 4)));
    accord_job_free(job);
}

Test(compare, each_method_is_compared_with_the_reference) {
    const char *text = "gold,A,B\n10,11,8\n20,22,17\n30,33,29\n40,42,38\n";
    accord_job *job = run_job("compare --columns 1-3 --reference gold --regression deming", text);
    expect_reported(job, "bias", "estimate", 2);
    cr_expect(get_reported(job, "regression", "estimate") > 1);
    cr_expect(report_contains(job, "text", "(B − gold) was -2.0"));
    cr_expect_not(report_contains(job, "text", "A − B"));
    accord_job_free(job);
    job = run_job("compare --columns 1-3 --reference gold,A,B", text);
    expect_error(job, "too_few_raters", 0);
    accord_job_free(job);
}

/* The first method is 1.25 times the second, or 0.8 times, in turn. */
Test(compare, an_error_that_grows_is_also_given_as_ratios) {
    Buffer text = {0};
    buffer_append_string(&text, "A,B\n");
    for (int i = 1; i <= 200; i++)
        buffer_printf(&text, "%d,%d\n", i * (i % 2 ? 25 : 16), i * 20);
    accord_job *job = run_job("compare --columns A,B", buffer_get_string(&text));
    expect_reported(job, "ratio_scale", "sd", log(1.25) * sqrt(200.0 / 199));
    cr_expect(report_contains(job, "json", "growing_error"));
    cr_expect(report_contains(job, "text", "Limits as ratios: 0.645 to 1.550"));
    accord_job_free(job);
    buffer_free(&text);
}

/* SciPy 1.17.1 ends the upper limit's classical interval at 7.6, and the calibrated one at 26.6. */
Test(compare, the_verdict_uses_the_calibrated_interval) {
    static const double differences[] = {0.1, 0.2, 0.2, 0.3, 0.4, 0.4, 0.5, 0.7, 0.8,
                                         0.9, 1.1, 1.3, 1.6, 2,   2.7, 4.1, 7.9};
    Buffer text = {0};
    buffer_append_string(&text, "A,B\n");
    for (size_t i = 0; i < LENGTH(differences); i++) {
        double level = 50.5 + (double)(i * 7 % 17);
        buffer_printf(&text, "%.1f,%.1f\n", level + differences[i], level);
    }
    accord_job *job =
        run_job("compare --acceptable 10 --interval classical", buffer_get_string(&text));
    cr_expect(report_contains(job, "json", "\"verdict\": \"inconclusive\""));
    cr_expect(report_contains(job, "json", "verdict_depends_on_interval"));
    cr_expect(report_contains(job, "json", "non_normal_differences"));
    cr_expect(report_contains(job, "markdown", "rests on the calibrated intervals"));
    accord_job_free(job);
    buffer_free(&text);
}
