/* A Method is one analysis, as a table of functions. The job creates a tally in a Dataset, adds
 * batches of subjects to it, and has the Method finish the Result. */
#ifndef ACCORD_ANALYSIS_METHOD_H
#define ACCORD_ANALYSIS_METHOD_H

#include "analysis/result.h"
#include "base/runtime.h"

typedef struct {
    /* Whether `settings` call for the dataset's `rows`, however many they are. May be NULL. */
    bool (*needs_rows)(const Settings *settings);
    /* Computes `result` from its dataset, `lead` and `contributions` included; its within_raters
     * are already finished. Returns false after recording result->error. */
    bool (*finish)(Result *result, const Runtime *runtime);
    /* Computes the costly statistics that only a detailed report shows; it may be called again.
     * Returns false if memory runs out. NULL if there are none. */
    bool (*add_details)(Result *result, const Runtime *runtime);
    /* Frees what `finish` allocated outside the dataset's arena, even after a failure. May be NULL.
     */
    void (*destroy)(Result *result);
} Method;

extern const Method kappa_method, icc_method, compare_method;

/* These record result->error, and return false. `subject_count` is how many were usable. */
bool set_too_few_subjects_error(Result *result, uint64_t subject_count);
bool set_unpaired_error(Result *result);

/* The two steps of a plan: the first gives the dataset the categories that result->settings list,
 * which a matrix of weights needs. Each returns false after recording result->error. */
bool prepare_plan_scale(Result *result);
bool compute_plan(Result *result);

#endif
