/* The roles where raters, or categories of counts, stand in columns. A column is set aside only if
 * its values say so. The others become fields, which column_checks.c then examines. */
#include "sniff/candidate.h"
#include "sniff/column_lists.h"
#include "sniff/column_stats.h"
#include "sniff/derived_columns.h"
#include "sniff/heading_structure.h"
#include "sniff/roles.h"

enum { MAX_IDENTIFIER_LENGTH = 60, MAX_COMPARED_COLUMNS = 8 };

/* Row names that R or pandas put before the data. */
static bool is_row_index(const Sniffer *sniffer, size_t column) {
    if (!sniffer->has_header || column != sniffer->columns.items[0] ||
        get_heading(sniffer, column).length || !is_discrete(&sniffer->stats[column]))
        return false;
    for (size_t i = 1; i < sniffer->columns.count; i++)
        if (!get_heading(sniffer, sniffer->columns.items[i]).length)
            return false;
    return true;
}

/* A few cells without a heading, set apart from the table by an empty column. */
static bool is_side_note(const Sniffer *sniffer, size_t index) {
    size_t column = sniffer->columns.items[index];
    if (sniffer->fields.count < 2 || !index || get_heading(sniffer, column).length ||
        !get_heading(sniffer, sniffer->fields.items[0]).length ||
        2 * sniffer->stats[column].value_count > sniffer->data_row_count)
        return false;
    size_t previous = sniffer->columns.items[index - 1];
    return previous + 1 < column || sniffer->roles[previous] == ROLE_UNUSED;
}

/* Whether `column` is on the scale of a column that is no identifier. If `must_follow`, they must
 * also go together. */
static bool resembles_ratings(const Sniffer *sniffer, size_t column, bool must_follow) {
    size_t compared_count = 0;
    for (size_t i = sniffer->columns.count; i-- > 0 && compared_count < MAX_COMPARED_COLUMNS;) {
        size_t other = sniffer->columns.items[i];
        if (other == column || sniffer->is_reserved[other] ||
            has_hint(sniffer, other, HINT_SUBJECT) || sniffer->roles[other] == ROLE_ID)
            continue;
        compared_count++;
        if (share_scale(sniffer, other, column) &&
            (!must_follow ||
             (sniffer->data_row_count >= 5 && measure_association(sniffer, column, other) > 0.8)))
            return true;
    }
    return false;
}

/* "Patient" may head the patient's own ratings. */
static bool is_named_identifier(const Sniffer *sniffer, size_t column) {
    const ColumnStats *stats = &sniffer->stats[column];
    if (!has_hint(sniffer, column, HINT_SUBJECT))
        return sniffer->settings->transpose && column == sniffer->columns.items[0] &&
               has_hint(sniffer, column, HINT_RATER) && is_unique(stats);
    bool is_mostly_unique = 4 * stats->distinct_count > 3 * stats->value_count;
    bool is_index = has_serial_numbers(stats) && (stats->min <= 1 || stats->is_sorted);
    /* Rows in blocks, one per subject. */
    bool is_grouped = stats->is_sorted && stats->distinct_count > 3 && stats->is_integer &&
                      column == sniffer->columns.items[0];
    return !stats->value_count || is_index || is_grouped ||
           (is_mostly_unique && is_text_column(stats)) ||
           !resembles_ratings(sniffer, column, is_mostly_unique && stats->is_integer);
}

/* Texts of its own that are rare or varied, or that are named so. */
static bool is_remark(const Sniffer *sniffer, size_t column) {
    const ColumnStats *stats = &sniffer->stats[column];
    bool is_sparse = 2 * stats->value_count <= sniffer->data_row_count;
    return is_text_column(stats) && 4 * stats->shared_count < stats->value_count &&
           !stats->has_quantities && !sniffer->series[column] &&
           !has_hint(sniffer, column, HINT_ONE_RATER) &&
           (has_hint(sniffer, column, HINT_COMMENT) ||
            (is_sparse &&
             (stats->distinct_count == 1 || 2 * stats->distinct_count > stats->value_count)));
}

static bool is_filter_column(const Sniffer *sniffer, size_t column) {
    for (size_t i = 0; i < sniffer->schema->filter_count; i++)
        if (sniffer->schema->filters[i].column == column)
            return true;
    return false;
}

