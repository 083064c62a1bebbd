#include "sniff/contingency_table.h"

/* The rows and columns that are left once titles and totals are set aside. */
typedef struct {
    Sniffer *sniffer;
    size_t row_count, column_count;
} TableView;

static const Token *get_view_token(const TableView *view, size_t row, size_t column) {
    return get_token(view->sniffer->sample, view->sniffer->top + row,
                     view->sniffer->columns.items[column]);
}

static Span get_view_text(const TableView *view, size_t row, size_t column) {
    return span_trim(get_token_text(view->sniffer->sample, get_view_token(view, row, column)));
}

typedef struct {
    size_t cell_count, text_count, number_count;
    double max;
} CellTypeCounts;

static CellTypeCounts count_cell_types(const TableView *view, size_t row, size_t end_row,
                                       size_t column, size_t end_column) {
    CellTypeCounts counts = {0};
    for (size_t r = row; r < end_row; r++) {
        for (size_t c = column; c < end_column; c++) {
            const Token *token = get_view_token(view, r, c);
            counts.cell_count++;
            counts.text_count += token->kind == TOKEN_TEXT;
            counts.number_count += token->kind == TOKEN_NUMBER;
            counts.max = fmax(counts.max, token->value);
        }
    }
    return counts;
}

bool is_total_label(const Sniffer *sniffer, const Token *token) {
    const StringList *categories = &sniffer->settings->categories;
    if (classify_summary_label(span_trim(get_token_text(sniffer->sample, token))) !=
        SUMMARY_LABEL_TOTAL)
        return false;
    for (size_t i = 0; i < categories->count; i++)
        if (label_set_find(&sniffer->sample->labels, make_span(categories->items[i])) ==
            token->label)
            return false;
    return true;
}

/* How the last row, or the last column, compares with the two or more before it. */
typedef struct {
    size_t cell_count, sum_count; /* of its cells, and of those that are sums */
    bool is_exceeded;             /* one is below a term of its sum */
} TotalEvidence;

static TotalEvidence compare_with_sums(const TableView *view, bool is_row) {
    size_t length = is_row ? view->row_count : view->column_count;
    TotalEvidence evidence = {0};
    for (size_t line = 1; length > 3 && line < (is_row ? view->column_count : view->row_count);
         line++) {
        double sum = 0;
        double max = 0;
        double last = 0;
        for (size_t i = 1; i < length; i++) {
            sum += last;
            max = fmax(max, last);
            last = (is_row ? get_view_token(view, i, line) : get_view_token(view, line, i))->value;
        }
        evidence.cell_count++;
        evidence.sum_count += last == sum;
        evidence.is_exceeded |= last < max;
    }
    return evidence;
}

/* Totals may have no name, or one such as "Total A" or "n": then they must add up. "Total" may
 * head sums with a mistake, but it is a category if its counts cannot be sums. */
static bool is_total_line(const TableView *view, const Token *name, bool is_row, bool is_unnamed) {
    TotalEvidence evidence = compare_with_sums(view, is_row);
    Span text = span_trim(get_token_text(view->sniffer->sample, name));
    /* A table has two categories at least, besides its names and its totals. */
    const Token *first = is_row ? get_view_token(view, 0, 1) : get_view_token(view, 1, 0);
    bool has_names = first->kind == TOKEN_TEXT || get_view_token(view, 0, 0)->kind == TOKEN_EMPTY;
    if ((is_row ? view->row_count : view->column_count) < 3 + (size_t)has_names)
        return false;
    if (is_total_label(view->sniffer, name))
        return !evidence.is_exceeded || 2 * evidence.sum_count > evidence.cell_count;
    return (is_unnamed || !text.length || classify_summary_label(text) == SUMMARY_LABEL_WEAK) &&
           evidence.cell_count && evidence.sum_count == evidence.cell_count;
}

static void find_totals(TableView *view, TableRegion *region) {
    const Token *above = get_view_token(view, 0, view->column_count - 1);
    const Token *beside = get_view_token(view, view->row_count - 1, 0);
    region->has_total_column = is_total_line(view, above, false, false);
    bool lacks_side_names = region->has_total_column &&
                            get_view_token(view, 0, 0)->kind == TOKEN_TEXT &&
                            beside->kind == TOKEN_NUMBER;
    region->has_total_row = is_total_line(view, beside, true, lacks_side_names);
    if (above->label == beside->label && above->kind == TOKEN_TEXT &&
        region->has_total_row != region->has_total_column)
        region->has_total_row = region->has_total_column = false;
    view->column_count -= region->has_total_column;
    view->row_count -= region->has_total_row;
}

