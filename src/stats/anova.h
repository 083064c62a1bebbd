/* An Anova holds the mean squares behind the ICC: the exact analysis of variance of complete data,
 * or their equivalents from REML when values are missing. The one-way model has subjects alone; the
 * crossed model has subjects and raters. */
#ifndef ACCORD_STATS_ANOVA_H
#define ACCORD_STATS_ANOVA_H

#include "base/arena.h"
#include "tally/measures.h"

typedef struct {
    /* Counts, mean squares, degrees of freedom, variances, `n` and `k`; the rest is unset. */
    accord_icc_result table;
    double ms_one_way_subjects;
    accord_reason crossed_reason; /* why the crossed model has no fit */
    /* By rater: finite, and 0 if unknown. They compare only if `has_offsets`. */
    double *offsets;
    const double *rater_counts; /* by rater: subjects measured */
    bool has_offsets;
    double interval_alpha; /* Krippendorff's alpha with the interval metric */
} Anova;

/* Fits `anova` to `measures`, with its arrays in `arena`; only the one-way model if `is_one_way`.
 * Returns ACCORD_REFUSED without two subjects, one of them measured twice, or ACCORD_NO_MEMORY. */
accord_status fit_anova(const accord_measures *measures, bool is_one_way, Arena *arena,
                        Anova *anova);

/* Sets the variances, `ms_within` and sizes of `table` from its three crossed mean squares, for
 * complete data on `n` subjects and `k` raters. */
void set_complete_variances(accord_icc_result *table, double n, double k);

#endif
