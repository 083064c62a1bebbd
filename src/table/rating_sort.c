#include "table/rating_sort.h"

#include "base/compiler.h"

#include <stdlib.h>

/* A sort key holds, from the top, a rater, a replicate and an index within the subject. */
enum { INDEX_BITS = 27, REPLICATE_BITS = 17, MAX_INSERTION_COUNT = 32 };
_Static_assert(MAX_RETAINED_RATINGS < 1 << INDEX_BITS && MAX_REPLICATES < 1 << REPLICATE_BITS,
               "sort keys fit");

enum { MAX_PARTS = 2, MIN_PART_RATINGS = 100000, CACHE_LINE_ITEMS = 16 };

typedef struct {
    /* Scratch for one subject. */
    uint64_t *keys;
    Entry *entries;
    double *values;
    bool is_regular;
} Part;

typedef struct {
    const PivotRequest *request;
    SortedRatings *sorted;
    size_t part_count;
    Part parts[MAX_PARTS];
} Sorter;

/* Lists the subjects and the raters, and leaves in each subject's slot the start of its ratings. */
static bool find_subject_starts(const PivotRequest *request, SortedRatings *sorted) {
    SubjectRatings *rows = &sorted->rows;
    const size_t rater_count = label_set_count(&request->table->keys[KEY_RATER]);
    const size_t known_count = request->table->directory.keys->count;
    const size_t max_count = known_count < request->count ? known_count : request->count;
    const uint32_t *subjects = request->ratings->subjects.items;
    const Entry *entries = request->ratings->entries.items;
    uint32_t *slots = request->slots;
    uint32_t *ids = rows->subject_ids = NEW(request->arena, uint32_t, max_count + 1);
    uint32_t *rater_numbers = sorted->rater_numbers = NEW(request->arena, uint32_t, rater_count);
    rows->bounds = NEW(request->arena, uint32_t, max_count + 1);
    if (!ids || !rater_numbers || !rows->bounds)
        return false;
    size_t count = 0;
    for (size_t i = 0, end = request->count; i < end; i++) {
        const size_t index = get_requested_index(request, i);
        const uint32_t subject = subjects[index];
        ids[count] = subject;
        count += !slots[subject]++;
        rater_numbers[get_entry_rater(entries[index])] = 1;
    }
    for (size_t subject = 0; subject < count; subject++) {
        uint32_t length = slots[ids[subject]];
        slots[ids[subject]] = rows->bounds[subject];
        rows->bounds[subject + 1] = rows->bounds[subject] + length;
        sorted->max_subject_length =
            length > sorted->max_subject_length ? length : sorted->max_subject_length;
    }
    rows->subject_count = count;
    for (uint32_t id = 0, number = 0; id < rater_count; id++)
        rater_numbers[id] = rater_numbers[id] ? ++number : 0;
    return true;
}

/* A counting sort. Each part picks the ratings of its range of subject ids out of all. */
static void scatter_part(void *argument, size_t part) {
    enum { STRIDE = 256 }; /* ratings whose targets are fetched from memory together */
    const Sorter *sorter = argument;
    const PivotRequest request = *sorter->request;
    const RatingColumns *ratings = request.ratings;
    const SortedRatings *sorted = sorter->sorted;
    const SubjectRatings rows = sorted->rows;
    const uint32_t *subjects = ratings->subjects.items;
    const uint32_t id_count =
        (uint32_t)(request.table->directory.keys->count / sorter->part_count + 1);
    const uint32_t first_id = (uint32_t)part * id_count;
    uint32_t sources[STRIDE] = {0};
    for (size_t i = 0; i < request.count;) {
        uint32_t targets[STRIDE];
        size_t count = 0;
        for (size_t end = request.count - i < STRIDE ? request.count : i + STRIDE; i < end; i++) {
            sources[count] = (uint32_t)get_requested_index(&request, i);
            count += subjects[sources[count]] - first_id < id_count ? 1 : 0;
        }
        for (size_t k = 0; k < count; k++)
            __builtin_prefetch(&request.slots[subjects[sources[k]]], 1);
        for (size_t k = 0; k < count; k++) {
            targets[k] = request.slots[subjects[sources[k]]]++;
            __builtin_prefetch(&rows.entries[targets[k]], 1);
        }
        for (size_t k = 0; k < count; k++) {
            Entry entry = ratings->entries.items[sources[k]];
            rows.entries[targets[k]] = make_entry(sorted->rater_numbers[get_entry_rater(entry)] - 1,
                                                  get_entry_category(entry));
        }
        for (size_t k = 0; rows.values && k < count; k++)
            rows.values[targets[k]] = ratings->values.items[sources[k]];
        for (size_t k = 0; sorted->replicate_ranks && k < count; k++)
            rows.replicates[targets[k]] =
                sorted->replicate_ranks[ratings->replicates.items[sources[k]]];
    }
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return a < b ? -1 : a > b;
}

