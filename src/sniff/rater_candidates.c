#include "sniff/rater_candidates.h"

#include "sniff/candidate.h"
#include "sniff/column_stats.h"
#include "sniff/derived_columns.h"
#include "sniff/long_readings.h"
#include "sniff/rules.h"

enum { MAX_RATER_SETS = 8, MAX_GROUPS = 20, MAX_RECODED_LABELS = 12 };

/* Offers `raters`, with the first of `others` that can be the identifier if there is none. */
static void offer_raters(Sniffer *sniffer, ColumnList raters, ColumnList others) {
    Candidate candidate = {.raters = raters};
    for (size_t i = others.count; i-- > 0 && !sniffer->schema->key_columns[KEY_SUBJECT].count;) {
        size_t column = others.items[i];
        const ColumnStats *stats = &sniffer->stats[column];
        bool is_identifier = is_unique(stats) && is_discrete(stats) &&
                             (has_serial_numbers(stats) || column == sniffer->columns.items[0]);
        if ((is_identifier || has_hint(sniffer, column, HINT_SUBJECT)) &&
            !contains_column(raters, column))
            candidate.keys[KEY_SUBJECT] = (ColumnList){others.items + i, 1};
    }
    if (candidate.keys[KEY_SUBJECT].count && raters.count + 1 == sniffer->fields.count)
        candidate.raters.count = 0;
    if (raters.count >= 2)
        offer_candidate(sniffer, &candidate);
}

/* Fills `sets` with the fields that have one scale and, if `is_by_series`, one series. Returns how
 * many sets there are. */
static size_t partition_fields(Sniffer *sniffer, bool is_by_series, ColumnList *sets) {
    size_t set_count = 0;
    for (size_t i = 0; i < sniffer->fields.count; i++) {
        size_t column = sniffer->fields.items[i];
        size_t set = 0;
        while (set < set_count &&
               ((is_by_series && sniffer->series[sets[set].items[0]] != sniffer->series[column]) ||
                !share_scale(sniffer, sets[set].items[0], column)))
            set++;
        if (set == MAX_RATER_SETS)
            continue;
        if (set == set_count)
            sets[set] = new_column_list(sniffer);
        append_column(&sets[set], column);
        set_count += set == set_count && sets[set].count;
    }
    return set_count;
}

/* Offers those sets that go together or form a series, the most alike first. */
static void offer_rater_sets(Sniffer *sniffer, bool is_by_series, ColumnList rejected) {
    ColumnList sets[MAX_RATER_SETS];
    double scores[MAX_RATER_SETS];
    size_t set_count = partition_fields(sniffer, is_by_series, sets);
    for (size_t set = 0; set < set_count; set++) {
        const size_t *items = sets[set].items;
        bool is_series = is_by_series && sniffer->series[items[0]];
        scores[set] = sets[set].count < 2
                          ? 0
                          : measure_association(sniffer, items[0], items[1]) + 0.5 * is_series;
    }
    for (size_t i = 0; i < set_count; i++) {
        size_t best = 0;
        for (size_t set = 1; set < set_count; set++)
            best = scores[set] > scores[best] ? set : best;
        if (scores[best] >= 0.2)
            offer_raters(sniffer, sets[best], rejected);
        scores[best] = 0;
    }
}

static bool are_on_one_scale(const Sniffer *sniffer, ColumnList columns) {
    for (size_t i = 1; i < columns.count; i++)
        if (!share_scale(sniffer, columns.items[0], columns.items[i]) &&
            !share_scale(sniffer, columns.items[i - 1], columns.items[i]))
            return false;
    return true;
}

/* The distinct values of a column, in order of first appearance. */
typedef struct {
    const Token *tokens[MAX_RECODED_LABELS];
    size_t count;
} LabelList;

static size_t index_label(LabelList *list, const Token *token) {
    size_t index = 0;
    while (index < list->count && list->tokens[index]->label != token->label)
        index++;
    if (index == list->count)
        list->tokens[list->count++] = token;
    return index;
}

