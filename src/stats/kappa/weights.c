/* The weights of Gwet (2014), and the ordinal metric of Krippendorff (2011). */
#include "stats/kappa/weights.h"

#include "stats/estimate.h"
#include "stats/linear.h"

typedef struct {
    double *values; /* for ranks: each category's mid-rank */
    double low, high;
} ScaleValues;

static double compute_raw_distance(accord_weights weights, const ScaleValues *scale, size_t a,
                                   size_t b) {
    const double pi = 3.14159265358979323846;
    double x = scale->values[a];
    double y = scale->values[b];
    double span = fabs((double)a - (double)b) + 1;
    switch (weights) {
    case ACCORD_WEIGHTS_LINEAR:
        return fabs(x - y);
    case ACCORD_WEIGHTS_ORDINAL:
        return span * (span - 1) / 2;
    case ACCORD_WEIGHTS_RATIO:
        return scale->low < 0 ? NAN : square((x - y) / (x + y));
    case ACCORD_WEIGHTS_RADICAL:
        return sqrt(fabs(x - y));
    case ACCORD_WEIGHTS_CIRCULAR:
        return square(sin(pi * (x - y) / (scale->high - scale->low + 1)));
    case ACCORD_WEIGHTS_BIPOLAR:
        return square(x - y) / ((x + y - 2 * scale->low) * (2 * scale->high - x - y));
    default:
        return square(x - y);
    }
}

static void fill_scale(const accord_kappa_options *options, size_t category_count,
                       const double *paired, ScaleValues *scale) {
    double below = 0;
    for (size_t c = 0; c < category_count; c++) {
        if (options->weights == ACCORD_WEIGHTS_RANKS)
            scale->values[c] = below + paired[c] / 2;
        else
            scale->values[c] = options->values ? options->values[c] : (double)c + 1;
        below += paired[c];
        scale->low = fmin(scale->low, scale->values[c]);
        scale->high = fmax(scale->high, scale->values[c]);
    }
}

static accord_status copy_user_matrix(const double *weights, size_t category_count,
                                      double *matrix) {
    if (!weights)
        return ACCORD_REFUSED;
    for (size_t a = 0; a < category_count; a++) {
        for (size_t b = 0; b < category_count; b++) {
            double weight = weights[a * category_count + b];
            if (!(weight >= 0 && weight <= 1) || weight != weights[b * category_count + a] ||
                (a == b && weight != 1))
                return ACCORD_REFUSED;
            matrix[a * category_count + b] = 1 - weight;
        }
    }
    return ACCORD_OK;
}

static accord_status make_unweighted(Arena *arena, Distances *distances) {
    size_t category_count = distances->category_count;
    double *ones = NEW(arena, double, 2 * category_count);
    if (!ones)
        return ACCORD_NO_MEMORY;
    for (size_t i = 0; i < 2 * category_count; i++)
        ones[i] = i != category_count;
    distances->zero = ones + category_count;
    return ACCORD_OK;
}

static const double *normalize_positions(accord_weights weights, ScaleValues *scale,
                                         size_t category_count) {
    bool is_one_dimensional = weights == ACCORD_WEIGHTS_LINEAR ||
                              weights == ACCORD_WEIGHTS_QUADRATIC ||
                              weights == ACCORD_WEIGHTS_RANKS;
    for (size_t c = 1; c < category_count; c++)
        is_one_dimensional &= scale->values[c - 1] <= scale->values[c];
    if (!is_one_dimensional || !(square(scale->high - scale->low) > 0))
        return NULL;
    for (size_t c = 0; c < category_count; c++)
        scale->values[c] = (scale->values[c] - scale->low) / (scale->high - scale->low);
    return scale->values;
}

accord_status distances_build(Arena *arena, const accord_kappa_options *options,
                              size_t category_count, const double *paired, Distances *distances) {
    *distances = (Distances){.category_count = category_count, .weights = options->weights};
    if ((unsigned)options->weights > ACCORD_WEIGHTS_MATRIX)
        return ACCORD_REFUSED;
    if (options->weights == ACCORD_WEIGHTS_NONE)
        return make_unweighted(arena, distances);
    double *matrix = distances->matrix = allocate_matrix(arena, category_count, category_count);
    ScaleValues scale = {NEW(arena, double, category_count), INFINITY, -INFINITY};
    if (!matrix || !scale.values)
        return ACCORD_NO_MEMORY;
    if (options->weights == ACCORD_WEIGHTS_MATRIX)
        return copy_user_matrix(options->matrix, category_count, matrix);
    fill_scale(options, category_count, paired, &scale);
    double largest = 0;
    for (size_t a = 0; a < category_count; a++) {
        for (size_t b = 0; b < a; b++) {
            double raw = compute_raw_distance(options->weights, &scale, a, b);
            if (!isfinite(raw))
                return ACCORD_REFUSED;
            matrix[a * category_count + b] = matrix[b * category_count + a] = raw;
            largest = fmax(largest, raw);
        }
    }
    for (size_t i = 0; largest > 0 && i < category_count * category_count; i++)
        matrix[i] /= largest;
    distances->positions = normalize_positions(options->weights, &scale, category_count);
    return ACCORD_OK;
}

/* Adds the distances from the categories on one side, in one pass. The two sides are summed
 * apart because a total less a category's own part would cancel. */
static void add_one_side(const Distances *distances, const double *shares, bool is_ascending,
                         double *out) {
    const double *positions = distances->positions;
    double cumulative_share = 0;
    double linear_sum = 0;
    double squares = 0;
    for (size_t step = 1; step < distances->category_count; step++) {
        size_t c = is_ascending ? step : distances->category_count - 1 - step;
        size_t previous = is_ascending ? c - 1 : c + 1;
        cumulative_share += shares[previous];
        if (!positions) {
            out[c] += cumulative_share;
            continue;
        }
        double step_length = fabs(positions[c] - positions[previous]);
        squares += step_length * (2 * linear_sum + step_length * cumulative_share);
        linear_sum += step_length * cumulative_share;
        out[c] += distances->weights == ACCORD_WEIGHTS_LINEAR ? linear_sum : squares;
    }
}

void multiply_distances(const Distances *distances, const double *shares, double *out) {
    size_t category_count = distances->category_count;
    memset(out, 0, category_count * sizeof *out);
    if (distances->positions || !distances->matrix) {
        add_one_side(distances, shares, true, out);
        add_one_side(distances, shares, false, out);
        return;
    }
    for (size_t c = 0; c < category_count; c++)
        if (shares[c] != 0)
            subtract_scaled(out, get_distance_row(distances, c), -shares[c], category_count);
}

double compute_mean_distance(const Distances *distances) {
    double category_count = (double)distances->category_count;
    if (!distances->matrix)
        return 1 - 1 / category_count;
    double sum = 0;
    for (size_t i = 0; i < distances->category_count * distances->category_count; i++)
        sum += distances->matrix[i];
    return sum / square(category_count);
}
