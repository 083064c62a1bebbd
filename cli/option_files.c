#include "option_files.h"

#include "errors.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTION_FILE_BYTES = 64 << 20 };

/* Reads the file at `path` into `*text`, or refuses it with `message` if it is empty, binary or
 * too large. The caller frees `*text` in any case. */
static accord_status read_text_file(accord_job *job, const char *path, const char *message,
                                    char **text) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail_to_read(job, path);
    char *buffer = malloc(MAX_OPTION_FILE_BYTES + 1);
    size_t length = buffer ? fread(buffer, 1, MAX_OPTION_FILE_BYTES, file) : 0;
    accord_status status = ACCORD_OK;
    if (!buffer || ferror(file)) {
        status = fail_to_read(job, path);
    } else if (length == 0 || length == MAX_OPTION_FILE_BYTES || memchr(buffer, '\0', length)) {
        status = refuse_usage(job, message, path, NULL);
    } else {
        buffer[length] = '\0';
        *text = strdup(buffer);
        status = *text ? ACCORD_OK : fail_to_read(job, path);
    }
    free(buffer);
    fclose(file);
    return status;
}

accord_status read_weights_option(accord_job *job, const char *path, char **text) {
    accord_status status = read_text_file(
        job, path,
        N_("“{1}” does not hold a matrix of weights. Save it as CSV in UTF-8, under 64 MB."), text);
    return status ? status : accord_job_set(job, "matrix", *text);
}

accord_status read_settings_option(accord_job *job, const char *path) {
    char *text = NULL;
    accord_status status = read_text_file(
        job, path,
        N_("“{1}” is not a settings file. Give one that {--save-settings} or the page wrote."),
        &text);
    if (text)
        status = accord_job_load_settings(job, text, strlen(text));
    free(text);
    return status;
}
