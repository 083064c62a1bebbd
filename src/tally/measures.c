#include "tally/measures.h"

#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

accord_measures *accord_measures_new(size_t raters) {
    if (!raters || raters > ACCORD_MAX_RATERS)
        return NULL;
    accord_measures *measures = calloc(1, sizeof *measures);
    if (!measures)
        return NULL;
    measures->rater_count = measures->complete.value_count = raters;
    measures->partial_counts = calloc(5 * raters, sizeof(double));
    measures->present_raters = calloc(3 * raters + 1, sizeof(uint32_t));
    measures->partial = calloc(raters, sizeof(SubjectGroup *));
    if (!measures->partial_counts || !measures->present_raters || !measures->partial) {
        accord_measures_free(measures);
        return NULL;
    }
    measures->offsets = measures->partial_counts + raters;
    measures->error_squares = measures->offsets + raters;
    measures->deviation_sums = measures->error_squares + raters;
    measures->present_values = measures->deviation_sums + raters;
    measures->all_raters = measures->present_raters + raters;
    measures->absent_raters = measures->all_raters + raters;
    for (uint32_t rater = 0; rater < raters; rater++)
        measures->all_raters[rater] = rater;
    measures->min_value = INFINITY;
    measures->sample = make_distinct_sample(raters);
    return measures;
}

void accord_measures_free(accord_measures *measures) {
    if (!measures)
        return;
    for (size_t value_count = 0; measures->partial && value_count < measures->rater_count;
         value_count++)
        free(measures->partial[value_count]);
    distinct_sample_free(&measures->sample);
    free(measures->partial);
    free(measures->partial_counts);
    free(measures->present_raters);
    free(measures);
}

static SubjectGroup *ensure_group(accord_measures *measures, size_t value_count) {
    if (measures->partial[value_count])
        return measures->partial[value_count];
    size_t rater_count =
        measures->rater_count <= ACCORD_MAX_CROSSED_RATERS ? measures->rater_count : 0;
    SubjectGroup *group =
        calloc(1, sizeof *group + rater_count * (rater_count + 5) / 2 * sizeof(double));
    if (!group)
        return NULL;
    group->value_count = value_count;
    if (rater_count) {
        group->rater_counts = (double *)(group + 1);
        group->mean_sums = group->rater_counts + rater_count;
        group->pair_counts = group->mean_sums + rater_count;
    }
    return measures->partial[value_count] = group;
}

/* Welford's update. Returns the new subjects' share of the group. */
static double add_mean(SubjectGroup *group, double mean, double weight) {
    double before = group->subject_count;
    group->subject_count += weight;
    double share = weight / group->subject_count;
    double step = mean - group->mean;
    group->mean += step * share;
    group->squares += step * step * before * share;
    return share;
}

static void add_complete(accord_measures *measures, const double *values, double mean,
                         double weight) {
    double before = measures->complete.subject_count;
    double share = add_mean(&measures->complete, mean, weight);
    double *restrict offsets = measures->offsets;
    double origin = measures->origin;
    double *restrict squares = measures->error_squares;
    double squares_weight = before * share;
    for (size_t rater = 0, count = measures->rater_count; rater < count; rater++) {
        double step = values[rater] - origin - mean - offsets[rater];
        offsets[rater] += step * share;
        squares[rater] += step * step * squares_weight;
    }
}

static void count_rater_pairs(accord_measures *measures, SubjectGroup *group,
                              const uint32_t *raters, double weight) {
    size_t value_count = group->value_count;
    if (is_counting_absent_pairs(measures, group)) {
        size_t next = 0;
        value_count = 0;
        for (uint32_t rater = 0; rater < measures->rater_count; rater++) {
            bool is_present = next < group->value_count && raters[next] == rater;
            measures->absent_raters[value_count] = rater;
            value_count += !is_present;
            next += is_present;
        }
        raters = measures->absent_raters;
    }
    for (size_t i = 0; i < value_count; i++) {
        double *row = group->pair_counts + (size_t)raters[i] * (raters[i] + 1) / 2;
        for (size_t j = 0; j <= i; j++)
            row[raters[j]] += weight;
    }
}

static bool add_partial(accord_measures *measures, const uint32_t *raters, const double *values,
                        size_t value_count, double mean, double weight) {
    SubjectGroup *group = ensure_group(measures, value_count);
    if (!group)
        return false;
    add_mean(group, mean, weight);
    double squares = 0;
    for (size_t i = 0; i < value_count; i++) {
        double deviation = values[i] - measures->origin - mean;
        measures->partial_counts[raters[i]] += weight;
        measures->deviation_sums[raters[i]] += weight * deviation;
        squares += deviation * deviation;
    }
    group->within_squares += weight * squares;
    if (!group->pair_counts)
        return true;
    for (size_t i = 0; i < value_count; i++) {
        group->rater_counts[raters[i]] += weight;
        group->mean_sums[raters[i]] += weight * mean;
    }
    count_rater_pairs(measures, group, raters, weight);
    return true;
}

/* What one pass over a row's values gives. `mean` is from the origin; NaN if a value is missing. */
typedef struct {
    double mean, min_value;
    uint64_t hash;
} RowSummary;

enum { INTERLEAVED_ROW_COUNT = 4 };

/* Summarizes `row_count` rows, at most INTERLEAVED_ROW_COUNT, side by side, so that their sums do
 * not wait for each other. */
