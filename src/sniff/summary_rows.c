#include "sniff/summary_rows.h"

#include "sniff/candidate.h"
#include "sniff/column_stats.h"

enum { MIN_SUMMARIZED_ROWS = 4, MAX_UNLABELLED_ROWS = 4 };

typedef enum { MATCH_SUM = 1, MATCH_MEAN = 2, MATCH_OTHER = 4, MATCH_ANY = 7 } StatisticMatch;

typedef struct {
    Sniffer *sniffer;
    ColumnList columns;
    size_t first_row;
    ColumnTotals *totals; /* by item of `columns`, without the labelled rows */
    bool are_subjects_numbered;
} SummaryDetector;

/* What the numbers of a row are to the totals. */
typedef struct {
    unsigned statistics; /* the StatisticMatch that all of them have */
    size_t number_count;
    bool has_words;      /* a rating that is no number */
    bool is_unreadable;  /* "21 ± 3" among numbers, or a number among words */
    bool exceeds_max;    /* a number is above every other of its column */
    bool resembles_sums; /* each is over twice as high */
    bool has_fraction;   /* one has more decimals than a subject would */
    double chance;       /* that a subject is as near the means */
} RowMatch;

static size_t find_label_column(const Sniffer *sniffer, size_t row) {
    size_t column = 0;
    while (column + 1 < sniffer->width && is_cell_empty(sniffer->sample, row, column))
        column++;
    return column;
}

static bool has_summary_label(const Sniffer *sniffer, size_t row) {
    return get_token(sniffer->sample, row, find_label_column(sniffer, row))->is_summary_label;
}

/* Whether the rows have a digit in `column`, or nothing, but for a few with a summary's label. */
static bool is_column_numbered(const Sniffer *sniffer, size_t column) {
    size_t label_count = 0;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        const Token *token = get_token(sniffer->sample, row, column);
        if (token->kind != TOKEN_TEXT || contains_digit(get_token_text(sniffer->sample, token)))
            continue;
        if (!has_summary_label(sniffer, row))
            return false;
        label_count++;
    }
    return 3 * label_count < 2 * (get_row_count(sniffer) - sniffer->first_row);
}

void ignore_labelled_rows(Sniffer *sniffer) {
    size_t end = get_row_count(sniffer);
    bool is_numbered = is_column_numbered(sniffer, sniffer->columns.items[0]);
    bool is_trailing = sniffer->input->is_complete;
    for (size_t row = end; row-- > sniffer->first_row;) {
        bool is_labelled = (is_numbered || is_trailing) && has_summary_label(sniffer, row);
        uint32_t label = get_token(sniffer->sample, row, find_label_column(sniffer, row))->label;
        /* A rating such as "average" is also in the other columns. */
        is_labelled &= sniffer->last_inner_rows[label] <= sniffer->first_row;
        is_trailing &= is_labelled && 3 * (row - sniffer->first_row) > end - sniffer->first_row;
        get_sample_row(sniffer->sample, row)->is_ignored =
            is_labelled && (is_numbered || is_trailing);
    }
}

static void add_row_to_totals(const SummaryDetector *detector, size_t row) {
    for (size_t i = 0; i < detector->columns.count; i++) {
        const Token *token = get_token(detector->sniffer->sample, row, detector->columns.items[i]);
        ColumnTotals *totals = &detector->totals[i];
        if (token->kind != TOKEN_NUMBER)
            continue;
        totals->min = totals->count > 0 && totals->min < token->value ? totals->min : token->value;
        totals->max = totals->count > 0 && totals->max > token->value ? totals->max : token->value;
        totals->count++;
        totals->sum += token->value;
    }
}

static void match_number(const SampleTable *sample, const Token *token, ColumnTotals totals,
                         RowMatch *match) {
    double value = token->value;
    double error = get_rounding_error(sample, token);
    double range = totals.max - totals.min;
    match->number_count++;
    match->is_unreadable |= totals.count == 0;
    match->exceeds_max |= value > totals.max;
    match->resembles_sums &= value > 2 * totals.max;
    match->has_fraction |= value != floor(value) && totals.sum == floor(totals.sum) &&
                           totals.min == floor(totals.min) && totals.max == floor(totals.max);
    match->chance *= range > 0 ? fmin(1, 6 * error / range) : 1;
    match->statistics &=
        (fabs(value - totals.sum) <= error ? MATCH_SUM : 0) |
        (fabs(value - totals.sum / totals.count) <= error ? MATCH_MEAN : 0) |
        (value == totals.count || value == totals.min || value == totals.max ? MATCH_OTHER : 0);
}

