#include "sniff/long_readings.h"

#include "sniff/candidate.h"
#include "sniff/column_stats.h"

enum {
    MAX_KEY_CANDIDATES = 12,
    MAX_RANKED_VALUES = 40,
    MIN_CROSSED_ROWS = 6,
    MIN_BALANCED_ROWS = 12
};
#define MIN_BALANCED_COVERAGE 0.75
/* A reading that scores this much less than the best is not worth offering. */
#define MAX_SCORE_GAP 2.5

bool is_key_like(const Sniffer *sniffer, size_t column) {
    const ColumnStats *stats = &sniffer->stats[column];
    /* The sample of a long source that is sorted by rater shows only one of them. */
    return is_discrete(stats) && 20 * stats->value_count >= 19 * sniffer->data_row_count &&
           (!sniffer->input->is_complete || (stats->distinct_count > 1 && !is_unique(stats)));
}

/* The share of all pairs of their values that the columns `first` and `second` could hold. */
static double compute_coverage(const Sniffer *sniffer, size_t first, size_t second) {
    return (double)sniffer->data_row_count / ((double)sniffer->stats[first].distinct_count *
                                              (double)sniffer->stats[second].distinct_count);
}

bool are_crossed(Sniffer *sniffer, size_t first, size_t second) {
    const ColumnStats *a = &sniffer->stats[first];
    const ColumnStats *b = &sniffer->stats[second];
    double row_count = (double)sniffer->data_row_count;
    double coverage = compute_coverage(sniffer, first, second);
    if (!is_key_like(sniffer, first) || !is_key_like(sniffer, second) ||
        row_count < MIN_CROSSED_ROWS || coverage > 1.05)
        return false;
    if (is_unique(a) || is_unique(b))
        return a->distinct_count == 1 || b->distinct_count == 1;
    double expected_count =
        2 * a->equal_pair_count * b->equal_pair_count / (row_count * (row_count - 1));
    bool is_balanced = coverage >= MIN_BALANCED_COVERAGE &&
                       (row_count >= MIN_BALANCED_ROWS || a->is_sorted || b->is_sorted) &&
                       (coverage == 1 || expected_count >= 5);
    if (!is_balanced && expected_count < 10)
        return false;
    size_t limit = (size_t)(expected_count / 15);
    return count_repeated_rows(sniffer, (ColumnList){(size_t[]){first, second}, 2}, limit) <= limit;
}

static bool is_fixed_by(const Sniffer *sniffer, size_t column, size_t key) {
    return key != NO_COLUMN && !is_unique(&sniffer->stats[key]) &&
           is_determined_by(sniffer, column, key);
}

ColumnList list_value_columns(Sniffer *sniffer, ColumnList columns, size_t subject, size_t rater) {
    ColumnList values = new_column_list(sniffer);
    for (size_t i = 0; i < columns.count; i++) {
        size_t column = columns.items[i];
        const ColumnStats *stats = &sniffer->stats[column];
        bool is_identifier =
            has_distinct_texts(stats) || (has_serial_numbers(stats) && stats->value_count > 12);
        if (column != subject && column != rater && stats->distinct_count > 1 && !is_identifier &&
            !has_hint(sniffer, column,
                      HINT_SUBJECT | HINT_RATER | HINT_COMMENT | HINT_TIME_STAMP) &&
            !(expects_measurements(sniffer) && is_text_column(stats)) &&
            !is_fixed_by(sniffer, column, subject) && !is_fixed_by(sniffer, column, rater))
            append_column(&values, column);
    }
    return values;
}

static double score_value_column(Sniffer *sniffer, size_t column, ColumnList subjects) {
    const ColumnStats *stats = &sniffer->stats[column];
    bool has_many_categories = !expects_measurements(sniffer) && stats->distinct_count > 20;
    return (subjects.count ? measure_association_within(sniffer, column, subjects) : 0) +
           0.5 * has_hint(sniffer, column, HINT_VALUE) - 0.5 * has_many_categories;
}

void sort_value_columns(Sniffer *sniffer, ColumnList columns, ColumnList subjects) {
    double scores[MAX_RANKED_VALUES];
    for (size_t i = 0; i < columns.count && i < MAX_RANKED_VALUES; i++) {
        size_t column = columns.items[i];
        double score = score_value_column(sniffer, column, subjects);
        size_t index = i;
        for (; index && scores[index - 1] < score; index--) {
            scores[index] = scores[index - 1];
            columns.items[index] = columns.items[index - 1];
        }
        scores[index] = score;
        columns.items[index] = column;
    }
}

static ColumnList list_subject_columns(LongReading *reading) {
    return (ColumnList){reading->subjects, reading->subjects[1] == NO_COLUMN ? 1 : 2};
}

