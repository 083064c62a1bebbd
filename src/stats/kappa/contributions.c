#include "stats/kappa/contributions.h"

#include "stats/estimate.h"

#define CLUSTER_PRIOR_UNITS 0.5

bool contributions_init(Contributions *contributions, const SubjectSample *sample, Arena *arena) {
    *contributions = (Contributions){.sample = sample,
                                     .values = NEW(arena, double, sample->unit_count),
                                     .row_counts = NEW(arena, uint32_t, sample->unit_count),
                                     .used_units = NEW(arena, uint32_t, sample->unit_count)};
    return contributions->values && contributions->row_counts && contributions->used_units;
}

void contributions_clear(Contributions *contributions) {
    for (size_t i = 0; i < contributions->used_count; i++) {
        contributions->values[contributions->used_units[i]] = 0;
        contributions->row_counts[contributions->used_units[i]] = 0;
    }
    *contributions = (Contributions){.sample = contributions->sample,
                                     .values = contributions->values,
                                     .row_counts = contributions->row_counts,
                                     .used_units = contributions->used_units};
}

/* Only rows that are their own units have weights, so `index` is a row or a unit. */
static double get_weight(const Contributions *contributions, size_t index) {
    const uint64_t *row_weights = contributions->sample->row_weights;
    return row_weights ? (double)row_weights[index] : 1;
}

void contributions_add(Contributions *contributions, size_t row, double influence) {
    const uint32_t *clusters = contributions->sample->clusters;
    uint32_t unit = clusters ? clusters[row] : (uint32_t)row;
    if (!contributions->row_counts[unit]++)
        contributions->used_units[contributions->used_count++] = unit;
    contributions->values[unit] += influence;
    contributions->subject_count += get_weight(contributions, row);
    contributions->subject_squares += get_weight(contributions, row) * square(influence);
    contributions->subject_fourths += get_weight(contributions, row) * square(square(influence));
}

void contributions_finish(Contributions *contributions) {
    const double n = contributions->subject_count;
    if (n == 0)
        return;
    for (size_t i = 0; i < contributions->used_count; i++) {
        uint32_t unit = contributions->used_units[i];
        double weight = get_weight(contributions, unit);
        /* Influences are of order 1, so a sum this small is a rounding error. */
        double *value = &contributions->values[unit];
        *value = fabs(*value) < 1e-12 ? 0 : *value / n;
        contributions->unit_count += weight;
        contributions->max_design_effect += weight * square(contributions->row_counts[unit]) / n;
        contributions->squares += weight * square(*value);
        contributions->fourths += weight * square(square(*value));
    }
    contributions->subject_squares /= square(n);
    contributions->subject_fourths /= square(square(n));
}

double compute_clustered_se(const Contributions *contributions) {
    double count = contributions->unit_count;
    return sqrt(contributions->squares * count / (count - 1));
}

double shrink_variance_ratio(const Contributions *contributions, double ratio, double bound,
                             double prior_units) {
    double effective_count =
        count_effective_units(contributions->subject_squares, contributions->subject_fourths) /
        contributions->max_design_effect;
    return ratio + fmax(0, bound - ratio) * prior_units / (effective_count + prior_units);
}

double estimate_design_effect(const Contributions *contributions) {
    if (!contributions->sample->clusters)
        return 1;
    double n = contributions->subject_count;
    double independent_variance = contributions->subject_squares * n / (n - 1);
    double ratio = square(compute_clustered_se(contributions)) / independent_variance;
    return shrink_variance_ratio(contributions, fmax(1, ratio), contributions->max_design_effect,
                                 CLUSTER_PRIOR_UNITS);
}

PairedSums pair_contributions(const Contributions *first, const Contributions *second) {
    PairedSums sums = {.unit_count = second->unit_count,
                       .first_squares = first->squares,
                       .second_squares = second->squares,
                       .first_fourths = first->fourths,
                       .second_fourths = second->fourths};
    for (size_t i = 0; i < first->used_count; i++) {
        uint32_t unit = first->used_units[i];
        double weight = get_weight(first, unit);
        sums.unit_count += second->row_counts[unit] ? 0 : weight;
        sums.products += weight * first->values[unit] * second->values[unit];
    }
    return sums;
}
