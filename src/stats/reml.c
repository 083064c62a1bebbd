/* REML as lme4 defines it (Bates, Maechler, Bolker and Walker 2015), without the rows.
 *
 * With s the ratio of the subjects' variance to the error's, a subject with m values keeps its
 * deviations whole and its mean at the weight 1/(1 + m s). Summing over subjects gives the raters'
 * normal equations, a RaterSystem, for each s. */
#include "stats/reml.h"

#include "stats/estimate.h"
#include "stats/linear.h"
#include "stats/rater_system.h"
#include "stats/ratio_search.h"

/* What the subjects' means contribute, around the grand mean. */
typedef struct {
    double log_determinant, weight, sum, squares;
} BetweenSums;

static double compute_shrinkage(const SubjectGroup *group, double ratio) {
    return 1 / (1 + (double)group->value_count * ratio);
}

static BetweenSums sum_between_subjects(const CrossedData *data, double ratio) {
    BetweenSums between = {0};
    for (size_t i = 0; i < data->group_count; i++) {
        const SubjectGroup *group = data->groups[i];
        double weight = (double)group->value_count * compute_shrinkage(group, ratio);
        double offset = group->mean - data->mean;
        between.log_determinant += group->subject_count * log1p((double)group->value_count * ratio);
        between.weight += weight * group->subject_count;
        between.sum += weight * group->subject_count * offset;
        between.squares += weight * (group->squares + group->subject_count * square(offset));
    }
    return between;
}

typedef struct {
    const CrossedData *data;
    RaterSystem system;
    double *within; /* the part of the system's matrix that comes from deviations */
} Fit;

/* Sets the system's residual for the subjects' `ratio`, and returns the sums behind it. */
static BetweenSums set_residual(Fit *fit, double ratio) {
    BetweenSums between = sum_between_subjects(fit->data, ratio);
    fit->system.residual = fit->data->within_squares + between.squares;
    fit->system.df = fit->data->value_count - 1;
    return between;
}

static double compute_one_way_deviance(double ratio, void *context) {
    Fit *fit = context;
    BetweenSums between = set_residual(fit, ratio);
    return between.log_determinant + compute_base_deviance(&fit->system) +
           compute_deviance_change(&fit->system, -square(between.sum) / between.weight,
                                   between.weight);
}

/* The variance of the subjects' means, were they measured without error. */
static double compute_variance_of_means(const CrossedData *data) {
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < data->group_count; i++) {
        const SubjectGroup *group = data->groups[i];
        sum += group->subject_count * (group->mean - data->mean);
        squares += group->squares + group->subject_count * square(group->mean - data->mean);
    }
    return (squares - square(sum) / data->subject_count) / (data->subject_count - 1);
}

static bool is_rounding_error(const CrossedData *data, double squares) {
    return flush_rounding_error(squares / data->value_count, data->measures->max_magnitude) == 0;
}

Variances fit_one_way_reml(const CrossedData *data) {
    double df = data->value_count - data->subject_count;
    double error = is_rounding_error(data, data->within_squares) ? 0 : data->within_squares / df;
    double subjects =
        flush_rounding_error(compute_variance_of_means(data), data->measures->max_magnitude);
    if (error * 1e10 <= subjects)
        return (Variances){subjects, 0, error};
    Fit fit = {.data = data};
    double ratio = find_best_ratio(compute_one_way_deviance, &fit,
                                   data->subject_count / data->value_count, WIDE_SPACING);
    compute_one_way_deviance(ratio, &fit);
    return (Variances){ratio * fit.system.error_variance, 0, fit.system.error_variance};
}

static double count_shared_subjects(const CrossedData *data, const SubjectGroup *group, size_t a,
                                    size_t b) {
    return group->pair_counts ? get_pair_count(data->measures, group, a, b) : group->subject_count;
}

/* The sum, around the grand mean, of the means of the subjects that a rater measured. */
static double sum_rater_means(const CrossedData *data, const SubjectGroup *group, size_t rater) {
    return group->mean_sums ? group->mean_sums[rater] - group->rater_counts[rater] * data->mean
                            : group->subject_count * (group->mean - data->mean);
}

static void add_pair_counts(const CrossedData *data, const SubjectGroup *group, double weight,
                            double *restrict matrix) {
    size_t size = data->measures->rater_count;
    for (size_t a = 0; a < size; a++)
        for (size_t b = 0; b <= a; b++)
            matrix[a * size + b] += weight * count_shared_subjects(data, group, a, b);
}

