#include "options/options.h"
#include "render/formats.h"
#include "render/formula.h"
#include "render/markup.h"
#include "render/svg.h"

extern const unsigned char report_style[];

enum { MAX_UNBROKEN_ROOT_LENGTH = 40 };

static const char *get_language_code(const Report *report) {
    return options[OPTION_LANG].choices[report->translator->language];
}

/* `has_links` is false in a fragment, which lacks the reports that rows would link to. */
typedef struct {
    const Report *report;
    Buffer *out;
    bool has_links;
} HtmlWriter;

/* The index of `result` in `study`; the pooled one comes after the last. */
static size_t get_anchor_index(const StudyResult *study, const Result *result) {
    return result == study->pooled ? study->result_count : (size_t)(result - study->results);
}

static void put_row_heading(const HtmlWriter *writer, const Cell *cell) {
    bool is_linked = writer->has_links && cell->target && !cell->target->error.status;
    buffer_append_string(writer->out, "<th scope=\"row\">");
    if (is_linked)
        buffer_printf(writer->out, "<a href=\"#result-%zu\">",
                      get_anchor_index(writer->report->study, cell->target));
    put_element(writer->out, "", cell->text, is_linked ? "</a></th>" : "</th>");
}

static bool is_subheading_column(const Item *table, size_t column) {
    return table->has_subheadings && column + 1 == table->folded_column_count;
}

/* Starts a group of rows if `row` has another subheading than `*current`. */
static void put_subheading(const HtmlWriter *writer, const Item *table, size_t row,
                           const char **current) {
    const char *text =
        get_table_cell(writer->report, table, row, table->folded_column_count - 1)->text;
    if (!*text || strcmp(text, *current) == 0)
        return;
    buffer_printf(writer->out, "%s<tr class=\"subheading\"><th scope=\"rowgroup\" colspan=\"%zu\">",
                  row > 1 ? "</tbody><tbody>\n" : "", table->column_count - 1);
    put_element(writer->out, "", text, "</th></tr>\n");
    *current = text;
}

static void put_row(const HtmlWriter *writer, const Item *table, size_t row,
                    const bool *is_numeric) {
    Buffer *out = writer->out;
    const Cell *cells = get_table_cell(writer->report, table, row, 0);
    bool is_continued = row > 1 && table->label_column_count > 1 &&
                        strcmp(cells->text, (cells - table->column_count)->text) == 0;
    buffer_append_string(out, row == table->lead_row ? "<tr class=\"lead\""
                              : is_continued         ? "<tr class=\"continued\""
                                                     : "<tr");
    put_result_attribute(out, writer->report->study, cells->target);
    buffer_append_string(out, ">");
    for (size_t column = 0; column < table->column_count; column++) {
        if (is_subheading_column(table, column))
            continue;
        if (cells[column].kind == CELL_INTERVAL)
            put_element(out, "<td class=\"number span\">", cells[column].text, "</td>");
        else if (is_numeric[column] || column)
            put_element(out, is_numeric[column] ? "<td class=\"number\">" : "<td>",
                        cells[column].text, "</td>");
        else
            put_row_heading(writer, cells);
    }
    buffer_append_string(out, "</tr>\n");
}

static void put_table(const HtmlWriter *writer, const Item *table) {
    Buffer *out = writer->out;
    bool is_numeric[MAX_TABLE_COLUMNS] = {0};
    put_element(out, "<div class=\"table\" tabindex=\"0\" role=\"group\" aria-label=\"",
                table->text, "\">");
    put_element(out, "<table><caption>", table->text, "</caption>\n<thead><tr>");
    for (size_t column = 0; column < table->column_count; column++) {
        if (is_subheading_column(table, column))
            continue;
        is_numeric[column] = is_column_numeric(writer->report, table, column);
        put_element(
            out, is_numeric[column] ? "<th scope=\"col\" class=\"number\">" : "<th scope=\"col\">",
            get_table_cell(writer->report, table, 0, column)->text, "</th>");
    }
    buffer_append_string(out, "</tr></thead>\n<tbody>\n");
    const char *subheading = "";
    for (size_t row = 1; row < table->row_count; row++) {
        if (table->has_subheadings)
            put_subheading(writer, table, row, &subheading);
        put_row(writer, table, row, is_numeric);
    }
    buffer_append_string(out, "</tbody></table></div>\n");
}

static void put_figure(const Report *report, const Item *item, Buffer *out) {
    bool scale = item->figure->kind == FIGURE_SCALE;
    buffer_printf(out, "<figure %s=\"%s\">", scale ? "class" : "data-name",
                  get_figure_name(item->figure));
    put_svg(report, item, out);
    if (!scale)
        put_element(out, "<figcaption>", item->text, "</figcaption>");
    buffer_append_string(out, "</figure>\n");
}

static bool is_breaking_operator(const char *text) {
    static const char *const operators[] = {" = ", " + ", " − ", " ± ", " × ", " ≈ "};
    for (size_t i = 0; i < LENGTH(operators); i++)
        if (span_starts_with(make_span(text), operators[i]))
            return true;
    return false;
}

