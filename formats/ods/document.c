/* Reads an .ods file (OpenDocument). One part holds all the sheets, as tables. A first pass lists
 * them, up to the first value of the last one, and a second pushes those selected. */
#include "formats/ods/table.h"
#include "formats/readers.h"
#include "formats/sheets.h"

#include <stdlib.h>

typedef struct {
    ReaderState *reader;
    RowBuffer *row;
    SheetList sheet_list;
    bool is_listing, is_spreadsheet, in_table;
    size_t expected_table_count; /* an upper bound, or 0 or SIZE_MAX if unknown */
    size_t table_count;          /* so far in this pass */
    CharArray current_style, hidden_styles;
    OdsTable table;
} DocumentParser;

static bool is_hidden_style(const DocumentParser *parser, const char *style) {
    const CharArray *list = &parser->hidden_styles;
    for (size_t offset = 0; offset < list->count; offset += strlen(list->items + offset) + 1)
        if (xml_is(list->items + offset, style))
            return true;
    return false;
}

static XmlAction start_table(DocumentParser *parser, const char **attributes) {
    SheetList *list = &parser->sheet_list;
    if (parser->is_listing)
        sheet_list_add(list, xml_get_attribute(attributes, "name"), "",
                       is_hidden_style(parser, xml_get_attribute(attributes, "style-name")));
    if (++parser->table_count > list->sheets.count) {
        reader_refuse_damaged(parser->reader);
        return XML_STOP;
    }
    const Sheet *sheet = &list->sheets.items[parser->table_count - 1];
    if (!parser->is_listing && !(sheet->is_selected && sheet_list_begin_sheet(list, sheet)))
        return XML_SKIP;
    parser->in_table = true;
    ods_table_init(&parser->table, parser->row, parser->is_listing);
    return XML_ENTER;
}

static void read_style(DocumentParser *parser, const char *name, const char **attributes) {
    if (xml_is(name, "style")) {
        parser->current_style.count = 0;
        chars_append_string(parser->reader, &parser->current_style,
                            xml_get_attribute(attributes, "name"));
    } else if (xml_is(name, "table-properties") &&
               xml_is(xml_get_attribute(attributes, "display"), "false")) {
        chars_append_name(parser->reader, &parser->hidden_styles,
                          chars_get_string(&parser->current_style));
    }
}

static XmlAction start_element(void *context, const char *name, const char **attributes) {
    static const char *const containers[] = {
        "document-content", "automatic-styles", "style", "body", "spreadsheet", NULL};
    DocumentParser *parser = context;
    if (parser->in_table) {
        bool is_list_complete = parser->is_listing && parser->table.has_data &&
                                parser->table_count == parser->expected_table_count;
        return is_list_complete ? XML_STOP
                                : ods_table_start_element(&parser->table, name, attributes);
    }
    if (xml_is(name, "table"))
        return start_table(parser, attributes);
    parser->is_spreadsheet |= xml_is(name, "spreadsheet");
    if (parser->is_listing)
        read_style(parser, name, attributes);
    return xml_is_any(name, containers) ? XML_ENTER : XML_SKIP;
}

static void end_element(void *context, const char *name) {
    DocumentParser *parser = context;
    if (!parser->in_table)
        return;
    ods_table_end_element(&parser->table, name);
    parser->sheet_list.sheets.items[parser->table_count - 1].has_data |= parser->table.has_data;
    parser->in_table = !xml_is(name, "table");
    if (!parser->in_table)
        ods_table_free(&parser->table);
}

static bool run_pass(DocumentParser *parser, const Archive *archive, bool is_listing) {
    parser->is_listing = is_listing;
    parser->in_table = false;
    parser->table_count = 0;
    parser->reader->uncompressed_bytes = 0; /* each pass reads the same bytes */
    XmlVisitor visitor = {parser, start_element, end_element, &parser->table.displayed_text,
                          !is_listing};
    bool parsed = xml_visit_part(archive, ODS_CONTENT_PART, &visitor);
    ods_table_free(&parser->table);
    return parsed;
}

void ods_read(const Archive *archive, RowBuffer *row) {
    ReaderState *reader = archive->reader;
    DocumentParser parser = {.reader = reader, .row = row, .sheet_list.reader = reader};
    parser.expected_table_count = archive_count_substring(archive, ODS_CONTENT_PART, ":table ");
    if (run_pass(&parser, archive, true) &&
        (parser.is_spreadsheet || reader_refuse_other_archive(reader)) &&
        sheet_list_select(&parser.sheet_list))
        run_pass(&parser, archive, false);
    sheet_list_free(&parser.sheet_list);
    free(parser.current_style.items);
    free(parser.hidden_styles.items);
}
