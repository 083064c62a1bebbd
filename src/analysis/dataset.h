/* A Dataset is what a Method analyses: the ratings of one variable in one group, as a tally and,
 * where they were retained, as rows, with the names of its raters and categories. */
#ifndef ACCORD_ANALYSIS_DATASET_H
#define ACCORD_ANALYSIS_DATASET_H

#include "table/input_summary.h"
#include "table/scale.h"
#include "table/subject_ratings.h"
#include "tally/sample.h"

/* Up to this many subjects, a dataset of categories has `rows` without asking for them. */
enum { MAX_RETAINED_SUBJECTS = 100000 };

typedef struct {
    Arena arena;
    Layout layout;

    /* One of these three tallies, by analysis. With replicates it holds each rater's first. With
     * --ratio, `measures` and `sample` of an ICC hold logarithms; `rows` never do. */
    accord_ratings *ratings;
    accord_measures *measures;
    accord_pairs *pairs;
    RowSample sample;

    /* The ratings of the tally. Present with groups, clusters or replicates, if the Method's
     * needs_rows says so, or for few subjects (see above) who each have a row. Else NULL. */
    const SubjectRatings *rows;
    const SubjectRatings *replicate_rows; /* every reading; NULL without replicates */
    const SubjectDirectory *directory;    /* with `rows` */

    StringList raters;         /* a name is NULL if the input gives none */
    bool has_anonymous_raters; /* a rater's index is only a rank among its subject's ratings */

    StringList categories;
    double *values; /* of the categories, if they are all numbers */
    OrderSource order;
    MergeList merges;
    double *matrix; /* the user's weights */

    uint64_t left_out_count; /* subjects with too few ratings */
    /* For categories only: the subjects used, those of them rated twice or more, and the ratings
     * that they lack. */
    uint64_t used_count, paired_count;
    double missing_count;
} Dataset;

void dataset_free(Dataset *dataset);

#endif
