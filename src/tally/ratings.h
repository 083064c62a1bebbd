/* The tally of categorical ratings: a map from a pattern of ratings to its number of subjects.
 *
 * The patterns are hashed, or packed while few are possible. Both forms keep them in order of first
 * appearance, so when one replaces the other changes no digit of a result. Past its memory budget,
 * a tally of three raters or more collapses its patterns to profiles and becomes anonymous. A tally
 * may instead borrow rows that the caller retains, as one pattern per subject. */
#ifndef ACCORD_TALLY_RATINGS_H
#define ACCORD_TALLY_RATINGS_H

#include "accord.h"
#include "base/compiler.h"
#include "tally/packed.h"
#include "tally/pattern_queue.h"

enum { DEFAULT_TALLY_BUDGET = 36 << 20 };

/* One named pattern per subject, as a compressed sparse row matrix. A row may be empty. */
typedef struct {
    size_t subject_count;
    uint32_t *bounds; /* 0, then where each subject's entries end */
    Entry *entries;
} SparseRatings;

static inline Pattern get_sparse_pattern(const SparseRatings *sparse, size_t subject) {
    const uint32_t *bounds = sparse->bounds + subject;
    prefetch_ahead(sparse->entries + bounds[0]);
    return (Pattern){sparse->entries + bounds[0], bounds[1] - bounds[0], 1};
}

/* The profiles of named patterns. */
typedef struct {
    PatternTable distinct;
    uint32_t *ids; /* by named pattern: its index in `distinct`, or NO_ID for too few ratings */
} Profiles;

struct accord_ratings {
    size_t rater_count;
    size_t category_count;  /* a decoder may raise it between calls, as it finds categories */
    uint64_t subject_count; /* with at least one rating */
    bool *has_rated;        /* by rater */
    size_t active_rater_count;
    size_t max_counted_ratings; /* of one subject that was added as counts */
    bool has_missing;
    bool is_anonymous; /* the patterns are profiles */

    /* One of these three holds the patterns. */
    PatternTable hashed;
    PackedTable *packed;
    SparseRatings sparse; /* borrowed */
    Profiles profiles;    /* once the tally is closed */

    /* In bytes; the caller may change either before the first rating. */
    size_t memory_budget; /* for named patterns; DEFAULT_TALLY_BUDGET at first */
    size_t memory_limit;  /* for any hashed patterns, past which ratings are refused */

    PatternQueue *queue; /* allocated on first use, and freed when the tally is closed */
    uint64_t lookup_count, min_lookups_to_pack;
    Entry *scratch;
};

static inline size_t ratings_get_pattern_count(const accord_ratings *ratings) {
    return ratings->packed ? ratings->packed->codes.count
                           : ratings->sparse.subject_count + patterns_get_count(&ratings->hashed);
}

/* The pattern at index `id` of `ratings`. Its entries may lie in `buffer`. */
static inline Pattern ratings_get_pattern(const accord_ratings *ratings, size_t id,
                                          PatternBuffer *buffer) {
    if (ratings->packed)
        return packed_get_pattern(ratings->packed, id, buffer);
    return ratings->sparse.subject_count ? get_sparse_pattern(&ratings->sparse, id)
                                         : patterns_get(&ratings->hashed, id);
}

/* The number of raters who gave a rating; for counts, the most ratings of one subject. */
static inline size_t ratings_count_raters(const accord_ratings *ratings) {
    return ratings->active_rater_count > ratings->max_counted_ratings
               ? ratings->active_rater_count
               : ratings->max_counted_ratings;
}

/* How many ratings a subject needs to be used: of two named raters, both must have rated it. */
static inline size_t ratings_get_min_ratings(const accord_ratings *ratings) {
    return !ratings->is_anonymous && ratings->active_rater_count == 2 ? 2 : 1;
}

/* Builds `profiles` from the named patterns of `ratings` that have `min_ratings` ratings or more.
 * Returns false if memory runs out. Free `profiles` in either case. */
bool profiles_build(const accord_ratings *ratings, size_t min_ratings, Profiles *profiles);
void profiles_free(Profiles *profiles);

/* The functions that add to `ratings` return ACCORD_REFUSED past its limits. */

/* Adds `rows`, each with a label for every rater of `ratings`. */
accord_status ratings_add_rows(accord_ratings *ratings, const LabelRows *rows);
/* Queues the named `pattern`. Call ratings_flush before any other use of `ratings`. */
accord_status ratings_queue_pattern(accord_ratings *ratings, Pattern pattern);
/* Queues `subject_count` subjects with `counts` ratings by category. Flush likewise. */
accord_status ratings_queue_counts(accord_ratings *ratings, const uint32_t *counts,
                                   uint64_t subject_count);
accord_status ratings_flush(accord_ratings *ratings);

/* Makes `sparse` the patterns of the empty tally `ratings`, in constant memory. Its arrays must
 * outlive the tally, which never writes or frees them, and its category indices are final. */
void ratings_borrow_rows(accord_ratings *ratings, SparseRatings sparse);
/* Replaces the named patterns of `ratings` by their profiles, as for raters who are not named.
 * Later additions are anonymous too. Returns false if memory runs out. */
bool ratings_make_anonymous(accord_ratings *ratings);

/* Returns the profiles of the subjects used, or NULL if memory runs out. Nothing may be added to
 * `ratings` afterwards. */
const PatternTable *ratings_close(accord_ratings *ratings);
/* Replaces each category c of the closed `ratings` by new_indices[c], which is below
 * `category_count`. With borrowed rows it only sets the number of categories. */
void ratings_renumber(accord_ratings *ratings, const uint16_t *new_indices, size_t category_count);

#endif
