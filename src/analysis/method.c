#include "analysis/method.h"

#include "base/number.h"

bool set_too_few_subjects_error(Result *result, uint64_t subjects) {
    uint64_t left_out = result->dataset->left_out_count;
    if (left_out)
        return SET_INPUT_ERROR(
            &result->error, CODE_TOO_FEW_SUBJECTS, NO_LOCATION,
            N_("Agreement needs at least two subjects. Subjects usable: {1}; left out "
               "for missing data: {2}. Check {--columns} and {--missing}."),
            COUNT_ARGUMENT(subjects), COUNT_ARGUMENT(left_out));
    return SET_INPUT_ERROR(
        &result->error, CODE_TOO_FEW_SUBJECTS, NO_LOCATION,
        N_("Agreement needs at least two subjects, and the data hold {1}. Add a row per "
           "subject, or use {--transpose} if the subjects are in columns."),
        COUNT_ARGUMENT(subjects));
}

bool set_unpaired_error(Result *result) {
    return SET_INPUT_ERROR(&result->error, CODE_TOO_FEW_SUBJECTS, NO_LOCATION,
                           N_("No subject has two ratings, so there is nothing to compare. Check "
                              "{--columns} and {--layout}."));
}
