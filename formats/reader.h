/* The state that all readers share while they read one file, their limits and their errors.
 *
 * The first error is recorded in the job and sets `stopped`; later ones are ignored. Every
 * function that records an error returns false, so that callers can return its result. */
#ifndef ACCORD_FORMATS_READER_H
#define ACCORD_FORMATS_READER_H

#include "formats/formats.h"

/* Marks a message for the catalogue. */
#define N_(message) message

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

#define MEBIBYTE (1024ULL * 1024)

/* Limits besides ACCORD_MAX_COLUMNS, all far above real use. */
#define MAX_UNCOMPRESSED_BYTES (2048 * MEBIBYTE)
#define MAX_ARRAY_BYTES (256 * MEBIBYTE) /* shared strings, value labels or merged ranges */
#define MAX_ROW_TEXT_BYTES (16 * MEBIBYTE)
#define MAX_CELL_BYTES 131072ULL /* Excel allows 32,767 characters */
#define MAX_COPIED_CELLS 100000000ULL
#define MAX_SHEETS 4000ULL
#define MAX_NAME_LIST_BYTES MEBIBYTE /* names of parts or of hidden styles, searched linearly */

/* No spreadsheet program exceeds these, so a file that does is reported as damaged. */
#define MAX_XML_TAG_BYTES (4 * MEBIBYTE)
#define MAX_NAME_BYTES 4096
#define MAX_XML_DEPTH 256
#define MAX_NUMBER_FORMATS 65536

typedef struct {
    accord_job *job;
    const FormatSource *source;
    bool stopped; /* the job has failed */
    bool has_begun_source;
    uint64_t uncompressed_bytes; /* produced so far, towards MAX_UNCOMPRESSED_BYTES */
} ReaderState;

/* Stops `reader` if `status`, the result of a call to its job, is a failure. Returns whether
 * reading continues. */
bool reader_check_status(ReaderState *reader, accord_status status);

/* Calls accord_job_begin_source with `name`, unless that is NULL. Returns false on failure. */
bool reader_begin_source(ReaderState *reader, const char *name);

/* Tells the host that `done` of `total` bytes have been read. */
void reader_report_progress(const ReaderState *reader, uint64_t done, uint64_t total);

/* Calls accord_job_refuse with these arguments unless `reader` has stopped. */
bool reader_refuse(ReaderState *reader, const char *code, const char *message, const char *first,
                   const char *second);

/* As reader_refuse, with the integers `first` and `second` as arguments of `message`. */
bool reader_refuse_with_numbers(ReaderState *reader, const char *code, const char *message,
                                uint64_t first, uint64_t second);

/* Errors that several readers raise. `line` counts from 1 and `column` from 0. */
bool reader_fail_allocation(ReaderState *reader);
bool reader_refuse_damaged(ReaderState *reader);
bool reader_refuse_other_archive(ReaderState *reader);
bool reader_refuse_large_file(ReaderState *reader);
bool reader_refuse_long_cell(ReaderState *reader);
bool reader_refuse_large_row(ReaderState *reader, uint64_t line);
bool reader_refuse_uncalculated(ReaderState *reader, uint64_t line, uint64_t column);

/* Offers the encodings that western files most often have as remedies for the error of `job`. */
void offer_common_encodings(accord_job *job);

#endif
