#include "sniff/header.h"

#include "sniff/candidate.h"
#include "sniff/column_lists.h"
#include "sniff/column_stats.h"
#include "sniff/summary_rows.h"

/* The cells of the first row, by what the rows below say of them. */
typedef struct {
    size_t new_text_count, recurring_count, number_count;
    bool has_keyword;
    bool are_new_texts_equal; /* they are all one word, above words */
    bool is_alphabet;         /* the recurring ones read A, B, C */
    bool is_consecutive;      /* the numbers rise by one */
    bool is_distant;          /* they are rising integers, far from those below */
    bool has_text_below;      /* a word lies among the numbers below: the first thing to fix */
    bool has_new_number;      /* one of them is found nowhere below */
    double first_number, last_number;
    double min_below, max_below;
    const Token *last_new_text;
} HeaderEvidence;

static void add_number_evidence(HeaderEvidence *evidence, double value, const ColumnStats *stats) {
    if (!evidence->number_count)
        evidence->first_number = value;
    evidence->is_consecutive &=
        value == floor(evidence->first_number) + (double)evidence->number_count++;
    double margin = 3 * (stats->max - stats->min);
    evidence->is_distant &= value == floor(value) && value > evidence->last_number &&
                            stats->number_count >= 4 &&
                            (value > stats->max + margin || value < stats->min - margin);
    evidence->last_number = value;
    evidence->has_text_below |= stats->number_count < stats->value_count;
    evidence->min_below = fmin(evidence->min_below, stats->min);
    evidence->max_below = fmax(evidence->max_below, stats->max);
}

static void add_cell_evidence(const Sniffer *sniffer, size_t column, HeaderEvidence *evidence) {
    const Token *token = get_token(sniffer->sample, sniffer->top, column);
    const ColumnStats *stats = &sniffer->stats[column];
    Span text = span_trim(get_token_text(sniffer->sample, token));
    const uint32_t *last_rows = has_distinct_texts(&sniffer->stats[sniffer->columns.items[0]])
                                    ? sniffer->last_inner_rows
                                    : sniffer->last_rows;
    /* A text above numbers is no rating, even if it names a row or is a rating elsewhere. */
    bool is_above_numbers = token->kind == TOKEN_TEXT && stats->value_count &&
                            stats->number_count == stats->value_count;
    bool recurs = last_rows[token->label] > sniffer->top + 1 && !is_above_numbers;
    if (token->kind < TOKEN_NUMBER)
        return;
    if (token->kind == TOKEN_NUMBER && !is_text_column(stats)) {
        add_number_evidence(evidence, token->value, stats);
        evidence->has_new_number |= !recurs;
    } else if (recurs && (token->kind == TOKEN_TEXT || stats->number_count)) {
        evidence->is_alphabet &= text.length == 1 && to_ascii_lower(text.text[0]) ==
                                                         'a' + (int)evidence->recurring_count;
        evidence->recurring_count++;
    } else if (has_hint(sniffer, column, HINT_SUBJECT | HINT_RATER) &&
               !(is_text_column(stats) && contains_digit(text))) { /* "ID-001" is a subject */
        evidence->has_keyword = true;
    } else if (!has_distinct_texts(stats)) { /* a text above identifiers proves nothing */
        evidence->are_new_texts_equal &=
            is_text_column(stats) &&
            (!evidence->new_text_count || evidence->last_new_text->label == token->label);
        evidence->last_new_text = token;
        evidence->new_text_count++;
    }
}

/* Raters numbered 1, 2, 3, or by years or codes far from every measurement. */
static bool may_numbers_be_names(const HeaderEvidence *evidence) {
    double first = evidence->first_number;
    double last = first + (double)evidence->number_count - 1;
    if (!evidence->is_consecutive || evidence->number_count < 2)
        return evidence->number_count >= 2 && evidence->is_distant;
    if (first == 0 || first == 1)
        return evidence->number_count >= 3 || last < evidence->min_below ||
               first > evidence->max_below;
    return evidence->is_distant ||
           (first > evidence->max_below + 10 * (evidence->max_below - evidence->min_below) &&
            first > 1900);
}

