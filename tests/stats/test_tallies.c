#include "inputs.h"
#include "tally/ratings.h"
#include "tally/sample.h"

Test(tallies, sizes_past_the_limits_give_no_tally) {
    cr_expect_null(accord_ratings_new(2, ACCORD_MAX_CATEGORIES + 1));
    cr_expect_null(accord_ratings_new(ACCORD_MAX_RATERS + 1, 2));
    cr_expect_null(accord_measures_new(0));
    cr_expect_null(accord_pairs_new(1, false));
    cr_expect_null(accord_pairs_new(ACCORD_MAX_METHODS + 1, false));
}

Test(tallies, a_refused_rating_leaves_the_tally_as_it_was) {
    accord_ratings *ratings = make_table((uint64_t[]){20, 5, 10, 15}, 2);
    cr_expect_eq(accord_ratings_add(ratings, (int[]){0, 2}, 1), ACCORD_REFUSED);
    cr_expect_eq(accord_ratings_add(ratings, (int[]){-2, 0}, 1), ACCORD_REFUSED);
    cr_expect_eq(accord_ratings_add(ratings, (int[]){0, 0}, UINT64_MAX), ACCORD_REFUSED);
    cr_expect_eq(accord_ratings_add_counts(ratings, (uint32_t[]){UINT32_MAX, 1}, 1),
                 ACCORD_REFUSED);
    cr_expect_eq(accord_ratings_add_counts(ratings, (uint32_t[]){1, 1}, UINT64_MAX),
                 ACCORD_REFUSED);
    accord_kappa_result result = analyse_tally(ratings, ACCORD_WEIGHTS_NONE);
    cr_expect_eq(result.subjects, 50);
    expect_near(result.coefficients[ACCORD_COHEN].estimate, 0.4);
}

Test(tallies, a_refused_rating_adds_no_rater) {
    accord_ratings *ratings = parse_ratings("11. 12. 22.", 2);
    cr_expect_eq(accord_ratings_add(ratings, (int[]){0, 0, 0}, UINT64_MAX), ACCORD_REFUSED);
    cr_expect_eq(analyse_tally(ratings, ACCORD_WEIGHTS_NONE).raters, 2);
}

Test(tallies, distinct_patterns_are_limited) {
    accord_ratings *ratings = accord_ratings_new(0, 2);
    ratings->memory_limit = 10000;
    uint32_t counts[] = {1, 1};
    while (counts[0] < 1000 && accord_ratings_add_counts(ratings, counts, 1) == ACCORD_OK)
        counts[0]++;
    cr_expect_eq(accord_ratings_add_counts(ratings, counts, 1), ACCORD_REFUSED);
    cr_expect_eq(analyse_tally(ratings, ACCORD_WEIGHTS_NONE).subjects, counts[0] - 1);
}

Test(tallies, measurements_out_of_range_are_refused) {
    accord_measures *measures = accord_measures_new(2);
    cr_expect_eq(accord_measures_add(measures, (double[]){1, INFINITY}, 1), ACCORD_REFUSED);
    cr_expect_eq(accord_measures_add(measures, (double[]){-1e61, 1}, 1), ACCORD_REFUSED);
    cr_expect_eq(accord_measures_add(measures, (double[]){1, 2}, UINT64_MAX), ACCORD_REFUSED);
    accord_measures_free(measures);
    accord_pairs *ratios = accord_pairs_new(2, true);
    cr_expect_eq(accord_pairs_add(ratios, (double[]){1, 0}, 1), ACCORD_REFUSED);
    accord_pairs_free(ratios);
}

enum { RATERS = 5, CATEGORIES = 5, ROWS = 600, BATCHES = 12 };

/* Beside this many raters, most of whom never rate, patterns cannot be packed. */
enum { UNPACKABLE_RATER_COUNT = MAX_PACKED_RATERS + 1 };

typedef struct {
    size_t columns, budget;
    bool is_batched;
} Variant;

/* From batch to batch come more categories, then missing ratings, then counts past 32 bits. */
static uint64_t draw_row(Random *random, size_t batch, size_t row, int *codes) {
    for (size_t rater = 0; rater < UNPACKABLE_RATER_COUNT; rater++)
        codes[rater] = ACCORD_MISSING;
    if (row % 50 != 7)
        draw_codes(random, RATERS, batch < 3 ? 2 : CATEGORIES, batch < 6 ? 0 : 0.4, codes);
    return batch < 9 ? row % 3 : row % 3 * 5000000;
}

