#include "report/summary_table.h"

typedef enum {
    FIELD_VARIABLE,
    FIELD_TITLE,
    FIELD_GROUP,
    FIELD_RATER,
    FIELD_SUBJECTS,
    FIELD_VALUE,
    FIELD_CLASSICAL,
    FIELD_CALIBRATED,
    FIELD_AGREEMENT, /* observed, or the limits of agreement */
    FIELD_GRADE,     /* a band, a verdict, or that the analysis failed */
    SUMMARY_FIELD_COUNT
} Field;

_Static_assert((int)SUMMARY_FIELD_COUNT <= (int)MAX_TABLE_COLUMNS, "every field needs a column");

unsigned merge_intervals(const SummaryRows *rows) {
    unsigned intervals = 0;
    for (size_t i = 0; i < rows->count; i++)
        intervals |= rows->items[i].summary.intervals;
    return intervals;
}

const char *format_row_estimate(Report *report, const SummaryRow *row) {
    return format_cited_estimate(report, row->result->lead, row->summary.format,
                                 row->summary.intervals);
}

static Cell make_optional_cell(const char *text) {
    return make_text_cell(text ? text : "");
}

/* Fills `cells`, by Field. Those that do not apply to `row` are empty. */
static void fill_cells(Translator *translator, const SummaryRow *row, Cell *cells) {
    const ResultSummary *summary = &row->summary;
    for (Field field = 0; field < SUMMARY_FIELD_COUNT; field++)
        cells[field] = make_text_cell("");
    cells[FIELD_VARIABLE] = make_optional_cell(row->variable);
    cells[FIELD_GROUP] = make_optional_cell(row->group);
    cells[FIELD_RATER] = make_optional_cell(row->rater);
    if (row->result->error.status) {
        cells[FIELD_GRADE].text = FORMAT_MESSAGE(translator, "not analysed");
        return;
    }
    const accord_estimate *lead = row->result->lead;
    Format format = summary->format;
    cells[FIELD_TITLE].text = summary->title;
    cells[FIELD_SUBJECTS] = make_number_cell(translator, (double)summary->subject_count, INTEGER);
    cells[FIELD_VALUE] = make_number_cell(translator, lead->estimate, format);
    cells[FIELD_CLASSICAL] = make_interval_cell(translator, lead->ci_lower, lead->ci_upper, format);
    cells[FIELD_CALIBRATED] =
        make_interval_cell(translator, lead->calibrated_lower, lead->calibrated_upper, format);
    if (summary->observed_agreement)
        cells[FIELD_AGREEMENT] =
            make_number_cell(translator, *summary->observed_agreement, COLUMN_PERCENT);
    if (summary->lower_limit)
        cells[FIELD_AGREEMENT] = make_interval_cell(translator, summary->lower_limit->estimate,
                                                    summary->upper_limit->estimate, format);
    cells[FIELD_GRADE].text =
        summary->verdict ? summary->verdict
                         : format_grade(translator, lead, summary->bands, summary->intervals);
}

typedef struct {
    Cell cells[SUMMARY_FIELD_COUNT];
    const SummaryRow *row;
} TableRow;

/* Sets `is_shown`, by Field. Returns the title that all the `rows` share, or NULL. */
static const char *select_fields(const TableRow *rows, size_t count, bool *is_shown) {
    const char *shared_title = NULL;
    bool has_several_titles = false;
    unsigned intervals = 0;
    for (size_t i = 0; i < count; i++) {
        const ResultSummary *summary = &rows[i].row->summary;
        for (Field field = 0; field < SUMMARY_FIELD_COUNT; field++)
            is_shown[field] |= *rows[i].cells[field].text != 0;
        intervals |= summary->intervals;
        shared_title = shared_title ? shared_title : summary->title;
        has_several_titles |= summary->title && strcmp(summary->title, shared_title) != 0;
    }
    is_shown[FIELD_CLASSICAL] = intervals & CITE_CLASSICAL;
    is_shown[FIELD_CALIBRATED] = intervals & CITE_CALIBRATED;
    is_shown[FIELD_TITLE] = has_several_titles;
    return has_several_titles ? NULL : shared_title;
}

static void begin_table(Report *report, const char *title, const bool *is_shown,
                        bool is_comparison) {
    Translator *translator = report->translator;
    const char *level = format_number(translator, report->settings->level, LEVEL);
    const char *const messages[SUMMARY_FIELD_COUNT] = {
        N_("Variable"),
        is_comparison ? N_("Statistic") : N_("Coefficient"),
        N_("Group"),
        N_("Rater"),
        N_("Subjects"),
        N_("Value"),
        N_("{1} CI"),
        is_shown[FIELD_CLASSICAL] ? N_("Calibrated CI") : N_("Calibrated {1} CI"),
        is_comparison ? N_("Limits of agreement") : N_("Observed agreement"),
        is_comparison ? N_("Verdict") : N_("Band")};
    const char *headings[SUMMARY_FIELD_COUNT + 1] = {0};
    size_t count = 0;
    for (Field field = 0; field < SUMMARY_FIELD_COUNT; field++)
        if (is_shown[field])
            headings[count++] = FORMAT_MESSAGE(translator, messages[field], level);
    Item *table = report_begin_table(report, title, headings);
    table->folded_column_count = (size_t)is_shown[FIELD_VARIABLE] + is_shown[FIELD_TITLE];
    table->has_subheadings = is_shown[FIELD_VARIABLE] && is_shown[FIELD_TITLE];
    table->label_column_count =
        table->folded_column_count + is_shown[FIELD_GROUP] + is_shown[FIELD_RATER];
    if (is_shown[FIELD_SUBJECTS])
        report_abbreviate_heading(report, table->label_column_count, "n");
}

static void add_table(Report *report, const char *title, const SummaryRows *rows,
                      bool is_comparison) {
    Translator *translator = report->translator;
    TableRow *table_rows = NEW(&translator->arena, TableRow, rows->count);
    size_t count = 0;
    for (size_t i = 0; table_rows && i < rows->count; i++) {
        if (is_comparison_row(&rows->items[i]) != is_comparison)
            continue;
        table_rows[count].row = &rows->items[i];
        fill_cells(translator, &rows->items[i], table_rows[count++].cells);
    }
    if (!count)
        return;
    bool is_shown[SUMMARY_FIELD_COUNT] = {0};
    const char *shared_title = select_fields(table_rows, count, is_shown);
    begin_table(report,
                shared_title ? FORMAT_MESSAGE(translator, "{1}: {2}", title, shared_title) : title,
                is_shown, is_comparison);
    for (size_t i = 0; i < count; i++) {
        const SummaryRow *row = table_rows[i].row;
        Cell cells[SUMMARY_FIELD_COUNT] = {0};
        size_t column = 0;
        for (Field field = 0; field < SUMMARY_FIELD_COUNT; field++)
            if (is_shown[field])
                cells[column++] = table_rows[i].cells[field];
        cells[0].target = row->target;
        report_add_row(report, cells);
        report_mark_lead_row(report, report->study && row->result == report->study->pooled);
    }
}

void add_summary_tables(Report *report, const char *title, const SummaryRows *rows) {
    report->translator->arena.failed |= rows->failed;
    add_table(report, title, rows, false);
    add_table(report, title, rows, true);
}
