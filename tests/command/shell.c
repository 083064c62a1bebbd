#include "shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char temporary_directory[] = "/tmp/accord-test-XXXXXX";

void enter_temporary_directory(void) {
    cr_assert(mkdtemp(temporary_directory) && chdir(temporary_directory) == 0);
    cr_assert(symlink(SOURCE_DIRECTORY "/examples", "examples") == 0);
    char *path;
    cr_assert(asprintf(&path, BUILD_DIRECTORY ":%s", getenv("PATH")) > 0);
    setenv("PATH", path, 1);
    setenv("LC_ALL", "C", 1);
    setenv("TEST_DIRECTORY", temporary_directory, 1);
    free(path);
}

void remove_temporary_directory(void) {
    cr_expect(system("rm -r \"$TEST_DIRECTORY\"") == 0);
}

char *read_file(const char *path) {
    FILE *file = fopen(path, "r");
    cr_assert(file, "%s", path);
    char *text = NULL;
    size_t capacity = 0;
    bool is_empty = getdelim(&text, &capacity, '\0', file) < 0;
    fclose(file);
    if (!is_empty)
        return text;
    free(text);
    return strdup("");
}

ShellResult run_shell(const char *command) {
    setenv("COMMAND", command, 1);
    int status = system("bash -c \"$COMMAND\" </dev/null >.out 2>.error");
    return (ShellResult){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(".out"),
                         read_file(".error")};
}

void free_shell_result(ShellResult *result) {
    free(result->output);
    free(result->error);
}

char *collapse_whitespace(char *text) {
    char *end = text;
    for (const char *cursor = text; *cursor; cursor++)
        if (!strchr(" \n", *cursor))
            *end++ = *cursor;
        else if (end > text && end[-1] != ' ')
            *end++ = ' ';
    *end = '\0';
    return text;
}

static void expect_case(const CommandCase *test) {
    ShellResult result = run_shell(test->command);
    cr_expect_eq(result.status, test->status, "%s\nexits with %d: %s", test->command, result.status,
                 result.error);
    cr_expect_str_empty(test->status ? result.output : result.error, "%s\nprints %s%s",
                        test->command, result.output, result.error);
    const char *printed = collapse_whitespace(test->status ? result.error : result.output);
    const char *remaining = printed;
    for (const char *const *text = test->expected_texts; *text && remaining; text++) {
        remaining = strstr(remaining, *text);
        cr_expect(remaining, "%s\nlacks “%s” in: %s", test->command, *text, printed);
    }
    free_shell_result(&result);
}

void expect_cases(const CommandCase *cases, size_t count) {
    for (size_t i = 0; i < count; i++)
        expect_case(&cases[i]);
}
