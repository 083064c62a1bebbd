/* An input is a command with its options, a line of letters that say how to push the data, and the
 * data. With r they go as rows of cells, with l they have value labels, and with m some middle
 * lines are repeated until they are too many to be judged whole. */
#include "fold.h"
#include "output.h"
#include "sniff/jobs.h"

#include <stdlib.h>
#include <string.h>

enum { REPEATED_BYTES = 30, REPEATS = 600 };

typedef struct {
    const char *start, *end;
} Bytes;

/* The caller frees the line. In it a form feed stands for a line end, which a matrix needs. */
static char *take_line(Bytes *rest) {
    const char *end = memchr(rest->start, '\n', (size_t)(rest->end - rest->start));
    char *line = strndup(rest->start, (size_t)((end ? end : rest->end) - rest->start));
    for (char *at = line; (at = strchr(at, '\f'));)
        *at = '\n';
    rest->start = end ? end + 1 : rest->end;
    return line;
}

static void push_data(accord_job *job, const char *mode, Bytes data) {
    size_t length = (size_t)(data.end - data.start);
    for (size_t column = 0; strchr(mode, 'l') && column < 3; column++) {
        accord_job_label_value(job, column, 1, "low");
        accord_job_label_value(job, column, 2, column ? "high" : "NA");
    }
    if (strchr(mode, 'r')) {
        push_as_rows(job, data.start, length, ',');
        return;
    }
    if (strchr(mode, 'm') && length > REPEATED_BYTES) {
        const char *end = memrchr(data.start, '\n', length / 2);
        size_t head = end ? (size_t)(end - data.start) : 0;
        const char *start = end ? memrchr(data.start, '\n',
                                          head > REPEATED_BYTES / 2 ? head - REPEATED_BYTES / 2 : 0)
                                : NULL;
        accord_job_push_text(job, data.start, head);
        for (size_t i = 0; start && end - start < 4 * REPEATED_BYTES && i < REPEATS; i++)
            accord_job_push_text(job, start, (size_t)(end - start));
        data.start += head;
    }
    accord_job_push_text(job, data.start, (size_t)(data.end - data.start));
}

static void check_text(const char *text, Bytes input) {
    require_utf8(text, strlen(text));
    require_plain_numbers(text, input.start, (size_t)(input.end - input.start));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const formats[] = {"text", "markdown", "html", "csv", "svg", "fragment"};
    const Bytes input = {(const char *)data, (const char *)data + size};
    Bytes rest = input;
    char *line = take_line(&rest);
    char *mode = take_line(&rest);
    accord_job *job = create_job_from_line(line, &(accord_host){.fold = fold_label});
    push_data(job, mode, rest);
    accord_status status = accord_job_finish(job);
    require(status != ACCORD_NO_MEMORY, "enough memory", line);
    check_text(accord_job_render(job, "preview"), input);
    if (status) {
        const char *message = accord_job_error(job).message;
        require(*message, "a message", line);
        check_text(message, input);
    } else {
        /* One format an input, since building a report takes far longer than reading. */
        const char *const chosen[] = {"json", formats[size % (sizeof formats / sizeof *formats)]};
        for (size_t i = 0; i < 2; i++) {
            const char *report = accord_job_render(job, chosen[i]);
            require(report, "a report", chosen[i]);
            check_text(report, input);
        }
    }
    accord_job_free(job);
    free(line);
    free(mode);
    return 0;
}
