/* Effective degrees of freedom and measurement error. icc_reference.py gives the expected values.
 */
#include "measurement_inputs.h"

static Arena arena;

static void free_arena(void) {
    arena_free(&arena);
}

TestSuite(icc_intervals, .fini = free_arena);

static IccAnalysis analyze_skewed(IccOptions options, const uint32_t *clusters) {
    MeasurementRows rows =
        make_rows(skewed_values, SKEWED_SUBJECT_COUNT, SKEWED_RATER_COUNT, 1, &arena);
    rows.units = clusters;
    rows.unit_count = clusters ? 6 : rows.row_count;
    return analyze_rows(&rows, SIZE_MAX, options, &arena);
}

Test(icc_intervals, the_public_function_calibrates_all_six_forms) {
    static const double limits[MODEL_COUNT][2] = {{0.6174078266443, 0.9999132720404},
                                                  {0.5892502938438, 0.9999001765359},
                                                  {0.5904399308593, 0.9999266406572}};
    accord_icc_result result =
        icc_of((Measurements){SKEWED_SUBJECT_COUNT, SKEWED_RATER_COUNT, skewed_values});
    for (size_t model = 0; model < MODEL_COUNT; model++) {
        double lower = limits[model][0];
        double upper = limits[model][1];
        expect_calibrated(result.forms[model], lower, upper);
        expect_calibrated(result.forms[ACCORD_ICC1K + model], 3 * lower / (1 + 2 * lower),
                          3 * upper / (1 + 2 * upper));
    }
}

Test(icc_intervals, fixed_raters_change_only_the_calibrated_interval_of_model_2) {
    IccAnalysis random = analyze_skewed((IccOptions){0}, NULL);
    IccAnalysis fixed = analyze_skewed((IccOptions){.has_fixed_raters = true}, NULL);
    accord_estimate expected = random.result.forms[ACCORD_ICC2];
    expected.calibrated_lower = 0.5983045222396;
    expected.calibrated_upper = 0.9999050804912;
    expect_same_estimate(fixed.result.forms[ACCORD_ICC2], expected, 1e-8);
    expect_same_estimate(fixed.result.forms[ACCORD_ICC3], random.result.forms[ACCORD_ICC3], 0);
}

/* The occasions' mean square equals the error's, so their noncentrality is estimated as 0. */
Test(icc_intervals, two_level_occasions_leave_a_short_interval) {
    double values[2 * 32];
    for (size_t i = 0; i < 32; i++) {
        values[2 * i] = (double)i;
        values[2 * i + 1] = (double)i + (i % 2 ? 2 : -2) + 2 / sqrt(31);
    }
    MeasurementRows rows = make_rows(values, 32, 2, 1, &arena);
    accord_icc_result result =
        analyze_rows(&rows, SIZE_MAX, (IccOptions){.has_fixed_raters = true}, &arena).result;
    expect_near(result.ms_raters, result.ms_error);
    expect_within(result.forms[ACCORD_ICC2].calibrated_lower, result.forms[ACCORD_ICC3].ci_lower,
                  0.01);
}

Test(icc_intervals, clusters_widen_both_intervals) {
    static const uint32_t clusters[] = {0, 1, 0, 1, 2, 3, 2, 5, 1, 4, 3, 4};
    accord_icc_result result = analyze_skewed((IccOptions){0}, clusters).result;
    expect_calibrated(result.forms[ACCORD_ICC1], 0.4118604191474, 0.9999399278578);
    expect_calibrated(result.forms[ACCORD_ICC2], 0.3432253984157, 0.9999308159538);
    expect_calibrated(result.forms[ACCORD_ICC3], 0.2966290025076, 0.9999481964974);
    expect_interval(result.forms[ACCORD_ICC3],
                    analyze_skewed((IccOptions){0}, NULL).result.forms[ACCORD_ICC3].estimate,
                    0.7471579179011, 0.9975748915610);
}

Test(icc_intervals, measurement_error_has_intervals_and_averages) {
    IccDetails details = analyze_skewed((IccOptions){0}, NULL).details;
    MeasurementError error = details.models[ACCORD_ICC2].error;
    /* The sum of squares within subjects is 286/3, on 24 degrees of freedom. */
    double sem = sqrt(286.0 / 3 / 24);
    double multiplier = 1.959963984540054 * sqrt(2);
    expect_interval(error.sem, sem, 1.6041649317926, 6.49169408721);
    expect_interval(error.mdc, multiplier * sem, multiplier * 1.6041649317926,
                    multiplier * 6.49169408721);
    expect_near(error.sem_average, sem / sqrt(3));
    expect_near(error.mdc_average, multiplier * sem / sqrt(3));
    /* The quantiles of chi-squared on 24 degrees of freedom, from SciPy. */
    expect_interval(details.models[ACCORD_ICC1].error.sem, sem, sqrt(286.0 / 3 / 39.36407702660391),
                    sqrt(286.0 / 3 / 12.401150217444435));
}

