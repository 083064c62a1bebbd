#include "inputs.h"

static accord_kappa_details compute_details(accord_ratings *ratings) {
    accord_kappa_details details;
    analyse_with_options(ratings, (accord_kappa_options){.level = 0.95}, &details);
    return details;
}

Test(details, two_raters_give_totals_and_an_unused_category_has_no_kappa) {
    accord_kappa_details details =
        compute_details(make_table((uint64_t[]){20, 5, 0, 10, 15, 0, 0, 0, 0}, 3));
    accord_category_detail used = details.categories[0];
    expect_near(used.first, 25);
    expect_near(used.second, 30);
    expect_near(used.agree, 20);
    expect_near(used.share, 0.55);
    expect_near(used.kappa, 0.4);
    expect_near(used.specific_agreement, 40.0 / 55);
    expect_near(details.categories[2].kappa, NAN);
    expect_near(details.categories[2].specific_agreement, NAN);
    expect_near(details.table[1], 5);
    cr_expect_eq(details.confusion_count, 1);
    expect_near(details.confusions[0].pairs, 15);
    cr_expect_eq(details.rater_count + details.pair_count, 0);
    accord_kappa_details_free(&details);
}

/* irr 0.84.1, which prints three decimals. */
Test(details, each_category_has_fleisss_kappa) {
    static const double kappas[] = {0.245, 0.245, 0.520, 0.471, 0.566};
    accord_kappa_details details = compute_details(parse_counts(FLEISS_1971));
    for (size_t c = 0; c < LENGTH(kappas); c++)
        expect_near(round(1000 * details.categories[c].kappa) / 1000, kappas[c]);
    cr_expect_eq(details.rater_count, 0);
    accord_kappa_details_free(&details);
}

Test(details, confusions_count_pairs_of_ratings) {
    accord_kappa_details details = compute_details(parse_counts("210 012 012 300"));
    cr_assert_eq(details.confusion_count, 2);
    cr_expect(details.confusions[0].first == 1 && details.confusions[0].second == 2);
    expect_near(details.confusions[0].pairs, 4);
    expect_near(details.confusions[0].share, 4.0 / 6);
    expect_near(details.categories[0].specific_agreement, 0.8);
    accord_kappa_details_free(&details);
}

Test(details, only_the_most_frequent_confusions_are_kept) {
    uint64_t cells[36];
    for (size_t i = 0; i < LENGTH(cells); i++)
        cells[i] = i / 6 < i % 6 ? i : 0;
    static const double most[] = {29, 23, 22, 17, 16, 15, 11, 10, 9, 8};
    accord_kappa_details details = compute_details(make_table(cells, 6));
    cr_assert_eq(details.confusion_count, LENGTH(most));
    for (size_t i = 0; i < LENGTH(most); i++)
        expect_near(details.confusions[i].pairs, most[i]);
    accord_kappa_details_free(&details);
}

static void expect_raters(accord_rater_detail actual, accord_rater_detail expected) {
    cr_expect(actual.first == expected.first && actual.second == expected.second);
    expect_near(actual.subjects, expected.subjects);
    expect_near(actual.agreement, expected.agreement);
    expect_near(actual.kappa, expected.kappa);
}

/* Kappas from scikit-learn 1.9.1; against the others, a subject's pairs weigh 1 together. */
Test(details, raters_and_pairs_come_lowest_kappa_first) {
    accord_kappa_details details = compute_details(parse_ratings(KRIPPENDORFF_2011, 5));
    cr_assert(details.pair_count == 6 && details.rater_count == 4);
    expect_raters(details.pairs[0], (accord_rater_detail){0, 2, 8, 5.0 / 8, 0.478260869565});
    expect_raters(details.pairs[5], (accord_rater_detail){1, 3, 10, 0.9, 0.870129870130});
    expect_raters(details.raters[0], (accord_rater_detail){2, 2, 10, 0.7, 0.612068965517});
    expect_raters(details.raters[3], (accord_rater_detail){3, 3, 11, 28.0 / 33, 0.804270462633});
    accord_kappa_details_free(&details);
}

