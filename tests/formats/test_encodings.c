/* The text decoder, and the portable iconv against the system's. */
#include "mock_job.h"

#include <errno.h>
#include <iconv.h>

/* Declared here, because their header takes the names of the system's functions. */
void *portable_iconv_open(const char *target_encoding, const char *source_encoding);
size_t portable_iconv(void *converter, char **input, size_t *input_length, char **output,
                      size_t *output_capacity);
int portable_iconv_close(void *converter);

/* Decodes the `length` `bytes` one at a time. */
static accord_job decode_bytes(const char *encoding, const char *bytes, size_t length) {
    accord_job job = {.options.encoding = encoding};
    TextDecoder *decoder = formats_create_decoder(&job);
    for (size_t i = 0; i <= length && !job.status; i++)
        formats_decode_text(decoder, bytes + i, i < length);
    formats_destroy_decoder(decoder);
    return job;
}

#define DECODE(encoding, literal) decode_bytes(encoding, literal, sizeof(literal) - 1)

Test(encodings, utf16_has_either_byte_order_with_or_without_a_mark) {
    const accord_job jobs[] = {DECODE("utf-16", "\xE9\0,\0\x3D\xD8\0\xDE\n\0"),
                               DECODE("UTF-16", "\0\xE9\0,\xD8\x3D\xDE\0\0\n"),
                               DECODE("utf16", "\xFF\xFE\xE9\0"),
                               DECODE("utf-16", "\xFE\xFF\0\xE9")};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        cr_expect_str_eq(jobs[i].log, i < 2 ? "é,😀\n" : "\uFEFFé");
}

Test(encodings, an_invalid_or_incomplete_character_is_located) {
    accord_job job = DECODE("windows-1252", "ab\x81");
    cr_expect_str_eq(job.second, "3");
    cr_expect_str_eq(job.remedies, "--encoding macintosh;");
    job = DECODE("utf-16", "a\0b\0c");
    cr_expect_str_eq(job.second, "5");
    job = DECODE("klingon", "a");
    cr_expect_str_eq(job.first, "klingon");
}

/* Converts the `length` `bytes` with both implementations, which must agree. */
static void expect_same_conversion(const char *encoding, const char *bytes, size_t length) {
    char texts[2][16] = {{0}};
    int errors[2];
    size_t remaining[2] = {length, length};
    for (size_t i = 0; i < 2; i++) {
        void *converter = (i ? portable_iconv_open : iconv_open)("UTF-8", encoding);
        char *input = (char *)bytes;
        char *output = texts[i];
        size_t capacity = sizeof texts[i] - 1;
        size_t (*convert)(void *, char **, size_t *, char **, size_t *) =
            i ? portable_iconv : iconv;
        errors[i] =
            convert(converter, &input, &remaining[i], &output, &capacity) == SIZE_MAX ? errno : 0;
        convert(converter, NULL, NULL, &output, &capacity);
        (i ? portable_iconv_close : iconv_close)(converter);
    }
    if (errors[0] != errors[1] || remaining[0] != remaining[1] || strcmp(texts[0], texts[1]) != 0)
        cr_expect_fail("%s, first byte %02X", encoding, (unsigned char)bytes[0]);
}

Test(encodings, the_portable_iconv_agrees_with_the_system_on_every_single_byte) {
    static const char *const names[] = {"windows-1252", "CP1250", "cp1255",      "windows-1258",
                                        "macintosh",    "latin1", "ISO-8859-15", "iso-8859-7",
                                        "cp850",        "KOI8-R", "ascii"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        for (int byte = 1; byte < 256; byte++)
            expect_same_conversion(names[i], (char[]){(char)byte}, 1);
    cr_expect_eq((intptr_t)portable_iconv_open("UTF-8", "windows-125"), -1);
}

Test(encodings, the_portable_iconv_agrees_with_the_system_on_unicode) {
    static const char *const sequences[] = {"é€",
                                            "😀",
                                            "\xC3",
                                            "\xF0\x9F\x98",
                                            "\xC0\x80",
                                            "\xE0\x80\x80",
                                            "\xED\xA0\x80",
                                            "\x80",
                                            "\xC3(",
                                            "\x3D\xD8\x01\xDE",
                                            "\xD8\x3D\xDE\x01",
                                            "\xD8\xD8\x41\x41"};
    static const char *const names[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        for (size_t j = 0; j < sizeof sequences / sizeof *sequences; j++)
            expect_same_conversion(names[i], sequences[j], strlen(sequences[j]));
}
