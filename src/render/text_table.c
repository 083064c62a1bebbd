#include "render/text_table.h"

#include "render/formats.h"
#include "render/terminal.h"
#include "report/names.h"

enum { MARGIN = 4, GAP = 2, MAX_CELL_WIDTH = 60, MIN_BROKEN_WIDTH = 12 };

typedef struct {
    const char **texts; /* by row */
    size_t width;
    size_t content_width; /* of the widest cell, or word of the heading */
    size_t min_width;     /* of the widest number or word */
    bool is_numeric;
    bool is_folded; /* its texts go on a line above their rows */
} TextColumn;

typedef struct {
    TextColumn columns[MAX_TABLE_COLUMNS];
    size_t column_count;
    size_t label_column; /* its texts go above their rows if they exceed its width; or SIZE_MAX */
    size_t gap;
} TextLayout;

static size_t get_max(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t measure_longest_word(const char *text) {
    size_t longest = 0;
    while (*text) {
        Span word = {text, strcspn(text, " ")};
        longest = get_max(longest, measure_display_width(word));
        text += word.length + strspn(text + word.length, " ");
    }
    return longest;
}

/* Returns false if memory runs out. */
static bool measure_column(const Report *report, const Item *table, size_t index,
                           bool is_abbreviated, TextColumn *column) {
    const char *abbreviation = get_table_cell(report, table, 0, index)->abbreviation;
    *column = (TextColumn){0};
    column->is_numeric = is_column_numeric(report, table, index);
    column->texts = NEW(&report->translator->arena, const char *, table->row_count);
    if (!column->texts)
        return false;
    size_t longest = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        column->texts[row] = get_table_cell(report, table, row, index)->text;
        longest = get_max(longest, strlen(column->texts[row]));
    }
    if (is_abbreviated && abbreviation)
        column->texts[0] = abbreviation;
    if (longest > MAX_CELL_WIDTH)
        shorten_names(report->translator, column->texts, table->row_count, MAX_CELL_WIDTH);
    for (size_t row = 0; row < table->row_count; row++) {
        size_t width = measure_display_width(make_span(column->texts[row]));
        size_t word_width = measure_longest_word(column->texts[row]);
        column->width = get_max(column->width, width);
        column->content_width = get_max(column->content_width, row ? width : word_width);
        column->min_width =
            get_max(column->min_width, row && column->is_numeric ? width : word_width);
    }
    return true;
}

static bool measure_columns(const Report *report, const Item *table, bool is_abbreviated,
                            TextLayout *layout) {
    for (size_t i = 0; i < table->column_count; i++)
        if (!measure_column(report, table, i, is_abbreviated, &layout->columns[i]))
            return false;
    return true;
}

static size_t sum_widths(const TextLayout *layout) {
    size_t total = MARGIN - layout->gap;
    for (size_t i = 0; i < layout->column_count; i++)
        total += layout->columns[i].is_folded ? 0 : layout->columns[i].width + layout->gap;
    return total;
}

static size_t get_content_width(const TextColumn *column) {
    return column->content_width;
}

static size_t get_word_width(const TextColumn *column) {
    return column->min_width;
}

static size_t get_broken_width(const TextColumn *column) {
    return MIN_BROKEN_WIDTH + (column->is_numeric ? column->content_width : 0);
}

/* Narrows the columns with the most slack over `get_limit`. Returns whether the table then fits. */
static bool shrink_columns(TextLayout *layout, size_t (*get_limit)(const TextColumn *)) {
    for (size_t total = sum_widths(layout); total > LINE_WIDTH; total--) {
        TextColumn *widest = NULL;
        size_t max_slack = 0;
        for (size_t i = 0; i < layout->column_count; i++) {
            TextColumn *column = &layout->columns[i];
            if (!column->is_folded && column->width > get_limit(column) + max_slack) {
                max_slack = column->width - get_limit(column);
                widest = column;
            }
        }
        if (!widest)
            return false;
        widest->width--;
    }
    return true;
}

/* Keeps one foldable column of `table` in the rows, at the width that the others leave. Returns
 * false unless most of its texts fit that width. */
static bool keep_label_column(TextLayout *layout, const Item *table) {
    size_t index = table->has_subheadings ? 0 : table->folded_column_count - 1;
    TextColumn *column = &layout->columns[index];
    size_t min_width = measure_longest_word(column->texts[0]);
    size_t label_width = column->content_width;
    column->is_folded = false;
    column->width = column->content_width = min_width;
    TextColumn *last = &layout->columns[layout->column_count - 1];
    /* A band or a conclusion may take two lines. */
    if (!shrink_columns(layout, get_content_width))
        last->content_width = get_max(last->min_width, (last->content_width + 1) / 2);
    if (!shrink_columns(layout, get_content_width))
        return false;
    for (size_t i = 0; i < layout->column_count; i++)
        layout->columns[i].width = layout->columns[i].content_width;
    column->width += LINE_WIDTH - sum_widths(layout);
    column->width = column->width < label_width ? column->width : label_width;
    layout->label_column = index;
    size_t fitting_count = 0;
    for (size_t row = 1; row < table->row_count; row++)
        fitting_count += measure_display_width(make_span(column->texts[row])) <= column->width;
    return 4 * fitting_count >= 3 * (table->row_count - 1);
}

