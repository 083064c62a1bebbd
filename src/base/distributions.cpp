#include "base/distributions.h"

#define BOOST_MATH_STANDALONE
#define BOOST_DISABLE_THREADS
#define BOOST_MATH_NO_LONG_DOUBLE_MATH_FUNCTIONS
#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#define BOOST_MATH_DOMAIN_ERROR_POLICY ignore_error
#define BOOST_MATH_POLE_ERROR_POLICY ignore_error
#define BOOST_MATH_OVERFLOW_ERROR_POLICY ignore_error
#define BOOST_MATH_EVALUATION_ERROR_POLICY ignore_error
#define BOOST_MATH_ROUNDING_ERROR_POLICY ignore_error

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>

namespace math = boost::math;

/* Past this Boost's series stop short, while the normal expansions are exact to rounding. */
static const double huge_df = 1e10;

double normal_quantile(double p) {
    return quantile(math::normal(), p);
}

double normal_upper_tail(double x) {
    return cdf(complement(math::normal(), x));
}

double t_quantile(double p, double df) {
    return quantile(math::students_t(df), p);
}

double t_upper_tail(double x, double df) {
    return cdf(complement(math::students_t(df), x));
}

double chi_squared_quantile(double p, double df) {
    if (df > huge_df) { /* Wilson and Hilferty */
        double variance = 2 / (9 * df);
        return df * std::pow(1 - variance + normal_quantile(p) * std::sqrt(variance), 3);
    }
    return quantile(math::chi_squared(df), p);
}

double chi_squared_upper_tail(double x, double df) {
    return cdf(complement(math::chi_squared(df), x));
}

/* Cornish and Fisher: log F is z times a spread, less z^2 + 2 times a skew. */
static double log_f_spread(double df1, double df2) {
    return std::sqrt(2 / df1 + 2 / df2);
}

static double log_f_skew(double z, double df1, double df2) {
    return (z * z + 2) * (1 / df1 - 1 / df2) / 3;
}

double f_quantile(double p, double df1, double df2) {
    if (df1 > huge_df && df2 > huge_df) {
        double z = normal_quantile(p);
        return std::exp(z * log_f_spread(df1, df2) - log_f_skew(z, df1, df2));
    }
    return quantile(math::fisher_f(df1, df2), p);
}

double f_upper_tail(double x, double df1, double df2) {
    if (df1 > huge_df && df2 > huge_df) {
        const double certain =
            40; /* the tail is 0 or 1 beyond it, where the skew would overtake z */
        double z = std::clamp(std::log(x) / log_f_spread(df1, df2), -certain, certain);
        return normal_upper_tail(z + log_f_skew(z, df1, df2) / log_f_spread(df1, df2));
    }
    return cdf(complement(math::fisher_f(df1, df2), x));
}

double find_root(Function function, void *context, double low, double high) {
    std::uintmax_t iterations = 200;
    auto bracket =
        math::tools::toms748_solve([=](double x) { return function(x, context); }, low, high,
                                   math::tools::eps_tolerance<double>(), iterations);
    return (bracket.first + bracket.second) / 2;
}

double find_minimum(Function function, void *context, double low, double high) {
    std::uintmax_t iterations = 100;
    const int bits = 18;
    return math::tools::brent_find_minima([=](double x) { return function(x, context); }, low, high,
                                          bits, iterations)
        .first;
}
