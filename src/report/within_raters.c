/* The agreement between the replicates of each rater. */
#include "report/summary_table.h"

void append_within_rater_rows(Translator *translator, const SummaryRow *parent, SummaryRows *rows) {
    const Result *result = parent->result;
    for (size_t i = 0; !result->error.status && i < result->within_rater_count; i++) {
        const Result *within = &result->within_raters[i];
        SummaryRow row = {within, .variable = parent->variable, .group = parent->group,
                          .rater = format_rater_name(translator, result, within->rater)};
        if (!within->error.status)
            row.summary = summarize_result(translator, within, within->settings->interval);
        translator->arena.failed |= !VECTOR_PUSH(*rows, row);
    }
}

void add_within_rater_table(Report *report) {
    SummaryRows rows = {0};
    append_within_rater_rows(report->translator, &(SummaryRow){.result = report->result}, &rows);
    add_summary_tables(report, format_design_title(report, DESIGN_INTRA), &rows);
    VECTOR_FREE(rows);
}

const char *format_within_rater_sentence(Report *report) {
    Translator *translator = report->translator;
    SummaryRows rows = {0};
    append_within_rater_rows(translator, &(SummaryRow){.result = report->result}, &rows);
    const char *clauses[MAX_LISTED_NAMES];
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++)
        if (is_row_defined(&rows.items[i]) && count++ < MAX_LISTED_NAMES)
            clauses[count - 1] =
                FORMAT_MESSAGE(translator, "{1} for {2}",
                               format_row_estimate(report, &rows.items[i]), rows.items[i].rater);
    VECTOR_FREE(rows);
    if (!count)
        return "";
    return FORMAT_MESSAGE(translator, "{1} was {2}.",
                          capitalize_text(translator, format_design_term(report, DESIGN_INTRA)),
                          format_enumeration(translator, clauses, count));
}