static ALWAYS_INLINE void summarize_rows(double origin, const double *values, size_t value_count,
                                         size_t row_count, RowSummary *summaries) {
    double sums[INTERLEAVED_ROW_COUNT] = {0};
    double minima[INTERLEAVED_ROW_COUNT] = {INFINITY, INFINITY, INFINITY, INFINITY};
    uint64_t hashes[INTERLEAVED_ROW_COUNT] = {0};
    for (size_t i = 0; i < value_count; i++)
        for (size_t row = 0; row < row_count; row++) {
            double value = values[row * value_count + i];
            uint64_t bits;
            memcpy(&bits, &value, sizeof bits);
            sums[row] += value - origin;
            minima[row] = minima[row] < value ? minima[row] : value;
            hashes[row] = extend_row_hash(hashes[row], bits);
        }
    for (size_t row = 0; row < row_count; row++)
        summaries[row] = (RowSummary){sums[row] / (double)value_count, minima[row], hashes[row]};
}

static accord_status add_summarized_row(accord_measures *measures, const uint32_t *raters,
                                        const double *values, size_t value_count,
                                        RowSummary summary, uint64_t row_weight) {
    if (row_weight > ACCORD_MAX_SUBJECTS - measures->subject_count)
        return ACCORD_REFUSED;
    double weight = (double)(int64_t)row_weight;
    if (value_count == measures->rater_count) {
        add_complete(measures, values, summary.mean, weight);
    } else {
        if (!add_partial(measures, raters, values, value_count, summary.mean, weight))
            return ACCORD_NO_MEMORY;
        for (size_t i = 0; i < value_count; i++)
            summary.hash = extend_row_hash(summary.hash, raters[i]);
    }
    double magnitude = fabs(summary.mean) + fabs(values[0]) + fabs(measures->origin);
    measures->max_magnitude =
        magnitude > measures->max_magnitude ? magnitude : measures->max_magnitude;
    measures->min_value =
        summary.min_value < measures->min_value ? summary.min_value : measures->min_value;
    measures->subject_count += row_weight;
    uint64_t hash = finish_row_hash(summary.hash);
    if (hash < measures->sample.threshold &&
        !distinct_sample_add(&measures->sample, hash, raters, values, value_count, row_weight))
        return ACCORD_NO_MEMORY;
    return ACCORD_OK;
}

accord_status measures_add_sparse_row(accord_measures *measures, const uint32_t *raters,
                                      const double *values, size_t value_count,
                                      uint64_t row_weight) {
    if (!value_count || !row_weight)
        return ACCORD_OK;
    if (!measures->subject_count)
        measures->origin = values[0];
    RowSummary summary;
    summarize_rows(measures->origin, values, value_count, 1, &summary);
    return add_summarized_row(measures, raters, values, value_count, summary, row_weight);
}

/* summary.mean is NaN if a value is missing or the origin is not yet set. */
static accord_status add_row(accord_measures *measures, const double *values, RowSummary summary,
                             uint64_t row_weight) {
    if (!isnan(summary.mean) && row_weight)
        return add_summarized_row(measures, measures->all_raters, values, measures->rater_count,
                                  summary, row_weight);
    size_t value_count = 0;
    for (uint32_t rater = 0; rater < measures->rater_count; rater++) {
        measures->present_raters[value_count] = rater;
        measures->present_values[value_count] = values[rater];
        value_count += isnan(values[rater]) ? 0 : 1;
    }
    return measures_add_sparse_row(measures, measures->present_raters, measures->present_values,
                                   value_count, row_weight);
}

static HOT_LOOP accord_status add_rows(accord_measures *measures, const double *values,
                                       size_t row_count, const uint64_t *row_weights) {
    const size_t rater_count = measures->rater_count;
    accord_status status = ACCORD_OK;
    for (size_t row = 0; !status && row < row_count;) {
        RowSummary summaries[INTERLEAVED_ROW_COUNT];
        const double *first = values + row * rater_count;
        size_t count = 1;
        if (!measures->subject_count) {
            summaries[0] = (RowSummary){.mean = NAN};
        } else if (row_count - row < INTERLEAVED_ROW_COUNT) {
            summarize_rows(measures->origin, first, rater_count, 1, summaries);
        } else {
            count = INTERLEAVED_ROW_COUNT;
            summarize_rows(measures->origin, first, rater_count, INTERLEAVED_ROW_COUNT, summaries);
        }
        for (size_t i = 0; !status && i < count; i++, row++)
            status = add_row(measures, values + row * rater_count, summaries[i],
                             row_weights ? row_weights[row] : 1);
    }
    return status;
}

accord_status measures_add_rows(accord_measures *measures, const double *values, size_t row_count,
                                const uint64_t *row_weights) {
    return add_rows(measures, values, row_count, row_weights);
}

accord_status accord_measures_add(accord_measures *measures, const double *values,
                                  uint64_t subjects) {
    for (size_t rater = 0; rater < measures->rater_count; rater++)
        if (!is_measurement_in_range(values[rater]))
            return ACCORD_REFUSED;
    return add_rows(measures, values, 1, &subjects);
}

accord_measures *measures_from_rows(const MeasurementRows *rows, size_t excluded_unit) {
    accord_measures *measures = accord_measures_new(rows->rater_count);
    if (measures)
        measures->sample.threshold = 0; /* the caller has the rows */
    for (size_t row = 0; measures && row < rows->row_count; row++) {
        size_t start = rows->bounds[row];
        if (get_measurement_unit(rows, row) != excluded_unit &&
            measures_add_sparse_row(measures, rows->raters + start, rows->values + start,
                                    get_measurement_count(rows, row),
                                    get_subject_weight(rows, row))) {
            accord_measures_free(measures);
            return NULL;
        }
    }
    return measures;
}
