/* An Accumulator fills the tally of a Dataset, from batches as they stream by or from rows that a
 * Table retained. There is one for categories and one for measurements. A function that returns
 * false has recorded a diagnostic. */
#ifndef ACCORD_ANALYSIS_ACCUMULATOR_H
#define ACCORD_ANALYSIS_ACCUMULATOR_H

#include "analysis/method.h"
#include "table/variable.h"

/* One variable's share of a batch, with a subject per row. */
typedef struct {
    const Variable *variable;
    const FieldGroup *group;
    ValueColumns *values; /* the accumulator may overwrite them */
    size_t row_count;
    const uint64_t *row_weights; /* NULL for 1 each */
} BatchSlice;

typedef struct {
    /* Creates the tally for the dataset's raters. */
    bool (*create)(Dataset *dataset, const Settings *settings, Diagnostic *diagnostic);
    bool (*add_batch)(Dataset *dataset, const BatchSlice *slice, Diagnostic *diagnostic);
    /* In place of batches. `rows` must outlive the dataset, which already has its categories. */
    bool (*add_rows)(Dataset *dataset, const Settings *settings, const SubjectRatings *rows,
                     Diagnostic *diagnostic);
    /* Ends the tally, and counts the subjects that it uses among the `subject_count` seen. If
     * `categories` is not NULL, adds to their rating_count. */
    bool (*close)(Dataset *dataset, uint64_t subject_count, Category *categories,
                  Diagnostic *diagnostic);
} Accumulator;

extern const Accumulator category_accumulator, measurement_accumulator;

/* Turns the `status` of a tally into a diagnostic. Returns whether it is ACCORD_OK. */
bool check_tally_status(accord_status status, Diagnostic *diagnostic);

#endif
