#include "formats/ods/table.h"

#include <stdio.h>
#include <stdlib.h>

enum { ERROR_TEXT_BYTES = 128 };

void ods_table_init(OdsTable *table, RowBuffer *row, bool is_probe) {
    *table = (OdsTable){.reader = row->reader, .grid.row = row, .is_probe = is_probe};
    row->line = 1;
}

void ods_table_free(OdsTable *table) {
    if (table->grid.row)
        sheet_grid_free(&table->grid);
    free(table->stored_text.items);
    free(table->displayed_text.items);
    *table = (OdsTable){0};
}

static uint64_t parse_count(OdsTable *table, const char *text) {
    uint64_t count = xml_require_unsigned(table->reader, text, 1);
    if (count == 0)
        reader_refuse_damaged(table->reader);
    return count;
}

static bool is_hidden(const char **attributes) {
    const char *visibility = xml_get_attribute(attributes, "visibility");
    return *visibility && !xml_is(visibility, "visible");
}

static const char *get_stored_text(OdsTable *table, const char **attributes, const char *type) {
    if (table->cell.is_number)
        return xml_get_attribute(attributes, "value");
    if (xml_is(type, "boolean"))
        return parse_boolean_value(table->reader, xml_get_attribute(attributes, "boolean-value"))
            .text;
    if (xml_is(type, "date"))
        return xml_get_attribute(attributes, "date-value");
    return xml_get_attribute(attributes, xml_is(type, "time") ? "time-value" : "string-value");
}

static void start_cell(OdsTable *table, const char **attributes) {
    OdsCell *cell = &table->cell;
    *cell = (OdsCell){.repeat_count = 1, .column_span = 1, .row_span = 1};
    const char *type = "";
    for (const char **attribute = attributes; *attribute; attribute += 2) {
        const char *name = xml_strip_prefix(attribute[0]);
        if (xml_is(name, "value-type")) { /* LibreOffice adds a second one, which marks errors */
            type = attribute[1];
            cell->is_error |= xml_is(type, "error");
        } else if (xml_is(name, "number-columns-repeated")) {
            cell->repeat_count = parse_count(table, attribute[1]);
        } else if (xml_is(name, "number-columns-spanned")) {
            cell->column_span = parse_count(table, attribute[1]);
        } else if (xml_is(name, "number-rows-spanned")) {
            cell->row_span = parse_count(table, attribute[1]);
        }
        cell->has_formula |= xml_is(name, "formula");
    }
    cell->is_string = xml_is(type, "string");
    cell->is_number =
        xml_is(type, "float") || xml_is(type, "percentage") || xml_is(type, "currency");
    const char *text = get_stored_text(table, attributes, type);
    table->in_cell = true;
    table->stored_text.count = table->displayed_text.count = 0;
    chars_append_to_cell(table->reader, &table->stored_text, text, strlen(text));
}

static void append_displayed(OdsTable *table, char character, uint64_t count) {
    while (count-- > 0 &&
           chars_append_to_cell(table->reader, &table->displayed_text, &character, 1))
        continue;
}

/* Annotations and drawings have paragraphs too, so only what is known to be text is entered. */
static XmlAction start_cell_content(OdsTable *table, const char *name, const char **attributes) {
    static const char *const inline_elements[] = {"span", "a",          "ruby",  "ruby-base",
                                                  "date", "sheet-name", "title", NULL};
    if (xml_is(name, "p") || xml_is(name, "h")) {
        append_displayed(table, '\n', table->cell.paragraph_count++ > 0);
        return XML_CAPTURE;
    }
    if (xml_is(name, "s"))
        append_displayed(
            table, ' ', xml_require_unsigned(table->reader, xml_get_attribute(attributes, "c"), 1));
    else if (xml_is(name, "tab"))
        append_displayed(table, '\t', 1);
    else if (xml_is(name, "line-break"))
        append_displayed(table, '\n', 1);
    return xml_is_any(name, inline_elements) ? XML_CAPTURE : XML_SKIP;
}

