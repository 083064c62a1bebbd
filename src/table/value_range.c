#include "table/value_range.h"

#include "base/compiler.h"

#include <math.h>

enum { MEMO_BITS = 6 };

static double get_upper_threshold(const ValueRange *range) {
    return range->highest_count < MAX_EXTREMES ? -INFINITY : range->highest[MAX_EXTREMES - 1].value;
}

static double get_lower_threshold(const ValueRange *range) {
    return range->lowest_count < MAX_EXTREMES ? INFINITY : range->lowest[MAX_EXTREMES - 1].value;
}

bool may_extend_range(const ValueRange *range, double min, double max) {
    return max > get_upper_threshold(range) || min < get_lower_threshold(range);
}

/* Makes room for `value` among `extremes`, which descend once multiplied by `sign`. Returns its
 * slot, or NULL if it is already there or is not extreme enough. */
static Extreme *insert_extreme(Extreme *extremes, size_t *count, double sign, double value) {
    size_t index = 0;
    while (index < *count && sign * extremes[index].value > sign * value)
        index++;
    if (index == MAX_EXTREMES || (index < *count && extremes[index].value == value))
        return NULL;
    *count += *count < MAX_EXTREMES;
    memmove(extremes + index + 1, extremes + index, (*count - index - 1) * sizeof *extremes);
    return extremes + index;
}

void extend_range(ValueRange *range, const double *values, size_t count,
                  Origin (*get_origin)(const void *context, size_t index), const void *context) {
    /* On a short scale every value is an extreme, so those already tried are remembered. */
    uint64_t memo[1 << MEMO_BITS];
    memset(memo, 0xFF, sizeof memo);
    double upper = get_upper_threshold(range);
    double lower = get_lower_threshold(range);
    for (size_t index = 0; index < count; index++) {
        double value = values[index];
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        uint64_t *slot = &memo[(bits ^ bits >> 32) * 0x9E3779B97F4A7C15U >> (64 - MEMO_BITS)];
        if (!UNLIKELY(((value > upper) | (value < lower)) & (*slot != bits)))
            continue;
        *slot = bits;
        Extreme *slots[] = {insert_extreme(range->highest, &range->highest_count, 1, value),
                            insert_extreme(range->lowest, &range->lowest_count, -1, value)};
        for (size_t i = 0; i < LENGTH(slots); i++)
            if (slots[i])
                *slots[i] = (Extreme){value, get_origin(context, index)};
        upper = get_upper_threshold(range);
        lower = get_lower_threshold(range);
    }
}

double get_largest_magnitude(const ValueRange *range) {
    return range->highest_count ? fmax(range->highest->value, -range->lowest->value) : 0;
}