/* How the names above compare with those beside. */
typedef struct {
    size_t common_count;
    bool are_distinct; /* no row is named twice, or not at all */
    bool are_codes;    /* all are numbers or single letters, as raters and subjects may be too */
} NameComparison;

static bool is_code(Span name) {
    double value;
    return (name.length == 1 && is_letter(name.text[0])) || parse_any_number(name, &value);
}

static NameComparison compare_names(const TableView *view) {
    Sniffer *sniffer = view->sniffer;
    NameComparison names = {0, true, true};
    uint32_t *is_row_name = clear_label_scratch(sniffer);
    for (size_t row = 1; row < view->row_count; row++) {
        const Token *token = get_view_token(view, row, 0);
        names.are_distinct &= token->kind != TOKEN_EMPTY && !is_row_name[token->label]++;
    }
    for (size_t column = 1; column < view->column_count; column++) {
        names.common_count += is_row_name[get_view_token(view, 0, column)->label] > 0;
        names.are_codes &= is_code(get_view_text(view, 0, column));
    }
    return names;
}

static Span get_category_name(const TableView *view, bool is_side, size_t index) {
    return is_side ? get_view_text(view, index, 0) : get_view_text(view, 0, index);
}

static size_t measure_common_prefix(const TableView *view, bool is_side) {
    Span first = get_category_name(view, is_side, 1);
    size_t length = first.length;
    for (size_t i = 2; i < view->row_count; i++) {
        Span name = get_category_name(view, is_side, i);
        size_t same = 0;
        while (same < length && same < name.length && name.text[same] == first.text[same])
            same++;
        length = same;
    }
    while (length && length < first.length && (first.text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

/* Whether a square table's sides match once each drops its prefix, as "A+" does "B+". */
static bool match_without_prefixes(const TableView *view, TableRegion *region) {
    size_t top = measure_common_prefix(view, false);
    size_t side = measure_common_prefix(view, true);
    for (size_t column = 1; column < view->column_count; column++) {
        Span name = span_trim(slice_span(get_view_text(view, 0, column), top));
        bool is_found = false;
        for (size_t row = 1; row < view->row_count && !is_found; row++) {
            Span other = span_trim(slice_span(get_view_text(view, row, 0), side));
            is_found =
                other.length == name.length && memcmp(other.text, name.text, name.length) == 0;
        }
        if (!is_found || !name.length || (is_code(name) && !view->sniffer->settings->layout))
            return false;
    }
    region->top_prefix_length = top;
    region->side_prefix_length = side;
    return true;
}

typedef enum { TABLE_NO, TABLE_AMBIGUOUS, TABLE_YES } TableMatch;

static bool has_subject_corner(const TableView *view) {
    return get_heading_hints(get_view_text(view, 0, 0)) & HINT_SUBJECT;
}

static TableMatch classify_named_table(const TableView *view, TableRegion *region) {
    bool is_forced = view->sniffer->settings->layout == LAYOUT_TABLE;
    const Token *corner = get_view_token(view, 0, 0);
    CellTypeCounts body = count_cell_types(view, 1, view->row_count, 1, view->column_count);
    if (corner->kind == TOKEN_NUMBER || view->sniffer->settings->header == HEADER_NO ||
        (!is_forced && body.text_count >= body.number_count))
        return TABLE_NO;
    NameComparison names = compare_names(view);
    bool is_square = view->row_count == view->column_count;
    if (!is_forced && has_subject_corner(view) && (names.are_codes || names.common_count < 2))
        return TABLE_NO;
    if (names.common_count && (is_forced || names.are_distinct)) {
        size_t larger = view->row_count > view->column_count ? view->row_count : view->column_count;
        if (is_forced || !names.are_codes ||
            (is_square && names.common_count + 1 == view->row_count))
            return TABLE_YES;
        if (2 * larger > view->row_count + view->column_count + 2)
            return TABLE_NO;
        return body.max > (double)larger ? TABLE_YES : TABLE_AMBIGUOUS;
    }
    bool has_top_text = count_cell_types(view, 0, 1, 1, view->column_count).text_count;
    bool has_side_text = count_cell_types(view, 1, view->row_count, 0, 1).text_count;
    if (!is_square || !names.are_distinct ||
        !(corner->kind == TOKEN_EMPTY || (has_top_text && has_side_text)))
        return TABLE_NO;
    region->is_paired_by_position = !match_without_prefixes(view, region);
    return is_forced || !region->is_paired_by_position ? TABLE_YES : TABLE_AMBIGUOUS;
}

static bool is_top_row_numbered(const TableView *view) {
    double first = get_view_token(view, 0, 0)->value;
    for (size_t column = 0; column < view->column_count; column++)
        if (get_view_token(view, 0, column)->kind != TOKEN_NUMBER ||
            get_view_token(view, 0, column)->value != first + (double)column)
            return false;
    return first == 0 || first == 1;
}

static bool has_subject_numbers(const TableView *view) {
    for (size_t row = 2; row < view->row_count; row++)
        if (get_view_token(view, row, 0)->value <= get_view_token(view, row - 1, 0)->value)
            return false;
    return view->column_count > 2 && has_subject_corner(view);
}

/* NameComparison on one side at most.  */
static TableMatch classify_square(const TableView *view, TableRegion *region) {
    const Settings *settings = view->sniffer->settings;
    region->has_side_names =
        count_cell_types(view, 1, view->row_count, 0, 1).text_count * 2 >= view->row_count &&
        view->row_count > 1;
    region->has_side_names |= get_view_token(view, 0, 0)->kind == TOKEN_TEXT &&
                              get_view_token(view, view->row_count - 1, 0)->kind == TOKEN_TEXT;
    size_t size = view->column_count - region->has_side_names;
    bool has_words =
        count_cell_types(view, 0, 1, region->has_side_names, view->column_count).text_count > 0;
    bool is_numbered =
        view->row_count == size + 1 && !region->has_side_names && is_top_row_numbered(view);
    region->has_top_names =
        settings->header == HEADER_YES ||
        (!settings->header && (is_numbered || (has_words && view->row_count != size)));
    if (view->row_count - region->has_top_names != size || size < 2)
        return TABLE_NO;
    if (settings->layout == LAYOUT_TABLE)
        return region->has_top_names && region->has_side_names ? TABLE_NO : TABLE_YES;
    CellTypeCounts body = count_cell_types(view, region->has_top_names, view->row_count,
                                           region->has_side_names, view->column_count);
    if (body.text_count ||
        (region->has_top_names && (region->has_side_names || has_subject_numbers(view))))
        return TABLE_NO;
    Span corner = get_view_text(view, 0, 0);
    bool has_rater_names = region->has_side_names ? contains_digit(corner)
                                                  : get_heading_hints(corner) & HINT_ONE_RATER ||
                                                        span_equals_string(corner, "R1");
    bool resembles_ratings = (has_words || region->has_side_names) && size >= 3 &&
                             (body.max <= (double)size || has_rater_names);
    return resembles_ratings || body.number_count < body.cell_count ? TABLE_AMBIGUOUS : TABLE_YES;
}

bool detect_contingency_table(Sniffer *sniffer, TableRegion *region) {
    TableView view = {sniffer, get_row_count(sniffer) - sniffer->top, sniffer->columns.count};
    Diagnostic *diagnostic = sniffer->diagnostic;
    TableMatch match = TABLE_NO;
    *region = (TableRegion){.has_top_names = true, .has_side_names = true};
    if (sniffer->input->is_complete && view.row_count > 1 && view.column_count > 1) {
        find_totals(&view, region);
        match = classify_named_table(&view, region);
    }
    if (sniffer->input->is_complete && match == TABLE_NO)
        match = classify_square(&view, region);
    region->first_row = sniffer->top + region->has_top_names;
    region->row_count = view.row_count - region->has_top_names;
    region->columns = (ColumnList){sniffer->columns.items + region->has_side_names,
                                   view.column_count - region->has_side_names};
    if (match == TABLE_YES)
        sniffer->schema->layout = LAYOUT_TABLE;
    if (match == TABLE_YES || (match == TABLE_NO && sniffer->settings->layout != LAYOUT_TABLE))
        return true;
    const char *message =
        N_("A table of counts must be square, 2 × 2 or more, and this one is {1} × {2}. "
           "Add a row or a column of zeros for a category that one rater never used, or "
           "name the categories above and beside the table.");
    if (match == TABLE_AMBIGUOUS)
        message = N_("These {1} × {2} cells could be a table of counts, or the ratings of one "
                     "subject per row. Say which with {--layout table} or {--layout wide}.");
    else if (!sniffer->input->is_complete)
        message = N_("A table of counts must be square, and this one has far more "
                     "rows than columns. If each row is a subject, use {--layout wide}.");
    (void)SET_INPUT_ERROR(diagnostic, match ? CODE_AMBIGUOUS_LAYOUT : CODE_INVALID_INPUT,
                          NO_LOCATION, message, COUNT_ARGUMENT(region->row_count),
                          COUNT_ARGUMENT(region->columns.count));
    bool is_named = region->has_top_names && region->has_side_names;
    if (match && is_named)
        ADD_REMEDY(diagnostic, {"layout", "table"});
    ADD_REMEDY(diagnostic, {"layout", "wide"});
    if (match && !is_named)
        ADD_REMEDY(diagnostic, {"layout", "table"});
    return false;
}
