#include "analysis/accumulator.h"

#include "tally/measures.h"
#include "tally/pairs.h"

#include <stdlib.h>

enum { DENSE_BLOCK_VALUES = 2048 };

static bool create_tally(Dataset *dataset, const Settings *settings, Diagnostic *diagnostic) {
    const size_t rater_count = dataset->raters.count;
    dataset->sample.column_count =
        rater_count < MAX_SAMPLE_COLUMNS ? rater_count : MAX_SAMPLE_COLUMNS;
    if (settings->analysis == ACCORD_ICC) {
        dataset->measures = accord_measures_new(rater_count);
    } else if (rater_count <= ACCORD_MAX_METHODS) {
        dataset->pairs = accord_pairs_new(rater_count, settings->ratio);
    } else {
        (void)SET_INPUT_ERROR(diagnostic, CODE_LIMIT_EXCEEDED, NO_LOCATION,
                              N_("There are {1} methods to compare, and the limit is {2}. Choose "
                                 "some with {--columns}."),
                              COUNT_ARGUMENT(rater_count), COUNT_ARGUMENT(ACCORD_MAX_METHODS));
        ADD_REMEDY(diagnostic, {"command", "icc"});
    }
    return dataset->measures || dataset->pairs || set_memory_error(diagnostic);
}

/* The tally of pairs takes its own logarithms. */
static void apply_scale(const Settings *settings, double *values, size_t count) {
    for (size_t i = 0; settings->ratio && settings->analysis == ACCORD_ICC && i < count; i++)
        values[i] = log(values[i]);
}

static bool add_dense_rows(Dataset *dataset, const Settings *settings, double *values,
                           size_t row_count, const uint64_t *row_weights, Diagnostic *diagnostic) {
    apply_scale(settings, values, row_count * dataset->raters.count);
    sample_offer_rows(&dataset->sample, values, row_count, dataset->raters.count, row_weights);
    return check_tally_status(
        dataset->measures ? measures_add_rows(dataset->measures, values, row_count, row_weights)
                          : pairs_add_rows(dataset->pairs, values, row_count, row_weights),
        diagnostic);
}

static bool add_batch(Dataset *dataset, const BatchSlice *slice, Diagnostic *diagnostic) {
    return add_dense_rows(dataset, &slice->variable->settings, slice->values->numbers.items,
                          slice->row_count, slice->row_weights, diagnostic);
}

/* With many raters, each subject has few of them; a figure then draws them all alike. */
static bool add_sparse_rows(Dataset *dataset, const Settings *settings, const SubjectRatings *rows,
                            Diagnostic *diagnostic) {
    uint32_t *raters = malloc(rows->rater_count * sizeof *raters);
    double *values = malloc(rows->rater_count * sizeof *values);
    accord_status status = raters && values ? ACCORD_OK : ACCORD_NO_MEMORY;
    for (size_t subject = 0; !status && subject < rows->subject_count; subject++) {
        const size_t start = rows->bounds[subject];
        const size_t count = rows->bounds[subject + 1] - start;
        for (size_t i = 0; i < count; i++) {
            raters[i] = (uint32_t)get_entry_rater(rows->entries[start + i]);
            values[i] = rows->values[start + i];
        }
        apply_scale(settings, values, count);
        double *sampled = sample_offer_row(&dataset->sample);
        for (size_t i = 0; sampled && i < MAX_SAMPLE_COLUMNS; i++)
            sampled[i] = i < count ? values[i] : NAN;
        status = measures_add_sparse_row(dataset->measures, raters, values, count, 1);
    }
    free(raters);
    free(values);
    return check_tally_status(status, diagnostic);
}

static bool add_rows(Dataset *dataset, const Settings *settings, const SubjectRatings *rows,
                     Diagnostic *diagnostic) {
    const size_t rater_count = rows->rater_count;
    if (rater_count > MAX_SAMPLE_COLUMNS)
        return add_sparse_rows(dataset, settings, rows, diagnostic);
    double values[DENSE_BLOCK_VALUES];
    for (size_t subject = 0; subject < rows->subject_count;) {
        size_t row_count = 0;
        memset(values, 0xFF, sizeof values); /* NaN */
        for (; subject < rows->subject_count && row_count < DENSE_BLOCK_VALUES / rater_count;
             subject++, row_count++)
            for (size_t i = rows->bounds[subject]; i < rows->bounds[subject + 1]; i++)
                values[row_count * rater_count + get_entry_rater(rows->entries[i])] =
                    rows->values[i];
        if (!add_dense_rows(dataset, settings, values, row_count, NULL, diagnostic))
            return false;
    }
    return true;
}

static bool close_tally(Dataset *dataset, uint64_t subject_count, Category *categories,
                        Diagnostic *diagnostic) {
    (void)categories;
    dataset->left_out_count = subject_count - (dataset->measures ? dataset->measures->subject_count
                                                                 : dataset->pairs->subject_count);
    return !dataset->sample.values.failed || set_memory_error(diagnostic);
}

const Accumulator measurement_accumulator = {create_tally, add_batch, add_rows, close_tally};
