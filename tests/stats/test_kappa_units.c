/* Clusters, panels, differences and leave-one-out values. Unless a test says otherwise, the
 * expected values come from kappa_reference.py, which differentiates each coefficient numerically.
 */
#include "inputs.h"
#include "stats/kappa/coefficients.h"
#include "stats/kappa/details.h"
#include "stats/kappa/leave_one_out.h"
#include "stats/kappa/panel.h"

#define THREE_RATERS                                                                               \
    "111 111 112 222 222 223 333 333 333 121 212 132 111 111 111 233 323 313 222 122 222 333 332 " \
    "333"

#define expect_close(actual, expected) expect_within(actual, expected, 1e-7)

enum { MAX_ROWS = 60, MAX_ROW_RATERS = 7 };

typedef struct {
    uint32_t bounds[MAX_ROWS + 1], clusters[MAX_ROWS];
    Entry entries[MAX_ROWS * MAX_ROW_RATERS];
    SubjectSample sample;
    accord_ratings *ratings;
    KappaWorkspace workspace;
} Fixture;

/* `words` is as for parse_ratings. Consecutive subjects form clusters of `cluster_size`, if not 0.
 */
static void load_fixture(Fixture *fixture, const char *words, size_t category_count,
                         accord_weights weights, size_t cluster_size) {
    const size_t rater_count = strcspn(words, " ");
    const size_t row_count = (strlen(words) + 1) / (rater_count + 1);
    uint32_t length = fixture->bounds[0] = 0;
    for (size_t row = 0; row < row_count; row++, words += rater_count + 1) {
        for (size_t rater = 0; rater < rater_count; rater++)
            if (words[rater] != '.')
                fixture->entries[length++] = make_entry(rater, (size_t)(words[rater] - '1'));
        fixture->bounds[row + 1] = length;
        fixture->clusters[row] = cluster_size ? (uint32_t)(row / cluster_size) : 0;
    }
    fixture->sample =
        (SubjectSample){.rows = {row_count, fixture->bounds, fixture->entries},
                        .rater_count = rater_count,
                        .unit_count = cluster_size ? row_count / cluster_size : row_count,
                        .clusters = cluster_size ? fixture->clusters : NULL};
    fixture->ratings = accord_ratings_new(rater_count, category_count);
    ratings_borrow_rows(fixture->ratings, fixture->sample.rows);
    cr_assert_eq(workspace_prepare(&fixture->workspace, fixture->ratings,
                                   &(accord_kappa_options){.weights = weights}),
                 ACCORD_OK);
}

static void free_fixture(Fixture *fixture) {
    workspace_free(&fixture->workspace);
    accord_ratings_free(fixture->ratings);
}

static accord_kappa_result analyse_clusters(const char *words, size_t category_count,
                                            accord_weights weights, size_t cluster_size) {
    Fixture fixture;
    accord_kappa_result result;
    CoefficientFit fits[ACCORD_COEFFICIENTS];
    load_fixture(&fixture, words, category_count, weights, cluster_size);
    cr_assert(estimate_coefficients(&fixture.workspace, &fixture.sample, 0.95, &result, fits));
    free_fixture(&fixture);
    return result;
}

/* Fills `words` with `row_count` random subjects that each have a rating. */
static void draw_words(Random *random, size_t row_count, size_t rater_count, double missing_rate,
                       char *words) {
    for (size_t row = 0; row < row_count; row++, words += rater_count + 1) {
        int codes[MAX_ROW_RATERS];
        draw_codes(random, rater_count, 4, missing_rate, codes);
        codes[row % rater_count] = codes[row % rater_count] < 0 ? 0 : codes[row % rater_count];
        for (size_t rater = 0; rater < rater_count; rater++)
            words[rater] = (char)(codes[rater] < 0 ? '.' : '1' + codes[rater]);
        words[rater_count] = row + 1 < row_count ? ' ' : '\0';
    }
}

Test(kappa_units, clusters_set_both_intervals) {
    static const struct {
        accord_coefficient coefficient;
        double value, se, lower, upper;
    } cases[] = {
        {ACCORD_CONGER, 0.6259740260, 0.1514859017, 0.2167913141, 0.8708876397},
        {ACCORD_FLEISS, 0.6246741964, 0.1526447251, 0.2158435295, 0.8700321509},
        {ACCORD_GWET, 0.6252710713, 0.1413890962, 0.2250189396, 0.8651763163},
    };
    const double t = 2.3646242510; /* SciPy, on 7 degrees of freedom */
    accord_kappa_result result = analyse_clusters(THREE_RATERS, 3, ACCORD_WEIGHTS_LINEAR, 3);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        accord_estimate actual = result.coefficients[cases[i].coefficient];
        expect_close(actual.estimate, cases[i].value);
        expect_close(actual.se, cases[i].se);
        expect_close(actual.ci_lower, cases[i].value - t * cases[i].se);
        expect_close(actual.calibrated_lower, cases[i].lower);
        expect_close(actual.calibrated_upper, cases[i].upper);
    }
}

