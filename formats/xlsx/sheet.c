/* The rows and cells of one .xlsx sheet. */
#include "formats/grid.h"
#include "formats/xlsx/workbook.h"

#include <stdlib.h>

typedef enum { CELL_NUMBER, CELL_SHARED, CELL_TEXT, CELL_BOOLEAN, CELL_VERBATIM } CellType;

typedef struct {
    const XlsxWorkbook *workbook;
    ReaderState *reader;
    SheetGrid grid;
    bool is_probe, has_data; /* a probe only finds out whether there is data */
    bool is_hidden_row;
    uint64_t previous_line;
    /* The current cell. */
    uint64_t column;
    CellType type;
    bool is_date, has_formula, has_value;
    CharArray text;
} SheetParser;

/* Parses a cell reference such as AB12 at `text`. Returns its end, or NULL if it is malformed. */
static const char *parse_reference(const char *text, uint64_t *line, uint64_t *column) {
    uint64_t position = 0;
    for (; *text >= 'A' && *text <= 'Z' && position <= ACCORD_MAX_COLUMNS; text++)
        position = 26 * position + (uint64_t)(*text - 'A' + 1);
    *column = position - 1;
    for (*line = 0; *text >= '0' && *text <= '9' && *line <= UINT32_MAX; text++)
        *line = 10 * *line + (uint64_t)(*text - '0');
    return position > 0 && *line > 0 ? text : NULL;
}

static XmlAction start_merge_element(void *context, const char *name, const char **attributes) {
    SheetParser *parser = context;
    if (!xml_is(name, "mergeCell"))
        return xml_is(name, "worksheet") || xml_is(name, "mergeCells") ? XML_ENTER : XML_SKIP;
    CellRange range = {0};
    const char *end = parse_reference(xml_get_attribute(attributes, "ref"), &range.first_line,
                                      &range.first_column);
    if (end && *end == ':' && parse_reference(end + 1, &range.last_line, &range.last_column))
        sheet_grid_add_merge(&parser->grid, range);
    return XML_SKIP;
}

static CellType parse_cell_type(ReaderState *reader, const char *type) {
    if (!*type || xml_is(type, "n"))
        return CELL_NUMBER;
    if (xml_is(type, "s"))
        return CELL_SHARED;
    if (xml_is(type, "inlineStr") || xml_is(type, "str"))
        return CELL_TEXT;
    if (xml_is(type, "b"))
        return CELL_BOOLEAN;
    if (!xml_is(type, "e") && !xml_is(type, "d")) /* an error, an ISO date */
        reader_refuse_damaged(reader);
    return CELL_VERBATIM;
}

/* `reference` also gives its line to a row that did not state one. */
static void move_to_cell(SheetParser *parser, const char *reference) {
    RowBuffer *row = parser->grid.row;
    uint64_t line = 0;
    const char *end = parse_reference(reference, &line, &parser->column);
    if (!end || *end || (line != row->line && row->column_count > 0))
        reader_refuse_damaged(parser->reader);
    row->line = line;
}

static void start_cell(SheetParser *parser, const char **attributes) {
    const char *type = "";
    uint64_t style = 0;
    for (; *attributes; attributes += 2) {
        const char *name = xml_strip_prefix(attributes[0]);
        if (xml_is(name, "r"))
            move_to_cell(parser, attributes[1]);
        else if (xml_is(name, "t"))
            type = attributes[1];
        else if (xml_is(name, "s"))
            style = xml_require_unsigned(parser->reader, attributes[1], 0);
    }
    const XlsxWorkbook *workbook = parser->workbook;
    parser->type = parse_cell_type(parser->reader, type);
    parser->is_date = style < workbook->is_date_style.count && workbook->is_date_style.items[style];
    parser->has_formula = parser->has_value = false;
    parser->text.count = 0;
}

/* A row or a column is also hidden when its attribute `size_name` is 0. */
static bool is_hidden(const char **attributes, const char *size_name) {
    const char *size = xml_get_attribute(attributes, size_name);
    return xml_get_flag(attributes, "hidden") || (*size && !size[strspn(size, "0.")]);
}

static void read_column_range(SheetParser *parser, const char **attributes) {
    uint64_t first = xml_require_unsigned(parser->reader, xml_get_attribute(attributes, "min"), 0);
    uint64_t last = xml_require_unsigned(parser->reader, xml_get_attribute(attributes, "max"), 0);
    if (is_hidden(attributes, "width") && first >= 1 && last >= first)
        sheet_grid_hide_columns(&parser->grid, first - 1, last - first + 1);
}

static XmlAction start_element(void *context, const char *name, const char **attributes) {
    SheetParser *parser = context;
    if (parser->is_probe && parser->has_data)
        return XML_STOP;
    if (xml_is(name, "c")) {
        start_cell(parser, attributes);
        return XML_ENTER;
    }
    if (xml_is(name, "v") || xml_is(name, "is")) {
        parser->has_value = true;
        parser->text.count = 0;
        return xml_is(name, "v") ? XML_CAPTURE : XML_ENTER;
    }
    if (xml_is(name, "row")) {
        RowBuffer *row = parser->grid.row;
        row->line =
            xml_require_unsigned(parser->reader, xml_get_attribute(attributes, "r"), row->line + 1);
        parser->is_hidden_row = is_hidden(attributes, "ht");
        parser->column = 0;
        return XML_ENTER;
    }
    if (xml_is(name, "col"))
        read_column_range(parser, attributes);
    parser->has_formula |= xml_is(name, "f");
    if (xml_is(name, "worksheet") || xml_is(name, "sheetData") || xml_is(name, "cols"))
        return XML_ENTER;
    return xlsx_choose_string_action(name);
}

