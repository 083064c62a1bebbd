#include "builders.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zip.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))
#define RELATIONSHIP "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
#define SPREADSHEET "xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'"

int build_file(const void *bytes, size_t length) {
    int file = memfd_create("built", 0);
    cr_assert_eq(write(file, bytes, length), (ssize_t)length);
    lseek(file, 0, SEEK_SET);
    return file;
}

char *read_built_bytes(int file, size_t *length) {
    *length = (size_t)lseek(file, 0, SEEK_END);
    char *bytes = malloc(*length);
    cr_assert_eq(pread(file, bytes, *length, 0), (ssize_t)*length);
    return bytes;
}

void save_built_file(int built, const char *path) {
    size_t length;
    char *bytes = read_built_bytes(built, &length);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
    free(bytes);
    close(built);
}

int build_zip(const ZipPart *parts) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(memory);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    for (; parts->name; parts++) {
        zip_source_t *content = zip_source_buffer(zip, parts->content, strlen(parts->content), 0);
        zip_int64_t index = zip_file_add(zip, parts->name, content, 0);
        cr_assert_eq(zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0), 0);
    }
    cr_assert_eq(zip_close(zip), 0);
    int file = build_file("", 0);
    char chunk[4096];
    zip_source_open(memory);
    for (zip_int64_t length; (length = zip_source_read(memory, chunk, sizeof chunk)) > 0;)
        cr_assert_eq(write(file, chunk, (size_t)length), length);
    zip_source_close(memory);
    zip_source_free(memory);
    lseek(file, 0, SEEK_SET);
    return file;
}

/* Adds to an allocated text, which starts as NULL. */
__attribute__((format(printf, 2, 3))) static void append_format(char **text, const char *format,
                                                                ...) {
    char *joined = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&joined, &length);
    fputs(*text ? *text : "", stream);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fclose(stream);
    free(*text);
    *text = joined;
}

static const char *default_to_empty(const char *text) {
    return text ? text : "";
}

int build_xlsx(const XlsxFile *file) {
    enum { WORKBOOK, RELATIONSHIPS, STRINGS, STYLES, SHEETS };
    static const char *const names[] = {"xl/workbook.xml",      "xl/_rels/workbook.xml.rels",
                                        "xl/sharedStrings.xml", "xl/styles.xml",
                                        "xl/sheet0.xml",        "xl/sheet1.xml",
                                        "xl/sheet2.xml",        "xl/sheet3.xml"};
    char *texts[LENGTH_OF(names)] = {0};
    append_format(&texts[WORKBOOK],
                  "<workbook " SPREADSHEET " xmlns:r='" RELATIONSHIP "'>%s<sheets>",
                  default_to_empty(file->settings));
    append_format(&texts[RELATIONSHIPS],
                  "<Relationships><Relationship Id='a' Type='" RELATIONSHIP "/sharedStrings' "
                  "Target='sharedStrings.xml'/><Relationship Id='b' Type='" RELATIONSHIP "/styles' "
                  "Target='/xl/styles.xml'/>");
    append_format(&texts[STRINGS], "<sst " SPREADSHEET ">%s</sst>",
                  default_to_empty(file->strings));
    append_format(&texts[STYLES], "<styleSheet " SPREADSHEET ">%s</styleSheet>",
                  default_to_empty(file->styles));
    for (size_t i = 0; i < LENGTH_OF(file->sheets) && file->sheets[i].name; i++) {
        const XlsxSheet *sheet = &file->sheets[i];
        append_format(&texts[WORKBOOK], "<sheet name='%s' sheetId='%zu' state='%s' r:id='s%zu'/>",
                      sheet->name, i + 1, sheet->is_hidden ? "hidden" : "visible", i);
        append_format(&texts[RELATIONSHIPS],
                      "<Relationship Id='s%zu' Type='" RELATIONSHIP
                      "/worksheet' Target='sheet%zu.xml'/>",
                      i, i);
        append_format(&texts[SHEETS + i],
                      "<worksheet " SPREADSHEET "><cols>%s</cols><sheetData>%s</sheetData>",
                      default_to_empty(sheet->columns), default_to_empty(sheet->rows));
        if (sheet->merges)
            append_format(&texts[SHEETS + i], "<mergeCells>%s</mergeCells>", sheet->merges);
        append_format(&texts[SHEETS + i], "</worksheet>");
    }
    append_format(&texts[WORKBOOK], "</sheets></workbook>");
    append_format(&texts[RELATIONSHIPS], "</Relationships>");

    ZipPart parts[LENGTH_OF(names) + 2] = {
        {"_rels/.rels", "<Relationships><Relationship Id='a' Type='" RELATIONSHIP
                        "/officeDocument' Target='xl/workbook.xml'/></Relationships>"}};
    for (size_t i = 0; i < LENGTH_OF(names) && texts[i]; i++)
        parts[i + 1] = (ZipPart){names[i], texts[i]};
    int built = build_zip(parts);
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        free(texts[i]);
    return built;
}

