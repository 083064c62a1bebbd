/* Both ways into the library, on two readers' verdicts for 50 radiographs.
 * Build with: cc library.c $(pkg-config --cflags --libs accord) */
#include <accord.h>

#include <stdio.h>
#include <string.h>

/* Numbers in, a struct out. */
static accord_status from_tally(void) {
    const uint64_t table[2][2] = {{20, 5}, {10, 15}};
    accord_ratings *ratings = accord_ratings_new(2, 2);
    accord_status status = ratings ? ACCORD_OK : ACCORD_NO_MEMORY;
    for (int first = 0; first < 2 && !status; first++)
        for (int second = 0; second < 2 && !status; second++)
            status = accord_ratings_add(ratings, (int[]){first, second}, table[first][second]);

    accord_kappa_result result;
    if (!status)
        status = accord_kappa(ratings, &(accord_kappa_options){.level = 0.95}, &result, NULL);
    if (!status) {
        accord_estimate kappa = result.coefficients[ACCORD_COHEN];
        printf("kappa %.3f [%.3f, %.3f]\n", kappa.estimate, kappa.ci_lower, kappa.ci_upper);
    }
    accord_ratings_free(ratings);
    return status;
}

/* A user's text in, a report out. A failure sticks, so one check at the end is enough. */
static accord_status from_text(const char *text) {
    accord_job *job = accord_job_new(NULL);
    if (!job)
        return ACCORD_NO_MEMORY;
    accord_job_command(job, "kappa");
    accord_job_set(job, "lang", "fr");
    accord_job_push_text(job, text, strlen(text));
    accord_job_finish(job);
    const char *report = accord_job_render(job, "text");
    if (report)
        fputs(report, stdout);

    accord_error error = accord_job_error(job);
    if (error.status)
        fprintf(stderr, "%s\n", error.message);
    accord_job_free(job);
    return error.status;
}

int main(void) {
    return from_tally() || from_text("20 5\n10 15\n");
}
