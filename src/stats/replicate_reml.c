/* With g and s the ratios of the interaction's and the subjects' variances to the error's, the mean
 * of a cell of c readings has the weight w = 1/(g + 1/c). Eliminating each subject leaves a
 * RaterSystem, which fits the raters' ratio and the error. Each (s, g) costs a pass over the cells,
 * so they are fitted by Newton's method, on the scale log(1 + ratio/unit). */
#include "stats/replicate_reml.h"

#include "stats/estimate.h"
#include "stats/rater_system.h"

enum { SUBJECTS, INTERACTION, PARAMETER_COUNT };
enum { MAX_ITERATIONS = 100, MAX_HALVINGS = 20 };

#define DIFFERENCE_STEP 2e-3 /* between the points that give derivatives */
#define MAX_STEP 2.0
#define STEP_TOLERANCE 1e-4 /* the error after such a Newton step is about its square */

typedef struct {
    double coordinates[PARAMETER_COUNT];
} Point;

typedef struct {
    const ReplicateCells *cells;
    const Runtime *runtime;
    bool is_interrupted;
    double mean;
    size_t max_count;
    double *cell_frequencies, *count_weights; /* by number of readings */
    double *row_weights;                      /* scratch */
    double units[PARAMETER_COUNT];
    RaterSystem system;
} Fit;

static double get_ratio(const Fit *fit, Point point, size_t parameter) {
    return fit->units[parameter] * expm1(point.coordinates[parameter]);
}

/* Adds the subject at `row` to the system. Returns its factor of the determinant. */
static double add_subject(Fit *fit, size_t row, double subject_ratio) {
    const MeasurementRows *rows = &fit->cells->means;
    RaterSystem *system = &fit->system;
    size_t start = rows->bounds[row];
    size_t cell_count = get_measurement_count(rows, row);
    const uint32_t *raters = rows->raters + start;
    const double *means = rows->values + start;
    double *weights = fit->row_weights;
    double weight_sum = 0;
    double sum = 0;
    for (size_t i = 0; i < cell_count; i++) {
        weights[i] = fit->count_weights[fit->cells->counts[start + i]];
        weight_sum += weights[i];
        sum += weights[i] * (means[i] - fit->mean);
    }
    double factor = 1 + subject_ratio * weight_sum;
    double shrinkage = 1 / factor;
    double mean = sum / weight_sum;
    double squares = shrinkage * sum * mean;
    for (size_t i = 0; i < cell_count; i++) {
        double deviation = means[i] - fit->mean - mean;
        double *matrix_row = system->matrix + raters[i] * system->size;
        squares += weights[i] * deviation * deviation;
        system->weights[raters[i]] += weights[i] * shrinkage;
        system->sums[raters[i]] += weights[i] * (deviation + shrinkage * mean);
        matrix_row[raters[i]] += weights[i];
        double scale = weights[i] * subject_ratio * shrinkage;
        for (size_t j = 0; j <= i; j++)
            matrix_row[raters[j]] -= scale * weights[j];
    }
    system->residual += squares;
    return factor;
}

static double compute_deviance(Fit *fit, Point point) {
    const ReplicateCells *cells = fit->cells;
    RaterSystem *system = &fit->system;
    fit->is_interrupted = fit->is_interrupted || is_interrupted(fit->runtime);
    if (fit->is_interrupted)
        return INVALID_DEVIANCE;
    double interaction_ratio = get_ratio(fit, point, INTERACTION);
    double subject_ratio = get_ratio(fit, point, SUBJECTS);
    double log_determinant = 0;
    double total_weight = 0;
    for (size_t count = 1; count <= fit->max_count; count++) {
        double factor = 1 + (double)count * interaction_ratio;
        fit->count_weights[count] = (double)count / factor;
        log_determinant += fit->cell_frequencies[count] * log(factor);
        total_weight += fit->cell_frequencies[count] * fit->count_weights[count];
    }
    memset(system->matrix, 0, system->size * system->size * sizeof(double));
    memset(system->weights, 0, system->size * sizeof(double));
    memset(system->sums, 0, system->size * sizeof(double));
    system->residual = cells->within_squares;
    double product = 1; /* of the factors whose logarithm is not yet taken */
    for (size_t row = 0; row < cells->means.row_count; row++) {
        product *= add_subject(fit, row, subject_ratio);
        if (product > 1e100 || product < 1e-100) {
            log_determinant += log(product);
            product = 1;
        }
    }
    return log_determinant + log(product) +
           fit_rater_ratio(system, (double)system->size / total_weight);
}

static double compute_shifted_deviance(Fit *fit, Point point, double subjects, double interaction) {
    point.coordinates[SUBJECTS] += subjects * DIFFERENCE_STEP;
    point.coordinates[INTERACTION] += interaction * DIFFERENCE_STEP;
    return compute_deviance(fit, point);
}

/* Newton's step from `point`, whose deviance is `centre`. A coordinate that the gradient presses
 * against 0 stays there. Where the Hessian is not positive definite, each coordinate descends on
 * its own. */
