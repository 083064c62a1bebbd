/* The formats of a report. Each function appends `report` to `out`, whose failure the caller
 * checks. */
#ifndef ACCORD_RENDER_FORMATS_H
#define ACCORD_RENDER_FORMATS_H

#include "report/report.h"

void render_text(const Report *report, Buffer *out);
void render_markdown(const Report *report, Buffer *out);
void render_csv(const Report *report, Buffer *out);
/* One <article>, and a whole document around it. */
void render_fragment(const Report *report, Buffer *out);
void render_html(const Report *report, Buffer *out);
/* The main figure, as a file of its own. */
void render_svg(const Report *report, Buffer *out);
/* JSON is written from `study` itself, and is the same in every language. */
void render_json(const StudyResult *study, Buffer *out);

/* Whether `column` of `table` holds numbers, and so aligns right. */
static inline bool is_column_numeric(const Report *report, const Item *table, size_t column) {
    for (size_t row = 1; row < table->row_count; row++)
        if (get_table_cell(report, table, row, column)->kind != CELL_TEXT)
            return true;
    return false;
}

/* `answer` on one line: "Cohen's kappa: 0.400 (fair agreement)". */
static inline const char *format_headline(const Report *report, const Item *answer) {
    const char *line = FORMAT_MESSAGE(report->translator, "{1}: {2}", answer->text, answer->value);
    return answer->verdict ? FORMAT_TEMPLATE(report->translator, "{1} ({2})", line, answer->verdict)
                           : line;
}

#endif
