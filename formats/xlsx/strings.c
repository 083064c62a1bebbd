/* The text of an .xlsx workbook: shared strings, rich-text runs and escapes. */
#include "formats/unicode.h"
#include "formats/xlsx/workbook.h"

#include <stdlib.h>

enum { ESCAPE_BYTES = sizeof "_x000D_" - 1 };

typedef struct {
    XlsxWorkbook *workbook;
    CharArray text;
} StringsParser;

/* Returns the UTF-16 code unit that an escape at `text` stands for, or 0. */
static unsigned parse_escaped_unit(const char *text) {
    if (text[0] != '_' || text[1] != 'x' || strspn(text + 2, "0123456789ABCDEFabcdef") != 4 ||
        text[6] != '_')
        return 0;
    return (unsigned)strtoul(text + 2, NULL, 16);
}

/* Returns the length of the escaped character at `text`, or 0 if there is none. */
static size_t parse_escape(const char *text, unsigned *code_point) {
    unsigned high = *code_point = parse_escaped_unit(text);
    if (!is_surrogate(high))
        return high ? ESCAPE_BYTES : 0;
    *code_point = combine_surrogates(high, parse_escaped_unit(text + ESCAPE_BYTES));
    return *code_point ? 2 * ESCAPE_BYTES : 0;
}

void xlsx_unescape_text(CharArray *text) {
    char *output = strstr(chars_get_string(text), "_x");
    if (!output)
        return;
    for (const char *input = output; *input;) {
        unsigned code_point = 0;
        size_t length = parse_escape(input, &code_point);
        if (length) {
            output += encode_utf8(output, code_point);
            input += length;
        } else {
            *output++ = *input++;
        }
    }
    text->count = (size_t)(output - text->items);
}

XmlAction xlsx_choose_string_action(const char *name) {
    if (xml_is(name, "t"))
        return XML_CAPTURE;
    return xml_is(name, "r") ? XML_ENTER : XML_SKIP;
}

static XmlAction start_element(void *context, const char *name, const char **attributes) {
    (void)context, (void)attributes;
    return xml_is(name, "si") || xml_is(name, "sst") ? XML_ENTER : xlsx_choose_string_action(name);
}

static void end_element(void *context, const char *name) {
    if (!xml_is(name, "si"))
        return;
    StringsParser *parser = context;
    XlsxWorkbook *workbook = parser->workbook;
    ReaderState *reader = workbook->archive->reader;
    xlsx_unescape_text(&parser->text);
    chars_append(reader, &workbook->strings, chars_get_string(&parser->text), parser->text.count);
    parser->text.count = 0;
    if (ARRAY_APPEND(reader, &workbook->string_ends, (uint32_t)workbook->strings.count) &&
        workbook->strings.count + sizeof(uint32_t) * workbook->string_ends.count > MAX_ARRAY_BYTES)
        reader_refuse_large_file(reader);
}

bool xlsx_load_strings(XlsxWorkbook *workbook, const char *part_name) {
    StringsParser parser = {.workbook = workbook};
    XmlVisitor visitor = {&parser, start_element, end_element, &parser.text, false};
    bool loaded = xml_visit_part(workbook->archive, part_name, &visitor);
    free(parser.text.items);
    return loaded;
}
