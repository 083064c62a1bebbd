/* Runs the ```console blocks of the documents. A line that starts with "$ " is a command, and the
 * lines below it must appear in what it prints, in order; "..." stands for what is left out. */
#include "shell.h"

#include <stdlib.h>
#include <string.h>

TestSuite(manual, .init = enter_temporary_directory, .fini = remove_temporary_directory);

/* Ends the line at `*rest`, with those that a backslash joins to it, and moves past it. */
static char *consume_line(char **remaining) {
    char *line = *remaining;
    char *end = line + strcspn(line, "\n");
    while (*end && end > line && end[-1] == '\\')
        end += 1 + strcspn(end + 1, "\n");
    *remaining = end + (*end != '\0');
    *end = '\0';
    return line;
}

static void expect_command(char **remaining) {
    const char *command = consume_line(remaining) + strlen("$ ");
    ShellResult result = run_shell(command);
    bool is_refusal = strncmp(*remaining, "accord: ", strlen("accord: ")) == 0;
    cr_expect_eq(result.status, is_refusal ? 2 : 0, "%s\n%s", command, result.error);
    const char *printed = collapse_whitespace(is_refusal ? result.error : result.output);
    while (**remaining && **remaining != '$' && **remaining != '`') {
        const char *expected = collapse_whitespace(consume_line(remaining));
        const char *found = strcmp(expected, "...") == 0 ? printed : strstr(printed, expected);
        cr_expect(found, "%s\ndoes not print: %s", command, expected);
        printed = found ? found : printed;
    }
    free_shell_result(&result);
}

static void expect_document(const char *path) {
    char *text = read_file(path);
    size_t command_count = 0;
    for (char *remaining = text; *remaining;)
        if (strcmp(consume_line(&remaining), "```console") == 0)
            for (; *remaining == '$'; command_count++)
                expect_command(&remaining);
    cr_expect_gt(command_count, 0, "%s has no command", path);
    free(text);
}

Test(manual, readme) {
    expect_document(SOURCE_DIRECTORY "/README.md");
}

Test(manual, english_tutorial) {
    expect_document(SOURCE_DIRECTORY "/docs/tutorial.md");
    EXPECT_CASES({"cmp agreement.svg " SOURCE_DIRECTORY "/docs/tutorial.svg", 0, {NULL}});
}

Test(manual, french_tutorial) {
    expect_document(SOURCE_DIRECTORY "/docs/tutoriel.md");
    EXPECT_CASES({"cmp accord.svg " SOURCE_DIRECTORY "/docs/tutoriel.svg", 0, {NULL}});
}

Test(manual, english_reader_study) {
    expect_document(SOURCE_DIRECTORY "/docs/reader-study.md");
    EXPECT_CASES({"cmp forest.svg " SOURCE_DIRECTORY "/docs/reader-study.svg", 0, {NULL}});
}

Test(manual, french_reader_study) {
    expect_document(SOURCE_DIRECTORY "/docs/etude-de-lecture.md");
    EXPECT_CASES({"cmp graphique.svg " SOURCE_DIRECTORY "/docs/etude-de-lecture.svg", 0, {NULL}});
}

Test(manual, annotation) {
    expect_document(SOURCE_DIRECTORY "/docs/annotation.md");
}

Test(manual, command) {
    expect_document(SOURCE_DIRECTORY "/docs/command.md");
}
