/* Converts named patterns to profiles. */
#include "tally/ratings.h"

#include <stdlib.h>

/* `pending_ids` holds the index of the named pattern of each profile in `queue`. */
static bool flush_profiles(PatternQueue *queue, const size_t *pending_ids, Profiles *profiles) {
    size_t count = queue_get_count(queue);
    if (!queue_flush(queue, &profiles->distinct))
        return false;
    for (size_t i = 0; i < count; i++)
        profiles->ids[pending_ids[i]] = queue->ids[i];
    return true;
}

bool profiles_build(const accord_ratings *ratings, size_t min_ratings, Profiles *profiles) {
    const size_t count = ratings_get_pattern_count(ratings);
    uint32_t *ids = malloc((count + 1) * sizeof *ids);
    *profiles = (Profiles){.ids = ids};
    PatternQueue queue = {0};
    size_t pending_ids[QUEUE_CAPACITY] = {0};
    PatternBuffer buffer;
    bool is_built = ids && queue_prepare_profiles(&queue, ratings->category_count);
    for (size_t i = 0; is_built && i < count; i++) {
        Pattern pattern = ratings_get_pattern(ratings, i, &buffer);
        ids[i] = NO_ID;
        pending_ids[queue_get_count(&queue)] = i;
        if (pattern.length >= min_ratings)
            is_built = queue_add_profile(&queue, &profiles->distinct, pattern, &ids[i]) &&
                       (queue_get_count(&queue) < QUEUE_CAPACITY ||
                        flush_profiles(&queue, pending_ids, profiles));
    }
    is_built = is_built && flush_profiles(&queue, pending_ids, profiles);
    queue_free(&queue);
    return is_built;
}

void profiles_free(Profiles *profiles) {
    patterns_free(&profiles->distinct);
    free(profiles->ids);
    profiles->ids = NULL;
}
