#include "sniff/table_bounds.h"

enum { MAX_TITLE_ROWS = 30, BODY_ROW_COUNT = 500 };

typedef struct {
    size_t filled_count, number_count;
    const Token *first;      /* filled */
    bool resembles_headings; /* texts that are found nowhere below, the rows' own names aside */
} RowStats;

/* The commonest number of cells, and the most that are filled, in the last rows. */
typedef struct {
    size_t cell_count, filled_count;
} BodyWidth;

static size_t count_cells(const Sniffer *sniffer, size_t row) {
    return get_sample_row(sniffer->sample, row)->cell_count;
}

static RowStats compute_row_stats(const Sniffer *sniffer, size_t row) {
    RowStats stats = {.first = get_token(sniffer->sample, row, 0), .resembles_headings = true};
    for (size_t column = 0; column < count_cells(sniffer, row); column++) {
        const Token *token = get_token(sniffer->sample, row, column);
        if (token->kind == TOKEN_EMPTY)
            continue;
        if (!stats.filled_count++)
            stats.first = token;
        stats.number_count += token->kind == TOKEN_NUMBER;
        stats.resembles_headings &=
            token->kind == TOKEN_TEXT && sniffer->last_inner_rows[token->label] <= row + 1;
    }
    return stats;
}

bool index_sample_labels(Sniffer *sniffer) {
    size_t label_count = sniffer->label_count = label_set_count(&sniffer->sample->labels);
    sniffer->last_rows = NEW(&sniffer->arena, uint32_t, 3 * label_count);
    if (!sniffer->last_rows)
        return false;
    sniffer->last_inner_rows = sniffer->last_rows + label_count;
    sniffer->label_scratch = sniffer->last_inner_rows + label_count;
    for (uint32_t row = 0; row < get_row_count(sniffer); row++) {
        bool is_inner = false;
        for (size_t column = 0; column < count_cells(sniffer, row); column++) {
            const Token *token = get_token(sniffer->sample, row, column);
            sniffer->last_rows[token->label] = row + 1;
            if (is_inner)
                sniffer->last_inner_rows[token->label] = row + 1;
            is_inner |= token->kind != TOKEN_EMPTY;
        }
    }
    return true;
}

static bool measure_body_width(Sniffer *sniffer, BodyWidth *body) {
    uint32_t *frequencies = NEW(&sniffer->arena, uint32_t, sniffer->sample->max_cell_count + 1);
    if (!frequencies)
        return false;
    *body = (BodyWidth){0};
    size_t start = (get_row_count(sniffer) - 1) / 2;
    for (size_t row = start; row < get_row_count(sniffer) && row < start + BODY_ROW_COUNT; row++) {
        size_t cell_count = count_cells(sniffer, row);
        size_t filled_count = compute_row_stats(sniffer, row).filled_count;
        frequencies[cell_count]++;
        if (frequencies[cell_count] > frequencies[body->cell_count] ||
            (frequencies[cell_count] == frequencies[body->cell_count] &&
             cell_count > body->cell_count))
            body->cell_count = cell_count;
        body->filled_count = filled_count > body->filled_count ? filled_count : body->filled_count;
    }
    return true;
}

static bool precedes_headings(const Sniffer *sniffer, size_t row, RowStats title, BodyWidth body) {
    bool has_blank_row = false;
    for (size_t next = row + 1; next + 1 < get_row_count(sniffer) && next <= row + MAX_TITLE_ROWS;
         next++) {
        RowStats stats = compute_row_stats(sniffer, next);
        has_blank_row |= get_sample_row(sniffer->sample, next)->follows_blank;
        if (stats.resembles_headings && stats.filled_count > 1 &&
            stats.filled_count + 1 >= body.filled_count &&
            (title.filled_count + 1 < body.filled_count ||
             (has_blank_row && title.filled_count <= 2) ||
             count_cells(sniffer, row) + 1 < body.cell_count))
            return true;
        if (stats.first->kind != TOKEN_TEXT || stats.filled_count > 2)
            return false;
    }
    return false;
}

static bool starts_with_hash(const Sniffer *sniffer, size_t row) {
    return span_starts_with(get_cell_text(sniffer->sample, row, 0), "#");
}

