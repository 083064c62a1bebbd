/* Runs shell commands in a new, empty directory, with the built accord first on the path and the
 * project's examples in ./examples. */
#ifndef ACCORD_TESTS_COMMAND_SHELL_H
#define ACCORD_TESTS_COMMAND_SHELL_H

#include <criterion/criterion.h>

#define RADIOGRAPHS "printf '20 5\\n10 15\\n' | "

typedef struct {
    const char *command;
    int status;
    /* Found in this order: on standard output after status 0, else on standard error. Runs of
     * spaces and line ends count as one space. */
    const char *expected_texts[12];
} CommandCase;

typedef struct {
    int status;
    char *output, *error;
} ShellResult;

/* A suite's .init and .fini. */
void enter_temporary_directory(void);
void remove_temporary_directory(void);

ShellResult run_shell(const char *command);
void free_shell_result(ShellResult *result);
/* The caller frees the text. */
char *read_file(const char *path);
/* Makes each run of white space one space, in place. */
char *collapse_whitespace(char *text);

void expect_cases(const CommandCase *cases, size_t count);
#define EXPECT_CASES(...)                                                                          \
    expect_cases((CommandCase[]){__VA_ARGS__},                                                     \
                 sizeof((CommandCase[]){__VA_ARGS__}) / sizeof(CommandCase))

#endif
