/* Compares the values of one column with those of the other raters. Raters may agree badly or be
 * biased, so neither is enough: a column stands apart if its distribution is grossly different,
 * or clearly different while it does not follow the others. */
#include "sniff/column_stats.h"
#include "sniff/rules.h"

enum { MAX_PEERS = 7, MIN_COMPARED_ROWS = 5, MAX_SCALE_POINTS = 12 };

typedef enum { DIFFERENCE_NONE, DIFFERENCE_SLIGHT, DIFFERENCE_CLEAR, DIFFERENCE_GROSS } Difference;

/* Some of the other fields that have values, spread over all of them. */
typedef struct {
    size_t columns[MAX_PEERS];
    size_t count;
} Peers;

static Peers select_peers(const Sniffer *sniffer, size_t column, ColumnList fields) {
    Peers peers = {0};
    size_t step = fields.count / (MAX_PEERS + 1) + (fields.count <= MAX_PEERS);
    for (size_t i = fields.count; i >= step && peers.count < MAX_PEERS; i -= step)
        if (fields.items[i - 1] != column && sniffer->stats[fields.items[i - 1]].value_count)
            peers.columns[peers.count++] = fields.items[i - 1];
    return peers;
}

static Difference get_larger(Difference first, Difference second) {
    return first > second ? first : second;
}

/* Compares means and standard deviations, with allowance for their sampling error. */
static Difference compare_moments(const ColumnStats *own, const ColumnStats *peer) {
    double count =
        (double)(own->number_count < peer->number_count ? own->number_count : peer->number_count);
    double smaller = fmin(own->deviation, peer->deviation);
    double larger = fmax(own->deviation, peer->deviation);
    double gap = fabs(own->mean - peer->mean);
    bool is_short_scale = own->is_integer && peer->is_integer &&
                          fmax(own->max, peer->max) - fmin(own->min, peer->min) < MAX_SCALE_POINTS;
    if (count < 3 || larger == 0)
        return DIFFERENCE_NONE;
    double distance = gap / ((smaller + larger) / 2);
    /* A short scale has a ceiling, against which a biased rater varies little. */
    double log_ratio = is_short_scale ? 0 : log(larger / fmax(smaller, 1e-3 * larger));
    double error = 1 / sqrt(count);
    if (!is_short_scale && (distance > 5 + 6 * error || log_ratio > 1.5 + 3 * error))
        return DIFFERENCE_GROSS;
    if (count < MIN_COMPARED_ROWS)
        return DIFFERENCE_NONE;
    if (distance > 2.2 + 2.5 * error + is_short_scale || log_ratio > 0.35 + 3 * error)
        return DIFFERENCE_CLEAR;
    return distance > 0.25 + 2.5 * error || log_ratio > 0.15 + 2 * error ? DIFFERENCE_SLIGHT
                                                                         : DIFFERENCE_NONE;
}

/* The difference that `column` has with more than half of its `peers`. */
static Difference compare_with_peers(const Sniffer *sniffer, size_t column, const Peers *peers) {
    const ColumnStats *own = &sniffer->stats[column];
    size_t counts[DIFFERENCE_GROSS + 1] = {0};
    for (size_t i = 0; i < peers->count; i++) {
        const ColumnStats *peer = &sniffer->stats[peers->columns[i]];
        if (is_text_column(own) != is_text_column(peer))
            counts[own->number_count && peer->number_count ? DIFFERENCE_NONE : DIFFERENCE_GROSS]++;
        else
            counts[is_text_column(own) ? DIFFERENCE_NONE : compare_moments(own, peer)]++;
    }
    Difference difference = DIFFERENCE_GROSS;
    for (size_t count = counts[difference]; difference && 2 * count <= peers->count;)
        count += counts[--difference];
    return difference;
}

/* Compares the categories that `column` uses with those of its `peers`. */
static Difference compare_categories(const Sniffer *sniffer, size_t column, const Peers *peers) {
    enum { OWN = 1, PEER = 2 };
    const ColumnStats *own = &sniffer->stats[column];
    uint32_t *users = clear_label_scratch(sniffer);
    double peer_count = 0;
    double unused_count = 0;
    double foreign_count = 0;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++)
        users[get_token(sniffer->sample, row, column)->label] = OWN;
    for (size_t i = 0; i < peers->count; i++) {
        if (is_text_column(&sniffer->stats[peers->columns[i]]) != is_text_column(own))
            continue;
        for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
            const Token *token = get_value(sniffer, row, peers->columns[i]);
            if (!token)
                continue;
            peer_count++;
            unused_count += token->kind == TOKEN_TEXT
                                ? !(users[token->label] & OWN)
                                : token->value < own->min || token->value > own->max;
            users[token->label] |= PEER;
        }
    }
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        const Token *token = get_value(sniffer, row, column);
        foreign_count += token && !(users[token->label] & PEER);
    }
    double count = (double)own->value_count;
    if (peer_count == 0)
        return DIFFERENCE_NONE;
    if (is_text_column(own) &&
        (foreign_count == count ? count >= 2 : foreign_count >= 0.75 * count && count >= 12))
        return DIFFERENCE_GROSS;
    /* Minus the logarithm of the probability that a rater would give so few, or so many. */
    double unused_surprise = -count * log1p(-unused_count / (peer_count + 2));
    double foreign_surprise = 4 * foreign_count >= count
                                  ? foreign_count * log((double)peers->count + 1) *
                                        fmin(1, 3 / (double)own->distinct_count)
                                  : 0;
    /* Words have no range to compare, and a biased rater may leave some unused. */
    if (is_text_column(own))
        unused_surprise = fmin(unused_surprise, 5);
    double surprise =
        fmax(unused_count >= 0.25 * peer_count ? unused_surprise : 0, foreign_surprise);
    return surprise > 7 ? DIFFERENCE_CLEAR : surprise > 3 ? DIFFERENCE_SLIGHT : DIFFERENCE_NONE;
}

