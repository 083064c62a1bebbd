#include "formats/reader.h"

#include <stdio.h>
#include <string.h>

bool reader_check_status(ReaderState *reader, accord_status status) {
    reader->stopped |= status != ACCORD_OK;
    return !reader->stopped;
}

bool reader_begin_source(ReaderState *reader, const char *name) {
    reader->has_begun_source = true;
    return !name || reader_check_status(reader, accord_job_begin_source(reader->job, name));
}

void reader_report_progress(const ReaderState *reader, uint64_t done, uint64_t total) {
    const FormatSource *source = reader->source;
    if (source->report_progress && total > 0)
        source->report_progress(source->context, (double)done / (double)total);
}

bool reader_refuse(ReaderState *reader, const char *code, const char *message, const char *first,
                   const char *second) {
    /* Otherwise the job would attribute the error to the previous file. */
    if (!reader->stopped && reader->source && !reader->has_begun_source)
        reader_begin_source(reader, reader->source->name);
    if (!reader->stopped)
        accord_job_refuse(reader->job, code, message, first, second);
    reader->stopped = true;
    return false;
}

bool reader_refuse_with_numbers(ReaderState *reader, const char *code, const char *message,
                                uint64_t first, uint64_t second) {
    char arguments[2][24];
    snprintf(arguments[0], sizeof arguments[0], "%llu", (unsigned long long)first);
    snprintf(arguments[1], sizeof arguments[1], "%llu", (unsigned long long)second);
    return reader_refuse(reader, code, message, arguments[0], arguments[1]);
}

bool reader_fail_allocation(ReaderState *reader) {
    return reader_refuse(reader, "out_of_memory",
                         N_("There is not enough memory to read this file. Close other programs, "
                            "or save the data as CSV."),
                         NULL, NULL);
}

bool reader_refuse_damaged(ReaderState *reader) {
    return reader_refuse(reader, "damaged_file",
                         N_("This file is damaged, incomplete or protected by a password. Copy it "
                            "again, or open it in the program that made it and save it as CSV."),
                         NULL, NULL);
}

bool reader_refuse_other_archive(ReaderState *reader) {
    return reader_refuse(reader, "unsupported_format",
                         N_("This file is a zip archive, but not an .xlsx or .ods workbook. Unpack "
                            "it, or save the data as .xlsx or CSV."),
                         NULL, NULL);
}

bool reader_refuse_large_file(ReaderState *reader) {
    return reader_refuse_with_numbers(
        reader, "limit_exceeded",
        N_("This file is too large: it unpacks to more than {1} MB, or holds more than {2} MB of "
           "text or thousands of sheets. Save the data as CSV, which may have any size."),
        MAX_UNCOMPRESSED_BYTES / MEBIBYTE, MAX_ARRAY_BYTES / MEBIBYTE);
}

bool reader_refuse_long_cell(ReaderState *reader) {
    return reader_refuse_with_numbers(reader, "limit_exceeded",
                                      N_("A cell holds more than {1} bytes of text. Shorten it, or "
                                         "copy the ratings alone to a new file."),
                                      MAX_CELL_BYTES, 0);
}

bool reader_refuse_large_row(ReaderState *reader, uint64_t line) {
    return reader_refuse_with_numbers(reader, "limit_exceeded",
                                      N_("Row {1} has more than {2} columns, or too much text. "
                                         "Copy the ratings alone to a new file."),
                                      line, ACCORD_MAX_COLUMNS);
}

bool reader_refuse_uncalculated(ReaderState *reader, uint64_t line, uint64_t column) {
    return reader_refuse_with_numbers(
        reader, "spreadsheet_error",
        N_("Row {1}, column {2} holds a formula whose result was not saved. Open the workbook in a "
           "spreadsheet program, recalculate it and save it again."),
        line, column + 1);
}

void offer_common_encodings(accord_job *job) {
    static const char *const encodings[] = {"windows-1252", "macintosh"};
    for (size_t i = 0; i < LENGTH_OF(encodings); i++) {
        const char *current = accord_job_get(job, "encoding");
        if (!current || strcmp(current, encodings[i]) != 0)
            accord_job_add_remedy(job, "encoding", encodings[i]);
    }
}
