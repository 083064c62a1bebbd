/* Statistics of the sampled columns, alone and in pairs: the evidence from which roles are
 * inferred. They cover the rows of data that are not ignored. */
#ifndef ACCORD_SNIFF_COLUMN_STATS_H
#define ACCORD_SNIFF_COLUMN_STATS_H

#include "sniff/sniffer.h"

/* Sets `stats` and `data_row_count` of `sniffer`, from its `first_row` on. */
void compute_column_stats(Sniffer *sniffer);

/* Sets the `shared_count` of each of `columns`, counting only the labels of `columns`. */
void count_shared_values(Sniffer *sniffer, ColumnList columns);

/* How many rows have, in `columns`, the labels of an earlier row. It stops counting past `limit`.
 */
size_t count_repeated_rows(Sniffer *sniffer, ColumnList columns, size_t limit);

/* Whether rows that are equal in the column `key` are also equal in `column`. */
bool is_determined_by(const Sniffer *sniffer, size_t column, size_t key);

/* How closely the columns `first` and `second` go together: the absolute correlation of numbers,
 * or the agreement of texts beyond chance. About 0 if they are unrelated, and at most 1. */
double measure_association(const Sniffer *sniffer, size_t first, size_t second);

/* The same measure between the values of `column` in rows that are equal in the columns `keys`. */
double measure_association_within(Sniffer *sniffer, size_t column, ColumnList keys);

/* Whether the columns `first` and `second` could be ratings on one scale. */
bool share_scale(const Sniffer *sniffer, size_t first, size_t second);

/* Half a unit of the last digit of the number `token`: the error of its rounding. */
double get_rounding_error(const SampleTable *sample, const Token *token);

static inline bool is_unique(const ColumnStats *stats) {
    return stats->value_count && stats->distinct_count == stats->value_count;
}

/* The probability that two of its rows hold the same label. */
static inline double get_match_probability(const ColumnStats *stats) {
    double count = (double)stats->value_count;
    return count > 1 ? 2 * stats->equal_pair_count / (count * (count - 1)) : 1;
}

/* Numbers beside one frequent word, such as a code for a missing value, are still numbers. */
static inline bool is_text_column(const ColumnStats *stats) {
    return 2 * stats->number_count < stats->value_count &&
           (stats->distinct_text_count > 1 || stats->distinct_count < 4);
}

/* Whether it holds texts of its own, nearly all different: identifiers, or free text. */
static inline bool has_distinct_texts(const ColumnStats *stats) {
    return is_text_column(stats) && 10 * stats->distinct_count >= 9 * stats->value_count &&
           4 * stats->shared_count < stats->value_count && !stats->has_quantities;
}

/* Whether it holds integers, nearly all different, that fill most of their range. */
static inline bool has_serial_numbers(const ColumnStats *stats) {
    return stats->number_count == stats->value_count && stats->is_integer &&
           10 * stats->distinct_count >= 9 * stats->value_count && stats->min >= 0 &&
           stats->max - stats->min <= 1.35 * (double)stats->distinct_count;
}

/* Whether its values are texts or integers, as those of a key are. */
static inline bool is_discrete(const ColumnStats *stats) {
    return stats->value_count && (stats->is_integer || is_text_column(stats));
}

#endif
