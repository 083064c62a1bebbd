/* Quantiles from mpmath 1.4.1, by integrating the density to 40 digits. */
#include "base/distributions.h"
#include "expect.h"

Test(distributions, f_holds_from_a_fraction_of_a_degree_to_the_largest_study) {
    static const struct {
        double p, df1, df2, quantile;
    } cases[] = {
        {0.975, 5, 0.4, 26594832.432404622},     {0.975, 5, 15, 3.576415349279062},
        {0.025, 1, 1e6, 0.00098206960869216758}, {0.975, 999999, 1999998, 1.0033995523047276},
        {0.975, 1e8, 3e8, 1.0003200990196014},   {0.975, 2e10, 1e12, 1.0000197947664447},
        {0.975, 1e15, 5e17, 1.0000000877398644},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_within(f_quantile(cases[i].p, cases[i].df1, cases[i].df2), cases[i].quantile, 1e-13);
        expect_within(f_upper_tail(cases[i].quantile, cases[i].df1, cases[i].df2), 1 - cases[i].p,
                      1e-7);
    }
}

Test(distributions, the_far_tails_of_a_huge_f_are_zero_and_one) {
    expect_within(f_upper_tail(1e6, 1e11, 1e15), 0, 0);
    expect_within(f_upper_tail(0, 1e11, 1e15), 1, 0);
}

Test(distributions, chi_squared_holds_to_the_largest_study) {
    expect_within(chi_squared_quantile(0.05, 2), 0.10258658877510107, 1e-13);
    expect_within(chi_squared_quantile(0.975, 1e6), 1002773.701467926, 1e-13);
    expect_within(chi_squared_quantile(0.975, 1e15), 1000000087652256.0, 1e-13);
}
