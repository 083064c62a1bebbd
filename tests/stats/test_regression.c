/* Expected values are from mcr 1.3.3.1, with slope.measure = "tangent". */
#include "peak_flows.h"
#include "stats/compare/regression.h"
#include "stats/compare/slopes.h"

#include <stdlib.h>

enum { MAX_POINTS = 400 };

/* With equal points, vertical slopes and slopes of -1. */
#define TIED_PAIRS                                                                                 \
    MEASUREMENTS(2, 1, 1, 2, 1, 1, 2, 2, 2, 2, 2, 4, 3, 3, 4, 5, 4, 5, 5, 7, 5, 8, 6, 7, 7, 10, 8, \
                 9, 9, 13, 10, 12, 11)

static WeightedPair means[MAX_POINTS];
static uint32_t units[MAX_POINTS];

static PairedSubjects make_subjects(Measurements table) {
    for (size_t i = 0; i < table.subjects; i++) {
        means[i] = (WeightedPair){table.values[2 * i], table.values[2 * i + 1], 1};
        units[i] = (uint32_t)i;
    }
    return (PairedSubjects){table.subjects, means, .units = units, .unit_count = table.subjects};
}

static RegressionFit fit_ranks(PairedSubjects subjects) {
    RegressionFit fit;
    cr_assert(fit_passing_bablok(&subjects, 0.95, NULL, &fit));
    return fit;
}

Test(regression, passing_bablok_matches_mcr) {
    RegressionFit fit = fit_ranks(make_subjects(PEAK_FLOWS));
    expect_interval(fit.slope, 0.9391304347826, 0.7159090909091, 1.194630872483);
    expect_interval(fit.intercept, 22.8260869565217, -99.0805369127517, 127.454545454545);
}

Test(regression, passing_bablok_treats_ties_as_mcr_in_any_unit) {
    PairedSubjects subjects = make_subjects(TIED_PAIRS);
    RegressionFit fit = fit_ranks(subjects);
    expect_interval(fit.slope, 1.2111111111111, 1, 1.5);
    expect_interval(fit.intercept, -0.3166666666667, -1.5, 0.5);
    for (size_t i = 0; i < subjects.count; i++)
        means[i] = (WeightedPair){means[i].first / 10 + 3.3, means[i].second / 10 + 3.3, 1};
    fit = fit_ranks(subjects);
    expect_interval(fit.slope, 1.2111111111111, 1, 1.5);
    cr_expect_eq(fit.slope.ci_lower, 1);
}

Test(regression, passing_bablok_mirrors_a_negative_relation) {
    PairedSubjects subjects = make_subjects(TIED_PAIRS);
    for (size_t i = 0; i < subjects.count; i++)
        means[i].first = 20 - means[i].first;
    RegressionFit fit = fit_ranks(subjects);
    expect_interval(fit.slope, -1.211111111111, -1.5, -1);
    expect_interval(fit.intercept, 20.316666666667, 19.5, 21.5);
}

Test(regression, degenerate_data_have_a_reason) {
    RegressionFit fit = fit_ranks(make_subjects(MEASUREMENTS(2, 1, 1, 3, 2, 5, 3)));
    expect_no_interval(fit.slope, 2, ACCORD_TOO_FEW_SUBJECTS);
    PairedSubjects vertical = make_subjects(MEASUREMENTS(2, 1, 7, 3, 7, 5, 7));
    fit = fit_ranks(vertical);
    expect_undefined(fit.slope, ACCORD_NO_VARIATION);
    cr_assert(fit_deming(&vertical, 1, 0.95, &fit));
    expect_undefined(fit.slope, ACCORD_NO_VARIATION);
}

static bool interrupt_at_once(void *context) {
    (void)context;
    return true;
}

Test(regression, passing_bablok_can_be_interrupted) {
    PairedSubjects subjects = make_subjects(PEAK_FLOWS);
    RegressionFit fit;
    cr_expect_not(
        fit_passing_bablok(&subjects, 0.95, &(Runtime){.is_interrupted = interrupt_at_once}, &fit));
}

/* mcr's error.ratio is the second method's variance over the first's, here 1/2. */
Test(regression, deming_matches_mcr) {
    PairedSubjects subjects = make_subjects(PEAK_FLOWS);
    RegressionFit fit;
    cr_assert(fit_deming(&subjects, 2, 0.95, &fit));
    expect_interval(fit.slope, 1.009433583175, 0.729223469843, 1.289643696507);
    expect_interval(fit.intercept, -6.386065987153, -147.442343653551, 134.670211679246);

    /* A cluster of two copies holds no more information than one. */
    for (size_t i = 0; i < subjects.count; i++) {
        means[subjects.count + i] = means[i];
        units[subjects.count + i] = units[i];
    }
    subjects.count *= 2;
    cr_assert(fit_deming(&subjects, 2, 0.95, &fit));
    expect_interval(fit.slope, 1.009433583175, 0.729223469843, 1.289643696507);
}

static int compare_doubles(const void *left, const void *right) {
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

Test(regression, selected_slopes_equal_the_sorted_ones) {
    static double slopes[MAX_POINTS * MAX_POINTS / 2];
    Random random = {7};
    for (int trial = 0; trial < 40; trial++) {
        size_t count = 30 + random_below(&random, MAX_POINTS - 30), slope_count = 0;
        double step = (const double[]){1e-7, 0.1, 0.7, 3}[trial % 4], noise = trial % 5 * 0.3;
        for (size_t i = 0; i < count; i++) {
            double x = 100 + 3 * random_normal(&random), y = x + noise * random_normal(&random);
            means[i] = (WeightedPair){round(y / step) * step, round(x / step) * step, 1};
            for (size_t j = 0; j < i; j++)
                if (means[i].second != means[j].second)
                    slopes[slope_count++] =
                        (means[i].first - means[j].first) / (means[i].second - means[j].second);
        }
        qsort(slopes, slope_count, sizeof *slopes, compare_doubles);
        Arena arena = {0};
        SlopeSet set;
        cr_assert(slope_set_init(&set, means, count, &arena, NULL));
        cr_assert_eq(set.finite_count, slope_count);
        for (int i = 0; i < 12; i++) {
            size_t index =
                i < 2 ? (size_t)i * (slope_count - 1) : random_below(&random, slope_count);
            expect_within(select_slope(&set, index + 1), slopes[index], 1e-8);
        }
        arena_free(&arena);
    }
}
