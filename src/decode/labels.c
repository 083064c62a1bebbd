/* Cells as the labels of a batch. */
#include "decode/columns.h"

#include "base/compiler.h"

#include <stdlib.h>

/* Labels past MAX_LABELS cannot fit the categories anyway. */
enum { MAX_LABELS = 30000, NO_LABEL = UINT16_MAX };
enum {
    CACHE_BITS = 10,
    SHORT_LENGTH = 16,
    SLOT_COUNT = (1 << CACHE_BITS) + SHORT_LENGTH + 1,
    NUMBER_BITS = 8
};
_Static_assert((int)SHORT_LENGTH <= (int)CELL_PADDING, "a short key is read whole");

/* A short label padded with zeros, or the two ends of a long one. */
typedef struct {
    uint64_t head, tail;
} CacheKey;

/* A stored number with its value label, which is short or empty. */
typedef struct {
    uint64_t bits;
    CacheKey key;
    uint16_t length, label;
} NumberSlot;

/* Labels are first sought in direct-mapped tables, which take one probe. */
typedef struct LabelCache {
    uint64_t heads[SLOT_COUNT], tails[SLOT_COUNT];
    NumberSlot numbers[1 << NUMBER_BITS];
    uint16_t labels[SLOT_COUNT];
    uint16_t by_byte[2][UINT8_MAX + 1]; /* by length and first byte */
    size_t max_length;
} LabelCache;

/* `cell` is no longer than `max_length`, which is 8 or SHORT_LENGTH. */
static inline CacheKey make_short_key(Span cell, size_t max_length) {
    static const unsigned char window[2 * SHORT_LENGTH] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                           255, 255, 255, 255, 255, 255, 255, 255};
    CacheKey key;
    CacheKey mask;
    memcpy(&key, cell.text, sizeof key);
    memcpy(&mask, window + SHORT_LENGTH - cell.length, sizeof mask);
    return (CacheKey){key.head & mask.head,
                      max_length > sizeof key.head ? key.tail & mask.tail : 0};
}

static CacheKey make_key(Span cell) {
    if (cell.length <= SHORT_LENGTH)
        return make_short_key(cell, SHORT_LENGTH);
    CacheKey key;
    memcpy(&key.head, cell.text, sizeof key.head);
    memcpy(&key.tail, cell.text + cell.length - sizeof key.tail, sizeof key.tail);
    return key;
}

/* One key has another slot for each length, so a slot need not hold the length. */
static inline size_t get_slot(CacheKey key, size_t length) {
    return (size_t)((key.head + 3 * key.tail) * 0x9E3779B97F4A7C15U >> (64 - CACHE_BITS)) + length;
}

static inline size_t get_number_slot(uint64_t bits) {
    return (size_t)((bits ^ bits >> 40) * 0x9E3779B97F4A7C15U >> (64 - NUMBER_BITS));
}

static inline uint32_t probe_slot(const LabelCache *cache, size_t slot, CacheKey key) {
    if (UNLIKELY(cache->heads[slot] != key.head) || UNLIKELY(cache->tails[slot] != key.tail))
        return NO_LABEL;
    return cache->labels[slot];
}

static inline uint32_t find_short_label(const LabelCache *cache, Span cell, size_t max_length) {
    if (UNLIKELY(cell.length > max_length))
        return NO_LABEL;
    if (max_length == 1)
        return cache->by_byte[cell.length][(uint8_t)cell.text[0]];
    CacheKey key = make_short_key(cell, max_length);
    return probe_slot(cache, get_slot(key, cell.length), key);
}

static inline uint32_t find_number_label(const LabelCache *cache, uint64_t bits, Span text) {
    const NumberSlot *slot = &cache->numbers[get_number_slot(bits)];
    if (UNLIKELY((slot->bits ^ bits) | (slot->length ^ text.length)))
        return NO_LABEL;
    if (!text.length)
        return slot->label;
    CacheKey key = make_short_key(text, SHORT_LENGTH);
    return key.head == slot->key.head && key.tail == slot->key.tail ? slot->label : NO_LABEL;
}

/* These add a label to the batch if it is new, and cache it. They return NO_ID if memory runs out.
 */

static uint32_t add_text_label(Decoder *decoder, Span cell) {
    LabelCache *cache = decoder->label_cache;
    Dictionary *labels = &decoder->batch.labels;
    CacheKey key = make_key(cell);
    size_t slot = get_slot(key, cell.length <= SHORT_LENGTH ? cell.length : SHORT_LENGTH + 1);
    uint32_t label = probe_slot(cache, slot, key);
    if (label == NO_LABEL ||
        (cell.length > SHORT_LENGTH && !span_equals(dictionary_get_key(labels, label), cell)))
        label = dictionary_add(labels, cell);
    if (label >= MAX_LABELS)
        return label;
    if (cache->labels[slot] == NO_LABEL) {
        cache->heads[slot] = key.head;
        cache->tails[slot] = key.tail;
        cache->labels[slot] = (uint16_t)label;
        cache->max_length = cell.length > cache->max_length ? cell.length : cache->max_length;
    }
    if (cell.length <= 1)
        cache->by_byte[cell.length][(uint8_t)cell.text[0]] = (uint16_t)label;
    return label;
}

static uint32_t add_number_label(Decoder *decoder, CellValue cell) {
    uint32_t label =
        dictionary_add(&decoder->batch.labels, encode_cell(cell, &decoder->text_scratch));
    uint64_t bits;
    memcpy(&bits, &cell.number, sizeof bits);
    if (label < MAX_LABELS && cell.text.length <= SHORT_LENGTH)
        decoder->label_cache->numbers[get_number_slot(bits)] =
            (NumberSlot){bits, make_key(cell.text), (uint16_t)cell.text.length, (uint16_t)label};
    return label;
}

