/* A RaterSystem is the part of a REML fit that concerns the raters: their normal equations A x = b
 * once the subjects' effects are eliminated.
 *
 * With r the ratio of the raters' variance to the error's, the likelihood needs only the
 * determinant of I + r A and three products through its inverse. A is made tridiagonal once, after
 * which each r costs one pass over the raters. The error's variance is profiled out. */
#ifndef ACCORD_STATS_RATER_SYSTEM_H
#define ACCORD_STATS_RATER_SYSTEM_H

#include "base/arena.h"

#define INVALID_DEVIANCE 1e300 /* where rounding leaves no residual */

typedef struct {
    size_t size;
    /* Set by the caller before each fit, which destroys them. */
    double *matrix;         /* A, in its lower triangle */
    double *weights, *sums; /* A 1 and b */
    double residual;        /* the weighted sum of squares, without rater effects */
    /* Set by the caller once. */
    double df;              /* the number of values, less 1 */
    double reference_ratio; /* a first guess at r */
    /* Results. */
    double rater_ratio, error_variance;
    /* Workspace. `ones`, `weights` and `sums` are contiguous. */
    double *ones, *scratch, *reference_solution;
} RaterSystem;

/* Allocates `system` for `size` raters from `arena`. Returns false if memory runs out. */
bool rater_system_allocate(RaterSystem *system, size_t size, Arena *arena);

/* Fits system->rater_ratio and system->error_variance, with `unit` as in find_best_ratio. Returns
 * the deviance, less the log-determinant of the subjects' part. */
double fit_rater_ratio(RaterSystem *system, double unit);

/* The two parts of that deviance, which serve a model without raters too. The second adds `change`
 * to the residual and sets system->error_variance; `precision` is that of the grand mean. */
double compute_base_deviance(const RaterSystem *system);
double compute_deviance_change(RaterSystem *system, double change, double precision);

#endif
