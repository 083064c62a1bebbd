/* Replicated measurements. The variances come from lme4, for y ~ (1 | subject) + (1 | rater) +
 * (1 | subject:rater); the intervals from icc_reference.py. */
#include "measurement_inputs.h"
#include "stats/replicates.h"

enum { READING_COUNT = 2 * SKEWED_SUBJECT_COUNT * SKEWED_RATER_COUNT };

/* Fills `readings` by subject, rater and replicate, `error_scale` times some errors apart. */
static void fill_readings(double *readings, double error_scale) {
    static const double errors[] = {1, 0, -1, 0, 1, 0, 1, 0, 1, -1, 0, 0, 0, 1, -1, 2, 0, 0};
    for (size_t cell = 0; cell < LENGTH(skewed_values); cell++) {
        readings[2 * cell] = skewed_values[cell];
        readings[2 * cell + 1] = skewed_values[cell] + error_scale * errors[cell % LENGTH(errors)];
    }
}

static void remove_scattered_readings(double *readings) {
    for (size_t i = 0; i < READING_COUNT; i++)
        if (i % 7 == 3 || i % 11 < 2)
            readings[i] = NAN;
}

static ReplicateStatistics analyze_readings(const double *readings) {
    Arena arena = {0};
    MeasurementRows rows = make_rows(readings, SKEWED_SUBJECT_COUNT, SKEWED_RATER_COUNT, 2, &arena);
    ReplicateStatistics statistics;
    cr_assert(compute_replicates(&rows, (IccOptions){.level = 0.95}, NULL, &statistics));
    arena_free(&arena);
    return statistics;
}

static void expect_components(const double *readings, ReplicateVariances expected) {
    ReplicateVariances actual = analyze_readings(readings).variances;
    expect_within(actual.subjects, expected.subjects, 2e-5);
    expect_within(actual.raters, expected.raters, 2e-5);
    expect_within(actual.interaction, expected.interaction, expected.interaction > 0 ? 2e-5 : 0);
    expect_within(actual.error, expected.error, 2e-5);
}

Test(icc_replicates, balanced_data_give_the_intervals_of_the_four_mean_squares) {
    double readings[READING_COUNT];
    fill_readings(readings, 1);
    expect_components(readings, (ReplicateVariances){76.18688, 0.4356058, 3.300505, 1.0 / 3});
    ReplicateStatistics statistics = analyze_readings(readings);
    const accord_estimate expected[] = {{0.949294400831, NAN, 0.699093117609, 0.983144745117,
                                         0.590114160838, 0.999901546323, NAN, ACCORD_DEFINED},
                                        {0.995846640341, NAN, 0.990405376788, 0.998619752856,
                                         0.980470126997, 0.999993436614, NAN, ACCORD_DEFINED}};
    expect_same_estimate(statistics.inter, expected[0], 1e-5);
    expect_same_estimate(statistics.intra, expected[1], 1e-5);
    expect_within(statistics.within_rater.mdc.estimate, 1.959964 * sqrt(2.0 / 3), 1e-5);
    expect_within(statistics.between_raters.mdc.estimate,
                  1.959964 * sqrt(2 * (0.4356058 + 3.300505 + 1.0 / 3)), 1e-5);
}

Test(icc_replicates, missing_readings_and_cells_match_lme4_at_any_offset) {
    const ReplicateVariances expected = {63.81158062, 0.6146597674, 1.5476460716, 0.2619839568};
    double readings[READING_COUNT];
    fill_readings(readings, 1);
    remove_scattered_readings(readings);
    expect_components(readings, expected);
    for (size_t i = 0; i < READING_COUNT; i++)
        readings[i] += 1e9;
    expect_components(readings, expected);
}

Test(icc_replicates, one_rater_alone_may_read_twice) {
    double readings[READING_COUNT];
    fill_readings(readings, 1);
    for (size_t cell = 0; cell < LENGTH(skewed_values); cell++)
        if (cell % SKEWED_RATER_COUNT)
            readings[2 * cell + 1] = NAN;
    expect_components(readings,
                      (ReplicateVariances){75.00293286, 0.4671677105, 2.834346845, 0.6042876963});
}

Test(icc_replicates, the_interaction_may_be_exactly_zero) {
    double readings[READING_COUNT];
    fill_readings(readings, 1);
    for (size_t cell = 0; cell < LENGTH(skewed_values); cell++)
        readings[2 * cell + 1] += cell / SKEWED_RATER_COUNT % 2 ? 6 : -6;
    remove_scattered_readings(readings);
    expect_components(readings, (ReplicateVariances){86.58730021, 0.4223346131, 0, 13.58335489});
}

Test(icc_replicates, identical_replicates_give_the_icc_of_single_readings) {
    double readings[READING_COUNT];
    fill_readings(readings, 0);
    ReplicateStatistics statistics = analyze_readings(readings);
    accord_estimate single =
        icc_of((Measurements){SKEWED_SUBJECT_COUNT, SKEWED_RATER_COUNT, skewed_values})
            .forms[ACCORD_ICC2];
    expect_no_interval(statistics.intra, 1, ACCORD_NO_ERROR_VARIANCE);
    expect_near(statistics.inter.estimate, single.estimate);
    expect_calibrated(statistics.inter, single.calibrated_lower, single.calibrated_upper);
}

Test(icc_replicates, designs_that_cannot_be_fitted_give_a_reason) {
    double readings[READING_COUNT] = {0};
    expect_undefined(analyze_readings(readings).inter, ACCORD_NO_VARIATION);
    fill_readings(readings, NAN);
    expect_undefined(analyze_readings(readings).intra, ACCORD_NOT_ESTIMABLE);
    fill_readings(readings, 1);
    for (size_t i = 0; i < READING_COUNT; i++)
        if (i / 2 % SKEWED_RATER_COUNT != i / 6 % SKEWED_RATER_COUNT) /* one rater per subject */
            readings[i] = NAN;
    expect_undefined(analyze_readings(readings).inter, ACCORD_NOT_ESTIMABLE);
}
