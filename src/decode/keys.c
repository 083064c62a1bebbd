/* Cells as the keys of a batch, and as the other texts that it keeps as written. */
#include "decode/columns.h"

#include "base/compiler.h"
#include "table/table.h"

/* The InlineKey of up to eight visible ASCII characters, which need no check; else 0. */
static inline InlineKey make_plain_key(uint64_t bytes, uint64_t length) {
    uint64_t unused_bits = -length * 8 & 63;
    uint64_t faults = (((bytes - REPEAT_BYTE('!')) | bytes) & REPEAT_BYTE(0x80)) << unused_bits |
                      (length - 1) / sizeof bytes;
    return pack_inline_key(bytes << unused_bits >> unused_bits, length) &
           ~make_nonzero_mask(faults);
}

/* Returns whether all the cells were plain. The second loop takes a vector at a time. */
static HOT_LOOP bool make_plain_keys(const RowBlock *block, size_t column, InlineKey *restrict keys,
                                     uint64_t *restrict lengths) {
    const Span *cells = block->cells + column;
    const size_t row_count = block->row_count;
    const size_t stride = block->column_count;
#pragma GCC unroll 4
    for (size_t row = 0; row < row_count; row++) {
        memcpy(&keys[row], cells[row * stride].text, sizeof *keys);
        lengths[row] = cells[row * stride].length;
    }
    uint64_t all = UINT64_MAX;
    for (size_t row = 0; row < row_count; row++) {
        keys[row] = make_plain_key(keys[row], lengths[row]);
        all &= make_nonzero_mask(keys[row]);
    }
    return all;
}

static bool set_missing_key_error(const BatchPlan *plan, KeyKind kind, SourceLocation location,
                                  Diagnostic *error) {
    ShortText column = format_column_reference(plan, location.column - 1);
    (void)SET_INPUT_ERROR(
        error, CODE_MISSING_KEY, location,
        kind <= KEY_RATER && plan->schema->layout == LAYOUT_LONG
            ? N_("This cell is empty. With one rating per row, every row must name its subject and "
                 "its rater.")
            : N_("This cell of column “{1}” is empty, so the ratings on its row cannot be "
                 "assigned. Fill it, or leave out such rows with {--where}."),
        column.text);
    Buffer condition = {0};
    buffer_printf(&condition, "%s!=", column.text);
    ADD_REMEDY(error, {"where", arena_take_buffer(&error->arena, &condition)});
    return false;
}

/* Appends one part of a composite key. A slash that stands alone in a part is doubled, so that two
 * keys never read alike. */
static void append_key_part(Buffer *key, Span part, bool is_first) {
    buffer_append_string(key, is_first ? "" : " / ");
    for (size_t i = 0; i < part.length; i++) {
        buffer_append(key, part.text + i, 1);
        if (part.text[i] == '/' && (!i || part.text[i - 1] == ' '))
            buffer_append(key, "/", 1);
    }
}

/* The text of a row's key, trimmed and with CELL_PADDING. *empty_column receives a column whose
 * cell is empty, if there is one. */
static inline Span get_key_text(Decoder *decoder, const RowBlock *block, size_t row,
                                const ColumnList *columns, size_t *empty_column) {
    Buffer *key = &decoder->text_scratch;
    key->size = 0;
    for (size_t i = 0; i < columns->count; i++) {
        ShortText storage;
        CellValue cell = get_cell(block, row, columns->items[i]);
        Span part = span_trim(spell_cell(cell, 0, &storage));
        *empty_column = part.length ? *empty_column : columns->items[i];
        if (columns->count > 1)
            append_key_part(key, strip_zero_fraction(part), !i);
        else if (cell.text.length)
            return part;
        else
            buffer_append(key, part.text, part.length);
    }
    return view_buffer(key);
}

/* Whether `cell` is longer than an InlineKey, and is visible ASCII with spaces only inside. */
static inline bool is_long_plain_key(Span cell) {
    uint64_t word;
    uint64_t faults = 0;
    if (cell.length <= sizeof word || cell.text[0] == ' ' || cell.text[cell.length - 1] == ' ')
        return false;
    for (size_t offset = 0; offset < cell.length; offset += sizeof word) {
        memcpy(&word,
               cell.text +
                   (offset + sizeof word < cell.length ? offset : cell.length - sizeof word),
               sizeof word);
        faults |= (word - REPEAT_BYTE(' ')) | word;
    }
    return !(faults & REPEAT_BYTE(0x80));
}

