#include "sniff/derived_columns.h"

#include "sniff/column_stats.h"

enum { MIN_TELLING_ROWS = 5, MIN_LONE_RATINGS = 7, MIN_FLAGGED_ROWS = 4 };

typedef enum {
    FORMULA_MEAN,
    FORMULA_SUM,
    FORMULA_DIFFERENCE, /* the range, with either sign */

    FORMULA_MIN, /* from here on, a rater may match by chance */
    FORMULA_MAX,
    FORMULA_DEVIATION,
    FORMULA_COUNT
} Formula;

/* Fills `results`, by Formula, from `sources` in `row`. Returns whether any holds a number. */
static bool evaluate_formulas(const Sniffer *sniffer, size_t row, ColumnList sources,
                              double *results) {
    double count = 0;
    double sum = 0;
    double square_sum = 0;
    double min = INFINITY;
    double max = -INFINITY;
    for (size_t i = 0; i < sources.count; i++) {
        double value = get_number(sniffer, row, sources.items[i]);
        if (isnan(value))
            continue;
        count++;
        sum += value;
        square_sum += value * value;
        min = fmin(min, value);
        max = fmax(max, value);
    }
    results[FORMULA_MEAN] = sum / count;
    results[FORMULA_SUM] = count > 0 ? sum : NAN;
    results[FORMULA_DIFFERENCE] = max - min;

    results[FORMULA_MIN] = min;
    results[FORMULA_MAX] = max;
    results[FORMULA_DEVIATION] = sqrt(fmax(0, square_sum - sum * sum / count) / (count - 1));
    return count > 0;
}

/* Raters who are a constant step apart make one of them the mean or the range of the others. */
static bool have_constant_range(const Sniffer *sniffer, ColumnList sources) {
    double range = NAN;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        double results[FORMULA_COUNT];
        if (!evaluate_formulas(sniffer, row, sources, results))
            continue;
        if (fabs(results[FORMULA_DIFFERENCE] - range) > 1e-9)
            return false;
        range = results[FORMULA_DIFFERENCE];
    }
    return true;
}

/* How a column compares with each Formula. A match is telling if no rater would make it by
 * agreeing with another. */
typedef struct {
    size_t miss_counts[FORMULA_COUNT], telling_counts[FORMULA_COUNT];
} FormulaMatches;

/* Returns the fewest misses that any of the first `formula_count` formulas has. */
static size_t match_formulas(const Sniffer *sniffer, const Token *token, const double *results,
                             size_t formula_count, FormulaMatches *matches) {
    double error = get_rounding_error(sniffer->sample, token);
    bool is_new_value =
        token->value != results[FORMULA_MIN] && token->value != results[FORMULA_MAX];
    size_t min_miss_count = SIZE_MAX;
    for (size_t formula = 0; formula < formula_count; formula++) {
        double value = formula == FORMULA_DIFFERENCE ? fabs(token->value) : token->value;

        if (fabs(value - results[formula]) <= error)
            matches->telling_counts[formula] += is_new_value;
        else
            matches->miss_counts[formula]++;
        if (matches->miss_counts[formula] < min_miss_count)
            min_miss_count = matches->miss_counts[formula];
    }
    return min_miss_count;
}

bool is_row_statistic(const Sniffer *sniffer, size_t column, ColumnList sources, Span name) {
    const ColumnStats *stats = &sniffer->stats[column];
    bool is_hinted = get_heading_hints(name) & HINT_SUMMARY;
    size_t disagreement_count = 0; /* rows on which the sources differ */
    size_t formula_count = is_hinted ? FORMULA_COUNT : FORMULA_MIN;
    FormulaMatches matches = {0};
    if (sources.count < 2 || !stats->number_count)
        return false;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        const Token *token = get_value(sniffer, row, column);
        double results[FORMULA_COUNT];
        if (!token || token->kind != TOKEN_NUMBER)
            continue;
        evaluate_formulas(sniffer, row, sources, results);
        disagreement_count += results[FORMULA_DIFFERENCE] > 0;
        if (match_formulas(sniffer, token, results, formula_count, &matches) >
            stats->number_count / 20)
            return false;
    }
    for (size_t formula = 0; !is_hinted && formula < formula_count; formula++)
        if (stats->distinct_count > 1 &&
            matches.telling_counts[formula] >= MIN_TELLING_ROWS + 20 * matches.miss_counts[formula])
            return !have_constant_range(sniffer, sources);
    if (!is_hinted || classify_summary_label(name) != SUMMARY_LABEL_WEAK)
        return is_hinted;
    /* Max and SD are also people, who mostly equal the maximum of raters who mostly agree. */
    for (size_t formula = 0; formula < formula_count; formula++)
        if (!matches.miss_counts[formula] &&
            (disagreement_count >= MIN_TELLING_ROWS || matches.telling_counts[formula] > 1))
            return true;
    return false;
}