/* The length of the first term of `formula`. A line may break after a semicolon, and before an
 * operator that is not in a fraction or a short root. */
static size_t measure_formula_line(const char *formula) {
    int depth = 0;
    for (size_t i = 0; formula[i]; i++) {
        size_t root_length = measure_root(formula + i);
        if (root_length && root_length <= MAX_UNBROKEN_ROOT_LENGTH)
            i += root_length - 1;
        depth += (formula[i] == '[') - (formula[i] == ']');
        if (!depth && formula[i] == ';')
            return i + 1;
        if (!depth && i && is_breaking_operator(formula + i))
            return i;
    }
    return strlen(formula);
}

/* Browsers do not wrap a <math>, so a formula is set as several. */
static void put_formula(const Report *report, const char *formula, Buffer *out) {
    buffer_append_string(out, "<div class=\"formula\" tabindex=\"0\">");
    for (size_t length; (length = measure_formula_line(formula)); formula += length)
        put_mathml(out, arena_copy(&report->translator->arena, (Span){formula, length}));
    buffer_append_string(out, "</div>");
}

static void put_item(const HtmlWriter *writer, const Item *item) {
    const Report *report = writer->report;
    Buffer *out = writer->out;
    static const char *const sections[] = {"answer",  "meaning", "results", "input",
                                           "figures", "paper",   "details", "steps"};
    static const struct {
        const char *open, *close;
    } tags[] = {
        [ITEM_ANSWER] = {"<h2>", "</h2>\n"},
        [ITEM_INTERVAL] = {"<p class=\"interval\">", "</p>\n"},
        [ITEM_SECTION] = {"<h2>", "</h2>\n"},
        [ITEM_HEADING] = {"<h3>", "</h3>\n"},
        [ITEM_PARAGRAPH] = {"<p>", "</p>\n"},
        [ITEM_WARNING] = {"<p class=\"warning\">", "</p>\n"},
        [ITEM_LIST_ITEM] = {"<li>", "</li>\n"},
        [ITEM_QUOTE] = {"<blockquote>", "</blockquote>\n"},
        [ITEM_STEP] = {"<li><p>", "</p>"},
    };
    if (item->kind == ITEM_ANSWER || item->kind == ITEM_SECTION)
        buffer_printf(out, "%s<section class=\"%s\">\n", item->section ? "</section>\n" : "",
                      sections[item->section]);
    if (item->kind == ITEM_TABLE)
        put_table(writer, item);
    else if (item->kind == ITEM_FIGURE)
        put_figure(report, item, out);
    else
        put_element(out, tags[item->kind].open, item->text, tags[item->kind].close);
    if (item->value)
        put_element(out, "<p class=\"value\">", item->value, "</p>\n");
    if (item->verdict)
        put_element(out, "<p class=\"verdict\">", item->verdict, "</p>\n");
    if (item->formula) {
        put_formula(report, item->formula, out);
        buffer_append_string(out, "</li>\n");
    }
}

static void put_article(const HtmlWriter *writer) {
    const Report *report = writer->report;
    Buffer *out = writer->out;
    const Item *items = report->items.items;
    size_t count = report->items.count;
    buffer_printf(out, "<article class=\"report%s\" lang=\"%s\"", report->result ? "" : " study",
                  get_language_code(report));
    if (is_member_report(report))
        buffer_printf(out, " id=\"result-%zu\"", get_anchor_index(report->study, report->result));
    buffer_append_string(out, ">\n");
    for (size_t i = 0; i < count; i++) {
        ItemKind kind = items[i].kind;
        const char *list = kind == ITEM_LIST_ITEM ? "ul" : kind == ITEM_STEP ? "ol" : NULL;
        if (list && items[i - 1].kind != kind)
            buffer_printf(out, "<%s>\n", list);
        put_item(writer, &items[i]);
        if (list && (i + 1 == count || items[i + 1].kind != kind))
            buffer_printf(out, "</%s>\n", list);
    }
    buffer_append_string(out, "</section>\n</article>\n");
}

void render_fragment(const Report *report, Buffer *out) {
    put_article(&(HtmlWriter){report, out, false});
}

static void put_member_article(const Report *report, void *context) {
    put_article(&(HtmlWriter){report, context, false});
}

void render_html(const Report *report, Buffer *out) {
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta name=\"color-scheme\" content=\"light dark\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" "
                  "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
                  get_language_code(report));
    put_element(out, "<title>", format_headline(report, report->items.items), "</title>\n");
    buffer_printf(out,
                  "<style>\nbody { margin: 0; }\n"
                  "main { max-width: 52rem; margin: auto; padding: 1rem; "
                  "font-family: system-ui, sans-serif; }\n%s</style>\n</head>\n<body>\n<main>\n",
                  (const char *)report_style);
    put_element(out, "<h1>", FORMAT_MESSAGE(report->translator, "Agreement report"), "</h1>\n");
    put_article(&(HtmlWriter){report, out, true});
    visit_reports(report, put_member_article, out);
    buffer_append_string(out, "</main>\n</body>\n</html>\n");
}