/* These write NO_LABEL where the cache has no answer, and return whether it had them all. */

static inline bool read_text_column(const LabelCache *cache, const RowBlock *block, size_t column,
                                    size_t max_length, uint16_t *out, size_t step) {
    uint32_t seen = 0;
    const size_t stride = block->column_count;
    const Span *cells = block->cells + column;
#pragma GCC unroll 4
    for (size_t row = 0, row_count = block->row_count; row < row_count; row++) {
        uint32_t label = find_short_label(cache, cells[row * stride], max_length);
        out[row * step] = (uint16_t)label;
        seen |= label;
    }
    return seen != NO_LABEL;
}

static inline bool read_mixed_column(const LabelCache *cache, const RowBlock *block, size_t column,
                                     uint16_t *out, size_t step) {
    uint32_t seen = 0;
    const size_t stride = block->column_count;
    const Span *cells = block->cells + column;
    const double *numbers = block->numbers + column;
    for (size_t row = 0, row_count = block->row_count; row < row_count; row++) {
        uint64_t bits;
        memcpy(&bits, &numbers[row * stride], sizeof bits);
        uint32_t label = isnan(numbers[row * stride])
                             ? find_short_label(cache, cells[row * stride], SHORT_LENGTH)
                             : find_number_label(cache, bits, cells[row * stride]);
        out[row * step] = (uint16_t)label;
        seen |= label;
    }
    return seen != NO_LABEL;
}

/* The shorter the labels, the less of a cell is looked at. */
static inline bool read_cached_column(const LabelCache *cache, const RowBlock *block, size_t column,
                                      uint16_t *out, size_t step) {
    if (block->numbers)
        return read_mixed_column(cache, block, column, out, step);
    if (cache->max_length <= 1)
        return read_text_column(cache, block, column, 1, out, step);
    if (cache->max_length <= sizeof(uint64_t))
        return read_text_column(cache, block, column, sizeof(uint64_t), out, step);
    return read_text_column(cache, block, column, SHORT_LENGTH, out, step);
}

static HOT_LOOP bool read_cached_group(const LabelCache *cache, const RowBlock *block,
                                       const FieldGroup *group, uint16_t *out) {
    enum { MIN_COLUMN_ROWS = 4 }; /* a block of very long rows has fewer */
    const size_t field_count = group->field_count;
    bool is_complete = true;
    if (block->numbers || block->row_count >= MIN_COLUMN_ROWS) {
        for (size_t i = 0; i < field_count; i++)
            is_complete &=
                read_cached_column(cache, block, group->columns[i], out + i, field_count);
        return is_complete;
    }
    for (size_t row = 0; row < block->row_count; row++) {
        for (size_t i = 0; i < field_count; i++, out++) {
            *out = (uint16_t)find_short_label(cache, get_block_row(block, row)[group->columns[i]],
                                              SHORT_LENGTH);
            is_complete &= *out != NO_LABEL;
        }
    }
    return is_complete;
}

static size_t read_rows(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                        uint16_t *out, Diagnostic *error) {
    const size_t field_count = group->field_count;
    const bool is_complete = read_cached_group(decoder->label_cache, block, group, out);
    for (size_t row = 0; !is_complete && row < block->row_count; row++) {
        for (size_t i = 0; i < field_count; i++, out++) {
            if (*out != NO_LABEL)
                continue;
            CellValue cell = get_cell(block, row, group->columns[i]);
            uint32_t label = isnan(cell.number) ? add_text_label(decoder, cell.text)
                                                : add_number_label(decoder, cell);
            *out = (uint16_t)label;
            if (label == NO_ID)
                set_memory_error(error);
            if (label < MAX_LABELS)
                continue;
            (void)SET_INPUT_ERROR(
                error, CODE_LIMIT_EXCEEDED,
                ((SourceLocation){get_block_line(block, row), group->columns[i] + 1}),
                N_("The ratings have more than {1} different spellings, the limit. Check "
                   "{--columns}."),
                COUNT_ARGUMENT(MAX_LABELS));
            return row;
        }
    }
    return block->row_count;
}

size_t decode_labels(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                     ValueColumns *values) {
    enum { WARM_UP_CELLS = 100 }; /* they fill a fresh cache, for the rest of the block to use */
    const size_t field_count = group->field_count;
    uint16_t *out = VECTOR_TAIL(values->labels, block->row_count * field_count);
    decoder->label_cache = decoder->label_cache ? decoder->label_cache : malloc(sizeof(LabelCache));
    if (!out || !decoder->label_cache)
        return set_memory_error(&values->error);
    size_t row_count = 0;
    if (!decoder->is_label_cache_valid) {
        memset(decoder->label_cache, 0xFF, sizeof(LabelCache)); /* NO_LABEL in every slot */
        decoder->label_cache->max_length = 0;
        decoder->is_label_cache_valid = true;
        RowBlock first = *block;
        if (first.row_count > WARM_UP_CELLS / field_count)
            first.row_count = WARM_UP_CELLS / field_count;
        row_count = read_rows(decoder, &first, group, out, &values->error);
    }
    RowBlock rest = slice_block(*block, row_count);
    if (!values->error.status)
        row_count +=
            read_rows(decoder, &rest, group, out + row_count * field_count, &values->error);
    values->labels.count += row_count * field_count;
    return row_count;
}
