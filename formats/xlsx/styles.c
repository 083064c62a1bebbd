/* Finds the styles that show a number as a date or a time: .xlsx stores both as numbers. */
#include "formats/xlsx/workbook.h"

typedef struct {
    XlsxWorkbook *workbook;
    bool is_date_format[MAX_NUMBER_FORMATS];
} StylesParser;

/* Those from 27 to 36 and from 50 on belong to East Asian and Thai editions. */
static bool is_built_in_date_format(size_t id) {
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
           (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
}

/* Returns the length of the word at `code`. The bytes of a two-byte character count as letters,
 * which covers accented Latin but not the ideographs that separate the fields of Asian dates. */
static size_t measure_word(const char *code) {
    const unsigned char *bytes = (const unsigned char *)code;
    size_t length = 0;
    for (;;) {
        if ((bytes[length] | 0x20) >= 'a' && (bytes[length] | 0x20) <= 'z')
            length++;
        else if (bytes[length] >= 0xC3 && bytes[length] <= 0xC5 && bytes[length + 1])
            length += 2;
        else
            return length;
    }
}

/* A format is a date if it has a word made of date fields alone. Other words name the general
 * format in some language ("Standard"). Literals (0.0 "mm") and brackets ([Red]) do not count. */
static bool is_date_format_code(const char *code) {
    for (; *code; code++) {
        size_t word_length = measure_word(code);
        if (word_length > 0) {
            if (strspn(code, "ymdhsYMDHS") == word_length)
                return true;
            code += word_length - 1;
        } else if (*code == '[' && code[1] != ']' && code[1 + strspn(code + 1, "hmsHMS")] == ']') {
            return true; /* elapsed time, such as [h] */
        } else if (*code == '"' || *code == '[') {
            code = strchr(code + 1, *code == '"' ? '"' : ']');
            if (!code)
                return false;
        } else if (strchr("\\_*", *code) && code[1]) {
            code++;
        }
    }
    return false;
}

static XmlAction start_element(void *context, const char *name, const char **attributes) {
    if (xml_is(name, "styleSheet") || xml_is(name, "numFmts") || xml_is(name, "cellXfs"))
        return XML_ENTER;
    StylesParser *parser = context;
    ReaderState *reader = parser->workbook->archive->reader;
    uint64_t id = xml_require_unsigned(reader, xml_get_attribute(attributes, "numFmtId"), 0);
    if (id >= MAX_NUMBER_FORMATS)
        reader_refuse_damaged(reader);
    else if (xml_is(name, "numFmt"))
        parser->is_date_format[id] =
            is_date_format_code(xml_get_attribute(attributes, "formatCode"));
    else if (xml_is(name, "xf"))
        (void)ARRAY_APPEND(reader, &parser->workbook->is_date_style, parser->is_date_format[id]);
    return XML_SKIP;
}

bool xlsx_load_styles(XlsxWorkbook *workbook, const char *part_name) {
    StylesParser parser = {.workbook = workbook};
    for (size_t id = 0; id < MAX_NUMBER_FORMATS; id++)
        parser.is_date_format[id] = is_built_in_date_format(id);
    XmlVisitor visitor = {.context = &parser, .start_element = start_element};
    return xml_visit_part(workbook->archive, part_name, &visitor);
}
