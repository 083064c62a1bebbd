#include "inputs.h"

/* Shrout and Fleiss (1979): six targets, four judges. */
static const double judges[] = {9, 2, 5, 8, 6,  1, 3, 2, 8, 4, 6, 8,
                                7, 1, 2, 6, 10, 5, 6, 9, 6, 2, 4, 7};

Test(icc, one_subject_or_no_subject_measured_twice_is_refused) {
    accord_icc_result result;
    accord_measures *measures = accord_measures_new(2);
    cr_expect_eq(accord_icc(measures, 0.95, &result, NULL), ACCORD_REFUSED);
    accord_measures_add(measures, (double[]){1, NAN}, 1);
    accord_measures_add(measures, (double[]){NAN, 2}, 1);
    cr_expect_eq(accord_icc(measures, 0.95, &result, NULL), ACCORD_REFUSED);
    accord_measures_free(measures);
    measures = accord_measures_new(2);
    accord_measures_add(measures, (double[]){1, 2}, 1);
    cr_expect_eq(accord_icc(measures, 0.95, &result, NULL), ACCORD_REFUSED);
    accord_measures_free(measures);
}

Test(icc, constant_values_give_no_form_and_identical_raters_give_one) {
    accord_icc_result constant = icc_of(MEASUREMENTS(2, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1));
    accord_icc_result same = icc_of(MEASUREMENTS(3, 10.1, 10.1, 10.1, 12.4, 12.4, 12.4));
    for (size_t form = 0; form < ACCORD_FORMS; form++) {
        expect_undefined(constant.forms[form], ACCORD_NO_VARIATION);
        expect_no_interval(same.forms[form], 1, ACCORD_NO_ERROR_VARIANCE);
    }
}

/* The subjects' variance is 7.92333..., and the raters' 1.29. */
Test(icc, rounding_is_not_taken_for_error) {
    accord_icc_result result =
        icc_of(MEASUREMENTS(3, 10.1, 10.4, 12.2, 12.4, 12.7, 14.5, 15.7, 16.0, 17.8));
    expect_no_interval(result.forms[ACCORD_ICC3], 1, ACCORD_NO_ERROR_VARIANCE);
    expect_near(result.f[ACCORD_ICC3], INFINITY);
    expect_near(result.forms[ACCORD_ICC2].estimate, 23.77 / (23.77 + 3.87));
}

Test(icc, negative_forms_stay_negative_and_average_ones_stop_at_their_pole) {
    accord_icc_result near = icc_of(MEASUREMENTS(2, 3, 6, 5, 4, 6, 7, 4, 5, 7, 4));
    expect_near(near.forms[ACCORD_ICC2].estimate, -5.0 / 16);
    expect_near(near.forms[ACCORD_ICC2K].estimate, -10.0 / 11);
    expect_near(near.forms[ACCORD_ICC2K].ci_lower, -INFINITY);
    accord_icc_result past =
        icc_of(MEASUREMENTS(3, 4, 7, 5, 7, 4, 6, 5, 6, 4, 6, 5, 7, 4, 6, 7, 7, 5, 4));
    expect_near(past.forms[ACCORD_ICC2].estimate, -57.0 / 113);
    expect_undefined(past.forms[ACCORD_ICC2K], ACCORD_UNBOUNDED);
}

/* Mean squares 1/24, 1369/24 and 121/24; irr 0.84.1 puts the upper limit below the estimate. */
Test(icc, an_interval_that_collapses_below_its_estimate_is_withheld) {
    accord_icc_result result = icc_of(MEASUREMENTS(2, 1, 9, 1, 9, 4, 6.5));
    expect_no_interval(result.forms[ACCORD_ICC2], -120.0 / 954, ACCORD_NO_VARIATION);
}

