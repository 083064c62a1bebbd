/* Fails each allocation of a job in turn. The job must then say that memory ran out, or give
 * exactly what it gives when none fails, and must free all that it took. The data are invented. */
#include "faults.h"
#include "sniff/jobs.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define MEASURES                                                                                   \
    "Mars\n\nsujet;Lecteur;;\n;A;B;C\n1;21,5;22,0;20,9\n2;14,2;;14,0\n3;30,8;29,6;31,2\n"          \
    "4;18,0;NA;17,1\n5;25,3;26,4;25,0\n6;11,7;11,2;12,1\n\nSource : aucune\n"
#define GRADES                                                                                     \
    "A,B,C\nbas,Bas,\"haut\"\nhaut,haut,haut\nbas,\"\"\"?\"\"\",bas\nhaut,haut,bas\nbas,,bàs\n"
#define CLEAN_GRADES "A,B,C\nbas,Bas,haut\nhaut,haut,haut\nbas,,bas\nhaut,haut,bas\n"
#define TABLE ";;B;;Total\n;;oui;non;\nA;oui;20;5;25\n;non;10;15;25\nTotal;;30;20;50\n"
#define STUDY                                                                                      \
    "id,site,grade_a,grade_b,size_a,size_b\n1,n,1,1,10.5,11\n2,n,2,2,14,13.5\n3,n,3,2,9,9.5\n4,n," \
    "1,2,12,12.5\n5,s,3,3,20,18.5\n6,s,1,1,15,16\n7,s,2,3,8,8.5\n"
#define LONG "subject,rater,value\n1,A,1\n1,B,2\n2,a,2\n2,B,2\n3,A,3\n3,B,3\n3,C,1\n4,C,1\n4,A,1\n"

typedef struct {
    const char *line, *text;
    const char *repeated; /* rows added until the input is longer than the sample */
    bool as_rows;
    size_t step; /* allocations to pass over between two that fail, where they are thousands */
} Scenario;

static void push_input(accord_job *job, const Scenario *scenario) {
    if (scenario->as_rows) {
        accord_job_label_value(job, 0, 1, "low");
        accord_job_label_value(job, 1, 1, "low");
        push_as_rows(job, scenario->text, strlen(scenario->text), ',');
    } else if (scenario->text) {
        accord_job_push_text(job, scenario->text, strlen(scenario->text));
    }
    for (size_t i = 0; scenario->repeated && i < 400; i++)
        accord_job_push_text(job, scenario->repeated, strlen(scenario->repeated));
}

static size_t calls_before_render;

/* Writes the report or the refusal; false if memory ran out. */
static bool run_scenario(const Scenario *scenario, const char *format, char *out, size_t capacity) {
    accord_job *job = create_job_from_line(scenario->line, NULL);
    if (!job)
        return false;
    push_input(job, scenario);
    accord_status status = accord_job_finish(job);
    calls_before_render = faults.calls;
    const char *text = status == ACCORD_NO_MEMORY ? NULL : accord_job_render(job, format);
    bool has_answer = text != NULL;
    if (!text) {
        accord_error error = accord_job_error(job);
        cr_assert(error.status && *error.message, "%s: no %s, and no error", scenario->line,
                  format);
        text = error.message;
        has_answer = error.status == ACCORD_REFUSED && !strstr(text, "memory") &&
                     strcmp(format, "preview") != 0;
    }
    cr_assert_lt((size_t)snprintf(out, capacity, "%s", text), capacity);
    accord_job_free(job);
    return has_answer;
}

/* What comes before rendering is the same in every format, so it is failed in JSON only: each
 * allocation alone, and then with all that follow it. */
static void fail_each_allocation(const Scenario *scenario, const char *format) {
    static char expected[1 << 18];
    static char actual[sizeof expected];
    faults = (Faults){0};
    cr_assert(run_scenario(scenario, format, expected, sizeof expected));
    size_t calls = faults.calls;
    cr_assert_gt(calls, 0);
    bool is_first_format = strcmp(format, "json") == 0;
    for (size_t attempt = is_first_format ? 0 : 2 * calls_before_render; attempt < 2 * calls;
         attempt += (is_first_format ? 1 : 2) + 2 * scenario->step) {
        faults = (Faults){.failing = 1 + attempt / 2, .lasting = attempt % 2};
        bool has_answer = run_scenario(scenario, format, actual, sizeof actual);
        Faults seen = faults;
        faults.failing = 0;
        if (has_answer && strcmp(actual, expected) != 0)
            cr_expect_fail("%s as %s, failing allocation %zu: %.300s", scenario->line, format,
                           seen.failing, actual);
        if (seen.live)
            cr_expect_fail("%s as %s, failing allocation %zu: a leak", scenario->line, format,
                           seen.failing);
    }
}

