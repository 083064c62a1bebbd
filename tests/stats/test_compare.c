#include "peak_flows.h"
#include "stats/compare/paired_subjects.h"

/* The first method against the last. */
static accord_compare_result compare_table(Measurements table, bool ratio) {
    accord_pairs *pairs = accord_pairs_new(table.raters, ratio);
    for (size_t row = 0; row < table.subjects; row++)
        cr_assert_eq(accord_pairs_add(pairs, table.values + row * table.raters, 1), ACCORD_OK);
    accord_compare_result result;
    cr_assert_eq(accord_compare(pairs, 0, table.raters - 1, 0.95, &result), ACCORD_OK);
    cr_expect_eq(accord_compare(pairs, 1, 0, 0.95, &(accord_compare_result){0}), ACCORD_REFUSED);
    accord_pairs_free(pairs);
    return result;
}

Test(compare, each_pair_uses_its_own_complete_subjects) {
    accord_compare_result one = compare_table(MEASUREMENTS(3, 1, 2, 3, 4, 5, NAN), false);
    cr_expect_eq(one.subjects, 1);
    expect_undefined(one.bias, ACCORD_TOO_FEW_SUBJECTS);
    accord_compare_result two =
        compare_table(MEASUREMENTS(3, 1, 2, 3, 4, 5, NAN, 7, NAN, 7), false);
    expect_near(two.bias.estimate, -1);
    expect_no_interval(two.slope, 0.4, ACCORD_TOO_FEW_SUBJECTS);
}

Test(compare, a_constant_difference_has_no_interval) {
    accord_compare_result result =
        compare_table(MEASUREMENTS(2, 10.1, 10.4, 12.4, 12.7, 15.7, 16), false);
    expect_within(result.sd, 0, 0);
    expect_no_interval(result.bias, -0.3, ACCORD_NO_WIDTH);
    expect_no_interval(result.upper_limit, -0.3, ACCORD_NO_WIDTH);
}

Test(compare, constant_values_have_no_slope_or_concordance) {
    accord_compare_result result =
        compare_table(MEASUREMENTS(2, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1), false);
    expect_undefined(result.slope, ACCORD_NO_VARIATION);
    expect_undefined(result.concordance, ACCORD_NO_VARIATION);
}

/* epiR 2.0.91; the slope, the p-values and the factors of the limits are from SciPy 1.18.1. */
Test(compare, peak_flows_match_the_peers_at_any_offset) {
    static const double shifts[] = {0, 1e9};
    const double bias = -2.11764705882353;
    const double sd = 38.7651298736074;
    const double inner = 1.315029371088 * sd;
    const double outer = 3.148271439662 * sd;
    for (size_t i = 0; i < LENGTH(shifts); i++) {
        double shifted[2 * 17];
        for (size_t index = 0; index < LENGTH(shifted); index++)
            shifted[index] = PEAK_FLOWS.values[index] + shifts[i];
        accord_compare_result result = compare_table((Measurements){17, 2, shifted}, false);
        expect_near(result.sd, sd);
        expect_interval(result.bias, bias, -22.0488376966, 17.813543579);
        expect_near(result.bias.p_value, 0.82464767353);
        expect_interval(result.lower_limit, -78.0959054671, bias - outer, bias - inner);
        expect_interval(result.upper_limit, 73.8606113495, bias + inner, bias + outer);
        expect_near(result.slope.estimate, 0.0286874451525);
        expect_near(result.slope.se, 0.0882064082765);
        expect_near(result.slope.p_value, 0.749498533649);
        expect_interval(result.concordance, 0.942742431427, 0.850491873169, 0.97872627917);
    }
}

/* SciPy 1.18.1, on the logarithms. */
Test(compare, ratios_are_given_on_their_own_scale) {
    accord_compare_result result = compare_table(PEAK_FLOWS, true);
    expect_near(result.bias.estimate, 0.988284625768);
    expect_within(result.bias.ci_lower, 0.92825056, 1e-8);
    expect_within(result.bias.ci_upper, 1.05220136, 1e-8);
    expect_near(result.lower_limit.estimate * result.upper_limit.estimate, pow(0.988284625768, 2));
}

