/* Files that describe the command, printed on standard output from the library's option table. */
#ifndef ACCORD_PACKAGING_DESCRIBE_H
#define ACCORD_PACKAGING_DESCRIBE_H

#include "accord.h"

/* Prints the manual page in the language of `job`. */
void print_manual(accord_job *job);

void print_bash_completion(void);
void print_zsh_completion(void);

#endif
