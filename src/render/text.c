#include "render/formats.h"
#include "render/formula.h"
#include "render/terminal.h"
#include "render/text_table.h"

static void put_prefixed(Buffer *out, const char *prefix, const char *text) {
    buffer_append_string(out, prefix);
    put_wrapped(out, text, strlen(prefix));
}

static void put_item(const Report *report, const Item *item, size_t *step_count, Buffer *out) {
    switch (item->kind) {
    case ITEM_ANSWER:
        put_wrapped(out, format_headline(report, item), 0);
        break;
    case ITEM_SECTION:
        put_wrapped(out, item->text, 0);
        for (size_t i = measure_display_width(make_span(item->text)); i > 0; i--)
            buffer_append_string(out, "─");
        buffer_append_string(out, "\n");
        break;
    case ITEM_WARNING:
        put_prefixed(out, "  ! ", item->text);
        break;
    case ITEM_LIST_ITEM:
        put_prefixed(out, "  - ", item->text);
        break;
    case ITEM_QUOTE:
        put_prefixed(out, "    ", item->text);
        break;
    case ITEM_TABLE:
        put_prefixed(out, "  ", item->text);
        put_text_table(report, item, out);
        break;
    case ITEM_STEP:
        buffer_printf(out, "%3zu. ", ++*step_count);
        put_wrapped(out, item->text, 5);
        put_prefixed(out, "       ", format_formula(report->translator, item->formula));
        break;
    default:
        put_prefixed(out, "  ", item->text);
    }
}

static bool needs_blank_line(const Item *previous, const Item *item) {
    if (previous->kind == ITEM_SECTION || previous->kind == ITEM_HEADING)
        return false;
    return item->kind != ITEM_INTERVAL && item->kind != ITEM_LIST_ITEM &&
           (item->kind != ITEM_HEADING || previous->kind != ITEM_QUOTE);
}

/* Returns whether some details were left out. */
static bool put_report(const Report *report, Buffer *out) {
    const Item *previous = NULL;
    size_t step_count = 0;
    bool has_hidden_details = false;
    for (size_t i = 0; i < report->items.count; i++) {
        const Item *item = report->items.items + i;
        bool is_hidden = item->section == SECTION_DETAILS && !report->settings->details;
        has_hidden_details |= is_hidden;
        if (is_hidden || item->section == SECTION_FIGURES || item->kind == ITEM_FIGURE)
            continue;
        if (previous && needs_blank_line(previous, item))
            buffer_append_string(out, "\n");
        step_count = item->kind == ITEM_HEADING && !report->result ? 0 : step_count;
        put_item(report, item, &step_count, out);
        previous = item;
    }
    return has_hidden_details;
}

static void put_member_report(const Report *report, void *context) {
    Buffer *out = context;
    buffer_append_string(out, "\n");
    for (size_t i = 0; i < LINE_WIDTH; i++)
        buffer_append_string(out, "═");
    buffer_append_string(out, "\n");
    put_report(report, out);
}

void render_text(const Report *report, Buffer *out) {
    const char *hint =
        put_report(report, out) ? N_("To see where the raters disagree, add {--details}.") : NULL;
    if (report->settings->details || report->settings->steps)
        visit_reports(report, put_member_report, out);
    else if (!report->result)
        hint = N_("To see the full report of each row, add {--details}.");
    if (hint) {
        buffer_append_string(out, "\n");
        put_wrapped(out, FORMAT_MESSAGE(report->translator, hint), 0);
    }
}