/* "#" also heads a column of numbers, and "#12" names a subject. */
static bool is_comment_row(const Sniffer *sniffer, size_t row, BodyWidth body) {
    Span text = get_cell_text(sniffer->sample, row, 0);
    bool has_marker = span_starts_with(text, "# ") || span_starts_with(text, "##") ||
                      (span_equals_string(text, "#") && sniffer->input->is_spaced);
    return has_marker && !starts_with_hash(sniffer, get_row_count(sniffer) - 1) &&
           (count_cells(sniffer, row) != body.cell_count || starts_with_hash(sniffer, row + 1) ||
            compute_row_stats(sniffer, row + 1).resembles_headings);
}

/* Whether `row` is the upper of two rows of headings, such as "id,Reader," or ",size,,grade,". */
static bool is_upper_heading_row(const Sniffer *sniffer, size_t row, RowStats stats) {
    const SampleTable *sample = sniffer->sample;
    if (stats.filled_count == 2 && stats.first == get_token(sample, row, 0) &&
        get_heading_hints(get_token_text(sample, stats.first)) & HINT_SUBJECT &&
        is_cell_empty(sample, row + 1, 0))
        return true;
    if (get_sample_row(sample, row + 1)->follows_blank)
        return false;
    /* Headings that repeat need the row above to tell them apart. */
    uint32_t *is_seen = clear_label_scratch(sniffer);
    for (size_t column = 0; column < count_cells(sniffer, row + 1); column++) {
        const Token *token = get_token(sample, row + 1, column);
        if (token->kind == TOKEN_TEXT && is_seen[token->label]++ &&
            !is_cell_empty(sample, row, column))
            return true;
    }
    return false;
}

static bool is_title_row(const Sniffer *sniffer, size_t row, BodyWidth body) {
    const SampleTable *sample = sniffer->sample;
    RowStats stats = compute_row_stats(sniffer, row);
    size_t cell_count = count_cells(sniffer, row);
    bool precedes_blank = get_sample_row(sample, row + 1)->follows_blank;
    if (body.filled_count < 2)
        return false;
    if (is_comment_row(sniffer, row, body))
        return true;
    if (stats.first->kind != TOKEN_TEXT || sniffer->last_rows[stats.first->label] > row + 1)
        return stats.filled_count == 1 && cell_count < body.cell_count &&
               (precedes_blank || precedes_headings(sniffer, row, stats, body));
    if (stats.filled_count == 1)
        return true;
    bool precedes_header = compute_row_stats(sniffer, row + 1).resembles_headings;
    if (is_split_sentence(sample, row) && !is_split_sentence(sample, get_row_count(sniffer) - 1) &&
        (precedes_blank || precedes_header))
        return true;
    /* Spaces cut a sentence into any number of cells. */
    if (sniffer->input->separator == ' ' && 2 * stats.number_count <= cell_count &&
        (cell_count > body.cell_count || cell_count + 1 < body.cell_count || precedes_header))
        return true;
    return !is_upper_heading_row(sniffer, row, stats) &&
           2 * stats.number_count <= stats.filled_count &&
           precedes_headings(sniffer, row, stats, body);
}

/* R writes no heading above row names. */
static bool lacks_corner_cell(const Sniffer *sniffer, BodyWidth body) {
    if (!sniffer->input->separator || sniffer->settings->header == HEADER_NO ||
        count_cells(sniffer, sniffer->top) + 1 != body.cell_count || body.cell_count < 3)
        return false;
    uint32_t *is_row_name = clear_label_scratch(sniffer);
    bool is_last_filled = false;
    bool are_names_text = true;
    for (size_t row = sniffer->top + 1; row < get_row_count(sniffer); row++) {
        const Token *name = get_token(sniffer->sample, row, 0);
        if (name->kind < TOKEN_NUMBER || is_row_name[name->label]++ ||
            name->value != floor(name->value))
            return false;
        is_last_filled |= !is_cell_empty(sniffer->sample, row, body.cell_count - 1);
        are_names_text &= name->kind == TOKEN_TEXT;
    }
    RowStats top = compute_row_stats(sniffer, sniffer->top);
    return is_last_filled && (top.number_count == 0 || is_row_name[top.first->label] ||
                              (are_names_text && top.first->kind == TOKEN_NUMBER));
}

