/* A PackedTable counts named patterns while few are possible.
 *
 * A pattern's code is a number with one digit per rater. The code indexes an array of counts, so
 * nothing is hashed and a pattern takes eight bytes. A code is decoded through two lookup tables,
 * one for each half of the raters. */
#ifndef ACCORD_TALLY_PACKED_H
#define ACCORD_TALLY_PACKED_H

#include "tally/patterns.h"

enum {
    MAX_PACKED_RATERS = 21,
    HALF_CAPACITY = 12, /* entries, for half of those raters */
};

/* The dimensions that fix the radix and the number of digits of a code. */
typedef struct {
    size_t rater_count, category_count;
    bool has_missing; /* the digit 0 is a missing rating */
} Packing;

/* The entries of each code that half of the digits can form. */
typedef struct {
    size_t rater_count, code_count;
    Entry *entries; /* `rater_count` per code */
    uint8_t *lengths;
} DecodeTable;

typedef struct {
    Packing packing;
    uint32_t strides[MAX_PACKED_RATERS]; /* the weight of each rater's digit */
    uint32_t *subject_counts;            /* by code; their sum must fit in 32 bits too */
    Uint32Vector codes;                  /* in order of first appearance */
    DecodeTable low, high;
    Uint32Vector terms; /* scratch: by rater and label, its term in a row's code */
} PackedTable;

/* Storage for the entries of a decoded pattern. */
typedef struct {
    Entry entries[2 * HALF_CAPACITY];
} PatternBuffer;

/* Rows of one label per rater. */
typedef struct {
    const uint16_t *labels;
    size_t row_count;
    const uint16_t *categories; /* by label: its category, or NO_CATEGORY */
    size_t label_count;
    const uint64_t *row_weights; /* subjects by row; NULL for one each */
} LabelRows;

/* Returns how many codes `packing` has, or 0 if they are too many to pack. */
size_t count_packing_codes(Packing packing);
/* Returns an empty table for `packing`, or NULL if memory runs out. */
PackedTable *packed_new(Packing packing);
void packed_free(PackedTable *packed);

/* Adds the named `pattern` to `packed`. Returns false if memory runs out. */
bool packed_add_pattern(PackedTable *packed, Pattern pattern);
/* Adds `rows` from index `*next_row` on, advancing it, and adds their subjects to `*total`. Stops
 * before a row that has a missing rating with no digit for it, or that would take `*total` past 32
 * bits. Returns false if memory runs out. */
bool packed_add_rows(PackedTable *packed, const LabelRows *rows, size_t *next_row, uint64_t *total);
/* Replaces each category c in `packed` by new_indices[c]. The table is then read-only. */
void packed_renumber(PackedTable *packed, const uint16_t *new_indices);
/* As pattern_add_totals for every pattern of `packed`. Returns false if memory runs out. */
bool packed_add_totals(const PackedTable *packed, size_t category_count, double *totals);

static inline size_t decode_half(const DecodeTable *half, uint32_t code, Entry *out) {
    memcpy(out, half->entries + code * half->rater_count, HALF_CAPACITY * sizeof *out);
    return half->lengths[code];
}

/* The pattern at index `id` of `packed`, with its entries in `buffer`. */
static inline Pattern packed_get_pattern(const PackedTable *packed, size_t id,
                                         PatternBuffer *buffer) {
    enum { PREFETCH_DISTANCE = 16 };
    const uint32_t *codes = packed->codes.items;
    if (id + PREFETCH_DISTANCE < packed->codes.count)
        __builtin_prefetch(&packed->subject_counts[codes[id + PREFETCH_DISTANCE]]);
    uint32_t code = codes[id];
    uint32_t low_count = (uint32_t)packed->low.code_count;
    size_t length = decode_half(&packed->low, code % low_count, buffer->entries);
    length += decode_half(&packed->high, code / low_count, buffer->entries + length);
    return (Pattern){buffer->entries, length, packed->subject_counts[code]};
}

#endif
