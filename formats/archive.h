/* The zip archive of a workbook. Its entries are called parts. Part names are compared as URIs:
 * without case, after percent-decoding, and with a backslash standing for a slash. */
#ifndef ACCORD_FORMATS_ARCHIVE_H
#define ACCORD_FORMATS_ARCHIVE_H

#include "formats/stream.h"

#include <zip.h>

enum { PART_CHUNK_BYTES = 64 * 1024 };

typedef struct {
    ReaderState *reader;
    SourceStream *stream;
    zip_t *zip;
    zip_error_t source_error;
} Archive;

typedef struct {
    ReaderState *reader;
    zip_file_t *file;
    uint64_t size, position; /* in uncompressed bytes */
} ArchivePart;

/* Opens `stream` as `archive`, which must not move until archive_close. False on failure. */
bool archive_open(Archive *archive, SourceStream *stream);
void archive_close(Archive *archive);

/* Returns whether `archive` has a part called `name`. */
bool archive_has_part(const Archive *archive, const char *name);

/* Opens the part called `name` as `part`. Returns false on failure. */
bool archive_open_part(const Archive *archive, const char *name, ArchivePart *part);

/* Reads up to PART_CHUNK_BYTES of `part` into `chunk`. Returns their count: 0 on failure, or at
 * the end of the part, where its checksum is verified. */
size_t archive_read_chunk(ArchivePart *part, void *chunk);

void archive_close_part(ArchivePart *part);

/* Returns how often `substring`, of under 32 ASCII bytes, occurs in the part called `name`, or
 * SIZE_MAX if that is unknown. This costs a small fraction of parsing the part. */
size_t archive_count_substring(const Archive *archive, const char *name, const char *substring);

#endif
