/* The roles where each row holds one rater's ratings. */
#include "sniff/candidate.h"
#include "sniff/column_lists.h"
#include "sniff/column_stats.h"
#include "sniff/long_readings.h"
#include "sniff/repeated_keys.h"
#include "sniff/roles.h"

static size_t get_key_column(const Sniffer *sniffer, KeyKind key) {
    ColumnList columns = sniffer->schema->key_columns[key];
    return columns.count == 1 ? columns.items[0] : NO_COLUMN;
}

/* The first of `columns` that is named for the rater, if possible one that varies. */
static size_t find_rater_column(const Sniffer *sniffer, ColumnList columns) {
    size_t rater = get_key_column(sniffer, KEY_RATER);
    for (size_t i = 0; !has_key_column(sniffer, KEY_RATER) && i < columns.count; i++) {
        size_t column = columns.items[i];
        if (has_hint(sniffer, column, HINT_RATER) && is_discrete(&sniffer->stats[column]) &&
            (rater == NO_COLUMN || sniffer->stats[rater].distinct_count == 1))
            rater = column;
    }
    return rater;
}

/* Of the `columns` named for the subject that repeat, the one with the most values. A row number
 * may stand beside it, and be named like it. */
static size_t find_subject_column(const Sniffer *sniffer, ColumnList columns, size_t rater) {
    bool shows_one_rater = rater != NO_COLUMN && sniffer->stats[rater].distinct_count == 1 &&
                           (!sniffer->input->is_complete || sniffer->summary->name);
    size_t subject = NO_COLUMN;
    for (size_t i = 0; i < columns.count; i++) {
        size_t column = columns.items[i];
        const ColumnStats *stats = &sniffer->stats[column];
        if (has_hint(sniffer, column, HINT_SUBJECT) && (shows_one_rater || !is_unique(stats)) &&
            (shows_one_rater || rater == NO_COLUMN || !is_determined_by(sniffer, rater, column)) &&
            (subject == NO_COLUMN ||
             stats->distinct_count > sniffer->stats[subject].distinct_count))
            subject = column;
    }
    return subject;
}

/* Whether `rater` holds a few names of its own, in a source where no column identifies the rows. */
static bool names_raters_of_repeats(const Sniffer *sniffer, ColumnList columns, size_t rater) {
    const ColumnStats *stats = &sniffer->stats[rater];
    for (size_t i = 0; i < columns.count; i++)
        if (is_unique(&sniffer->stats[columns.items[i]]) &&
            is_discrete(&sniffer->stats[columns.items[i]]))
            return false;
    return is_text_column(stats) && !stats->shared_count && stats->distinct_count > 1 &&
           2 * stats->distinct_count <= stats->value_count;
}

bool is_long_layout(Sniffer *sniffer) {
    const Settings *settings = sniffer->settings;
    if (has_key_column(sniffer, KEY_RATER) || sniffer->schema->has_anonymous_raters)
        return true;
    if (has_key_field(sniffer, KEY_RATER) || settings->columns.count || settings->layout)
        return settings->layout == LAYOUT_LONG && !has_key_field(sniffer, KEY_RATER);
    if (!sniffer->summary->name && (settings->value.count || has_key_field(sniffer, KEY_SUBJECT)))
        return true;
    ColumnList columns = list_free_columns(sniffer);
    size_t rater = find_rater_column(sniffer, columns);
    if (rater == NO_COLUMN || settings->count || sniffer->columns.count < 3)
        return false;
    ColumnList subjects = sniffer->schema->key_columns[KEY_SUBJECT];
    if (!subjects.count)
        return find_subject_column(sniffer, columns, rater) != NO_COLUMN ||
               names_raters_of_repeats(sniffer, columns, rater);
    return count_repeated_rows(sniffer, subjects, 0) ||
           (sniffer->stats[rater].distinct_count == 1 &&
            (!sniffer->input->is_complete || sniffer->summary->name));
}

