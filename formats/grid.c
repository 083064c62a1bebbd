#include "formats/grid.h"

#include <stdlib.h>

void sheet_grid_free(SheetGrid *grid) {
    for (size_t i = 0; i < grid->active_merges.count; i++)
        free(grid->active_merges.items[i].anchor_text);
    free(grid->active_merges.items);
    free(grid->merges.items);
    row_clear(grid->row);
}

bool sheet_grid_add_merge(SheetGrid *grid, CellRange range) {
    if (range.last_line < range.first_line || range.last_column < range.first_column)
        return reader_refuse_damaged(grid->row->reader);
    return ARRAY_APPEND(grid->row->reader, &grid->merges, range);
}

static int compare_ranges(const void *first, const void *second) {
    const CellRange *a = first;
    const CellRange *b = second;
    if (a->first_line != b->first_line)
        return a->first_line < b->first_line ? -1 : 1;
    return (a->first_column > b->first_column) - (a->first_column < b->first_column);
}

void sheet_grid_sort_merges(SheetGrid *grid) {
    if (grid->merges.count > 1)
        qsort(grid->merges.items, grid->merges.count, sizeof(CellRange), compare_ranges);
}

void sheet_grid_hide_columns(SheetGrid *grid, uint64_t first_column, uint64_t count) {
    if (first_column >= ACCORD_MAX_COLUMNS)
        return;
    uint64_t available = ACCORD_MAX_COLUMNS - first_column;
    size_t end = (size_t)(first_column + (count < available ? count : available));
    memset(grid->is_hidden_column + first_column, true, end - (size_t)first_column);
    if (end > grid->hidden_column_end)
        grid->hidden_column_end = end;
}

bool sheet_grid_count_copies(SheetGrid *grid, uint64_t copy_count, uint64_t cell_count,
                             uint64_t byte_count) {
    ReaderState *reader = grid->row->reader;
    grid->copied_cell_count += copy_count * cell_count;
    if (grid->copied_cell_count > MAX_COPIED_CELLS)
        return reader_refuse_with_numbers(
            reader, "limit_exceeded",
            N_("By row {1}, the sheet repeats more than {2} filled cells. Clear the cells that are "
               "not data, or save the sheet as CSV."),
            grid->row->line, MAX_COPIED_CELLS);
    reader->uncompressed_bytes += copy_count * byte_count;
    return reader->uncompressed_bytes <= MAX_UNCOMPRESSED_BYTES || reader_refuse_large_file(reader);
}

static void expire_merges(SheetGrid *grid) {
    size_t kept_count = 0;
    for (size_t i = 0; i < grid->active_merges.count; i++) {
        ActiveMerge merge = grid->active_merges.items[i];
        if (merge.range.last_line < grid->row->line)
            free(merge.anchor_text);
        else
            grid->active_merges.items[kept_count++] = merge;
    }
    grid->active_merges.count = kept_count;
}

/* Starts the ranges that reach the current row. One that began on an empty row has no value. */
static bool activate_merges(SheetGrid *grid) {
    RowBuffer *row = grid->row;
    for (; grid->next_merge < grid->merges.count; grid->next_merge++) {
        ActiveMerge merge = {grid->merges.items[grid->next_merge], make_text_value("", 0), NULL};
        if (merge.range.first_line > row->line)
            return true;
        if (merge.range.last_line < row->line)
            continue;
        if (merge.range.first_line == row->line)
            merge.anchor = row_get_value(row, merge.range.first_column);
        if (merge.anchor.length > 0) {
            merge.anchor_text = malloc(merge.anchor.length);
            if (!merge.anchor_text)
                return reader_fail_allocation(row->reader);
            merge.anchor.text = memcpy(merge.anchor_text, merge.anchor.text, merge.anchor.length);
        }
        if (!ARRAY_APPEND(row->reader, &grid->active_merges, merge)) {
            free(merge.anchor_text);
            return false;
        }
    }
    grid->next_merge = grid->merges.count = 0;
    return true;
}