Test(allocation, every_layout_and_refusal) {
    static const Scenario scenarios[] = {
        {"kappa", .text = TABLE},
        {"kappa", .text = GRADES},
        {"kappa", .text = LONG},
        {"kappa --weights linear --categories a,b,c --layout counts",
         .text = "a,b,c\n3,0,0\n1,2,0\n0,1,2\n"},
        {"kappa --count n --missing 9,x", .text = "a,b,n\n1,1,20\n1,2,5\n2,1,9\n2,2,15\n9,2,1\n"},
        {"kappa --matrix ,1,2\n1,1,.5\n2,.5,1",
         .text = "Reader 1   Reader 2\n1    1\n1    2\n2    2\n"},
        {"kappa --transpose --columns A,B", .text = "A,x,y,x,y\nB,x,y,y,y\nC,x,x,x,y\n"},
        {"kappa", "A,B\n1,1\n1,2\n2,2\n2,1\n", .as_rows = true},
        {"kappa", "A,B,C\n", .repeated = "x,x,y\ny,\"y\",y\nx,,x\n"},
        {"icc", .text = MEASURES},
        {"icc", LONG, .as_rows = true},
        {"icc", "A,B\n", .repeated = "1.5,2\n3,NA\n4,4.5\n"},
        {"compare --ratio --acceptable 10%", .text = LONG},
        {"icc", .text = "1,2,3\n21,22,20\n14,15,14\n"},
        {"icc --columns A,Z", .text = MEASURES},
        {"icc", .text = "N\xB0;A;B\n1;2;3\n2;3;4\n"},
        {"kappa --weights linear", .text = GRADES},
        {"kappa --weights other", .text = GRADES},
    };
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        fail_each_allocation(&scenarios[i], "json");
        fail_each_allocation(&scenarios[i], "preview");
    }
}

Test(allocation, studies) {
    static const Scenario scenarios[] = {
        {"study --id id --pattern {variable}_{rater} --for grade --weights linear", .text = STUDY},
        {"study --id id --pattern {variable}_{rater} --by site --where id!=2", .text = STUDY},
        {"kappa --id id --columns grade_a,grade_b --cluster site --disagreements x --keep site",
         .text = STUDY},
        {"icc --id id --pattern {variable}_{rater} --pool", .text = STUDY},
        {"icc --id id --pattern {rater}_{replicate}", .text = STUDY},
        {"compare --id site --columns size_a,size_b --duplicates replicate", .text = STUDY},
        {"kappa --multi-label | --blank none", .text = "id,a,b\n1,x|y,x\n2,y,y\n3,,x\n4,x,x\n"},
        {"study --id s --rater r --variable f --value v",
         .text =
             "s,r,f,v\n1,a,x,y\n1,b,x,y\n2,a,x,n\n2,b,x,y\n1,a,m,1.5\n1,b,m,2\n2,a,m,4\n2,b,m,?\n"},
        {"kappa", .text = "{\"item\":1,\"a\":\"x\",\"b\":\"x\"}\n{\"item\":2,\"a\":\"y\",\"b\":"
                          "\"x\"}\n{\"item\":3,\"a\":\"y\",\"b\":\"y\"}\n"},
    };
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        Scenario scenario = scenarios[i];
        scenario.step = 2;
        fail_each_allocation(&scenario, "json");
    }
    fail_each_allocation(&(Scenario){scenarios[1].line, STUDY, .step = 50}, "html");
}

static void fail_in_every_format(const Scenario *scenario) {
    static const char *const formats[] = {"text", "json", "markdown", "html", "csv", "svg"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        fail_each_allocation(scenario, formats[i]);
}

Test(allocation, references_and_disagreements) {
    static const Scenario scenario = {
        "kappa --id id --columns A,B,C --cluster p --reference A,B --weights ordinal "
        "--disagreements x",
        .text = "id,p,A,B,C\n1,x,1,1,2\n2,x,2,,2\n3,y,3,3,1\n4,y,1,2,3\n5,z,2,2,2\n"};
    fail_each_allocation(&scenario, "json");
    fail_each_allocation(&scenario, "disagreements");
    fail_each_allocation(&scenario, "disagreements-json");
    fail_each_allocation(&(Scenario){"kappa --reference 1", .text = TABLE}, "text");
}

Test(allocation, reports_on_two_raters) {
    fail_in_every_format(&(Scenario){"kappa --steps", .text = TABLE});
}

Test(allocation, reports_on_many_raters) {
    fail_in_every_format(&(Scenario){"kappa --steps --details", .text = CLEAN_GRADES});
}

Test(allocation, reports_on_the_icc) {
    fail_in_every_format(&(Scenario){"icc --steps --lang fr", .text = MEASURES});
}

Test(allocation, reports_on_methods) {
    fail_in_every_format(
        &(Scenario){"compare --steps --acceptable 2 --columns A,B", .text = MEASURES});
}

Test(allocation, plans) {
    fail_in_every_format(
        &(Scenario){.line = "plan kappa --expect 0.7 --subjects 50 --prevalence 0.2,0.8"});
    fail_in_every_format(&(Scenario){.line = "plan icc --expect 0.7 --subjects 30"});
    fail_in_every_format(&(Scenario){.line = "plan compare --width 0.5"});
}

Test(allocation, help_and_options) {
    fail_each_allocation(&(Scenario){"kappa", .text = TABLE}, "help");
    fail_each_allocation(&(Scenario){"kappa", .text = TABLE}, "options");
}
