/* The part of a Result that is particular to comparing measuring methods: a Comparison for each
 * pair of methods, the first minus (or over) the second. */
#ifndef ACCORD_ANALYSIS_COMPARE_RESULT_H
#define ACCORD_ANALYSIS_COMPARE_RESULT_H

#include "stats/compare/regression.h"

typedef enum { VERDICT_NONE, VERDICT_AGREE, VERDICT_DISAGREE, VERDICT_INCONCLUSIVE } Verdict;

/* What the readings of a comparison with replicates amount to. */
typedef struct {
    uint64_t used_counts[2]; /* by method */
    uint64_t unpaired_count; /* linked readings that the other method lacks */
    bool is_unbalanced;      /* subjects have different numbers of readings */
} ReadingCounts;

typedef struct {
    size_t first, second;
    accord_compare_result statistics;
    ComparisonDetails details;
    bool has_replicates;
    ReadingCounts readings;

    Verdict verdict;           /* from the calibrated intervals */
    Verdict classical_verdict; /* what the classical ones would say */
    bool has_proportional_bias, is_non_normal, has_growing_error;
    SpreadTrend trend;
    /* The same comparison on ratios, if the error grows with the level and they remove that. */
    const Agreement *ratio_scale;

    const RegressionFit *regression;                 /* NULL without --regression */
    bool is_slope_different, is_intercept_different; /* their intervals exclude 1 and 0 */

    /* For the figures, in the data's unit: a sample of the `pair_count` pairs of readings or, with
     * exchangeable replicates, of subjects' means. */
    const WeightedPair *points;
    size_t point_count;
    uint64_t pair_count;
} Comparison;

typedef struct {
    Comparison *comparisons;
    size_t comparison_count;
    const Comparison *lead;
    double acceptable_lower, acceptable_upper; /* NaN without --acceptable */
} CompareResult;

#endif
