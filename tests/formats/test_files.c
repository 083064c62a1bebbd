/* What holds for every kind of file: its signature, damage to it, and a job that fails. */
#include "formats/reader.h"
#include "mock_job.h"

#include <stdlib.h>
#include <unistd.h>

enum { SAMPLE_XLSX = DATASET_OLD_DTA + 1, SAMPLE_ODS, SAMPLES };

static int build_sample(int kind) {
    static const DatasetVariable variables[] = {
        {"first", READSTAT_TYPE_DOUBLE, .values = {"1", "2", "1234.5"}, .labels = {{"1", "mild"}}},
        {"second", READSTAT_TYPE_DOUBLE, .values = {"2", "2", "1"}},
        {0}};
    if (kind == SAMPLE_XLSX)
        return build_xlsx(&(XlsxFile){
            .sheets = {{"S", "<row><c><v>1234</v></c></row><row><c><v>2</v></c></row>", false}}});
    if (kind == SAMPLE_ODS)
        return build_ods(
            "<table:table table:name='S'><table:table-row table:number-rows-repeated='2'>"
            "<table:table-cell><text:p>1234</text:p></table:table-cell></table:table-row></"
            "table:table>");
    return build_dataset((DatasetFormat)kind, variables);
}

static char *read_sample_bytes(int kind, size_t *length) {
    int file = build_sample(kind);
    char *bytes = read_built_bytes(file, length);
    close(file);
    return bytes;
}

Test(files, every_kind_is_recognised) {
    for (int kind = 0; kind < SAMPLES; kind++) {
        size_t length = 0;
        char *bytes = read_sample_bytes(kind, &length);
        cr_expect(formats_is_binary(bytes, FORMAT_SIGNATURE_BYTES), "kind %d", kind);
        free(bytes);
    }
}