Test(icc_intervals, logarithms_give_a_cv_and_a_ratio) {
    const double values[] = {log(10), log(20), log(100), log(200), log(60), log(30)};
    MeasurementRows rows = make_rows(values, 3, 2, 1, &arena);
    MeasurementError error =
        analyze_rows(&rows, SIZE_MAX, (IccOptions){.is_logarithmic = true}, &arena)
            .details.models[ACCORD_ICC1]
            .error;
    expect_near(error.cv.estimate, sqrt(exp(log(2) * log(2) / 2) - 1));
    expect_near(error.mdc.estimate, pow(2, 1.959963984540054));
}

Test(icc_intervals, the_growth_of_the_error_matches_a_regression) {
    ErrorGrowth trend = analyze_skewed((IccOptions){0}, NULL).details.trend;
    expect_near(trend.correlation, 0.9641085484105);
    expect_near(trend.p_value, 2.208094032260776e-07);
}

Test(icc_intervals, alpha_counts_only_subjects_with_two_values) {
    const double values[] = {1, 2, NAN, 4, 4, 5, NAN, 9, NAN, 7, NAN, 5};
    MeasurementRows rows = make_rows(values, 4, 3, 1, &arena);
    expect_near(analyze_rows(&rows, SIZE_MAX, (IccOptions){0}, &arena).details.interval_alpha,
                11.0 / 14);
}

Test(icc_intervals, anonymous_raters_leave_only_the_one_way_forms) {
    accord_icc_result named = analyze_skewed((IccOptions){0}, NULL).result;
    accord_icc_result anonymous =
        analyze_skewed((IccOptions){.has_anonymous_raters = true}, NULL).result;
    for (accord_form form = 0; form < ACCORD_FORMS; form++)
        if (get_model(form) == ACCORD_ICC1)
            expect_same_estimate(anonymous.forms[form], named.forms[form], 0);
        else
            expect_undefined(anonymous.forms[form], ACCORD_RATERS_UNKNOWN);
}

enum { LARGE_ROW_COUNT = 30000, LARGE_RATER_COUNT = 3 };

/* Skewed values with a few missing. A share `tie_share` of the rows are all 0. */
static double *draw_large_table(double tie_share) {
    double *values = allocate_matrix(&arena, LARGE_ROW_COUNT, LARGE_RATER_COUNT);
    Random random = {15};
    for (size_t row = 0; row < LARGE_ROW_COUNT; row++) {
        double level = -log(random_uniform(&random));
        bool is_tied = random_uniform(&random) < tie_share;
        for (size_t rater = 0; !is_tied && rater < LARGE_RATER_COUNT; rater++)
            values[row * LARGE_RATER_COUNT + rater] =
                rater && row % 10 == rater ? NAN : level + 0.5 * random_normal(&random);
    }
    return values;
}

Test(icc_intervals, row_order_and_row_weights_do_not_change_a_sampled_interval) {
    const double *values = draw_large_table(0.3);
    accord_icc_result weighted =
        icc_with((Measurements){LARGE_ROW_COUNT, LARGE_RATER_COUNT, values}, 2, NULL);
    accord_measures *measures = accord_measures_new(LARGE_RATER_COUNT);
    for (size_t i = 2 * (size_t)LARGE_ROW_COUNT; i-- > 0;)
        accord_measures_add(measures, values + i * 7 % LARGE_ROW_COUNT * LARGE_RATER_COUNT, 1);
    MeasurementRows sample = distinct_sample_get_rows(&measures->sample);
    cr_expect(sample.is_subsample && sample.row_count <= MAX_DISTINCT_ROWS &&
              sample.row_count > MAX_DISTINCT_ROWS / 3);
    accord_icc_result shuffled;
    cr_assert_eq(accord_icc(measures, 0.95, &shuffled, NULL), ACCORD_OK);
    accord_measures_free(measures);
    for (size_t form = 0; form < ACCORD_FORMS; form++)
        expect_calibrated(shuffled.forms[form], weighted.forms[form].calibrated_lower,
                          weighted.forms[form].calibrated_upper);
}

Test(icc_intervals, a_sample_gives_about_the_width_that_all_rows_give) {
    static const double tie_shares[] = {0, 0.6};
    for (size_t i = 0; i < LENGTH(tie_shares); i++) {
        const double *values = draw_large_table(tie_shares[i]);
        MeasurementRows rows = make_rows(values, LARGE_ROW_COUNT, LARGE_RATER_COUNT, 1, &arena);
        accord_estimate exact =
            analyze_rows(&rows, SIZE_MAX, (IccOptions){0}, &arena).result.forms[ACCORD_ICC3];
        accord_estimate sampled =
            icc_of((Measurements){LARGE_ROW_COUNT, LARGE_RATER_COUNT, values}).forms[ACCORD_ICC3];
        expect_within(sampled.calibrated_upper - sampled.calibrated_lower,
                      exact.calibrated_upper - exact.calibrated_lower, 0.25);
    }
}
