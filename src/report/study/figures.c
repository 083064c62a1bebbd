/* The forest plots of a study. Rows share a panel if they share a scale. */
#include "report/study/study.h"

enum { MAX_FOREST_ROWS = 500 };

typedef struct {
    ForestRow row;
    ForestPanel panel; /* the one that it belongs in, without rows; the title identifies it */
} PlacedRow;

typedef VECTOR(PlacedRow) PlacedRows;

/* Adds a figure of the first MAX_FOREST_ROWS of `placed`, out of `total_count`, and frees them. */
static void add_figure(Report *report, const char *caption, Figure figure, PlacedRows *placed,
                       size_t total_count) {
    Translator *translator = report->translator;
    TextGroups titles = {.translator = translator};
    for (size_t i = 0; i < placed->count; i++)
        add_to_text_group(&titles, placed->items[i].panel.title, NULL);
    ForestPanel *panels = NEW(&translator->arena, ForestPanel, titles.groups.count);
    ForestRow *rows = NEW(&translator->arena, ForestRow, placed->count);
    for (size_t p = 0; panels && rows && p < titles.groups.count; p++) {
        size_t count = 0;
        for (size_t i = 0; i < placed->count; i++) {
            if (strcmp(placed->items[i].panel.title, titles.groups.items[p].text) != 0)
                continue;
            panels[p] = placed->items[i].panel;
            rows[count++] = placed->items[i].row;
        }
        panels[p].rows = rows;
        panels[p].row_count = count;
        rows += count;
    }
    figure.panels = panels;
    figure.panel_count = titles.groups.count;
    if (total_count > placed->count)
        figure.remark = FORMAT_MESSAGE(translator, "The first {1} rows of {2}",
                                       format_number(translator, (double)placed->count, INTEGER),
                                       format_number(translator, (double)total_count, INTEGER));
    report_add_figure(report, caption, figure);
    translator->arena.failed |= placed->failed;
    text_groups_free(&titles);
    VECTOR_FREE(*placed);
}

static const char *get_text_or_empty(const char *text) {
    return text ? text : "";
}

/* A bias is in its variable's own unit, so it shares an axis with no other variable. */
static const char *format_bias_title(Translator *translator, const SummaryRow *row) {
    return join_texts(translator, get_text_or_empty(row->variable), " — ", row->summary.title);
}

static ForestPanel make_result_panel(Translator *translator, const SummaryRow *row) {
    const BandScale *bands = row->summary.bands;
    ForestPanel panel = {row->summary.title, .bands = bands, .reference = NAN,
                         .format = row->summary.format};
    if (bands)
        panel.title =
            FORMAT_MESSAGE(translator,
                           bands == &koo_li ? N_("Intraclass correlation (bands of {1})")
                                            : N_("Agreement beyond chance (bands of {1})"),
                           FORMAT_MESSAGE(translator, bands->source));
    if (is_comparison_row(row)) {
        panel.title = format_bias_title(translator, row);
        panel.reference = row->result->settings->ratio;
    }
    return panel;
}

void add_forest_figure(const StudySummary *summary) {
    Translator *translator = summary->translator;
    PlacedRows placed = {0};
    size_t total_count = 0;
    for (size_t i = 0; i <= summary->rows.count; i++) {
        const SummaryRow *row =
            i < summary->rows.count ? &summary->rows.items[i] : &summary->pooled_row;
        if (!row->result || row->result->error.status || ++total_count > MAX_FOREST_ROWS)
            continue;
        ForestRow plotted = {get_text_or_empty(row->variable), get_text_or_empty(row->group),
                             row->result->lead, row->target, row == &summary->pooled_row};
        VECTOR_PUSH(placed, (PlacedRow){plotted, make_result_panel(translator, row)});
    }
    add_figure(summary->report,
               FORMAT_MESSAGE(translator, "Each estimate with its confidence interval."),
               (Figure){FIGURE_FOREST, .intervals = merge_intervals(&summary->rows)}, &placed,
               total_count);
}

void add_differences_figure(const StudySummary *summary) {
    Translator *translator = summary->translator;
    const StudyResult *study = summary->study;
    PlacedRows placed = {0};
    size_t total_count = 0;
    for (size_t i = 0; i < study->difference_count; i++) {
        const Difference *difference = &study->differences[i];
        if (isnan(difference->estimate.estimate) || ++total_count > MAX_FOREST_ROWS)
            continue;
        const SummaryRow *row = get_summary_row(summary, difference->first);
        ForestPanel panel = {FORMAT_MESSAGE(translator, "Difference between the coefficients"),
                             .format = COEFFICIENT};
        if (is_comparison_row(row))
            panel = (ForestPanel){
                FORMAT_MESSAGE(translator, "Difference: {1}", format_bias_title(translator, row)),
                .format = row->summary.format};
        ForestRow plotted = {get_text_or_empty(row->variable),
                             format_difference_name(translator, difference),
                             .estimate = &difference->estimate};
        VECTOR_PUSH(placed, (PlacedRow){plotted, panel});
    }
    if (total_count)
        add_figure(summary->report,
                   FORMAT_MESSAGE(translator,
                                  "Differences between groups. An interval that crosses the "
                                  "vertical line shows no clear difference."),
                   (Figure){FIGURE_DIFFERENCES, .intervals = CITE_BOTH}, &placed, total_count);
}
