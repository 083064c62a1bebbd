#include "tally/ratings.h"

#include <stdlib.h>

enum {
    DEFAULT_TALLY_LIMIT = 1 << 30,
    CELLS_PER_LOOKUP = 64, /* of a packed table, that take as long to clear as one lookup */
};

accord_ratings *accord_ratings_new(size_t raters, size_t categories) {
    if (raters > ACCORD_MAX_RATERS || categories > ACCORD_MAX_CATEGORIES)
        return NULL;
    accord_ratings *ratings = calloc(1, sizeof *ratings);
    if (!ratings)
        return NULL;
    ratings->rater_count = raters;
    ratings->category_count = categories;
    ratings->memory_budget = DEFAULT_TALLY_BUDGET;
    ratings->memory_limit = DEFAULT_TALLY_LIMIT;
    ratings->has_rated = calloc(raters + 1, sizeof(bool));
    ratings->scratch = malloc((raters + 1) * sizeof(Entry));
    if (ratings->has_rated && ratings->scratch)
        return ratings;
    accord_ratings_free(ratings);
    return NULL;
}

static void free_queue(accord_ratings *ratings) {
    if (ratings->queue)
        queue_free(ratings->queue);
    free(ratings->queue);
    ratings->queue = NULL;
}

void accord_ratings_free(accord_ratings *ratings) {
    if (!ratings)
        return;
    patterns_free(&ratings->hashed);
    packed_free(ratings->packed);
    profiles_free(&ratings->profiles);
    free_queue(ratings);
    free(ratings->has_rated);
    free(ratings->scratch);
    free(ratings);
}

static accord_status get_allocation_status(bool is_allocated) {
    return is_allocated ? ACCORD_OK : ACCORD_NO_MEMORY;
}

bool ratings_make_anonymous(accord_ratings *ratings) {
    if (ratings->is_anonymous)
        return true;
    Profiles profiles;
    bool is_built = profiles_build(ratings, 1, &profiles);
    if (is_built) {
        PatternTable named = ratings->hashed;
        ratings->hashed = profiles.distinct;
        profiles.distinct = named;
        packed_free(ratings->packed);
        ratings->packed = NULL;
        ratings->sparse = (SparseRatings){0};
    }
    profiles_free(&profiles);
    ratings->is_anonymous = is_built;
    return is_built;
}

static Packing get_packing(const accord_ratings *ratings) {
    return (Packing){ratings->rater_count, ratings->category_count, ratings->has_missing};
}

static bool pack_patterns(accord_ratings *ratings) {
    PackedTable *packed = packed_new(get_packing(ratings));
    bool is_added = packed;
    for (size_t id = 0; is_added && id < patterns_get_count(&ratings->hashed); id++)
        is_added = packed_add_pattern(packed, patterns_get(&ratings->hashed, id));
    if (!is_added) {
        packed_free(packed);
        return false;
    }
    patterns_free(&ratings->hashed);
    ratings->packed = packed;
    return true;
}

/* The tally becomes anonymous when its patterns exceed the budget and cannot be packed. Both
 * conditions are monotonic, so the timing of the flushes cannot change the outcome. */
static bool select_storage(accord_ratings *ratings) {
    bool exceeds_budget = patterns_estimate_bytes(&ratings->hashed) > ratings->memory_budget &&
                          ratings->active_rater_count > 2;
    size_t size =
        ratings->subject_count <= UINT32_MAX ? count_packing_codes(get_packing(ratings)) : 0;
    if (!size || size * sizeof(uint32_t) > ratings->memory_budget)
        return !exceeds_budget || ratings_make_anonymous(ratings);
    bool is_amortised =
        ratings->lookup_count >= ratings->min_lookups_to_pack + size / CELLS_PER_LOOKUP;
    return !(is_amortised || exceeds_budget) || pack_patterns(ratings);
}

accord_status ratings_flush(accord_ratings *ratings) {
    if (!ratings->queue || !queue_get_count(ratings->queue))
        return ACCORD_OK;
    ratings->lookup_count += queue_get_count(ratings->queue);
    return get_allocation_status(queue_flush(ratings->queue, &ratings->hashed) &&
                                 (ratings->is_anonymous || select_storage(ratings)));
}