static double measure_mean_association(const Sniffer *sniffer, size_t column, const size_t *others,
                                       size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += measure_association(sniffer, column, others[i]);
    return count ? sum / (double)count : 0;
}

/* The sample of a long source that is sorted by `column` shows only the start of its scale. */
static bool is_start_of_scale(const Sniffer *sniffer, size_t column, size_t peer_column) {
    const ColumnStats *stats = &sniffer->stats[column];
    const ColumnStats *peer = &sniffer->stats[peer_column];
    return !sniffer->input->is_complete && stats->is_sorted &&
           is_text_column(stats) == is_text_column(peer) &&
           (is_text_column(stats) ? stats->shared_count > 0
                                  : fabs(stats->mean - peer->mean) < 6 * peer->deviation + 1);
}

bool is_outlying_column(Sniffer *sniffer, size_t column, ColumnList fields, bool is_lenient) {
    const ColumnStats *stats = &sniffer->stats[column];
    Peers peers = select_peers(sniffer, column, fields);
    /* The decoder refuses "12 mm" at its line, which says more. */
    if (!stats->value_count || !peers.count ||
        (stats->has_quantities && expects_measurements(sniffer)))
        return false;
    if (is_start_of_scale(sniffer, column, peers.columns[0]))
        return false;
    Difference difference = compare_with_peers(sniffer, column, &peers);
    bool is_short_scale = is_discrete(stats) && stats->distinct_count <= MAX_SCALE_POINTS &&
                          3 * stats->distinct_count <= 2 * stats->value_count;
    /* A biased rater may give nearly one rating, and then cannot be seen to follow the others. */
    is_lenient |= is_short_scale && (!sniffer->has_header || (stats->distinct_count > 1 &&
                                                              get_match_probability(stats) > 0.75));
    bool has_categories = is_text_column(stats) || (is_short_scale && !is_lenient);
    if (has_categories && !sniffer->settings->categories.count && difference < DIFFERENCE_GROSS)
        difference = get_larger(difference, compare_categories(sniffer, column, &peers));
    /* What describes the subjects usually comes before the raters. */
    bool is_leading =
        column == fields.items[0] && sniffer->has_header && sniffer->input->is_complete;
    if ((difference == DIFFERENCE_NONE && !is_leading) || difference == DIFFERENCE_GROSS ||
        is_lenient)
        return difference == DIFFERENCE_GROSS;
    double error = 1 / sqrt((double)stats->value_count);
    double own = measure_mean_association(sniffer, column, peers.columns, peers.count);
    if (own >= fmin(0.7, (difference == DIFFERENCE_CLEAR ? 2.5 : 2) * error))
        return false;
    double others =
        measure_mean_association(sniffer, peers.columns[0], peers.columns + 1, peers.count - 1);
    double excess = (atanh(fmin(others, 0.99)) - own) / error; /* in standard errors */
    return difference == DIFFERENCE_CLEAR ||
           (difference == DIFFERENCE_SLIGHT && excess > (others > 0.4 ? 2.5 : 4)) ||
           (others > 0.3 && excess > 4 && stats->value_count >= 12);
}

/* With few rows, subject numbers show only by rising above a scale whose values repeat. */
static bool is_above_short_scale(const Sniffer *sniffer, size_t column, const Peers *peers) {
    const ColumnStats *stats = &sniffer->stats[column];
    for (size_t i = 0; i < peers->count; i++) {
        const ColumnStats *peer = &sniffer->stats[peers->columns[i]];
        if (is_unique(peer) || peer->max >= stats->max)
            return false;
    }
    return is_unique(stats) && stats->value_count >= 3 && stats->min <= 2 &&
           column == sniffer->columns.items[0];
}

bool is_serial_column(const Sniffer *sniffer, size_t column, ColumnList fields) {
    const ColumnStats *stats = &sniffer->stats[column];
    bool counts_up = stats->is_sorted && is_unique(stats) && stats->min <= 1 &&
                     stats->max - stats->min + 1 == (double)stats->value_count;
    bool is_identified = sniffer->schema->key_columns[KEY_SUBJECT].count;
    if (!has_serial_numbers(stats) || stats->value_count < sniffer->data_row_count ||
        (is_identified && !counts_up && stats->value_count < 20))
        return false;
    Peers peers = select_peers(sniffer, column, fields);
    if (stats->value_count < (counts_up ? MIN_COMPARED_ROWS : 8))
        return !is_identified && is_above_short_scale(sniffer, column, &peers);
    size_t alike_count = 0;
    for (size_t i = 0; i < peers.count; i++) {
        const ColumnStats *peer = &sniffer->stats[peers.columns[i]];
        /* Ranks are serial numbers too. */
        bool are_ranks = is_unique(peer) && peer->is_integer &&
                         fabs(peer->mean - stats->mean) <= 3 * stats->deviation &&
                         peer->max - peer->min == stats->max - stats->min;
        alike_count +=
            are_ranks || (!counts_up && share_scale(sniffer, peers.columns[i], column) &&
                          ((stats->min > 2 && !stats->is_sorted) ||
                           measure_association(sniffer, column, peers.columns[i]) > 0.9));
    }
    return 2 * alike_count <= peers.count;
}
