#include "table/row_selection.h"

static size_t count_subject_raters(const SubjectRatings *rows, size_t start, size_t end) {
    size_t count = end - start;
    for (size_t i = start + 1; rows->replicates && i < end; i++)
        count -= get_entry_rater(rows->entries[i]) == get_entry_rater(rows->entries[i - 1]);
    return count;
}

void drop_sparse_subjects(SubjectRatings *rows, size_t min_rater_count) {
    const bool is_complete =
        !rows->replicates &&
        rows->bounds[rows->subject_count] == (uint64_t)rows->subject_count * rows->rater_count;
    if (min_rater_count < 2 || is_complete)
        return;
    size_t kept_count = 0;
    for (size_t subject = 0, start = 0; subject < rows->subject_count; subject++) {
        const size_t end = rows->bounds[subject + 1];
        size_t to = rows->bounds[kept_count];
        if (count_subject_raters(rows, start, end) >= min_rater_count) {
            for (size_t from = start; to != start && from < end; from++) {
                rows->entries[to + from - start] = rows->entries[from];
                if (rows->values)
                    rows->values[to + from - start] = rows->values[from];
                if (rows->replicates)
                    rows->replicates[to + from - start] = rows->replicates[from];
            }
            rows->subject_ids[kept_count] = rows->subject_ids[subject];
            rows->bounds[++kept_count] = (uint32_t)(to + end - start);
        }
        start = end;
    }
    rows->subject_count = kept_count;
}

size_t count_active_raters(const SubjectRatings *rows, size_t limit) {
    limit = limit < rows->rater_count ? limit : rows->rater_count;
    size_t raters[] = {SIZE_MAX, SIZE_MAX, SIZE_MAX};
    size_t count = 0;
    for (size_t i = 0; i < rows->bounds[rows->subject_count] && count < limit; i++) {
        size_t rater = get_entry_rater(rows->entries[i]);
        if (rater != raters[0] && rater != raters[1])
            raters[count++] = rater;
    }
    return count;
}

void mark_repeating_raters(const SubjectRatings *rows, bool *has_repeats) {
    for (size_t subject = 0; subject < rows->subject_count; subject++)
        for (size_t i = rows->bounds[subject] + 1; i < rows->bounds[subject + 1]; i++)
            if (get_entry_rater(rows->entries[i]) == get_entry_rater(rows->entries[i - 1]))
                has_repeats[get_entry_rater(rows->entries[i])] = true;
}

/* Returns how many distinct replicates `subject` has. If `is_renumbering`, gives each its rank. */
static size_t rank_subject_replicates(SubjectRatings *rows, size_t subject, uint32_t *sorted,
                                      bool is_renumbering) {
    size_t count = 0;
    for (size_t pass = 0; pass <= is_renumbering; pass++) {
        for (size_t i = rows->bounds[subject]; i < rows->bounds[subject + 1]; i++) {
            size_t rank = count;
            while (rank && sorted[rank - 1] >= rows->replicates[i])
                rank--;
            if (pass) {
                rows->replicates[i] = (uint32_t)rank;
            } else if (rank == count || sorted[rank] != rows->replicates[i]) {
                memmove(sorted + rank + 1, sorted + rank, (count++ - rank) * sizeof *sorted);
                sorted[rank] = rows->replicates[i];
            }
        }
    }
    return count;
}

bool normalize_replicates(Pivot *pivot, Arena *arena) {
    SubjectRatings *rows = &pivot->rows;
    uint32_t *sorted = NEW(arena, uint32_t, rows->replicate_count);
    if (!sorted)
        return false;
    size_t most = 0;
    for (size_t subject = 0; pivot->replicate_names.count && 2 * most < rows->replicate_count &&
                             subject < rows->subject_count;
         subject++) {
        size_t count = rank_subject_replicates(rows, subject, sorted, false);
        most = count > most ? count : most;
    }
    if (pivot->replicate_names.count && 2 * most >= rows->replicate_count)
        return true;
    for (size_t subject = 0; most && subject < rows->subject_count; subject++)
        rank_subject_replicates(rows, subject, sorted, true);
    rows->replicate_count = most ? most : rows->replicate_count;
    StringList *names = &pivot->replicate_names;
    *names = (StringList){NEW(arena, const char *, rows->replicate_count), rows->replicate_count};
    for (size_t i = 0; names->items && i < names->count; i++)
        names->items[i] = arena_copy(arena, make_span(format_count(i + 1).text));
    return !arena->failed;
}

/* Copies the ratings for which map(context, rater, replicate) gives a new rater, not NO_ID,
 * keeping the first for each. `capacity` is at least their number. */
