#include "stats/kappa/sample.h"

SubjectSample make_sample(const SubjectRatings *rows) {
    return (SubjectSample){.rows = {rows->subject_count, rows->bounds, rows->entries},
                           .rater_count = rows->rater_count,
                           .unit_count = rows->units ? rows->unit_count : rows->subject_count,
                           .clusters = rows->units};
}

bool copy_patterns_to_sample(const accord_ratings *ratings, Arena *arena, SubjectSample *sample) {
    const size_t row_count = ratings_get_pattern_count(ratings);
    *sample = (SubjectSample){ratings->sparse, ratings->rater_count, row_count, NULL, NULL};
    if (ratings->sparse.subject_count)
        return true;
    uint32_t *bounds = NEW(arena, uint32_t, row_count + 1);
    uint64_t *row_weights = NEW(arena, uint64_t, row_count);
    if (!bounds || !row_weights)
        return false;
    PatternBuffer buffer;
    for (size_t row = 0; row < row_count; row++)
        bounds[row + 1] = bounds[row] + (uint32_t)ratings_get_pattern(ratings, row, &buffer).length;
    Entry *entries = NEW(arena, Entry, bounds[row_count]);
    for (size_t row = 0; entries && row < row_count; row++) {
        Pattern pattern = ratings_get_pattern(ratings, row, &buffer);
        memcpy(entries + bounds[row], pattern.entries, pattern.length * sizeof *entries);
        row_weights[row] = pattern.subject_count;
    }
    sample->rows = (SparseRatings){row_count, bounds, entries};
    sample->row_weights = row_weights;
    return entries;
}

static Pattern select_raters(Pattern pattern, const bool *is_selected, Entry *buffer) {
    size_t length = 0;
    for (size_t i = 0; i < pattern.length; i++) {
        buffer[length] = pattern.entries[i];
        length += is_selected[get_entry_rater(pattern.entries[i])];
    }
    return (Pattern){buffer, length, pattern.subject_count};
}

accord_ratings *tally_selected_raters(const SubjectSample *sample, const bool *is_selected,
                                      size_t category_count) {
    accord_ratings *ratings = accord_ratings_new(sample->rater_count, category_count);
    if (!ratings)
        return NULL;
    /* The sample is already in memory, and its patterns are no larger. */
    ratings->memory_budget = ratings->memory_limit = SIZE_MAX;
    accord_status status = ACCORD_OK;
    for (size_t row = 0; !status && row < sample->rows.subject_count; row++)
        status = ratings_queue_pattern(
            ratings, select_raters(get_sample_row(sample, row), is_selected, ratings->scratch));
    if (!status && !ratings_flush(ratings))
        return ratings;
    accord_ratings_free(ratings);
    return NULL;
}

void select_sample_raters(const SubjectSample *sample, const bool *is_selected,
                          SparseRatings *selected) {
    selected->subject_count = sample->rows.subject_count;
    for (size_t row = 0; row < selected->subject_count; row++) {
        uint32_t start = selected->bounds[row];
        Pattern pattern =
            select_raters(get_sample_row(sample, row), is_selected, selected->entries + start);
        selected->bounds[row + 1] = start + (uint32_t)pattern.length;
    }
}

bool build_rater_index(const SubjectSample *sample, Arena *arena, RaterIndex *index) {
    const SparseRatings *rows = &sample->rows;
    const size_t entry_count = rows->bounds[rows->subject_count];
    *index = (RaterIndex){NEW(arena, uint32_t, sample->rater_count + 2),
                          NEW(arena, uint32_t, entry_count), NEW(arena, uint16_t, entry_count)};
    if (!index->bounds || !index->rows || !index->categories)
        return false;
    for (size_t i = 0; i < entry_count; i++)
        index->bounds[get_entry_rater(rows->entries[i]) + 2]++;
    for (size_t rater = 0; rater < sample->rater_count; rater++)
        index->bounds[rater + 2] += index->bounds[rater + 1];
    for (uint32_t row = 0; row < rows->subject_count; row++) {
        for (size_t i = rows->bounds[row]; i < rows->bounds[row + 1]; i++) {
            size_t position = index->bounds[get_entry_rater(rows->entries[i]) + 1]++;
            index->rows[position] = row;
            index->categories[position] = (uint16_t)get_entry_category(rows->entries[i]);
        }
    }
    return true;
}
