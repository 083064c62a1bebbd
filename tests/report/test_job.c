/* What accord.h promises about jobs. */
#include "reports.h"

#define RADIOGRAPHS "20 5\n10 15\n"

Test(job, a_failure_persists_and_has_a_location) {
    accord_job *job = run_job("icc", "a,b\n4,5\n6,oops\n", NULL);
    accord_error error = accord_job_error(job);
    cr_expect(error.status == ACCORD_REFUSED && error.line == 3 && error.column == 2);
    cr_expect_str_eq(error.option, "missing");
    cr_expect_eq(accord_job_push_text(job, "1,2\n", 4), ACCORD_REFUSED);
    cr_expect_null(accord_job_reserve(job, 4));
    cr_expect_null(accord_job_render(job, "text"));
    accord_job_set(job, "lang", "fr");
    cr_expect(strstr(accord_job_error(job).message, "Ligne 3, colonne 2"));
    accord_job_free(job);
}

Test(job, language_and_steps_change_after_the_results) {
    accord_job *job = run_job("kappa", RADIOGRAPHS, OPTIONS("steps", NULL));
    cr_expect(strstr(render_report(job, "text"), "Step by step"));
    accord_job_set(job, "lang", "fr");
    cr_expect(strstr(render_report(job, "text"), "Pas à pas"));
    accord_job_set(job, "steps", "no");
    cr_expect(!strstr(render_report(job, "text"), "Pas à pas"));
    accord_job_free(job);
}

Test(job, other_options_are_refused_after_input) {
    accord_job *job = run_job("kappa", RADIOGRAPHS, NULL);
    cr_expect_eq(accord_job_set(job, "level", "90"), ACCORD_REFUSED);
    accord_job_free(job);
}

Test(job, json_is_the_same_in_every_language) {
    accord_job *english = run_job("kappa", RADIOGRAPHS, NULL);
    accord_job *french = run_job("kappa", RADIOGRAPHS, OPTIONS("lang", "fr"));
    cr_expect_str_eq(render_report(english, "json"), render_report(french, "json"));
    accord_job_free(english);
    accord_job_free(french);
}

Test(job, there_is_no_report_without_results_or_in_an_unknown_format) {
    accord_job *job = accord_job_new(NULL);
    cr_expect_null(accord_job_render(job, "text"));
    cr_expect_eq(accord_job_push_text(job, "1 2\n", 4), ACCORD_REFUSED);
    accord_job_free(job);
    job = run_job("kappa", RADIOGRAPHS, NULL);
    cr_expect_null(accord_job_render(job, "pdf"));
    accord_job_free(job);
}

Test(job, a_form_names_options_by_their_labels) {
    accord_job *job = accord_job_new(&(accord_host){.form = true});
    accord_job_set(job, "level", "150");
    cr_expect(strstr(accord_job_error(job).message, "“Confidence level”"));
    accord_job_free(job);
}
