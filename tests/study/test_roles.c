/* The options that select, merge and repeat ratings. Expected values are exact arithmetic: the
 * table 3 1 / 1 3 has a kappa of 1/2. */
#include "jobs.h"

#define ROWS "1,y,y\n2,y,y\n3,y,y\n4,y,n\n5,n,y\n6,n,n\n7,n,n\n8,n,n\n"
#define WIDE "id,A,B\n" ROWS

static void expect_half(accord_job *job) {
    cr_expect_float_eq(get_reported(job, "cohen", "estimate"), 0.5, 1e-12);
    cr_expect_eq(get_reported(job, NULL, "subjects"), 8);
    accord_job_free(job);
}

Test(roles, options_on_values_settle_the_ratings) {
    expect_half(run_job("kappa --where id!=9,10", WIDE "9,y,n\n10,y,n\n"));
    expect_half(run_job("kappa --skip-lines 2-3,12", "id,A,B\n\"junk\nx\n" ROWS "9,y,n\n"));
    expect_half(
        run_job("kappa --recode oui=y,non=n",
                "id,A,B\n1,y,oui\n2,y,y\n3,oui,y\n4,y,non\n5,n,y\n6,n,n\n7,n,n\n8,non,n\n"));
    expect_half(
        run_job("kappa --blank n", "id,A,B\n1,y,y\n2,y,y\n3,y,y\n4,y,\n5,,y\n6,,\n7,,\n8,,\n"));
    expect_half(run_job("kappa --duplicates first", WIDE "1,n,y\n"));
    expect_half(run_job("kappa --duplicates last", "id,A,B\n1,n,y\n" ROWS));
}

Test(roles, a_composite_identifier_keeps_its_parts_apart) {
    expect_half(run_job("kappa --id p,l --columns A,B",
                        "p,l,A,B\n1,11,y,y\n11,1,y,y\n1 / 2,3,y,y\n1,2 / "
                        "3,y,n\n2,1,n,y\n2,2,n,n\n3,1,n,n\n3,2,n,n\n"));
}

Test(roles, a_repeated_subject_is_refused_wherever_it_stands) {
    static const size_t row_counts[] = {8, 3000, 150000};
    for (size_t i = 0; i < LENGTH(row_counts); i++) {
        Buffer text = {0};
        buffer_append_string(&text, "id,A,B\n");
        for (size_t row = 0; row < row_counts[i]; row++)
            buffer_printf(&text, "Case-number-%zu,%c,%c\n", row, "yn"[row / 4 % 2],
                          "yyynynnn"[row % 8]);
        buffer_printf(&text, "case-number-%zu,y,n\n", row_counts[i] - 2);
        accord_job *job = run_job("kappa --id id", buffer_get_string(&text));
        expect_error(job, "repeated_subject", row_counts[i] + 2);
        accord_job *retried = run_remedy(job, 0, text.data);
        cr_expect_float_eq(get_reported(retried, "cohen", "estimate"), 0.5, 1e-12);
        cr_expect_eq(get_reported(retried, NULL, "subjects"), row_counts[i]);
        accord_job_free(retried);
        accord_job_free(job);
        buffer_free(&text);
    }
}

Test(roles, a_key_that_is_missing_is_refused) {
    static const char *const texts[] = {"s,r,v\n1,A,y\n1,B,y\n2,A,n\n2,B,n\n3,NA,y\n",
                                        "s,r,v\n1,A,y\n1,B,y\n2,A,n\n2,B,n\n,B,y\n"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        accord_job *job = run_job("kappa --id s --rater r --value v", texts[i]);
        expect_error(job, i ? "missing_key" : "placeholder_key", 6);
        accord_job *retried = run_remedy(job, 0, texts[i]);
        cr_expect_eq(get_reported(retried, "cohen", "estimate"), 1);
        accord_job_free(retried);
        accord_job_free(job);
    }
}