/* Sets to `value` the cells of the current row that `range` covers. */
static bool set_covered_cells(SheetGrid *grid, const CellRange *range, accord_value value) {
    RowBuffer *row = grid->row;
    uint64_t column = range->first_column + (range->first_line == row->line);
    uint64_t end = range->last_column + 1;
    if (is_empty_value(value) && end > row->column_count)
        end = row->column_count;
    /* At least one copy is counted, so that the limit also bounds the number of active ranges. */
    if (!sheet_grid_count_copies(grid, end > column ? end - column : 1, 1, value.length))
        return false;
    while (column < end && row_set_value(row, column, value))
        column++;
    return !row->reader->stopped;
}

static size_t count_values(const RowBuffer *row) {
    size_t count = 0;
    for (size_t column = 0; column < row->column_count; column++)
        count += !is_empty_value(row->values[column]);
    return count;
}

static bool apply_merges(SheetGrid *grid) {
    expire_merges(grid);
    if (!activate_merges(grid))
        return false;
    ActiveMerge *merges = grid->active_merges.items;
    size_t merge_count = grid->active_merges.count;
    /* A covered cell may still store what it held before the merge. */
    for (size_t i = 0; i < merge_count; i++)
        if (!set_covered_cells(grid, &merges[i].range, make_text_value("", 0)))
            return false;
    size_t value_count = merge_count > 0 ? count_values(grid->row) : 0;
    for (size_t i = 0; value_count > 0 && i < merge_count; i++) {
        const CellRange *range = &merges[i].range;
        bool is_banner = value_count == 1 && range->first_line == grid->row->line &&
                         range->last_column > range->first_column;
        if (is_banner)
            merges[i].anchor = make_text_value("", 0);
        if (!set_covered_cells(grid, range, merges[i].anchor))
            return false;
    }
    return true;
}

static bool refuse_hidden(RowBuffer *row, bool is_hidden_row, size_t column) {
    ReaderState *reader = row->reader;
    reader_refuse_with_numbers(
        reader, "hidden_cells",
        is_hidden_row ? N_("Row {1} is hidden or filtered out, but holds data. Choose with "
                           "{--hidden} whether to skip or include hidden rows and columns.")
                      : N_("Column {1} is hidden, but holds data. Choose with {--hidden} whether "
                           "to skip or include hidden rows and columns."),
        is_hidden_row ? row->line : column + 1, 0);
    accord_job_add_remedy(reader->job, "hidden", "skip");
    accord_job_add_remedy(reader->job, "hidden", "include");
    return false;
}

/* Skipped cells become empty, so that the other columns keep their positions. */
static bool apply_hidden_option(SheetGrid *grid, bool is_hidden_row) {
    RowBuffer *row = grid->row;
    const char *option = accord_job_get(row->reader->job, "hidden");
    if (option && strcmp(option, "include") == 0)
        return true;
    for (size_t column = 0; column < row->column_count; column++) {
        if (is_empty_value(row->values[column]) ||
            !(is_hidden_row || grid->is_hidden_column[column]))
            continue;
        if (!option || strcmp(option, "skip") != 0)
            return refuse_hidden(row, is_hidden_row, column);
        row->values[column] = make_text_value("", 0);
    }
    return true;
}

bool sheet_grid_push_row(SheetGrid *grid, uint64_t repeat_count, bool is_hidden) {
    RowBuffer *row = grid->row;
    if (row->column_count == 0 || row->reader->stopped)
        return !row->reader->stopped;
    bool has_merges = grid->merges.count > 0 || grid->active_merges.count > 0;
    bool has_hidden_cells = is_hidden || grid->hidden_column_end > 0;
    return (!has_merges || apply_merges(grid)) &&
           (!has_hidden_cells || apply_hidden_option(grid, is_hidden)) &&
           sheet_grid_count_copies(grid, repeat_count - 1, row->column_count, row->text.count) &&
           row_push(row, repeat_count);
}
