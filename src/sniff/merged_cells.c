/* A spreadsheet's merged cells: a heading above several others, or a name beside several rows.
 * In delimited text each is one filled cell and some empty ones; the reader of workbooks repeats
 * the text in all of them. */
#include "sniff/table_bounds.h"

static bool has_same_text(const Token *token, const Token *other) {
    return token->kind == TOKEN_TEXT && token->spelling == other->spelling;
}

/* Whether the cell of the upper row of headings at `column` is empty or continues its neighbour. */
static bool is_upper_covered(const Sniffer *sniffer, size_t column) {
    const Token *token = get_token(sniffer->sample, sniffer->top, column);
    return token->kind == TOKEN_EMPTY ||
           (column && has_same_text(token, get_token(sniffer->sample, sniffer->top, column - 1)));
}

/* The same for the lower row, whose cell may continue the one above it. */
static bool is_lower_covered(const Sniffer *sniffer, size_t column) {
    const Token *token = get_token(sniffer->sample, sniffer->top + 1, column);
    return token->kind == TOKEN_EMPTY ||
           has_same_text(token, get_token(sniffer->sample, sniffer->top, column));
}

static size_t find_first_filled(const SampleTable *sample, size_t row) {
    size_t column = 0;
    while (column < sample->max_cell_count && is_cell_empty(sample, row, column))
        column++;
    return column;
}

/* Whether the cell at `row` and `column` is a text that no row of data holds in that column. */
static bool is_absent_below(const Sniffer *sniffer, size_t row, size_t column) {
    const Token *token = get_token(sniffer->sample, row, column);
    if (token->kind != TOKEN_TEXT)
        return false;
    for (size_t below = sniffer->top + 2; below < sniffer->last_rows[token->label]; below++)
        if (get_token(sniffer->sample, below, column)->label == token->label)
            return false;
    return true;
}

/* The row under the top one, from the column where its own headings would start. */
typedef struct {
    size_t filled_count,
        spanned_count;   /* the second are under a heading that starts further left */
    size_t absent_count; /* of texts that their column does not hold */
    bool is_unique, is_numbered, has_repeats, has_equal_neighbours;
} LowerRow;

static LowerRow read_lower_row(const Sniffer *sniffer, size_t start) {
    const SampleTable *sample = sniffer->sample;
    size_t row = sniffer->top + 1;
    size_t upper_start = find_first_filled(sample, sniffer->top);
    /* A row of text that stops short lacks its corner; a workbook's leaves its last cells out. */
    size_t upper_end = sniffer->input->separator ? get_sample_row(sample, sniffer->top)->cell_count
                                                 : sample->max_cell_count;
    const Token *first = get_token(sample, row, start);
    uint32_t *is_seen = clear_label_scratch(sniffer);
    LowerRow lower = {.is_unique = true, .is_numbered = first->value <= 1};
    double expected_number = first->value;
    for (size_t column = start; column < get_sample_row(sample, row)->cell_count; column++) {
        const Token *token = get_token(sample, row, column);
        if (is_lower_covered(sniffer, column))
            continue;
        bool is_spanned =
            column > upper_start && column < upper_end && is_upper_covered(sniffer, column);
        bool is_repeat = is_seen[token->label]++;
        lower.absent_count += is_absent_below(sniffer, row, column);
        lower.has_equal_neighbours |=
            is_repeat && token->label == get_token(sample, row, column - 1)->label;
        lower.is_unique &=
            sniffer->last_inner_rows[token->label] <= row + 1 && !lower.has_equal_neighbours;
        lower.has_repeats |= is_repeat;
        expected_number = is_spanned ? expected_number : first->value;
        lower.is_numbered &= token->kind == TOKEN_NUMBER && token->value == expected_number++;
        lower.filled_count++;
        lower.spanned_count += is_spanned;
    }
    return lower;
}

/* The token of the headings `upper` and `lower`, joined by an underscore; NO_ID without memory. */
static uint32_t join_headings(SampleTable *sample, uint32_t upper, uint32_t lower) {
    Buffer text = {0};
    Span parts[] = {span_trim(get_token_text(sample, &sample->tokens.items[upper])), make_span("_"),
                    span_trim(get_token_text(sample, &sample->tokens.items[lower]))};
    for (size_t i = 0; i < LENGTH(parts); i++)
        buffer_append(&text, parts[i].text, parts[i].length);
    uint32_t spelling = text.failed ? NO_ID : sample_table_add_token(sample, view_buffer(&text));
    buffer_free(&text);
    return spelling;
}

/* Fills the empty cells of the lower row from the upper one. If `is_qualified`, the other cells
 * get the upper heading as a prefix. */
