#include "table/variable.h"

#include "table/value_range.h"

static bool map_labels(Variable *variable, const BatchView *view, const ValueColumns *values) {
    const Dictionary *labels = &view->batch->labels;
    variable->category_by_label.count = 0;
    if (!VECTOR_EXTEND(variable->category_by_label, dictionary_count(labels)))
        return set_memory_error(&variable->error);
    size_t index = 0; /* of a label's first use, which only a new one needs */
    for (size_t i = 0; i < values->own_labels.count; i++) {
        uint16_t label = values->own_labels.items[i];
        Span encoding = dictionary_get_key(labels, label);
        uint16_t *category = &variable->category_by_label.items[label];
        if (category_set_recall(&variable->categories, encoding, category))
            continue;
        while (index < values->labels.count && values->labels.items[index] != label)
            index++;
        if (index < values->labels.count &&
            !category_set_add(&variable->categories, encoding, get_batch_origin(view, index),
                              category, &variable->error))
            return false;
    }
    return true;
}

static void observe_numbers(Variable *variable, const BatchView *view, const ValueColumns *values) {
    ColumnTotals totals = EMPTY_TOTALS;
    for (size_t i = 0; i < view->group->field_count; i++)
        merge_column_totals(&totals, view->batch->totals.items[view->group->fields[i]]);
    variable->range.value_count += totals.count;
    if (may_extend_range(&variable->range, totals.min, totals.max))
        extend_range(&variable->range, values->numbers.items, values->numbers.count,
                     get_batch_origin, view);
    merge_decimal_evidence(&variable->evidence, &values->evidence, view->plan->source,
                           view->batch->line_offset);
}

bool variable_observe(Variable *variable, const BatchView *view, ValueColumns *values) {
    if (variable->error.status ||
        (view->group->type == FIELD_CATEGORY && !map_labels(variable, view, values)))
        return false;
    if (values->error.status) {
        locate_batch_error(view->plan, view->batch, &values->error);
        move_diagnostic(&variable->error, &values->error);
        return false;
    }
    if (view->group->type == FIELD_NUMBER)
        observe_numbers(variable, view, values);
    return true;
}

bool suits_measurements(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (values[i] != floor(values[i]))
            return true;
    return count > MAX_STUDY_CATEGORIES;
}

Origin get_rating_origin(const void *ratings, size_t index) {
    const RatingColumns *columns = ratings;
    if (!columns->segments.count)
        return (Origin){0};
    const RatingSegment *segment = columns->segments.items + columns->segments.count - 1;
    while (segment->first_rating > index)
        segment--;
    size_t offset = index - segment->first_rating;
    const FieldGroup *group = segment->group;
    SourceLocation location = {line_map_find(&segment->lines, offset / group->field_count),
                               group->columns[offset % group->field_count] + 1};
    return (Origin){segment->plan->source, locate_in_source(segment->plan->schema, location)};
}

void rating_columns_free(RatingColumns *ratings) {
    VECTOR_FREE(ratings->subjects);
    VECTOR_FREE(ratings->entries);
    VECTOR_FREE(ratings->values);
    VECTOR_FREE(ratings->text_ids);
    VECTOR_FREE(ratings->replicates);
    VECTOR_FREE(ratings->groups);
    for (size_t i = 0; i < ratings->segments.count; i++)
        VECTOR_FREE(ratings->segments.items[i].lines);
    VECTOR_FREE(ratings->segments);
}

void variable_free(Variable *variable) {
    category_set_free(&variable->categories);
    VECTOR_FREE(variable->category_by_label);
    rating_columns_free(&variable->ratings);
    clear_diagnostic(&variable->error);
}
