/* A Case writes one of a few invented studies in some form, and states the expected outcome. */
#ifndef ACCORD_TESTS_SNIFF_CASES_H
#define ACCORD_TESTS_SNIFF_CASES_H

#include <criterion/criterion.h>

typedef enum {
    MEASURES,      /* 9 subjects, 3 raters */
    TWO_MEASURES,  /* their first two raters */
    DIFFERENCES,   /* the same, for `compare` */
    WORDS,         /* 12 subjects, 2 raters, "oui" or "non" */
    GRADES,        /* 11 subjects, 3 raters, from 1 to 3 */
    GRADE_COUNTS,  /* the same, as counts by grade */
    LINEAR,        /* the first two raters of GRADES, with linear weights */
    TABLE,         /* 20 5 / 10 15, which the case writes out */
    THREE_BY_THREE /* 12 3 0 / 2 9 4 / 1 2 7, likewise */
} Study;

typedef struct {
    Study study;
    const char *line; /* the command and its options */
    /* `row` is written once per subject. In it # is the subject's number, @ its next value, ~ that
     * value with a decimal comma, and {a|b|c} the subject's own piece, in turn. */
    const char *header, *row, *trailer;
    const char *expected; /* part of the refusal, or else of the report */
    const char *remedy;   /* the changes of an offered remedy, as options */
    size_t copy_count;    /* of the rows, to put the trailer past the sample */
    const char *code;     /* of the refusal */
} Case;

/* Each case gives its study's result, and its report holds `expected`. */
#define EXPECT_READ(...) EXPECT_CASES(expect_read, __VA_ARGS__)
/* Each is refused with `expected` and `code`. Every remedy offered runs, and `remedy` is among them
 * and gives the study's result. */
#define EXPECT_REFUSED(...) EXPECT_CASES(expect_refused, __VA_ARGS__)
/* As EXPECT_REFUSED; with --accept `code`, it is then analysed with that warning. */
#define EXPECT_DOUBTED(...) EXPECT_CASES(expect_doubted, __VA_ARGS__)
/* Each is analysed without a warning, and its JSON holds `expected`. It need not be its study. */
#define EXPECT_ANALYSED(...) EXPECT_CASES(expect_analysed, __VA_ARGS__)

#define EXPECT_CASES(check, ...)                                                                   \
    const Case cases[] = {__VA_ARGS__};                                                            \
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)                                      \
    check(&cases[i])

void expect_read(const Case *test);
void expect_refused(const Case *test);
void expect_doubted(const Case *test);
void expect_analysed(const Case *test);

#endif