/* The non-central t of SciPy 1.18.1. */
Test(compare, the_interval_of_a_limit_is_exact_at_any_size) {
    static const double cases[][3] = {{2, 0.522605223391, 62.5576485194},
                                      {1e6, 1.9566183214, 1.9633175464}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        LimitFactors factors = compute_limit_factors(cases[i][0], 0.95);
        expect_near(factors.inner, cases[i][1]);
        expect_near(factors.outer, cases[i][2]);
    }
}

/* SciPy 1.17.1: the non-central t for 11.566 and for 3 subjects. Many copies of the rows cross the
 * tally's blocks, and must give the moments of one weighted copy. */
Test(compare, skewed_differences_widen_the_calibrated_interval) {
    static const double differences[] = {0.1, 0.2, 0.2, 0.3, 0.4, 0.4, 0.5, 0.7, 0.8,
                                         0.9, 1.1, 1.3, 1.6, 2,   2.7, 4.1, 7.9};
    enum { COPY_COUNT = 40 };
    accord_pairs *tallies[] = {accord_pairs_new(2, false), accord_pairs_new(2, false),
                               accord_pairs_new(2, false)};
    accord_compare_result results[LENGTH(tallies)];
    for (size_t i = 0; i < LENGTH(differences); i++) {
        const double row[] = {(double)i + differences[i], (double)i};
        accord_pairs_add(tallies[0], row, 1);
        accord_pairs_add(tallies[1], row, COPY_COUNT);
        for (size_t copy = 0; copy < COPY_COUNT; copy++)
            accord_pairs_add(tallies[2], row, 1);
    }
    for (size_t i = 0; i < LENGTH(tallies); i++) {
        cr_assert_eq(accord_compare(tallies[i], 0, 1, 0.95, &results[i]), ACCORD_OK);
        accord_pairs_free(tallies[i]);
    }
    expect_near(results[0].lower_limit.calibrated_lower, -5.522328843287794);
    expect_near(results[0].lower_limit.calibrated_upper, -0.8810911909991095);
    expect_near(results[0].upper_limit.calibrated_lower, 2.8773118172625125);
    expect_near(results[0].upper_limit.calibrated_upper, 26.56920096810223);
    expect_same_estimate(results[2].upper_limit, results[1].upper_limit, 1e-9);
    expect_same_estimate(results[2].slope, results[1].slope, 1e-9);
}

/* The peak flows, each `copy_count` times, in clusters of `cluster_size`. */
static accord_compare_result compare_clusters(size_t copy_count, size_t cluster_size) {
    WeightedPair means[2 * 17];
    uint32_t units[LENGTH(means)];
    PairedSubjects subjects = {17 * copy_count, means, NULL, units, LENGTH(units), true, false};
    for (size_t i = 0; i < subjects.count; i++) {
        size_t index = 2 * (i / copy_count);
        means[i] = (WeightedPair){PEAK_FLOWS.values[index], PEAK_FLOWS.values[index + 1], 1};
        units[i] = (uint32_t)(i / cluster_size);
    }
    Agreement agreement;
    cr_assert(compare_subjects(&subjects, 0.95, &agreement));
    return agreement.statistics;
}

/* statsmodels 0.15.0, with cov_type = "cluster". */
Test(compare, clusters_give_robust_standard_errors) {
    accord_compare_result result = compare_clusters(1, 3);
    expect_interval(result.bias, -2.11764705882353, -28.241392227127584, 24.006098109480526);
    expect_near(result.slope.se, 0.11468684789705037);
    expect_near(result.upper_limit.estimate, 73.8606113495);
}

Test(compare, copies_within_a_cluster_add_no_information) {
    accord_compare_result plain = compare_table(PEAK_FLOWS, false);
    accord_compare_result single = compare_clusters(1, 1), copied = compare_clusters(2, 2);
    expect_near(single.upper_limit.ci_upper, plain.upper_limit.ci_upper);
    expect_same_estimate(copied.bias, plain.bias, 1e-9);
    expect_same_estimate(copied.concordance, single.concordance, 1e-9);
    expect_near((copied.upper_limit.ci_upper - copied.bias.estimate) / copied.sd, 3.148271439662);
}