/* The same rows one at a time, or in batches of labels as a reader gives them. */
static accord_kappa_result tally_rows(Variant variant, size_t batches) {
    static const uint16_t label_categories[] = {NO_CATEGORY, 0, 1, 2, 3, 4};
    Random random = {5};
    accord_ratings *ratings = accord_ratings_new(variant.columns, 0);
    ratings->memory_budget = variant.budget;
    for (size_t batch = 0; batch < batches; batch++) {
        uint16_t labels[ROWS * UNPACKABLE_RATER_COUNT];
        uint64_t subjects[ROWS];
        ratings->category_count = batch < 3 ? 2 : CATEGORIES;
        for (size_t row = 0; row < ROWS; row++) {
            int codes[UNPACKABLE_RATER_COUNT];
            subjects[row] = draw_row(&random, batch, row, codes);
            for (size_t rater = 0; rater < variant.columns; rater++)
                labels[row * variant.columns + rater] = (uint16_t)(codes[rater] + 1);
            if (!variant.is_batched)
                cr_assert_eq(accord_ratings_add(ratings, codes, subjects[row]), ACCORD_OK);
        }
        LabelRows rows = {labels, ROWS, label_categories, ratings->category_count + 1, subjects};
        cr_assert(!variant.is_batched || ratings_add_rows(ratings, &rows) == ACCORD_OK);
        if (batch % 3 == 2 && variant.budget == SIZE_MAX)
            cr_expect_eq(ratings->packed != NULL, variant.columns == RATERS && batch < 9);
    }
    return analyse_tally(ratings, ACCORD_WEIGHTS_LINEAR);
}

Test(tallies, neither_batches_nor_packing_change_a_digit) {
    const Variant variants[] = {{UNPACKABLE_RATER_COUNT, SIZE_MAX, true},
                                {RATERS, SIZE_MAX, false},
                                {RATERS, SIZE_MAX, true}};
    for (size_t batches = 3; batches <= BATCHES; batches += 3) {
        accord_kappa_result plain =
            tally_rows((Variant){UNPACKABLE_RATER_COUNT, SIZE_MAX, false}, batches);
        cr_expect_eq(plain.subjects > UINT32_MAX, batches == BATCHES);
        for (size_t i = 0; i < LENGTH(variants); i++) {
            accord_kappa_result other = tally_rows(variants[i], batches);
            cr_expect(other.subjects == plain.subjects && other.raters == RATERS);
            for (size_t c = 0; c < ACCORD_COEFFICIENTS; c++)
                expect_same_estimate(other.coefficients[c], plain.coefficients[c], 0);
        }
    }
}

Test(tallies, an_anonymous_tally_loses_only_congers_kappa) {
    accord_kappa_result named = tally_rows((Variant){RATERS, SIZE_MAX, false}, BATCHES);
    for (int variant = 0; variant < 4; variant++) {
        accord_kappa_result anonymous = tally_rows(
            (Variant){variant < 2 ? RATERS : UNPACKABLE_RATER_COUNT, 4000, variant % 2}, BATCHES);
        cr_expect(anonymous.subjects == named.subjects && anonymous.raters == RATERS);
        expect_undefined(anonymous.coefficients[ACCORD_CONGER], ACCORD_RATERS_UNKNOWN);
        for (size_t c = ACCORD_FLEISS; c < ACCORD_COEFFICIENTS; c++)
            expect_same_estimate(anonymous.coefficients[c], named.coefficients[c], 1e-12);
    }
}

Test(tallies, two_raters_beside_empty_columns_never_become_anonymous) {
    accord_ratings *ratings = accord_ratings_new(UNPACKABLE_RATER_COUNT, 2);
    ratings->memory_budget = 0;
    const Entry pairs[][2] = {{0, make_entry(1, 0)}, {0, make_entry(1, 1)}, {1, make_entry(1, 1)}};
    for (size_t i = 0; i < LENGTH(pairs); i++)
        ratings_queue_pattern(ratings, (Pattern){pairs[i], 2, i ? 1 : 2});
    cr_assert_eq(ratings_flush(ratings), ACCORD_OK);
    expect_near(analyse_tally(ratings, ACCORD_WEIGHTS_NONE).coefficients[ACCORD_COHEN].estimate,
                0.5);
}

Test(tallies, the_sample_is_bounded_and_drawn_from_the_whole_input) {
    enum { SEEN = 100000 };
    RowSample sample = {.column_count = 1};
    for (int row = 0; row < SEEN; row++) {
        double *value = sample_offer_row(&sample);
        if (value)
            *value = row;
    }
    cr_assert_eq(sample.row_count, MAX_SAMPLE_ROWS);
    double sum = 0;
    for (size_t row = 0; row < sample.row_count; row++)
        sum += sample.values.items[row];
    expect_within(sum / MAX_SAMPLE_ROWS, SEEN / 2.0, 0.05);
    sample_free(&sample);
}
