/* Boost.Math, for C. Quantiles are lower-tail; a call outside the domain gives NaN. */
#ifndef ACCORD_BASE_DISTRIBUTIONS_H
#define ACCORD_BASE_DISTRIBUTIONS_H

#ifdef __cplusplus
extern "C" {
#endif

double normal_quantile(double p);
double normal_upper_tail(double x);
double t_quantile(double p, double df);
double t_upper_tail(double x, double df);
double chi_squared_quantile(double p, double df);
double chi_squared_upper_tail(double x, double df);
double f_quantile(double p, double df1, double df2);
double f_upper_tail(double x, double df1, double df2);

typedef double (*Function)(double x, void *context);

/* A zero between two points at which the function has opposite signs. */
double find_root(Function function, void *context, double low, double high);
/* Brent's method. */
double find_minimum(Function function, void *context, double low, double high);

#ifdef __cplusplus
}
#endif

#endif
