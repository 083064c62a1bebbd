/* Rows that were read as subjects only because no layout was stated, and that fit another one. */
#include "sniff/candidate.h"
#include "sniff/column_stats.h"
#include "sniff/derived_columns.h"
#include "sniff/heading_structure.h"
#include "sniff/long_readings.h"
#include "sniff/rules.h"

enum { MAX_TABLE_ROWS = 12, MAX_CROSSED_COLUMNS = 8, MIN_COUNT_ROWS = 4 };

bool may_count_subjects(Sniffer *sniffer, size_t column, ColumnList fields) {
    const ColumnStats *stats = &sniffer->stats[column];
    return sniffer->schema->count_column == NO_COLUMN && fields.count >= 2 &&
           !sniffer->is_reserved[column] && !expects_measurements(sniffer) &&
           stats->number_count == sniffer->data_row_count && stats->is_integer && stats->min >= 0 &&
           !(has_serial_numbers(stats) && stats->is_sorted) &&
           sniffer->stats[fields.items[0]].distinct_count <= sniffer->data_row_count / 2 + 1 &&
           !count_repeated_rows(sniffer, fields, 0);
}

bool check_not_grouped(Sniffer *sniffer) {
    size_t last = sniffer->columns.items[sniffer->columns.count - 1];
    const size_t columns[] = {last, sniffer->columns.items[0]};
    for (size_t i = 0; i < LENGTH(columns); i++) {
        size_t column = columns[i];
        Span heading = get_heading(sniffer, column);
        bool is_named = has_hint(sniffer, column, HINT_COUNT) ||
                        span_equals_string(make_span(split_words(heading).text), "nombre") ||
                        classify_summary_label(heading) == SUMMARY_LABEL_TOTAL ||
                        (column == last && has_hint(sniffer, column, HINT_SUBJECT));
        if (!is_named || sniffer->roles[column] == ROLE_SUMMARY ||
            (sniffer->are_fields_given && contains_column(sniffer->fields, column)))
            continue;
        ColumnList raters = copy_without_column(sniffer, sniffer->fields, column);
        if (!may_count_subjects(sniffer, column, raters))
            continue;
        set_column_error(sniffer, CODE_COUNT_COLUMN, column,
                         N_("Column “{1}” may say how many subjects each row stands for. If so, "
                            "give it to {--count}; if not, set it aside with {--id}."));
        offer_candidate(sniffer, &(Candidate){.count = {&column, 1}});
        offer_candidate(sniffer, &(Candidate){.keys = {{&column, 1}}});
        return resolve_sniffer_doubt(sniffer);
    }
    return true;
}

/* The cell that shows that raters are in rows, if one does. */
static bool find_transposed_cell(const Sniffer *sniffer, size_t *row, size_t *column) {
    ColumnList fields = sniffer->fields;
    size_t side = *column = sniffer->columns.items[0];
    *row = sniffer->first_row;
    if (sniffer->roles[side] == ROLE_ID &&
        get_heading_hints(get_cell_text(sniffer->sample, *row, side)) & HINT_ONE_RATER)
        return true;
    *row = sniffer->top;
    if ((has_hint(sniffer, side, HINT_TIME_STAMP) && fields.count > 2) ||
        (has_hint(sniffer, side, HINT_RATER) && is_unique(&sniffer->stats[side]) &&
         is_discrete(&sniffer->stats[side]) && sniffer->columns.count > 2))
        return true;
    *column = fields.items[fields.count - 1];
    return fields.count > sniffer->data_row_count && has_hint(sniffer, *column, HINT_ONE_SUBJECT);
}

bool check_not_transposed(Sniffer *sniffer) {
    size_t row = 0;
    size_t column = 0;
    if (sniffer->settings->transpose || sniffer->settings->id.count || !sniffer->fields.count ||
        !find_transposed_cell(sniffer, &row, &column))
        return true;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_AMBIGUOUS_LAYOUT, get_cell_location(sniffer->sample, row, column),
        N_("“{1}” suggests that each row is a rater. If so, use {--transpose}; if each row "
           "is a subject, use {--layout wide}."),
        TEXT_ARGUMENT(get_cell_text(sniffer->sample, row, column)));
    ADD_REMEDY(sniffer->diagnostic, {"transpose", ""});
    ADD_REMEDY(sniffer->diagnostic, {"layout", "wide"});
    return false;
}

