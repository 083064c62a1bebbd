#include "errors.h"
#include "fold.h"
#include "input.h"
#include "output.h"
#include "paths.h"
#include "remedies.h"

#include <stdlib.h>
#include <unistd.h>

/* Progress must not be drawn over what the user is typing. */
static bool reads_terminal(const Arguments *arguments) {
    for (size_t i = 0; i < arguments->input_count; i++)
        if (is_standard_stream(arguments->input_paths[i]))
            return platform_is_terminal(STDIN_FILENO);
    return false;
}

static accord_status run_analysis(accord_job *job, const Arguments *arguments, ThreadPool *pool) {
    const char *thread_count = accord_job_get(job, "threads");
    thread_pool_set_size(pool, thread_count ? strtoul(thread_count, NULL, 10) : 0);
    Progress progress;
    progress_init(&progress, job, !reads_terminal(arguments));
    accord_status status = check_outputs(job, arguments);
    status = status ? status : read_inputs(job, arguments, pool, &progress);
    if (!status) {
        progress_begin_computing(&progress);
        status = accord_job_finish(job);
    }
    status = status ? status : write_outputs(job, &progress);
    progress_stop(&progress);
    accord_job_set_interrupt(job, NULL, NULL);
    return status;
}

/* Explains an outcome other than a complete one on standard error, and returns the exit code. */
static int report_outcome(accord_job *job, const Arguments *arguments) {
    accord_outcome outcome = accord_job_get_outcome(job);
    for (size_t i = 0; outcome == ACCORD_OUTCOME_PARTIAL && accord_job_select_result(job, i); i++)
        print_job_error(job, arguments);
    if (outcome == ACCORD_OUTCOME_BELOW_THRESHOLD)
        fprintf(
            stderr, "accord: %s\n",
            accord_job_say(
                job,
                N_("A leading estimate is undefined or below {1}, the value of {--fail-under}."),
                accord_job_get(job, "fail-under"), NULL));
    return (int)outcome;
}

/* Returns the exit code. */
static int run_command(accord_job *job, const Arguments *arguments, ThreadPool *pool) {
    if (arguments->is_empty) {
        const char *help = accord_job_render(job, "help");
        fputs(help ? help : "", stderr);
        return ACCORD_REFUSED;
    }
    accord_status status = accord_job_error(job).status;
    if (!status && accord_job_get(job, "help"))
        status = print_text(job, accord_job_render(job, "help"));
    else if (!status && accord_job_get(job, "version"))
        status = print_text(job, "accord " ACCORD_VERSION "\n");
    else if (!status && !(status = run_analysis(job, arguments, pool)))
        return report_outcome(job, arguments);
    print_job_error(job, arguments);
    return (int)status;
}

int main(int argc, char **argv) {
    platform_init();
    /* Unbuffered, a command in a remedy would be written one character at a time. */
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    ThreadPool pool = THREAD_POOL_INITIALIZER;
    accord_job *job = accord_job_new(&(accord_host){&pool, fold_label, thread_pool_run, false});
    if (!job) {
        perror("accord");
        return ACCORD_NO_MEMORY;
    }
    Arguments arguments = {0};
    parse_arguments(job, argc, argv, &arguments);
    int exit_code = run_command(job, &arguments, &pool);
    thread_pool_stop(&pool);
    free_arguments(&arguments);
    accord_job_free(job);
    return exit_code;
}
