/* The subjects that two methods both measured, and their comparison when they have replicates
 * (Zou 2013) or clusters.
 *
 * Replicates are linked if the two methods' readings were made in pairs, and else exchangeable.
 * A unit is a cluster if there are clusters, else a subject. Clusters leave every estimate
 * unchanged: its variance comes from the sums of the subjects' contributions by unit. */
#ifndef ACCORD_STATS_COMPARE_PAIRED_SUBJECTS_H
#define ACCORD_STATS_COMPARE_PAIRED_SUBJECTS_H

#include "stats/compare/comparison.h"

/* The mean of some values and their sum of squares about it. A zeroed one is empty. */
typedef struct {
    double count, mean, squares;
} Readings;

static inline void add_reading(Readings *readings, double value) {
    double deviation = value - readings->mean;
    readings->mean += deviation / ++readings->count;
    readings->squares += deviation * (value - readings->mean);
}

typedef struct {
    /* If linked, those of the differences and none; if exchangeable, those of each method. */
    Readings within[2];
    WeightedPair first_readings;
} SubjectReplicates;

typedef struct {
    size_t count;
    WeightedPair *means;           /* by subject, each of weight 1 */
    SubjectReplicates *replicates; /* by subject; NULL without replicates */
    uint32_t *units;               /* by subject, each below `unit_count`, which may have gaps */
    size_t unit_count;
    bool has_clusters, is_logarithmic;
} PairedSubjects;

/* The regression of the absolute residuals on the subjects' levels. NaN without variation. */
typedef struct {
    double correlation, p_value; /* one-sided */
} SpreadTrend;

/* Sets `agreement` from `subjects`, with intervals at `level`. Returns false if memory runs out. */
bool compare_subjects(const PairedSubjects *subjects, double level, Agreement *agreement);

/* Adds to `contributions`, by unit, each subject's share of the error of the bias of `agreement`.
 */
void add_bias_contributions(const PairedSubjects *subjects, const Agreement *agreement,
                            double *contributions);

/* Whether the differences of `subjects` spread out as the level rises, about their line. */
SpreadTrend compute_spread_trend(const PairedSubjects *subjects);

#endif
