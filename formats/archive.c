#include "formats/archive.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SUBSTRING_BYTES = 32 };

static bool fail_with_zip_error(ReaderState *reader, const zip_error_t *error) {
    return zip_error_code_zip(error) == ZIP_ER_MEMORY ? reader_fail_allocation(reader)
                                                      : reader_refuse_damaged(reader);
}

static zip_int64_t run_source_command(void *context, void *data, zip_uint64_t length,
                                      zip_source_cmd_t command) {
    Archive *archive = context;
    SourceStream *stream = archive->stream;
    uint64_t size = archive->reader->source->size;
    switch (command) {
    case ZIP_SOURCE_OPEN:
        stream->position = 0;
        return 0;
    case ZIP_SOURCE_READ:
        return (zip_int64_t)source_stream_read(stream, data, (size_t)length);
    case ZIP_SOURCE_SEEK: {
        zip_int64_t offset = zip_source_seek_compute_offset(stream->position, size, data, length,
                                                            &archive->source_error);
        if (offset < 0)
            return -1;
        stream->position = (uint64_t)offset;
        return 0;
    }
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)stream->position;
    case ZIP_SOURCE_STAT: {
        zip_stat_t *status = data;
        zip_stat_init(status);
        status->size = size;
        status->valid = ZIP_STAT_SIZE;
        return sizeof *status;
    }
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&archive->source_error, data, length);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    default:
        return 0;
    }
}

bool archive_open(Archive *archive, SourceStream *stream) {
    *archive = (Archive){.reader = stream->reader, .stream = stream};
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_function_create(run_source_command, archive, &error);
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (archive->zip)
        return true;
    zip_source_free(source);
    return fail_with_zip_error(archive->reader, &error);
}

void archive_close(Archive *archive) {
    zip_discard(archive->zip);
}

/* Returns the normalised character at `*cursor`, and advances past it. */
static int read_name_character(const char **cursor) {
    const unsigned char *text = (const unsigned char *)(*cursor)++;
    int character = text[0];
    if (character == '%' && isxdigit(text[1]) && isxdigit(text[2])) {
        character = (int)strtol((char[]){(char)text[1], (char)text[2], '\0'}, NULL, 16);
        *cursor += 2;
    }
    return character == '\\' ? '/' : tolower(character);
}

static bool is_same_part_name(const char *first, const char *second) {
    first += strspn(first, "/\\");
    while (*first && *second)
        if (read_name_character(&first) != read_name_character(&second))
            return false;
    return *first == *second;
}

/* Returns the index of the entry, or -1. */
static zip_int64_t find_part(const Archive *archive, const char *name) {
    zip_int64_t index = zip_name_locate(archive->zip, name, 0);
    zip_int64_t count = zip_get_num_entries(archive->zip, 0);
    for (zip_int64_t i = 0; index < 0 && *name && i < count; i++) {
        const char *entry_name = zip_get_name(archive->zip, (zip_uint64_t)i, ZIP_FL_ENC_RAW);
        if (entry_name && is_same_part_name(entry_name, name))
            index = i;
    }
    return index;
}

bool archive_has_part(const Archive *archive, const char *name) {
    return find_part(archive, name) >= 0;
}

bool archive_open_part(const Archive *archive, const char *name, ArchivePart *part) {
    ReaderState *reader = archive->reader;
    zip_int64_t index = find_part(archive, name);
    zip_stat_t entry;
    *part = (ArchivePart){.reader = reader};
    if (reader->stopped || index < 0 ||
        zip_stat_index(archive->zip, (zip_uint64_t)index, 0, &entry) != 0)
        return reader_refuse_damaged(reader);
    if (entry.size > MAX_UNCOMPRESSED_BYTES - reader->uncompressed_bytes)
        return reader_refuse_large_file(reader);
    *part = (ArchivePart){reader, zip_fopen_index(archive->zip, entry.index, 0), entry.size, 0};
    return part->file || fail_with_zip_error(reader, zip_get_error(archive->zip));
}

size_t archive_read_chunk(ArchivePart *part, void *chunk) {
    zip_int64_t length = zip_fread(part->file, chunk, PART_CHUNK_BYTES);
    if (length < 0) {
        fail_with_zip_error(part->reader, zip_file_get_error(part->file));
        return 0;
    }
    /* The declared size was checked against the limit, so the part must not exceed it. */
    if ((uint64_t)length > part->size - part->position) {
        reader_refuse_damaged(part->reader);
        return 0;
    }
    part->position += (uint64_t)length;
    part->reader->uncompressed_bytes += (uint64_t)length;
    return (size_t)length;
}

void archive_close_part(ArchivePart *part) {
    zip_fclose(part->file);
}

size_t archive_count_substring(const Archive *archive, const char *name, const char *substring) {
    ArchivePart part;
    if (!archive_open_part(archive, name, &part))
        return SIZE_MAX;
    /* Each chunk follows the end of the previous one, so that a match can span both. */
    char window[MAX_SUBSTRING_BYTES + PART_CHUNK_BYTES + 1];
    size_t overlap = strlen(substring) - 1;
    memset(window, '\n', overlap);
    size_t count = 0;
    for (size_t length; (length = archive_read_chunk(&part, window + overlap));) {
        if (memchr(window + overlap, '\0', length)) { /* UTF-16 */
            count = SIZE_MAX;
            break;
        }
        window[overlap + length] = '\0';
        for (const char *match = window; (match = strstr(match, substring)); match++)
            count++;
        memmove(window, window + length, overlap);
    }
    archive->reader->uncompressed_bytes -= part.position; /* the caller reads these bytes again */
    archive_close_part(&part);
    return count;
}