XmlAction ods_table_start_element(OdsTable *table, const char *name, const char **attributes) {
    static const char *const containers[] = {"table-rows",
                                             "table-header-rows",
                                             "table-row-group",
                                             "table-columns",
                                             "table-header-columns",
                                             "table-column-group",
                                             NULL};
    if (table->in_cell)
        return start_cell_content(table, name, attributes);
    if (table->is_probe && table->has_data)
        return XML_SKIP;
    if (xml_is(name, "table-cell")) {
        start_cell(table, attributes);
        return XML_ENTER;
    }
    if (xml_is(name, "table-row")) {
        table->row_repeat_count =
            parse_count(table, xml_get_attribute(attributes, "number-rows-repeated"));
        table->is_hidden_row = is_hidden(attributes);
        table->column = 0;
        return XML_ENTER;
    }
    uint64_t count = parse_count(table, xml_get_attribute(attributes, "number-columns-repeated"));
    if (xml_is(name, "covered-table-cell")) {
        table->column += count;
    } else if (xml_is(name, "table-column")) {
        if (is_hidden(attributes))
            sheet_grid_hide_columns(&table->grid, table->declared_column_count, count);
        table->declared_column_count += count;
    }
    return xml_is_any(name, containers) ? XML_ENTER : XML_SKIP;
}

/* The job recognises an error by Excel's spelling, such as #DIV/0! or #N/A. LibreOffice's own
 * errors, such as Err:502 in the user's language, are given that shape. */
static accord_value make_error_value(const char *text, char buffer[ERROR_TEXT_BYTES]) {
    if (text[0] == '#' || strlen(text) + sizeof "#!" > ERROR_TEXT_BYTES)
        return make_string_value(text);
    snprintf(buffer, ERROR_TEXT_BYTES, "#%s!", text);
    return make_string_value(buffer);
}

static accord_value get_cell_value(OdsTable *table, char buffer[ERROR_TEXT_BYTES]) {
    const OdsCell *cell = &table->cell;
    const char *displayed = chars_get_string(&table->displayed_text);
    const char *stored = chars_get_string(&table->stored_text);
    /* OpenOffice stores an error as the number 0, and only displays it. */
    bool is_error = cell->is_error || (cell->has_formula && (!*stored || xml_is(stored, "0")) &&
                                       (displayed[0] == '#' || strncmp(displayed, "Err:", 4) == 0));
    if (is_error && *displayed)
        return make_error_value(displayed, buffer);
    if (!*stored)
        return make_text_value(displayed, table->displayed_text.count);
    return cell->is_number ? parse_number_value(stored, table->stored_text.count)
                           : make_text_value(stored, table->stored_text.count);
}

/* Stores `value` in the columns from `column` up to the current one. */
static void store_cell(OdsTable *table, uint64_t column, accord_value value) {
    const OdsCell *cell = &table->cell;
    RowBuffer *row = table->grid.row;
    if (!sheet_grid_count_copies(&table->grid, cell->repeat_count - 1, 1, value.length))
        return;
    for (; column < table->column && row_set_value(row, column, value); column++)
        if (cell->column_span > 1 || cell->row_span > 1)
            sheet_grid_add_merge(&table->grid,
                                 (CellRange){row->line, row->line + cell->row_span - 1, column,
                                             column + cell->column_span - 1});
}

static void end_cell(OdsTable *table) {
    const OdsCell *cell = &table->cell;
    char buffer[ERROR_TEXT_BYTES];
    accord_value value = get_cell_value(table, buffer);
    bool is_empty = is_empty_value(value);
    bool is_uncalculated =
        cell->has_formula && is_empty && cell->paragraph_count == 0 && !cell->is_string;
    uint64_t column = table->column;
    table->column += cell->repeat_count;
    table->in_cell = false;
    table->has_data |= is_uncalculated || !is_empty;
    if (table->is_probe)
        return;
    if (is_uncalculated)
        reader_refuse_uncalculated(table->reader, table->grid.row->line, column);
    else if (!is_empty)
        store_cell(table, column, value);
}

void ods_table_end_element(OdsTable *table, const char *name) {
    if (xml_is(name, "table-cell")) {
        end_cell(table);
    } else if (xml_is(name, "table-row")) {
        sheet_grid_push_row(&table->grid, table->row_repeat_count, table->is_hidden_row);
        table->grid.row->line += table->row_repeat_count;
    }
}