Test(roles, sources_are_joined_by_identifier) {
    static const char *const texts[] = {"id,v\n1,y\n2,y\n3,y\n4,y\n5,n\n6,n\n7,n\n8,n\nP9,y\n",
                                        "v;id\nn;8\nn;7\nn;6\ny;5\nn;4\ny;3\ny;2\ny;1.0\n"};
    accord_job *job = create_job("kappa --id id");
    for (size_t i = 0; i < LENGTH(texts); i++) {
        accord_job_begin_source(job, i ? "ben" : "ann");
        accord_job_push_text(job, texts[i], strlen(texts[i]));
    }
    cr_assert_eq(accord_job_finish(job), ACCORD_OK, "%s", accord_job_error(job).message);
    cr_expect(strstr(accord_job_render(job, "text"), "P9"));
    expect_half(job);
}

Test(roles, one_bad_variable_does_not_cost_the_others) {
    static const char text[] =
        "id,ok_A,ok_B,mm_A,mm_B\n1,y,y,1.5,1.5\n2,y,y,2.5,2.5\n3,y,y,3.5,n/d\n4,y,n,4.5,4.5\n"
        "5,n,y,5.5,5.5\n6,n,n,6.5,6.5\n7,n,n,7.5,7.5\n8,n,n,8.5,8.5\n";
    accord_job *job = run_job("study --id id --pattern {variable}_{rater} --complete-only", text);
    cr_expect_eq(accord_job_get_outcome(job), ACCORD_OUTCOME_PARTIAL);
    cr_assert(accord_job_select_result(job, 1));
    expect_error(job, "invalid_number", 4);
    accord_remedy remedy;
    cr_assert(accord_job_get_remedy(job, 0, &remedy));
    cr_expect_str_eq(remedy.changes->variable, "mm");
    accord_job *retried = run_remedy(job, 0, text);
    cr_expect_float_eq(get_reported(retried, "icc2", "estimate"), 1, 1e-12);
    accord_job_free(retried);
    cr_assert(accord_job_select_result(job, 0));
    expect_half(job);
}

Test(roles, a_study_finds_late_that_integers_are_measurements) {
    Buffer text = {0};
    buffer_append_string(&text, "A,B\n");
    for (size_t row = 0; row < 60000; row++) {
        size_t value = row < 59000 ? row % 8 : row % 14;
        buffer_printf(&text, "%zu,%zu\n", value, value + row / 8 % 2);
    }
    accord_job *study = run_job("study --columns A,B", buffer_get_string(&text));
    accord_job *icc = run_job("icc --columns A,B", text.data);
    cr_expect_float_eq(get_reported(study, "icc2", "estimate"),
                       get_reported(icc, "icc2", "estimate"), 1e-12);
    accord_job_free(study);
    accord_job_free(icc);
    buffer_free(&text);
}

Test(roles, a_misspelt_variable_is_refused) {
    accord_job *job = run_job("study --pattern {variable}_{rater} --for okk --weights linear",
                              "id,ok_A,ok_B\n" ROWS);
    expect_error(job, "unknown_variable", 0);
    accord_job_free(job);
}

Test(roles, stored_numbers_keep_their_bits) {
    accord_job *job = create_job("compare --columns 1,2 --header no");
    for (uint64_t line = 1; line <= 4; line++)
        accord_job_push_values(
            job,
            (accord_value[]){{.number = 8 * (double)line + 0x1p-44}, {.number = 8 * (double)line}},
            2, line);
    accord_job_finish(job);
    cr_expect_eq(get_reported(job, "bias", "estimate"), 0x1p-44);
    accord_job_free(job);
}

static bool count_down(void *context) {
    return --*(int *)context < 0;
}

Test(roles, a_host_can_interrupt) {
    int remaining_polls = 1;
    accord_job *job = create_job("kappa");
    accord_job_set_interrupt(job, count_down, &remaining_polls);
    accord_job_push_text(job, WIDE, strlen(WIDE));
    cr_expect_neq(accord_job_finish(job), ACCORD_OK);
    expect_error(job, "interrupted", 0);
    accord_job_free(job);
}
