/* Users' labels stay text in every format. */
#include "reports.h"

#include <stdio.h>

typedef struct {
    const char *label, *format;
    const char *expected; /* how the label must come out */
    const char *forbidden;
} Case;

static const Case cases[] = {
    {"<img src=x onerror=alert(1)>", "html", "&#60;img src=x", "<img"},
    {"a'' onfocus=''b", "html", "onfocus", "\" onfocus"},
    {"</text><script>", "svg", "&#60;/text&#62;&#60;script&#62;", "<script"},
    {"R&D", "svg", "R&#38;D", "R&D"},
    {"a|b", "markdown", "a\\|b", "a|b"},
    {"[x](javascript:y)", "markdown", "\\[x\\]", "[x]"},
    {"<b>*x*", "markdown", "\\<b\\>\\*x\\*", "<b>"},
    {"a\\b''c", "json", "a\\\\b\\\"c", "b\"c"},
    {"a\033[2Jb", "json", "a\\u001b[2Jb", "\033"},
    {"a\033[2Jb", "text", "[2Jb", "\033"},
    {"a\033[2Jb", "svg", "[2Jb", "\033"},
    {"a\xC2\x9B"
     "2Jb",
     "text", "2Jb", "\xC2\x9B"},
    {"a\rb", "text", "a b", "\r"},
    {"=1+1", "csv", "\"'=1+1", "\"=1+1"},
    {"+cmd", "csv", "\"'+cmd", "\"+cmd"},
    {"-cmd", "csv", "\"'-cmd", "\"-cmd"},
    {"@cmd", "csv", "\"'@cmd", "\"@cmd"},
    {"{2}{--level}", "text", "{2}{--level}", "\n--level"},
};

/* Two apostrophes in a label stand for a quotation mark, doubled as CSV requires. */
static char *unescape_quotes(char *text) {
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    return text;
}

/* Frees `job`. */
static void expect_label(accord_job *job, const Case *test, const char *context) {
    const char *report = render_report(job, test->format);
    /* A label inside a sentence or a longer cell needs no apostrophe, and has no control character.
     */
    bool is_embedded = strchr("gx", *context) && strstr("csv json", test->format);
    cr_expect(is_embedded || strstr(report, test->expected), "%s %s lacks %s", context,
              test->format, test->expected);
    cr_expect(!strstr(report, test->forbidden), "%s %s holds %s", context, test->format,
              test->forbidden);
    accord_job_free(job);
}

static void expect_escaped(const Case *test, const char *command, const char *pattern) {
    char text[256];
    snprintf(text, sizeof text, pattern, test->label, test->label, test->label);
    expect_label(run_job(command, unescape_quotes(text),
                         OPTIONS("header", "yes", "details", NULL, "steps", NULL)),
                 test, command);
}

Test(labels, of_categories) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_escaped(&cases[i], "kappa", "one,two\n\"%s\",\"%s\"\nno,\"%s\"\nno,no\n");
}

Test(labels, of_raters) {
    static const char *const commands[] = {"kappa", "icc", "compare"};
    for (size_t c = 0; c < 3; c++)
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
            if (strlen(cases[i].label) <= 20 || strcmp(cases[i].format, "svg") != 0)
                expect_escaped(&cases[i], commands[c], "\"%s\",two\n4,5\n5,5\n7,4\n7,7\n");
}

/* 32 ratings in which `label` is a variable, a group, a rater or one value, by `column`. */
static void write_long_study(FILE *out, size_t column, const char *label) {
    fputs("id,v,g,r,x\n", out);
    for (unsigned row = 0; row < 32; row++) {
        const char *cells[] = {row & 1 ? "size" : "depth", row & 2 ? "north" : "south",
                               row & 4 ? "ann" : "ben", row * row % 7 < 3 ? "1" : "2"};
        if (column < 3 ? row >> column & 1 : row == 31)
            cells[column] = label;
        fprintf(out, "s%u,\"%s\",\"%s\",\"%s\",\"%s\"\n", row / 8, cells[0], cells[1], cells[2],
                cells[3]);
    }
}

/* As a value, the label fails its variable and shows in the error. */
Test(labels, in_a_study) {
    static const char *const columns[] = {"v", "g", "r", "x"};
    for (size_t column = 0; column < 4; column++) {
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
            if (strlen(cases[i].label) > 20 || (column >= 2 && strcmp(cases[i].format, "svg") == 0))
                continue;
            char text[8192];
            FILE *out = fmemopen(text, sizeof text, "w");
            write_long_study(out, column, cases[i].label);
            fclose(out);
            accord_job *job =
                run_job("kappa", unescape_quotes(text),
                        OPTIONS("id", "id", "variable", "v", "by", "g", "rater", "r", "value", "x",
                                "categories", "1,2", "details", NULL, "steps", NULL));
            expect_label(job, &cases[i], columns[column]);
        }
    }
}

Test(labels, of_files_and_unmatched_identifiers) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (strcmp(cases[i].format, "svg") == 0 || strcmp(cases[i].format, "csv") == 0)
            continue;
        char first[256];
        snprintf(first, sizeof first, "id,x\ns1,no\ns2,yes\ns3,no\n\"%s\",yes\n", cases[i].label);
        const char *texts[] = {unescape_quotes(first), "id,x\ns1,no\ns2,yes\ns3,yes\n"};
        accord_job *job = accord_job_new(NULL);
        accord_job_command(job, "study");
        accord_job_set(job, "id", "id");
        for (size_t source = 0; source < 2; source++) {
            accord_job_begin_source(job, source ? cases[i].label : "first");
            accord_job_push_text(job, texts[source], strlen(texts[source]));
        }
        accord_job_finish(job);
        expect_label(job, &cases[i], "file");
    }
}

Test(labels, in_messages) {
    accord_job *job = run_job("icc", "a,b\n4,5\n6,x\033[2J\n", NULL);
    accord_error error = accord_job_error(job);
    cr_expect(error.status == ACCORD_REFUSED && !strchr(error.message, '\033'), "%s",
              error.message);
    accord_job_free(job);
}