static bool refuse_long_layout(Sniffer *sniffer, ColumnList columns, size_t first, size_t second) {
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_AMBIGUOUS_LAYOUT, get_column_location(sniffer, second),
        N_("Columns “{1}” and “{2}” pair off like a subject and a rater. If each row is one "
           "rating, name them with {--id} and {--rater}; use {--count} if a column counts "
           "subjects, or {--layout wide} if each row is a subject."),
        describe_column(sniffer, first).text, describe_column(sniffer, second).text);
    size_t last = columns.items[columns.count - 1];
    if (is_text_column(&sniffer->stats[first]) && share_scale(sniffer, first, second) &&
        may_count_subjects(sniffer, last, (ColumnList){columns.items, columns.count - 1}))
        offer_candidate(sniffer, &(Candidate){.count = {&last, 1}});
    offer_long_readings(sniffer, columns, 2);
    ADD_REMEDY(sniffer->diagnostic, {"layout", "wide"});
    return false;
}

bool check_not_long(Sniffer *sniffer) {
    ColumnList subjects = sniffer->schema->key_columns[KEY_SUBJECT];
    ColumnList columns = sniffer->are_fields_given ? sniffer->fields : sniffer->columns;
    bool is_identified = subjects.count && is_unique(&sniffer->stats[subjects.items[0]]);
    if (sniffer->settings->id.count || sniffer->settings->count || columns.count < 3 ||
        sniffer->pattern || (sniffer->are_fields_given && columns.count > 3) ||
        (sniffer->fields.count > 1 && form_one_series(sniffer, sniffer->fields)))
        return true;
    LongReading reading;
    if (form_three_key_table(sniffer, columns, &reading))
        return refuse_long_layout(sniffer, columns, reading.subjects[0], reading.rater);
    if (subjects.count && !is_identified && columns.count > 3)
        return true;
    size_t count = columns.count < MAX_CROSSED_COLUMNS ? columns.count : MAX_CROSSED_COLUMNS;
    for (size_t i = 0; i < count * count; i++) {
        size_t first = columns.items[i / count];
        size_t second = columns.items[i % count];
        /* A constant beside identifiers is a rater only if one column is left for the values. */
        bool is_lone_rater =
            is_unique(&sniffer->stats[first]) || is_unique(&sniffer->stats[second]);
        if (first >= second ||
            (sniffer->series[first] && sniffer->series[first] == sniffer->series[second]) ||
            (is_lone_rater &&
             (columns.count > 3 || (!has_hint(sniffer, columns.items[2], HINT_VALUE) &&
                                    share_scale(sniffer, columns.items[2], second)))) ||
            !are_crossed(sniffer, first, second))
            continue;
        return refuse_long_layout(sniffer, columns, first, second);
    }
    return true;
}

/* The sums of the rows of some columns of counts. */
typedef struct {
    double row_count, zero_count, max_count, min, max, sum, square_sum, column_variance;
} RowSums;

/* Returns whether all of `columns` hold counts. */
static bool sum_rows(const Sniffer *sniffer, ColumnList columns, RowSums *sums) {
    *sums = (RowSums){.min = INFINITY};
    for (size_t i = 0; i < columns.count; i++) {
        const ColumnStats *stats = &sniffer->stats[columns.items[i]];
        if (stats->number_count < stats->value_count || !stats->is_integer || stats->min < 0)
            return false;
        sums->max_count = fmax(sums->max_count, stats->max);
        sums->column_variance += stats->deviation * stats->deviation;
    }
    /* Without a header, the first row may number the categories. */
    size_t first_row = sniffer->first_row + (!sniffer->has_header && sniffer->data_row_count > 5);
    for (size_t row = first_row; row < get_row_count(sniffer); row++) {
        double sum = 0;
        if (get_sample_row(sniffer->sample, row)->is_ignored)
            continue;
        for (size_t i = 0; i < columns.count; i++) {
            double value = get_token(sniffer->sample, row, columns.items[i])->value;
            sum += value;
            sums->zero_count += value == 0;
        }
        if (sum < 2)
            return false;
        sums->row_count++;
        sums->sum += sum;
        sums->square_sum += sum * sum;
        sums->min = sum < sums->min ? sum : sums->min;
        sums->max = sum > sums->max ? sum : sums->max;
    }
    return columns.count >= 2 && sums->zero_count > 0 && sums->row_count >= MIN_COUNT_ROWS;
}