/* ROLE_ID, ROLE_UNUSED or ROLE_EMPTY for the column at `index`; ROLE_RATER if it may hold values.
 */
static Role classify_column(const Sniffer *sniffer, size_t index) {
    size_t column = sniffer->columns.items[index];
    const ColumnStats *stats = &sniffer->stats[column];
    if (is_side_note(sniffer, index) || is_remark(sniffer, column))
        return ROLE_UNUSED;
    if (is_row_index(sniffer, column))
        return ROLE_ID;
    if (has_distinct_texts(stats) && !has_hint(sniffer, column, HINT_ONE_RATER))
        return has_hint(sniffer, column, HINT_SUBJECT) ||
                       stats->text_length <= MAX_IDENTIFIER_LENGTH * stats->value_count
                   ? ROLE_ID
                   : ROLE_UNUSED;
    if (sniffer->schema->layout == LAYOUT_COUNTS)
        return ROLE_RATER;
    if (is_named_identifier(sniffer, column))
        return ROLE_ID;
    if (is_filter_column(sniffer, column) &&
        (stats->distinct_count < 2 || !resembles_ratings(sniffer, column, false)))
        return ROLE_UNUSED;
    if (expects_measurements(sniffer) && stats->value_count && !stats->number_count &&
        !stats->has_quantities)
        return ROLE_UNUSED;
    return !stats->value_count && sniffer->input->is_complete ? ROLE_EMPTY : ROLE_RATER;
}

/* Among counts, "total" or "moyenne" may name a category: only the sums make it a total. */
static Role classify_count_column(Sniffer *sniffer, size_t column, ColumnList fields) {
    const ColumnStats *stats = &sniffer->stats[column];
    if (has_hint(sniffer, column, HINT_SUBJECT) && is_unique(stats) && sniffer->columns.count > 2 &&
        (column == sniffer->columns.items[0] ? stats->is_sorted || stats->min > 0
                                             : stats->is_sorted && stats->value_count > 3))
        return ROLE_ID;
    if (sniffer->has_header &&
        get_token(sniffer->sample, sniffer->top, column)->kind == TOKEN_MISSING)
        return ROLE_UNUSED;
    bool is_constant_last = column == fields.items[fields.count - 1] &&
                            sniffer->data_row_count >= 4 && stats->distinct_count == 1;
    bool may_be_total = is_constant_last || has_hint(sniffer, column, HINT_COUNT) ||
                        classify_summary_label(get_heading(sniffer, column)) == SUMMARY_LABEL_TOTAL;
    return may_be_total && is_row_sum(sniffer, column, copy_without_column(sniffer, fields, column))
               ? ROLE_SUMMARY
               : ROLE_CATEGORY;
}

/* Whether `column` is named as a statistic of the other fields, and is one. */
static bool is_summary_column(Sniffer *sniffer, size_t column, ColumnList fields) {
    enum { MAX_SOURCES = 200 };
    if (!has_hint(sniffer, column, HINT_SUMMARY) || fields.count > MAX_SOURCES ||
        is_in_numbered_series(sniffer, column) || sniffer->stats[column].distinct_count < 2)
        return false;
    ColumnList sources = new_column_list(sniffer);
    for (size_t i = 0; i < fields.count; i++)
        if (!has_hint(sniffer, fields.items[i], HINT_SUMMARY))
            append_column(&sources, fields.items[i]);
    return is_row_statistic(sniffer, column, sources, get_heading(sniffer, column));
}

/* Takes totals out of the fields, and among counts identifiers too. */
static void remove_summary_fields(Sniffer *sniffer) {
    bool is_counts = sniffer->schema->layout == LAYOUT_COUNTS;
    for (size_t i = 0; i < sniffer->fields.count;) {
        size_t column = sniffer->fields.items[i];
        Role role = ROLE_RATER;
        if (is_counts)
            role = classify_count_column(sniffer, column, sniffer->fields);
        else if (is_summary_column(sniffer, column, sniffer->fields))
            role = ROLE_SUMMARY;
        sniffer->roles[column] = role;
        if (role == ROLE_RATER || role == ROLE_CATEGORY)
            i++;
        else
            memmove(sniffer->fields.items + i, sniffer->fields.items + i + 1,
                    (--sniffer->fields.count - i) * sizeof column);
    }
}

