#include "inputs.h"

Test(coefficients, too_little_data_and_unsuitable_options_are_refused) {
    const struct {
        const char *ratings;
        accord_kappa_options options;
    } cases[] = {
        {"...", {.level = 0.95}},
        {"121", {.level = 0.95}},
        {"1.. .2. ..1", {.level = 0.95}},
        {"11 12", {.level = 1}},
        {"11 12", {.level = NAN}},
        {"11 12", {0.95, ACCORD_WEIGHTS_RATIO, (double[]){-1, 2}, NULL}},
        {"11 12", {0.95, ACCORD_WEIGHTS_MATRIX, NULL, NULL}},
        {"11 12", {0.95, ACCORD_WEIGHTS_MATRIX, NULL, (double[]){1, 0.5, 0.4, 1}}},
        {"11 12", {0.95, ACCORD_WEIGHTS_MATRIX, NULL, (double[]){1, 2, 2, 1}}},
        {"11 12", {0.95, ACCORD_WEIGHTS_MATRIX, NULL, (double[]){0, 1, 1, 0}}},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        accord_ratings *ratings = parse_ratings(cases[i].ratings, 2);
        accord_kappa_result result;
        cr_expect_eq(accord_kappa(ratings, &cases[i].options, &result, NULL), ACCORD_REFUSED,
                     "case %zu", i);
        accord_ratings_free(ratings);
    }
}

Test(coefficients, alpha_has_no_interval_from_one_subject_rated_twice) {
    accord_kappa_result result =
        analyse_tally(parse_ratings("112 1.. .2.", 2), ACCORD_WEIGHTS_NONE);
    expect_no_interval(result.coefficients[ACCORD_KRIPPENDORFF], 0, ACCORD_TOO_FEW_SUBJECTS);
}

/* Agreement is 2/3 and the shares are 1/2. */
Test(coefficients, an_unused_category_moves_only_those_that_count_the_categories) {
    accord_kappa_result result =
        analyse_tally(parse_ratings("111 222 112 122", 3), ACCORD_WEIGHTS_NONE);
    expect_near(result.coefficients[ACCORD_FLEISS].estimate, 1.0 / 3);
    expect_near(result.coefficients[ACCORD_BRENNAN_PREDIGER].estimate, 0.5);
    expect_near(result.coefficients[ACCORD_GWET].estimate, 5.0 / 9);
}

/* irrCAC 1.4, from Conger's kappa to percent agreement. */
Test(coefficients, every_weighting_matches_irrcac_with_missing_ratings) {
    static const struct {
        accord_weights weights;
        double estimates[6], errors[6];
    } cases[] = {
        {ACCORD_WEIGHTS_NONE,
         {0.7620668937, 0.7611692754, 0.7754440681, 0.7434210526, 0.7727272727, 0.8181818182},
         {0.1501087951, 0.1530192035, 0.1429499506, 0.1454787172, 0.1447166199, 0.1256089599}},
        {ACCORD_WEIGHTS_LINEAR,
         {0.8131370328, 0.8179447671, 0.8587391364, 0.8003838772, 0.8484848485, 0.9393939394},
         {0.1458681969, 0.1485043555, 0.1173290219, 0.1353836089, 0.1233561245, 0.0936791026}},
        {ACCORD_WEIGHTS_QUADRATIC,
         {0.8571682241, 0.8649350649, 0.9140007236, 0.8491071429, 0.9015151515, 0.9753787879},
         {0.1443607914, 0.1460336108, 0.1039622446, 0.1290511999, 0.1108943750, 0.0906162783}},
        {ACCORD_WEIGHTS_ORDINAL,
         {0.8430824968, 0.8502061894, 0.8989397699, 0.8336380256, 0.8863636364, 0.9681818182},
         {0.1448225397, 0.1470356939, 0.1069035238, 0.1309875963, 0.1139059040, 0.0908574233}},
        {ACCORD_WEIGHTS_RATIO,
         {0.8110090851, 0.8213383439, 0.8573675578, 0.7974027747, 0.8402366928, 0.9541148732},
         {0.1496116653, 0.1523860406, 0.1220713301, 0.1403603851, 0.1322088316, 0.0921084106}},
        {ACCORD_WEIGHTS_CIRCULAR,
         {0.8047383465, 0.8071997702, 0.8301951395, 0.7899802679, 0.8235469995, 0.9024591803},
         {0.1481368866, 0.1489440596, 0.1326513773, 0.1409364042, 0.1369556407, 0.1036804341}},
        {ACCORD_WEIGHTS_BIPOLAR,
         {0.8442414379, 0.8530725501, 0.9003730154, 0.8349905200, 0.8881491685, 0.9683621934},
         {0.1429315464, 0.1446321876, 0.1058157060, 0.1280402820, 0.1124561660, 0.0907746152}},
        {ACCORD_WEIGHTS_RADICAL,
         {0.7876461483, 0.7899240947, 0.8198117022, 0.7719813121, 0.8126270795, 0.8972691066},
         {0.1472243487, 0.1500364583, 0.1283555246, 0.1395147278, 0.1327793750, 0.1015519414}},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        accord_kappa_result result =
            analyse_tally(parse_ratings(KRIPPENDORFF_2011, 5), cases[i].weights);
        expect_undefined(result.coefficients[ACCORD_COHEN], ACCORD_NOT_APPLICABLE);
        for (size_t c = 0; c < 6; c++) {
            if (cases[i].weights == ACCORD_WEIGHTS_ORDINAL &&
                ACCORD_CONGER + c == ACCORD_KRIPPENDORFF)
                continue; /* irrCAC gives alpha Gwet's ordinal weights, not Krippendorff's metric */
            expect_near(result.coefficients[ACCORD_CONGER + c].estimate, cases[i].estimates[c]);
            expect_near(result.coefficients[ACCORD_CONGER + c].se, cases[i].errors[c]);
        }
    }
}

