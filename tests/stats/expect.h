/* Comparisons of statistics. An expected NaN or infinity must be met exactly. */
#ifndef ACCORD_TESTS_STATS_EXPECT_H
#define ACCORD_TESTS_STATS_EXPECT_H

#include "accord.h"
#include "base/buffer.h"

#include <criterion/criterion.h>
#include <math.h>

/* The tolerance is relative, and absolute where 0 is expected. */
void expect_at(const char *expression, int line, double actual, double expected, double tolerance);

#define expect_within(actual, expected, tolerance)                                                 \
    expect_at(__FILE__ ": " #actual, __LINE__, actual, expected, tolerance)
#define expect_near(actual, expected) expect_within(actual, expected, 1e-9)

#define expect_interval(actual, value, lower, upper)                                               \
    (expect_near((actual).estimate, value), expect_near((actual).ci_lower, lower),                 \
     expect_near((actual).ci_upper, upper))

#define expect_undefined(actual, expected_reason)                                                  \
    (expect_interval(actual, NAN, NAN, NAN), expect_within((actual).reason, expected_reason, 0))

#define expect_no_interval(actual, value, expected_reason)                                         \
    (expect_interval(actual, value, NAN, NAN), expect_within((actual).reason, expected_reason, 0))

void expect_same_estimate(accord_estimate actual, accord_estimate expected, double tolerance);

/* Fails unless the estimate and its classical limits are numbers or come with a reason. */
void expect_explained(accord_estimate estimate);

#endif
