/* Connects the Arrow reader to a job. */
#include "arrow/stream.h"
#include "job/state.h"

static bool declare_header(void *job) {
    return accord_job_declare_header(job) == ACCORD_OK;
}

static bool declare_levels(void *job, size_t column, const char *const *levels, size_t count) {
    return accord_job_declare_levels(job, column, levels, count) == ACCORD_OK;
}

static bool label_value(void *job, size_t column, double value, const char *label) {
    return accord_job_label_value(job, column, value, label) == ACCORD_OK;
}

static bool declare_unreadable(void *job, size_t column) {
    return job_declare_unreadable(job, column);
}

accord_status accord_job_push_arrow(accord_job *job, struct ArrowArrayStream *stream) {
    MetadataSink metadata = {job, declare_header, declare_levels, label_value, declare_unreadable};
    RowSink rows;
    if (!stream->release)
        (void)SET_INPUT_ERROR(&job->diagnostic, CODE_INVALID_CALL, NO_LOCATION,
                              "The Arrow stream has already been released.");
    if (job_open_row_sink(job, &rows))
        read_arrow_stream(stream, metadata, rows, &job->diagnostic);
    if (stream->release)
        stream->release(stream);
    return job_end_call(job);
}
