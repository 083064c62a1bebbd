#include "sniff/column_stats.h"

#include "sniff/missing_codes.h"

/* Sums of the numbers of a column, about the first of them. */
typedef struct {
    double count, origin, sum, square_sum, min, max;
} Moments;

static void add_to_moments(Moments *moments, double value) {
    if (moments->count++ == 0)
        moments->origin = moments->min = moments->max = value;
    moments->sum += value - moments->origin;
    moments->square_sum += (value - moments->origin) * (value - moments->origin);
    moments->min = value < moments->min ? value : moments->min;
    moments->max = value > moments->max ? value : moments->max;
}

static void store_moments(ColumnStats *stats, Moments moments) {
    if (moments.count == 0)
        return;
    double mean = moments.sum / moments.count;
    stats->mean = moments.origin + mean;
    stats->deviation = sqrt(fmax(0, moments.square_sum / moments.count - mean * mean));
    stats->min = moments.min;
    stats->max = moments.max;
}

/* A code for a missing value would make its column look unlike the others. check_variable asks
 * about the code itself. */
static void exclude_missing_codes(const Sniffer *sniffer, size_t column, ColumnStats *stats) {
    bool has_high_code = stats->max > 9 && has_code_form(stats->max);
    bool has_low_code = stats->min < 0 && has_code_form(stats->min);
    Moments moments = {0};
    for (size_t row = sniffer->first_row;
         (has_high_code || has_low_code) && row < get_row_count(sniffer); row++) {
        double value = get_number(sniffer, row, column);
        if (!isnan(value) && !((value < 0 || value > 9) && has_code_form(value)))
            add_to_moments(&moments, value);
    }
    double range = moments.max - moments.min;
    if (moments.count > 0 && (stats->max - moments.max > range || moments.min - stats->min > range))
        store_moments(stats, moments);
}

/* `frequencies` is by label, and is zero before and after the call. */
static ColumnStats compute_stats(const Sniffer *sniffer, size_t column, uint32_t *frequencies) {
    const SampleTable *sample = sniffer->sample;
    ColumnStats stats = {.is_integer = true, .is_sorted = true, .min = INFINITY, .max = -INFINITY};
    Moments moments = {0};
    uint32_t previous_label = NO_ID;
    for (size_t row = sniffer->first_row; row < sample->rows.count; row++) {
        const Token *token = get_value(sniffer, row, column);
        if (!token)
            continue;
        uint32_t frequency = frequencies[token->label]++;
        stats.value_count++;
        stats.distinct_count += !frequency;
        stats.equal_pair_count += frequency;
        if (token->kind == TOKEN_TEXT) {
            Span text = get_token_text(sample, token);
            stats.has_quantities |= stats.value_count <= 3 && is_quantity(text);
            stats.text_length += text.length;
            stats.distinct_text_count += !frequency;
            stats.is_sorted &= !frequency || token->label == previous_label;
            previous_label = token->label;
            continue;
        }
        double value = token->value;
        stats.is_sorted &= !stats.number_count++ || value >= moments.max;
        add_to_moments(&moments, value);
        stats.is_integer = stats.is_integer && value == floor(value);
        stats.has_value_labels |= get_stored_number(sample, row, column).text != 0;
    }
    for (size_t row = sniffer->first_row; row < sample->rows.count; row++)
        frequencies[get_token(sample, row, column)->label] = 0;
    store_moments(&stats, moments);
    exclude_missing_codes(sniffer, column, &stats);
    return stats;
}

void count_shared_values(Sniffer *sniffer, ColumnList columns) {
    uint32_t *owners = clear_label_scratch(sniffer);
    for (size_t i = 0; i < columns.count; i++) {
        for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
            const Token *token = get_value(sniffer, row, columns.items[i]);
            if (token)
                record_owner(&owners[token->label], i);
        }
    }
    for (size_t i = 0; i < columns.count; i++) {
        size_t shared_count = 0;
        for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
            const Token *token = get_value(sniffer, row, columns.items[i]);
            shared_count += token && owners[token->label] == SEVERAL_OWNERS;
        }
        sniffer->stats[columns.items[i]].shared_count = shared_count;
    }
}

void compute_column_stats(Sniffer *sniffer) {
    uint32_t *frequencies = clear_label_scratch(sniffer);
    bool has_text = false;
    sniffer->data_row_count = 0;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++)
        sniffer->data_row_count += !get_sample_row(sniffer->sample, row)->is_ignored;
    for (size_t i = 0; i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        sniffer->stats[column] = compute_stats(sniffer, column, frequencies);
        has_text |= is_text_column(&sniffer->stats[column]);
    }
    if (has_text)
        count_shared_values(sniffer, sniffer->columns);
}

/* Empties the hash table of rows: pairs of a hash and 1 + the last row that had it. */
static bool clear_row_hashes(Sniffer *sniffer) {
    size_t capacity = 16;
    while (capacity < 2 * sniffer->data_row_count)
        capacity *= 2;
    sniffer->row_hashes.count = 0;
    return VECTOR_EXTEND(sniffer->row_hashes, 2 * capacity);
}