static size_t count_repeated_keys(Sniffer *sniffer, const LongReading *reading, size_t limit) {
    size_t keys[] = {reading->rater, reading->subjects[0], reading->subjects[1]};
    return count_repeated_rows(sniffer, (ColumnList){keys, keys[2] == NO_COLUMN ? 2 : 3}, limit);
}

static double compute_key_coverage(const Sniffer *sniffer, const LongReading *reading) {
    size_t second = reading->subjects[1];
    return compute_coverage(sniffer, reading->subjects[0], reading->rater) /
           (second == NO_COLUMN ? 1 : (double)sniffer->stats[second].distinct_count);
}

static double score_keys(const Sniffer *sniffer, const LongReading *reading) {
    size_t subject = reading->subjects[0];
    size_t rater = reading->rater;

    return has_hint(sniffer, subject, HINT_SUBJECT) + 2 * has_hint(sniffer, rater, HINT_RATER) -
           2 * has_hint(sniffer, rater, HINT_VARIABLE | HINT_REPLICATE | HINT_VALUE) +
           2 * fmin(1, compute_key_coverage(sniffer, reading)) -
           2 * has_hint(sniffer, subject, HINT_RATER) +
           0.5 * (sniffer->stats[subject].distinct_count > sniffer->stats[rater].distinct_count) +
           0.2 * (subject < rater) + 0.2 * (reading->value > rater);
}

/* Completes `reading`, whose keys are set. Returns whether it is possible. */
static bool evaluate_reading(Sniffer *sniffer, ColumnList columns, LongReading *reading) {
    size_t subject = reading->subjects[0];
    size_t rater = reading->rater;
    size_t limit = sniffer->data_row_count / 5;
    if (subject == rater || reading->subjects[1] == rater ||
        (is_unique(&sniffer->stats[subject]) && sniffer->stats[rater].distinct_count > 1))
        return false;
    size_t repeat_count = count_repeated_keys(sniffer, reading, limit);
    bool are_named =
        has_hint(sniffer, rater, HINT_RATER) && has_hint(sniffer, subject, HINT_SUBJECT);
    if (repeat_count > limit && (!are_named || reading->subjects[1] != NO_COLUMN))
        return false;
    columns = copy_without_column(sniffer, copy_without_column(sniffer, columns, subject),
                                  reading->subjects[1]);
    ColumnList values = list_value_columns(sniffer, columns, subject, rater);
    if (sniffer->settings->value.count)
        values = copy_without_column(sniffer, sniffer->fields, NO_COLUMN);
    else if (!values.count)
        values = copy_without_column(sniffer, columns, rater);
    if (!values.count)
        return false;
    reading->is_balanced = !repeat_count && sniffer->data_row_count >= MIN_BALANCED_ROWS &&
                           compute_key_coverage(sniffer, reading) >= MIN_BALANCED_COVERAGE &&
                           sniffer->stats[rater].distinct_count > 1;
    sort_value_columns(sniffer, values, list_subject_columns(reading));
    reading->value = values.items[0];
    reading->score = score_keys(sniffer, reading) +
                     score_value_column(sniffer, reading->value, list_subject_columns(reading)) -
                     (repeat_count > 0) - 2 * (repeat_count > limit);
    return true;
}

/* Whether `column` only spells the values of one of `columns` in another way. */
static bool has_synonym(const Sniffer *sniffer, size_t column, ColumnList columns) {
    for (size_t i = 0; i < columns.count; i++)
        if (sniffer->stats[columns.items[i]].distinct_count ==
                sniffer->stats[column].distinct_count &&
            is_determined_by(sniffer, column, columns.items[i]))
            return true;
    return false;
}

/* The column that an option gives `key`, or else those of `columns` that could have it. */
static ColumnList list_key_candidates(Sniffer *sniffer, ColumnList columns, KeyKind key,
                                      Hint hint) {
    ColumnList given = sniffer->schema->key_columns[key];
    if (given.count && sniffer->is_reserved[given.items[0]])
        return (ColumnList){given.items, given.count == 1};
    ColumnList list = new_column_list(sniffer);
    for (size_t i = 0; i < 2 * columns.count && list.count < MAX_KEY_CANDIDATES; i++) {
        size_t column = columns.items[i < columns.count ? i : i - columns.count]; /* hinted first */
        if (has_hint(sniffer, column, hint) == (i < columns.count) &&
            is_key_like(sniffer, column) && !has_synonym(sniffer, column, list))
            append_column(&list, column);
    }
    return list;
}

/* Inserts `reading` among the `count` best. Returns their new number. */
static size_t insert_reading(LongReading *readings, size_t count, LongReading reading) {
    size_t index = count;
    count += count < MAX_LONG_READINGS;
    for (; index && readings[index - 1].score < reading.score; index--)
        if (index < count)
            readings[index] = readings[index - 1];
    if (index < count)
        readings[index] = reading;
    return count;
}

