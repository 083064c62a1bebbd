/* A CommandLine is a command with its options as a flat list, as a remedy offers it. Its contents
 * lie in the `arena` given, which is marked failed if memory runs out. */
#ifndef ACCORD_JOB_COMMAND_LINE_H
#define ACCORD_JOB_COMMAND_LINE_H

#include "options/request.h"

typedef struct {
    Command command;
    accord_setting *settings; /* the global ones first */
    size_t setting_count;
} CommandLine;

/* The command and the options of `request`. */
CommandLine list_request(const Request *request, Arena *arena);

/* `line` with the changes of `remedy`. Those to options of a variable go under `scope`, a value of
 * --for, unless that is NULL. */
CommandLine apply_remedy(CommandLine line, const Remedy *remedy, const char *scope, Arena *arena);

/* Whether `first` and `second` have the same command and the same options. */
bool command_lines_equal(CommandLine first, CommandLine second);

/* `line` as a remedy for `original`, with the changes between them. */
accord_remedy make_remedy(CommandLine original, CommandLine line, Arena *arena);

#endif
