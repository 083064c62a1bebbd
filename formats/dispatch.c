/* Identifies a file by its first bytes, and calls its reader. */
#include "formats/readers.h"

#include <stdlib.h>

typedef enum {
    FORMAT_TEXT,
    FORMAT_ZIP,
    FORMAT_SPSS,
    FORMAT_STATA,
    FORMAT_OLE,
    FORMAT_COMPRESSED,
    FORMAT_COLUMNAR,
    FORMAT_DOCUMENT,
    FORMAT_FOREIGN_DATA
} FormatKind;

typedef struct {
    const char *bytes;
    size_t length;
    FormatKind kind;
    const char *name; /* for the message that refuses the format */
} Signature;

#define BYTES(literal) literal, sizeof(literal) - 1

/* Each is long enough, or holds a control byte, so that no table of text starts with it. */
static const Signature SIGNATURES[] = {
    {BYTES("PK\3\4"), FORMAT_ZIP, NULL},
    {BYTES("PK\5\6"), FORMAT_ZIP, NULL},
    {BYTES("$FL2@(#)"), FORMAT_SPSS, NULL},
    {BYTES("$FL3@(#)"), FORMAT_SPSS, NULL},
    {BYTES("<stata_dta><header>"), FORMAT_STATA, NULL},
    {BYTES("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), FORMAT_OLE, NULL},
    {BYTES("\x1F\x8B"), FORMAT_COMPRESSED, "gzip"},
    {BYTES("\xFD\x37zXZ\0"), FORMAT_COMPRESSED, "xz"},
    {BYTES("\x28\xB5\x2F\xFD"), FORMAT_COMPRESSED, "Zstandard"},
    {BYTES("BZh91AY&SY"), FORMAT_COMPRESSED, "bzip2"},
    {BYTES("7z\xBC\xAF\x27\x1C"), FORMAT_COMPRESSED, "7-Zip"},
    {BYTES("Rar!\x1A\x07"), FORMAT_COMPRESSED, "RAR"},
    {BYTES("PAR1\x15"), FORMAT_COLUMNAR, "Parquet"},
    {BYTES("ARROW1\0\0"), FORMAT_COLUMNAR, "Arrow"},
    {BYTES("%PDF-1."), FORMAT_DOCUMENT, "PDF"},
    {BYTES("%PDF-2."), FORMAT_DOCUMENT, "PDF"},
    {BYTES("{\\rtf1"), FORMAT_DOCUMENT, "RTF"},
    {BYTES("\x89PNG\r\n"), FORMAT_DOCUMENT, "PNG"},
    {BYTES("\xFF\xD8\xFF"), FORMAT_DOCUMENT, "JPEG"},
    {BYTES("SQLite format 3\0"), FORMAT_FOREIGN_DATA, "SQLite"},
    {BYTES("\0\0\0\0\0\0\0\0\0\0\0\0\xC2\xEA\x81\x60"), FORMAT_FOREIGN_DATA, "SAS"},
};

/* Before Stata 13 a file starts with its release, its byte order and a 1. */
static bool is_old_stata(const char *head, size_t length) {
    return length >= 3 && head[0] >= 104 && head[0] <= 115 && (head[1] == 1 || head[1] == 2) &&
           head[2] == 1;
}

/* Other writers than SPSS may omit "@(#)". The binary layout code then tells them from text. */
static bool is_unmarked_spss(const char *head, size_t length) {
    enum { LAYOUT_CODE_OFFSET = 64 };
    return length >= LAYOUT_CODE_OFFSET + 4 && memcmp(head, "$FL", 3) == 0 &&
           memcmp(head + LAYOUT_CODE_OFFSET + 1, "\0\0", 2) == 0;
}

static Signature identify_format(const char *head, size_t length) {
    for (size_t i = 0; i < LENGTH_OF(SIGNATURES); i++) {
        const Signature *signature = &SIGNATURES[i];
        if (length >= signature->length && memcmp(head, signature->bytes, signature->length) == 0)
            return *signature;
    }
    if (is_unmarked_spss(head, length))
        return (Signature){.kind = FORMAT_SPSS};
    return (Signature){.kind = is_old_stata(head, length) ? FORMAT_STATA : FORMAT_TEXT};
}

bool formats_is_binary(const char *head, size_t length) {
    return identify_format(head, length).kind != FORMAT_TEXT;
}

static void read_workbook(SourceStream *stream, RowBuffer *row) {
    Archive archive;
    if (!archive_open(&archive, stream))
        return;
    if (archive_has_part(&archive, XLSX_ROOT_RELATIONSHIPS))
        xlsx_read(&archive, row);
    else if (archive_has_part(&archive, ODS_CONTENT_PART))
        ods_read(&archive, row);
    else
        reader_refuse_other_archive(stream->reader);
    archive_close(&archive);
}

static void read_format(SourceStream *stream, RowBuffer *row) {
    static const char *const refusals[] = {
        [FORMAT_OLE] = N_("This is an old Excel file (.xls), or a workbook protected by a "
                          "password. Save it again as .xlsx or CSV, without a password."),
        [FORMAT_COMPRESSED] = N_("This file is compressed with {1}. Decompress it first. If it is "
                                 "an R data file, read it with the R package."),
        [FORMAT_COLUMNAR] = N_("This file is in {1} format. Read it with the Python package, or "
                               "convert it to CSV, for example with DuckDB."),
        [FORMAT_DOCUMENT] = N_("This file is a document or an image in {1} format, not a table of "
                               "data. Save the ratings as .xlsx or CSV."),
        [FORMAT_FOREIGN_DATA] = N_("This file is in {1} format, which Accord does not read. Export "
                                   "the ratings as CSV."),
    };
    ReaderState *reader = stream->reader;
    char head[FORMAT_SIGNATURE_BYTES];
    Signature format = identify_format(head, source_stream_read(stream, head, sizeof head));
    if (format.kind == FORMAT_ZIP)
        read_workbook(stream, row);
    else if (format.kind == FORMAT_SPSS)
        dataset_read(DATASET_SPSS, stream, row);
    else if (format.kind == FORMAT_STATA)
        dataset_read(DATASET_STATA, stream, row);
    else if (format.kind == FORMAT_TEXT)
        reader_refuse_damaged(reader);
    else
        reader_refuse(reader, "unsupported_format", refusals[format.kind], format.name, NULL);
}

accord_status formats_read(accord_job *job, const FormatSource *source) {
    ReaderState reader = {.job = job, .source = source};
    SourceStream *stream = calloc(1, sizeof *stream);
    RowBuffer *row = calloc(1, sizeof *row);
    if (stream && row) {
        stream->reader = row->reader = &reader;
        read_format(stream, row);
        free(row->text.items);
    } else {
        reader_fail_allocation(&reader);
    }
    free(stream);
    free(row);
    return accord_job_error(job).status;
}
