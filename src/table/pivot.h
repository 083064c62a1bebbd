/* Arranging ratings by subject: from the RatingColumns of a variable, or some of them, to
 * SubjectRatings. It takes time in proportion to the ratings, whatever the number of subjects in
 * the Table, so that many small groups stay cheap. */
#ifndef ACCORD_TABLE_PIVOT_H
#define ACCORD_TABLE_PIVOT_H

#include "table/rating_sort.h"

/* SubjectRatings with the names of what they index. */
typedef struct {
    SubjectRatings rows; /* without units; subjects in order of first appearance */
    StringList rater_names, replicate_names;
    size_t seen_subject_count; /* those with no rating included */
    uint64_t missing_count;    /* ratings that a cell leaves missing */
    uint64_t duplicate_count;  /* ratings that --duplicates dropped */
} Pivot;

/* Fills `pivot` as `request` says. `rows.replicates` is NULL unless some rater reads a subject
 * twice. Returns false after recording a diagnostic, such as for a duplicate rating. */
bool pivot_ratings(const PivotRequest *request, Pivot *pivot);

/* Adds the remedies for a subject that is rated twice to `diagnostic`, for this `analysis`. */
void add_duplicate_remedies(Diagnostic *diagnostic, accord_analysis analysis, bool has_replicates);

#endif
