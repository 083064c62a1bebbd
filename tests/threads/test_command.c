/* The command on inputs of several chunks: the threads and the pipe change nothing. */
#include "base/buffer.h"
#include "random.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { INPUT_BYTES = 5 << 20 };

typedef void WriteRow(FILE *file, uint64_t *random_state, size_t row);

static char path[] = "/tmp/accord-threads-XXXXXX";
static Buffer expected;

static void remove_input(void) {
    unlink(path);
    buffer_free(&expected);
}

TestSuite(command, .fini = remove_input);

/* Returns the number of rows. */
static size_t write_input(const char *header, WriteRow *write_row) {
    FILE *file = fdopen(mkstemp(path), "w");
    cr_assert_not_null(file);
    fputs(header, file);
    uint64_t random_state = 1;
    size_t row_count = 0;
    while (ftell(file) < INPUT_BYTES)
        for (size_t end = row_count + 1200; row_count < end; row_count++)
            write_row(file, &random_state, row_count);
    cr_assert_eq(fclose(file), 0);
    return row_count;
}

/* Returns the output without the thread count, which remedies repeat. */
static Buffer run_command(const char *arguments, int thread_count, bool is_piped) {
    Buffer command = {0};
    buffer_printf(&command,
                  "{ %s '%s' %s '%s' %s - --lang en --threads %d 2>&1; echo \"exit $?\"; } | sed "
                  "'s/ --threads [0-9]*//'",
                  is_piped ? "cat" : "<", path, is_piped ? "|" : "", ACCORD_COMMAND, arguments,
                  thread_count);
    FILE *stream = popen(buffer_get_string(&command), "r");
    cr_assert_not_null(stream);
    Buffer output = {0};
    char bytes[4096];
    for (size_t length; (length = fread(bytes, 1, sizeof bytes, stream));)
        buffer_append(&output, bytes, length);
    pclose(stream);
    buffer_free(&command);
    return output;
}

/* Every thread count, from a file or a pipe, gives one output, which contains `text`. */
static void expect_in_every_configuration(const char *arguments, const char *text) {
    static const struct {
        int thread_count;
        bool is_piped;
    } configurations[] = {{2, false}, {3, false}, {8, false}, {3, true}};
    buffer_free(&expected);
    expected = run_command(arguments, 1, false);
    cr_assert(strstr(buffer_get_string(&expected), text), "no %s in %.2000s", text, expected.data);
    for (size_t i = 0; i < LENGTH(configurations); i++) {
        Buffer output =
            run_command(arguments, configurations[i].thread_count, configurations[i].is_piped);
        cr_expect_str_eq(buffer_get_string(&output), expected.data, "%d threads",
                         configurations[i].thread_count);
        buffer_free(&output);
    }
}

static void expect_subjects(const char *arguments, size_t subject_count) {
    char text[64];
    snprintf(text, sizeof text, "\"subjects\": %zu,", subject_count);
    expect_in_every_configuration(arguments, text);
}

static const char *draw_label(uint64_t *random_state) {
    static const char *const labels[] = {"mild", "severe", "Mild ", "très sévère", "none"};
    return labels[draw_random(random_state, LENGTH(labels))];
}

static void write_labels(FILE *file, uint64_t *random_state, size_t row) {
    fprintf(file, "p%zu,%s", row, draw_label(random_state));
    for (int rater = 1; rater < 6; rater++)
        fprintf(file, ",%s", draw_random(random_state, 10) ? draw_label(random_state) : "NA");
    fputs("\r\n", file);
}

Test(command, wide_labels) {
    expect_subjects("kappa --format json", write_input("id,r1,r2,r3,r4,r5,r6\r\n", write_labels));
}

static void write_distinct_patterns(FILE *file, uint64_t *random_state, size_t row) {
    (void)row;
    for (int rater = 0; rater < 12; rater++)
        fprintf(file, "%u%c", draw_random(random_state, 9), rater < 11 ? ',' : '\n');
}

Test(command, a_pattern_per_subject) {
    expect_subjects("kappa --header no --layout wide --weights linear --format json",
                    write_input("", write_distinct_patterns));
}

static void write_measures(FILE *file, uint64_t *random_state, size_t row) {
    double truth = draw_random(random_state, 50000) / 1000.0 - 10;
    fprintf(file, "%zu,%.3f", row + 1, truth);
    fprintf(file, ",%.10f,", truth + draw_random(random_state, 999) / 700.0);
    if (draw_random(random_state, 5))
        fprintf(file, "%.2f", truth + draw_random(random_state, 999) / 300.0);
    fputc('\n', file);
}

Test(command, wide_measures_and_their_sample) {
    size_t row_count = write_input("id,first,second,third\n", write_measures);
    expect_subjects("icc --format json", row_count);
    expect_subjects("compare --format json", row_count);
    expect_in_every_configuration("compare --format html", "<svg");
}

/* Four raters take turns over 300 subjects. */
static void write_long(FILE *file, uint64_t *random_state, size_t row) {
    fprintf(file, "S%zu,rater %zu,%u\n", row / 1200 * 300 + row % 300, row % 1200 / 300,
            draw_random(random_state, 5));
}

