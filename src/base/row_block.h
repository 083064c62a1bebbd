/* Rows of cells, as every input format produces them.
 *
 * A RowBlock is a rectangle of consecutive rows. A cell is a text or, in formats that store them,
 * a number. A RowSink is what a format hands its blocks to. */
#ifndef ACCORD_BASE_ROW_BLOCK_H
#define ACCORD_BASE_ROW_BLOCK_H

#include "base/text.h"

#include <math.h>

enum {
    CELL_PADDING = 16,      /* bytes readable from the start of every cell, even an empty one */
    TRAILER_ROW_COUNT = 32, /* the last rows of an input, which may be notes or totals */
};

typedef struct {
    const Span *cells; /* row by row; beside a stored number, its value label or nothing */
    size_t row_count, column_count;
    uint64_t line; /* of the first row, from 1 */
    /* By row, how many lines it lies past `line` plus its index; NULL for none. */
    const int32_t *extra_lines;
    /* Beside `cells`: a stored number, or NaN for a text. NULL if all cells are text. */
    const double *numbers;
} RowBlock;

/* The text of an empty cell, with CELL_PADDING. */
static inline Span get_empty_cell_text(void) {
    static const char padding[CELL_PADDING];
    return (Span){padding, 0};
}

static inline const Span *get_block_row(const RowBlock *block, size_t row) {
    return block->cells + row * block->column_count;
}

/* The stored number at `row` and `column`, or NaN. */
static inline double get_block_number(const RowBlock *block, size_t row, size_t column) {
    return block->numbers ? block->numbers[row * block->column_count + column] : NAN;
}

static inline uint64_t get_block_line(const RowBlock *block, size_t row) {
    return block->line + row + (uint64_t)(block->extra_lines ? block->extra_lines[row] : 0);
}

/* The rows of `block` from index `row` on. */
static inline RowBlock slice_block(RowBlock block, size_t row) {
    block.cells = get_block_row(&block, row);
    block.row_count -= row;
    block.line += row;
    block.extra_lines = block.extra_lines ? block.extra_lines + row : NULL;
    block.numbers = block.numbers ? block.numbers + row * block.column_count : NULL;
    return block;
}

/* Takes a block, borrowed for the call. Returning false stops the producer. */
typedef struct {
    void *context;
    bool (*consume)(void *context, const RowBlock *block);
} BlockConsumer;

/* Hands `consumer` the rows of the chunk at `chunk_index`, in blocks of about 1,000 cells, with
 * their lines in the whole input. It runs on any thread, and returns false if memory runs out. */
typedef bool (*ChunkProducer)(void *producer, size_t chunk_index, BlockConsumer consumer);

/* Each function that takes rows returns false once the job has failed. */
typedef struct {
    void *context;
    /* Takes the next rows, which it copies: these cells need no padding. */
    bool (*push_block)(void *context, const RowBlock *block);
    /* Whether the schema is known, which push_chunks requires. */
    bool (*is_decoding)(void *context);
    /* Takes the next rows as `chunk_count` chunks of about 30,000 cells, produced and decoded in
     * parallel. The last TRAILER_ROW_COUNT rows of the input must go through push_block. */
    bool (*push_chunks)(void *context, ChunkProducer produce, void *producer, size_t chunk_count);
} RowSink;

#endif