Test(kappa_units, clusters_of_one_subject_give_the_unclustered_standard_error) {
    Random random = {11};
    for (size_t trial = 0; trial < 18; trial++) {
        char words[MAX_ROWS * (MAX_ROW_RATERS + 1)] = {0};
        draw_words(&random, 30, 3 + trial % 4, 0.35, words);
        accord_weights weights = (accord_weights)(trial % ACCORD_WEIGHTS_MATRIX);
        accord_kappa_result clustered = analyse_clusters(words, 4, weights, 1);
        accord_kappa_result plain = analyse_tally(parse_ratings(words, 4), weights);
        for (size_t c = ACCORD_CONGER; c < ACCORD_COEFFICIENTS; c++) {
            expect_near(clustered.coefficients[c].se, plain.coefficients[c].se);
            expect_near(clustered.coefficients[c].ci_lower, plain.coefficients[c].ci_lower);
        }
    }
}

Test(kappa_units, duplicating_each_subject_within_its_cluster_adds_no_precision) {
    accord_kappa_result single =
        analyse_clusters("11 12 22 22 21 11 11 22 12 11", 2, ACCORD_WEIGHTS_NONE, 1);
    accord_kappa_result doubled = analyse_clusters(
        "11 11 12 12 22 22 22 22 21 21 11 11 11 11 22 22 12 12 11 11", 2, ACCORD_WEIGHTS_NONE, 2);
    expect_near(doubled.coefficients[ACCORD_COHEN].se, single.coefficients[ACCORD_COHEN].se);
    expect_near(doubled.coefficients[ACCORD_COHEN].p_value,
                single.coefficients[ACCORD_COHEN].p_value);
    cr_expect_leq(doubled.coefficients[ACCORD_COHEN].calibrated_lower,
                  single.coefficients[ACCORD_COHEN].calibrated_lower);
    expect_near(doubled.se_null, NAN);
}

Test(kappa_units, one_cluster_gives_no_interval) {
    accord_estimate actual =
        analyse_clusters("11 12 22 22", 2, ACCORD_WEIGHTS_NONE, 4).coefficients[ACCORD_COHEN];
    expect_no_interval(actual, 0.5, ACCORD_TOO_FEW_SUBJECTS);
    expect_near(actual.calibrated_lower, NAN);
}

static PanelComparer make_comparer(Fixture *fixture, const bool *is_in_panel) {
    PanelComparer comparer;
    cr_assert(comparer_init(&comparer, &fixture->workspace, &fixture->sample, 0.95,
                            &fixture->workspace.arena));
    comparer_set_panel(&comparer, is_in_panel);
    return comparer;
}

Test(kappa_units, a_rater_is_compared_with_a_panel_and_its_own_kappa) {
    Fixture fixture;
    load_fixture(&fixture, THREE_RATERS, 3, ACCORD_WEIGHTS_LINEAR, 0);
    PanelComparer comparer = make_comparer(&fixture, (const bool[]){true, true, false});
    Contributions contributions;
    accord_estimate kappa;
    accord_estimate panel;
    cr_assert(contributions_init(&contributions, &fixture.sample, &fixture.workspace.arena));
    cr_assert(estimate_panel_kappa(&comparer, &contributions, &panel));
    cr_assert(compare_with_panel(&comparer, 2, &kappa));
    expect_close(kappa.estimate, 0.6470588235);
    expect_close(kappa.se, 0.0978510984);
    accord_estimate difference = estimate_difference_from_sums(
        &kappa, &panel, pair_contributions(&comparer.contributions, &contributions), 0.95);
    expect_close(difference.estimate, 0.0624434389);
    expect_close(difference.se, 0.1189717207);
    cr_expect_not(excludes_zero(&difference));
    free_fixture(&fixture);
}

