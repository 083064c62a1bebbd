/* Cohen's kappa of each pair of raters, from their contingency tables.
 *
 * The selected raters are numbered by slot. A task counts the tables of a range of slots against
 * every earlier slot in one pass over the patterns. The tables of slot s lie side by side, as a
 * block of q rows and s q columns. */
#include "stats/kappa/details.h"

#include "base/compiler.h"
#include "stats/estimate.h"
#include "stats/kappa/panel.h"
#include "stats/kappa/table_fit.h"

#include <stdlib.h>

enum {
    MAX_PAIRED_RATERS = 50,
    MAX_TABLE_CELLS = 64000000, /* of all the pairs */
    TASK_CELLS = 2000000,       /* past which a task takes no further slot */
    MIN_PARALLEL_PATTERNS = 10000,
    PARALLEL_TASKS = 2,
    BATCH_PATTERNS = 64,
};

typedef struct {
    accord_rater_detail detail; /* first, for compare_rater_details */
    accord_estimate estimate;
} PairResult;

typedef struct {
    const KappaWorkspace *workspace;
    const PairIntervals *intervals;
    bool has_table_intervals; /* intervals are requested, and there are no clusters */
    size_t slot_count;
    size_t raters[MAX_PAIRED_RATERS];          /* by slot */
    uint8_t *slots;                            /* by rater: its slot from 1, or 0 */
    size_t task_bounds[MAX_PAIRED_RATERS + 1]; /* 1, then where each task's slots end */
    bool is_done[MAX_PAIRED_RATERS];           /* by task */
    PairResult *results;
} PairJob;

static size_t count_pairs(size_t slot_count) {
    return slot_count * (slot_count - 1) / 2;
}

/* Gives slots, in rater order, to the raters who rated most. */
static void select_pairwise_raters(PairJob *job) {
    const KappaWorkspace *workspace = job->workspace;
    const double *counts = workspace->rater_subject_counts;
    const size_t q = workspace->category_count;
    size_t limit =
        workspace->rater_count < MAX_PAIRED_RATERS ? workspace->rater_count : MAX_PAIRED_RATERS;
    while (count_pairs(limit) > MAX_TABLE_CELLS / (q * q))
        limit--;
    for (size_t slot = 0; slot < limit; slot++) {
        size_t best = 0;
        for (size_t rater = 0; rater < workspace->ratings->rater_count; rater++)
            if (!job->slots[rater] && (job->slots[best] || counts[rater] > counts[best]))
                best = rater;
        job->slots[best] = 1;
    }
    for (size_t rater = 0; rater < workspace->ratings->rater_count; rater++) {
        if (job->slots[rater]) {
            job->raters[job->slot_count] = rater;
            job->slots[rater] = (uint8_t)++job->slot_count;
        }
    }
}

/* Returns the number of tasks. */
static size_t partition_slots(PairJob *job, size_t min_task_count) {
    const size_t q = job->workspace->category_count;
    size_t task_count = 0;
    job->task_bounds[0] = 1;
    for (size_t end = 2; end <= job->slot_count; end++) {
        size_t pair_count = count_pairs(end) - count_pairs(job->task_bounds[task_count]);
        if (end == job->slot_count || pair_count * q * q >= TASK_CELLS ||
            pair_count * min_task_count >= count_pairs(job->slot_count))
            job->task_bounds[++task_count] = end;
    }
    return task_count;
}

/* Patterns with two selected ratings or more. A block stays in the cache for a whole batch. */
typedef struct {
    size_t count;
    double weights[BATCH_PATTERNS];
    uint32_t columns[BATCH_PATTERNS][MAX_PAIRED_RATERS]; /* of each selected rating */
    uint8_t positions[MAX_PAIRED_RATERS]
                     [BATCH_PATTERNS]; /* by slot: its index in `columns`, or 0 */
} PatternBatch;