static accord_status flush_if_full(accord_ratings *ratings, bool is_queued) {
    if (!is_queued)
        return ACCORD_NO_MEMORY;
    return queue_get_count(ratings->queue) < QUEUE_CAPACITY ? ACCORD_OK : ratings_flush(ratings);
}

/* Allocates the queue of `ratings` if need be, and prepares it for profiles if those are stored. */
static inline bool prepare_queue(accord_ratings *ratings) {
    if (UNLIKELY(!ratings->queue))
        ratings->queue = calloc(1, sizeof *ratings->queue);
    return ratings->queue && (!ratings->is_anonymous ||
                              queue_prepare_profiles(ratings->queue, ratings->category_count));
}

/* Stores `pattern`, whose subjects and raters are already counted. */
static ALWAYS_INLINE accord_status store_pattern(accord_ratings *ratings, Pattern pattern) {
    if (ratings->packed)
        return get_allocation_status(packed_add_pattern(ratings->packed, pattern));
    if (!prepare_queue(ratings))
        return ACCORD_NO_MEMORY;
    if (!ratings->is_anonymous)
        return flush_if_full(ratings, queue_add_named(ratings->queue, pattern));
    uint32_t id;
    return flush_if_full(ratings,
                         queue_add_profile(ratings->queue, &ratings->hashed, pattern, &id));
}

static bool is_packing_stale(const accord_ratings *ratings, const PackedTable *packed) {
    return packed->packing.category_count != ratings->category_count ||
           packed->packing.has_missing != ratings->has_missing ||
           ratings->subject_count > UINT32_MAX;
}

/* Repacking waits for enough lookups to amortise it, or a growing scale would take quadratic time.
 */
static accord_status unpack_patterns(accord_ratings *ratings) {
    PackedTable *packed = ratings->packed;
    ratings->packed = NULL;
    ratings->min_lookups_to_pack = ratings->lookup_count + 2 * packed->codes.count;
    accord_status status = ACCORD_OK;
    PatternBuffer buffer;
    for (size_t id = 0; !status && id < packed->codes.count; id++)
        status = store_pattern(ratings, packed_get_pattern(packed, id, &buffer));
    packed_free(packed);
    return status ? status : ratings_flush(ratings);
}

static accord_status unpack_if_stale(accord_ratings *ratings) {
    return ratings->packed && is_packing_stale(ratings, ratings->packed) ? unpack_patterns(ratings)
                                                                         : ACCORD_OK;
}

static bool is_full(const accord_ratings *ratings, uint64_t subject_count) {
    return subject_count > ACCORD_MAX_SUBJECTS - ratings->subject_count ||
           patterns_estimate_bytes(&ratings->hashed) > ratings->memory_limit;
}

static void mark_active_raters(accord_ratings *ratings, Pattern pattern) {
    for (size_t i = 0; ratings->active_rater_count < ratings->rater_count && i < pattern.length;
         i++) {
        bool *has_rated = &ratings->has_rated[get_entry_rater(pattern.entries[i])];
        ratings->active_rater_count += !*has_rated;
        *has_rated = true;
    }
}

/* Inline, since a pattern passed through memory causes a store-forwarding stall. */
static ALWAYS_INLINE accord_status add_pattern(accord_ratings *ratings, Pattern pattern) {
    if (!pattern.length || !pattern.subject_count)
        return ACCORD_OK;
    if (is_full(ratings, pattern.subject_count))
        return ACCORD_REFUSED;
    mark_active_raters(ratings, pattern);
    ratings->has_missing |= pattern.length < ratings->rater_count;
    ratings->subject_count += pattern.subject_count;
    accord_status status = unpack_if_stale(ratings);
    return status ? status : store_pattern(ratings, pattern);
}

accord_status ratings_queue_pattern(accord_ratings *ratings, Pattern pattern) {
    return add_pattern(ratings, pattern);
}

void ratings_borrow_rows(accord_ratings *ratings, SparseRatings sparse) {
    ratings->sparse = sparse;
    mark_active_raters(ratings, (Pattern){sparse.entries, sparse.bounds[sparse.subject_count], 1});
    for (size_t subject = 0; subject < sparse.subject_count; subject++)
        ratings->subject_count += sparse.bounds[subject + 1] > sparse.bounds[subject];
}