static bool list_filled_columns(Sniffer *sniffer) {
    const SampleRow *top = get_sample_row(sniffer->sample, sniffer->top);
    size_t width = sniffer->width =
        sniffer->input->separator ? top->cell_count + top->shift : sniffer->sample->max_cell_count;
    sniffer->columns = new_column_list(sniffer);
    sniffer->fields = new_column_list(sniffer);
    sniffer->stats = NEW(&sniffer->arena, ColumnStats, width);
    sniffer->hints = NEW(&sniffer->arena, unsigned, width);
    sniffer->series = NEW(&sniffer->arena, uint32_t, width);
    sniffer->roles = NEW(&sniffer->arena, Role, width);
    sniffer->is_reserved = NEW(&sniffer->arena, bool, width);
    if (sniffer->arena.failed)
        return false;
    for (size_t column = 0; column < width; column++) {
        size_t row = sniffer->top;
        while (row < get_row_count(sniffer) && is_cell_empty(sniffer->sample, row, column))
            row++;
        if (row < get_row_count(sniffer))
            append_column(&sniffer->columns, column);
    }
    return true;
}

bool find_table_bounds(Sniffer *sniffer, bool has_margins) {
    BodyWidth body;
    sniffer->top = sniffer->columns.count = 0;
    if (has_margins)
        remove_ruled_lines(sniffer);
    if (!index_sample_labels(sniffer))
        return set_memory_error(sniffer->diagnostic);
    if (has_margins && sniffer->input->is_complete)
        remove_trailing_notes(sniffer, 2);
    if ((sniffer->summary->note_row_count && !index_sample_labels(sniffer)) ||
        !measure_body_width(sniffer, &body))
        return set_memory_error(sniffer->diagnostic);
    while (has_margins && sniffer->top < MAX_TITLE_ROWS &&
           sniffer->top + 2 < get_row_count(sniffer) && is_title_row(sniffer, sniffer->top, body))
        sniffer->top++;
    sniffer->summary->title_row_count += sniffer->top;
    sniffer->first_row = sniffer->top;
    bool awaits_transposition = has_margins && sniffer->settings->transpose;
    if (!awaits_transposition && !sniffer->input->has_declared_header &&
        !resolve_merged_cells(sniffer))
        return set_memory_error(sniffer->diagnostic);
    get_sample_row(sniffer->sample, sniffer->top)->shift =
        has_margins && lacks_corner_cell(sniffer, body);
    return list_filled_columns(sniffer) || set_memory_error(sniffer->diagnostic);
}

bool check_sample_row_width(const Sniffer *sniffer, size_t row, size_t min_cell_count) {
    const SampleTable *sample = sniffer->sample;
    size_t cell_count = count_cells(sniffer, row);
    if (cell_count < min_cell_count && sniffer->input->separator)
        return SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_IRREGULAR_ROW, get_cell_location(sample, row, cell_count),
            N_("This row ends after “{1}”, in column {2}, but the table has {3} columns. "
               "Write NA for each missing value, or remove the row if it is a note."),
            TEXT_ARGUMENT(get_cell_text(sample, row, cell_count - 1)), COUNT_ARGUMENT(cell_count),
            COUNT_ARGUMENT(sniffer->width));
    size_t column = sniffer->width;
    while (column < cell_count && is_cell_empty(sample, row, column))
        column++;
    if (column >= cell_count)
        return true;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_IRREGULAR_ROW, get_cell_location(sample, row, column),
        N_("“{1}” lies beyond the table, which ends at column {2}. Remove it, "
           "put quotation marks around a cell that holds the separator, or "
           "check {--separator}."),
        TEXT_ARGUMENT(get_cell_text(sample, row, column)), COUNT_ARGUMENT(sniffer->width));
    if (sniffer->input->separator == '\t') /* tabs that align columns */
        ADD_REMEDY(sniffer->diagnostic, {"separator", "space"});
    return false;
}
