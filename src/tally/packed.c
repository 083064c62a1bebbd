#include "tally/packed.h"

#include "base/compiler.h"

#include <stdlib.h>

enum {
    MAX_CODES = 1 << MAX_PACKED_RATERS,
    INVALID_TERM = MAX_CODES, /* a term that makes the code of its row invalid */
};

static uint32_t get_radix(Packing packing) {
    size_t radix = packing.category_count + packing.has_missing;
    return radix < 2 ? 2 : (uint32_t)radix;
}

size_t count_packing_codes(Packing packing) {
    uint64_t size = 1;
    for (size_t rater = 0; rater < packing.rater_count && size <= MAX_CODES; rater++)
        size *= get_radix(packing);
    return size <= MAX_CODES ? (size_t)size : 0;
}

static bool build_decode_table(Packing packing, size_t first, size_t end, DecodeTable *half) {
    packing.rater_count = half->rater_count = end - first;
    half->code_count = count_packing_codes(packing);
    half->entries =
        calloc(half->code_count * half->rater_count + HALF_CAPACITY, sizeof *half->entries);
    half->lengths = calloc(half->code_count + 1, sizeof *half->lengths);
    if (!half->entries || !half->lengths)
        return false;
    uint32_t radix = get_radix(packing);
    for (uint32_t code = 0; code < half->code_count; code++) {
        Entry *entries = half->entries + code * half->rater_count;
        uint32_t digits = code;
        for (size_t rater = first; rater < end; rater++, digits /= radix) {
            uint32_t category = digits % radix - packing.has_missing;
            if (category < packing.category_count)
                entries[half->lengths[code]++] = make_entry(rater, category);
        }
    }
    return true;
}

PackedTable *packed_new(Packing packing) {
    PackedTable *packed = calloc(1, sizeof *packed);
    if (!packed)
        return NULL;
    packed->packing = packing;
    for (size_t rater = 0; rater < packing.rater_count; rater++)
        packed->strides[rater] = rater ? packed->strides[rater - 1] * get_radix(packing) : 1;
    /* Zeroed by writing: a fresh page that is read before it is written faults twice. */
    Uint32Vector table = {0};
    bool is_built = VECTOR_EXTEND(table, count_packing_codes(packing));
    packed->subject_counts = table.items;
    if (is_built && build_decode_table(packing, 0, packing.rater_count / 2, &packed->low) &&
        build_decode_table(packing, packing.rater_count / 2, packing.rater_count, &packed->high))
        return packed;
    packed_free(packed);
    return NULL;
}

void packed_free(PackedTable *packed) {
    if (!packed)
        return;
    free(packed->subject_counts);
    VECTOR_FREE(packed->codes);
    free(packed->low.entries);
    free(packed->low.lengths);
    free(packed->high.entries);
    free(packed->high.lengths);
    VECTOR_FREE(packed->terms);
    free(packed);
}

static inline uint32_t get_term(const PackedTable *packed, size_t rater, size_t category) {
    return (uint32_t)(category + packed->packing.has_missing) * packed->strides[rater];
}

/* Adds `weight` to counts[code], appends a new `code` at `end`, and returns the new end. New and
 * known patterns alternate at random, so it has no branch. */
static inline uint32_t *count_code(uint32_t *counts, uint32_t *end, uint32_t code,
                                   uint32_t weight) {
    uint32_t previous = counts[code];
    counts[code] = previous + weight;
    *end = code;
    return end + ((previous == 0) & (weight != 0));
}

bool packed_add_pattern(PackedTable *packed, Pattern pattern) {
    uint32_t *end = VECTOR_TAIL(packed->codes, 1);
    if (!end)
        return false;
    uint32_t code = 0;
    for (size_t i = 0; i < pattern.length; i++)
        code += get_term(packed, get_entry_rater(pattern.entries[i]),
                         get_entry_category(pattern.entries[i]));
    end = count_code(packed->subject_counts, end, code, (uint32_t)pattern.subject_count);
    packed->codes.count = (size_t)(end - packed->codes.items);
    return true;
}

/* Fills packed->terms for the labels of `rows`. */
static bool compute_terms(PackedTable *packed, const LabelRows *rows) {
    uint32_t *terms = VECTOR_TAIL(packed->terms, packed->packing.rater_count * rows->label_count);
    uint32_t missing_term = packed->packing.has_missing ? 0 : INVALID_TERM;
    for (size_t rater = 0; terms && rater < packed->packing.rater_count; rater++)
        for (size_t label = 0; label < rows->label_count; label++)
            terms[rater * rows->label_count + label] =
                rows->categories[label] == NO_CATEGORY
                    ? missing_term
                    : get_term(packed, rater, rows->categories[label]);
    return terms;
}

enum {
    BATCH_ROWS = 256,     /* rows whose counts are prefetched together */
    CACHED_COUNTS = 4096, /* counts that fit in the first-level cache */
};

