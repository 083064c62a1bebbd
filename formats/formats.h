/* File formats that both hosts, the command and the page, read into a job.
 *
 *   Binary files. Workbooks (.xlsx, .ods) and data sets (.sav, .zsav, .dta) need random access. If
 *   formats_is_binary recognises the first bytes, describe the file in a FormatSource and call
 *   formats_read.
 *
 *   Encoded text. With the job's "encoding" option, push the bytes through a TextDecoder.
 *
 * Every failure is recorded in the job, with its remedies: see accord_job_error. */
#ifndef ACCORD_FORMATS_H
#define ACCORD_FORMATS_H

#include "accord.h"

enum { FORMAT_SIGNATURE_BYTES = 128 };

/* Returns whether a file that starts with the `length` bytes at `head` is for formats_read rather
 * than text. `length` is FORMAT_SIGNATURE_BYTES unless the file is shorter. Formats that
 * formats_read refuses by name, such as gzip, Parquet and PDF, count as binary. */
bool formats_is_binary(const char *head, size_t length);

typedef struct {
    void *context; /* the first argument of each callback */
    uint64_t size; /* of the file, in bytes */
    /* The name for accord_job_begin_source if the job has several files; otherwise NULL. */
    const char *name;
    /* Copies the `length` bytes at `offset`, all within `size`, to `buffer`; false on failure. */
    bool (*read_at)(void *context, uint64_t offset, void *buffer, size_t length);
    /* Optional. Receives the `fraction` of the current sheet or data set that has been read. */
    void (*report_progress)(void *context, double fraction);
    /* Optional. Receives each sheet that holds data, in order, before one is selected. */
    void (*list_sheet)(void *context, const char *name, bool is_hidden);
} FormatSource;

/* Pushes the rows of `source` into `job`, following its options "sheet", "hidden" and "encoding",
 * and calls accord_job_begin_source where needed. Does not finish the job. Returns its status. */
accord_status formats_read(accord_job *job, const FormatSource *source);

/* Refuses `job` if its "sheet" option names a sheet, for a file that has none. Hosts call it
 * before they push text, unless there are other files, which may be workbooks. Returns the job's
 * status. */
accord_status formats_check_sheet_option(accord_job *job);

typedef struct TextDecoder TextDecoder;

/* Returns a decoder from the "encoding" option of `job`, which must be set, to UTF-8. On failure
 * it refuses the job and returns NULL. */
TextDecoder *formats_create_decoder(accord_job *job);

/* Decodes the next `length` `bytes` of the file, cut anywhere, and pushes the text into the job.
 * A `length` of 0 ends the file. Returns the job's status. */
accord_status formats_decode_text(TextDecoder *decoder, const char *bytes, size_t length);

/* `decoder` may be NULL. */
void formats_destroy_decoder(TextDecoder *decoder);

#endif
