#include "formats/stream.h"

#include <string.h>

static bool fill_buffer(SourceStream *stream) {
    const FormatSource *source = stream->reader->source;
    if (stream->position >= source->size)
        return false;
    uint64_t remaining = source->size - stream->position;
    size_t length = remaining < STREAM_BUFFER_BYTES ? (size_t)remaining : STREAM_BUFFER_BYTES;
    stream->buffer_offset = stream->position;
    stream->buffer_length = 0;
    if (!source->read_at(source->context, stream->position, stream->buffer, length))
        return reader_refuse(stream->reader, "system_failure",
                             N_("The file could not be read, or changed while it was being read. "
                                "Check the disk and try again."),
                             NULL, NULL);
    stream->buffer_length = length;
    return true;
}

size_t source_stream_read(SourceStream *stream, void *output, size_t length) {
    size_t copied = 0;
    while (copied < length) {
        /* A position before the buffer wraps around to a large index. */
        if (stream->position - stream->buffer_offset >= stream->buffer_length &&
            !fill_buffer(stream))
            break;
        size_t index = (size_t)(stream->position - stream->buffer_offset);
        size_t available = stream->buffer_length - index;
        size_t count = available < length - copied ? available : length - copied;
        memcpy((char *)output + copied, stream->buffer + index, count);
        copied += count;
        stream->position += count;
    }
    return copied;
}
