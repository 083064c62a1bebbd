#include "report/report.h"

static Item *get_last_item(Report *report) {
    return report->items.failed ? &report->fallback_item
                                : report->items.items + report->items.count - 1;
}

Item *report_add_item(Report *report, ItemKind kind, const char *text) {
    report->fallback_item = (Item){.kind = kind, .section = report->section, .text = text};
    VECTOR_PUSH(report->items, report->fallback_item);
    return get_last_item(report);
}

void report_add_note(Report *report, ItemKind kind, const char *code, const char *text) {
    report_add_item(report, kind, text)->code = code;
}

void report_add_caveat(Report *report, const char *const *message_and_arguments) {
    VECTOR_PUSH(report->caveats,
                (Caveat){message_and_arguments[0],
                         format_message(report->translator, message_and_arguments)});
}

void report_add_answer(Report *report, const char *title, const char *value, const char *verdict) {
    Item *answer = report_add_item(report, ITEM_ANSWER, title);
    answer->value = value;
    answer->verdict = verdict;
}

void report_begin_section(Report *report, Section section) {
    static const char *const titles[] = {
        [SECTION_MEANING] = N_("What it means"),        [SECTION_RESULTS] = N_("Results"),
        [SECTION_INPUT] = N_("How the data were read"), [SECTION_FIGURES] = N_("Figures"),
        [SECTION_PAPER] = N_("For your paper"),         [SECTION_DETAILS] = N_("Details"),
        [SECTION_STEPS] = N_("Step by step"),
    };
    bool is_protocol = section == SECTION_PAPER && report->settings->planning;
    report->section = section;
    report_add_item(report, ITEM_SECTION,
                    FORMAT_MESSAGE(report->translator,
                                   is_protocol ? N_("For your protocol") : titles[section]));
}

Item *report_begin_table(Report *report, const char *title, const char *const *headings) {
    Item *table = report_add_item(report, ITEM_TABLE, title);
    table->first_cell = report->cells.count;
    table->row_count = 1;
    for (; headings[table->column_count]; table->column_count++)
        VECTOR_PUSH(report->cells, make_text_cell(headings[table->column_count]));
    return table;
}

void report_add_row(Report *report, const Cell *cells) {
    Item *table = get_last_item(report);
    VECTOR_APPEND(report->cells, cells, table->column_count);
    table->row_count++;
}

void report_abbreviate_heading(Report *report, size_t column, const char *abbreviation) {
    if (!has_report_failed(report))
        report->cells.items[get_last_item(report)->first_cell + column].abbreviation = abbreviation;
}

void report_mark_lead_row(Report *report, bool is_lead) {
    Item *table = get_last_item(report);
    if (is_lead)
        table->lead_row = table->row_count - 1;
}

void report_begin_statistics_table(Report *report, const char *title) {
    BEGIN_TABLE(report, title, FORMAT_MESSAGE(report->translator, "Statistic"),
                FORMAT_MESSAGE(report->translator, "Value"));
}

void report_add_statistic(Report *report, const char *name, double value, Format format) {
    ADD_ROW(report, make_text_cell(name), make_number_cell(report->translator, value, format));
}

void report_add_figure(Report *report, const char *caption, Figure figure) {
    Figure *copy = NEW(&report->translator->arena, Figure, 1);
    if (!copy)
        return;
    *copy = figure;
    report_add_item(report, ITEM_FIGURE, caption)->figure = copy;
}

void report_add_step(Report *report, const char *text, const char *formula) {
    report_add_item(report, ITEM_STEP, text)->formula = formula;
}

Cell make_text_cell(const char *text) {
    return (Cell){CELL_TEXT, text, .value = 0};
}

Cell make_number_cell(Translator *translator, double value, Format format) {
    return (Cell){CELL_NUMBER, format_number(translator, value, format), .value = value};
}

Cell make_interval_cell(Translator *translator, double lower, double upper, Format format) {
    return (Cell){CELL_INTERVAL, format_interval(translator, lower, upper, format), .value = lower,
                  .upper = upper};
}

bool has_report_failed(const Report *report) {
    return report->items.failed || report->cells.failed || report->caveats.failed ||
           report->translator->arena.failed;
}

void report_free(Report *report) {
    VECTOR_FREE(report->items);
    VECTOR_FREE(report->cells);
    VECTOR_FREE(report->caveats);
}
