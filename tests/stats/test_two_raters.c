#include "inputs.h"

/* Stuart (1953): vision of the right and left eyes. */
static const uint64_t vision[] = {1520, 266, 124,  66,  234, 1512, 432, 78,
                                  117,  362, 1772, 205, 36,  82,   179, 492};

Test(two_raters, one_category_leaves_kappa_undefined_but_gives_the_agreement) {
    accord_kappa_result result =
        analyse_tally(make_table((uint64_t[]){12}, 1), ACCORD_WEIGHTS_NONE);
    expect_undefined(result.coefficients[ACCORD_COHEN], ACCORD_CHANCE_IS_CERTAIN);
    expect_undefined(result.coefficients[ACCORD_GWET], ACCORD_CHANCE_IS_CERTAIN);
    expect_near(result.observed[ACCORD_COHEN], 1);
    expect_near(result.pabak, NAN);
    cr_expect_eq(result.symmetry.reason, ACCORD_NO_DISAGREEMENT);
    cr_expect_eq(result.marginal_homogeneity.reason, ACCORD_NO_DISAGREEMENT);
}

Test(two_raters, a_standard_error_of_zero_gives_no_classical_interval) {
    static const struct {
        uint64_t cells[4];
        double kappa;
    } cases[] = {{{4, 0, 0, 6}, 1}, {{18, 0, 2, 0}, 0}, {{0, 5, 5, 0}, -1}, {{0, 7, 0, 0}, 0}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        accord_kappa_result result =
            analyse_tally(make_table(cases[i].cells, 2), ACCORD_WEIGHTS_NONE);
        expect_no_interval(result.coefficients[ACCORD_COHEN], cases[i].kappa, ACCORD_NO_WIDTH);
    }
}

Test(two_raters, only_subjects_that_both_rated_count_even_beside_an_empty_column) {
    accord_kappa_result result =
        analyse_tally(parse_ratings("1.1 1.1 2.2 1.2 1.. ..2 ...", 2), ACCORD_WEIGHTS_NONE);
    cr_expect_eq(result.subjects, 4);
    cr_expect_eq(result.raters, 2);
    expect_near(result.coefficients[ACCORD_COHEN].estimate, 0.5);
    expect_near(result.coefficients[ACCORD_FLEISS].estimate, 7.0 / 15);
    expect_undefined(result.coefficients[ACCORD_CONGER], ACCORD_NOT_APPLICABLE);
}

Test(two_raters, a_limit_stops_at_one) {
    accord_kappa_result result =
        analyse_tally(make_table((uint64_t[]){7, 1, 0, 7}, 2), ACCORD_WEIGHTS_NONE);
    expect_near(result.coefficients[ACCORD_COHEN].estimate, 98.0 / 113);
    expect_near(result.coefficients[ACCORD_COHEN].ci_upper, 1);
}

/* The first worked example of R. Injante, Calculateur de kappa de Cohen et CCI. Values from
 * DescTools 0.99.60, epiR 2.0.91, irr 0.84.1 and statsmodels 0.15.0. */
Test(two_raters, a_table_of_two_categories_matches_the_peers) {
    accord_kappa_result result =
        analyse_tally(make_table((uint64_t[]){20, 5, 10, 15}, 2), ACCORD_WEIGHTS_NONE);
    accord_estimate cohen = result.coefficients[ACCORD_COHEN];
    expect_interval(cohen, 0.4, 0.151092290477, 0.648907709523);
    expect_near(cohen.se, 0.126996062931);
    expect_near(cohen.p_value, 0.00389241712278);
    expect_near(result.se_null, 0.138564064606);
    expect_near(result.z, 2.88675134595);
    expect_near(result.observed[ACCORD_COHEN], 0.7);
    expect_near(result.expected[ACCORD_COHEN], 0.5);
    expect_near(result.prevalence_index, 0.1);
    expect_near(result.bias_index, -0.1);
    expect_near(result.symmetry.p_value, 0.196705602459);
}

/* The same peers, and vcd 1.4-13. */
Test(two_raters, weights_change_kappa_but_not_the_statistics_of_the_margins) {
    static const struct {
        accord_weights weights;
        double kappa, lower, upper, se_null;
    } cases[] = {
        {ACCORD_WEIGHTS_NONE, 0.595388828089, 0.581106862305, 0.609670793874, 0.00703927550077},
        {ACCORD_WEIGHTS_QUADRATIC, 0.70233425249, 0.68590595866, 0.71876254632, 0.0115591468013},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        accord_kappa_result result = analyse_tally(make_table(vision, 4), cases[i].weights);
        expect_interval(result.coefficients[ACCORD_COHEN], cases[i].kappa, cases[i].lower,
                        cases[i].upper);
        expect_near(result.se_null, cases[i].se_null);
        expect_near(result.pabak, 0.611073960144);
        expect_near(result.kappa_max, 0.980891815357);
        expect_near(result.prevalence_index, NAN);
        expect_near(result.symmetry.statistic, 19.1065502153);
        expect_near(result.symmetry.df, 6);
        expect_near(result.marginal_homogeneity.statistic, 11.956569623);
        expect_near(result.marginal_homogeneity.p_value, 0.0075334250548);
    }
}

Test(two_raters, counts_past_32_bits_only_shrink_the_standard_error) {
    uint64_t cells[LENGTH(vision)];
    for (size_t i = 0; i < LENGTH(vision); i++)
        cells[i] = vision[i] * 10000000000;
    accord_kappa_result result = analyse_tally(make_table(cells, 4), ACCORD_WEIGHTS_NONE);
    cr_expect_eq(result.subjects, 74770000000000);
    expect_near(result.coefficients[ACCORD_COHEN].estimate, 0.595388828089);
    expect_near(result.coefficients[ACCORD_COHEN].se, 0.00728685113475e-5);
}

/* Where the confusions form no cycle, Stuart-Maxwell is a sum of McNemar's statistics. */
Test(two_raters, the_margins_are_tested_on_the_rank_of_the_confusions) {
    enum { SIZE = 41 };
    uint64_t cells[SIZE * SIZE] = {0};
    for (size_t c = 1; c < SIZE - 1; c++) {
        size_t parent = c * 7 % 11 % c;
        cells[c * SIZE + parent] = c == 20 ? 0 : 3;
        cells[parent * SIZE + c] = c == 20 ? 0 : 1;
    }
    accord_kappa_result result = analyse_tally(make_table(cells, SIZE), ACCORD_WEIGHTS_NONE);
    expect_near(result.marginal_homogeneity.statistic, 38);
    expect_near(result.marginal_homogeneity.df, 38);
}

/* With all pairs confused n times, the statistic is the margins' squared differences over n q. */
Test(two_raters, the_margins_of_a_large_full_table_are_tested) {
    enum { SIZE = 40 };
    uint64_t cells[SIZE * SIZE];
    for (size_t i = 0; i < LENGTH(cells); i++)
        cells[i] = i / SIZE < i % SIZE ? 3 : 1;
    accord_kappa_result result = analyse_tally(make_table(cells, SIZE), ACCORD_WEIGHTS_NONE);
    expect_near(result.marginal_homogeneity.statistic, (SIZE * SIZE - 1) / 3.0);
    expect_near(result.marginal_homogeneity.df, SIZE - 1);
}
