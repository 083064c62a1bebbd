/* Arrow arrays as the cells of a RowBlock. Text stays in the array's buffers wherever it can. */
#ifndef ACCORD_ARROW_CELLS_H
#define ACCORD_ARROW_CELLS_H

#include "arrow/values.h"

/* Where the cells of one column go: row i at index i * `stride` of each array. */
typedef struct {
    Span *texts;
    double *numbers;
    CellBuffer *buffers;
    size_t stride;
} CellOutput;

/* Writes `row_count` rows of `array`, whose type is `type`, from `first_row` on, to `output`.
 * Every text has CELL_PADDING readable bytes. The cells of an unsupported type are empty. */
void read_cells(ColumnType type, const ArrowArray *array, size_t first_row, size_t row_count,
                CellOutput output);

/* Whether the cells of `type` can be stored numbers. */
bool has_numbers(ValueType type);

#endif