accord_status accord_ratings_add(accord_ratings *ratings, const int *codes, uint64_t subjects) {
    size_t length = 0;
    for (size_t rater = 0; rater < ratings->rater_count; rater++) {
        if (codes[rater] == ACCORD_MISSING)
            continue;
        if (codes[rater] < 0 || (size_t)codes[rater] >= ratings->category_count)
            return ACCORD_REFUSED;
        ratings->scratch[length++] = make_entry(rater, (size_t)codes[rater]);
    }
    accord_status status = add_pattern(ratings, (Pattern){ratings->scratch, length, subjects});
    return status ? status : ratings_flush(ratings);
}

accord_status ratings_queue_counts(accord_ratings *ratings, const uint32_t *counts,
                                   uint64_t subject_count) {
    uint64_t total = 0;
    for (size_t category = 0; category < ratings->category_count; category++)
        total += counts[category];
    if (total > ACCORD_MAX_RATERS || is_full(ratings, subject_count))
        return ACCORD_REFUSED;
    if (!total || !subject_count)
        return ACCORD_OK;
    if (!ratings_make_anonymous(ratings) || !prepare_queue(ratings))
        return ACCORD_NO_MEMORY;
    if (total > ratings->max_counted_ratings)
        ratings->max_counted_ratings = (size_t)total;
    ratings->subject_count += subject_count;
    return flush_if_full(ratings, queue_add_counts(ratings->queue, &ratings->hashed, counts,
                                                   (size_t)total, subject_count));
}

accord_status accord_ratings_add_counts(accord_ratings *ratings, const uint32_t *counts,
                                        uint64_t subjects) {
    accord_status status = ratings_queue_counts(ratings, counts, subjects);
    return status ? status : ratings_flush(ratings);
}

static accord_status queue_row(accord_ratings *ratings, const LabelRows *rows, size_t row) {
    const size_t rater_count = ratings->rater_count;
    const uint16_t *labels = rows->labels + row * rater_count;
    Entry *entries = ratings->scratch;
    size_t length = 0;
    for (size_t rater = 0; rater < rater_count; rater++) {
        uint16_t category = rows->categories[labels[rater]];
        entries[length] = make_entry(rater, category);
        length += category != NO_CATEGORY;
    }
    return add_pattern(ratings,
                       (Pattern){entries, length, rows->row_weights ? rows->row_weights[row] : 1});
}

static accord_status add_packed_rows(accord_ratings *ratings, const LabelRows *rows, size_t *row) {
    PackedTable *packed = ratings->packed;
    size_t previous_count = packed->codes.count;
    bool is_added = packed_add_rows(packed, rows, row, &ratings->subject_count);
    PatternBuffer buffer;
    for (size_t id = previous_count;
         ratings->active_rater_count < ratings->rater_count && id < packed->codes.count; id++)
        mark_active_raters(ratings, packed_get_pattern(packed, id, &buffer));
    return get_allocation_status(is_added);
}

accord_status ratings_add_rows(accord_ratings *ratings, const LabelRows *rows) {
    accord_status status = unpack_if_stale(ratings);
    for (size_t row = 0; !status && row < rows->row_count; row++) {
        if (ratings->packed)
            status = add_packed_rows(ratings, rows, &row);
        if (!status && row < rows->row_count)
            status = queue_row(ratings, rows, row);
    }
    return status ? status : ratings_flush(ratings);
}

const PatternTable *ratings_close(accord_ratings *ratings) {
    free_queue(ratings);
    if (ratings->is_anonymous)
        return &ratings->hashed;
    bool is_built = profiles_build(ratings, ratings_get_min_ratings(ratings), &ratings->profiles);
    return is_built ? &ratings->profiles.distinct : NULL;
}

void ratings_renumber(accord_ratings *ratings, const uint16_t *new_indices, size_t category_count) {
    size_t unchanged_count = ratings->sparse.subject_count ? ratings->category_count : 0;
    while (unchanged_count < ratings->category_count &&
           new_indices[unchanged_count] == unchanged_count)
        unchanged_count++;
    if (unchanged_count < ratings->category_count) {
        patterns_renumber(&ratings->hashed, new_indices);
        patterns_renumber(&ratings->profiles.distinct, new_indices);
        if (ratings->packed)
            packed_renumber(ratings->packed, new_indices);
    }
    ratings->category_count = category_count;
}
