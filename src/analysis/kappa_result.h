/* The part of a Result that is particular to categories. */
#ifndef ACCORD_ANALYSIS_KAPPA_RESULT_H
#define ACCORD_ANALYSIS_KAPPA_RESULT_H

#include "stats/kappa/fit.h"

enum {
    MAX_LISTED_DISAGREEMENTS = 10,
    MAX_WORKED_CATEGORIES = 12,
    MAX_WORKED_PATTERNS = 50, /* past which the steps do not list the variance's terms */
};

#define NO_INDEX SIZE_MAX

/* A subject whose ratings differ. */
typedef struct {
    uint32_t subject;    /* its index in dataset->rows */
    uint16_t majority;   /* its most frequent category; NO_CATEGORY if several tie */
    double disagreement; /* the mean distance between two of its ratings */
} Disagreement;

typedef VECTOR(Disagreement) DisagreementVector;

/* One rater against the reference panel. */
typedef struct {
    size_t rater;
    double subject_count, agreement, chance_agreement;
    accord_estimate kappa;
    accord_estimate difference; /* `kappa` minus the panel's own */
    bool is_different;          /* the interval of `difference` excludes 0 */
    accord_estimate sensitivity, specificity;
} ReferenceComparison;

typedef struct {
    size_t *raters;        /* in the order of --reference */
    size_t rater_count;    /* 0 without --reference */
    accord_estimate panel; /* not applicable to a single reference, nor are the differences */
    ReferenceComparison *comparisons; /* in rater order */
    size_t comparison_count;
    /* With one reference and two categories, the positive one; else NO_INDEX. */
    size_t positive_category;
} ReferenceResult;

/* The subjects that share a pattern, which is named for Cohen and Conger and else a profile. */
typedef struct {
    Pattern pattern;
    double agreement, chance_agreement, influence; /* of one of them */
} WorkedPattern;

/* The intermediate values of the leading coefficient, for a calculation by hand. */
typedef struct {
    double agreement_sum;  /* over the subjects rated twice or more */
    double mean_agreement; /* before alpha's correction */
    double paired_rating_count;
    double *shares;       /* by category, as the coefficient weights them */
    double *rater_shares; /* Conger: by rater and category; else NULL */
    double *weights;      /* q by q; NULL if unweighted, or past MAX_WORKED_CATEGORIES */
    double weight_sum;    /* over the q by q weights */
    double uncorrected;   /* the coefficient before alpha's correction */
    double paired_fraction, mean_rating_count; /* of the subjects that have an influence */
    WorkedPattern *patterns;                   /* NULL if they are too many */
    size_t pattern_count;
    double unit_count, sum_of_squares; /* of the influences, or of the clusters' contributions */
    double independent_se;             /* the standard error if subjects were independent */
    double quantile;                   /* of the classical interval */
    double max_agreement;              /* two raters: the most that their totals allow */
} KappaSteps;

/* What a report points out about the data. An index is NO_INDEX where there is nothing to say. */
typedef struct {
    size_t modal_category;
    bool is_paradox; /* agreement is high and kappa is low */
    /* The range of the coefficients, if it is notable, and the one furthest from Fleiss's. */
    bool is_range_notable;
    double min_coefficient, max_coefficient;
    accord_coefficient furthest;
    size_t exclusive_categories[2]; /* two raters: a label that only each of them uses */
    bool is_like_measurements;
    uint64_t single_rating_count; /* subjects rated once */
    size_t outlier_rater;         /* without whom the leading coefficient is much higher */
} KappaFindings;

typedef struct {
    accord_kappa_result statistics;
    KappaWorkspace workspace;
    accord_coefficient coefficient; /* the one that leads */
    /* The weighted agreement to show beside it: on its own distances, before any correction. */
    double observed_agreement;
    size_t pair[2]; /* with two raters, their indices in the dataset */
    KappaFindings findings;
    KappaSteps steps;
    ReferenceResult reference;
    double *without; /* by rater: the leading coefficient without that rater; NULL until needed */

    accord_kappa_details details; /* those of the raters only after add_details */
    /* After add_details. */
    bool has_details;
    accord_estimate *pair_estimates; /* beside details.pairs */
    DisagreementVector worst;        /* empty without dataset->rows */
} KappaResult;

#endif
