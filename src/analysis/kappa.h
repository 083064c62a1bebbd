/* The parts of the Method for categories. Each takes a `result` whose coefficients are computed. */
#ifndef ACCORD_ANALYSIS_KAPPA_H
#define ACCORD_ANALYSIS_KAPPA_H

#include "analysis/result.h"
#include "base/runtime.h"

/* These return false if memory runs out. */

/* Sets result->kappa.findings. */
bool compute_kappa_findings(Result *result);
/* Sets result->kappa.without, if it is not set and there are three named raters or more. */
bool ensure_leave_one_out(Result *result);
/* Sets result->kappa.steps from `fit`, that of the leading coefficient. */
bool compute_kappa_steps(Result *result, const CoefficientFit *fit);
/* Fills the empty `list` with the subjects of dataset->rows, which must exist, whose ratings
 * differ: at most `limit`, the worst first and ties in input order. It uses the workspace's scratch
 * memory. */
bool list_disagreements(const Result *result, size_t limit, DisagreementVector *list);

/* Sets result->kappa.reference, given --reference. Returns false after recording result->error. */
bool compare_with_reference(Result *result, const Runtime *runtime);

/* Whether the input of `result` does not say who gave which rating. */
static inline bool has_unnamed_raters(const Result *result) {
    return result->dataset->layout == LAYOUT_COUNTS || result->dataset->has_anonymous_raters;
}

/* These return the ratings, and the identifier or line number, of the subject at index `subject` of
 * result->dataset->rows. */
static inline Pattern get_subject_pattern(const Result *result, size_t subject) {
    const SubjectRatings *rows = result->dataset->rows;
    return get_sparse_pattern(&(SparseRatings){rows->subject_count, rows->bounds, rows->entries},
                              subject);
}

static inline Span get_subject_key(const Result *result, size_t subject) {
    return span_list_get(result->dataset->directory->keys,
                         result->dataset->rows->subject_ids[subject]);
}

/* Returns the workspace whose distances the leading coefficient of `result` uses. */
static inline const KappaWorkspace *get_lead_workspace(const Result *result) {
    const KappaWorkspace *workspace = &result->kappa.workspace;
    return result->kappa.coefficient == ACCORD_KRIPPENDORFF && workspace->alpha_workspace
               ? workspace->alpha_workspace
               : workspace;
}

#endif