static bool refuse_unknown_keys(Sniffer *sniffer, ColumnList columns) {
    (void)SET_INPUT_ERROR(sniffer->diagnostic, CODE_AMBIGUOUS_COLUMNS, NO_LOCATION,
                          N_("With a row per rating, name the subject's column with {--id}, the "
                             "rater's with {--rater} and the rating's with {--value}. The columns "
                             "are: {1}."),
                          describe_columns(sniffer));
    if (has_key_field(sniffer, KEY_SUBJECT) || sniffer->schema->has_anonymous_raters) {
        KeyKind key = sniffer->schema->has_anonymous_raters ? KEY_SUBJECT : KEY_RATER;
        for (size_t i = 0; i < columns.count && i < 3; i++) {
            Candidate candidate = {0};
            candidate.keys[key] = (ColumnList){columns.items + i, 1};
            offer_candidate(sniffer, &candidate);
        }
        return false;
    }
    offer_long_readings(sniffer, columns, MAX_LONG_READINGS);
    if (sniffer->settings->value.count && !sniffer->settings->rater) {
        ADD_REMEDY(sniffer->diagnostic, {"value", NULL},
                   {"columns", format_column_references(sniffer, sniffer->fields, true)});
        ADD_REMEDY(sniffer->diagnostic, {"rater", "none"});
    }
    return false;
}

/* The columns that may still be a key or the value: the free ones, without a leading row number. */
static ColumnList list_open_columns(Sniffer *sniffer) {
    ColumnList columns = list_free_columns(sniffer);
    if (columns.count && sniffer->columns.count > 3 &&
        is_unique(&sniffer->stats[columns.items[0]]) && sniffer->has_header &&
        !get_heading(sniffer, columns.items[0]).length)
        return (ColumnList){columns.items + 1, columns.count - 1};
    return columns;
}

/* Gives the keys that no heading names to the remaining `columns`, in order. */
static bool assign_keys_by_position(Sniffer *sniffer, ColumnList columns, bool needs_subject,
                                    bool needs_rater) {
    bool needs_value = !sniffer->fields.count && !sniffer->pattern;
    ColumnList remaining = list_open_columns(sniffer);
    if (remaining.count != (size_t)needs_subject + needs_rater + needs_value ||
        (needs_rater && !sniffer->settings->layout))
        return refuse_unknown_keys(sniffer, columns);
    for (size_t i = 0; needs_value && i < remaining.count; i++) {
        if (has_hint(sniffer, remaining.items[i], HINT_VALUE)) {
            remaining = copy_without_column(sniffer, remaining, remaining.items[i]);
            break;
        }
    }
    if (sniffer->arena.failed)
        return set_memory_error(sniffer->diagnostic);
    LongReading readings[MAX_LONG_READINGS];
    if (needs_subject && needs_rater && rank_long_readings(sniffer, columns, readings) &&
        (readings[0].subjects[0] != remaining.items[0] || readings[0].rater != remaining.items[1]))
        return refuse_unknown_keys(sniffer, columns);
    if (needs_subject)
        assign_key_column(sniffer, KEY_SUBJECT, remaining.items[0]);
    if (needs_rater)
        assign_key_column(sniffer, KEY_RATER, remaining.items[needs_subject]);
    return true;
}

/* The subject that no heading names: that of the only balanced reading with this `rater`. */
static size_t find_crossed_subject(Sniffer *sniffer, ColumnList columns, size_t rater) {
    LongReading readings[MAX_LONG_READINGS];
    size_t count = rank_long_readings(sniffer, columns, readings);
    for (size_t i = 1; i < count; i++)
        if (readings[i].is_balanced && readings[i].rater == rater)
            return NO_COLUMN;
    bool is_clear = count && readings->is_balanced && readings->rater == rater &&
                    (readings->subjects[1] == NO_COLUMN || is_study(sniffer));
    return is_clear ? readings->subjects[0] : NO_COLUMN;
}

static bool infer_keys(Sniffer *sniffer) {
    ColumnList columns = list_open_columns(sniffer);
    bool needs_rater =
        !has_key_column(sniffer, KEY_RATER) && !sniffer->schema->has_anonymous_raters;
    bool needs_subject =
        !has_key_column(sniffer, KEY_SUBJECT) && !has_key_field(sniffer, KEY_SUBJECT);
    size_t rater =
        sniffer->schema->has_anonymous_raters ? NO_COLUMN : find_rater_column(sniffer, columns);
    size_t subject = needs_subject ? find_subject_column(sniffer, columns, rater) : NO_COLUMN;
    if (needs_subject && subject == NO_COLUMN && rater != NO_COLUMN)
        subject = find_crossed_subject(sniffer, columns, rater);
    if (needs_rater && rater != NO_COLUMN)
        assign_key_column(sniffer, KEY_RATER, rater);
    if (subject != NO_COLUMN)
        assign_key_column(sniffer, KEY_SUBJECT, subject);
    needs_rater &= rater == NO_COLUMN;
    needs_subject &= subject == NO_COLUMN;
    return !(needs_subject || needs_rater) ||
           assign_keys_by_position(sniffer, columns, needs_subject, needs_rater);
}

