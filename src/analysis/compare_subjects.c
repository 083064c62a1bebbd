#include "analysis/compare_subjects.h"

#include <math.h>

/* The indices in a SubjectRatings of one subject's readings by one method. */
typedef struct {
    size_t start, end;
} ReadingRange;

const SubjectRatings *get_compared_rows(const Result *result) {
    const SubjectRatings *rows = result->dataset->rows;
    if (result->dataset->replicate_rows)
        return result->dataset->replicate_rows;
    return rows && (rows->units || rows->unit_ids || result->settings->regression) ? rows : NULL;
}

static double scale_value(const PairedData *data, double value) {
    return data->subjects.is_logarithmic ? log(value) : value;
}

static ReadingRange find_readings(const SubjectRatings *rows, size_t subject, size_t method) {
    size_t start = rows->bounds[subject], limit = rows->bounds[subject + 1];
    while (start < limit && get_entry_rater(rows->entries[start]) < method)
        start++;
    size_t end = start;
    while (end < limit && get_entry_rater(rows->entries[end]) == method)
        end++;
    return (ReadingRange){start, end};
}

/* Adds the readings in `ranges` that share a replicate to `methods` and to `replicates`. */
static void read_linked(const SubjectRatings *rows, const ReadingRange *ranges, PairedData *data,
                        Readings *methods, SubjectReplicates *replicates) {
    size_t second = ranges[1].start;
    for (size_t first = ranges[0].start; first < ranges[0].end; first++) {
        while (second < ranges[1].end && rows->replicates[second] < rows->replicates[first])
            second++;
        if (second == ranges[1].end || rows->replicates[second] != rows->replicates[first])
            continue;
        WeightedPair pair = {scale_value(data, rows->values[first]),
                             scale_value(data, rows->values[second]), 1};
        replicates->first_readings = methods[0].count > 0 ? replicates->first_readings : pair;
        add_reading(&methods[0], pair.first);
        add_reading(&methods[1], pair.second);
        add_reading(&replicates->within[0], pair.first - pair.second);
        data->pairs[data->pair_count++] = pair;
    }
    data->readings.unpaired_count += ranges[0].end - ranges[0].start + ranges[1].end -
                                     ranges[1].start - 2 * (size_t)methods[0].count;
}

static void read_exchangeable(const SubjectRatings *rows, const ReadingRange *ranges,
                              const PairedData *data, Readings *methods,
                              SubjectReplicates *replicates) {
    for (size_t method = 0; method < 2; method++) {
        for (size_t i = ranges[method].start; i < ranges[method].end; i++)
            add_reading(&methods[method], scale_value(data, rows->values[i]));
        replicates->within[method] = methods[method];
    }
    replicates->first_readings =
        (WeightedPair){scale_value(data, rows->values[ranges[0].start]),
                       scale_value(data, rows->values[ranges[1].start]), 1};
}

/* `used` has the subjects that the analysis uses, in the order of `rows`, and numbers the units. */
static void extract_rows(const SubjectRatings *rows, const SubjectRatings *used,
                         const Comparison *comparison, bool is_linked, PairedData *data) {
    PairedSubjects *subjects = &data->subjects;
    for (size_t index = 0, subject = 0; index < used->subject_count; index++) {
        while (rows->subject_ids[subject] != used->subject_ids[index])
            subject++;
        const ReadingRange ranges[] = {find_readings(rows, subject, comparison->first),
                                       find_readings(rows, subject, comparison->second)};
        if (ranges[0].start == ranges[0].end || ranges[1].start == ranges[1].end)
            continue;
        Readings methods[2] = {0};
        SubjectReplicates replicates = {0};
        if (is_linked)
            read_linked(rows, ranges, data, methods, &replicates);
        else
            read_exchangeable(rows, ranges, data, methods, &replicates);
        if (methods[0].count == 0)
            continue;
        for (size_t method = 0; method < 2; method++) {
            uint64_t count = (uint64_t)methods[method].count;
            data->readings.is_unbalanced |=
                count * subjects->count != data->readings.used_counts[method];
            data->readings.used_counts[method] += count;
        }
        if (subjects->replicates)
            subjects->replicates[subjects->count] = replicates;
        subjects->units[subjects->count] = (uint32_t)get_subject_unit(used, index);
        subjects->means[subjects->count++] = (WeightedPair){methods[0].mean, methods[1].mean, 1};
    }
}

static void extract_sample(const RowSample *sample, const Comparison *comparison,
                           PairedData *data) {
    PairedSubjects *subjects = &data->subjects;
    for (size_t row = 0; row < sample->row_count; row++) {
        const double *values = sample->values.items + row * sample->column_count;
        WeightedPair pair = {scale_value(data, values[comparison->first]),
                             scale_value(data, values[comparison->second]), 1};
        if (!isunordered(pair.first, pair.second)) {
            subjects->units[subjects->count] = (uint32_t)row;
            subjects->means[subjects->count++] = pair;
        }
    }
}

bool extract_paired_data(const Result *result, const Comparison *comparison, bool is_logarithmic,
                         Arena *arena, PairedData *data) {
    const SubjectRatings *rows = get_compared_rows(result);
    size_t count = rows ? rows->subject_count : result->dataset->sample.row_count;
    bool has_replicates = rows && rows->replicates;
    bool is_linked = has_replicates && result->settings->pairing == PAIRING_LINKED;
    *data = (PairedData){
        .subjects = {.means = NEW(arena, WeightedPair, count),
                     .replicates = has_replicates ? NEW(arena, SubjectReplicates, count) : NULL,
                     .units = NEW(arena, uint32_t, count),
                     .unit_count = rows ? result->dataset->rows->unit_count : count,
                     .has_clusters = rows && rows->units,
                     .is_logarithmic = is_logarithmic},
        .pairs = is_linked ? NEW(arena, WeightedPair, rows->bounds[count] / 2) : NULL};
    if (arena->failed)
        return false;
    if (rows)
        extract_rows(rows, result->dataset->rows, comparison, is_linked, data);
    else
        extract_sample(&result->dataset->sample, comparison, data);
    if (!is_linked) {
        data->pairs = data->subjects.means;
        data->pair_count = data->subjects.count;
    }
    return true;
}