static bool refuse_ambiguous_header(const Sniffer *sniffer, bool is_header_likelier) {
    Buffer cells = {0};
    for (size_t i = 0; i < sniffer->columns.count && i < 30; i++)
        buffer_printf(
            &cells, "%s%s", i ? ", " : "",
            TEXT_ARGUMENT(get_cell_text(sniffer->sample, sniffer->top, sniffer->columns.items[i])));
    if (cells.failed)
        set_memory_error(sniffer->diagnostic);
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_AMBIGUOUS_HEADER, get_row_location(sniffer->sample, sniffer->top),
        N_("The row “{1}” could hold the names of the columns or a subject's values. "
           "Say which with {--header yes} or {--header no}."),
        TEXT_ARGUMENT(view_buffer(&cells)));
    buffer_free(&cells);
    ADD_REMEDY(sniffer->diagnostic, {"header", is_header_likelier ? "yes" : "no"});
    ADD_REMEDY(sniffer->diagnostic, {"header", is_header_likelier ? "no" : "yes"});
    return false;
}

static size_t count_header_matches(const Sniffer *sniffer, size_t row) {
    size_t match_count = 0;
    for (size_t i = 0; i < sniffer->columns.count; i++)
        match_count += get_token(sniffer->sample, row, sniffer->columns.items[i])->label ==
                       get_token(sniffer->sample, sniffer->top, sniffer->columns.items[i])->label;
    return match_count;
}

/* Files put end to end: the first row's words occur in their columns only in copies of it. */
static bool check_header_copies(Sniffer *sniffer) {
    const Token *first = get_token(sniffer->sample, sniffer->top, sniffer->columns.items[0]);
    const Token *last = get_token(sniffer->sample, sniffer->top,
                                  sniffer->columns.items[sniffer->columns.count - 1]);
    if (last->kind != TOKEN_TEXT || first->label == last->label ||
        sniffer->last_rows[last->label] <= sniffer->top + 1 ||
        sniffer->settings->header == HEADER_NO)
        return true;
    SizeVector copies = {0};
    bool is_exclusive = true;
    for (size_t row = sniffer->top + 1; is_exclusive && row < get_row_count(sniffer); row++) {
        size_t match_count = count_header_matches(sniffer, row);
        if (match_count == sniffer->columns.count)
            (void)VECTOR_PUSH(copies, row);
        else
            is_exclusive = match_count <= (first->kind == TOKEN_EMPTY);
    }
    bool is_repeated =
        is_exclusive && copies.count && copies.count + 3 < get_row_count(sniffer) - sniffer->top;
    sniffer->arena.failed |= copies.failed;
    if (is_repeated) {
        (void)SET_INPUT_ERROR(sniffer->diagnostic, CODE_REPEATED_HEADER,
                              get_row_location(sniffer->sample, copies.items[0]),
                              N_("The first row, with “{1}”, is repeated here. If it holds the "
                                 "names of the columns, skip its copies with {--skip-lines}; if "
                                 "it holds ratings, use {--header no}."),
                              TEXT_ARGUMENT(get_token_text(sniffer->sample, last)));
        offer_skipped_rows(sniffer, copies.items, copies.count);
        ADD_REMEDY(sniffer->diagnostic, {"header", "no"});
    }
    VECTOR_FREE(copies);
    return !is_repeated || resolve_sniffer_doubt(sniffer);
}

/* Among counts that all have one sum, a first row with another sum numbers the categories. */
static bool has_distinct_first_sum(const Sniffer *sniffer) {
    double sums[2] = {0};
    for (size_t row = sniffer->top; row < get_row_count(sniffer); row++) {
        double sum = 0;
        for (size_t i = 0; i < sniffer->columns.count; i++)
            sum += get_token(sniffer->sample, row, sniffer->columns.items[i])->value;
        if (row < sniffer->top + 2)
            sums[row - sniffer->top] = sum;
        else if (sum != sums[1])
            return false;
    }
    return sums[0] != sums[1] && sniffer->data_row_count >= 4;
}

/* Whether a first row of numbers, taken for data, may be a header. */
static bool is_number_row_ambiguous(const Sniffer *sniffer, const HeaderEvidence *evidence,
                                    bool is_numbered) {
    const Settings *settings = sniffer->settings;
    if (!expects_measurements(sniffer) && !is_study(sniffer) && settings->layout != LAYOUT_COUNTS)
        return is_numbered && evidence->number_count >= 3 && evidence->has_new_number &&
               sniffer->data_row_count >= 8;
    bool reads_all_columns = !settings->columns.count && !settings->id.count;
    return sniffer->data_row_count && !(evidence->has_text_below && reads_all_columns) &&
           may_numbers_be_names(evidence);
}

