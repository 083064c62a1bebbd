/* MeasurementRows is a borrowed view of subjects' measurements, as a compressed sparse row matrix.
 * A unit is a cluster if there are clusters, else a row. */
#ifndef ACCORD_TALLY_MEASUREMENT_ROWS_H
#define ACCORD_TALLY_MEASUREMENT_ROWS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t row_count, rater_count;
    const uint32_t *bounds; /* 0, then where each row's values end */
    const uint32_t *raters; /* beside `values`; ascending within a row, equal for replicates */
    const double *values;
    const uint64_t *weights; /* by row: the subjects that it stands for; NULL for 1 each */
    const uint32_t *units;   /* by row; NULL if there are no clusters */
    size_t unit_count;
    bool is_subsample; /* the rows are only some of the subjects */
} MeasurementRows;

static inline size_t get_measurement_count(const MeasurementRows *rows, size_t row) {
    return rows->bounds[row + 1] - rows->bounds[row];
}

static inline uint64_t get_subject_weight(const MeasurementRows *rows, size_t row) {
    return rows->weights ? rows->weights[row] : 1;
}

static inline size_t get_measurement_unit(const MeasurementRows *rows, size_t row) {
    return rows->units ? rows->units[row] : row;
}

#endif
