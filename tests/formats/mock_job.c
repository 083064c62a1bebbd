#include "mock_job.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define APPEND(array, ...)                                                                         \
    snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

static char reserved[1 << 20];

static accord_status count_call(accord_job *job) {
    cr_expect_eq(job->status, ACCORD_OK, "a reader went on after the job had failed");
    if (++job->call_count == job->options.failing_call)
        job->status = ACCORD_NO_MEMORY;
    return job->status;
}

const char *accord_job_get(const accord_job *job, const char *option) {
    if (strcmp(option, "sheet") == 0)
        return job->options.sheet;
    return strcmp(option, "hidden") == 0 ? job->options.hidden : job->options.encoding;
}

accord_status accord_job_set(accord_job *job, const char *option, const char *value) {
    cr_expect_str_eq(option, "sheet-name");
    APPEND(job->log, "[%s]", value);
    return count_call(job);
}

accord_status accord_job_begin_source(accord_job *job, const char *name) {
    APPEND(job->log, "<%s>", name);
    return count_call(job);
}

accord_status accord_job_declare_header(accord_job *job) {
    job->has_header = true;
    return job->status;
}

accord_status accord_job_declare_weight(accord_job *job, size_t column) {
    APPEND(job->log, "(weight %zu)", column);
    return count_call(job);
}

accord_status accord_job_label_value(accord_job *job, size_t column, double value,
                                     const char *label) {
    APPEND(job->log, "(%zu:%g=%s)", column, value, label);
    return count_call(job);
}

/* Logs the shortest of 15 and 17 digits that reads back as `number`. */
static void log_number(accord_job *job, double number) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    APPEND(job->log, "=%.*g", strtod(text, NULL) == number ? 15 : 17, number);
}

accord_status accord_job_push_values(accord_job *job, const accord_value *values, size_t count,
                                     uint64_t line) {
    APPEND(job->log, "%llu:", (unsigned long long)line);
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i].number))
            log_number(job, values[i].number);
        APPEND(job->log, "%.*s%c", (int)values[i].length, values[i].text,
               i + 1 < count ? '|' : ';');
    }
    return count_call(job);
}

char *accord_job_reserve(accord_job *job, size_t length) {
    cr_assert_leq(length, sizeof reserved);
    return job->status ? NULL : reserved;
}

accord_status accord_job_commit(accord_job *job, size_t length) {
    APPEND(job->log, "%.*s", (int)length, reserved);
    return job->status;
}

accord_status accord_job_refuse(accord_job *job, const char *code, const char *message,
                                const char *first, const char *second) {
    cr_expect_eq(job->status, ACCORD_OK, "a second error: %s", message);
    job->code = code;
    job->message = message;
    APPEND(job->first, "%s", first ? first : "");
    APPEND(job->second, "%s", second ? second : "");
    return job->status = ACCORD_REFUSED;
}

void accord_job_add_remedy(accord_job *job, const char *option, const char *value) {
    APPEND(job->remedies, "--%s %s;", option, value ? value : "(none)");
}

accord_error accord_job_error(accord_job *job) {
    return (accord_error){.status = job->status, .message = job->message};
}

typedef struct {
    accord_job job;
    int file;
} MockHost;

static bool read_at(void *context, uint64_t offset, void *buffer, size_t length) {
    const MockHost *host = context;
    cr_assert_eq(pread(host->file, buffer, length, (off_t)offset), (ssize_t)length);
    return !host->job.options.has_failing_disk;
}

static void list_sheet(void *context, const char *name, bool is_hidden) {
    MockHost *host = context;
    APPEND(host->job.sheets, is_hidden ? "(%s);" : "%s;", name);
}

accord_job read_built_file(int file, ReadOptions options) {
    MockHost host = {.job.options = options, .file = file};
    FormatSource source = {
        &host, (uint64_t)lseek(file, 0, SEEK_END), options.source_name, read_at, NULL, list_sheet};
    accord_status status = formats_read(&host.job, &source);
    cr_expect_eq(status, host.job.status);
    close(file);
    return host.job;
}

void expect_log(int file, ReadOptions options, const char *expected) {
    accord_job job = read_built_file(file, options);
    cr_expect_eq(job.status, ACCORD_OK, "%s", job.message);
    cr_expect_str_eq(job.log, expected, "actual   %s\nexpected %s", job.log, expected);
}

accord_job expect_refusal(int file, ReadOptions options, const char *substring) {
    accord_job job = read_built_file(file, options);
    cr_assert_eq(job.status, ACCORD_REFUSED, "expected \"%s\", read %s", substring, job.log);
    cr_expect_not_null(strstr(job.message, substring), "%s", job.message);
    return job;
}
