#include "stats/rater_system.h"

#include "stats/estimate.h"
#include "stats/linear.h"
#include "stats/ratio_search.h"

bool rater_system_allocate(RaterSystem *system, size_t size, Arena *arena) {
    double *memory = allocate_matrix(arena, size, size + 5);
    if (!memory)
        return false;
    system->size = size;
    system->matrix = memory;
    system->ones = memory + size * size;
    system->weights = system->ones + size;
    system->sums = system->weights + size;
    system->scratch = system->sums + size;
    system->reference_solution = system->scratch + size;
    return true;
}

double compute_base_deviance(const RaterSystem *system) {
    return system->residual > 0 ? system->df * log(system->residual / system->df)
                                : INVALID_DEVIANCE;
}

double compute_deviance_change(RaterSystem *system, double change, double precision) {
    if (!(system->residual > 0 && system->residual + change > 0 && precision > 0))
        return INVALID_DEVIANCE;
    system->error_variance = (system->residual + change) / system->df;
    return log(precision) + system->df * log1p(change / system->residual);
}

/* One row of the elimination of I + r A. Returns the multiple of the previous row to take away. */
static double eliminate_row(const RaterSystem *system, size_t row, double ratio, double *pivot) {
    const double *diagonal = system->matrix + row * system->size + row;
    double subdiagonal = row ? ratio * diagonal[-1] : 0;
    double factor = subdiagonal / *pivot;
    *pivot = 1 + ratio * *diagonal - factor * subdiagonal;
    return factor;
}

/* Solves (I + r A) x = b at the reference ratio, and takes from the residual what that explains. */
static void fit_reference(RaterSystem *system) {
    double *solution = system->reference_solution;
    double *factors = system->scratch;
    double pivot = 1;
    double sum = 0;
    for (size_t i = 0; i < system->size; i++) {
        factors[i] = eliminate_row(system, i, system->reference_ratio, &pivot);
        sum = system->sums[i] - factors[i] * sum;
        solution[i] = sum / pivot;
        system->residual -= system->reference_ratio * sum * solution[i];
    }
    for (size_t i = system->size; i-- > 1;)
        solution[i - 1] -= factors[i] * solution[i];
}

/* The raters move the deviance by a few units out of as many as there are values. Its change from
 * the reference ratio is therefore computed directly: a difference of totals would drown it. */
static double compute_rater_deviance(double ratio, void *context) {
    RaterSystem *system = context;
    double log_determinant = 0;
    double ones_weights = 0;
    double ones_sums = 0;
    double references_sums = 0;
    double pivot = 1;
    double one = 0;
    double weight = 0;
    double sum = 0;
    double reference = 0;
    for (size_t i = 0; i < system->size; i++) {
        double factor = eliminate_row(system, i, ratio, &pivot);
        one = system->ones[i] - factor * one;
        weight = system->weights[i] - factor * weight;
        sum = system->sums[i] - factor * sum;
        reference = system->reference_solution[i] - factor * reference;
        log_determinant += log(pivot);
        ones_weights += one * weight / pivot;
        ones_sums += one * sum / pivot;
        references_sums += reference * sum / pivot;
    }
    double change =
        (system->reference_ratio - ratio) * references_sums - square(ones_sums) / ones_weights;
    return log_determinant + compute_deviance_change(system, change, ones_weights);
}

double fit_rater_ratio(RaterSystem *system, double unit) {
    for (size_t rater = 0; rater < system->size; rater++)
        system->ones[rater] = 1;
    tridiagonalize(system->matrix, system->size, system->ones, 3, system->scratch);
    fit_reference(system);
    system->rater_ratio = find_best_ratio(compute_rater_deviance, system, unit, WIDE_SPACING);
    return compute_base_deviance(system) + compute_rater_deviance(system->rater_ratio, system);
}