static double compute_subject_deviance(double ratio, void *context) {
    Fit *fit = context;
    const CrossedData *data = fit->data;
    double log_determinant = set_residual(fit, ratio).log_determinant;
    memcpy(fit->system.matrix, fit->within, fit->system.size * fit->system.size * sizeof(double));
    for (size_t rater = 0; rater < fit->system.size; rater++) {
        fit->system.weights[rater] = 0;
        fit->system.sums[rater] = data->deviation_sums[rater];
    }
    for (size_t i = 0; i < data->group_count; i++) {
        const SubjectGroup *group = data->groups[i];
        double shrinkage = compute_shrinkage(group, ratio);
        add_pair_counts(data, group, shrinkage / (double)group->value_count, fit->system.matrix);
        for (size_t rater = 0; rater < fit->system.size; rater++) {
            fit->system.weights[rater] +=
                shrinkage * count_shared_subjects(data, group, rater, rater);
            fit->system.sums[rater] += shrinkage * sum_rater_means(data, group, rater);
        }
    }
    return log_determinant +
           fit_rater_ratio(&fit->system, (double)data->rater_count / data->value_count);
}

/* Least squares with a fixed effect for each subject. Returns the rank of the raters' part. */
static size_t fit_offsets(Fit *fit, double *offsets) {
    const CrossedData *data = fit->data;
    for (size_t i = 0; i < data->group_count; i++)
        add_pair_counts(data, data->groups[i], -1 / (double)data->groups[i]->value_count,
                        fit->within);
    for (size_t rater = 0; rater < fit->system.size; rater++)
        fit->within[rater * fit->system.size + rater] += data->rater_counts[rater];
    memcpy(fit->system.matrix, fit->within, fit->system.size * fit->system.size * sizeof(double));
    memcpy(offsets, data->deviation_sums, fit->system.size * sizeof(double));
    size_t rank = solve_laplacian(fit->system.matrix, offsets, fit->system.size);
    double mean = 0;
    for (size_t rater = 0; rater < fit->system.size; rater++)
        mean += offsets[rater] / (double)data->rater_count;
    for (size_t rater = 0; rater < fit->system.size; rater++)
        offsets[rater] = data->rater_counts[rater] > 0 ? offsets[rater] - mean : 0;
    return rank;
}

/* As the error vanishes each effect is known, and REML tends to their plain variances. */
static Variances compute_effect_variances(const CrossedData *data, const double *offsets,
                                          double error) {
    size_t size = data->measures->rater_count;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < data->group_count; i++) {
        const SubjectGroup *group = data->groups[i];
        double m = (double)group->value_count;
        sum += group->subject_count * (group->mean - data->mean);
        squares += group->squares + group->subject_count * square(group->mean - data->mean);
        for (size_t a = 0; a < size; a++) {
            double scaled_offset = offsets[a] / m;
            sum -= scaled_offset * count_shared_subjects(data, group, a, a);
            squares += scaled_offset * (scaled_offset * count_shared_subjects(data, group, a, a) -
                                        2 * sum_rater_means(data, group, a));
            for (size_t b = 0; b < a; b++)
                squares +=
                    2 * scaled_offset * offsets[b] / m * count_shared_subjects(data, group, a, b);
        }
    }
    double largest = data->measures->max_magnitude;
    double raters = dot(offsets, offsets, size) / (double)(data->rater_count - 1);
    double subjects = (squares - square(sum) / data->subject_count) / (data->subject_count - 1);
    return (Variances){subjects > 1e-13 * raters ? flush_rounding_error(subjects, largest) : 0,
                       flush_rounding_error(raters, largest), error};
}

bool fit_crossed_reml(const CrossedData *data, Arena *arena, Variances *variances, double *offsets,
                      bool *is_rater_graph_connected) {
    size_t size = data->measures->rater_count;
    Fit fit = {.data = data, .within = allocate_matrix(arena, size, size)};
    if (!fit.within || !rater_system_allocate(&fit.system, size, arena))
        return false;

    bool is_connected = fit_offsets(&fit, offsets) + 1 == data->rater_count;
    double df = data->value_count - data->subject_count - (double)data->rater_count + 1;
    double residual = data->within_squares - dot(offsets, data->deviation_sums, size);
    bool is_exact_fit =
        residual < 1e-12 * data->within_squares || is_rounding_error(data, residual);
    Variances effects = compute_effect_variances(data, offsets, is_exact_fit ? 0 : residual / df);
    if (df < 1 ||
        (is_exact_fit && !is_connected && !is_rounding_error(data, data->within_squares))) {
        *variances = (Variances){NAN, NAN, NAN};
    } else if (is_exact_fit ||
               (is_connected && effects.error * 1e8 < fmin(effects.subjects, effects.raters))) {
        *variances = effects;
    } else {
        fit.system.reference_ratio = effects.raters / effects.error;
        /* This deviance has a kink where the raters' ratio reaches 0, so its points stay as close
         * as the rounding of the residual allows. */
        double rounding = DBL_EPSILON * data->within_squares / residual;
        double spacing = fmax(5e-4, fmin(WIDE_SPACING, 4 * cbrt(rounding)));
        double ratio = find_best_ratio(compute_subject_deviance, &fit,
                                       data->subject_count / data->value_count, spacing);
        compute_subject_deviance(ratio, &fit);
        *variances = (Variances){ratio * fit.system.error_variance,
                                 fit.system.rater_ratio * fit.system.error_variance,
                                 fit.system.error_variance};
    }
    *is_rater_graph_connected = is_connected;
    return true;
}
