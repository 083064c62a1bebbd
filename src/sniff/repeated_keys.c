#include "sniff/repeated_keys.h"

#include "sniff/candidate.h"
#include "sniff/column_stats.h"
#include "sniff/heading_structure.h"
#include "sniff/long_readings.h"
#include "sniff/roles.h"

enum { MAX_TESTED_COLUMNS = 40 };

static ColumnList list_key_columns(Sniffer *sniffer) {
    ColumnList list = new_column_list(sniffer);
    for (size_t key = 0; key < KEY_CLUSTER; key++)
        for (size_t i = 0; i < sniffer->schema->key_columns[key].count; i++)
            append_column(&list, sniffer->schema->key_columns[key].items[i]);
    return list;
}

/* The one of `columns` with the fewest values that tells repeated rows apart, or NO_COLUMN. */
static size_t find_distinguishing_column(Sniffer *sniffer, ColumnList columns) {
    const unsigned key_hints = HINT_SUBJECT | HINT_RATER | HINT_REPLICATE | HINT_VARIABLE;
    ColumnList keys = list_key_columns(sniffer);
    size_t row_count = sniffer->data_row_count;
    size_t repeat_count = keys.count ? count_repeated_rows(sniffer, keys, SIZE_MAX) : 0;
    size_t best = NO_COLUMN;
    if (repeat_count < 2 || 20 * repeat_count < row_count)
        return NO_COLUMN;
    keys.count++;
    for (size_t i = 0; i < columns.count && i < MAX_TESTED_COLUMNS; i++) {
        size_t column = keys.items[keys.count - 1] = columns.items[i];
        size_t distinct_count = sniffer->stats[column].distinct_count;
        bool is_small =
            distinct_count <= 2 * row_count / (row_count - repeat_count) + 1 && repeat_count >= 4;
        bool is_hinted = has_hint(sniffer, column, key_hints);
        if (is_key_like(sniffer, column) && (is_small || is_hinted) &&
            !is_in_numbered_series(sniffer, column) &&
            (best == NO_COLUMN || distinct_count < sniffer->stats[best].distinct_count) &&
            count_repeated_rows(sniffer, keys, repeat_count / 20) <= repeat_count / 20)
            best = column;
    }
    return best;
}

/* Whether the rows that differ in `column` are on different scales of the one of `values`. */
static bool separates_scales(Sniffer *sniffer, size_t column, ColumnList values) {
    return values.count == 1 &&
           measure_association_within(sniffer, values.items[0], ONE_COLUMN(column)) > 0.15 &&
           is_text_column(&sniffer->stats[column]);
}

/* Whether `columns` may be raters, rather than the variables of one rater. */
static bool may_be_raters(const Sniffer *sniffer, ColumnList columns) {
    if (columns.count < 2)
        return false;
    size_t first = columns.items[columns.count - 2];
    size_t second = columns.items[columns.count - 1];
    return sniffer->are_fields_given || has_hint(sniffer, first, HINT_ONE_RATER) ||
           (share_scale(sniffer, first, second) &&
            measure_association(sniffer, first, second) > 0.3);
}

/* The key that the heading of `column` or its effect on `values` suggests, or else KEY_COUNT. */
static KeyKind infer_key(Sniffer *sniffer, size_t column, ColumnList values) {
    bool is_long = sniffer->schema->layout == LAYOUT_LONG;
    bool has_raters = is_long || sniffer->is_one_rater || may_be_raters(sniffer, values);
    if (has_hint(sniffer, column, HINT_SUBJECT) && (is_long || values.count > 1))
        return KEY_SUBJECT;
    if (has_hint(sniffer, column, HINT_REPLICATE) && (is_long || values.count > 1))
        return KEY_REPLICATE;
    if (!has_raters)
        return KEY_RATER;
    return has_hint(sniffer, column, HINT_VARIABLE) ||
                   (is_long && separates_scales(sniffer, column, values))
               ? KEY_VARIABLE
               : KEY_COUNT;
}