/* Programs that cannot calculate leave the result out, or write 0 and ask for a calculation. */
static bool lacks_result(SheetParser *parser) {
    if (parser->type == CELL_TEXT)
        return !parser->has_value;
    return parser->text.count == 0 ||
           (parser->type == CELL_NUMBER && parser->workbook->needs_calculation &&
            xml_is(chars_get_string(&parser->text), "0"));
}

static accord_value get_shared_string(const SheetParser *parser, const char *index_text) {
    const XlsxWorkbook *workbook = parser->workbook;
    uint64_t index = 0;
    if (!xml_parse_unsigned(index_text, &index) || index >= workbook->string_ends.count) {
        reader_refuse_damaged(parser->reader);
        return make_text_value("", 0);
    }
    const uint32_t *ends = workbook->string_ends.items;
    uint32_t start = index ? ends[index - 1] : 0;
    return make_text_value(workbook->strings.items + start, ends[index] - start);
}

static accord_value get_cell_value(SheetParser *parser, char date[DATE_TEXT_BYTES]) {
    if (parser->type == CELL_TEXT)
        xlsx_unescape_text(&parser->text);
    const char *text = chars_get_string(&parser->text);
    if (!*text || parser->type == CELL_TEXT || parser->type == CELL_VERBATIM)
        return make_text_value(text, parser->text.count);
    if (parser->type == CELL_SHARED)
        return get_shared_string(parser, text);
    if (parser->type == CELL_BOOLEAN)
        return parse_boolean_value(parser->reader, text);
    accord_value value = parse_number_value(text, parser->text.count);
    if (parser->is_date && !isnan(value.number))
        return make_string_value(format_date(date, value.number, parser->workbook->date_unit));
    return value;
}

/* XML Schema ignores the white space around a number or a boolean. */
static void trim_white_space(CharArray *text) {
    while (text->count > 0 && (unsigned char)text->items[text->count - 1] <= ' ')
        text->count--;
    size_t start = 0;
    while (start < text->count && (unsigned char)text->items[start] <= ' ')
        start++;
    if (start > 0)
        memmove(text->items, text->items + start, text->count -= start);
}

static void end_cell(SheetParser *parser) {
    RowBuffer *row = parser->grid.row;
    char date[DATE_TEXT_BYTES];
    if (parser->type != CELL_TEXT)
        trim_white_space(&parser->text);
    bool is_uncalculated = parser->has_formula && lacks_result(parser);
    accord_value value = get_cell_value(parser, date);
    uint64_t column = parser->column++;
    if (!is_uncalculated && is_empty_value(value))
        return;
    parser->has_data = true;
    if (parser->is_probe)
        return;
    if (is_uncalculated)
        reader_refuse_uncalculated(parser->reader, row->line, column);
    else if (column < row->column_count)
        reader_refuse_damaged(parser->reader);
    else
        row_set_value(row, column, value);
}

static void end_element(void *context, const char *name) {
    SheetParser *parser = context;
    RowBuffer *row = parser->grid.row;
    if (xml_is(name, "c")) {
        end_cell(parser);
    } else if (xml_is(name, "row") && row->column_count > 0) {
        if (row->line > parser->previous_line)
            sheet_grid_push_row(&parser->grid, 1, parser->is_hidden_row);
        else
            reader_refuse_damaged(parser->reader);
        parser->previous_line = row->line;
    }
}

/* The merged ranges follow the rows in the part, so a sheet that has any is parsed twice. */
static void load_merges(SheetParser *parser, const char *part_name) {
    const Archive *archive = parser->workbook->archive;
    if (archive_count_substring(archive, part_name, "mergeCell") == 0)
        return;
    uint64_t uncompressed_bytes = parser->reader->uncompressed_bytes;
    xml_visit_part(archive, part_name,
                   &(XmlVisitor){.context = parser, .start_element = start_merge_element});
    parser->reader->uncompressed_bytes = uncompressed_bytes;
    sheet_grid_sort_merges(&parser->grid);
}

static bool visit_sheet(const XlsxWorkbook *workbook, const char *part_name, RowBuffer *row,
                        bool is_probe) {
    SheetParser parser = {
        .workbook = workbook, .reader = row->reader, .grid.row = row, .is_probe = is_probe};
    row->line = 0;
    if (!is_probe)
        load_merges(&parser, part_name);
    xml_visit_part(workbook->archive, part_name,
                   &(XmlVisitor){&parser, start_element, end_element, &parser.text, !is_probe});
    sheet_grid_free(&parser.grid);
    free(parser.text.items);
    return parser.has_data;
}

bool xlsx_probe_sheet(const XlsxWorkbook *workbook, const char *part_name, RowBuffer *row) {
    return visit_sheet(workbook, part_name, row, true);
}

void xlsx_push_sheet(const XlsxWorkbook *workbook, const char *part_name, RowBuffer *row) {
    visit_sheet(workbook, part_name, row, false);
}
