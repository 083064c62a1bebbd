/* The manual page, in roff. */
#include "describe.h"

#include <stdio.h>

/* Marks a message for the catalogue. */
#define N_(message) message

static void print_escaped(const char *text) {
    for (; *text; text++) {
        if (*text == '-' || *text == '\\')
            putchar('\\');
        putchar(*text);
    }
}

/* Prints a line of roff: `prefix`, then the translated message. */
static void print_line(accord_job *job, const char *prefix, const char *message) {
    fputs(prefix, stdout);
    print_escaped(accord_job_say(job, message, NULL, NULL));
    putchar('\n');
}

static void print_commands(accord_job *job) {
    accord_command command;
    for (size_t i = 0; accord_command_at(i, &command); i++) {
        printf(".TP\n\\fBaccord %s\\fR ", command.name);
        print_line(job, "", command.subcommands ? command.subcommands : N_("FILE..."));
        print_line(job, "", command.help);
    }
    print_line(
        job, ".PP\n",
        N_("FILE is CSV or other delimited text, JSON, JSON Lines, .xlsx, .ods, .sav or .dta; "
           "- is standard input. Several files are joined by the identifier of each subject."));
}

static void print_option(accord_job *job, const accord_option *option) {
    fputs(".TP\n\\fB\\-\\-", stdout);
    print_escaped(option->name);
    print_line(job, "\\fR ", option->argument ? option->argument : "");
    print_line(job, "", option->help);
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        printf("%s\\fB%s\\fR%s", i ? ", " : ".br\n", option->choices[i],
               option->choices[i + 1] ? "" : "\n");
}

void print_manual(accord_job *job) {
    puts(".\\\" -*- coding: UTF-8 -*-\n.TH ACCORD 1 \"\" \"Accord " ACCORD_VERSION
         "\"\n.nh\n.ad l");
    print_line(job, ".SH ", N_("NAME"));
    print_line(job, "accord \\- ", N_("measure how well raters agree"));
    print_line(job, ".SH ", N_("SYNOPSIS"));
    print_commands(job);
    print_line(job, ".SH ", N_("OPTIONS"));
    accord_option option;
    for (size_t i = 0; accord_option_at(i, &option); i++)
        print_option(job, &option);
    print_line(job, ".SH ", N_("NOTES"));
    print_line(
        job, "",
        N_("Exit status: 0 with a result; 1 for a system failure; 2 for input or usage to correct, "
           "even in one variable of a study; 3 if an estimate is below {--fail-under}."));
    print_line(
        job, ".PP\n",
        N_("The full manual and a tutorial are installed in share/doc/accord, and the offline "
           "page in share/accord."));
}
