/* After a refusal, a form still needs the columns and the first rows. */
#include "jobs.h"

#include <criterion/criterion.h>
#include <string.h>

Test(preview, survives_a_refusal) {
    static const struct {
        const char *line, *text;
    } cases[] = {
        {"icc", "N\xB0;A;B\n1;77;3\n2;3;4\n"},
        {"icc", "A,B\n77,2\n3,\"4\n5,6\n"},
        {"icc", "1,2,3\n77,22,20\n14,15,14\n"},
        {"icc", "A,B\n77,x\n3,4\n"},
        {"icc --columns A,Z", "A,B\n77,1\n3,4\n"},
        {"icc --transpose", "A,77,1,5\nB,3\nC,1,2,3\n"},
        {"kappa --layout table", "77 5 3\n10 15 2\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        accord_job *job = create_job_from_line(cases[i].line, NULL);
        accord_job_push_text(job, cases[i].text, strlen(cases[i].text));
        cr_expect_eq(accord_job_finish(job), ACCORD_REFUSED, "%s", cases[i].text);
        const char *preview = accord_job_render(job, "preview");
        cr_expect(strstr(preview, "\"77\"") &&
                      find_json_number(preview, "columns", "position") == 1,
                  "%s: %s", cases[i].text, preview);
        accord_job_free(job);
    }
}

Test(preview, lists_the_categories_that_need_an_order) {
    const char text[] = "A,B\nlow,low\nhigh,low\nhigh,high\n";
    accord_job *job = create_job_from_line("kappa --weights linear", NULL);
    push_as_rows(job, text, strlen(text), ',');
    cr_expect_eq(accord_job_finish(job), ACCORD_REFUSED);
    const char *categories = strstr(accord_job_render(job, "preview"), "\"categories\"");
    cr_expect(strstr(categories, "\"high\"") && strstr(categories, "\"ordered\": false"), "%s",
              categories);
    accord_job_free(job);
}
