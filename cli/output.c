#include "output.h"

#include "errors.h"
#include "paths.h"
#include "staged_file.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* The report is last, so that it is printed only once every file is staged. */
typedef enum {
    OUTPUT_FIGURE,
    OUTPUT_DISAGREEMENTS,
    OUTPUT_SETTINGS,
    OUTPUT_REPORT,
    OUTPUT_COUNT
} OutputKind;

static const struct {
    const char *option, *format;
} OUTPUTS[OUTPUT_COUNT] = {
    {"plot", "svg"},
    {"disagreements", "disagreements"},
    {"save-settings", "settings"},
    {"output", NULL},
};

/* Returns "-" for standard output, and NULL if that output was not requested. */
static const char *get_output_path(const accord_job *job, size_t kind) {
    const char *path = accord_job_get(job, OUTPUTS[kind].option);
    bool is_standard = path ? strcmp(path, "/dev/stdout") == 0 : kind == OUTPUT_REPORT;
    return is_standard ? "-" : path;
}

static bool has_extension(const char *path, const char *extension) {
    return strcasecmp(find_extension(path), extension) == 0;
}

/* Returns NULL if neither --format nor the extension of the report's path gives one. */
static const char *get_report_format(const accord_job *job) {
    static const char *const formats[][2] = {
        {"", "text"},      {".txt", "text"}, {".json", "json"},         {".md", "markdown"},
        {".html", "html"}, {".htm", "html"}, {".markdown", "markdown"}, {".csv", "csv"}};
    const char *format = accord_job_get(job, "format");
    for (size_t i = 0; !format && i < LENGTH_OF(formats); i++)
        if (has_extension(get_output_path(job, OUTPUT_REPORT), formats[i][0]))
            format = formats[i][1];
    return format;
}

static bool is_file_at_path(const FileStatus *file, const char *input_path) {
    FileStatus input;
    return input_path && get_input_status(input_path, &input) && is_same_regular_file(file, &input);
}

static bool is_input(const char *path, const Arguments *arguments) {
    FileStatus output;
    if (is_standard_stream(path) || !platform_get_status(path, &output))
        return false;
    bool found = is_file_at_path(&output, arguments->settings_path);
    for (size_t i = 0; !found && i < arguments->input_count; i++)
        found = is_file_at_path(&output, arguments->input_paths[i]);
    for (size_t i = 0; !found && i < arguments->weights_count; i++)
        found = is_file_at_path(&output, arguments->weights_files[i].path);
    return found;
}

static accord_status check_extensions(accord_job *job) {
    const char *figure = get_output_path(job, OUTPUT_FIGURE);
    if (figure && !has_extension(figure, ".svg"))
        return refuse_usage(job,
                            N_("Figures are SVG files, so “{1}” must end in .svg. The page can "
                               "also save them as PNG."),
                            figure, NULL);
    const char *list = get_output_path(job, OUTPUT_DISAGREEMENTS);
    if (list && !has_extension(list, ".csv") && !has_extension(list, ""))
        return refuse_usage(job, N_("The disagreements are a CSV file, so “{1}” must end in .csv."),
                            list, NULL);
    if (!get_report_format(job))
        return refuse_usage(job,
                            N_("The name “{1}” does not tell the format. End it in .txt, .json, "
                               ".md, .html or .csv, or give {--format}."),
                            get_output_path(job, OUTPUT_REPORT), NULL);
    return ACCORD_OK;
}

accord_status check_outputs(accord_job *job, const Arguments *arguments) {
    for (size_t kind = 0; kind < OUTPUT_COUNT; kind++) {
        const char *path = get_output_path(job, kind);
        if (path && is_input(path, arguments))
            return refuse_usage(job,
                                N_("“{1}” is an input, and writing to it would destroy your data. "
                                   "Choose another name."),
                                path, NULL);
        for (size_t other = 0; path && other < kind; other++) {
            const char *other_path = get_output_path(job, other);
            if (other_path && is_same_destination(path, other_path))
                return refuse_usage(
                    job, N_("Two outputs cannot both go to “{1}”. Give them different names."),
                    is_standard_stream(path) ? "stdout" : path, NULL);
        }
    }
    return check_extensions(job);
}

accord_status print_text(accord_job *job, const char *text) {
    if (!text)
        return accord_job_error(job).status;
    if (write_text(STDOUT_FILENO, text))
        return ACCORD_OK;
    return errno == EPIPE ? ACCORD_NO_MEMORY : fail_to_write(job, "stdout");
}

static accord_status stage_output(accord_job *job, size_t kind, StagedFile *file,
                                  Progress *progress) {
    const char *path = get_output_path(job, kind);
    if (!path)
        return ACCORD_OK;
    const char *format = OUTPUTS[kind].format ? OUTPUTS[kind].format : get_report_format(job);
    const char *text = accord_job_render(job, format);
    if (!text) /* which keeps the job's own error, if it has one */
        return refuse_usage(job, N_("This analysis has nothing to write to “{1}”."), path, NULL);
    if (is_standard_stream(path) || kind == OUTPUT_REPORT)
        progress_stop(progress);
    if (is_standard_stream(path))
        return print_text(job, text);
    return staged_file_write(file, path, text) ? ACCORD_OK : fail_to_write(job, path);
}

accord_status write_outputs(accord_job *job, Progress *progress) {
    static StagedFile files[OUTPUT_COUNT];
    accord_status status = ACCORD_OK;
    for (size_t kind = 0; !status && kind < OUTPUT_COUNT; kind++)
        status = stage_output(job, kind, &files[kind], progress);
    for (size_t kind = 0; kind < OUTPUT_COUNT; kind++) {
        if (!status && !staged_file_commit(&files[kind]))
            status = fail_to_write(job, get_output_path(job, kind));
        staged_file_discard(&files[kind]);
    }
    return status;
}
