#include "render/formats.h"
#include "render/formula.h"

/* Besides markup, this keeps a web or mail address in a label from becoming a link. */
static void put_escaped(Buffer *out, const char *text) {
    for (const char *at = text; *at; at++) {
        bool is_link =
            (*at == ':' && at[1] == '/') || (*at == '.' && at - text >= 3 && is_letter(at[1]));
        if (is_link || strchr("\\`*_[]<>|&~#$@", *at))
            buffer_append_string(out, "\\");
        buffer_append(out, at, 1);
    }
}

static void put_line(Buffer *out, const char *before, const char *text, const char *after) {
    buffer_append_string(out, before);
    put_escaped(out, text);
    buffer_append_string(out, after);
}

static void put_table(const Report *report, const Item *table, Buffer *out) {
    put_line(out, "\n**", table->text, "**\n\n");
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t column = 0; column < table->column_count; column++) {
            const char *text = get_table_cell(report, table, row, column)->text;
            bool is_bold = row && row == table->lead_row && *text;
            put_line(out, is_bold ? "| **" : "| ", text, is_bold ? "** " : " ");
        }
        buffer_append_string(out, "|\n");
        for (size_t column = 0; !row && column < table->column_count; column++)
            buffer_append_string(out, is_column_numeric(report, table, column) ? "|---:" : "|:---");
        buffer_append_string(out, row ? "" : "|\n");
    }
}

static void put_report(const Report *report, void *context) {
    Buffer *out = context;
    const Item *items = report->items.items;
    size_t step_count = 0;
    for (size_t i = 0; i < report->items.count; i++) {
        const Item *item = &items[i];
        if (item->section == SECTION_FIGURES)
            continue;
        switch (item->kind) {
        case ITEM_ANSWER:
            put_line(out, is_member_report(report) ? "\n---\n\n# " : "# ",
                     format_headline(report, item), "\n");
            break;
        case ITEM_SECTION:
        case ITEM_HEADING:
            step_count = report->result ? step_count : 0;
            put_line(out, item->kind == ITEM_SECTION ? "\n## " : "\n### ", item->text, "\n");
            break;
        case ITEM_INTERVAL:
        case ITEM_LIST_ITEM:
            put_line(out, items[i - 1].kind == item->kind ? "- " : "\n- ", item->text, "\n");
            break;
        case ITEM_PARAGRAPH:
            put_line(out, "\n", item->text, "\n");
            break;
        case ITEM_WARNING:
            put_line(out, "\n**", item->text, "**\n");
            break;
        case ITEM_QUOTE:
            put_line(out, "\n> ", item->text, "\n");
            break;
        case ITEM_TABLE:
            put_table(report, item, out);
            break;
        case ITEM_STEP:
            buffer_printf(out, "\n%zu. ", ++step_count);
            put_escaped(out, item->text);
            buffer_printf(out, "\n\n    `%s`\n", format_formula(report->translator, item->formula));
            break;
        case ITEM_FIGURE:
            break;
        }
    }
}

void render_markdown(const Report *report, Buffer *out) {
    put_report(report, out);
    visit_reports(report, put_report, out);
}