/* Whether `first` rather than `second` is the subject, where the two make a key. */
static bool precedes_in_key(const Sniffer *sniffer, size_t first, size_t second) {
    bool is_named = has_hint(sniffer, first, HINT_SUBJECT);
    size_t first_count = sniffer->stats[first].distinct_count;
    size_t second_count = sniffer->stats[second].distinct_count;
    if (is_named != has_hint(sniffer, second, HINT_SUBJECT))
        return is_named;
    return is_named || first_count == second_count ? first < second : first_count > second_count;
}

/* Adds to the `count` best `readings` those in which `subject` and `rater` need a third key, one
 * of `keys`. Returns their new number. */
static size_t add_three_key_readings(Sniffer *sniffer, ColumnList columns, ColumnList keys,
                                     LongReading base, LongReading *readings, size_t count) {
    size_t limit = sniffer->data_row_count / 5;
    if (base.subjects[0] == base.rater || count_repeated_keys(sniffer, &base, limit) <= limit)
        return count;
    for (size_t i = 0; i < keys.count; i++) {
        LongReading reading = base;
        reading.subjects[1] = keys.items[i];
        if (precedes_in_key(sniffer, base.subjects[0], keys.items[i]) &&
            evaluate_reading(sniffer, columns, &reading) &&
            (reading.is_balanced || sniffer->is_reserved[base.rater] ||
             has_hint(sniffer, base.rater, HINT_RATER)))
            count = insert_reading(readings, count, reading);
    }
    return count;
}

size_t rank_long_readings(Sniffer *sniffer, ColumnList columns,
                          LongReading readings[MAX_LONG_READINGS]) {
    ColumnList subjects = list_key_candidates(sniffer, columns, KEY_SUBJECT, HINT_SUBJECT);
    ColumnList raters = list_key_candidates(sniffer, columns, KEY_RATER, HINT_RATER);
    ColumnList others = list_key_candidates(sniffer, columns, KEY_VARIABLE, HINT_SUBJECT);
    size_t count = 0;
    columns.count = columns.count < MAX_RANKED_VALUES ? columns.count : MAX_RANKED_VALUES;
    for (size_t i = 0; i < subjects.count * raters.count; i++) {
        LongReading reading = {.subjects = {subjects.items[i / raters.count], NO_COLUMN},
                               .rater = raters.items[i % raters.count]};
        count = add_three_key_readings(sniffer, columns, others, reading, readings, count);
        if (evaluate_reading(sniffer, columns, &reading))
            count = insert_reading(readings, count, reading);
    }
    while (count && readings[count - 1].score < readings[0].score - MAX_SCORE_GAP)
        count--;
    return count;
}

bool form_three_key_table(Sniffer *sniffer, ColumnList columns, LongReading *reading) {
    LongReading readings[MAX_LONG_READINGS];
    if (columns.count != 4 || !rank_long_readings(sniffer, columns, readings))
        return false;
    *reading = readings[0];
    return reading->is_balanced && reading->subjects[1] != NO_COLUMN;
}

void offer_long_readings(Sniffer *sniffer, ColumnList columns, size_t max_count) {
    LongReading readings[MAX_LONG_READINGS];
    size_t count = rank_long_readings(sniffer, columns, readings);
    bool has_values = sniffer->settings->value.count || (is_study(sniffer) && columns.count > 3);
    for (size_t i = 0; i < count && i < max_count; i++) {
        LongReading *reading = &readings[i];
        if (sniffer->schema->layout != LAYOUT_LONG && !reading->is_balanced &&
            !has_hint(sniffer, reading->rater, HINT_RATER) &&
            !are_crossed(sniffer, reading->subjects[0], reading->rater))
            continue;
        Candidate candidate = {.layout = sniffer->settings->layout == LAYOUT_WIDE ? "long" : NULL,
                               .keys = {list_subject_columns(reading), {&reading->rater, 1}},
                               .values = {&reading->value, !has_values}};
        /* Without the third key, check_repeated_keys offers each other role that it may have. */
        Candidate partial = candidate;
        partial.keys[KEY_SUBJECT].count = 1;
        bool may_be_composite = reading->subjects[1] != NO_COLUMN && !is_study(sniffer);
        if (may_be_composite &&
            !has_hint(sniffer, reading->subjects[1], HINT_VARIABLE | HINT_REPLICATE))
            offer_candidate(sniffer, &candidate);
        offer_candidate(sniffer, &partial);
        if (may_be_composite)
            offer_candidate(sniffer, &candidate);
    }
}
