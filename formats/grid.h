/* What lies between the stored cells of a sheet and the job: merged ranges, and hidden rows and
 * columns. Both workbook formats fill `row`, then call sheet_grid_push_row.
 *
 * The top left cell of a merged range is its anchor, and the others are covered. Each covered cell
 * takes the anchor's value, with two exceptions. A banner, an anchor that spans several columns
 * and is the only value of its row, is not copied. A row whose only values would be copies merely
 * extends the row above, and is dropped. */
#ifndef ACCORD_FORMATS_GRID_H
#define ACCORD_FORMATS_GRID_H

#include "formats/row.h"

/* Inclusive bounds. Lines count from 1 and columns from 0. */
typedef struct {
    uint64_t first_line, last_line, first_column, last_column;
} CellRange;

typedef struct {
    CellRange range;
    accord_value anchor;
    char *anchor_text; /* owned */
} ActiveMerge;

/* Initialise `row`, and the rest to zero. */
typedef struct {
    RowBuffer *row;
    ARRAY_OF(CellRange) merges; /* by first line; those before `next_merge` have started */
    size_t next_merge;
    ARRAY_OF(ActiveMerge) active_merges;
    uint64_t copied_cell_count; /* by merges and repeats, towards MAX_COPIED_CELLS */
    size_t hidden_column_end;   /* one past the last hidden column */
    bool is_hidden_column[ACCORD_MAX_COLUMNS];
} SheetGrid;

void sheet_grid_free(SheetGrid *grid);

/* Declares the merged `range`, before its first row is pushed. Returns false on failure. */
bool sheet_grid_add_merge(SheetGrid *grid, CellRange range);

/* Call this after sheet_grid_add_merge if ranges were not added in the order of their first lines.
 */
void sheet_grid_sort_merges(SheetGrid *grid);

/* Declares as hidden `count` columns from `first_column` (from 0). */
void sheet_grid_hide_columns(SheetGrid *grid, uint64_t first_column, uint64_t count);

/* Counts `copy_count` copies of `cell_count` cells and `byte_count` bytes of text against the
 * limits. Call it before making the copies. Returns false past a limit. */
bool sheet_grid_count_copies(SheetGrid *grid, uint64_t copy_count, uint64_t cell_count,
                             uint64_t byte_count);

/* Applies the merged ranges and the job's "hidden" option to the row of `grid`, then calls
 * row_push with `repeat_count`. `is_hidden` describes the row. Returns false on failure. */
bool sheet_grid_push_row(SheetGrid *grid, uint64_t repeat_count, bool is_hidden);

#endif