static bool select_ratings(const Pivot *readings,
                           uint32_t (*map)(const void *context, size_t rater, size_t replicate),
                           const void *context, size_t capacity, Arena *arena, Pivot *selected) {
    const SubjectRatings *from = &readings->rows;
    SubjectRatings *to = &selected->rows;
    const size_t max_subject_count =
        capacity < from->subject_count ? capacity : from->subject_count;
    *to = (SubjectRatings){.rater_count = selected->rater_names.count,
                           .bounds = NEW(arena, uint32_t, max_subject_count + 1),
                           .entries = NEW(arena, Entry, capacity),
                           .values = from->values ? NEW(arena, double, capacity) : NULL,
                           .subject_ids = NEW(arena, uint32_t, max_subject_count)};
    if (arena->failed)
        return false;
    for (size_t subject = 0, end = 0; subject < from->subject_count; subject++) {
        for (size_t i = from->bounds[subject]; i < from->bounds[subject + 1]; i++) {
            uint32_t rater = map(context, get_entry_rater(from->entries[i]), from->replicates[i]);
            if (rater == NO_ID || (end > to->bounds[to->subject_count] &&
                                   get_entry_rater(to->entries[end - 1]) == rater))
                continue;
            if (from->values)
                to->values[end] = from->values[i];
            to->entries[end++] = make_entry(rater, get_entry_category(from->entries[i]));
        }
        if (end > to->bounds[to->subject_count]) {
            to->subject_ids[to->subject_count] = from->subject_ids[subject];
            to->bounds[++to->subject_count] = (uint32_t)end;
        }
    }
    return true;
}

static uint32_t map_first_replicate(const void *first_replicates, size_t rater, size_t replicate) {
    const uint32_t *lowest = first_replicates;
    return !lowest || lowest[rater] == replicate + 1 ? (uint32_t)rater : NO_ID;
}

bool select_first_replicates(const Pivot *readings, bool is_by_subject, Arena *arena,
                             Pivot *first) {
    const SubjectRatings *rows = &readings->rows;
    uint32_t *lowest = NEW(arena, uint32_t, rows->rater_count); /* plus 1 */
    for (size_t i = 0; lowest && i < rows->bounds[rows->subject_count]; i++) {
        uint32_t *known = &lowest[get_entry_rater(rows->entries[i])];
        *known = !*known || rows->replicates[i] < *known ? rows->replicates[i] + 1 : *known;
    }
    *first = (Pivot){.rater_names = readings->rater_names,
                     .seen_subject_count = readings->seen_subject_count};
    return lowest && select_ratings(readings, map_first_replicate, is_by_subject ? NULL : lowest,
                                    rows->bounds[rows->subject_count], arena, first);
}

typedef struct {
    size_t rater;
    uint32_t *indices; /* by replicate, among those that the rater has */
} RaterReadings;

static uint32_t map_own_reading(const void *context, size_t rater, size_t replicate) {
    const RaterReadings *own = context;
    return rater == own->rater ? own->indices[replicate] : NO_ID;
}

bool select_rater_readings(const Pivot *readings, size_t rater, Arena *arena, Pivot *own) {
    const SubjectRatings *rows = &readings->rows;
    RaterReadings context = {rater, NEW(arena, uint32_t, rows->replicate_count)};
    *own = (Pivot){.rater_names.items = NEW(arena, const char *, rows->replicate_count)};
    if (!context.indices || !own->rater_names.items)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < rows->bounds[rows->subject_count]; i++) {
        bool is_own = get_entry_rater(rows->entries[i]) == rater;
        context.indices[rows->replicates[i]] |= is_own;
        count += is_own;
    }
    for (size_t replicate = 0; replicate < rows->replicate_count; replicate++) {
        const char *name = readings->replicate_names.items[replicate];
        if (!context.indices[replicate])
            continue;
        context.indices[replicate] = (uint32_t)own->rater_names.count;
        own->rater_names.items[own->rater_names.count++] = *name ? name : NULL;
    }
    bool is_selected = select_ratings(readings, map_own_reading, &context, count, arena, own);
    own->seen_subject_count = own->rows.subject_count;
    return is_selected;
}

bool assign_units(SubjectRatings *rows, const Table *table, bool is_clustered, uint32_t *slots,
                  Arena *arena) {
    const KeyKind kind = table->has_key[KEY_CLUSTER] ? KEY_CLUSTER : KEY_SUBJECT;
    rows->units = is_clustered ? NEW(arena, uint32_t, rows->subject_count) : NULL;
    rows->unit_ids = NEW(arena, uint32_t, rows->subject_count);
    rows->unit_hashes = NEW(arena, uint64_t, rows->subject_count);
    if (arena->failed)
        return false;
    rows->unit_count = 0;
    for (size_t subject = 0; subject < rows->subject_count; subject++) {
        uint32_t id = rows->subject_ids[subject];
        id = kind == KEY_CLUSTER ? table->subject_clusters.items[id] - 1 : id;
        if (!slots[id]) {
            rows->unit_ids[rows->unit_count] = id;
            rows->unit_hashes[rows->unit_count] = hash_text(table_get_key_name(table, kind, id));
            slots[id] = (uint32_t)++rows->unit_count;
        }
        if (rows->units)
            rows->units[subject] = slots[id] - 1;
    }
    for (size_t unit = 0; unit < rows->unit_count; unit++)
        slots[rows->unit_ids[unit]] = 0;
    return true;
}
