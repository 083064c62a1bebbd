/* No other software gives this interval. Unless a test says otherwise, its values come from
 * kappa_reference.py. */
#include "inputs.h"

#define expect_limits(actual, lower, upper)                                                        \
    (expect_within((actual).calibrated_lower, lower, 2e-8),                                        \
     expect_within((actual).calibrated_upper, upper, 2e-8))

/* Wilson's limit for 20 out of 20 is 20/(20 + z^2). */
Test(calibrated, perfect_agreement_gives_wilsons_interval) {
    const double wilson = 20 / (20 + pow(1.959963984540054, 2));
    accord_kappa_result result =
        analyse_tally(make_table((uint64_t[]){10, 0, 0, 10}, 2), ACCORD_WEIGHTS_NONE);
    expect_limits(result.coefficients[ACCORD_PERCENT], wilson, 1);
    expect_limits(result.coefficients[ACCORD_BRENNAN_PREDIGER], 2 * wilson - 1, 1);
    expect_limits(result.coefficients[ACCORD_COHEN], 2 * wilson - 1, 1);
    result = analyse_tally(make_table((uint64_t[]){20}, 1), ACCORD_WEIGHTS_NONE);
    expect_limits(result.coefficients[ACCORD_PERCENT], wilson, 1);
}

Test(calibrated, cohens_kappa) {
    static const struct {
        size_t categories;
        uint64_t cells[16];
        double lower, upper;
        accord_weights weights;
    } cases[] = {
        {2, {9, 1, 0, 10}, 0.5293969195, 0.9948706706, ACCORD_WEIGHTS_NONE},
        {2, {20, 5, 10, 15}, 0.1287221300, 0.6170352766, ACCORD_WEIGHTS_NONE},
        {4,
         {10, 3, 1, 0, 2, 8, 3, 0, 0, 2, 6, 2, 0, 0, 1, 2},
         0.4320719861,
         0.7828202158,
         ACCORD_WEIGHTS_LINEAR},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        accord_kappa_result result =
            analyse_tally(make_table(cases[i].cells, cases[i].categories), cases[i].weights);
        expect_limits(result.coefficients[ACCORD_COHEN], cases[i].lower, cases[i].upper);
    }
}

Test(calibrated, several_raters) {
    static const char complete[] = "2232 3333 3333 2222 1234 4444 1121 2222";
    static const struct {
        const char *ratings;
        accord_coefficient coefficient;
        accord_weights weights;
        double lower, upper;
    } cases[] = {
        {KRIPPENDORFF_2011, ACCORD_FLEISS, ACCORD_WEIGHTS_NONE, 0.4304094, 0.96088124},
        {KRIPPENDORFF_2011, ACCORD_GWET, ACCORD_WEIGHTS_NONE, 0.46003634, 0.96827597},
        {KRIPPENDORFF_2011, ACCORD_GWET, ACCORD_WEIGHTS_QUADRATIC, 0.49900298, 1},
        {KRIPPENDORFF_2011, ACCORD_KRIPPENDORFF, ACCORD_WEIGHTS_NONE, 0.4567973837, 0.9229818484},
        {KRIPPENDORFF_2011, ACCORD_KRIPPENDORFF, ACCORD_WEIGHTS_QUADRATIC, 0.4139613084,
         0.9708375239},
        {KRIPPENDORFF_2011, ACCORD_GWET, ACCORD_WEIGHTS_RANKS, 0.4633877351, 1},
        {KRIPPENDORFF_2011, ACCORD_BRENNAN_PREDIGER, ACCORD_WEIGHTS_RANKS, 0.4564520216,
         0.97531968},
        {KRIPPENDORFF_2011, ACCORD_PERCENT, ACCORD_WEIGHTS_RANKS, 0.8526124808, 0.9944200283},
        {complete, ACCORD_CONGER, ACCORD_WEIGHTS_NONE, 0.3023070311, 0.8788948368},
        {complete, ACCORD_CONGER, ACCORD_WEIGHTS_QUADRATIC, 0.2075915195, 0.9192884077},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        accord_kappa_result result =
            analyse_tally(parse_ratings(cases[i].ratings, 5), cases[i].weights);
        expect_limits(result.coefficients[cases[i].coefficient], cases[i].lower, cases[i].upper);
    }
}

/* A Poisson count of 1 leaves a mean of -log(0.95) plausible. */
Test(calibrated, one_rare_subject_gives_a_lower_limit_near_zero) {
    accord_kappa_result result =
        analyse_tally(make_table((uint64_t[]){24, 0, 0, 1}, 2), ACCORD_WEIGHTS_NONE);
    expect_limits(result.coefficients[ACCORD_COHEN], 0.0512932944, 1);
    result = analyse_tally(make_table((uint64_t[]){23, 0, 0, 2}, 2), ACCORD_WEIGHTS_NONE);
    cr_expect_gt(result.coefficients[ACCORD_COHEN].calibrated_lower, 0.3);
}

Test(calibrated, isolated_ratings_of_a_rare_category_raise_the_upper_limit) {
    accord_kappa_result result =
        analyse_tally(parse_counts("80 80 80 71 71 80 62 80 71 80 80 71"), ACCORD_WEIGHTS_NONE);
    expect_limits(result.coefficients[ACCORD_FLEISS], -0.0796865831, 0.7755921645);
}

Test(calibrated, raters_who_agree_no_more_than_uniform_draws_keep_a_wide_interval) {
    accord_kappa_result result =
        analyse_tally(parse_counts("800 008 305 404 503 314 413 602"), ACCORD_WEIGHTS_QUADRATIC);
    expect_limits(result.coefficients[ACCORD_BRENNAN_PREDIGER], -0.4088082662, 0.3782207203);
    expect_limits(result.coefficients[ACCORD_PERCENT], 0.5303972446, 0.7927402401);
}

Test(calibrated, single_ratings_do_not_widen_coefficients_that_ignore_them) {
    accord_kappa_result with =
        analyse_tally(parse_ratings("111 112 22. 222 1.2 122 1.. .2. ..1", 2), ACCORD_WEIGHTS_NONE);
    accord_kappa_result without =
        analyse_tally(parse_ratings("111 112 22. 222 1.2 122", 2), ACCORD_WEIGHTS_NONE);
    for (size_t c = ACCORD_KRIPPENDORFF; c <= ACCORD_PERCENT; c++)
        expect_limits(with.coefficients[c], without.coefficients[c].calibrated_lower,
                      without.coefficients[c].calibrated_upper);
}

Test(calibrated, it_converges_to_the_classical_interval_in_a_large_study) {
    Random random = {3};
    accord_ratings *ratings = accord_ratings_new(5, 4);
    for (size_t subject = 0; subject < 200; subject++) {
        int codes[5];
        draw_codes(&random, 5, 4, 0, codes);
        accord_ratings_add(ratings, codes, 1000000);
    }
    accord_kappa_result result = analyse_tally(ratings, ACCORD_WEIGHTS_LINEAR);
    for (size_t c = ACCORD_CONGER; c < ACCORD_COEFFICIENTS; c++) {
        accord_estimate actual = result.coefficients[c];
        expect_within(actual.calibrated_upper - actual.calibrated_lower,
                      actual.ci_upper - actual.ci_lower, 1e-3);
    }
}
