/* Rules on the columns that identify subjects, raters, variables and groups. They apply whatever
 * the options. */
#include "sniff/column_stats.h"
#include "sniff/repeated_keys.h"
#include "sniff/roles.h"
#include "sniff/rules.h"

enum { MAX_IDENTIFIERS = 8, MIN_IDENTIFIED_ROWS = 4, MAX_NAME_LENGTH = 200 };

/* Whether the headings of `first` and `second` start with the same word, or end with it. */
static bool have_like_headings(const Sniffer *sniffer, size_t first, size_t second) {
    ShortText a = split_words(get_heading(sniffer, first));
    ShortText b = split_words(get_heading(sniffer, second));
    size_t length = strcspn(a.text, " 0123456789");
    return length && length == strcspn(b.text, " 0123456789") &&
           memcmp(a.text, b.text, length) == 0;
}

/* The first row in which `first` and `second` differ, if they list the same subjects; else 0. */
static size_t find_misaligned_row(const Sniffer *sniffer, size_t first, size_t second) {
    uint32_t *is_listed = clear_label_scratch(sniffer);
    size_t shared_count = 0;
    size_t misaligned_row = 0;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++)
        is_listed[get_token(sniffer->sample, row, first)->label] = true;
    for (size_t row = get_row_count(sniffer); row-- > sniffer->first_row;) {
        const Token *token = get_value(sniffer, row, second);
        const Token *other = get_value(sniffer, row, first);
        shared_count += token && is_listed[token->label];
        if (token && other && token->label != other->label)
            misaligned_row = row;
    }
    return 2 * shared_count > sniffer->stats[second].value_count ? misaligned_row : 0;
}

bool check_identifiers_agree(Sniffer *sniffer) {
    size_t identifiers[MAX_IDENTIFIERS];
    size_t count = 0;
    for (size_t i = 0; i < sniffer->columns.count && count < MAX_IDENTIFIERS; i++) {
        size_t column = sniffer->columns.items[i];
        const ColumnStats *stats = &sniffer->stats[column];
        bool is_named =
            has_hint(sniffer, column, HINT_SUBJECT) || sniffer->roles[column] == ROLE_ID;
        if (!is_unique(stats) || stats->value_count < MIN_IDENTIFIED_ROWS ||
            !(is_named ||
              (is_text_column(stats) && stats->value_count > 20 && !sniffer->are_fields_given)))
            continue;
        for (size_t j = 0; j < count; j++) {
            size_t row =
                is_text_column(stats) || have_like_headings(sniffer, identifiers[j], column)
                    ? find_misaligned_row(sniffer, identifiers[j], column)
                    : 0;
            if (!row)
                continue;
            (void)SET_INPUT_ERROR(
                sniffer->diagnostic, CODE_TWO_IDENTIFIERS,
                get_cell_location(sniffer->sample, row, column),
                N_("“{1}” is beside “{2}”: columns {3} and {4} list the subjects in different "
                   "orders, so a row may mix two subjects. Save each rater's columns as a file or "
                   "a sheet, and give them all: they are joined by identifier."),
                TEXT_ARGUMENT(get_cell_text(sniffer->sample, row, column)),
                TEXT_ARGUMENT(get_cell_text(sniffer->sample, row, identifiers[j])),
                COUNT_ARGUMENT(identifiers[j] + 1), COUNT_ARGUMENT(column + 1));
            return resolve_sniffer_doubt(sniffer);
        }
        identifiers[count++] = column;
    }
    return true;
}

bool check_subjects_distinct(Sniffer *sniffer) {
    ColumnList columns = new_column_list(sniffer);
    for (size_t i = 0; i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        bool is_given_field = sniffer->are_fields_given && sniffer->roles[column] &&
                              sniffer->roles[column] != ROLE_ID;
        if (!sniffer->is_reserved[column] && !is_given_field &&
            !contains_column(sniffer->schema->key_columns[KEY_SUBJECT], column))
            append_column(&columns, column);
    }
    return check_repeated_keys(sniffer, columns);
}

/* Refuses two names in `column` that differ only by accents or punctuation, as "Ann" and "Ann." do.
 */
static bool check_name_spellings(Sniffer *sniffer, size_t column) {
    uint32_t *is_seen = clear_label_scratch(sniffer);
    size_t *first_rows = NEW(&sniffer->arena, size_t, sniffer->stats[column].distinct_count + 1);
    Dictionary spellings = {0};
    for (size_t row = sniffer->first_row; first_rows && row < get_row_count(sniffer); row++) {
        const Token *token = get_value(sniffer, row, column);
        Span text = get_cell_text(sniffer->sample, row, column);
        if (!token || token->kind != TOKEN_TEXT || is_seen[token->label]++ ||
            text.length > MAX_NAME_LENGTH || contains_digit(text))
            continue;
        uint32_t count = dictionary_count(&spellings);
        uint32_t id = dictionary_add(&spellings, make_span(simplify_spelling(text).text));
        sniffer->arena.failed |= id == NO_ID;
        if (id == count)
            first_rows[id] = row;
        else if (id != NO_ID)
            (void)SET_INPUT_ERROR(
                sniffer->diagnostic, CODE_SPELLING, get_cell_location(sniffer->sample, row, column),
                N_("“{1}” and “{2}” may be two spellings of one name. If so, write them alike."),
                TEXT_ARGUMENT(text),
                TEXT_ARGUMENT(get_cell_text(sniffer->sample, first_rows[id], column)));
    }
    dictionary_free(&spellings);
    return !sniffer->diagnostic->status || resolve_sniffer_doubt(sniffer);
}

bool check_key_spellings(Sniffer *sniffer) {
    static const KeyKind keys[] = {KEY_RATER, KEY_VARIABLE, KEY_GROUP};
    for (size_t i = 0; i < LENGTH(keys); i++)
        if (has_key_column(sniffer, keys[i]) &&
            !check_name_spellings(sniffer, sniffer->schema->key_columns[keys[i]].items[0]))
            return false;
    return true;
}

bool check_blank_rows(Sniffer *sniffer) {
    if (!sniffer->settings->blank || has_key_column(sniffer, KEY_SUBJECT))
        return true;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        if (!get_sample_row(sniffer->sample, row)->follows_blank)
            continue;
        (void)SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_BLANK_ROW,
            ((SourceLocation){get_sample_row(sniffer->sample, row)->line - 1, 0}),
            N_("This row is empty, so it is no subject, even if an empty cell means “{1}”. If it "
               "is one, add a column that identifies the subjects."),
            sniffer->settings->blank);
        return resolve_sniffer_doubt(sniffer);
    }
    return true;
}
