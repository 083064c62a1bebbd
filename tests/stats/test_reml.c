/* Measurements with missing values. Unless a test says otherwise, its values come from lme4 2.0-6.
 */
#include "inputs.h"

#define NA NAN

/* Krippendorff (2011), read as measurements. */
static const double observers[] = {1, 1, NA, 1, 2,  2, 3, 2, 3,  3,  3, 3, 3,  3, 3,  3,
                                   2, 2, 2,  2, 1,  2, 3, 4, 4,  4,  4, 4, 1,  1, 2,  1,
                                   2, 2, 2,  2, NA, 5, 5, 5, NA, NA, 1, 1, NA, 3, NA, NA};

static void expect_variances(accord_icc_result result, double subjects, double raters,
                             double error) {
    cr_expect(result.reml);
    expect_within(result.variance_subjects, subjects, 1e-5);
    expect_within(result.variance_raters, raters, raters == 0 ? 0 : 1e-5);
    expect_within(result.variance_error, error, error == 0 ? 0 : 1e-5);
}

Test(reml, a_chain_of_raters_leaves_only_the_one_way_forms) {
    accord_icc_result result = icc_of(MEASUREMENTS(4, 1, 2, NA, NA, NA, 5, 6, NA, NA, NA, 9, 10));
    expect_undefined(result.forms[ACCORD_ICC2], ACCORD_NOT_ESTIMABLE);
    expect_undefined(result.forms[ACCORD_ICC3K], ACCORD_NOT_ESTIMABLE);
    /* Balanced, so it equals the ANOVA: mean squares 32 and 0.5. */
    expect_within(result.forms[ACCORD_ICC1].estimate, 31.5 / 32.5, 1e-6);
}

/* Subjects at 0, 2, 4 and 10; raters at 0, 1 and 2. */
Test(reml, without_error_the_variances_are_those_of_the_effects) {
    accord_icc_result result = icc_of(MEASUREMENTS(3, 0, 1, 2, 2, NA, 4, 4, 5, NA, 10, 11, 12));
    expect_variances(result, 56.0 / 3, 1, 0);
    expect_no_interval(result.forms[ACCORD_ICC3], 1, ACCORD_NO_ERROR_VARIANCE);
}

/* Gwet (2014), five observers. */
Test(reml, a_variance_may_be_exactly_zero) {
    accord_icc_result result = icc_of(MEASUREMENTS(
        5, 2, 2, 3, NA, 3, 2, 2, 1, 2, NA, 3, 4, 4, 4, NA, NA, 1, 1, NA, 1, 1, 1, 1, NA, 1, 1, 1, 1,
        NA, 1, 2, 1, 3, NA, 2, 2, NA, 3, 1, NA, 3, 3, 3, NA, 3, 3, 2, 2, 2, NA, NA, 2, 1, 1, NA, 1,
        1, 1, 1, NA, 2, 3, 3, 3, NA, 4, 4, 3, 3, 4, 2, 2, 2, NA, 2));
    expect_variances(result, 0.7984067657, 0, 0.2292202273);
}

Test(reml, disconnected_raters_give_variances_but_no_offsets) {
    double offsets[4];
    accord_icc_result result =
        icc_with(MEASUREMENTS(4, 12, 15, NA, NA, 20, 22, NA, NA, 15, 19, NA, NA, 9, 11, NA, NA, NA,
                              NA, 14, 21, NA, NA, 27, 32, NA, NA, 17, 25),
                 1, offsets);
    expect_variances(result, 30.27592433, 14.9172574, 0.741427193);
    expect_near(offsets[0], NAN);
}

/* The offsets are those of R's lm, with subjects and raters as factors. */
Test(reml, variances_match_lme4_at_any_offset) {
    static const double shifts[] = {0, 1e9};
    for (size_t i = 0; i < LENGTH(shifts); i++) {
        double shifted[LENGTH(observers)];
        for (size_t index = 0; index < LENGTH(observers); index++)
            shifted[index] = observers[index] + shifts[i];
        double offsets[4];
        accord_icc_result result = icc_with((Measurements){12, 4, shifted}, 1, offsets);
        expect_variances(result, 1.372015706, 0.01644090779, 0.2081937909);
        expect_within(result.forms[ACCORD_ICC1].estimate, 0.8592230595, 1e-6);
        expect_within(result.forms[ACCORD_ICC2].estimate, 0.8593087767, 1e-6);
        expect_within(result.forms[ACCORD_ICC3].estimate, 0.8682492472, 1e-6);
        expect_near(result.values, 41);
        expect_near(result.averaged, 12 / (8 / 4.0 + 2 / 3.0 + 1 / 2.0 + 1));
        expect_near(offsets[0], -0.23052592409);
        expect_near(offsets[2], 0.22419995038);
    }
}