static inline void append_to_batch(const PairJob *job, Pattern pattern, size_t end,
                                   PatternBatch *batch) {
    uint8_t length = 0;
    for (size_t i = 0; i < pattern.length; i++) {
        size_t slot = (size_t)job->slots[get_entry_rater(pattern.entries[i])] - 1;
        if (slot < end) {
            batch->positions[slot][batch->count] = length;
            batch->columns[batch->count][length++] =
                (uint32_t)(slot * job->workspace->category_count +
                           get_entry_category(pattern.entries[i]));
        }
    }
    batch->weights[batch->count] = (double)(int64_t)pattern.subject_count;
    batch->count += length > 1;
}

/* `offset` is the number of columns in `block`, and so the first column of its own `slot`. */
static inline void count_batch(const PatternBatch *batch, size_t slot, size_t offset,
                               double *restrict block) {
    for (size_t i = 0; i < batch->count; i++) {
        const size_t position = batch->positions[slot][i];
        const uint32_t *columns = batch->columns[i];
        const double weight = batch->weights[i];
        double *row = block + (position ? (columns[position] - offset) * offset : 0);
#pragma GCC unroll 4
        for (size_t j = 0; j < position; j++)
            row[columns[j]] += weight;
    }
}

/* `blocks` holds, by slot, its block if it lies in [begin, end). */
static HOT_LOOP void count_tables(const PairJob *job, size_t begin, size_t end,
                                  double *const *blocks) {
    const KappaWorkspace *workspace = job->workspace;
    PatternBuffer buffer;
    PatternBatch batch;
    for (size_t id = 0; id < workspace->pattern_count;) {
        batch.count = 0;
        memset(batch.positions, 0, sizeof batch.positions);
        for (; id < workspace->pattern_count && batch.count < BATCH_PATTERNS; id++)
            append_to_batch(job, ratings_get_pattern(workspace->ratings, id, &buffer), end, &batch);
        for (size_t slot = begin; slot < end; slot++)
            count_batch(&batch, slot, slot * workspace->category_count, blocks[slot]);
    }
}

/* `table` has rows of `stride` cells, and the second rater in rows. */
static void summarize_table(const KappaWorkspace *workspace, const double *table, size_t stride,
                            double *comparison) {
    const size_t q = workspace->category_count;
    memset(comparison, 0, get_comparison_size(workspace) * sizeof *comparison);
    for (size_t second = 0; second < q; second++) {
        const double *distances = get_distance_row(&workspace->distances, second);
        for (size_t first = 0; first < q; first++) {
            double count = table[second * stride + first];
            comparison[first] += count;
            comparison[q + second] += count;
            comparison[2 * q] += count * distances[first];
        }
    }
}

static bool estimate_table(const PairJob *job, const double *table, size_t stride,
                           PairResult *result) {
    const size_t q = job->workspace->category_count;
    TableFit fit;
    bool is_fitted = table_fit_init(&fit, job->workspace, 1);
    for (size_t second = 0; is_fitted && second < q; second++)
        for (size_t first = 0; is_fitted && first < q; first++)
            if (table[second * stride + first] > 0)
                is_fitted = table_fit_add(&fit, first, second, table[second * stride + first]);
    is_fitted = is_fitted && table_fit_finish(&fit);
    if (is_fitted)
        result->estimate = estimate_from_table(&fit, NULL, job->intervals->level);
    table_fit_free(&fit);
    return is_fitted;
}