/* Compares the cells of `row` but that in `label_column` with the totals. */
static RowMatch match_row(const SummaryDetector *detector, size_t row, size_t label_column) {
    const SampleTable *sample = detector->sniffer->sample;
    RowMatch match = {.statistics = MATCH_ANY, .resembles_sums = true, .chance = 1};
    for (size_t i = 0; i < detector->columns.count; i++) {
        const Token *token = get_token(sample, row, detector->columns.items[i]);
        if (detector->columns.items[i] == label_column)
            continue;
        if (token->kind == TOKEN_NUMBER)
            match_number(sample, token, detector->totals[i], &match);
        else if (token->kind == TOKEN_TEXT && detector->totals[i].count > 0 &&
                 contains_digit(get_token_text(sample, token)))
            match.is_unreadable = true;
        else
            match.has_words |= token->kind == TOKEN_TEXT;
    }
    if (!match.number_count || match.has_words)
        match.statistics = 0;
    return match;
}

/* In the long layout a row that names a rater is a rating, unless that name is its label. */
static bool is_long_rating(const Sniffer *sniffer, size_t row, size_t label_column) {
    const Schema *schema = sniffer->schema;
    for (size_t key = KEY_SUBJECT; schema->layout == LAYOUT_LONG && key <= KEY_RATER; key++) {
        for (size_t i = 0; i < schema->key_columns[key].count; i++) {
            size_t column = schema->key_columns[key].items[i];
            if ((column != label_column || schema->has_anonymous_raters) &&
                !is_cell_empty(sniffer->sample, row, column))
                return true;
        }
    }
    return false;
}

static bool is_labelled_candidate(const SummaryDetector *detector, size_t row) {
    const Sniffer *sniffer = detector->sniffer;
    size_t label_column = find_label_column(sniffer, row);
    if (!has_summary_label(sniffer, row) || is_long_rating(sniffer, row, label_column))
        return false;
    bool has_digit = false;
    for (size_t i = 0; i < detector->columns.count; i++) {
        size_t column = detector->columns.items[i];
        bool is_numeric = contains_digit(get_cell_text(sniffer->sample, row, column));
        if (column != label_column && !is_numeric &&
            get_token(sniffer->sample, row, column)->kind == TOKEN_TEXT)
            return false;
        has_digit |= is_numeric;
    }
    return has_digit;
}

static bool refuse_summary_rows(Sniffer *sniffer, const size_t *rows, size_t row_count,
                                const char *message) {
    const SampleTable *sample = sniffer->sample;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_SUMMARY_ROW, get_row_location(sample, rows[0]), message,
        TEXT_ARGUMENT(get_cell_text(sample, rows[0], find_label_column(sniffer, rows[0]))));
    offer_skipped_rows(sniffer, rows, row_count);
    return resolve_sniffer_doubt(sniffer);
}

/* Whether `row`, unlike the first rows of data, follows a blank row or lacks its identifier. */
static bool is_set_apart(const Sniffer *sniffer, size_t row) {
    const SampleTable *sample = sniffer->sample;
    ColumnList subjects = sniffer->schema->key_columns[KEY_SUBJECT];
    bool is_spaced = get_sample_row(sample, row)->follows_blank;
    bool is_unnamed = subjects.count && is_cell_empty(sample, row, subjects.items[0]);
    for (size_t above = sniffer->first_row + 1; (is_spaced || is_unnamed) && above < row; above++) {
        is_spaced &= !get_sample_row(sample, above)->follows_blank;
        is_unnamed = is_unnamed && !is_cell_empty(sample, above, subjects.items[0]);
    }
    return is_spaced || is_unnamed;
}

/* Whether `row`, which has no label, holds the sums or the means of the rows in the totals. */
static bool is_unlabelled_summary(const SummaryDetector *detector, size_t row) {
    const Sniffer *sniffer = detector->sniffer;
    RowMatch match = match_row(detector, row, NO_COLUMN);
    if (!match.statistics || is_long_rating(sniffer, row, NO_COLUMN) ||
        row < sniffer->first_row + MIN_SUMMARIZED_ROWS)
        return false;
    bool is_apart = is_set_apart(sniffer, row);
    bool is_complete = match.number_count >= 2;
    bool is_named = sniffer->schema->key_columns[KEY_SUBJECT].count && !is_apart;
    if (match.statistics & MATCH_SUM)
        return is_apart || (match.exceeds_max && is_complete);
    return match.statistics & MATCH_MEAN &&
           (is_apart || (is_complete && !is_named && (match.has_fraction || match.chance < 1e-3)));
}