Test(command, long_layout) {
    size_t subject_count = write_input("subject,rater,value\n", write_long) / 4;
    expect_subjects("kappa --format json", subject_count);
    expect_subjects("icc --format json", subject_count);
}

/* A thousand raters, whose names are long or short. Blank lines and cells of two lines put the
 * rows off their lines. */
static void write_many_raters(FILE *file, uint64_t *random_state, size_t row) {
    size_t subject = row / 1200 * 300 + row % 300;
    size_t rater = (subject * 7 + row % 1200 / 300 * 211) % 1000;
    fprintf(file, "%s%zu,r%zu,%u,%s\n", subject % 3 ? "" : "subject no. ", subject, rater,
            draw_random(random_state, 5),
            row % 1200 == 5   ? "\"a\nb\""
            : row % 1200 == 9 ? "\n"
                              : "");
}

#define LONG_COLUMNS " --layout long --columns subject,rater,value"

Test(command, long_layout_with_many_raters) {
    size_t subject_count = write_input("subject,rater,value,note\n", write_many_raters) / 4;
    expect_subjects("kappa --format json" LONG_COLUMNS, subject_count);
}

static void write_counts(FILE *file, uint64_t *random_state, size_t row) {
    unsigned first = draw_random(random_state, 21);
    fprintf(file, "subject%zu,%u,%u\n", row, first, 20 - first);
}

Test(command, counts_layout) {
    expect_subjects("kappa --layout counts --format json",
                    write_input("id,yes,no\n", write_counts));
}

static void write_counted(FILE *file, uint64_t *random_state, size_t row) {
    (void)row;
    fprintf(file, "%s,", draw_label(random_state));
    fprintf(file, "%s,3000000000\n", draw_label(random_state));
}

Test(command, counts_past_32_bits) {
    expect_subjects("kappa --count n --format json",
                    write_input("first,second,n\n", write_counted) * 3000000000);
}

enum { LINES_PER_NOTE = 9 };

/* Most line ends lie inside quotes, between lines that look like rows, so most chunk boundaries do
 * too. */
static void write_notes(FILE *file, uint64_t *random_state, size_t row) {
    fprintf(file, "%s,", draw_label(random_state));
    fprintf(file, "%s,\"note %zu", draw_label(random_state), row);
    for (int line = 1; line < LINES_PER_NOTE; line++)
        fputs(line % 2 ? "\nmild,stray,text" : "\r\nnone,none,\"\"", file);
    fputs("\"\n", file);
}

Test(command, quoted_line_breaks_across_blocks) {
    expect_subjects("kappa --columns first,second --format json",
                    write_input("first,second,note\n", write_notes));
    cr_expect_null(strstr(expected.data, "stray"));
}

static void append_invalid_rows(const char *first, const char *filler, const char *second) {
    FILE *file = fopen(path, "a");
    cr_assert_not_null(file);
    fputs(first, file);
    for (int row = 0; row < 40000; row++)
        fputs(filler, file);
    fputs(second, file);
    fclose(file);
}

static void expect_located_error(const char *arguments, size_t line, size_t column) {
    char text[64];
    snprintf(text, sizeof text, "ine %zu, column %zu", line, column);
    expect_in_every_configuration(arguments, text);
    cr_expect_not_null(strstr(expected.data, "exit 2"));
}

Test(command, late_error_after_quoted_line_breaks) {
    size_t row_count = write_input("first,second,note\n", write_notes);
    append_invalid_rows("mild,\"mild\"x,\n", "mild,mild,\n", "mild\n");
    expect_located_error("kappa --columns first,second", 2 + row_count * LINES_PER_NOTE, 2);
}

Test(command, first_of_two_late_errors) {
    size_t row_count = write_input("id,first,second,third\n", write_measures);
    append_invalid_rows("0,1.5,1.5,oops\n", "0,1.5,1.5,1.5\n", "0,wrong,1.5,1.5\n");
    expect_located_error("icc", 2 + row_count, 4);
}

Test(command, bad_value_just_before_a_missing_name) {
    size_t row_count = write_input("subject,rater,value\n", write_long);
    append_invalid_rows("S1,rater 9,oops\n,rater 1,2\n", "", "");
    expect_located_error("icc", 2 + row_count, 3);
}

Test(command, late_duplicate_under_another_spelling) {
    size_t row_count = write_input("subject,rater,value\n", write_long);
    append_invalid_rows("s7,rater 0,1\n", "", "");
    char text[64];
    snprintf(text, sizeof text, "“S7” twice, on lines 9 and %zu", 2 + row_count);
    expect_in_every_configuration("kappa", text);
}

Test(command, lines_of_a_duplicate_among_many_raters) {
    size_t row_count = write_input("subject,rater,value,note\n", write_many_raters);
    size_t subject = row_count / 4 - 1;
    char row[64];
    snprintf(row, sizeof row, "%s%zu,r%zu,1,\n", subject % 3 ? "" : "subject no. ", subject,
             (subject * 7 + 3 * 211) % 1000);
    append_invalid_rows(row, "", "");
    char text[64];
    size_t last = 1 + row_count + 2 * (row_count / 1200);
    snprintf(text, sizeof text, "twice, on lines %zu and %zu", last, last + 1);
    expect_in_every_configuration("kappa" LONG_COLUMNS, text);
}
