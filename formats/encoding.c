/* Text in the encoding that the user names, through iconv. */
#include "formats/reader.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CHUNK_BYTES = 64 * 1024, MAX_EXPANSION = 12, BYTE_ORDER_SAMPLE_BYTES = 256 };

struct TextDecoder {
    accord_job *job;
    iconv_t converter;
    bool needs_byte_order; /* the encoding is UTF-16, and no text has been converted yet */
    uint64_t converted_bytes;
    size_t pending_length;
    char pending[CHUNK_BYTES];
};

static bool open_converter(TextDecoder *decoder, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        decoder->converter = converter;
        return true;
    }
    ReaderState reader = {.job = decoder->job};
    if (errno != EINVAL)
        return reader_fail_allocation(&reader);
    reader_refuse(&reader, "invalid_encoding",
                  N_("“{1}” is not a known encoding. Try windows-1252, utf-16 or macintosh."),
                  encoding, NULL);
    offer_common_encodings(decoder->job);
    return false;
}

TextDecoder *formats_create_decoder(accord_job *job) {
    TextDecoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder) {
        reader_fail_allocation(&(ReaderState){.job = job});
        return NULL;
    }
    const char *encoding = accord_job_get(job, "encoding");
    decoder->job = job;
    decoder->needs_byte_order =
        strcasecmp(encoding, "utf-16") == 0 || strcasecmp(encoding, "utf16") == 0;
    if (decoder->needs_byte_order || open_converter(decoder, encoding))
        return decoder;
    free(decoder);
    return NULL;
}

void formats_destroy_decoder(TextDecoder *decoder) {
    if (decoder && !decoder->needs_byte_order)
        iconv_close(decoder->converter);
    free(decoder);
}

/* The byte order mark decides. Without one, the ASCII delimiters put zeros in the high bytes. */
static bool is_big_endian(const char *bytes, size_t length) {
    if (length >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || memcmp(bytes, "\xFF\xFE", 2) == 0))
        return bytes[0] == '\xFE';
    size_t zero_counts[2] = {0};
    for (size_t i = 0; i < length && i < BYTE_ORDER_SAMPLE_BYTES; i++)
        zero_counts[i % 2] += bytes[i] == '\0';
    return zero_counts[0] > zero_counts[1];
}

static accord_status refuse_invalid_byte(const TextDecoder *decoder) {
    char position[24];
    snprintf(position, sizeof position, "%llu", (unsigned long long)decoder->converted_bytes + 1);
    accord_status status =
        accord_job_refuse(decoder->job, "invalid_encoding",
                          N_("Byte {2} of the file is not valid in “{1}”. Check {--encoding}."),
                          accord_job_get(decoder->job, "encoding"), position);
    offer_common_encodings(decoder->job);
    return status;
}

/* Converts the pending bytes, except an incomplete last character unless `is_end`. */
static accord_status convert_pending(TextDecoder *decoder, bool is_end) {
    size_t input_length = decoder->pending_length;
    char *input = decoder->pending;
    if (decoder->needs_byte_order) {
        if (!is_end && input_length < BYTE_ORDER_SAMPLE_BYTES)
            return ACCORD_OK;
        if (!open_converter(decoder, is_big_endian(input, input_length) ? "UTF-16BE" : "UTF-16LE"))
            return accord_job_error(decoder->job).status;
        decoder->needs_byte_order = false;
    }
    size_t capacity = MAX_EXPANSION * (input_length + 1);
    char *start = accord_job_reserve(decoder->job, capacity);
    if (!start)
        return accord_job_error(decoder->job).status;
    char *output = start;
    size_t result = iconv(decoder->converter, &input, &input_length, &output, &capacity);
    decoder->converted_bytes += decoder->pending_length - input_length;
    if (result == (size_t)-1 && (errno != EINVAL || is_end))
        return refuse_invalid_byte(decoder);
    if (is_end) /* flushes what a stateful encoding still holds */
        iconv(decoder->converter, NULL, NULL, &output, &capacity);
    memmove(decoder->pending, input, input_length);
    decoder->pending_length = input_length;
    return accord_job_commit(decoder->job, (size_t)(output - start));
}

accord_status formats_decode_text(TextDecoder *decoder, const char *bytes, size_t length) {
    accord_status status = length ? ACCORD_OK : convert_pending(decoder, true);
    while (!status && length > 0) {
        size_t available = CHUNK_BYTES - decoder->pending_length;
        size_t count = length < available ? length : available;
        memcpy(decoder->pending + decoder->pending_length, bytes, count);
        decoder->pending_length += count;
        bytes += count;
        length -= count;
        status = convert_pending(decoder, false);
    }
    return status;
}