/* Adds the rows without a label to the totals. One of the last may summarize those before it. */
static bool check_unlabelled_rows(const SummaryDetector *detector, SizeVector *labelled_rows) {
    Sniffer *sniffer = detector->sniffer;
    size_t end = get_row_count(sniffer);
    size_t last_rows[MAX_UNLABELLED_ROWS];
    size_t last_count = 0;
    for (size_t row = detector->first_row; row < end; row++) {
        if (is_labelled_candidate(detector, row))
            (void)VECTOR_PUSH(*labelled_rows, row);
        else if (row + MAX_UNLABELLED_ROWS < end)
            add_row_to_totals(detector, row);
        else
            last_rows[last_count++] = row;
    }
    for (size_t i = 0; i < last_count; i++) {
        if (is_unlabelled_summary(detector, last_rows[i]) &&
            !refuse_summary_rows(sniffer, last_rows + i, last_count - i,
                                 N_("This row holds the means or the totals of those above it, "
                                    "starting with “{1}”. If it is no subject, skip it with "
                                    "{--skip-lines}.")))
            return false;
        add_row_to_totals(detector, last_rows[i]);
    }
    return true;
}

/* Skips those of `rows` that the numbers prove, and leaves in `rows` those in doubt. A proven row
 * vouches for the labelled rows next to it, such as a standard deviation under the means. */
static void judge_labelled_rows(const SummaryDetector *detector, SizeVector *rows) {
    Sniffer *sniffer = detector->sniffer;
    size_t doubt_count = 0;
    for (size_t start = 0, end; start < rows->count; start = end) {
        bool is_proven = false;
        bool is_suspect = detector->are_subjects_numbered;
        for (end = start; end < rows->count && rows->items[end] - rows->items[start] == end - start;
             end++) {
            size_t row = rows->items[end];
            RowMatch match = match_row(detector, row, find_label_column(sniffer, row));
            is_proven |=
                match.is_unreadable || match.statistics & MATCH_SUM ||
                (match.statistics && (detector->are_subjects_numbered || match.chance < 0.01));
            is_suspect |= match.statistics & MATCH_MEAN ||
                          get_sample_row(sniffer->sample, row)->follows_blank ||
                          match.resembles_sums;
        }
        for (size_t i = start; i < end; i++) {
            get_sample_row(sniffer->sample, rows->items[i])->is_skipped = is_proven;
            sniffer->summary->summary_row_count += is_proven;
            if (!is_proven && is_suspect)
                rows->items[doubt_count++] = rows->items[i];
        }
    }
    rows->count = doubt_count;
}

/* A word that is alone on the last row and nowhere else may be a note. */
static bool check_last_word(const SummaryDetector *detector) {
    Sniffer *sniffer = detector->sniffer;
    size_t row = get_row_count(sniffer) - 1;
    size_t column = find_label_column(sniffer, row);
    const Token *token = get_token(sniffer->sample, row, column);
    if (row < detector->first_row || token->kind != TOKEN_TEXT ||
        !contains_column(detector->columns, column) || sniffer->settings->categories.count ||
        sniffer->last_inner_rows[token->label])
        return true;
    for (size_t other = column + 1; other < sniffer->width; other++)
        if (!is_cell_empty(sniffer->sample, row, other))
            return true;
    for (size_t above = sniffer->first_row; above < row; above++)
        if (get_token(sniffer->sample, above, column)->label == token->label)
            return true;
    return refuse_summary_rows(sniffer, &row, 1,
                               N_("“{1}” stands alone on the last row, like a note. If it is no "
                                  "rating, skip it with {--skip-lines}."));
}

bool check_summary_rows(Sniffer *sniffer, ColumnList columns, size_t first_row,
                        const ColumnTotals *totals) {
    SummaryDetector detector = {sniffer, columns, first_row,
                                NEW(&sniffer->arena, ColumnTotals, columns.count + 1), false};
    if (!detector.totals)
        return set_memory_error(sniffer->diagnostic);
    if (totals)
        memcpy(detector.totals, totals, columns.count * sizeof *totals);
    SizeVector rows = {0};
    bool is_valid = check_unlabelled_rows(&detector, &rows);
    if (is_valid && rows.count) {
        detector.are_subjects_numbered =
            is_column_numbered(sniffer, find_label_column(sniffer, rows.items[0]));
        judge_labelled_rows(&detector, &rows);
        is_valid = !rows.count ||
                   refuse_summary_rows(sniffer, rows.items, rows.count,
                                       N_("“{1}” seems to label a summary, but its numbers are not "
                                          "the totals or the means of the other rows. If it is no "
                                          "subject, skip it with {--skip-lines}."));
    }
    sniffer->arena.failed |= rows.failed;
    VECTOR_FREE(rows);
    return is_valid && check_last_word(&detector);
}
