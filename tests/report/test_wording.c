/* Which interval a report cites, how it grades it, and its notes. */
#include "reports.h"

/* Shrout and Fleiss (1979): ICC(3,1) is 0.715, from 0.342 to 0.946. */
#define JUDGES "p,q,r,s\n9,2,5,8\n6,1,3,2\n8,4,6,8\n7,1,2,6\n10,5,6,9\n6,2,4,7\n"
/* Kappa is 0.400, from 0.151 to 0.649. */
#define RADIOGRAPHS "20 5\n10 15\n"

static const char *find_paper_text(accord_job *job) {
    const char *section = strstr(render_report(job, "text"), "For your paper");
    cr_assert(section);
    return section;
}

Test(wording, an_icc_is_graded_by_its_interval) {
    accord_job *job = run_job("icc", JUDGES, OPTIONS("model", "3", "interval", "classical"));
    EXPECT_WORDS(find_paper_text(job),
                 "0.715 (95% CI: 0.342 to 0.946), which indicates poor to excellent reliability");
    accord_job_free(job);
}

Test(wording, the_interval_option_chooses_what_a_paper_cites) {
    static const struct {
        const char *choice;
        bool has_classical, has_calibrated;
    } cases[] = {{"classical", true, false}, {"calibrated", false, true}, {"both", true, true}};
    for (size_t i = 0; i < 3; i++) {
        accord_job *job = run_job("kappa", RADIOGRAPHS, OPTIONS("interval", cases[i].choice));
        EXPECT_WORDS(render_report(job, "text"), "as set by --interval");
        const char *text = find_paper_text(job);
        cr_expect_eq(contains_words(text, "95% CI: 0.151 to 0.649"), cases[i].has_classical);
        cr_expect_eq(contains_words(text, "calibrated 95% CI:"), cases[i].has_calibrated);
        accord_job_free(job);
    }
}

Test(wording, one_sentence_says_which_interval_to_cite) {
    static const char *const cases[][2] = {{"2000 500\n900 1500\n", "Cite the first interval"},
                                           {"9 1\n0 10\n", "Cite both intervals"},
                                           {"10 0\n0 10\n", "Cite the calibrated interval"}};
    for (size_t i = 0; i < 3; i++) {
        accord_job *job = run_job("kappa", cases[i][0], NULL);
        const char *text = render_report(job, "text");
        EXPECT_WORDS(text, cases[i][1]);
        cr_expect_eq(count_occurrences(text, "Cite "), 1);
        accord_job_free(job);
    }
}

Test(wording, a_caution_reaches_the_paper_and_json) {
    accord_job *job = run_job("kappa", "10 0\n0 10\n", NULL);
    EXPECT_WORDS(find_paper_text(job), "No classical interval could be computed");
    accord_job_set(job, "lang", "fr");
    EXPECT_WORDS(
        render_report(job, "json"),
        "\"code\": \"undefined_interval\", \"text\": \"Cohen's kappa: there is no classical");
    accord_job_free(job);
}

Test(wording, french_results_start_with_the_coefficient) {
    accord_job *job = run_job("kappa", RADIOGRAPHS, OPTIONS("lang", "fr"));
    EXPECT_WORDS(render_report(job, "text"), "Le kappa de Cohen était de 0,400");
    accord_job_free(job);
}
