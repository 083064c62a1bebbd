#include "expect.h"

void expect_at(const char *expression, int line, double actual, double expected, double tolerance) {
    bool is_met = isfinite(expected)
                      ? fabs(actual - expected) <= tolerance * (expected == 0 ? 1 : fabs(expected))
                      : actual == expected || (isnan(actual) && isnan(expected));
    cr_expect(is_met, "%s, line %d, is %.15g, expected %.15g", expression, line, actual, expected);
}

void expect_same_estimate(accord_estimate actual, accord_estimate expected, double tolerance) {
    expect_within(actual.estimate, expected.estimate, tolerance);
    expect_within(actual.se, expected.se, tolerance);
    expect_within(actual.ci_lower, expected.ci_lower, tolerance);
    expect_within(actual.ci_upper, expected.ci_upper, tolerance);
    expect_within(actual.calibrated_lower, expected.calibrated_lower, tolerance);
    expect_within(actual.calibrated_upper, expected.calibrated_upper, tolerance);
    cr_expect_eq(actual.reason, expected.reason);
}

void expect_explained(accord_estimate estimate) {
    cr_expect(estimate.reason ||
              (isfinite(estimate.estimate + estimate.ci_lower + estimate.ci_upper) &&
               estimate.ci_lower < estimate.ci_upper));
}
