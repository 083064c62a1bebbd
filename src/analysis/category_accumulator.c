#include "analysis/accumulator.h"

#include "tally/ratings.h"

/* Past this many raters subjects seldom share a pattern, so the tally does not look for any. */
enum { MAX_GROUPED_RATERS = 100 };

bool check_tally_status(accord_status status, Diagnostic *diagnostic) {
    if (status == ACCORD_NO_MEMORY)
        return set_memory_error(diagnostic);
    return !status ||
           SET_INPUT_ERROR(diagnostic, CODE_LIMIT_EXCEEDED, NO_LOCATION,
                           N_("The input is past a limit: 1e15 subjects, or 1 GB of distinct "
                              "patterns of ratings. Analyse a part of it."));
}

static bool create_tally(Dataset *dataset, const Settings *settings, Diagnostic *diagnostic) {
    (void)settings;
    dataset->ratings = accord_ratings_new(dataset->raters.count, dataset->categories.count);
    return dataset->ratings || set_memory_error(diagnostic);
}

static accord_status add_counts(accord_ratings *ratings, const BatchSlice *slice) {
    const uint16_t *categories = slice->variable->category_by_label.items;
    const size_t field_count = slice->group->field_count;
    const uint32_t *value = slice->values->counts.items;
    uint32_t counts[ACCORD_MAX_CATEGORIES] = {0};
    accord_status status = ACCORD_OK;
    for (size_t row = 0; !status && row < slice->row_count; row++) {
        for (size_t i = 0; i < field_count; i++)
            counts[categories[i]] = 0;
        for (size_t i = 0; i < field_count; i++)
            counts[categories[i]] += *value++;
        status =
            ratings_queue_counts(ratings, counts, slice->row_weights ? slice->row_weights[row] : 1);
    }
    return status ? status : ratings_flush(ratings);
}

static bool add_batch(Dataset *dataset, const BatchSlice *slice, Diagnostic *diagnostic) {
    const Variable *variable = slice->variable;
    LabelRows rows = {slice->values->labels.items, slice->row_count,
                      variable->category_by_label.items, variable->category_by_label.count,
                      slice->row_weights};
    dataset->ratings->category_count = variable->categories.categories.count;
    return check_tally_status(slice->group->type == FIELD_COUNT
                                  ? add_counts(dataset->ratings, slice)
                                  : ratings_add_rows(dataset->ratings, &rows),
                              diagnostic);
}

static bool add_rows(Dataset *dataset, const Settings *settings, const SubjectRatings *rows,
                     Diagnostic *diagnostic) {
    (void)settings;
    accord_ratings *ratings = dataset->ratings;
    const SparseRatings sparse = {rows->subject_count, rows->bounds, rows->entries};
    accord_status status = ACCORD_OK;
    ratings->memory_budget = SIZE_MAX; /* the rows already take more than their patterns will */
    if (rows->rater_count > MAX_GROUPED_RATERS) {
        ratings_borrow_rows(ratings, sparse);
    } else {
        for (size_t subject = 0; !status && subject < rows->subject_count; subject++)
            status = ratings_queue_pattern(ratings, get_sparse_pattern(&sparse, subject));
        status = status ? status : ratings_flush(ratings);
    }
    if (!status && dataset->has_anonymous_raters && !ratings_make_anonymous(ratings))
        status = ACCORD_NO_MEMORY;
    return check_tally_status(status, diagnostic);
}

static bool close_tally(Dataset *dataset, uint64_t subject_count, Category *categories,
                        Diagnostic *diagnostic) {
    const PatternTable *profiles = ratings_close(dataset->ratings);
    if (!profiles)
        return set_memory_error(diagnostic);
    const double rater_count = (double)ratings_count_raters(dataset->ratings);
    for (size_t id = 0; id < patterns_get_count(profiles); id++) {
        Pattern profile = patterns_get(profiles, id);
        double rating_count = 0;
        for (const Entry *entry = profile.entries; entry < profile.entries + profile.length;
             entry++) {
            rating_count += get_entry_count(*entry);
            if (categories)
                categories[get_entry_category(*entry)].rating_count +=
                    (double)profile.subject_count * get_entry_count(*entry);
        }
        dataset->used_count += profile.subject_count;
        dataset->paired_count += rating_count > 1 ? profile.subject_count : 0;
        dataset->missing_count += (double)profile.subject_count * (rater_count - rating_count);
    }
    dataset->left_out_count = subject_count - dataset->used_count;
    return true;
}

const Accumulator category_accumulator = {create_tally, add_batch, add_rows, close_tally};