Test(kappa_units, a_paired_difference_combines_the_calibrated_limits) {
    Fixture fixture;
    load_fixture(&fixture, THREE_RATERS, 3, ACCORD_WEIGHTS_LINEAR, 0);
    const bool is_in_panel[] = {true, false, false};
    PanelComparer comparers[] = {make_comparer(&fixture, is_in_panel),
                                 make_comparer(&fixture, is_in_panel)};
    accord_estimate first;
    accord_estimate second;
    cr_assert(compare_with_panel(&comparers[0], 2, &first) &&
              compare_with_panel(&comparers[1], 1, &second));
    accord_estimate difference =
        estimate_difference(&first, comparers[0].contributions.values, &second,
                            comparers[1].contributions.values, 24, 0.95);
    expect_close(difference.estimate, 0.1363148479);
    expect_close(difference.se, 0.1557613894);
    expect_close(difference.calibrated_lower, -0.1879078838);
    expect_close(difference.calibrated_upper, 0.4653302117);

    difference = estimate_difference(&first, comparers[0].contributions.values, &first,
                                     comparers[0].contributions.values, 24, 0.95);
    expect_no_interval(difference, 0, ACCORD_NO_WIDTH);
    cr_expect(difference.calibrated_lower < -0.05 && difference.calibrated_upper > 0.05);
    free_fixture(&fixture);
}

/* Wilson's limits for 4 of 5 and 5 of 5, from statsmodels' proportion_confint. */
Test(kappa_units, recall_has_wilsons_interval) {
    Fixture fixture;
    load_fixture(&fixture, "22 22 22 22 21 11 11 11 11 11 2. .1", 2, ACCORD_WEIGHTS_NONE, 0);
    PanelComparer comparer = make_comparer(&fixture, (const bool[]){true, false});
    accord_estimate sensitivity = estimate_recall(&comparer, 1, 1);
    accord_estimate specificity = estimate_recall(&comparer, 1, 0);
    expect_interval(sensitivity, 0.8, 0.3755346297625252, 0.9637758913675698);
    expect_interval(specificity, 1, 0.5655175352168252, 1);
    free_fixture(&fixture);
}

/* Replaces the ratings in `words` of every rater that `kept_mask` lacks by missing ones. */
static const char *keep_raters(const char *words, unsigned kept_mask, char *output) {
    const size_t width = strcspn(words, " ") + 1;
    for (size_t i = 0; i <= strlen(words); i++)
        output[i] = (char)(i % width + 1 < width && !(kept_mask >> i % width & 1) ? '.' : words[i]);
    return output;
}

Test(kappa_units, leaving_out_a_rater_equals_analysing_the_others) {
    Random random = {12};
    for (size_t trial = 0; trial < 45; trial++) {
        char words[MAX_ROWS * (MAX_ROW_RATERS + 1)] = {0};
        char others[sizeof words] = {0};
        const size_t rater_count = 3 + trial % 5;
        accord_weights weights = (accord_weights)(trial % ACCORD_WEIGHTS_MATRIX);
        draw_words(&random, 25, rater_count, trial % 2 ? 0.4 : 0, words);
        Fixture fixture;
        load_fixture(&fixture, words, 4, weights, 0);
        for (accord_coefficient c = ACCORD_CONGER; c < ACCORD_COEFFICIENTS; c++) {
            double values[MAX_ROW_RATERS];
            cr_assert(compute_leave_one_out(&fixture.workspace, c, values));
            size_t rater = (trial + c) % rater_count;
            accord_kappa_result expected = analyse_tally(
                parse_ratings(keep_raters(words, ~(1U << rater), others), 4), weights);
            size_t index = c == ACCORD_CONGER && rater_count == 3 ? ACCORD_COHEN : c;
            expect_near(1 + values[rater], 1 + expected.coefficients[index].estimate);
        }
        free_fixture(&fixture);
    }
}

Test(kappa_units, each_pair_has_the_intervals_of_its_own_analysis) {
    Random random = {13};
    for (size_t cluster_size = 0; cluster_size <= 3; cluster_size += 3) {
        char words[MAX_ROWS * (MAX_ROW_RATERS + 1)] = {0};
        char two[sizeof words] = {0};
        draw_words(&random, MAX_ROWS, 5, 0.2, words);
        Fixture fixture;
        load_fixture(&fixture, words, 4, ACCORD_WEIGHTS_QUADRATIC, cluster_size);
        accord_kappa_details details = {0};
        PairIntervals intervals = {0.95, &fixture.sample, NULL};
        cr_assert(describe_raters(&fixture.workspace, NULL, &details, &intervals));
        cr_assert_eq(details.pair_count, 10);
        for (size_t i = 0; i < details.pair_count; i++) {
            keep_raters(words, 1U << details.pairs[i].first | 1U << details.pairs[i].second, two);
            accord_estimate expected =
                analyse_clusters(two, 4, ACCORD_WEIGHTS_QUADRATIC, cluster_size)
                    .coefficients[ACCORD_COHEN];
            expected.p_value = intervals.estimates[i].p_value;
            expect_same_estimate(intervals.estimates[i], expected, 1e-9);
        }
        free(intervals.estimates);
        accord_kappa_details_free(&details);
        free_fixture(&fixture);
    }
}