bool is_row_sum(const Sniffer *sniffer, size_t column, ColumnList sources) {
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        double sum = 0;
        for (size_t i = 0; i < sources.count; i++)
            sum += get_token(sniffer->sample, row, sources.items[i])->value;
        if (sum != get_token(sniffer->sample, row, column)->value &&
            !get_sample_row(sniffer->sample, row)->is_ignored)
            return false;
    }
    return sources.count >= 2;
}

/* How many of `sources` hold `token` in `row`. */
static size_t count_matches(const Sniffer *sniffer, size_t row, ColumnList sources,
                            const Token *token) {
    size_t count = 0;
    for (size_t i = 0; i < sources.count; i++)
        count += get_token(sniffer->sample, row, sources.items[i])->label == token->label;
    return count;
}

bool is_agreement_flag(const Sniffer *sniffer, size_t column, ColumnList sources) {
    uint32_t labels[2] = {0}; /* plus 1, by whether the sources agree */
    size_t row_counts[2] = {0};
    if (sources.count < 2 || sniffer->stats[column].distinct_count != 2)
        return false;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        const Token *token = get_value(sniffer, row, column);
        const Token *first = get_value(sniffer, row, sources.items[0]);
        if (!token || !first)
            continue;
        bool is_unanimous = count_matches(sniffer, row, sources, first) == sources.count;
        record_owner(&labels[is_unanimous], token->label);
        if (labels[is_unanimous] == SEVERAL_OWNERS)
            return false;
        row_counts[is_unanimous]++;
    }
    return row_counts[0] >= MIN_FLAGGED_ROWS && row_counts[1] >= 2 * (size_t)MIN_FLAGGED_ROWS;
}

void add_consensus_evidence(const Sniffer *sniffer, size_t column, ColumnList sources,
                            ConsensusEvidence *evidence) {
    if (sources.count < 2 || sources.count > MAX_CONSENSUS_SOURCES)
        return;
    if (sources.count > evidence->source_count)
        evidence->source_count = sources.count;
    for (size_t row = sniffer->first_row; !evidence->is_refuted && row < get_row_count(sniffer);
         row++) {
        const Token *token = get_value(sniffer, row, column);
        if (token && !count_matches(sniffer, row, sources, token)) {
            /* Two raters who differ may settle on a third rating. */
            evidence->is_refuted =
                count_matches(sniffer, row, sources,
                              get_token(sniffer->sample, row, sources.items[0])) > 1 ||
                sources.count > 2;
            continue;
        }
        for (size_t i = 0; token && i < sources.count; i++) {
            const Token *other = get_value(sniffer, row, sources.items[i]);
            evidence->lone_counts[i] += other && other->label != token->label &&
                                        count_matches(sniffer, row, sources, other) == 1;
        }
    }
}

bool shows_consensus(const ConsensusEvidence *evidence) {
    /* One poor rater among good ones proves nothing, so the least alone counts most. */
    size_t min = SIZE_MAX;
    size_t sum = 0;
    for (size_t i = 0; i < evidence->source_count; i++) {
        min = evidence->lone_counts[i] < min ? evidence->lone_counts[i] : min;
        sum += evidence->lone_counts[i];
    }
    return evidence->source_count && !evidence->is_refuted && 2 * min >= MIN_LONE_RATINGS &&
           sum >= MIN_LONE_RATINGS * evidence->source_count;
}