int build_ods(const char *tables) {
    char *content = NULL;
    append_format(
        &content,
        "<office:document-content><office:automatic-styles><style:style style:name='hidden'>"
        "<style:table-properties table:display='false'/></style:style></office:automatic-styles>"
        "<office:body><office:spreadsheet>%s</office:spreadsheet></office:body>"
        "</office:document-content>",
        tables);
    int built =
        build_zip((ZipPart[]){{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                              {"content.xml", content},
                              {0}});
    free(content);
    return built;
}

static ssize_t write_dataset_bytes(const void *bytes, size_t length, void *file) {
    return write(*(int *)file, bytes, length);
}

static void add_labels(readstat_writer_t *writer, readstat_variable_t *variable,
                       const DatasetVariable *definition, bool is_stata) {
    readstat_type_t numeric = is_stata ? READSTAT_TYPE_INT32 : READSTAT_TYPE_DOUBLE;
    bool is_text = definition->type == READSTAT_TYPE_STRING;
    readstat_label_set_t *set =
        readstat_add_label_set(writer, is_text ? definition->type : numeric, definition->name);
    for (size_t i = 0; i < LENGTH_OF(definition->labels) && definition->labels[i].value; i++) {
        const char *value = definition->labels[i].value;
        if (is_text)
            readstat_label_string_value(set, value, definition->labels[i].text);
        else if (value[0] == '.')
            readstat_label_tagged_value(set, value[1], definition->labels[i].text);
        else
            readstat_label_double_value(set, strtod(value, NULL), definition->labels[i].text);
    }
    readstat_variable_set_label_set(variable, set);
}

static void add_variable(readstat_writer_t *writer, const DatasetVariable *definition,
                         bool is_stata) {
    readstat_variable_t *variable =
        readstat_add_variable(writer, definition->name, definition->type, 8);
    if (definition->format)
        readstat_variable_set_format(variable, definition->format);
    if (definition->labels[0].value)
        add_labels(writer, variable, definition, is_stata);
    if (!definition->missing_from)
        return;
    if (definition->type == READSTAT_TYPE_STRING)
        readstat_variable_add_missing_string_value(variable, definition->missing_from);
    else
        readstat_variable_add_missing_double_range(
            variable, strtod(definition->missing_from, NULL),
            strtod(definition->missing_to ? definition->missing_to : definition->missing_from,
                   NULL));
}

static readstat_error_t insert_value(readstat_writer_t *writer, const readstat_variable_t *variable,
                                     const char *value) {
    if (value[0] == '.')
        return value[1] ? readstat_insert_tagged_missing_value(writer, variable, value[1])
                        : readstat_insert_missing_value(writer, variable);
    switch (readstat_variable_get_type(variable)) {
    case READSTAT_TYPE_STRING:
        return readstat_insert_string_value(writer, variable, value);
    case READSTAT_TYPE_INT32:
        return readstat_insert_int32_value(writer, variable, (int32_t)strtol(value, NULL, 10));
    case READSTAT_TYPE_FLOAT:
        return readstat_insert_float_value(writer, variable, strtof(value, NULL));
    default:
        return readstat_insert_double_value(writer, variable, strtod(value, NULL));
    }
}

int build_dataset(DatasetFormat format, const DatasetVariable *variables) {
    bool is_stata = format == DATASET_DTA || format == DATASET_OLD_DTA;
    int file = build_file("", 0);
    readstat_writer_t *writer = readstat_writer_init();
    readstat_set_data_writer(writer, write_dataset_bytes);
    if (is_stata)
        readstat_writer_set_file_format_version(writer, format == DATASET_DTA ? 118 : 114);
    else if (format != DATASET_SAV)
        readstat_writer_set_compression(writer, format == DATASET_ZSAV ? READSTAT_COMPRESS_BINARY
                                                                       : READSTAT_COMPRESS_ROWS);
    for (const DatasetVariable *variable = variables; variable->name; variable++)
        add_variable(writer, variable, is_stata);
    size_t row_count = 0;
    while (row_count < LENGTH_OF(variables->values) && variables->values[row_count])
        row_count++;
    (is_stata ? readstat_begin_writing_dta : readstat_begin_writing_sav)(writer, &file,
                                                                         (long)row_count);
    for (size_t row = 0; row < row_count; row++) {
        cr_assert_eq(readstat_begin_row(writer), READSTAT_OK);
        for (int i = 0; variables[i].name; i++)
            cr_assert_eq(
                insert_value(writer, readstat_get_variable(writer, i), variables[i].values[row]),
                READSTAT_OK);
        cr_assert_eq(readstat_end_row(writer), READSTAT_OK);
    }
    cr_assert_eq(readstat_end_writing(writer), READSTAT_OK);
    readstat_writer_free(writer);
    lseek(file, 0, SEEK_SET);
    return file;
}
