/* A buffered, seekable stream over a FormatSource. libzip and ReadStat read a few bytes at a time,
 * and each call of the host's read_at is a system call or a call into JavaScript. */
#ifndef ACCORD_FORMATS_STREAM_H
#define ACCORD_FORMATS_STREAM_H

#include "formats/reader.h"

enum { STREAM_BUFFER_BYTES = 256 * 1024 };

typedef struct {
    ReaderState *reader;
    uint64_t position; /* of the next read; assign it to seek */
    uint64_t buffer_offset;
    size_t buffer_length;
    char buffer[STREAM_BUFFER_BYTES];
} SourceStream;

/* Copies up to `length` bytes of `stream` to `output`. Returns how many: fewer at the end of the
 * file, or after a failure, which stops the reader. */
size_t source_stream_read(SourceStream *stream, void *output, size_t length);

#endif
