/* The table of cell means is an ordinary crossed design, whose error is the interaction plus the
 * mean error of a cell. Its Anova gives REML its starting values, and three of the four df. */
#include "stats/replicates.h"

#include "stats/estimate.h"

typedef enum { MS_SUBJECTS, MS_RATERS, MS_INTERACTION, MS_ERROR } VarianceSource;

typedef struct {
    ReplicateCells cells;
    SquaresTerm *within_terms; /* by subject */
    double df;                 /* within cells */
    double harmonic_count;     /* the harmonic mean of the cells' numbers of readings */
    Anova anova;               /* of the cell means */
} ReplicateDesign;

/* Returns the sum of squares of the `count` `values` around their mean, which it writes to `mean`.
 */
static double summarize_cell(const double *values, size_t count, double *mean) {
    double shift = 0;
    for (size_t i = 1; i < count; i++)
        shift += (values[i] - values[0]) / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += square(values[i] - values[0] - shift);
    *mean = values[0] + shift;
    return squares;
}

static bool collect_cells(const MeasurementRows *readings, Arena *arena, ReplicateDesign *design) {
    size_t value_count = readings->bounds[readings->row_count];
    uint32_t *bounds = NEW(arena, uint32_t, readings->row_count + 1);
    uint32_t *raters = NEW(arena, uint32_t, value_count);
    uint32_t *counts = NEW(arena, uint32_t, value_count);
    double *means = NEW(arena, double, value_count);
    SquaresTerm *terms = NEW(arena, SquaresTerm, readings->row_count);
    if (!bounds || !raters || !counts || !means || !terms)
        return false;
    *design = (ReplicateDesign){{*readings, counts, (double)value_count, 0}, .within_terms = terms};
    design->cells.means.bounds = bounds;
    design->cells.means.raters = raters;
    design->cells.means.values = means;
    uint32_t cell = 0;
    double reciprocals = 0;
    for (size_t row = 0; row < readings->row_count; row++) {
        for (uint32_t start = readings->bounds[row]; start < readings->bounds[row + 1];) {
            uint32_t end = start + 1;
            while (end < readings->bounds[row + 1] &&
                   readings->raters[end] == readings->raters[start])
                end++;
            raters[cell] = readings->raters[start];
            counts[cell] = end - start;
            terms[row].squares +=
                summarize_cell(readings->values + start, counts[cell], &means[cell]);
            terms[row].df += counts[cell] - 1;
            reciprocals += 1.0 / counts[cell++];
            start = end;
        }
        bounds[row + 1] = cell;
        design->cells.within_squares += terms[row].squares;
    }
    design->df = (double)(value_count - cell);
    design->harmonic_count = cell / reciprocals;
    return true;
}

static bool fit_variances(const ReplicateDesign *design, const Runtime *runtime,
                          ReplicateVariances *variances) {
    const accord_icc_result *table = &design->anova.table;
    double error = design->cells.within_squares / design->df;
    *variances = (ReplicateVariances){
        fmax(0, table->variance_subjects), fmax(0, table->variance_raters),
        fmax(0, table->variance_error - error / design->harmonic_count), error};
    /* As the error vanishes the cell means are exact, and the fit is theirs. */
    double between_cells = variances->subjects + variances->raters + variances->interaction;
    return error <= 1e-12 * between_cells ||
           fit_replicate_reml(&design->cells, table->mean, runtime, variances);
}

static accord_estimate estimate_share(const MeanSquares *classical, const MeanSquares *calibrated,
                                      Combination part, Combination total, double value,
                                      double level) {
    ConfidenceLimits limits = compute_ratio_limits(classical, part, total, level);
    ConfidenceLimits calibrated_limits = compute_ratio_limits(calibrated, part, total, level);
    if (value == 1)
        return make_point_estimate(value, ACCORD_NO_ERROR_VARIANCE);
    accord_estimate estimate =
        make_point_estimate(value, isnan(limits.lower) ? ACCORD_NO_WIDTH : ACCORD_DEFINED);
    estimate.ci_lower = limits.lower;
    estimate.ci_upper = limits.upper;
    estimate.calibrated_lower = calibrated_limits.lower;
    estimate.calibrated_upper = calibrated_limits.upper;
    return estimate;
}

