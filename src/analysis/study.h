/* A Study builds the results of a job from its Table: first a Result with its Dataset for each
 * variable and group, then their statistics and the differences between groups.
 *
 * An error in one variable goes to its Result. A function that returns false has recorded an error
 * of the whole job in the study's diagnostic. */
#ifndef ACCORD_ANALYSIS_STUDY_H
#define ACCORD_ANALYSIS_STUDY_H

#include "analysis/spec.h"
#include "table/pivot.h"

/* Set the first four members, and zero the rest. */
typedef struct {
    Table *table;
    /* Applies the job's rules to `variable`, as `profile` describes it, and gives `dataset`, which
     * has its categories, the user's weights. Returns false after recording variable->error. */
    bool (*check_variable)(void *context, Variable *variable, const VariableProfile *profile,
                           Dataset *dataset);
    void *context;
    Diagnostic *diagnostic;

    StudyResult result;
    Arena arena;
    VECTOR(Result) results;
    VECTOR(Dataset *) datasets;
    VECTOR(Settings *) derived_settings; /* those that are no variable's */
    uint32_t *slots;                     /* scratch, by subject id */
} Study;

/* A new, empty Dataset that `study` owns; NULL if memory runs out. */
Dataset *study_add_dataset(Study *study, Layout layout);

/* Adds a Result for `variable` in `group` (or NULL), valid until the next is added. `dataset` may
 * be NULL. Returns NULL if memory runs out. */
Result *study_add_result(Study *study, const Variable *variable, const char *group,
                         Dataset *dataset);

/* Adds the Result that reports variable->error, with `dataset` or NULL, for a preview. */
bool study_add_failure(Study *study, Variable *variable, Dataset *dataset);

/* Builds the `scale` of `variable`, whose categories have their rating_count, gives it to
 * `dataset`, and checks the variable, which lacks `missing_count` ratings. Returns false after
 * recording variable->error. */
bool study_settle_variable(Study *study, Variable *variable, double missing_count, Scale *scale,
                           Dataset *dataset);

/* Gives `dataset` the categories and the weights of `model`. */
void copy_categories(Dataset *dataset, const Dataset *model);

/* Adds the results of each variable of a Table that retained its ratings. */
bool study_add_retained(Study *study);

/* Fills the tally of result->dataset, which has its categories, from `pivot`, which must outlive
 * it. Subjects are clustered if `is_clustered`. Returns false after recording result->error. */
bool fill_result(Study *study, Result *result, const Accumulator *accumulator, Pivot *pivot,
                 bool is_clustered);

/* Adds study->result.pooled, over the results so far. */
bool study_add_pooled(Study *study);

/* Computes every result, and completes study->result. */
bool study_compute(Study *study);

/* Runs Method.add_details on `result` and those within it. Returns false if memory runs out. */
bool add_result_details(Result *result, const Runtime *runtime);

void study_release(Study *study);

#endif