static inline void encode_rows(const LabelRows *rows, size_t first, size_t count,
                               size_t rater_count, const uint32_t *terms,
                               uint32_t *restrict codes) {
    const uint16_t *labels = rows->labels + first * rater_count;
    /* Two raters at a time; with an odd number, the first initialises the sums. */
    for (size_t row = 0; row < count; row++)
        codes[row] = rater_count % 2 ? terms[labels[row * rater_count]] : 0;
    for (size_t rater = rater_count % 2; rater < rater_count; rater += 2) {
        const uint32_t *own = terms + rater * rows->label_count;
        const uint32_t *others = own + rows->label_count;
        const uint16_t *pair = labels + rater;
#pragma GCC unroll 4
        for (size_t row = 0; row < count; row++, pair += rater_count)
            codes[row] += own[pair[0]] + others[pair[1]];
    }
}

/* Counts the `count` rows of `codes`, up to the first that does not fit. Returns their number. */
static inline size_t count_rows(PackedTable *packed, const uint32_t *codes,
                                const uint64_t *row_weights, size_t count, uint64_t *total) {
    const uint32_t unrated_code =
        packed->packing.has_missing ? 0 : INVALID_TERM * (uint32_t)packed->packing.rater_count;
    uint32_t *counts = packed->subject_counts;
    uint32_t *end = packed->codes.items + packed->codes.count;
    uint32_t needs_checks = 0;
    for (size_t row = 0; row < count; row++)
        needs_checks |= codes[row] >= INVALID_TERM || codes[row] == unrated_code;
    for (size_t row = 0;
         packed->high.code_count * packed->low.code_count > CACHED_COUNTS && row < count; row++)
        __builtin_prefetch(&counts[codes[row] < INVALID_TERM ? codes[row] : 0], 1);
    size_t row = 0;
    if (!needs_checks && !row_weights && *total + count <= UINT32_MAX) {
        for (; row < count; row++)
            end = count_code(counts, end, codes[row], 1);
        *total += count;
    }
    for (; row < count; row++) {
        uint64_t weight = (row_weights ? row_weights[row] : 1) * (codes[row] != unrated_code);
        uint32_t code = weight ? codes[row] : 0;
        if (UNLIKELY(code >= INVALID_TERM || *total + weight > UINT32_MAX))
            break;
        *total += weight;
        end = count_code(counts, end, code, (uint32_t)weight);
    }
    packed->codes.count = (size_t)(end - packed->codes.items);
    return row;
}

static HOT_LOOP size_t add_batch(PackedTable *packed, const LabelRows *rows, size_t first,
                                 size_t count, uint64_t *total) {
    const size_t rater_count = packed->packing.rater_count;
    uint32_t codes[BATCH_ROWS];
    prefetch_bytes(rows->labels + (first + count) * rater_count,
                   count * rater_count * sizeof *rows->labels);
    encode_rows(rows, first, count, rater_count, packed->terms.items, codes);
    return count_rows(packed, codes, rows->row_weights ? rows->row_weights + first : NULL, count,
                      total);
}

bool packed_add_rows(PackedTable *packed, const LabelRows *rows, size_t *next_row,
                     uint64_t *total) {
    if (!compute_terms(packed, rows) ||
        !VECTOR_RESERVE(packed->codes, rows->row_count - *next_row + 1))
        return false;
    for (size_t end = *next_row; *next_row == end && end < rows->row_count;) {
        end = rows->row_count - *next_row < BATCH_ROWS ? rows->row_count : *next_row + BATCH_ROWS;
        *next_row += add_batch(packed, rows, *next_row, end - *next_row, total);
    }
    return true;
}

void packed_renumber(PackedTable *packed, const uint16_t *new_indices) {
    entries_renumber(packed->low.entries, packed->low.code_count * packed->low.rater_count,
                     new_indices);
    entries_renumber(packed->high.entries, packed->high.code_count * packed->high.rater_count,
                     new_indices);
}

static void add_half_totals(const DecodeTable *half, const uint32_t *subject_counts,
                            size_t category_count, double *totals) {
    for (size_t code = 0; code < half->code_count; code++) {
        Pattern part = {half->entries + code * half->rater_count, half->lengths[code],
                        subject_counts[code]};
        if (part.subject_count) /* an unused code may name a category that renumbering has dropped
                                 */
            pattern_add_totals(part, category_count, totals);
    }
}

/* The halves are far fewer than the patterns, so the subjects are first summed by half. */
bool packed_add_totals(const PackedTable *packed, size_t category_count, double *totals) {
    const size_t low_count = packed->low.code_count;
    uint32_t *by_low = calloc(low_count + packed->high.code_count, sizeof *by_low);
    if (!by_low)
        return false;
    uint32_t *by_high = by_low + low_count;
    for (size_t high = 0; high < packed->high.code_count; high++) {
        const uint32_t *subject_counts = packed->subject_counts + high * low_count;
        uint32_t sum = 0;
        for (size_t low = 0; low < low_count; low++) {
            by_low[low] += subject_counts[low];
            sum += subject_counts[low];
        }
        by_high[high] = sum;
    }
    add_half_totals(&packed->low, by_low, category_count, totals);
    add_half_totals(&packed->high, by_high, category_count, totals);
    free(by_low);
    return true;
}