/* `df` is by VarianceSource; this sets the raters'. */
static void set_estimates(const ReplicateDesign *design, EffectiveDf *df, IccOptions options,
                          ReplicateStatistics *statistics) {
    const accord_icc_result *table = &design->anova.table;
    ReplicateVariances v = statistics->variances;
    /* The readings behind a cell's mean, a subject's and a rater's. */
    double per_cell = design->harmonic_count;
    double per_subject = per_cell * table->k[ACCORD_ICC2];
    double per_rater = per_cell * table->n;
    double ms_interaction = v.error + per_cell * v.interaction;
    MeanSquares classical = {4,
                             {ms_interaction + per_subject * v.subjects,
                              ms_interaction + per_rater * v.raters, ms_interaction, v.error},
                             {0}};
    df[MS_RATERS].classical = df[MS_RATERS].calibrated =
        options.has_fixed_raters
            ? compute_fixed_rater_df(classical.values[MS_RATERS] / ms_interaction, table->df_raters,
                                     options.level)
            : table->df_raters;
    MeanSquares calibrated = classical;
    for (size_t source = 0; source < classical.count; source++) {
        classical.df[source] = df[source].classical;
        calibrated.df[source] = df[source].calibrated;
    }
    Combination subjects = {{1 / per_subject, 0, -1 / per_subject, 0}};
    Combination error = {{0, 0, 0, 1}};
    Combination not_subjects = {{0, 1 / per_rater, 1 / per_cell - 1 / per_rater, 1 - 1 / per_cell}};
    Combination total;
    Combination not_error;
    for (size_t i = 0; i < classical.count; i++) {
        total.coefficients[i] = subjects.coefficients[i] + not_subjects.coefficients[i];
        not_error.coefficients[i] = total.coefficients[i] - error.coefficients[i];
    }
    double sum = statistics->total_variance;
    statistics->shares =
        (ReplicateVariances){v.subjects / sum, v.raters / sum, v.interaction / sum, v.error / sum};
    statistics->inter = estimate_share(&classical, &calibrated, subjects, total,
                                       statistics->shares.subjects, options.level);
    statistics->intra = estimate_share(&classical, &calibrated, not_error, total,
                                       1 - statistics->shares.error, options.level);
    statistics->within_rater =
        compute_measurement_error(&classical, &calibrated, error, v.error, 1, options);
    statistics->between_raters = compute_measurement_error(
        &classical, &calibrated, not_subjects, v.raters + v.interaction + v.error, 1, options);
}

static bool set_undefined(ReplicateStatistics *statistics, accord_reason reason) {
    accord_estimate undefined = make_undefined_estimate(reason);
    MeasurementError error = {undefined, undefined, undefined, NAN, NAN};
    *statistics = (ReplicateStatistics){.inter = undefined,
                                        .intra = undefined,
                                        .variances = {NAN, NAN, NAN, NAN},
                                        .shares = {NAN, NAN, NAN, NAN},
                                        .total_variance = NAN,
                                        .within_rater = error,
                                        .between_raters = error,
                                        .value_count = statistics->value_count};
    return true;
}

static bool analyze_cells(ReplicateDesign *design, IccOptions options, const Runtime *runtime,
                          Arena *arena, ReplicateStatistics *statistics) {
    const MeasurementRows *means = &design->cells.means;
    if (means->rater_count > ACCORD_MAX_CROSSED_RATERS)
        return set_undefined(statistics, ACCORD_TOO_MANY_RATERS);
    accord_measures *measures = measures_from_rows(means, SIZE_MAX);
    accord_status status =
        measures ? fit_anova(measures, options.has_anonymous_raters, arena, &design->anova)
                 : ACCORD_NO_MEMORY;
    accord_measures_free(measures);
    if (status == ACCORD_NO_MEMORY)
        return false;
    if (status || design->df < 1)
        return set_undefined(statistics, ACCORD_NOT_ESTIMABLE);
    if (design->anova.crossed_reason)
        return set_undefined(statistics, design->anova.crossed_reason);
    ReplicateVariances *v = &statistics->variances;
    if (!fit_variances(design, runtime, v))
        return false;
    statistics->total_variance = v->subjects + v->raters + v->interaction + v->error;
    if (!(statistics->total_variance > 0))
        return set_undefined(statistics, ACCORD_NO_VARIATION);
    EffectiveDf df[MAX_MEAN_SQUARES];
    Residuals residuals = compute_residuals(means, &design->anova, true, arena);
    if (!residuals.subjects ||
        !compute_model_df(&residuals, arena, &df[MS_SUBJECTS], &df[MS_INTERACTION]) ||
        !compute_term_df(means, design->within_terms,
                         (SquaresTerm){design->cells.within_squares, design->df}, arena,
                         &df[MS_ERROR]))
        return false;
    set_estimates(design, df, options, statistics);
    return true;
}

bool compute_replicates(const MeasurementRows *readings, IccOptions options, const Runtime *runtime,
                        ReplicateStatistics *statistics) {
    Arena arena = {0};
    ReplicateDesign design;
    statistics->value_count = readings->bounds[readings->row_count];
    bool is_computed = collect_cells(readings, &arena, &design) &&
                       analyze_cells(&design, options, runtime, &arena, statistics);
    arena_free(&arena);
    return is_computed;
}
