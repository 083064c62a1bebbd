/* Invented measurements whose ICCs are known. A value is the sum of the effects of its subject, its
 * rater and their interaction, and of an error; their variances sum to 1. */
#ifndef ACCORD_COVERAGE_MEASUREMENTS_H
#define ACCORD_COVERAGE_MEASUREMENTS_H

#include "base/vector.h"
#include "random.h"
#include "stats/icc.h"

enum { MAX_SIMULATED_RATERS = 6 };

/* Of the subjects' effects. SHAPE_LIKERT cuts normal values into 5 grades, half of them the top. */
typedef enum {
    SHAPE_NORMAL,
    SHAPE_T5,
    SHAPE_EXPONENTIAL,
    SHAPE_LOGNORMAL,
    SHAPE_LIKERT,
    SHAPE_COUNT
} EffectShape;

typedef struct {
    size_t unit_count, rater_count;
    double icc;               /* the subjects' variance */
    double rater_share;       /* of the rest */
    double interaction_share; /* of what then remains; the error has the remainder */
    double missing_probability;
    bool has_fixed_raters; /* their effects are evenly spaced, rather than drawn for each sample */
    EffectShape shape;
    bool has_shaped_errors; /* errors have `shape` too, rather than the normal one */
    size_t replicate_count; /* 0 for 1 */
    bool has_one_replicating_rater;
    /* Without clusters these are 0. A cluster has 1 to `max_cluster_size` subjects, or exactly that
     * many; it holds these shares of the variances of subjects and of errors. */
    size_t max_cluster_size;
    bool has_equal_clusters;
    double subject_correlation, error_correlation;
} MeasuredDesign;

/* A zeroed one is empty; each draw reuses its memory. */
typedef struct {
    MeasurementRows rows;
    Uint32Vector bounds, raters, units;
    DoubleVector values;
} MeasuredSample;

/* Draws `sample` from `design`. Cluster sizes and subjects' effects come from `subject_random`, so
 * that two samples may share subjects, and all else from `random`. Every subject has a value. */
void draw_measurements(const MeasuredDesign *design, Random *subject_random, Random *random,
                       MeasuredSample *sample);
void measured_sample_free(MeasuredSample *sample);

/* The true value of the single `model` in `design`. */
double compute_true_icc(const MeasuredDesign *design, accord_form model);

/* Analyses `sample`, which has no replicates. If `contributions` is not NULL, it
 * receives those of each unit to `form`. Returns that form, which may be undefined. */
accord_estimate estimate_icc(const MeasuredSample *sample, accord_form form, bool has_fixed_raters,
                             double *contributions);

#endif