static bool classify_top_row(Sniffer *sniffer) {
    HeaderEvidence evidence = {.are_new_texts_equal = true,
                               .is_alphabet = true,
                               .is_consecutive = true,
                               .is_distant = true,
                               .min_below = INFINITY,
                               .max_below = -INFINITY};
    for (size_t i = 0; i < sniffer->columns.count; i++)
        add_cell_evidence(sniffer, sniffer->columns.items[i], &evidence);
    size_t side = sniffer->columns.items[0];
    bool has_empty_corner = is_cell_empty(sniffer->sample, sniffer->top, side) &&
                            sniffer->stats[side].distinct_count == sniffer->data_row_count;
    bool is_numbered =
        evidence.is_consecutive && evidence.number_count >= 2 && evidence.first_number <= 1;
    bool has_only_names = !evidence.recurring_count && !evidence.number_count;
    bool heads_counts = sniffer->settings->layout == LAYOUT_COUNTS && is_numbered &&
                        has_distinct_first_sum(sniffer);
    sniffer->has_header = evidence.has_keyword || has_only_names || heads_counts ||
                          (is_numbered && (has_empty_corner || evidence.new_text_count));
    if (evidence.has_keyword || sniffer->settings->layout == LAYOUT_LONG)
        return true;
    if (evidence.new_text_count && !sniffer->has_header)
        return refuse_ambiguous_header(sniffer,
                                       2 * evidence.new_text_count >= sniffer->columns.count);
    if (has_only_names && evidence.new_text_count > 1 && evidence.are_new_texts_equal)
        return refuse_ambiguous_header(sniffer, false);
    if ((evidence.recurring_count > 1 && evidence.is_alphabet) ||
        (!sniffer->has_header && is_number_row_ambiguous(sniffer, &evidence, is_numbered)))
        return refuse_ambiguous_header(sniffer, true);
    return true;
}

static void restart_data(Sniffer *sniffer, size_t first_row) {
    sniffer->first_row = first_row;
    ignore_labelled_rows(sniffer);
    compute_column_stats(sniffer);
}

bool detect_header(Sniffer *sniffer) {
    HeaderChoice choice = sniffer->settings->header;
    sniffer->has_header = choice != HEADER_NO;
    for (size_t i = 0; i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        sniffer->hints[column] = get_heading_hints(get_heading(sniffer, column));
    }
    restart_data(sniffer, sniffer->top + 1);
    bool is_known = choice != HEADER_AUTO || sniffer->input->has_declared_header ||
                    get_sample_row(sniffer->sample, sniffer->top)->shift ||
                    do_options_name_headings(sniffer);
    bool is_decided = check_header_copies(sniffer) && (is_known || classify_top_row(sniffer));
    sniffer->has_header &= is_decided;
    if (!sniffer->has_header) {
        memset(sniffer->hints, 0, sniffer->width * sizeof *sniffer->hints);
        restart_data(sniffer, sniffer->top);
    }
    return is_decided;
}

bool check_second_header(Sniffer *sniffer) {
    const SampleTable *sample = sniffer->sample;
    ColumnList fields = sniffer->fields;
    size_t row = sniffer->first_row;
    if (!sniffer->has_header || sniffer->input->has_declared_header ||
        sniffer->data_row_count < 3 || fields.count < 2)
        return true;
    bool are_units = true;
    bool is_varied = false;
    bool is_unlike_ratings = true;
    for (size_t i = 0; i < fields.count; i++) {
        const Token *token = get_token(sample, row, fields.items[i]);
        const ColumnStats *stats = &sniffer->stats[fields.items[i]];
        if (token->kind != TOKEN_TEXT || sniffer->last_rows[token->label] > row + 1)
            return true;
        Span text = span_trim(get_token_text(sample, token));
        are_units &= is_unit_name(text) && (!is_text_column(stats) || !is_letter(text.text[0]));
        is_varied |= token->label != get_token(sample, row, fields.items[0])->label;
        is_unlike_ratings &=
            !is_text_column(stats) || 2 * stats->distinct_count <= stats->value_count;
    }
    if (are_units) {
        sniffer->summary->title_row_count++;
        restart_data(sniffer, row + 1);
    }
    if (are_units || !is_varied || !is_unlike_ratings || sniffer->settings->header ||
        sniffer->settings->categories.count)
        return true;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_AMBIGUOUS_HEADER, get_cell_location(sample, row, fields.items[0]),
        N_("“{1}” and the rest of this row appear nowhere else, like a second row of headings. "
           "Skip it with {--skip-lines}; if these are ratings, confirm it with {--header yes}."),
        TEXT_ARGUMENT(get_cell_text(sample, row, fields.items[0])));
    offer_skipped_rows(sniffer, &row, 1);
    ADD_REMEDY(sniffer->diagnostic, {"header", "yes"});
    return false;
}
