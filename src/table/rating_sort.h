/* Sorting ratings by subject, then by rater and replicate. Ratings that tie keep their source
 * order. Large inputs are sorted in parts, each a task with its own subjects. */
#ifndef ACCORD_TABLE_RATING_SORT_H
#define ACCORD_TABLE_RATING_SORT_H

#include "table/table.h"

typedef struct {
    const Table *table;
    const RatingColumns *ratings;
    const uint32_t *indices; /* of the ratings to take, ascending; NULL for all */
    size_t count;
    const Settings *settings;
    uint32_t *slots; /* scratch, by subject id: all 0 before and after */
    Arena *arena;    /* for the result */
    Diagnostic *diagnostic;
} PivotRequest;

typedef struct {
    SubjectRatings rows; /* with missing and duplicate ratings, and with no rater_count */
    /* By id of a rater: its index plus 1, or 0 if it is absent. With anonymous raters, a rating's
     * rater is its rank among those of its subject. */
    uint32_t *rater_numbers;
    const uint32_t *replicate_ranks; /* by id; NULL unless the table names replicates */
    size_t max_subject_length;       /* the most ratings of one subject */
    bool is_regular;                 /* no rating is missing, and no rater has two of a subject */
} SortedRatings;

static inline size_t get_requested_index(const PivotRequest *request, size_t i) {
    return request->indices ? request->indices[i] : i;
}

/* Fills `sorted`, whose replicate_ranks are set, with the ratings of `request`. Returns false if
 * memory runs out. */
bool sort_ratings(const PivotRequest *request, SortedRatings *sorted);

#endif
