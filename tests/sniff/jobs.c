#include "jobs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTION_LENGTH = 512, MAX_CELLS = 256 };

accord_job *create_job_from_line(const char *line, const accord_host *host) {
    accord_job *job = accord_job_new(host);
    for (const char *start = line; job && start;) {
        const char *end = strstr(start, " --");
        char name[MAX_OPTION_LENGTH];
        snprintf(name, sizeof name, "%.*s", (int)(end ? (size_t)(end - start) : strlen(start)),
                 start);
        char *value = strchr(name, ' ');
        if (start == line) {
            accord_job_command(job, name);
        } else {
            if (value)
                *value++ = '\0';
            accord_job_set(job, name, value);
        }
        start = end ? end + strlen(" --") : NULL;
    }
    return job;
}

accord_job *create_job_from_remedy(const accord_remedy *remedy, const accord_host *host) {
    accord_job *job = create_job_from_line(remedy->command, host);
    for (size_t i = 0; job && i < remedy->setting_count; i++) {
        if (remedy->settings[i].variable)
            accord_job_set(job, "for", remedy->settings[i].variable);
        accord_job_set(job, remedy->settings[i].option, remedy->settings[i].value);
    }
    return job;
}

static bool is_plain_number(const char *text, size_t length) {
    char copy[32] = {0};
    char *end = copy;
    if (!length || length >= sizeof copy)
        return false;
    memcpy(copy, text, length);
    (void)strtod(copy, &end);
    return end == copy + length && strspn(copy, "-.0123456789") == length;
}

void push_as_rows(accord_job *job, const char *text, size_t length, char separator) {
    accord_cell cells[MAX_CELLS];
    size_t count = 0;
    uint64_t line = 1;
    for (size_t start = 0, end = 0; end <= length; end++) {
        bool ends_row = end == length || text[end] == '\n';
        if (!ends_row && text[end] != separator)
            continue;
        if (count < MAX_CELLS)
            cells[count++] = (accord_cell){text + start, end - start,
                                           is_plain_number(text + start, end - start)};
        start = end + 1;
        if (ends_row) {
            accord_job_push_row(job, cells, count, line++);
            count = 0;
        }
    }
}

double find_json_number(const char *json, const char *object, const char *key) {
    const char *const names[] = {object, key};
    for (size_t i = !object; json && i < 2; i++) {
        char quoted[64];
        snprintf(quoted, sizeof quoted, "\"%s\":", names[i]);
        json = strstr(json, quoted);
        json = json ? json + strlen(quoted) : NULL;
    }
    char *end = NULL;
    double value = json ? strtod(json, &end) : NAN;
    return end == json ? NAN : value;
}
