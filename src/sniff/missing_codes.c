#include "sniff/missing_codes.h"

#include <math.h>

enum { MIN_VALUE_COUNT = 6 };

/* Inserts `extreme` among the `count` most extreme; `sign` is 1 for the highest, -1 for the lowest.
 */
static void insert_extreme(Extreme *extremes, size_t *count, Extreme extreme, double sign) {
    size_t index = *count;
    *count += *count < MAX_EXTREMES;
    for (; index && sign * extremes[index - 1].value < sign * extreme.value; index--)
        if (index < MAX_EXTREMES)
            extremes[index] = extremes[index - 1];
    if (index < MAX_EXTREMES)
        extremes[index] = extreme;
}

static ValueRange get_value_range(const VariableProfile *profile) {
    if (profile->settings->analysis != ACCORD_KAPPA)
        return profile->range;
    ValueRange range = {.value_count = profile->rating_count};
    for (size_t i = 0; i < profile->category_count; i++) {
        const Category *category = &profile->categories[i];
        Extreme extreme = {category->value, category->origin};
        if (!isnan(category->value)) {
            insert_extreme(range.lowest, &range.lowest_count, extreme, -1);
            insert_extreme(range.highest, &range.highest_count, extreme, 1);
        }
    }
    return range;
}

bool has_code_form(double value) {
    double magnitude = fabs(value);
    if (magnitude != floor(magnitude))
        return magnitude == 99.9 || magnitude == 999.9 || magnitude == 99.99 || magnitude == 9.99;
    if (magnitude < 10 || magnitude > 1e9)
        return magnitude < 10 && (value >= 8 || value < 0);
    unsigned last_digit = (unsigned)magnitude % 10;
    unsigned rest = (unsigned)magnitude / 10;
    unsigned digit = rest % 10;
    while (rest % 10 == digit && rest)
        rest /= 10;
    return !rest && last_digit >= 5 && (digit == 9 || digit == last_digit);
}

/* How many of the lowest values are codes: negative ones below values that are not, or far below
 * the others, or a zero far below them. `max` is the highest value that is no code. */
static size_t count_low_codes(const ValueRange *range, double max) {
    size_t code_count = 0;
    for (size_t i = 0; i + 1 < range->lowest_count && range->lowest[i].value <= 0; i++) {
        double value = range->lowest[i].value;
        double next = range->lowest[i + 1].value;
        if (value != 0 && !has_code_form(value))
            break;
        bool is_symmetric = -range->lowest[0].value <= max && -range->lowest[0].value >= max / 4 &&
                            next <= 1 && value == -1;
        bool is_far = next - value >= max - next && max > next && next - value > 2;
        bool is_apart = value == -1 || value <= -9 || next - value > (max - next) / 6;
        if (value != 0 ? (next >= 0 && is_apart && !is_symmetric) || is_far
                       : is_far && range->value_count >= 10)
            code_count = i + 1;
    }
    return code_count;
}

/* How many of the highest values are codes. `min` is the lowest value that is none. */
static size_t count_high_codes(const ValueRange *range, double min, bool is_categorical) {
    size_t code_count = 0;
    for (size_t i = 0; i + 1 < range->highest_count; i++) {
        double value = range->highest[i].value;
        double next = range->highest[i + 1].value;
        /* Far above a short scale of consecutive grades, any number is out of place. */
        bool is_off_scale = is_categorical && i + 3 < range->highest_count && value >= 10 &&
                            range->highest[i + 3].value == next - 2 &&
                            value >= next + 2 * (next - min);
        if (value <= 0 || !(has_code_form(value) || is_off_scale))
            break;
        if (next > min && value - next >= next - min && value - next > 2)
            code_count = i + 1;
    }
    return code_count;
}

size_t find_missing_codes(const VariableProfile *profile, Extreme codes[2 * MAX_EXTREMES]) {
    ValueRange range = get_value_range(profile);
    if (!range.lowest_count || !range.highest_count || range.value_count < MIN_VALUE_COUNT)
        return 0;
    size_t low_count = count_low_codes(&range, range.highest[0].value);
    size_t high_count = count_high_codes(&range, range.lowest[low_count].value,
                                         profile->settings->analysis == ACCORD_KAPPA);
    low_count = count_low_codes(&range, range.highest[high_count].value);
    memcpy(codes, range.highest, high_count * sizeof *codes);
    memcpy(codes + high_count, range.lowest, low_count * sizeof *codes);
    return high_count + low_count;
}