/* psych 2.6.1. The calibrated limits come from icc_reference.py. */
static void expect_judges(accord_icc_result result) {
    static const double forms[ACCORD_FORMS][4] = {
        {0.165741768405, -0.132932324875, 0.722560062328, 0.164768808345},
        {0.289763779528, 0.0187865133747, 0.761084369649, 0.000134566516484},
        {0.714840714841, 0.342464765034, 0.945858259955, 0.000134566516484},
        {0.442797133679, -0.884442155238, 0.912415420341, 0.164768808345},
        {0.620050547599, 0.0711368153025, 0.927232040168, 0.000134566516484},
        {0.909315542377, 0.675674713816, 0.985891678169, 0.000134566516484},
    };
    cr_expect(!result.reml && result.subjects == 6 && result.raters == 4);
    for (size_t form = 0; form < ACCORD_FORMS; form++) {
        expect_interval(result.forms[form], forms[form][0], forms[form][1], forms[form][2]);
        expect_near(result.forms[form].p_value, forms[form][3]);
    }
    expect_near(result.ms_subjects, 11.2416666667);
    expect_near(result.ms_raters, 32.4861111111);
    expect_near(result.ms_error, 1.01944444444);
    expect_near(result.ms_within, 6.26388888889);
    expect_near(result.forms[ACCORD_ICC2].calibrated_lower, 0.0279124867527);
    expect_near(result.forms[ACCORD_ICC2].calibrated_upper, 0.754553240161);
    expect_near(result.sem[ACCORD_ICC2], 2.50277623628);
    expect_near(result.mdc[ACCORD_ICC2], 6.9372143147);
}

Test(icc, the_six_forms_match_psych_at_any_offset) {
    static const double shifts[] = {0, 1e9, -1e12};
    for (size_t i = 0; i < LENGTH(shifts); i++) {
        double shifted[LENGTH(judges)];
        for (size_t index = 0; index < LENGTH(judges); index++)
            shifted[index] = judges[index] + shifts[i];
        expect_judges(icc_of((Measurements){6, 4, shifted}));
    }
}

Test(icc, an_empty_row_and_column_leave_the_data_complete) {
    double padded[7 * 5];
    for (size_t index = 0; index < LENGTH(padded); index++)
        padded[index] =
            index < 5 || index % 5 == 0 ? NAN : judges[(index / 5 - 1) * 4 + index % 5 - 1];
    double offsets[5];
    expect_judges(icc_with((Measurements){7, 5, padded}, 1, offsets));
    expect_near(offsets[0], NAN);
    expect_near(offsets[1], 46.0 / 6 - 127.0 / 24);
}

/* Copying every row multiplies each sum of squares. */
Test(icc, a_million_subjects_at_a_large_offset_keep_their_digits) {
    enum { COPIES = 166667, SUBJECTS = 6 * COPIES };
    accord_measures *measures = accord_measures_new(4);
    for (size_t subject = 0; subject < SUBJECTS; subject++) {
        const double *row = judges + subject % 6 * 4;
        accord_measures_add(measures,
                            (double[]){row[0] + 1e9, row[1] + 1e9, row[2] + 1e9, row[3] + 1e9}, 1);
    }
    accord_icc_result result;
    cr_assert_eq(accord_icc(measures, 0.95, &result, NULL), ACCORD_OK);
    accord_measures_free(measures);
    expect_near(result.ms_subjects, 11.2416666667 * 5 * COPIES / (SUBJECTS - 1));
    expect_near(result.ms_raters, 32.4861111111 * COPIES);
    expect_near(result.ms_error, 1.01944444444 * 5 * COPIES / (SUBJECTS - 1));
    accord_icc_result counted = icc_with((Measurements){6, 4, judges}, COPIES, NULL);
    for (size_t form = 0; form < ACCORD_FORMS; form++)
        expect_same_estimate(counted.forms[form], result.forms[form], 1e-9);
}

Test(icc, tiny_studies_give_ordered_limits_or_a_reason) {
    Random random = {6};
    for (size_t trial = 0; trial < 500; trial++) {
        size_t raters = 2 + trial % 3;
        size_t subjects = 2 + trial % 4;
        double values[5 * 4];
        for (size_t index = 0; index < subjects * raters; index++)
            values[index] = index > raters && random_uniform(&random) < 0.2
                                ? NAN
                                : 100.3 + floor(3 * random_uniform(&random)) / 10;
        accord_icc_result result = icc_of((Measurements){subjects, raters, values});
        for (size_t form = 0; form < ACCORD_FORMS; form++)
            expect_explained(result.forms[form]);
    }
}
