#include "input.h"

#include "errors.h"
#include "input_file.h"
#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static accord_status check_file(accord_job *job, InputFile *files, size_t index) {
    InputFile *file = &files[index];
    if (!get_input_status(file->path, &file->status)) {
        if (errno == ENOENT && index > 0 && !*find_extension(file->path))
            return refuse_usage(job,
                                N_("There is no file “{1}”. Put quotes around a name or a list "
                                   "that holds spaces."),
                                file->path, NULL);
        return fail_to_read(job, file->path);
    }
    errno = EISDIR;
    if (file->status.is_directory)
        return fail_to_read(job, file->path);
    for (size_t i = 0; i < index; i++)
        if (file->status.is_regular ? is_same_regular_file(&files[i].status, &file->status)
                                    : strcmp(files[i].path, file->path) == 0)
            return refuse_usage(job, N_("“{1}” and “{2}” are the same file. Give it once."),
                                files[i].path, file->path);
    return ACCORD_OK;
}

/* How much of a path names its source. A name grows until it is distinct. */
typedef enum { NAME_STEM, NAME_PATH_STEM, NAME_PATH } NameLevel;

typedef struct {
    char *text;
    size_t file_index;
    NameLevel level;
} SourceName;

static void write_name(SourceName *name, const char *path) {
    const char *start = name->level == NAME_STEM ? get_file_name(path) : path;
    const char *extension = find_extension(path);
    size_t length = name->level == NAME_PATH || extension == start ? strlen(start)
                                                                   : (size_t)(extension - start);
    memcpy(name->text, start, length);
    name->text[length] = '\0';
}

static int compare_names(const void *first, const void *second) {
    return strcasecmp(((const SourceName *)first)->text, ((const SourceName *)second)->text);
}

/* Lengthens each name that equals another. Returns whether any changed. */
static bool lengthen_duplicates(SourceName *names, const InputFile *files, size_t count) {
    qsort(names, count, sizeof *names, compare_names);
    bool has_changed = false;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_names(&names[start], &names[end]) == 0)
            end++;
        for (size_t i = start; end - start > 1 && i < end; i++)
            if (names[i].level < NAME_PATH) {
                names[i].level++;
                write_name(&names[i], files[names[i].file_index].path);
                has_changed = true;
            }
    }
    return has_changed;
}

/* Gives each of the `count` `files` its name, which `names` owns. False without enough memory. */
static bool assign_names(SourceName *names, InputFile *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        names[i] = (SourceName){strdup(files[i].path), i, NAME_STEM};
        files[i].name = names[i].text;
        if (!names[i].text)
            return false;
        write_name(&names[i], files[i].path);
    }
    while (lengthen_duplicates(names, files, count))
        continue;
    return true;
}

static accord_status read_files(InputContext *context, const Arguments *arguments, InputFile *files,
                                SourceName *names) {
    size_t count = arguments->input_count;
    accord_status status = ACCORD_OK;
    bool has_sizes = true;
    for (size_t i = 0; !status && i < count; i++) {
        files[i].path = arguments->input_paths[i];
        status = check_file(context->job, files, i);
        has_sizes &= files[i].status.is_regular;
        context->total_bytes = has_sizes ? context->total_bytes + files[i].status.size : 0;
    }
    if (!status && count > 1 && !assign_names(names, files, count))
        status = fail_to_read(context->job, files[0].path);
    for (size_t i = 0; !status && i < count; i++)
        status = read_input_file(context, &files[i]);
    return status;
}

accord_status read_inputs(accord_job *job, const Arguments *arguments, ThreadPool *pool,
                          Progress *progress) {
    size_t count = arguments->input_count;
    if (count > MAX_INPUT_FILES) {
        char limit[16];
        snprintf(limit, sizeof limit, "%d", MAX_INPUT_FILES);
        return accord_job_refuse(job, "limit_exceeded",
                                 N_("There are more than {1} files, the limit. Put their rows in "
                                    "one file, with a column that names the rater."),
                                 limit, NULL);
    }
    InputContext context = {.job = job, .pool = pool, .progress = progress};
    InputFile *files = calloc(count + 1, sizeof *files);
    SourceName *names = calloc(count + 1, sizeof *names);
    accord_status status =
        files && names ? read_files(&context, arguments, files, names) : fail_to_read(job, "argv");
    for (size_t i = 0; names && i < count; i++)
        free(names[i].text);
    free(names);
    free(files);
    return status;
}
