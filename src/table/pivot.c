#include "table/pivot.h"

typedef struct {
    const PivotRequest *request;
    SortedRatings sorted;
    Pivot *pivot;
    bool has_repeats;
} Pivoter;

void add_duplicate_remedies(Diagnostic *diagnostic, accord_analysis analysis, bool has_replicates) {
    /* A second measurement is usually meant; a second label, a row entered twice. */
    if (!has_replicates && analysis != ACCORD_KAPPA)
        ADD_REMEDY(diagnostic, {"duplicates", "replicate"});
    ADD_REMEDY(diagnostic, {"duplicates", "first"});
    ADD_REMEDY(diagnostic, {"duplicates", "last"});
    if (!has_replicates && analysis == ACCORD_KAPPA)
        ADD_REMEDY(diagnostic, {"duplicates", "replicate"});
}

/* Finds the first two ratings that have the subject, the rater and the replicate of the sorted
 * rating at `index`. */
static void find_duplicate_origins(const Pivoter *pivoter, uint32_t subject, size_t index,
                                   Origin origins[2]) {
    const PivotRequest *request = pivoter->request;
    const RatingColumns *ratings = request->ratings;
    const SortedRatings *sorted = &pivoter->sorted;
    for (size_t i = 0, count = 0; count < 2 && i < request->count; i++) {
        const size_t source = get_requested_index(request, i);
        const Entry entry = ratings->entries.items[source];
        if (ratings->subjects.items[source] == subject &&
            get_entry_category(entry) != MISSING_CATEGORY &&
            sorted->rater_numbers[get_entry_rater(entry)] - 1 ==
                get_entry_rater(sorted->rows.entries[index]) &&
            (!sorted->replicate_ranks ||
             sorted->replicate_ranks[ratings->replicates.items[source]] ==
                 sorted->rows.replicates[index]))
            origins[count++] = get_rating_origin(ratings, source);
    }
}

static bool set_duplicate_error(const Pivoter *pivoter, uint32_t subject, size_t index) {
    const PivotRequest *request = pivoter->request;
    const char *rater =
        pivoter->pivot->rater_names.items[get_entry_rater(pivoter->sorted.rows.entries[index])];
    Origin origins[2] = {0};
    find_duplicate_origins(pivoter, subject, index, origins);
    request->diagnostic->source = origins[1].source;
    (void)SET_INPUT_ERROR(
        request->diagnostic, CODE_DUPLICATE_RATING, ((SourceLocation){origins[1].location.line, 0}),
        origins[0].source == origins[1].source
            ? N_("Rater “{1}” rates subject “{2}” twice, on lines {3} and {4}. Say what the "
                 "second rating is with {--duplicates}.")
            : N_("Rater “{1}” rates subject “{2}” here and on line {3} of “{5}”. Say what the "
                 "second rating is with {--duplicates}."),
        TEXT_ARGUMENT(make_span(rater)),
        TEXT_ARGUMENT(table_get_key_name(request->table, KEY_SUBJECT, subject)),
        COUNT_ARGUMENT(origins[0].location.line), COUNT_ARGUMENT(origins[1].location.line),
        origins[0].source);
    add_duplicate_remedies(request->diagnostic, request->settings->analysis,
                           pivoter->sorted.replicate_ranks);
    return false;
}

/* Moves the ratings of `subject`, from index `start` and before `stop`, down to index *end, less
 * the missing ones and those that --duplicates drops. */
static bool compact_subject(Pivoter *pivoter, uint32_t subject, size_t start, size_t stop,
                            size_t *end) {
    const SubjectRatings *rows = &pivoter->sorted.rows;
    const DuplicatePolicy policy = pivoter->request->settings->duplicates;
    const bool has_named_replicates = pivoter->sorted.replicate_ranks && rows->replicates;
    const size_t first_kept = *end;
    size_t previous_rater = SIZE_MAX;
    uint32_t occurrence = 0; /* missing ratings count, so that readings made together stay so */
    for (size_t i = start; i < stop; i++) {
        const size_t rater = get_entry_rater(rows->entries[i]);
        occurrence = rater == previous_rater ? occurrence + 1 : 0;
        previous_rater = rater;
        if (get_entry_category(rows->entries[i]) == MISSING_CATEGORY)
            continue;
        const bool is_repeat =
            *end > first_kept && get_entry_rater(rows->entries[*end - 1]) == rater;
        const bool is_duplicate =
            is_repeat && policy != DUPLICATES_REPLICATE &&
            (!has_named_replicates || rows->replicates[*end - 1] == rows->replicates[i]);
        if (is_duplicate && policy == DUPLICATES_REFUSE)
            return set_duplicate_error(pivoter, subject, i);
        pivoter->pivot->duplicate_count += is_duplicate;
        pivoter->has_repeats |= is_repeat && !is_duplicate;
        if (is_duplicate && policy == DUPLICATES_FIRST)
            continue;
        *end -= is_duplicate;
        rows->entries[*end] = rows->entries[i];
        if (rows->values)
            rows->values[*end] = rows->values[i];
        if (rows->replicates)
            rows->replicates[*end] = has_named_replicates ? rows->replicates[i] : occurrence;
        ++*end;
    }
    return true;
}