static void offer_key(Sniffer *sniffer, KeyKind key, size_t column) {
    ColumnList subjects = sniffer->schema->key_columns[KEY_SUBJECT];
    Candidate candidate = {.keys = {subjects}};
    if (sniffer->schema->layout == LAYOUT_LONG)
        candidate.keys[KEY_RATER] = sniffer->schema->key_columns[KEY_RATER];
    if (key == KEY_SUBJECT) {
        candidate.keys[key] = copy_without_column(sniffer, subjects, NO_COLUMN);
        append_column(&candidate.keys[key], column);
        Candidate clustered = candidate;
        clustered.keys[KEY_CLUSTER] = (ColumnList){subjects.items, !sniffer->settings->cluster};
        offer_candidate(sniffer, &clustered);
        if (!has_hint(sniffer, column, HINT_SUBJECT))
            return;
    } else if (key == KEY_COUNT || has_key_column(sniffer, key) || has_key_field(sniffer, key)) {
        return;
    } else {
        candidate.keys[key] = (ColumnList){&column, 1};
    }
    offer_candidate(sniffer, &candidate);
}

/* Most subjects on several rows, beside fields that are no set of raters: each row may be the
 * ratings of a rater who is not named. */
static bool check_not_anonymous(Sniffer *sniffer) {
    ColumnList subjects = sniffer->schema->key_columns[KEY_SUBJECT];
    ColumnList fields = sniffer->fields;
    if (sniffer->schema->layout != LAYOUT_WIDE || sniffer->is_one_rater ||
        sniffer->are_fields_given || fields.count < 2 || may_be_raters(sniffer, fields) ||
        5 * count_repeated_rows(sniffer, subjects, SIZE_MAX) < 2 * sniffer->data_row_count)
        return true;
    set_column_error(
        sniffer, CODE_REPEATED_SUBJECT, subjects.items[0],
        N_("Most values of “{1}” are on several rows. If each row is another rater's, use {--rater "
           "none}; if it is another reading by the same raters, use {--duplicates replicate}."));
    offer_long_readings(sniffer, sniffer->columns, 1);
    ADD_REMEDY(sniffer->diagnostic, {"rater", "none"});
    ADD_REMEDY(sniffer->diagnostic, {"duplicates", "replicate"});
    return resolve_sniffer_doubt(sniffer);
}

bool check_repeated_keys(Sniffer *sniffer, ColumnList columns) {
    Schema *schema = sniffer->schema;
    if (sniffer->settings->duplicates || schema->has_anonymous_raters ||
        !has_key_column(sniffer, KEY_SUBJECT) || has_key_field(sniffer, KEY_SUBJECT) ||
        (schema->layout != LAYOUT_LONG &&
         is_unique(&sniffer->stats[schema->key_columns[KEY_SUBJECT].items[0]])))
        return true;
    size_t column = find_distinguishing_column(sniffer, columns);
    ColumnList values =
        copy_without_column(sniffer, sniffer->fields.count ? sniffer->fields : columns, column);
    if (column == NO_COLUMN)
        return check_not_anonymous(sniffer);
    if (!values.count)
        return true;
    KeyKind key = infer_key(sniffer, column, values);
    if (is_study(sniffer) && (key == KEY_REPLICATE || key == KEY_VARIABLE) &&
        !has_key_column(sniffer, key) && !has_key_field(sniffer, key)) {
        sniffer->fields = copy_without_column(sniffer, sniffer->fields, column);
        sniffer->roles[column] = ROLE_UNUSED;
        assign_key_column(sniffer, key, column);
        return true;
    }
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_REPEATED_SUBJECT, get_column_location(sniffer, column),
        N_("The values of “{1}” repeat, on rows that differ in column “{2}”. Say what that column "
           "is: part of the {--id}, a {--replicate}, a group for {--by}, the {--variable} or the "
           "{--rater}."),
        describe_column(sniffer, schema->key_columns[KEY_SUBJECT].items[0]).text,
        describe_column(sniffer, column).text);
    bool is_text = is_text_column(&sniffer->stats[column]);
    bool may_be_variable = is_text && is_study(sniffer) && values.count == 1;
    const KeyKind keys[] = {key, may_be_variable ? KEY_VARIABLE : KEY_COUNT,
                            is_text ? KEY_GROUP : KEY_REPLICATE, KEY_SUBJECT,
                            is_text ? KEY_VARIABLE : KEY_GROUP};
    for (size_t i = 0; i < LENGTH(keys); i++) {
        if (keys[i] == KEY_RATER)
            offer_long_readings(sniffer, sniffer->columns, 2);
        offer_key(sniffer, keys[i], column);
    }
    return resolve_sniffer_doubt(sniffer);
}