static bool describe_slots(const PairJob *job, size_t begin, size_t end, Arena *arena) {
    const KappaWorkspace *workspace = job->workspace;
    const size_t q = workspace->category_count;
    double *blocks[MAX_PAIRED_RATERS] = {0};
    for (size_t slot = begin; slot < end; slot++)
        blocks[slot] = allocate_matrix(arena, q, slot * q);
    double *scratch = NEW(arena, double, q);
    double *comparison = NEW(arena, double, get_comparison_size(workspace));
    if (arena->failed)
        return false;
    count_tables(job, begin, end, blocks);
    for (size_t second = begin; second < end; second++) {
        for (size_t first = 0; first < second; first++) {
            PairResult *result = &job->results[count_pairs(second) + first];
            const double *table = blocks[second] + first * q;
            summarize_table(workspace, table, second * q, comparison);
            result->detail = compute_comparison_kappa(workspace, comparison, job->raters[first],
                                                      job->raters[second], scratch);
            if (job->has_table_intervals && result->detail.subjects > 0 &&
                !estimate_table(job, table, second * q, result))
                return false;
        }
    }
    return true;
}

static void run_pair_task(void *argument, size_t task) {
    PairJob *job = argument;
    Arena arena = {0};
    job->is_done[task] =
        describe_slots(job, job->task_bounds[task], job->task_bounds[task + 1], &arena);
    arena_free(&arena);
}

/* With clusters a table does not determine the intervals, so each pair goes through the rows. */
static bool estimate_clustered_pairs(const PairJob *job, const Runtime *runtime, Arena *arena) {
    bool *is_selected = NEW(arena, bool, job->workspace->ratings->rater_count);
    PanelComparer comparer;
    bool is_compared =
        is_selected && comparer_init(&comparer, job->workspace, job->intervals->sample,
                                     job->intervals->level, arena);
    for (size_t second = 1; is_compared && second < job->slot_count; second++) {
        is_selected[job->raters[second]] = true;
        comparer_set_panel(&comparer, is_selected);
        for (size_t first = 0; is_compared && first < second; first++)
            is_compared = !is_interrupted(runtime) &&
                          compare_with_panel(&comparer, job->raters[first],
                                             &job->results[count_pairs(second) + first].estimate);
        is_selected[job->raters[second]] = false;
    }
    return is_compared;
}

static bool store_results(const PairJob *job, accord_kappa_details *details,
                          PairIntervals *intervals) {
    const size_t count = count_pairs(job->slot_count);
    qsort(job->results, count, sizeof *job->results, compare_rater_details);
    details->paired_raters = job->slot_count;
    details->pairs = calloc(count + 1, sizeof *details->pairs);
    if (intervals)
        intervals->estimates = calloc(count + 1, sizeof *intervals->estimates);
    if (!details->pairs || (intervals && !intervals->estimates))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (job->results[i].detail.subjects == 0)
            continue;
        if (intervals)
            intervals->estimates[details->pair_count] = job->results[i].estimate;
        details->pairs[details->pair_count++] = job->results[i].detail;
    }
    return true;
}

bool describe_pairs(const KappaWorkspace *workspace, const Runtime *runtime,
                    accord_kappa_details *details, PairIntervals *intervals) {
    const bool has_clusters = intervals && intervals->sample && intervals->sample->clusters;
    Arena arena = {0};
    PairJob job = {.workspace = workspace,
                   .intervals = intervals,
                   .has_table_intervals = intervals && !has_clusters,
                   .slots = NEW(&arena, uint8_t, workspace->ratings->rater_count)};
    if (job.slots)
        select_pairwise_raters(&job);
    job.results = NEW(&arena, PairResult, count_pairs(job.slot_count));
    bool is_described = !arena.failed;
    if (is_described) {
        bool is_parallel = workspace->pattern_count >= MIN_PARALLEL_PATTERNS;
        size_t task_count = partition_slots(&job, is_parallel ? PARALLEL_TASKS : 1);
        run_tasks(is_parallel ? runtime : NULL, run_pair_task, &job, task_count);
        for (size_t task = 0; task < task_count; task++)
            is_described &= job.is_done[task];
    }
    is_described = is_described &&
                   (!has_clusters || estimate_clustered_pairs(&job, runtime, &arena)) &&
                   store_results(&job, details, intervals);
    arena_free(&arena);
    return is_described;
}
