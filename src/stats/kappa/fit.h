/* A CoefficientFit is one coefficient on one workspace: its value, and the model that gives each
 * subject's influence on it. The intervals follow from the fit, and from its contributions where
 * subjects are clustered. */
#ifndef ACCORD_STATS_KAPPA_FIT_H
#define ACCORD_STATS_KAPPA_FIT_H

#include "stats/kappa/chance.h"
#include "stats/kappa/contributions.h"

typedef struct {
    const KappaWorkspace *workspace;
    accord_coefficient coefficient;
    double value;           /* NaN if no disagreement is expected */
    double correction;      /* alpha's 1 - 1/N; 1 for the others */
    CoefficientPoint point; /* before that correction */
    ChanceScores scores;
    double subject_count; /* those that have an influence */
    /* For the calibrated interval, and their number of subjects. */
    Populations populations;
    double population_size;
    double counts_per_subject; /* 1, unless the tally holds scaled fractions of subjects */
} CoefficientFit;

/* Fills `fit` for `coefficient` on `workspace`, or on its alpha_workspace. Cohen's and Conger's
 * need workspace->rater_totals. Returns false if memory runs out. */
bool fit_coefficient(KappaWorkspace *workspace, accord_coefficient coefficient,
                     CoefficientFit *fit);

/* D_i, E_i and U_i in docs/methods/kappa.md. */
typedef struct {
    double disagreement, chance, influence;
} SubjectTerms;

/* Whether a subject with `rating_count` ratings has an influence on `fit`. */
static inline bool is_subject_used(const CoefficientFit *fit, size_t rating_count) {
    return rating_count >=
           (fit->coefficient == ACCORD_KRIPPENDORFF || fit->workspace->has_two_raters ? 2U : 1U);
}

/* Returns the terms of a used subject with `profile` in the defined `fit`. Its named `pattern` is
 * read only for Cohen's and Conger's kappa. */
SubjectTerms compute_subject_terms(const CoefficientFit *fit, Pattern profile, Pattern pattern);
/* Returns the influence on the defined `fit` of a used subject with the named `pattern`. */
double compute_influence(const CoefficientFit *fit, Pattern pattern);
/* Replaces `contributions` by those of its sample's subjects to the defined `fit`. */
void compute_contributions(const CoefficientFit *fit, Contributions *contributions);

/* Returns the estimate of `fit` with its two intervals at `level`. `contributions` may be NULL if
 * subjects are independent and counts_per_subject is 1. */
accord_estimate estimate_from_fit(const CoefficientFit *fit, const Contributions *contributions,
                                  double level);

#endif
