#include "measurement_inputs.h"

const double skewed_values[] = {3, 4, 4, 5,  5,  7,  2, 4, 3, 6, 8, 7, 4,  4,  6,  9, 8, 12,
                                3, 5, 4, 31, 40, 33, 7, 6, 9, 5, 7, 7, 14, 13, 19, 4, 6, 5};

MeasurementRows make_rows(const double *values, size_t subject_count, size_t rater_count,
                          size_t replicate_count, Arena *arena) {
    size_t row_length = rater_count * replicate_count;
    uint32_t *bounds = NEW(arena, uint32_t, subject_count + 1);
    uint32_t *raters = NEW(arena, uint32_t, subject_count * row_length);
    double *present = NEW(arena, double, subject_count *row_length);
    cr_assert(!arena->failed);
    uint32_t count = 0;
    for (size_t i = 0; i < subject_count * row_length; i++) {
        if (!isnan(values[i])) {
            raters[count] = (uint32_t)(i % row_length / replicate_count);
            present[count++] = values[i];
        }
        bounds[i / row_length + 1] = count;
    }
    return (MeasurementRows){.row_count = subject_count,
                             .rater_count = rater_count,
                             .bounds = bounds,
                             .raters = raters,
                             .values = present,
                             .unit_count = subject_count};
}

IccAnalysis analyze_rows(const MeasurementRows *rows, size_t excluded_unit, IccOptions options,
                         Arena *arena) {
    IccAnalysis analysis;
    options.level = 0.95;
    accord_measures *measures = measures_from_rows(rows, excluded_unit);
    cr_assert_eq(fit_anova(measures, options.has_anonymous_raters, arena, &analysis.anova),
                 ACCORD_OK);
    accord_measures_free(measures);
    cr_assert(compute_icc(&analysis.anova, rows, options, &analysis.result, &analysis.details));
    return analysis;
}