static bool complete_lower_row(Sniffer *sniffer, bool is_qualified) {
    SampleTable *sample = sniffer->sample;
    uint32_t prefix = 0;
    for (size_t column = 0; column < sample->max_cell_count; column++) {
        uint32_t upper = get_token(sample, sniffer->top, column)->spelling;
        uint32_t lower = get_token(sample, sniffer->top + 1, column)->spelling;
        uint32_t heading = lower;
        prefix = is_cell_empty(sample, sniffer->top, column) ? prefix : upper;
        if (is_lower_covered(sniffer, column))
            heading = upper;
        else if (is_qualified && prefix)
            heading = join_headings(sample, prefix, lower);
        if (heading == NO_ID ||
            (heading != lower && !sample_table_set_cell(sample, sniffer->top + 1, column, heading)))
            return false;
    }
    return true;
}

static bool is_subject_cell(const SampleTable *sample, size_t row, size_t column) {
    return get_heading_hints(get_cell_text(sample, row, column)) & HINT_SUBJECT;
}

static bool merge_heading_rows(Sniffer *sniffer) {
    SampleTable *sample = sniffer->sample;
    size_t top = sniffer->top;
    size_t side = find_first_filled(sample, top + 2);
    size_t start = is_subject_cell(sample, top + 1, side) ? side + 1 : 0;
    while (start < sample->max_cell_count && is_lower_covered(sniffer, start))
        start++;
    bool is_indented = start > side;
    for (size_t column = 0; column < get_sample_row(sample, top)->cell_count; column++)
        if (!is_cell_empty(sample, top, column) && !is_absent_below(sniffer, top, column))
            return true;
    LowerRow lower = read_lower_row(sniffer, start);
    bool is_numbered = lower.is_numbered && 2 * lower.spanned_count >= lower.filled_count;
    bool is_text = lower.absent_count == lower.filled_count;
    /* Readers A and B may also be the ratings of some variables. */
    bool is_cyclic = lower.has_repeats && !lower.has_equal_neighbours && lower.spanned_count >= 2 &&
                     2 * lower.absent_count > lower.filled_count;
    bool is_spanned =
        lower.spanned_count &&
        (is_cyclic || (is_indented ? is_text || is_numbered : is_text && lower.is_unique));
    bool is_doubled = is_indented && is_text && lower.is_unique &&
                      (!is_cell_empty(sample, top + 1, side) || is_subject_cell(sample, top, side));
    if (lower.filled_count < 2 || !(is_spanned || is_doubled))
        return true;
    if (is_spanned && !complete_lower_row(sniffer, lower.has_repeats))
        return false;
    sample_table_remove_row(sample, is_spanned ? top : top + 1);
    sniffer->summary->title_row_count++;
    return index_sample_labels(sniffer);
}

/* The first rater's name beside a table's rows; "Total" may stand under it. */
static bool clear_side_name(Sniffer *sniffer) {
    SampleTable *sample = sniffer->sample;
    size_t top = sniffer->top;
    size_t last = sample->rows.count - 1;
    size_t side = find_first_filled(sample, top + 1);
    const Token *name = get_token(sample, top + 1, side);
    const Token *total = get_token(sample, last, side);
    bool has_total = classify_summary_label(get_token_text(sample, total)) == SUMMARY_LABEL_TOTAL &&
                     (is_cell_empty(sample, last, side + 1) ||
                      has_same_text(total, get_token(sample, last, side + 1)));
    if (name->kind != TOKEN_TEXT || !is_cell_empty(sample, top, side) ||
        !is_cell_empty(sample, top, side + 1) || is_cell_empty(sample, top, side + 2))
        return true;
    for (size_t row = top + 1; row <= last - has_total; row++)
        if (is_cell_empty(sample, row, side + 1) ||
            !(is_cell_empty(sample, row, side) ||
              has_same_text(name, get_token(sample, row, side))))
            return true;
    if (has_total && !sample_table_set_cell(sample, last, side + 1, total->spelling))
        return false;
    for (size_t row = top + 1; row <= last; row++)
        if (!sample_table_set_cell(sample, row, side, 0))
            return false;
    return index_sample_labels(sniffer);
}

bool resolve_merged_cells(Sniffer *sniffer) {
    if (sniffer->settings->header == HEADER_NO)
        return true;
    return (sniffer->top + 3 >= get_row_count(sniffer) || merge_heading_rows(sniffer)) &&
           (sniffer->top + 2 >= get_row_count(sniffer) || !sniffer->input->is_complete ||
            clear_side_name(sniffer));
}
