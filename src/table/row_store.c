#include "table/row_store.h"

enum { BLOCK_CELL_COUNT = 1024 };

bool row_store_append(RowStore *store, const RowBlock *block, size_t row) {
    const Span *cells = get_block_row(block, row);
    const size_t cell_count = block->column_count;
    size_t length = 0;
    for (size_t i = 0; i < cell_count; i++)
        length += cells[i].length;
    double *numbers = VECTOR_TAIL(store->numbers, cell_count);
    if (!numbers || !span_list_reserve(&store->texts, cell_count, length) ||
        !VECTOR_PUSH(store->rows,
                     (StoredRow){store->numbers.count, cell_count, get_block_line(block, row)}))
        return false;
    for (size_t i = 0; i < cell_count; i++) {
        if (cells[i].length)
            memcpy(store->texts.bytes.data + store->texts.bytes.size, cells[i].text,
                   cells[i].length);
        span_list_commit(&store->texts, cells[i].length);
        numbers[i] = get_block_number(block, row, i);
        store->has_numbers |= !isnan(numbers[i]);
    }
    store->numbers.count += cell_count;
    return true;
}

static size_t count_columns(const StoredRow *row, size_t min_column_count) {
    return row->cell_count > min_column_count ? row->cell_count : min_column_count;
}

bool row_store_get_block(const RowStore *store, size_t first, size_t end, size_t min_column_count,
                         BlockStorage *storage, RowBlock *block) {
    const StoredRow *rows = store->rows.items + first;
    const size_t column_count = count_columns(rows, min_column_count);
    size_t row_count = 1;
    while (first + row_count < end && row_count * column_count < BLOCK_CELL_COUNT &&
           count_columns(rows + row_count, min_column_count) == column_count &&
           rows[row_count].line - rows->line < INT32_MAX)
        row_count++;

    Span *cells = VECTOR_TAIL(storage->cells, row_count * column_count);
    double *numbers = VECTOR_TAIL(storage->numbers, row_count * column_count);
    int32_t *extra_lines = VECTOR_TAIL(storage->extra_lines, row_count);
    if (!cells || !numbers || !extra_lines)
        return false;
    *block = (RowBlock){cells,      row_count, column_count,
                        rows->line, NULL,      store->has_numbers ? numbers : NULL};
    for (size_t row = 0; row < row_count; row++, cells += column_count, numbers += column_count) {
        const StoredRow stored = rows[row];
        for (size_t i = 0; i < column_count; i++) {
            bool is_stored = i < stored.cell_count;
            cells[i] = is_stored ? span_list_get(&store->texts, stored.first_cell + i)
                                 : (Span){store->texts.bytes.data, 0};
            numbers[i] = is_stored ? store->numbers.items[stored.first_cell + i] : NAN;
        }
        extra_lines[row] = (int32_t)(stored.line - rows->line) - (int32_t)row;
        block->extra_lines = extra_lines[row] ? extra_lines : block->extra_lines;
    }
    return true;
}

void row_store_remove_rows(RowStore *store, size_t row_count) {
    if (!row_count)
        return;
    size_t cell_count = row_count < store->rows.count ? store->rows.items[row_count].first_cell
                                                      : store->numbers.count;
    store->rows.count -= row_count;
    for (size_t row = 0; row < store->rows.count; row++) {
        store->rows.items[row] = store->rows.items[row + row_count];
        store->rows.items[row].first_cell -= cell_count;
    }
    store->numbers.count -= cell_count;
    memmove(store->numbers.items, store->numbers.items + cell_count,
            store->numbers.count * sizeof(double));
    span_list_remove_first(&store->texts, cell_count);
}

size_t row_store_measure(const RowStore *store) {
    return store->texts.bytes.size + store->numbers.count * (sizeof(double) + sizeof(uint32_t)) +
           store->rows.count * sizeof(StoredRow);
}

void row_store_free(RowStore *store) {
    VECTOR_FREE(store->rows);
    span_list_free(&store->texts);
    VECTOR_FREE(store->numbers);
}

void block_storage_free(BlockStorage *storage) {
    VECTOR_FREE(storage->cells);
    VECTOR_FREE(storage->numbers);
    VECTOR_FREE(storage->extra_lines);
}