/* A matrix takes none of the fast paths for one-dimensional weights or for no weights. */
Test(details, many_raters_on_a_long_scale_match_the_matrix_of_their_weights) {
    enum { RATERS = 60, SIZE = 16, SUBJECTS = 12 };
    for (accord_weights weights = ACCORD_WEIGHTS_NONE; weights <= ACCORD_WEIGHTS_QUADRATIC;
         weights++) {
        double matrix[SIZE][SIZE];
        for (int a = 0; a < SIZE; a++)
            for (int b = 0; b < SIZE; b++)
                matrix[a][b] = a == b ? 1 : 1 - pow(fabs((a - b) / (SIZE - 1.0)), weights);
        accord_kappa_result results[2];
        accord_kappa_details details[2];
        for (size_t variant = 0; variant < 2; variant++) {
            Random random = {7};
            accord_ratings *ratings = accord_ratings_new(RATERS, SIZE);
            for (int subject = 0; subject < SUBJECTS; subject++) {
                int codes[RATERS];
                draw_codes(&random, RATERS, SIZE, subject % 3 * 0.3, codes);
                accord_ratings_add(ratings, codes, 1);
            }
            accord_kappa_options options = {0.95, variant ? ACCORD_WEIGHTS_MATRIX : weights, NULL,
                                            matrix[0]};
            results[variant] = analyse_with_options(ratings, options, &details[variant]);
        }
        for (size_t c = 0; c < ACCORD_COEFFICIENTS; c++)
            expect_same_estimate(results[0].coefficients[c], results[1].coefficients[c], 1e-9);
        for (size_t rank = 0; rank < RATERS; rank++)
            expect_near(details[0].raters[rank].kappa, details[1].raters[rank].kappa);
        accord_kappa_details_free(&details[0]);
        accord_kappa_details_free(&details[1]);
    }
}

Test(details, pairs_use_the_raters_with_most_ratings) {
    enum { RATERS = 70, SPARSE_RATER_COUNT = 20 };
    Random random = {4};
    accord_ratings *ratings = accord_ratings_new(RATERS, 3);
    for (size_t subject = 0; subject < 20; subject++) {
        int codes[RATERS];
        draw_codes(&random, RATERS, 3, 0, codes);
        for (size_t rater = 0; subject % 2 && rater < SPARSE_RATER_COUNT; rater++)
            codes[rater] = ACCORD_MISSING;
        accord_ratings_add(ratings, codes, 1);
    }
    accord_kappa_details details = compute_details(ratings);
    cr_expect_eq(details.rater_count, RATERS);
    cr_expect_eq(details.paired_raters, 50);
    cr_expect_eq(details.pair_count, 50 * 49 / 2);
    for (size_t i = 0; i < details.pair_count; i++)
        cr_expect_geq(details.pairs[i].first, SPARSE_RATER_COUNT);
    accord_kappa_details_free(&details);
}

Test(details, a_pair_among_many_has_the_kappa_of_its_own_table) {
    enum { RATERS = 16, SIZE = 3, SUBJECTS = 40 };
    Random random = {5};
    int codes[SUBJECTS][RATERS];
    accord_ratings *ratings = accord_ratings_new(RATERS, SIZE);
    for (int subject = 0; subject < SUBJECTS; subject++) {
        draw_codes(&random, RATERS, SIZE, subject % 4 * 0.2, codes[subject]);
        accord_ratings_add(ratings, codes[subject], 1 + subject % 3);
    }
    accord_kappa_details details;
    analyse_with_options(
        ratings, (accord_kappa_options){.level = 0.95, .weights = ACCORD_WEIGHTS_LINEAR}, &details);
    cr_expect_eq(details.pair_count, RATERS * (RATERS - 1) / 2);
    for (size_t i = 0; i < details.pair_count; i++) {
        accord_rater_detail pair = details.pairs[i];
        accord_ratings *two = accord_ratings_new(2, SIZE);
        for (int subject = 0; subject < SUBJECTS; subject++)
            accord_ratings_add(two,
                               (int[]){codes[subject][pair.first], codes[subject][pair.second]},
                               1 + subject % 3);
        expect_near(pair.kappa,
                    analyse_tally(two, ACCORD_WEIGHTS_LINEAR).coefficients[ACCORD_COHEN].estimate);
    }
    accord_kappa_details_free(&details);
}