/* Adds `row` to that table. Returns 1 + the previous row with its labels in `columns`, or 0. */
static size_t index_row(Sniffer *sniffer, size_t row, ColumnList columns) {
    uint64_t *slots = sniffer->row_hashes.items;
    const size_t mask = sniffer->row_hashes.count / 2 - 1;
    uint64_t hash = 1;
    for (size_t i = 0; i < columns.count; i++) {
        hash =
            (hash + get_token(sniffer->sample, row, columns.items[i])->label) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    size_t slot = (size_t)(hash >> 32) & mask;
    while (slots[2 * slot + 1] && slots[2 * slot] != hash)
        slot = (slot + 1) & mask;
    const size_t previous = (size_t)slots[2 * slot + 1];
    slots[2 * slot] = hash;
    slots[2 * slot + 1] = row + 1;
    return previous;
}

size_t count_repeated_rows(Sniffer *sniffer, ColumnList columns, size_t limit) {
    size_t repeat_count = 0;
    if (!clear_row_hashes(sniffer))
        return 0;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer) && repeat_count <= limit;
         row++)
        if (!get_sample_row(sniffer->sample, row)->is_ignored)
            repeat_count += index_row(sniffer, row, columns) != 0;
    return repeat_count;
}

bool is_determined_by(const Sniffer *sniffer, size_t column, size_t key) {
    uint32_t *labels = clear_label_scratch(sniffer); /* by label of `key`, plus 1 */
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        const Token *group = get_value(sniffer, row, key);
        const Token *token = get_value(sniffer, row, column);
        if (group && token) {
            record_owner(&labels[group->label], token->label);
            if (labels[group->label] == SEVERAL_OWNERS)
                return false;
        }
    }
    return true;
}

/* Sums over pairs of values, each centred on the mean of its column. */
typedef struct {
    const ColumnStats *first, *second;
    double pair_count, equal_count, number_count, x, y, xx, yy, xy;
} PairSums;

static bool is_in_range(const Token *token, const ColumnStats *stats) {
    return token->kind == TOKEN_NUMBER && token->value >= stats->min && token->value <= stats->max;
}

static void add_pair(PairSums *sums, const Token *first, const Token *second) {
    if (!first || !second)
        return;
    sums->pair_count++;
    sums->equal_count += first->label == second->label;
    if (!is_in_range(first, sums->first) || !is_in_range(second, sums->second))
        return;
    double x = first->value - sums->first->mean;
    double y = second->value - sums->second->mean;
    sums->number_count++;
    sums->x += x;
    sums->y += y;
    sums->xx += x * x;
    sums->yy += y * y;
    sums->xy += x * y;
}

static double compute_association(const PairSums *sums) {
    if (sums->pair_count == 0)
        return 0;
    if (2 * sums->number_count > sums->pair_count) {
        double xx = sums->xx - sums->x * sums->x / sums->number_count;
        double yy = sums->yy - sums->y * sums->y / sums->number_count;
        double xy = sums->xy - sums->x * sums->y / sums->number_count;
        return xx > 0 && yy > 0 ? xy / sqrt(xx * yy) : 0;
    }
    double chance = sqrt(get_match_probability(sums->first) * get_match_probability(sums->second));
    return chance < 1 ? fmax(0, (sums->equal_count / sums->pair_count - chance) / (1 - chance)) : 0;
}

double measure_association(const Sniffer *sniffer, size_t first, size_t second) {
    PairSums sums = {.first = &sniffer->stats[first], .second = &sniffer->stats[second]};
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++)
        add_pair(&sums, get_value(sniffer, row, first), get_value(sniffer, row, second));
    return fabs(compute_association(&sums));
}

double measure_association_within(Sniffer *sniffer, size_t column, ColumnList keys) {
    PairSums sums = {.first = &sniffer->stats[column], .second = &sniffer->stats[column]};
    if (!clear_row_hashes(sniffer))
        return 0;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        size_t previous =
            get_value(sniffer, row, keys.items[0]) ? index_row(sniffer, row, keys) : 0;
        if (previous)
            add_pair(&sums, get_value(sniffer, previous - 1, column),
                     get_value(sniffer, row, column));
    }
    return compute_association(&sums);
}

bool share_scale(const Sniffer *sniffer, size_t first, size_t second) {
    const ColumnStats *a = &sniffer->stats[first];
    const ColumnStats *b = &sniffer->stats[second];
    if (!a->value_count || !b->value_count || is_text_column(a) != is_text_column(b))
        return false;
    if (!is_text_column(a)) {
        double smaller = fmin(a->deviation, b->deviation);
        double larger = fmax(a->deviation, b->deviation);
        if (smaller == 0)
            return a->min <= b->max && b->min <= a->max;
        return larger <= 3 * smaller && fabs(a->mean - b->mean) <= 1.5 * (smaller + larger);
    }
    uint32_t *is_used = clear_label_scratch(sniffer);
    size_t shared_count = 0;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++)
        is_used[get_token(sniffer->sample, row, first)->label] = true;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        const Token *token = get_value(sniffer, row, second);
        shared_count += token && is_used[token->label];
    }
    return 2 * shared_count >= b->value_count;
}

double get_rounding_error(const SampleTable *sample, const Token *token) {
    Span text = span_trim(get_token_text(sample, token));
    double unit = 1;
    size_t end = text.length;
    for (; end && is_digit(text.text[end - 1]); end--)
        unit /= 10;
    bool has_separator = end && strchr(".,", text.text[end - 1]);
    bool has_fraction = token->value != floor(token->value);
    if (!has_separator) /* an integer, or a number with an exponent */
        unit = has_fraction ? 0 : 1;
    return unit / 2 + 1e-9 * fabs(token->value);
}