size_t decode_keys(Decoder *decoder, const RowBlock *block, KeyKind kind, Diagnostic *error) {
    const BatchPlan *plan = decoder->plan;
    const ColumnList *columns = &plan->schema->key_columns[kind];
    KeyList *list = &decoder->batch.keys[kind];
    InlineKey *keys = VECTOR_TAIL(list->words, block->row_count);
    uint64_t *lengths = VECTOR_TAIL(decoder->word_scratch, block->row_count);
    if (!keys || !lengths)
        return set_memory_error(error);
    size_t row = make_plain_keys(block, columns->items[0], keys, lengths) && columns->count == 1
                     ? block->row_count
                     : 0;
    for (; row < block->row_count; row++) {
        if (keys[row] && columns->count == 1)
            continue;
        size_t empty_column = NO_COLUMN;
        Span text = get_block_row(block, row)[columns->items[0]];
        const bool is_plain = columns->count == 1 && is_long_plain_key(text);
        text = is_plain ? text : get_key_text(decoder, block, row, columns, &empty_column);
        SourceLocation location = {get_block_line(block, row),
                                   (empty_column == NO_COLUMN ? columns->items[0] : empty_column) +
                                       1};
        keys[row] = make_inline_key(text);
        if ((empty_column != NO_COLUMN && !plan->is_streaming &&
             !set_missing_key_error(plan, kind, location, error)) ||
            (!is_plain && !check_encoding(text, location, error)) ||
            (is_hashed_key(keys[row]) && !span_list_add(&list->hashed, text) &&
             !set_memory_error(error)))
            break;
    }
    list->words.count += row;
    return row;
}

static inline uint64_t mix_word(uint64_t hash, uint64_t word) {
    uint64_t low_bits = word & REPEAT_BYTE(0x7F);
    uint64_t capitals = (low_bits + REPEAT_BYTE(0x80 - 'A')) &
                        ~(low_bits + REPEAT_BYTE(0x7F - 'Z')) & ~word & REPEAT_BYTE(0x80);
    hash = (hash ^ (word | capitals >> 2)) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

/* A hash of `text`, which has CELL_PADDING and is not empty, that ignores ASCII case. */
static inline uint64_t hash_identifier(Span text) {
    uint64_t hash = text.length * 0xD6E8FEB86659FD93U;
    uint64_t word;
    size_t offset = 0;
    for (; offset + sizeof word < text.length; offset += sizeof word) {
        memcpy(&word, text.text + offset, sizeof word);
        hash = mix_word(hash, word);
    }
    /* The last word overlaps the one before, or is cut to the length. */
    memcpy(&word, text.text + (offset ? text.length - sizeof word : 0), sizeof word);
    hash = mix_word(hash, offset ? word : word & UINT64_MAX >> (64 - 8 * text.length)) *
           0xD6E8FEB86659FD93U;
    return hash ^ hash >> 29;
}

/* Whether `cell` needs no trimming, and does not end in ".0". */
static inline bool is_trimmed(Span cell) {
    return cell.length && is_visible_ascii(cell.text[0]) &&
           is_visible_ascii(cell.text[cell.length - 1]) &&
           (cell.length < 3 || cell.text[cell.length - 2] != '.');
}

/* Hashes the cells of `column` from `row` on, while they are trimmed. Returns where it stops. */
static HOT_LOOP size_t hash_trimmed_cells(const RowBlock *block, size_t column, size_t row,
                                          uint64_t *restrict hashes) {
    const size_t stride = block->column_count;
    const Span *cell = block->cells + row * stride + column;
    for (size_t end = block->row_count; row < end && is_trimmed(*cell); row++, cell += stride)
        hashes[row] = hash_identifier(*cell);
    return row;
}

size_t decode_subject_hashes(Decoder *decoder, const RowBlock *block, Diagnostic *error) {
    const ColumnList *columns = &decoder->plan->schema->key_columns[KEY_SUBJECT];
    uint64_t *hashes = VECTOR_TAIL(decoder->batch.subject_hashes, block->row_count);
    if (!hashes)
        return set_memory_error(error);
    for (size_t row = 0; row < block->row_count; row++) {
        row = columns->count == 1 ? hash_trimmed_cells(block, columns->items[0], row, hashes) : row;
        if (row == block->row_count)
            break;
        size_t empty_column = NO_COLUMN;
        Span text = get_key_text(decoder, block, row, columns, &empty_column);
        hashes[row] = empty_column == NO_COLUMN && text.length
                          ? hash_identifier(strip_zero_fraction(text))
                          : 0;
    }
    decoder->batch.subject_hashes.count += block->row_count;
    return block->row_count;
}

size_t decode_texts(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                    ValueColumns *values) {
    for (size_t row = 0; row < block->row_count; row++)
        for (size_t i = 0; i < group->field_count; i++)
            if (!key_list_add(&values->texts, encode_cell(get_cell(block, row, group->columns[i]),
                                                          &decoder->text_scratch)))
                return set_memory_error(&values->error);
    return block->row_count;
}

size_t decode_kept_texts(Decoder *decoder, const RowBlock *block, Diagnostic *error) {
    const ColumnList *columns = &decoder->plan->schema->kept_columns;
    for (size_t row = 0; row < block->row_count; row++) {
        for (const size_t *column = columns->items; column < columns->items + columns->count;
             column++) {
            ShortText storage;
            Span text = *column < block->column_count
                            ? span_trim(spell_cell(get_cell(block, row, *column), 0, &storage))
                            : make_span("");
            if (!check_encoding(text, (SourceLocation){get_block_line(block, row), *column + 1},
                                error))
                return row;
            if (!span_list_add(&decoder->batch.kept_texts, text))
                return set_memory_error(error);
        }
    }
    return block->row_count;
}
