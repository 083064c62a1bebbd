/* Completion scripts for bash and zsh. */
#include "describe.h"

#include <stdio.h>
#include <string.h>

static void print_choices(const accord_option *option) {
    for (size_t i = 0; option->choices[i]; i++)
        printf(i ? " %s" : "%s", option->choices[i]);
}

static void print_command_names(void) {
    accord_command command;
    for (size_t i = 0; accord_command_at(i, &command); i++)
        printf(i ? " %s" : "%s", command.name);
}

/* For each command that has subcommands, prints `prefix`, its name, `infix`, those subcommands and
 * `suffix`. */
static void print_subcommands(const char *prefix, const char *infix, const char *suffix) {
    accord_command command;
    for (size_t i = 0; accord_command_at(i, &command); i++) {
        if (!command.subcommands)
            continue;
        printf("%s%s%s", prefix, command.name, infix);
        for (const char *cursor = command.subcommands; *cursor; cursor++)
            putchar(*cursor == '|' ? ' ' : *cursor);
        puts(suffix);
    }
}

/* Where the script offers nothing, bash falls back on file names. */
void print_bash_completion(void) {
    accord_option option;
    fputs("# shellcheck shell=bash\n"
          "_accord() {\n"
          "    local words=\n"
          "    case $2 in\n"
          "    -*) words='",
          stdout);
    for (size_t i = 0; accord_option_at(i, &option); i++)
        printf(i ? " --%s" : "--%s", option.name);
    fputs("' ;;\n    *) ((COMP_CWORD > 1)) || words='", stdout);
    print_command_names();
    puts("' ;;\n    esac\n    case $3 in");
    print_subcommands("    ", ") words='", "' ;;");
    for (size_t i = 0; accord_option_at(i, &option); i++) {
        if (!option.choices)
            continue;
        printf("    --%s) words='", option.name);
        print_choices(&option);
        puts("' ;;");
    }
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
         "}\n"
         "complete -o default -F _accord accord");
}

/* Every option is marked as repeatable, since --for lets most of them be. */
static void print_zsh_option(const accord_option *option) {
    printf("  \"*--%s%s[", option->name, option->argument ? "=" : "");
    for (const char *cursor = option->help; *cursor; cursor++)
        printf(strchr("\"$`[]\\", *cursor) ? "\\%c" : "%c", *cursor);
    putchar(']');
    if (option->choices) {
        fputs(":value:(", stdout);
        print_choices(option);
        putchar(')');
    } else if (option->argument) {
        fputs(strstr(option->argument, "FILE") ? ":file:_files" : ":value: ", stdout);
    }
    puts("\" \\");
}

void print_zsh_completion(void) {
    puts("#compdef accord\nlocal operands=_files");
    print_subcommands("[[ $words[2] == ", " ]] && operands='(", ")'");
    puts("_arguments \\");
    accord_option option;
    for (size_t i = 0; accord_option_at(i, &option); i++)
        print_zsh_option(&option);
    fputs("  '-o:file:_files' '1:command:(", stdout);
    print_command_names();
    puts(")' \"*:input:$operands\"");
}
