/* What is computed over a whole batch while it is still in the cache: the totals of its columns,
 * and the labels that each group uses. */
#include "decode/columns.h"

#include "base/compiler.h"

/* Past this many labels, ratings are no scale whose totals anyone would write. */
enum { MAX_TOTALLED_LABELS = 512 };

static void add_to_totals(ColumnTotals *totals, double value, double count) {
    if (!isnan(value) && count > 0)
        merge_column_totals(totals, (ColumnTotals){count, count * value, value, value});
}

/* `partial` has four arrays of `length`: counts, sums, minima and maxima. */
static HOT_LOOP void add_stripes(const double *values, size_t count, size_t length,
                                 double *restrict partial) {
    for (size_t start = 0; start < count; start += length) {
        for (size_t i = 0, end = count - start < length ? count - start : length; i < end; i++) {
            double value = values[start + i];
            partial[i] += isnan(value) ? 0 : 1;
            partial[length + i] += isnan(value) ? 0 : value;
            partial[2 * length + i] =
                value < partial[2 * length + i] ? value : partial[2 * length + i];
            partial[3 * length + i] =
                value > partial[3 * length + i] ? value : partial[3 * length + i];
        }
    }
}

/* Several short rows are taken as one stripe, whose additions do not wait for one another. */
static size_t get_stripe_length(const FieldGroup *group) {
    return group->field_count * (group->field_count < 32 ? 16 : 1);
}

/* `histogram` has `label_count` counts for each of the `length` positions in a stripe. */
static HOT_LOOP void count_stripes(const Uint16Vector *labels, size_t length, size_t label_count,
                                   uint32_t *restrict histogram) {
    for (size_t start = 0; start < labels->count; start += length) {
        const uint16_t *stripe = labels->items + start;
        const size_t end = labels->count - start < length ? labels->count - start : length;
#pragma GCC unroll 8
        for (size_t i = 0; i < end; i++)
            histogram[i * label_count + stripe[i]]++;
    }
}

static bool total_numbers(Decoder *decoder, const FieldGroup *group, const ValueColumns *values) {
    const size_t length = get_stripe_length(group);
    double *partial = VECTOR_TAIL(decoder->number_scratch, 4 * length);
    if (!partial)
        return false;
    for (size_t i = 0; i < 4 * length; i++)
        partial[i] = i < 2 * length ? 0 : i < 3 * length ? INFINITY : -INFINITY;
    add_stripes(values->numbers.items, values->numbers.count, length, partial);
    for (size_t i = 0; i < length; i++)
        merge_column_totals(&decoder->batch.totals.items[group->fields[i % group->field_count]],
                            (ColumnTotals){partial[i], partial[length + i], partial[2 * length + i],
                                           partial[3 * length + i]});
    return true;
}

static void total_counts(Decoder *decoder, const FieldGroup *group, const ValueColumns *values) {
    for (size_t field = 0; field < group->field_count; field++) {
        uint64_t sum = 0;
        uint32_t min = UINT32_MAX;
        uint32_t max = 0;
        for (size_t i = field; i < values->counts.count; i += group->field_count) {
            uint32_t count = values->counts.items[i];
            sum += count;
            min = count < min ? count : min;
            max = count > max ? count : max;
        }
        decoder->batch.totals.items[group->fields[field]] =
            (ColumnTotals){(double)decoder->batch.row_count, (double)sum, min, max};
    }
}

static ColumnTotals total_weights(const Uint64Vector *weights) {
    uint64_t sum = 0; /* past the limit on subjects, the job fails anyway */
    uint64_t min = UINT64_MAX;
    uint64_t max = 0;
    for (const uint64_t *weight = weights->items; weight < weights->items + weights->count;
         weight++) {
        sum += *weight;
        min = *weight < min ? *weight : min;
        max = *weight > max ? *weight : max;
    }
    return (ColumnTotals){(double)weights->count, (double)sum, (double)min, (double)max};
}

static bool total_labels(Decoder *decoder, const FieldGroup *group, const ValueColumns *values) {
    const Dictionary *labels = &decoder->batch.labels;
    const size_t label_count = dictionary_count(labels);
    const size_t field_count = group->field_count;
    double numbers[MAX_TOTALLED_LABELS];
    bool has_number = false;
    for (size_t i = 0; label_count <= MAX_TOTALLED_LABELS && i < values->own_labels.count; i++) {
        uint16_t label = values->own_labels.items[i];
        CellValue cell = decode_cell(dictionary_get_key(labels, label));
        bool is_number = !isnan(cell.number) || parse_any_number(cell.text, &cell.number);
        numbers[label] =
            is_number && !is_special_number(group->rules, cell.number) ? cell.number : NAN;
        has_number |= is_number;
    }
    decoder->index_scratch.count = 0;
    /* A long stripe has a large histogram, which must be worth clearing. */
    size_t length = get_stripe_length(group);
    length = 16 * length * label_count <= values->labels.count ? length : field_count;
    if (!has_number || !VECTOR_EXTEND(decoder->index_scratch, length * label_count))
        return !has_number;
    uint32_t *histogram = decoder->index_scratch.items;
    count_stripes(&values->labels, length, label_count, histogram);
    for (size_t i = length * label_count; i-- > field_count * label_count;)
        histogram[i - field_count * label_count] += histogram[i];
    for (size_t field = 0; field < field_count; field++)
        for (const uint16_t *label = values->own_labels.items;
             label < values->own_labels.items + values->own_labels.count; label++)
            add_to_totals(&decoder->batch.totals.items[group->fields[field]], numbers[*label],
                          histogram[field * label_count + *label]);
    return true;
}

/* A group that is alone owns every label, in the order in which they were added. */
static bool list_own_labels(Decoder *decoder, ValueColumns *values) {
    const size_t label_count = dictionary_count(&decoder->batch.labels);
    uint16_t *own = VECTOR_TAIL(values->own_labels, label_count + 1);
    decoder->index_scratch.count = 0;
    if (!own || !VECTOR_EXTEND(decoder->index_scratch, label_count))
        return false;
    uint32_t *is_listed = decoder->index_scratch.items;
    size_t count = 0;
    for (; decoder->plan->group_count == 1 && !values->error.status && count < label_count; count++)
        own[count] = (uint16_t)count;
    for (size_t i = 0; count < label_count && i < values->labels.count; i++) {
        uint16_t label = values->labels.items[i];
        if (UNLIKELY(!is_listed[label])) {
            is_listed[label] = true;
            own[count++] = label;
        }
    }
    values->own_labels.count = count;
    return true;
}

bool summarize_batch(Decoder *decoder) {
    const BatchPlan *plan = decoder->plan;
    ColumnBatch *batch = &decoder->batch;
    for (size_t i = 0; batch->row_count && i < plan->group_count; i++) {
        const FieldGroup *group = &plan->groups[i];
        ValueColumns *values = &batch->groups.items[i];
        if (group->type == FIELD_NUMBER && !total_numbers(decoder, group, values))
            return false;
        if (group->type == FIELD_CATEGORY &&
            (!list_own_labels(decoder, values) ||
             (plan->needs_totals && !total_labels(decoder, group, values))))
            return false;
        if (group->type == FIELD_COUNT && plan->needs_totals)
            total_counts(decoder, group, values);
    }
    if (plan->needs_totals && batch->row_weights.count)
        batch->totals.items[plan->schema->field_count] = total_weights(&batch->row_weights);
    return true;
}