/* The one of `values` that holds the ratings, or NO_COLUMN if that is not clear. `columns` has
 * the others too: one with few values that are fixed by the subject may be perfect agreement. */
static size_t choose_value_column(const Sniffer *sniffer, ColumnList values, ColumnList columns) {
    size_t subject = get_key_column(sniffer, KEY_SUBJECT);
    size_t hinted = NO_COLUMN;
    size_t hinted_count = 0;
    for (size_t i = 0; i < values.count; i++) {
        if (has_hint(sniffer, values.items[i], HINT_VALUE)) {
            hinted = values.items[i];
            hinted_count++;
        }
    }
    if (values.count != 1 || hinted_count)
        return hinted_count == 1 ? hinted : NO_COLUMN;
    for (size_t i = 0; subject != NO_COLUMN && i < columns.count; i++) {
        size_t distinct_count = sniffer->stats[columns.items[i]].distinct_count;
        if (columns.items[i] != values.items[0] && distinct_count > 1 &&
            distinct_count < sniffer->stats[subject].distinct_count &&
            has_hint(sniffer, columns.items[i], HINT_VALUE))
            return NO_COLUMN;
    }
    return values.items[0];
}

/* Where raters have no name, repeats cannot show that rows rate different things. Returns the one
 * of `values` that may say so beside the ratings in `chosen`, or NO_COLUMN. */
static size_t find_variable_column(const Sniffer *sniffer, ColumnList values, size_t chosen) {
    if (!sniffer->schema->has_anonymous_raters || chosen == NO_COLUMN ||
        has_key_column(sniffer, KEY_VARIABLE))
        return NO_COLUMN;
    for (size_t i = 0; i < values.count; i++)
        if (values.items[i] != chosen && is_text_column(&sniffer->stats[values.items[i]]) &&
            is_key_like(sniffer, values.items[i]))
            return values.items[i];
    return NO_COLUMN;
}

static bool infer_values(Sniffer *sniffer) {
    ColumnList columns = list_open_columns(sniffer);
    size_t subject = get_key_column(sniffer, KEY_SUBJECT);
    ColumnList values =
        list_value_columns(sniffer, columns, subject, get_key_column(sniffer, KEY_RATER));
    bool takes_all = is_study(sniffer) && values.count && !has_key_column(sniffer, KEY_VARIABLE);
    values = values.count ? values : columns;
    size_t chosen = choose_value_column(sniffer, values, columns);
    size_t variable = find_variable_column(sniffer, values, chosen);
    if (variable != NO_COLUMN) {
        set_column_error(sniffer, CODE_AMBIGUOUS_COLUMNS, variable,
                         N_("Column “{1}” may say what each row rates. If so, give it to "
                            "{--variable}; if not, name the columns of ratings with {--value}."));
        offer_candidate(sniffer,
                        &(Candidate){.keys[KEY_VARIABLE] = {&variable, 1}, .values = {&chosen, 1}});
        offer_candidate(sniffer, &(Candidate){.values = {&chosen, 1}});
        return false;
    }
    for (size_t i = 0; i < values.count; i++)
        if (takes_all || values.items[i] == chosen)
            append_field(sniffer, values.items[i], ROLE_VALUE);
    if (sniffer->fields.count)
        return true;
    (void)SET_INPUT_ERROR(sniffer->diagnostic, CODE_AMBIGUOUS_COLUMNS, NO_LOCATION,
                          N_("Each row holds one rater's ratings, but it is not clear in which "
                             "column. Name it, or several, with {--value}. The columns are: {1}."),
                          describe_columns(sniffer));
    sort_value_columns(sniffer, values, sniffer->schema->key_columns[KEY_SUBJECT]);
    for (size_t i = 0; i < values.count && i < 3; i++) {
        offer_candidate(sniffer, &(Candidate){.values = {values.items + i, 1}});
        if (!i && values.count > 1)
            offer_candidate(sniffer, &(Candidate){.command = "study"});
    }
    return false;
}

bool infer_long_roles(Sniffer *sniffer) {
    if (sniffer->pattern &&
        !select_pattern_fields(sniffer, sniffer->fields.count ? sniffer->fields
                                                              : list_free_columns(sniffer)))
        return false;
    return infer_keys(sniffer) && check_repeated_keys(sniffer, list_open_columns(sniffer)) &&
           (sniffer->fields.count || infer_values(sniffer));
}
