#include "input_file.h"

#include "errors.h"
#include "formats/formats.h"
#include "paths.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 20,
    SLICE_COUNT = 8,
    SLICE_BYTES = CHUNK_BYTES / SLICE_COUNT,
    ENCODED_CHUNK_BYTES = 64 << 10,
    MAX_PIPED_BINARY_BYTES = 1 << 30
};

typedef struct {
    InputContext *context;
    accord_job *job;
    const InputFile *file;
    int descriptor;
    uint64_t position; /* how many bytes read_chunk has returned */
    char head[FORMAT_SIGNATURE_BYTES];
    size_t head_length;
    char *copy; /* the whole content of a piped binary file */
} FileReader;

static void show_position(const FileReader *reader, uint64_t position) {
    InputContext *context = reader->context;
    uint64_t done_bytes = context->done_bytes + position;
    if (context->total_bytes)
        progress_update(context->progress, N_("Reading: {1}%"),
                        done_bytes * 100 / context->total_bytes);
    else
        progress_update(context->progress, N_("Reading: {1} MB"), done_bytes / 1000000);
}

typedef struct {
    int descriptor;
    uint64_t offset;
    char *output;
    atomic_bool has_failed;
} ParallelRead;

static void read_slice(void *argument, size_t index) {
    ParallelRead *request = argument;
    size_t start = index * SLICE_BYTES;
    if (!platform_read_at(request->descriptor, request->offset + start, request->output + start,
                          SLICE_BYTES))
        request->has_failed = true;
}

/* Copying from the system's cache is a tenth of the work, so the threads share it too. A failure
 * is left for a plain read to report. */
static ssize_t read_in_parallel(const FileReader *reader, char *output) {
    off_t offset = lseek(reader->descriptor, 0, SEEK_CUR);
    ParallelRead request = {reader->descriptor, (uint64_t)offset, output, false};
    thread_pool_run(reader->context->pool, read_slice, &request, SLICE_COUNT);
    if (lseek(reader->descriptor, offset + (request.has_failed ? 0 : CHUNK_BYTES), SEEK_SET) < 0)
        return -1;
    return request.has_failed ? read(reader->descriptor, output, CHUNK_BYTES) : CHUNK_BYTES;
}

/* As read(2), from the start of the file. `capacity` is at least FORMAT_SIGNATURE_BYTES. */
static ssize_t read_chunk(FileReader *reader, char *output, size_t capacity) {
    const FileStatus *status = &reader->file->status;
    ssize_t length = (ssize_t)reader->head_length;
    if (reader->position == 0)
        memcpy(output, reader->head, reader->head_length);
    else if (reader->head_length < sizeof reader->head)
        length = 0; /* a terminal would wait for a second end of file */
    else if (capacity == CHUNK_BYTES && status->is_regular &&
             status->size >= reader->position + CHUNK_BYTES)
        length = read_in_parallel(reader, output);
    else
        length = read(reader->descriptor, output, capacity);
    if (length > 0) {
        reader->position += (uint64_t)length;
        show_position(reader, reader->position);
    }
    return length;
}

static accord_status read_utf8_text(FileReader *reader) {
    for (char *output; (output = accord_job_reserve(reader->job, CHUNK_BYTES));) {
        ssize_t length = read_chunk(reader, output, CHUNK_BYTES);
        if (length <= 0)
            return length ? fail_to_read(reader->job, reader->file->path) : ACCORD_OK;
        accord_job_commit(reader->job, (size_t)length);
    }
    return accord_job_error(reader->job).status;
}

static accord_status read_encoded_text(FileReader *reader) {
    TextDecoder *decoder = formats_create_decoder(reader->job);
    accord_status status = accord_job_error(reader->job).status;
    for (ssize_t length = 1; !status && length > 0;) {
        char chunk[ENCODED_CHUNK_BYTES];
        length = read_chunk(reader, chunk, sizeof chunk);
        status = length < 0 ? fail_to_read(reader->job, reader->file->path)
                            : formats_decode_text(decoder, chunk, (size_t)length);
    }
    formats_destroy_decoder(decoder);
    return status;
}

static accord_status read_text(FileReader *reader) {
    accord_job *job = reader->job;
    const char *name = reader->file->name;
    accord_status status =
        name ? accord_job_begin_source(job, name) : formats_check_sheet_option(job);
    if (status)
        return status;
    return accord_job_get(job, "encoding") ? read_encoded_text(reader) : read_utf8_text(reader);
}

/* Binary formats need random access. The copy stays in memory, so that no data reach a disk. */
static accord_status copy_pipe(FileReader *reader) {
    size_t capacity = 0;
    for (ssize_t length = 1; length > 0;) {
        size_t size = (size_t)reader->position;
        if (size > MAX_PIPED_BINARY_BYTES)
            return accord_job_refuse(
                reader->job, "limit_exceeded",
                N_("A workbook on standard input is limited to 1 GB. Give its file name instead."),
                NULL, NULL);
        if (capacity - size < CHUNK_BYTES) {
            capacity = size + size / 4 + CHUNK_BYTES;
            char *grown = realloc(reader->copy, capacity);
            if (!grown)
                return fail_to_read(reader->job, reader->file->path);
            reader->copy = grown;
        }
        length = read_chunk(reader, reader->copy + size, CHUNK_BYTES);
        if (length < 0)
            return fail_to_read(reader->job, reader->file->path);
    }
    return ACCORD_OK;
}

static bool read_source_at(void *context, uint64_t offset, void *buffer, size_t length) {
    const FileReader *reader = context;
    if (!reader->copy)
        return platform_read_at(reader->descriptor, offset, buffer, length);
    memcpy(buffer, reader->copy + offset, length);
    return true;
}

static void show_fraction(void *context, double fraction) {
    const FileReader *reader = context;
    show_position(reader, (uint64_t)(fraction * (double)reader->position));
}

static accord_status read_binary(FileReader *reader) {
    const InputFile *file = reader->file;
    accord_status status = ACCORD_OK;
    if (file->status.is_regular)
        reader->position = file->status.size;
    else
        status = copy_pipe(reader);
    FormatSource source = {reader,         reader->position, file->name,
                           read_source_at, show_fraction,    NULL};
    status = status ? status : formats_read(reader->job, &source);
    free(reader->copy);
    return status;
}

static accord_status read_open_file(FileReader *reader) {
    if (!reader->file->status.is_regular) /* so that the writer continues during parsing */
        platform_enlarge_pipe(reader->descriptor, CHUNK_BYTES);
    for (ssize_t length = 1; length > 0 && reader->head_length < sizeof reader->head;) {
        length = read(reader->descriptor, reader->head + reader->head_length,
                      sizeof reader->head - reader->head_length);
        if (length < 0)
            return fail_to_read(reader->job, reader->file->path);
        reader->head_length += (size_t)length;
    }
    return formats_is_binary(reader->head, reader->head_length) ? read_binary(reader)
                                                                : read_text(reader);
}

accord_status read_input_file(InputContext *context, const InputFile *file) {
    bool is_standard_input = is_standard_stream(file->path);
    FileReader reader = {.context = context, .job = context->job, .file = file};
    reader.descriptor = is_standard_input ? STDIN_FILENO : open(file->path, O_RDONLY);
    if (reader.descriptor < 0)
        return fail_to_read(context->job, file->path);
    accord_status status = read_open_file(&reader);
    context->done_bytes += reader.position;
    if (!is_standard_input)
        close(reader.descriptor);
    return status;
}
