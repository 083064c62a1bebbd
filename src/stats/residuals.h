/* Each subject's terms in the sums of squares of an Anova, and what they tell: the effective
 * degrees of freedom (df) of each mean square, and whether the error grows with the level.
 *
 * The inflation of a mean square is its variance, estimated from the terms of independent units,
 * over the variance that normal theory gives it. */
#ifndef ACCORD_STATS_RESIDUALS_H
#define ACCORD_STATS_RESIDUALS_H

#include "stats/anova.h"

/* One subject's term in a sum of squares, and its share of the df. */
typedef struct {
    double squares, df;
} SquaresTerm;

typedef struct {
    double deviation; /* of the subject's mean, less its raters' offsets, from the grand mean */
    double variance;  /* of `deviation`, under the model */
    SquaresTerm error;
    double absolute_error; /* the mean size of its residuals, scaled to those of the errors */
} SubjectResidual;

/* A model's residuals, by row of `rows`. */
typedef struct {
    const MeasurementRows *rows;
    const Anova *anova;
    bool is_crossed;
    SubjectResidual *subjects;
    double mean_offset; /* over the values */
} Residuals;

/* The df of one mean square in each interval. Without clusters, `classical` is the nominal df. */
typedef struct {
    double classical, calibrated;
} EffectiveDf;

/* The regression of the subjects' absolute errors on their means. NaN if it has no variation. */
typedef struct {
    double correlation, p_value; /* one-sided */
    double relative_slope; /* per standard deviation of the means, over the mean absolute error */
} ErrorGrowth;

/* The residuals of `rows` under the crossed or the one-way model of `anova`, in `arena`. Their
 * `subjects` is NULL if memory runs out. */
Residuals compute_residuals(const MeasurementRows *rows, const Anova *anova, bool is_crossed,
                            Arena *arena);

/* The residual of the value at `index` of the rows' values, which is in `row`. */
double get_residual(const Residuals *residuals, size_t row, size_t index);

/* These set `subjects` and `error`, or `df`, and return false if memory runs out. The second takes
 * any `terms` by row of `rows`, whose sums over all subjects are `total`. */
bool compute_model_df(const Residuals *residuals, Arena *arena, EffectiveDf *subjects,
                      EffectiveDf *error);
bool compute_term_df(const MeasurementRows *rows, const SquaresTerm *terms, SquaresTerm total,
                     Arena *arena, EffectiveDf *df);

ErrorGrowth compute_error_growth(const Residuals *residuals);

#endif