/* A rater may write Y and N where `peer` writes yes and no. If each label of `column` mostly goes
 * with a label of its own, offers to recode them. */
static void offer_recoding(Sniffer *sniffer, size_t column, size_t peer) {
    size_t counts[MAX_RECODED_LABELS][MAX_RECODED_LABELS] = {{0}};
    LabelList lists[2] = {0};
    size_t label_count = sniffer->stats[column].distinct_count;
    if (label_count < 2 || label_count > MAX_RECODED_LABELS ||
        label_count != sniffer->stats[peer].distinct_count)
        return;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        const Token *own = get_value(sniffer, row, column);
        const Token *other = get_value(sniffer, row, peer);
        if (own && other)
            counts[index_label(&lists[0], own)][index_label(&lists[1], other)]++;
    }
    Buffer pairs = {0};
    unsigned taken_labels = 0;
    size_t match_count = 0;
    bool is_bijective = true;
    for (size_t i = 0; i < lists[0].count; i++) {
        size_t best = 0;
        for (size_t j = 1; j < lists[1].count; j++)
            best = counts[i][j] > counts[i][best] ? j : best;
        is_bijective &= !(taken_labels >> best & 1);
        taken_labels |= 1U << best;
        match_count += counts[i][best];
        append_recoding(&pairs, get_token_text(sniffer->sample, lists[0].tokens[i]),
                        get_token_text(sniffer->sample, lists[1].tokens[best]));
    }
    const char *value = arena_take_buffer(&sniffer->arena, &pairs);
    double row_count = (double)sniffer->stats[column].value_count;
    if (is_bijective && (double)match_count >= row_count / (double)label_count + sqrt(row_count))
        ADD_REMEDY(sniffer->diagnostic, {"recode", value});
}

void offer_rater_candidates(Sniffer *sniffer, ColumnList kept, ColumnList rejected) {
    ColumnList fields = sniffer->fields;
    size_t column = rejected.items[0];
    const ColumnStats *stats = &sniffer->stats[column];
    bool is_one_scale = are_on_one_scale(sniffer, fields);
    bool has_words = is_text_column(stats) || is_text_column(&sniffer->stats[fields.items[0]]);
    bool is_covariate = has_hint(sniffer, column, HINT_COVARIATE);
    if (!is_covariate && may_count_subjects(sniffer, column, kept))
        offer_candidate(sniffer, &(Candidate){.count = {&column, 1}});
    if (has_hint(sniffer, column, HINT_RATER))
        offer_long_readings(sniffer, sniffer->columns, 1);
    if (has_words && !is_one_scale && !is_covariate && (fields.count == 2 || rejected.count == 1))
        offer_recoding(sniffer, rejected.items[rejected.count - 1],
                       kept.count ? kept.items[0] : column);
    if (are_on_one_scale(sniffer, kept) || kept.count > rejected.count)
        offer_raters(sniffer, kept, rejected);
    if (has_hint(sniffer, column, HINT_SUBJECT) && !sniffer->schema->key_columns[KEY_SUBJECT].count)
        offer_candidate(sniffer, &(Candidate){.keys = {{&column, 1}}});
    if (is_one_scale && !(has_hint(sniffer, column, HINT_SUBJECT) && stats->is_sorted))
        offer_raters(sniffer, fields, (ColumnList){0});
    if (rejected.count == 1 && kept.count >= 2 && is_key_like(sniffer, column) &&
        !sniffer->settings->by && 4 * stats->distinct_count <= stats->value_count &&
        stats->distinct_count <= MAX_GROUPS && !is_one_scale &&
        !is_agreement_flag(sniffer, column, kept))
        offer_candidate(sniffer, &(Candidate){.keys[KEY_GROUP] = {&column, 1}});
    if (rejected.count > 1 || !is_one_scale) {
        offer_rater_sets(sniffer, true, rejected);
        offer_rater_sets(sniffer, false, rejected);
    }
    offer_long_readings(sniffer, sniffer->columns, 2);
}
