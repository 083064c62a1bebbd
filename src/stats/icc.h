/* The intraclass correlation (ICC) with all that the public accord_icc_result has no field for.
 *
 * A model is one of the three single forms. The classical interval is the textbook one; the
 * calibrated interval uses effective degrees of freedom (stats/residuals.h). */
#ifndef ACCORD_STATS_ICC_H
#define ACCORD_STATS_ICC_H

#include "stats/mean_squares.h"
#include "stats/residuals.h"

enum { MODEL_COUNT = 3 };

typedef struct {
    double level;
    bool has_fixed_raters;     /* model 2 is McGraw and Wong's case 3A */
    bool has_anonymous_raters; /* only model 1 is defined */
    bool is_logarithmic;       /* the values are natural logarithms */
} IccOptions;

/* The error of one rating, and of the mean of a subject's ratings. For logarithms the SEM stays on
 * their scale and the MDC is a ratio; otherwise `cv` is undefined. */
typedef struct {
    accord_estimate sem, mdc, cv;
    double sem_average, mdc_average;
} MeasurementError;

/* One model's statistics. */
typedef struct {
    double ms_subjects, ms_error; /* in model 1, the latter is the mean square within subjects */
    EffectiveDf subject_df, error_df;
    double lower_quantile, upper_quantile; /* of F, behind the classical limits */
    MeasurementError error;
} IccModel;

typedef struct {
    IccModel models[MODEL_COUNT];
    double rater_df; /* in the calibrated interval of model 2 */
    double ss_subjects, ss_raters, ss_error, ss_within, ss_total; /* NaN with REML */
    double z;                                                     /* the MDC's normal quantile */
    double interval_alpha;
    ErrorGrowth trend;
} IccDetails;

static inline accord_form get_model(accord_form form) {
    return form < ACCORD_ICC1K ? form : form - ACCORD_ICC1K;
}

/* Computes `result` and `details` from `anova` and from `rows`, which are its subjects or a sample
 * of them. Returns false if memory runs out. */
bool compute_icc(const Anova *anova, const MeasurementRows *rows, IccOptions options,
                 accord_icc_result *result, IccDetails *details);

/* Writes by rater of `measures` the offset in `anova`, or NaN where it is unknown. */
void export_offsets(const Anova *anova, const accord_measures *measures, double *offsets);

/* The Spearman-Brown formula: the reliability of the mean of `k` ratings of reliability `icc`.
 * Returns minus infinity at or past its pole, -1/(k - 1). */
double apply_spearman_brown(double icc, double k);

/* Sets the forms and tests of `result`, and the quantiles in `details`, from their mean squares and
 * degrees of freedom. `crossed_reason` is as in an Anova. */
void compute_icc_forms(accord_icc_result *result, IccDetails *details, accord_reason crossed_reason,
                       double level);

/* The error whose variance is `value`, with the intervals of `combination` of the mean squares
 * `classical` and `calibrated`, which differ in their df. A subject has `rating_count` ratings to
 * average. */
MeasurementError compute_measurement_error(const MeanSquares *classical,
                                           const MeanSquares *calibrated, Combination combination,
                                           double value, double rating_count, IccOptions options);

#endif