static bool compact_subjects(Pivoter *pivoter) {
    SubjectRatings *rows = &pivoter->sorted.rows;
    size_t kept_count = 0;
    for (size_t subject = 0, start = 0, end = 0; subject < rows->subject_count; subject++) {
        const size_t stop = rows->bounds[subject + 1];
        if (!compact_subject(pivoter, rows->subject_ids[subject], start, stop, &end))
            return false;
        start = stop;
        if (end > rows->bounds[kept_count]) {
            rows->subject_ids[kept_count] = rows->subject_ids[subject];
            rows->bounds[++kept_count] = (uint32_t)end;
        }
    }
    rows->subject_count = kept_count;
    return true;
}

static bool name_raters(const Pivoter *pivoter) {
    const PivotRequest *request = pivoter->request;
    const LabelSet *raters = &request->table->keys[KEY_RATER];
    StringList *names = &pivoter->pivot->rater_names;
    const bool is_anonymous = request->table->has_anonymous_raters;
    names->items = NEW(request->arena, const char *,
                       is_anonymous ? pivoter->sorted.max_subject_length : label_set_count(raters));
    for (size_t id = 0; names->items && !is_anonymous && id < label_set_count(raters); id++)
        if (pivoter->sorted.rater_numbers[id])
            names->items[names->count++] =
                arena_copy(request->arena, label_set_get_name(raters, id));
    return !request->arena->failed;
}

static void count_raters_and_replicates(const Pivoter *pivoter) {
    Pivot *pivot = pivoter->pivot;
    SubjectRatings *rows = &pivot->rows;
    *rows = pivoter->sorted.rows;
    for (size_t i = 0; pivoter->request->table->has_anonymous_raters && i < rows->subject_count;
         i++)
        if (rows->bounds[i + 1] - rows->bounds[i] > pivot->rater_names.count)
            pivot->rater_names.count = rows->bounds[i + 1] - rows->bounds[i];
    rows->rater_count = pivot->rater_names.count;
    pivot->missing_count =
        pivoter->request->count - pivot->duplicate_count - rows->bounds[rows->subject_count];
    rows->replicates = pivoter->has_repeats ? rows->replicates : NULL;
    for (size_t i = 0; rows->replicates && i < rows->bounds[rows->subject_count]; i++)
        if (rows->replicates[i] >= rows->replicate_count)
            rows->replicate_count = rows->replicates[i] + 1;
}

bool pivot_ratings(const PivotRequest *request, Pivot *pivot) {
    const Table *table = request->table;
    *pivot = (Pivot){0};
    Pivoter pivoter = {.request = request, .pivot = pivot};
    if (table->has_key[KEY_REPLICATE])
        pivoter.sorted.replicate_ranks =
            sort_keys_naturally(table, KEY_REPLICATE, request->arena, &pivot->replicate_names);
    if (request->arena->failed || !sort_ratings(request, &pivoter.sorted) || !name_raters(&pivoter))
        return set_memory_error(request->diagnostic);
    if (table->has_anonymous_raters && pivoter.sorted.max_subject_length > ACCORD_MAX_RATERS)
        return SET_INPUT_ERROR(
            request->diagnostic, CODE_LIMIT_EXCEEDED, NO_LOCATION,
            N_("There are more than {1} raters, the limit. Check {--rater} and {--columns}."),
            COUNT_ARGUMENT(ACCORD_MAX_RATERS));
    pivot->seen_subject_count = pivoter.sorted.rows.subject_count;
    if (!pivoter.sorted.is_regular && !compact_subjects(&pivoter))
        return false;
    count_raters_and_replicates(&pivoter);
    return true;
}