/* Inserts `key` among the first `count` sorted `keys`, without a branch to mispredict. */
static inline void insert_key(uint64_t *keys, size_t count, uint64_t key) {
    for (size_t i = 0; i < count; i++) {
        uint64_t held = keys[i];
        keys[i] = held < key ? held : key;
        key = held < key ? key : held;
    }
    keys[count] = key;
}

/* Sorts the `count` ratings of one subject from index `start`, with their values and replicates. */
static void sort_subject(const SortedRatings *sorted, const Part *part, size_t start,
                         size_t count) {
    Entry *entries = sorted->rows.entries + start;
    double *values = sorted->rows.values ? sorted->rows.values + start : NULL;
    uint32_t *replicates = sorted->replicate_ranks ? sorted->rows.replicates + start : NULL;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = ((uint64_t)get_entry_rater(entries[i]) << REPLICATE_BITS |
                        (replicates ? replicates[i] : 0))
                           << INDEX_BITS |
                       i;
        part->entries[i] = entries[i];
        part->values[i] = values ? values[i] : 0;
        if (count <= MAX_INSERTION_COUNT)
            insert_key(part->keys, i, key);
        else
            part->keys[i] = key;
    }
    if (count > MAX_INSERTION_COUNT)
        qsort(part->keys, count, sizeof *part->keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
        const size_t index = part->keys[i] % (1U << INDEX_BITS);
        entries[i] = part->entries[index];
        if (values)
            values[i] = part->values[index];
        if (replicates)
            replicates[i] = (uint32_t)(part->keys[i] >> INDEX_BITS) % (1U << REPLICATE_BITS);
    }
}

static void rank_anonymous_raters(Entry *entries, size_t count) {
    for (size_t i = 0, rank = 0; i < count; i++) {
        entries[i] = make_entry(rank, get_entry_category(entries[i]));
        rank += get_entry_category(entries[i]) != MISSING_CATEGORY;
    }
}

/* Whether each of the `count` `entries` has a higher rater than the one before. */
static inline bool are_raters_ascending(const Entry *entries, size_t count) {
    bool is_ascending = true;
    for (size_t i = 1; i < count; i++)
        is_ascending &= (entries[i - 1] | MISSING_CATEGORY) < entries[i];
    return is_ascending;
}

/* Also clears the slots of its subjects. */
static void sort_part(void *argument, size_t index) {
    Sorter *sorter = argument;
    const SortedRatings *sorted = sorter->sorted;
    const SubjectRatings rows = sorted->rows;
    const bool is_anonymous = sorter->request->table->has_anonymous_raters;
    const size_t first = rows.subject_count * index / sorter->part_count;
    const size_t end = rows.subject_count * (index + 1) / sorter->part_count;
    bool is_regular = true;
    for (size_t subject = first; subject < end; subject++) {
        const size_t start = rows.bounds[subject];
        const size_t count = rows.bounds[subject + 1] - start;
        sorter->request->slots[rows.subject_ids[subject]] = 0;
        if (is_anonymous) {
            rank_anonymous_raters(rows.entries + start, count);
        } else if (!are_raters_ascending(rows.entries + start, count)) {
            sort_subject(sorted, &sorter->parts[index], start, count);
            is_regular &= are_raters_ascending(rows.entries + start, count);
        }
    }
    for (size_t i = rows.bounds[first], stop = rows.bounds[end]; i < stop; i++)
        is_regular &= get_entry_category(rows.entries[i]) != MISSING_CATEGORY;
    sorter->parts[index].is_regular = is_regular;
}

bool sort_ratings(const PivotRequest *request, SortedRatings *sorted) {
    const Runtime *runtime = request->table->runtime;
    SubjectRatings *rows = &sorted->rows;
    rows->entries = NEW(request->arena, Entry, request->count);
    if (request->ratings->values.count)
        rows->values = NEW(request->arena, double, request->count);
    if (sorted->replicate_ranks || request->settings->duplicates == DUPLICATES_REPLICATE)
        rows->replicates = NEW(request->arena, uint32_t, request->count);
    if (request->arena->failed || !find_subject_starts(request, sorted))
        return false;

    Sorter sorter = {request,
                     sorted,
                     runtime->host.run && request->count >= MAX_PARTS * MIN_PART_RATINGS ? MAX_PARTS
                                                                                         : 1,
                     {{0}}};
    Arena scratch = {0};
    const size_t length = sorted->max_subject_length + CACHE_LINE_ITEMS;
    for (size_t i = 0; i < sorter.part_count; i++)
        sorter.parts[i] = (Part){NEW(&scratch, uint64_t, length), NEW(&scratch, Entry, length),
                                 NEW(&scratch, double, length), true};
    const bool has_memory = !scratch.failed;
    if (has_memory) {
        run_tasks(runtime, scatter_part, &sorter, sorter.part_count);
        run_tasks(runtime, sort_part, &sorter, sorter.part_count);
    }
    sorted->is_regular =
        sorter.parts[0].is_regular && sorter.parts[sorter.part_count - 1].is_regular;
    arena_free(&scratch);
    return has_memory;
}