static Point compute_newton_step(Fit *fit, Point point, double centre) {
    const double h = DIFFERENCE_STEP;
    double gradient[PARAMETER_COUNT];
    double curvature[PARAMETER_COUNT];
    bool is_coupled = true;
    Point step;
    for (size_t i = 0; i < PARAMETER_COUNT; i++) {
        double first = i == SUBJECTS;
        double after = compute_shifted_deviance(fit, point, first, 1 - first) - centre;
        double before = compute_shifted_deviance(fit, point, -first, first - 1) - centre;
        gradient[i] = (after - before) / (2 * h);
        curvature[i] = (after + before) / (h * h);
        bool is_active = point.coordinates[i] == 0 && gradient[i] >= 0;
        step.coordinates[i] = is_active ? 0 : -gradient[i] / fmax(1e-12, fabs(curvature[i]));
        is_coupled &= !is_active && curvature[i] > 0;
    }
    if (!is_coupled)
        return step;
    double diagonal = compute_shifted_deviance(fit, point, 1, 1) +
                      compute_shifted_deviance(fit, point, -1, -1) - 2 * centre;
    double mixed = (diagonal / (h * h) - curvature[0] - curvature[1]) / 2;
    double determinant = curvature[0] * curvature[1] - square(mixed);
    if (!(determinant > 0))
        return step;
    Point joint;
    for (size_t i = 0; i < PARAMETER_COUNT; i++) {
        joint.coordinates[i] =
            (mixed * gradient[1 - i] - curvature[1 - i] * gradient[i]) / determinant;
        if (point.coordinates[i] == 0 && joint.coordinates[i] < 0)
            return step;
    }
    return joint;
}

static Point minimize_deviance(Fit *fit, Point point) {
    double deviance = compute_deviance(fit, point);
    for (int iteration = 0; iteration < MAX_ITERATIONS && !fit->is_interrupted; iteration++) {
        Point step = compute_newton_step(fit, point, deviance);
        double length = hypot(step.coordinates[SUBJECTS], step.coordinates[INTERACTION]);
        double scale = fmin(1, MAX_STEP / length);
        for (int halving = 0;; halving++) {
            Point next;
            for (size_t i = 0; i < PARAMETER_COUNT; i++)
                next.coordinates[i] = fmax(0, point.coordinates[i] + scale * step.coordinates[i]);
            if (length < STEP_TOLERANCE)
                return next;
            double next_deviance = compute_deviance(fit, next);
            if (next_deviance < deviance) {
                point = next;
                deviance = next_deviance;
                break;
            }
            if (halving == MAX_HALVINGS)
                return point;
            scale /= 2;
        }
    }
    return point;
}

static bool allocate_fit(Fit *fit, Arena *arena) {
    const MeasurementRows *rows = &fit->cells->means;
    size_t cell_count = rows->bounds[rows->row_count];
    for (size_t cell = 0; cell < cell_count; cell++)
        if (fit->cells->counts[cell] > fit->max_count)
            fit->max_count = fit->cells->counts[cell];
    fit->cell_frequencies = NEW(arena, double, fit->max_count + 1);
    fit->count_weights = NEW(arena, double, fit->max_count + 1);
    fit->row_weights = NEW(arena, double, rows->rater_count);
    if (!rater_system_allocate(&fit->system, rows->rater_count, arena) || arena->failed)
        return false;
    for (size_t cell = 0; cell < cell_count; cell++)
        fit->cell_frequencies[fit->cells->counts[cell]]++;
    return true;
}

bool fit_replicate_reml(const ReplicateCells *cells, double mean, const Runtime *runtime,
                        ReplicateVariances *variances) {
    Arena arena = {0};
    Fit fit = {.cells = cells, .runtime = runtime, .mean = mean};
    bool is_allocated = allocate_fit(&fit, &arena);
    if (is_allocated) {
        /* With these units a ratio just below 0, which derivatives there need, is still valid. */
        double interaction_ratio = variances->interaction / variances->error;
        fit.units[INTERACTION] = 1 / (double)fit.max_count;
        fit.units[SUBJECTS] =
            (fit.units[INTERACTION] + interaction_ratio / 4) / (double)cells->means.rater_count;
        fit.system.df = cells->value_count - 1;
        fit.system.reference_ratio = variances->raters / variances->error;
        Point point = minimize_deviance(
            &fit, (Point){{log1p(variances->subjects / variances->error / fit.units[SUBJECTS]),
                           log1p(interaction_ratio / fit.units[INTERACTION])}});
        compute_deviance(&fit, point);
        double error = fit.system.error_variance;
        *variances = (ReplicateVariances){get_ratio(&fit, point, SUBJECTS) * error,
                                          fit.system.rater_ratio * error,
                                          get_ratio(&fit, point, INTERACTION) * error, error};
    }
    arena_free(&arena);
    return is_allocated && !fit.is_interrupted;
}