/* The calibrated limit comes from icc_reference.py. */
Test(reml, intervals_use_the_effective_sizes) {
    accord_estimate icc2 = icc_of(MEASUREMENTS(3, 12, 13, 15, 20, NA, 22, 15, 15, 18, NA, 31, 33, 9,
                                               11, 12, 27, 26, NA, 14, 16, 16, 17, 17, 20))
                               .forms[ACCORD_ICC2];
    expect_within(icc2.estimate, 0.957966, 1e-5);
    expect_within(icc2.ci_lower, 0.613495, 1e-5);
    expect_within(icc2.calibrated_lower, 0.418612, 1e-5);
}

Test(reml, a_limit_from_sparse_data_stops_at_minus_one) {
    accord_icc_result result =
        icc_of(MEASUREMENTS(2, 1, 4, 5, 3, 2, NA, NA, 6, 3, NA, NA, 1, 4, NA));
    for (size_t form = ACCORD_ICC1; form <= ACCORD_ICC3; form++)
        expect_near(result.forms[form].ci_lower, -1);
}

static accord_icc_result analyze_sparse_study(size_t raters) {
    enum { SUBJECTS = 300 };
    static double values[SUBJECTS * (ACCORD_MAX_CROSSED_RATERS + 1)];
    for (size_t i = 0; i < SUBJECTS; i++) {
        for (size_t j = 0; j < raters; j++) {
            size_t value = i * 37 % 23 + j * 13 % 7 + (i * j + i / 3 + j / 2) % 5;
            values[i * raters + j] = (i * 7 + j * j + i * j) % 11 < 2 ? (double)value : NA;
        }
    }
    return icc_of((Measurements){SUBJECTS, raters, values});
}

Test(reml, two_hundred_raters_match_lme4) {
    expect_variances(analyze_sparse_study(200), 44.68206656, 4.070716005, 1.93606063);
}

Test(reml, past_the_limit_on_raters_only_the_one_way_forms_remain) {
    accord_icc_result result = analyze_sparse_study(ACCORD_MAX_CROSSED_RATERS + 1);
    expect_undefined(result.forms[ACCORD_ICC2], ACCORD_TOO_MANY_RATERS);
    cr_expect_eq(result.forms[ACCORD_ICC1].reason, ACCORD_DEFINED);
}

Test(reml, the_fit_converges_as_rows_are_copied) {
    accord_icc_result many = icc_with((Measurements){12, 4, observers}, 1000000, NULL);
    accord_icc_result more = icc_with((Measurements){12, 4, observers}, 10000000000000, NULL);
    expect_variances(more, many.variance_subjects, many.variance_raters, many.variance_error);
}

static accord_icc_result analyze_spread_subjects(double step) {
    double values[LENGTH(observers)];
    for (size_t subject = 0; subject < 12; subject++)
        for (size_t index = 4 * subject; index < 4 * subject + 4; index++)
            values[index] = observers[index] + step * (double)subject;
    return icc_of((Measurements){12, 4, values});
}

static accord_icc_result analyze_spread_raters(double step) {
    double values[LENGTH(observers)];
    for (size_t index = 0; index < LENGTH(observers); index++)
        values[index] = observers[index] + step * (double)(index % 4);
    return icc_of((Measurements){12, 4, values});
}

/* Raters so far apart act as fixed effects, and lme4 fitted them as such. */
Test(reml, raters_far_apart_do_not_disturb_the_other_variances) {
    static const double steps[] = {1e3, 3e3, 1e4};
    for (size_t i = 0; i < LENGTH(steps); i++) {
        accord_icc_result result = analyze_spread_raters(steps[i]);
        expect_within(result.variance_subjects, 1.3715219, 5e-5);
        expect_within(result.variance_error, 0.20714891, 5e-5);
    }
}

/* The numbers 0 to 11 have a variance of 13. */
Test(reml, subjects_far_apart_do_not_disturb_the_other_variances) {
    accord_icc_result near = analyze_spread_subjects(1e5);
    expect_variances(analyze_spread_subjects(1e7), 13e14, near.variance_raters,
                     near.variance_error);
}
