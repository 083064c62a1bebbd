#include "describe.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    const char *topic = argc == 2 ? argv[1] : "";
    accord_job *job = accord_job_new(NULL);
    bool is_known = true;
    if (strcmp(topic, "bash") == 0)
        print_bash_completion();
    else if (strcmp(topic, "zsh") == 0)
        print_zsh_completion();
    else if (job && !accord_job_set(job, "lang", topic))
        print_manual(job);
    else
        is_known = false;
    accord_job_free(job);
    if (!is_known)
        fputs("Usage: accord_describe bash|zsh|en|fr|es\n", stderr);
    return !is_known || fflush(stdout) != 0;
}