static void fit_layout(TextLayout *layout, const Item *table) {
    TextLayout trial = *layout;
    if (shrink_columns(&trial, get_content_width)) {
        *layout = trial;
        return;
    }
    for (size_t i = 0; i < table->folded_column_count; i++)
        layout->columns[i].is_folded = true;
    trial = *layout;
    if (table->folded_column_count && keep_label_column(&trial, table)) {
        *layout = trial;
        return;
    }
    if (shrink_columns(layout, get_content_width) || shrink_columns(layout, get_word_width))
        return;
    layout->gap = 1;
    shrink_columns(layout, get_broken_width);
}

/* Takes off `rest` what fits in `width` columns, breaking at a space if it can. */
static Span take_line(Span *rest, size_t width) {
    Span line = {rest->text, 0};
    size_t word_end = 0;
    size_t used_width = 0;
    for (Span unread = *rest; unread.length;) {
        const char *start = unread.text;
        if (decode_character(&unread) == ' ')
            word_end = line.length;
        used_width += measure_display_width((Span){start, (size_t)(unread.text - start)});
        if (used_width > width && line.length) {
            line.length = word_end ? word_end : line.length;
            break;
        }
        line.length = (size_t)(unread.text - line.text);
    }
    *rest = slice_span(*rest, line.length);
    *rest = slice_span(*rest, strspn(rest->text, " "));
    return line;
}

static size_t count_lines(Span text, size_t width) {
    size_t count = 0;
    for (; text.length; count++)
        take_line(&text, width);
    return count;
}

static void end_line(Buffer *out) {
    while (out->size && out->data[out->size - 1] == ' ')
        out->size--;
    buffer_append_string(out, "\n");
}

/* Headings are aligned on their last line, other cells on their first. */
static void put_row(const TextLayout *layout, size_t row, bool is_lead, Buffer *out) {
    Span rests[MAX_TABLE_COLUMNS];
    size_t line_counts[MAX_TABLE_COLUMNS];
    size_t line_count = 1;
    for (size_t i = 0; i < layout->column_count; i++) {
        const TextColumn *column = &layout->columns[i];
        rests[i] = make_span(column->is_folded ? "" : column->texts[row]);
        if (row && i == layout->label_column && measure_display_width(rests[i]) > column->width) {
            put_spaces(out, MARGIN);
            put_wrapped(out, rests[i].text, MARGIN);
            rests[i] = make_span("");
        }
        line_counts[i] = count_lines(rests[i], layout->columns[i].width);
        line_count = get_max(line_count, line_counts[i]);
    }
    for (size_t line = 0; line < line_count; line++) {
        buffer_append_string(out, is_lead && !line ? "  > " : "    ");
        for (size_t i = 0; i < layout->column_count; i++) {
            const TextColumn *column = &layout->columns[i];
            if (column->is_folded)
                continue;
            bool is_above_heading = !row && line + line_counts[i] < line_count;
            Span text = is_above_heading ? make_span("") : take_line(&rests[i], column->width);
            size_t width = measure_display_width(text);
            size_t padding = get_max(column->width, width) - width;
            put_spaces(out, column->is_numeric ? padding : 0);
            put_printable(out, text);
            put_spaces(out, layout->gap + (column->is_numeric ? 0 : padding));
        }
        end_line(out);
    }
}

void put_text_table(const Report *report, const Item *table, Buffer *out) {
    TextLayout layout = {.column_count = table->column_count, .label_column = SIZE_MAX, .gap = GAP};
    if (!measure_columns(report, table, false, &layout) ||
        (sum_widths(&layout) > LINE_WIDTH && !measure_columns(report, table, true, &layout)))
        return;
    fit_layout(&layout, table);
    const char *last_label = "";
    for (size_t row = 0; row < table->row_count; row++) {
        const char *label = "";
        for (size_t i = 0; row && i < layout.column_count; i++)
            if (layout.columns[i].is_folded)
                label = join_texts(report->translator, label, " — ", layout.columns[i].texts[row]);
        if (*label && strcmp(label, last_label) != 0) {
            put_spaces(out, GAP);
            put_wrapped(out, label, GAP);
        }
        last_label = *label ? label : last_label;
        put_row(&layout, row, row && row == table->lead_row, out);
    }
}