/* Raters counted by category leave many zeros, and sums that vary less than the columns do. */
static bool resembles_counts(const Sniffer *sniffer, ColumnList columns, RowSums *sums) {
    if (!sum_rows(sniffer, columns, sums))
        return false;
    double mean = sums->sum / sums->row_count;
    double variance = sums->square_sum / sums->row_count - mean * mean;
    return sums->min == sums->max ||
           (sums->row_count >= 12 && sums->max_count > 1 &&
            sums->zero_count >= 0.3 * sums->row_count * (double)columns.count &&
            variance < 0.4 * sums->column_variance);
}

bool check_not_counts(Sniffer *sniffer) {
    ColumnList fields = sniffer->fields;
    /* A category may be named "no" or "mean", and so have been set aside. */
    ColumnList widened = new_column_list(sniffer);
    ColumnList narrowed = fields;
    for (size_t i = 0; i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        Role role = sniffer->roles[column];
        if (role == ROLE_RATER || (role == ROLE_ID && !sniffer->is_reserved[column] &&
                                   !is_unique(&sniffer->stats[column])))
            append_column(&widened, column);
        if (role == ROLE_RATER && has_hint(sniffer, column, HINT_COUNT) &&
            narrowed.count == fields.count)
            narrowed = copy_without_column(sniffer, fields, column);
    }
    RowSums sums;
    if (!resembles_counts(sniffer, fields, &sums) &&
        !(widened.count > fields.count && resembles_counts(sniffer, widened, &sums)) &&
        !(narrowed.count < fields.count && resembles_counts(sniffer, narrowed, &sums)))
        return true;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_AMBIGUOUS_LAYOUT, NO_LOCATION,
        sums.min == sums.max
            ? N_("Every row adds up to {1}, as if it counted the raters who chose each "
                 "category. Say which it is with {--layout counts} or {--layout wide}.")
            : N_("The rows add up to between {1} and {2}, with many zeros, as if they counted the "
                 "raters who chose each category. Say which it is with {--layout counts} or "
                 "{--layout wide}."),
        format_exact(sums.min).text, format_exact(sums.max).text);
    ADD_REMEDY(sniffer->diagnostic, {"layout", "counts"});
    ADD_REMEDY(sniffer->diagnostic, {"layout", "wide"});
    return false;
}

static bool has_unanimous_row(const Sniffer *sniffer) {
    ColumnList fields = sniffer->fields;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        double first = get_number(sniffer, row, fields.items[0]);
        size_t equal_count = 0;
        while (equal_count < fields.count &&
               get_number(sniffer, row, fields.items[equal_count]) == first)
            equal_count++;
        if (equal_count == fields.count && first > 0)
            return true;
    }
    return false;
}

/* A table of counts that lacks a row or a column: few cells, with values past the usual scales. */
bool check_not_table(Sniffer *sniffer) {
    ColumnList fields = sniffer->fields;
    size_t row_count = sniffer->data_row_count;
    if (row_count > MAX_TABLE_ROWS || row_count < 2 || fields.count != sniffer->columns.count ||
        row_count > fields.count + 1 || fields.count > row_count + 1 ||
        sniffer->settings->categories.count ||
        has_hint(sniffer, fields.items[fields.count - 1], HINT_COUNT))
        return true;
    uint32_t *is_seen = clear_label_scratch(sniffer);
    size_t distinct_count = 0;
    double max = 0;
    double off_diagonal_max = 0;
    for (size_t cell = 0; cell < row_count * fields.count; cell++) {
        size_t row = cell / fields.count;
        size_t index = cell % fields.count;
        const Token *token =
            get_token(sniffer->sample, sniffer->first_row + row, fields.items[index]);
        if (token->kind != TOKEN_NUMBER || token->value < 0 || token->value != floor(token->value))
            return true;
        distinct_count += !is_seen[token->label]++;
        max = fmax(max, token->value);
        off_diagonal_max = row == index ? off_diagonal_max : fmax(off_diagonal_max, token->value);
    }
    if (max < 10 + (off_diagonal_max == max) || distinct_count <= fields.count ||
        has_unanimous_row(sniffer))
        return true;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_AMBIGUOUS_LAYOUT, NO_LOCATION,
        N_("These {1} × {2} numbers look like a table of counts, but it is not square. Add a "
           "row or a column of zeros for a category that one rater never used; if each row "
           "is a subject, use {--layout wide}."),
        COUNT_ARGUMENT(row_count), COUNT_ARGUMENT(fields.count));
    ADD_REMEDY(sniffer->diagnostic, {"layout", "wide"});
    return false;
}
