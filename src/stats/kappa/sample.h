/* A SubjectSample lists the ratings of a dataset by row, for the statistics that need to know which
 * unit each subject belongs to, or that select raters.
 *
 * A row is one subject, or with `row_weights` several independent subjects of the same pattern. A
 * unit is a cluster if there are clusters, else a row. */
#ifndef ACCORD_STATS_KAPPA_SAMPLE_H
#define ACCORD_STATS_KAPPA_SAMPLE_H

#include "base/arena.h"
#include "tally/ratings.h"

typedef struct {
    SparseRatings rows;
    size_t rater_count, unit_count;
    const uint64_t *row_weights; /* NULL for one subject each, as always with clusters */
    const uint32_t *clusters;    /* by row; NULL if there are none */
} SubjectSample;

static inline Pattern get_sample_row(const SubjectSample *sample, size_t row) {
    Pattern pattern = get_sparse_pattern(&sample->rows, row);
    pattern.subject_count = sample->row_weights ? sample->row_weights[row] : 1;
    return pattern;
}

/* Returns a sample that borrows `rows`. */
SubjectSample make_sample(const SubjectRatings *rows);
/* Fills `sample` with the named patterns of `ratings`, copied to `arena` unless they are borrowed
 * rows. Returns false if memory runs out. */
bool copy_patterns_to_sample(const accord_ratings *ratings, Arena *arena, SubjectSample *sample);

/* Fills `selected` with the ratings in `sample` by the raters that have `is_selected`. Its first
 * bound is 0, and it has capacity for one entry more than those. */
void select_sample_raters(const SubjectSample *sample, const bool *is_selected,
                          SparseRatings *selected);
/* Returns a new tally, on `category_count` categories, of the ratings in `sample` by the raters
 * that have `is_selected`; NULL if memory runs out. */
accord_ratings *tally_selected_raters(const SubjectSample *sample, const bool *is_selected,
                                      size_t category_count);

/* The transpose of a sample: by rater, the rows that the rater rated and the categories given. */
typedef struct {
    uint32_t *bounds; /* 0, then where each rater's rows end */
    uint32_t *rows;
    uint16_t *categories; /* beside `rows` */
} RaterIndex;

/* Fills `index` from `sample`, allocating from `arena`. Returns false if memory runs out. */
bool build_rater_index(const SubjectSample *sample, Arena *arena, RaterIndex *index);

#endif
