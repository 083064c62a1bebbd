/* Invented measurements, and their analysis through the internal interface of the ICC. */
#ifndef ACCORD_TESTS_STATS_MEASUREMENT_INPUTS_H
#define ACCORD_TESTS_STATS_MEASUREMENT_INPUTS_H

#include "inputs.h"
#include "stats/icc.h"

enum { SKEWED_SUBJECT_COUNT = 12, SKEWED_RATER_COUNT = 3 };
extern const double skewed_values[SKEWED_SUBJECT_COUNT * SKEWED_RATER_COUNT];

/* The rows of `values`, a table by subject, rater and replicate in which NaN is missing. They are
 * allocated from `arena`. */
MeasurementRows make_rows(const double *values, size_t subject_count, size_t rater_count,
                          size_t replicate_count, Arena *arena);

typedef struct {
    Anova anova;
    accord_icc_result result;
    IccDetails details;
} IccAnalysis;

/* Analyses `rows` at 95%, but for `excluded_unit`, which may be SIZE_MAX; then only `anova` and the
 * estimates are meaningful. */
IccAnalysis analyze_rows(const MeasurementRows *rows, size_t excluded_unit, IccOptions options,
                         Arena *arena);

#define expect_calibrated(estimate, lower, upper)                                                  \
    (expect_within((estimate).calibrated_lower, lower, 1e-8),                                      \
     expect_within((estimate).calibrated_upper, upper, 1e-8))

#endif
