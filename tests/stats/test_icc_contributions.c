/* The contributions to an ICC, against the jackknife computed by its definition. */
#include "measurement_inputs.h"
#include "stats/icc_contributions.h"
#include "stats/linear.h"

enum { RATER_COUNT = 4 };

static Arena arena;

static void free_arena(void) {
    arena_free(&arena);
}

TestSuite(icc_contributions, .fini = free_arena);

/* Units interleave, and hold `row_count / unit_count` rows or one more. */
static MeasurementRows draw_rows(size_t row_count, size_t unit_count, double missing_probability) {
    double *values = allocate_matrix(&arena, row_count, RATER_COUNT);
    uint32_t *units = NEW(&arena, uint32_t, row_count);
    Random random = {row_count};
    for (size_t row = 0; row < row_count; row++) {
        double level = 1000 + 1.5 * random_normal(&random);
        units[row] = (uint32_t)(row % unit_count);
        for (size_t rater = 0; rater < RATER_COUNT; rater++)
            values[row * RATER_COUNT + rater] =
                rater != row % RATER_COUNT && random_uniform(&random) < missing_probability
                    ? NAN
                    : level + 0.7 * (double)rater + random_normal(&random);
    }
    MeasurementRows rows = make_rows(values, row_count, RATER_COUNT, 1, &arena);
    rows.units = unit_count < row_count ? units : NULL;
    rows.unit_count = unit_count;
    return rows;
}

/* `tolerance` bounds the norm of the errors, relative to that of the contributions. */
static void expect_jackknife(MeasurementRows rows, double tolerance) {
    size_t count = rows.unit_count;
    double *estimates = allocate_matrix(&arena, ACCORD_FORMS, count);
    double means[ACCORD_FORMS] = {0};
    for (size_t unit = 0; unit < count; unit++) {
        accord_icc_result result = analyze_rows(&rows, unit, (IccOptions){0}, &arena).result;
        for (size_t form = 0; form < ACCORD_FORMS; form++) {
            estimates[form * count + unit] = result.forms[form].estimate;
            means[form] += result.forms[form].estimate / (double)count;
        }
    }
    Anova anova = analyze_rows(&rows, SIZE_MAX, (IccOptions){0}, &arena).anova;
    double *errors = NEW(&arena, double, count);
    for (accord_form form = 0; form < ACCORD_FORMS; form++) {
        double *expected = estimates + form * count;
        cr_assert(compute_icc_contributions(&rows, &anova, form, NULL, errors));
        for (size_t unit = 0; unit < count; unit++) {
            expected[unit] = (1 - 1 / (double)count) * (means[form] - expected[unit]);
            errors[unit] -= expected[unit];
        }
        expect_within(sqrt(dot(errors, errors, count) / dot(expected, expected, count)), 0,
                      tolerance);
    }
}

Test(icc_contributions, downdating_complete_data_is_exact) {
    expect_jackknife(draw_rows(25, 25, 0), 1e-9);
    expect_jackknife(draw_rows(47, 9, 0), 1e-9);
}

Test(icc_contributions, few_units_with_missing_values_are_refitted) {
    expect_jackknife(draw_rows(47, 9, 0.25), 1e-5);
}

Test(icc_contributions, many_units_with_missing_values_are_linearized) {
    expect_jackknife(draw_rows(MAX_REFIT_UNITS + 1, MAX_REFIT_UNITS + 1, 0.25), 0.1);
    expect_jackknife(draw_rows(500, 200, 0.4), 0.1);
}

Test(icc_contributions, a_form_that_rests_on_one_subject_has_none) {
    MeasurementRows rows = make_rows((const double[]){3, 3, 3, 3, 3, 3, 7.1, 9.3}, 4, 2, 1, &arena);
    Anova anova = analyze_rows(&rows, SIZE_MAX, (IccOptions){0}, &arena).anova;
    double contributions[4];
    cr_assert(compute_icc_contributions(&rows, &anova, ACCORD_ICC2, NULL, contributions));
    expect_near(contributions[0], NAN);
}

static bool request_interruption(void *context) {
    (void)context;
    return true;
}

Test(icc_contributions, refitting_stops_when_interrupted) {
    MeasurementRows rows = draw_rows(20, 20, 0.25);
    Anova anova = analyze_rows(&rows, SIZE_MAX, (IccOptions){0}, &arena).anova;
    Runtime runtime = {.is_interrupted = request_interruption};
    double contributions[20];
    cr_expect_not(compute_icc_contributions(&rows, &anova, ACCORD_ICC2, &runtime, contributions));
}
