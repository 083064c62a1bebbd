/* A RowStore holds copies of rows of any length, and gives them back as RowBlocks. */
#ifndef ACCORD_TABLE_ROW_STORE_H
#define ACCORD_TABLE_ROW_STORE_H

#include "base/row_block.h"
#include "base/span_list.h"

typedef struct {
    size_t first_cell, cell_count;
    uint64_t line;
} StoredRow;

typedef struct {
    VECTOR(StoredRow) rows;
    SpanList texts;       /* by cell */
    DoubleVector numbers; /* by cell */
    bool has_numbers;
} RowStore;

/* The arrays behind a block that row_store_get_block builds. */
typedef struct {
    SpanVector cells;
    DoubleVector numbers;
    VECTOR(int32_t) extra_lines;
} BlockStorage;

/* Copies the row at index `row` of `block`. Returns false if memory runs out. */
bool row_store_append(RowStore *store, const RowBlock *block, size_t row);

/* Fills `block` with one row or more of `store`, from index `first` and before `end`. Rows shorter
 * than `min_column_count` get empty cells. The block lasts until `store` or `storage` changes.
 * Returns false if memory runs out. */
bool row_store_get_block(const RowStore *store, size_t first, size_t end, size_t min_column_count,
                         BlockStorage *storage, RowBlock *block);

/* Removes the first `row_count` rows. */
void row_store_remove_rows(RowStore *store, size_t row_count);

/* The bytes that the rows of `store` take. */
size_t row_store_measure(const RowStore *store);

void row_store_free(RowStore *store);
void block_storage_free(BlockStorage *storage);

#endif