Test(files, text_is_never_recognised) {
    const char *texts[] = {"",
                           "P",
                           "PK,PD\n1,2\n",
                           "$FL2,$FL3\n",
                           "r1,r2\n",
                           "s\t\n",
                           "<stata_dta>,b\n",
                           "\xD0\x90,b\n",
                           "PAR1,PAR2\n",
                           "%PDF,b\n",
                           "{\"a\": 1}"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        cr_expect_not(formats_is_binary(texts[i], strlen(texts[i])), "%s", texts[i]);
}

Test(files, an_old_workbook_must_be_saved_again) {
    static const char signature[] = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
    cr_expect(formats_is_binary(signature, sizeof signature));
    expect_refusal(build_file(signature, sizeof signature), DEFAULTS,
                   "Save it again as .xlsx or CSV");
}

Test(files, other_archives_are_refused) {
    const ZipPart archives[][3] = {
        {{"ratings.csv", "a,b\n"}},
        {{"content.xml",
          "<document-content><body><text><table/></text></body></document-content>"}},
        {{"_rels/.rels",
          "<Relationships><Relationship Type='/officeDocument' Target='a.xml'/></Relationships>"},
         {"a.xml", "<document/>"}},
        {{"_rels/.rels",
          "<Relationships><Relationship Type='/officeDocument' Target='a.bin'/></Relationships>"},
         {"a.bin", "binary"}},
    };
    for (size_t i = 0; i < sizeof archives / sizeof *archives; i++)
        expect_refusal(build_zip(archives[i]), DEFAULTS, "not an .xlsx or .ods");
}

Test(files, a_truncated_file_is_refused_unless_nothing_was_lost) {
    enum { OLD_DTA_LABEL_BYTES = 61 };
    for (int kind = 0; kind < SAMPLES; kind++) {
        accord_job whole = read_built_file(build_sample(kind), DEFAULTS);
        size_t length = 0;
        char *bytes = read_sample_bytes(kind, &length);
        size_t unlabelled_length = length - OLD_DTA_LABEL_BYTES;
        while (length-- > 0) {
            accord_job cut = read_built_file(build_file(bytes, length), DEFAULTS);
            /* Cut between its data and its labels, an old Stata file is valid and has no labels. */
            bool unlabelled = kind == DATASET_OLD_DTA && length == unlabelled_length;
            const char *expected = unlabelled ? strchr(whole.log, ')') + 1 : whole.log;
            cr_expect(cut.status == ACCORD_REFUSED || strcmp(cut.log, expected) == 0,
                      "kind %d cut at %zu gave %s", kind, length, cut.log);
        }
        free(bytes);
    }
}

/* Writes over the bytes `offset` from the last `marker` in a sample. */
static int build_altered_sample(int kind, const char *marker, long offset,
                                const char *replacement) {
    size_t length = 0;
    char *bytes = read_sample_bytes(kind, &length);
    char *cursor = bytes + length - strlen(marker);
    while (memcmp(cursor, marker, strlen(marker)) != 0)
        cursor--;
    for (cursor += offset; *replacement;)
        *cursor++ = *replacement++;
    int file = build_file(bytes, length);
    free(bytes);
    return file;
}

Test(files, a_changed_digit_fails_the_checksum) {
    for (int kind = SAMPLE_XLSX; kind <= SAMPLE_ODS; kind++)
        expect_refusal(build_altered_sample(kind, ">1234<", 1, "9"), DEFAULTS, "damaged");
}

Test(files, the_unpacked_size_is_limited_whatever_the_directory_says) {
    enum { UNPACKED_SIZE = 24 }; /* its offset in an entry of the zip directory */
    for (int kind = SAMPLE_XLSX; kind <= SAMPLE_ODS; kind++) {
        expect_refusal(build_altered_sample(kind, "PK\1\2", UNPACKED_SIZE + 3, "\x90"), DEFAULTS,
                       "too large");
        expect_refusal(build_altered_sample(kind, "PK\1\2", UNPACKED_SIZE, "\1"), DEFAULTS,
                       "damaged");
    }
}

Test(files, a_dtd_is_refused) {
    const char *content = "<!DOCTYPE a [<!ENTITY b 'c'>]><document-content>&b;</document-content>";
    expect_refusal(build_zip((ZipPart[]){{"content.xml", content}, {0}}), DEFAULTS, "damaged");
}

static int build_repetitive_ods(const char *start, const char *piece, size_t repeat_count,
                                const char *end) {
    char *tables = malloc(strlen(start) + repeat_count * strlen(piece) + strlen(end) + 1);
    char *cursor = stpcpy(tables, start);
    while (repeat_count-- > 0)
        cursor = stpcpy(cursor, piece);
    stpcpy(cursor, end);
    int file = build_ods(tables);
    free(tables);
    return file;
}

Test(files, markup_cannot_take_unbounded_memory) {
    expect_refusal(build_repetitive_ods("<table name='S' a='", "a", 2 * MAX_XML_TAG_BYTES, "'/>"),
                   DEFAULTS, "damaged");
    expect_refusal(build_repetitive_ods("", "<table/>", MAX_SHEETS + 1, ""), DEFAULTS, "too large");
}

Test(files, a_job_that_fails_is_not_called_again) {
    for (int kind = 0; kind < SAMPLES; kind++)
        for (size_t call = 1; call <= 3; call++) {
            accord_job job = read_built_file(build_sample(kind), OPTIONS(.failing_call = call));
            cr_expect_eq(job.status, ACCORD_NO_MEMORY);
            cr_expect_eq(job.call_count, call);
        }
}

Test(files, a_failing_disk_is_a_system_failure) {
    accord_job job = expect_refusal(build_sample(SAMPLE_XLSX), OPTIONS(.has_failing_disk = true),
                                    "could not be read");
    cr_expect_str_eq(job.code, "system_failure");
}

Test(files, other_formats_are_named) {
    static const char *const cases[][2] = {{"\x1F\x8B\x08", "gzip"},
                                           {"PAR1\x15\x04", "Parquet"},
                                           {"%PDF-1.7\n", "PDF"},
                                           {"\x28\xB5\x2F\xFD", "Zstandard"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect(formats_is_binary(cases[i][0], strlen(cases[i][0])));
        accord_job job =
            expect_refusal(build_file(cases[i][0], strlen(cases[i][0])), DEFAULTS, "{1}");
        cr_expect_str_eq(job.first, cases[i][1]);
        cr_expect_str_eq(job.code, "unsupported_format");
    }
}

Test(files, an_error_belongs_to_the_source_that_has_it) {
    accord_job job =
        expect_refusal(build_file("PK\3\4", 4), OPTIONS(.source_name = "bob"), "damaged");
    cr_expect_str_eq(job.log, "<bob>");
}