/* Of the identifiers, the subject's key is the first that tells the most rows apart, and if
 * possible one that is named so. Texts beside it are not used. */
static void choose_subject_column(Sniffer *sniffer) {
    size_t best = NO_COLUMN;
    size_t best_score = 0;
    for (size_t i = 0; i < sniffer->columns.count && !has_key_column(sniffer, KEY_SUBJECT); i++) {
        size_t column = sniffer->columns.items[i];
        const ColumnStats *stats = &sniffer->stats[column];
        bool is_named = has_hint(sniffer, column, HINT_SUBJECT);
        size_t score = 2 * stats->distinct_count + is_named;
        /* Sources are joined by a real identifier, never by a row number. */
        if (sniffer->summary->name && is_row_index(sniffer, column) && !is_text_column(stats))
            continue;
        if (sniffer->roles[column] == ROLE_ID && score > best_score && stats->value_count) {
            best = column;
            best_score = score;
        }
    }
    if (best != NO_COLUMN)
        assign_key_column(sniffer, KEY_SUBJECT, best);
}

/* Whether the source is one of several, and neither its headings nor the options name raters. */
static bool is_one_rater(const Sniffer *sniffer) {
    size_t rater_count = 0;
    for (size_t i = 0; i < sniffer->columns.count; i++)
        rater_count += has_hint(sniffer, sniffer->columns.items[i], HINT_ONE_RATER);
    return sniffer->summary->name && !has_key_field(sniffer, KEY_RATER) &&
           !sniffer->settings->columns.count && sniffer->schema->layout == LAYOUT_WIDE &&
           (sniffer->settings->value.count || (rater_count < 2 && !sniffer->settings->layout));
}

/* A rater's own file has a variable in each field; one of a single command must suit it. */
static bool complete_one_rater(Sniffer *sniffer) {
    for (size_t i = 0; i < sniffer->fields.count; i++)
        sniffer->roles[sniffer->fields.items[i]] = ROLE_VALUE;
    if (has_key_column(sniffer, KEY_SUBJECT) || has_key_field(sniffer, KEY_SUBJECT))
        return true;
    (void)SET_INPUT_ERROR(sniffer->diagnostic, CODE_MISSING_OPTION, NO_LOCATION,
                          N_("Files and sheets are joined by identifier, never by position. Name "
                             "its column with {--id}. The columns are: {1}."),
                          describe_columns(sniffer));
    for (size_t i = 0, count = 0; i < sniffer->columns.count && count < 3; i++) {
        const ColumnStats *stats = &sniffer->stats[sniffer->columns.items[i]];
        if (is_unique(stats) && is_discrete(stats) && ++count)
            offer_candidate(sniffer, &(Candidate){.keys = {{sniffer->columns.items + i, 1}}});
    }
    return false;
}

bool infer_wide_roles(Sniffer *sniffer) {
    ColumnList given = sniffer->fields;
    sniffer->is_one_rater = is_one_rater(sniffer);
    if (sniffer->settings->value.count && !sniffer->is_one_rater && !sniffer->pattern) {
        (void)SET_INPUT_ERROR(sniffer->diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
                              N_("{--value} is for a row per rating. With a column per rater, "
                                 "name them with {--columns}."));
        ADD_REMEDY(sniffer->diagnostic, {"value", NULL},
                   {"columns", format_column_references(sniffer, given, true)});
        return false;
    }
    find_heading_series(sniffer);
    sniffer->fields = new_column_list(sniffer);
    for (size_t i = 0; i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        if (sniffer->roles[column] || sniffer->is_reserved[column])
            continue;
        Role role = classify_column(sniffer, i);
        /* What fits the pattern is a rating, even if it is empty or no number. */
        if (role == ROLE_RATER || (sniffer->pattern && role != ROLE_ID))
            append_field(sniffer, column, given.count ? ROLE_UNUSED : ROLE_RATER);
        else
            sniffer->roles[column] = role;
    }
    if (given.count)
        sniffer->fields = given;
    else if (!sniffer->pattern && !sniffer->is_one_rater)
        remove_summary_fields(sniffer);
    choose_subject_column(sniffer);
    return (!sniffer->pattern || select_pattern_fields(sniffer, sniffer->fields)) &&
           (!sniffer->is_one_rater || complete_one_rater(sniffer));
}
