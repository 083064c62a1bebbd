#include "inputs.h"

static const double even[] = {0.5, 0.5};
static const double rare[] = {0.1, 0.9};

static accord_design kappa_design(double expect, size_t raters, const double *prevalence) {
    return (accord_design){ACCORD_KAPPA,        0.95, expect, raters, 2, prevalence,
                           ACCORD_WEIGHTS_NONE, NULL, NULL};
}

static accord_design icc_design(double expect, size_t raters) {
    return (accord_design){
        .analysis = ACCORD_ICC, .level = 0.95, .expect = expect, .raters = raters};
}

Test(plan, impossible_designs_and_widths_are_refused) {
    const struct {
        accord_design design;
        double width;
    } cases[] = {
        {icc_design(1, 3), 0.2},
        {icc_design(-0.1, 3), 0.2},
        {icc_design(0.5, 1), 0.2},
        {icc_design(0.5, 3), 0},
        {icc_design(0.5, 3), NAN},
        {kappa_design(0.5, 2, NULL), 0.2},
        {kappa_design(0.5, 2, (double[]){0.5, 0.6}), 0.2},
        {kappa_design(0.5, 2, (double[]){1, 0}), 0.2},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        uint64_t subjects;
        cr_expect_eq(accord_plan_subjects(&cases[i].design, cases[i].width, &subjects),
                     ACCORD_REFUSED, "case %zu", i);
    }
}

/* The ICC by Bonett's (2002) formula, kappa by the variance of Fleiss, Cohen and Everitt (1969),
 * and the limit by the non-central t of SciPy 1.18.1. */
Test(plan, the_size_is_the_fewest_subjects_that_reach_the_width) {
    const struct {
        accord_design design;
        double width;
        uint64_t subjects;
    } cases[] = {
        {icc_design(0.85, 4), 0.2, 20},
        {icc_design(0.8, 2), 0.2, 55},
        {kappa_design(0.6, 2, even), 0.2, 246},
        {kappa_design(0.8, 2, rare), 0.3, 179},
        {{.analysis = ACCORD_COMPARE, .level = 0.95}, 0.5, 184},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        uint64_t subjects = 0;
        double upper_count = NAN;
        double lower_count = NAN;
        accord_plan_subjects(&cases[i].design, cases[i].width, &subjects);
        accord_plan_width(&cases[i].design, subjects, &upper_count);
        accord_plan_width(&cases[i].design, subjects - 1, &lower_count);
        cr_expect_eq(subjects, cases[i].subjects);
        cr_expect(upper_count <= cases[i].width && cases[i].width < lower_count);
    }
}

Test(plan, too_few_subjects_give_an_infinite_width) {
    accord_design design = icc_design(0.8, 2);
    double width = 0;
    cr_expect_eq(accord_plan_width(&design, 4, &width), ACCORD_OK);
    expect_near(width, INFINITY);
}

/* Half of 2,000 subjects are rated alike by three raters, and half independently. */
Test(plan, a_study_that_turns_out_as_expected_has_the_planned_standard_error) {
    static const uint64_t tenths[] = {5, 3, 2};
    for (accord_weights weights = 0; weights < ACCORD_WEIGHTS_MATRIX; weights++) {
        accord_ratings *ratings = accord_ratings_new(3, 3);
        for (int pattern = 0; pattern < 27; pattern++) {
            int codes[] = {pattern / 9, pattern / 3 % 3, pattern % 3};
            uint64_t alike = pattern % 13 == 0 ? 100 * tenths[codes[0]] : 0;
            accord_ratings_add(ratings, codes,
                               alike + tenths[codes[0]] * tenths[codes[1]] * tenths[codes[2]]);
        }
        accord_design design = {ACCORD_KAPPA, 0.95, 0.5, 3, 3, (double[]){0.5, 0.3, 0.2},
                                weights,      NULL, NULL};
        double width = 0;
        accord_plan_width(&design, 2000 - 1, &width);
        expect_near(width, 2 * 1.959963984540054 *
                               analyse_tally(ratings, weights).coefficients[ACCORD_FLEISS].se);
    }
}
