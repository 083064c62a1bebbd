/* Extracts from a Dataset the subjects that two methods both measured. */
#ifndef ACCORD_ANALYSIS_COMPARE_SUBJECTS_H
#define ACCORD_ANALYSIS_COMPARE_SUBJECTS_H

#include "analysis/result.h"

typedef struct {
    PairedSubjects subjects;
    ReadingCounts readings;
    /* The linked pairs of readings, or else the subjects' means. */
    WeightedPair *pairs;
    size_t pair_count;
} PairedData;

/* The rows of `result` that a comparison needs, or NULL if its tally and its sample suffice. */
const SubjectRatings *get_compared_rows(const Result *result);

/* Fills `data`, in `arena`, for the methods of `comparison`: from get_compared_rows, or else from
 * the sample. With `is_logarithmic` it holds logarithms. Returns false if memory runs out. */
bool extract_paired_data(const Result *result, const Comparison *comparison, bool is_logarithmic,
                         Arena *arena, PairedData *data);

#endif
