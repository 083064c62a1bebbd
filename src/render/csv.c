/* A report as CSV: one row per statistic, unrounded. */
#include "base/number.h"
#include "render/csv_cells.h"
#include "render/formats.h"
#include "report/names.h"

#include <math.h>

static void put_row(CsvWriter csv, const char *table, const char *row, const char *column,
                    Cell cell) {
    csv_write_texts(csv, (const char *[]){table, row, column}, 3);
    double numbers[] = {cell.kind == CELL_NUMBER ? cell.value : NAN,
                        cell.kind == CELL_INTERVAL ? cell.value : NAN,
                        cell.kind == CELL_INTERVAL ? cell.upper : NAN};
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        csv_write_separator(csv);
        csv_write_number(csv, numbers[i]);
    }
    csv_write_separator(csv);
    csv_write_text(csv, cell.kind == CELL_TEXT ? cell.text : "");
    csv_end_row(csv);
}

/* The name of `row`: its first `label_count` cells, or else its number. */
static const char *format_row_name(const Report *report, const Item *table, size_t row,
                                   size_t label_count) {
    const char *name =
        label_count ? "" : FORMAT_TEMPLATE(report->translator, "{1}", COUNT_ARGUMENT(row));
    for (size_t column = 0; column < label_count; column++)
        name = join_texts(report->translator, name, " — ",
                          get_table_cell(report, table, row, column)->text);
    return name;
}

static void put_table(CsvWriter csv, const Report *report, const Item *table, const char *title) {
    size_t label_count = table->label_column_count ? table->label_column_count
                                                   : !is_column_numeric(report, table, 0);
    for (size_t row = 1; row < table->row_count; row++) {
        const char *name = format_row_name(report, table, row, label_count);
        for (size_t column = label_count; column < table->column_count; column++) {
            const Cell *cell = get_table_cell(report, table, row, column);
            if (*cell->text)
                put_row(csv, title, name, get_table_cell(report, table, 0, column)->text, *cell);
        }
    }
}

static void put_report(const Report *report, void *context) {
    Translator *translator = report->translator;
    CsvWriter csv = *(const CsvWriter *)context;
    const char *label =
        is_member_report(report) ? format_result_label(translator, report->result) : "";
    const char *section =
        join_texts(translator, label, " — ", FORMAT_MESSAGE(translator, "Answer"));
    for (size_t i = 0; i < report->items.count; i++) {
        const Item *item = report->items.items + i;
        if (item->kind == ITEM_SECTION)
            section = join_texts(translator, label, " — ", item->text);
        else if (item->kind == ITEM_TABLE)
            put_table(csv, report, item, join_texts(translator, label, " — ", item->text));
        else if (item->kind == ITEM_ANSWER)
            put_row(csv, section, "", "", make_text_cell(format_headline(report, item)));
        else if (item->kind == ITEM_LIST_ITEM || item->code)
            put_row(csv, section, "", "", make_text_cell(item->text));
    }
}

void render_csv(const Report *report, Buffer *out) {
    Translator *translator = report->translator;
    CsvWriter csv = csv_begin(out, translator->language);
    const char *headings[] = {
        FORMAT_MESSAGE(translator, "Table"),  FORMAT_MESSAGE(translator, "Row"),
        FORMAT_MESSAGE(translator, "Column"), FORMAT_MESSAGE(translator, "Value"),
        FORMAT_MESSAGE(translator, "Lower"),  FORMAT_MESSAGE(translator, "Upper"),
        FORMAT_MESSAGE(translator, "Text")};
    csv_write_texts(csv, headings, LENGTH(headings));
    csv_end_row(csv);
    put_report(report, &csv);
    visit_reports(report, put_report, &csv);
}
