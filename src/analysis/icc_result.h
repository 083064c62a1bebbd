/* The part of a Result that is particular to the intraclass correlation. */
#ifndef ACCORD_ANALYSIS_ICC_RESULT_H
#define ACCORD_ANALYSIS_ICC_RESULT_H

#include "stats/replicates.h"

enum { MAX_LISTED_MEANS = 30 };

/* The leading form again on logarithms, for positive values whose error grows with their size. */
typedef struct {
    accord_estimate icc;
    MeasurementError error;
    uint64_t subject_count; /* fewer than the result's if they are a sample */
} RatioScale;

typedef struct {
    accord_icc_result statistics;
    IccDetails details;
    IccOptions options;
    accord_form form; /* the one that leads */

    /* With contributions: the leading estimate as a difference between groups takes it, with the
     * calibrated limits of fixed raters. */
    accord_estimate fixed_rater_lead;

    double *offsets; /* by rater; NaN where unknown */
    /* The raters of the extreme offsets, and how far apart they are: a ratio for logarithms, and
     * NaN without offsets. */
    size_t highest_rater, lowest_rater;
    double offset_range;
    bool has_notable_offsets; /* consistency is clearly above absolute agreement */

    /* For the steps, the means in input order; NULL unless the data are complete and the subjects,
     * or the raters, are at most MAX_LISTED_MEANS. */
    const double *subject_means, *rater_means;

    bool has_low_effective_df;             /* the data are far from normal */
    bool has_growing_error;                /* the error clearly grows with the level */
    const RatioScale *ratio_scale;         /* NULL unless logarithms then lessen that */
    const ReplicateStatistics *replicates; /* NULL without replicates */
} IccResult;

/* The statistics of the model that leads `icc`. */
static inline const IccModel *get_lead_model(const IccResult *icc) {
    return &icc->details.models[get_model(icc->form)];
}

#endif