/* irr 0.84.1. */
Test(coefficients, ranks_and_ordinal_weights_give_krippendorffs_ordinal_alpha) {
    accord_kappa_result ranks =
        analyse_tally(parse_ratings(KRIPPENDORFF_2011, 5), ACCORD_WEIGHTS_RANKS);
    accord_kappa_result ordinal =
        analyse_tally(parse_ratings(KRIPPENDORFF_2011, 5), ACCORD_WEIGHTS_ORDINAL);
    expect_near(ranks.coefficients[ACCORD_KRIPPENDORFF].estimate, 0.815387503755);
    expect_same_estimate(ordinal.coefficients[ACCORD_KRIPPENDORFF],
                         ranks.coefficients[ACCORD_KRIPPENDORFF], 0);
}

/* irrCAC 1.4; the quantile of t on 29 df is SciPy's. */
Test(coefficients, counts_give_all_but_the_coefficient_that_needs_raters) {
    accord_kappa_result result = analyse_tally(parse_counts(FLEISS_1971), ACCORD_WEIGHTS_NONE);
    const double kappa = 0.43024452006014;
    const double half_width = 2.045229642133 * 0.05419893551533;
    cr_expect_eq(result.raters, 6);
    expect_undefined(result.coefficients[ACCORD_CONGER], ACCORD_RATERS_UNKNOWN);
    expect_interval(result.coefficients[ACCORD_FLEISS], kappa, kappa - half_width,
                    kappa + half_width);
    expect_near(result.coefficients[ACCORD_GWET].estimate, 0.447884515845);
    expect_near(result.coefficients[ACCORD_KRIPPENDORFF].estimate, 0.433409828282);
}

Test(coefficients, weights_follow_the_values_as_their_matrix_does) {
    const char *words = "111 122 233 333 131 22. 323";
    const double values[] = {1, 2, 5};
    const double matrix[] = {1, 0.75, 0, 0.75, 1, 0.25, 0, 0.25, 1};
    accord_kappa_result by_values = analyse_with_options(
        parse_ratings(words, 3), (accord_kappa_options){0.9, ACCORD_WEIGHTS_LINEAR, values, NULL},
        NULL);
    accord_kappa_result by_matrix = analyse_with_options(
        parse_ratings(words, 3), (accord_kappa_options){0.9, ACCORD_WEIGHTS_MATRIX, NULL, matrix},
        NULL);
    for (size_t c = 0; c < ACCORD_COEFFICIENTS; c++)
        expect_same_estimate(by_values.coefficients[c], by_matrix.coefficients[c], 1e-12);
}

Test(coefficients, reversing_the_raters_and_the_scale_changes_nothing) {
    static const accord_weights symmetric[] = {ACCORD_WEIGHTS_NONE, ACCORD_WEIGHTS_LINEAR,
                                               ACCORD_WEIGHTS_RANKS, ACCORD_WEIGHTS_BIPOLAR};
    Random random = {1};
    for (size_t trial = 0; trial < 60; trial++) {
        size_t raters = 2 + trial % 5;
        size_t categories = 2 + trial % 3;
        accord_ratings *forward = accord_ratings_new(raters, categories);
        accord_ratings *backward = accord_ratings_new(raters, categories);
        for (size_t subject = 0; subject < 30; subject++) {
            int codes[6];
            int reversed[6];
            draw_codes(&random, raters, categories, 0.2, codes);
            for (size_t g = 0; g < raters; g++)
                reversed[raters - 1 - g] = codes[g] < 0 ? codes[g] : (int)categories - 1 - codes[g];
            accord_ratings_add(forward, codes, 1);
            accord_ratings_add(backward, reversed, 1);
        }
        accord_kappa_result first = analyse_tally(forward, symmetric[trial % LENGTH(symmetric)]);
        accord_kappa_result second = analyse_tally(backward, symmetric[trial % LENGTH(symmetric)]);
        for (size_t c = 0; c < ACCORD_COEFFICIENTS; c++)
            expect_same_estimate(first.coefficients[c], second.coefficients[c], 1e-8);
    }
}

Test(coefficients, tiny_studies_give_ordered_limits_or_a_reason) {
    Random random = {2};
    size_t analysed_count = 0;
    for (size_t trial = 0; trial < 600; trial++) {
        size_t raters = 2 + trial % 3;
        size_t categories = 1 + trial % 4;
        accord_ratings *ratings = accord_ratings_new(raters, categories);
        for (size_t subject = 0; subject < 2 + trial % 5; subject++) {
            int codes[4];
            draw_codes(&random, raters, categories, 0.25, codes);
            accord_ratings_add(ratings, codes, 1);
        }
        accord_kappa_options options = {.level = 0.95,
                                        .weights = trial / 12 % ACCORD_WEIGHTS_MATRIX};
        accord_kappa_result result;
        bool is_refused = accord_kappa(ratings, &options, &result, NULL) != ACCORD_OK;
        accord_ratings_free(ratings);
        analysed_count += !is_refused;
        for (size_t c = 0; !is_refused && c < ACCORD_COEFFICIENTS; c++) {
            accord_estimate actual = result.coefficients[c];
            expect_explained(actual);
            cr_expect(actual.reason || (actual.calibrated_lower <= actual.estimate + 1e-12 &&
                                        actual.estimate <= actual.calibrated_upper + 1e-12 &&
                                        actual.calibrated_upper <= 1),
                      "trial %zu, coefficient %zu", trial, c);
        }
    }
    cr_expect_gt(analysed_count, 400);
}
