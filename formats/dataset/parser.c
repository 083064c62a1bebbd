#include "formats/dataset/parser.h"

#include <limits.h>

/* ReadStat rejects an SPSS file whose creation date is blank or not in English. The date is of no
 * use here, so a valid one replaces it as the header is read. */
enum { SPSS_TIMESTAMP_OFFSET = 92 };
static const char SPSS_TIMESTAMP[] = "01 Jan 0000:00:00";

void dataset_inspect_metadata(DatasetFile *file, readstat_metadata_t *metadata) {
    file->has_closing_tags = readstat_get_file_format_version(metadata) >= 117;
    file->reads_exact_rows = readstat_get_compression(metadata) == READSTAT_COMPRESS_NONE;
}

static int open_file(const char *path, void *context) {
    (void)path;
    DatasetFile *file = context;
    file->stream->position = 0;
    return 0;
}

static int close_file(void *context) {
    (void)context;
    return 0;
}

static readstat_off_t seek_file(readstat_off_t offset, readstat_io_flags_t whence, void *context) {
    SourceStream *stream = ((DatasetFile *)context)->stream;
    uint64_t origin = whence == READSTAT_SEEK_CUR   ? stream->position
                      : whence == READSTAT_SEEK_END ? stream->reader->source->size
                                                    : 0;
    uint64_t position = origin + (uint64_t)offset;
    if (position > INT64_MAX)
        return -1;
    stream->position = position;
    return (readstat_off_t)position;
}

/* ReadStat ignores Stata labels that are cut off, and SPSS rows too if their count is unknown. */
static bool is_premature_end(const DatasetFile *file, size_t requested, size_t received) {
    if (file->kind == DATASET_SPSS)
        return file->reads_exact_rows && received > 0;
    /* An old Stata file properly ends where the length of one more set of labels would be. */
    return file->has_closing_tags || received > 0 || requested > sizeof(int32_t);
}

static ssize_t read_file(void *buffer, size_t length, void *context) {
    DatasetFile *file = context;
    bool is_spss_header = file->kind == DATASET_SPSS && file->stream->position == 0;
    size_t received = source_stream_read(file->stream, buffer, length);
    if (is_spss_header && received >= SPSS_TIMESTAMP_OFFSET + strlen(SPSS_TIMESTAMP))
        memcpy((char *)buffer + SPSS_TIMESTAMP_OFFSET, SPSS_TIMESTAMP, sizeof SPSS_TIMESTAMP - 1);
    file->is_truncated |= received < length && is_premature_end(file, length, received);
    return (ssize_t)received;
}

static bool refuse_with_cause(ReaderState *reader, readstat_error_t error) {
    bool is_encoding_error = error == READSTAT_ERROR_UNSUPPORTED_CHARSET ||
                             error == READSTAT_ERROR_CONVERT_BAD_STRING ||
                             error == READSTAT_ERROR_CONVERT;
    if (reader->stopped)
        return false;
    if (!is_encoding_error)
        return reader_refuse(reader, "damaged_file",
                             N_("This data file could not be read ({1}). Copy it again, or open it "
                                "in the program that made it and save it as CSV."),
                             readstat_error_message(error), NULL);
    reader_refuse(reader, "invalid_encoding",
                  N_("The text of this data file could not be decoded ({1}). Name its encoding "
                     "with {--encoding}."),
                  readstat_error_message(error), NULL);
    offer_common_encodings(reader->job);
    return false;
}

bool dataset_run_pass(DatasetFile *file, readstat_callbacks_t handlers, void *context) {
    ReaderState *reader = file->stream->reader;
    readstat_parser_t *parser = readstat_parser_init();
    if (!parser)
        return reader_fail_allocation(reader);
    parser->handlers = handlers;
    readstat_set_open_handler(parser, open_file);
    readstat_set_close_handler(parser, close_file);
    readstat_set_seek_handler(parser, seek_file);
    readstat_set_read_handler(parser, read_file);
    readstat_set_io_ctx(parser, file);
    readstat_set_file_character_encoding(parser, accord_job_get(reader->job, "encoding"));
    /* With no row limit, ReadStat reads no row of an SPSS file whose case count is -1. */
    readstat_set_row_limit(parser, INT_MAX);
    readstat_error_t error = file->kind == DATASET_SPSS ? readstat_parse_sav(parser, "", context)
                                                        : readstat_parse_dta(parser, "", context);
    readstat_parser_free(parser);
    if (error == READSTAT_OK && file->is_truncated)
        error = READSTAT_ERROR_READ;
    return error == READSTAT_OK ? !reader->stopped : refuse_with_cause(reader, error);
}
