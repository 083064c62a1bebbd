#include "decode/value_labels.h"

typedef struct {
    uint64_t column;
    double value;
} Code;

static uint32_t find_code_id(const ValueLabels *labels, size_t column, double value) {
    Code code = {column, value + 0.0};
    return dictionary_find(&labels->codes, (Span){(const char *)&code, sizeof code});
}

static bool extend_map(SizeVector *map, size_t column_count) {
    while (map->count < column_count)
        if (!VECTOR_PUSH(*map, NO_COLUMN))
            return false;
    return true;
}

static size_t get_source_column(const SizeVector *map, size_t column) {
    return column < map->count ? map->items[column] : NO_COLUMN;
}

bool value_labels_add(ValueLabels *labels, size_t column, double value, Span label) {
    if (!span_trim(label).length || column >= ACCORD_MAX_COLUMNS)
        return true;
    Code code = {column, value + 0.0};
    uint32_t id = dictionary_add(&labels->codes, (Span){(const char *)&code, sizeof code});
    if (id == NO_ID || (id == labels->texts.count && !span_list_add(&labels->texts, label)) ||
        !extend_map(&labels->own_map, column + 1))
        return false;
    labels->own_map.items[column] = column;
    return true;
}

void value_labels_free(ValueLabels *labels) {
    dictionary_free(&labels->codes);
    span_list_free(&labels->texts);
    VECTOR_FREE(labels->own_map);
}

static bool labels_all_numbers(const ValueLabels *labels, const RowStore *rows, size_t column,
                               size_t source_column) {
    for (const StoredRow *row = rows->rows.items; row < rows->rows.items + rows->rows.count;
         row++) {
        double number =
            column < row->cell_count ? rows->numbers.items[row->first_cell + column] : NAN;
        if (!isnan(number) && find_code_id(labels, source_column, number) == NO_ID)
            return false;
    }
    return true;
}

bool guess_label_map(const ValueLabels *labels, const RowStore *rows, SizeVector *map) {
    const size_t column_count =
        labels->own_map.count && rows->rows.count ? rows->rows.items->cell_count : 0;
    if (!VECTOR_APPEND(*map, labels->own_map.items, labels->own_map.count) ||
        !extend_map(map, column_count))
        return false;
    for (size_t step = 1; step < 2 * column_count; step++) { /* rightwards, then leftwards */
        size_t column = step < column_count ? step : 2 * column_count - 1 - step;
        size_t source_column =
            get_source_column(map, step < column_count ? column - 1 : column + 1);
        if (map->items[column] == NO_COLUMN && source_column != NO_COLUMN &&
            labels_all_numbers(labels, rows, column, source_column))
            map->items[column] = source_column;
    }
    return true;
}

bool build_label_map(const ValueLabels *labels, const BatchPlan *plan, SizeVector *map) {
    if (!labels->own_map.count)
        return true;
    if (!VECTOR_APPEND(*map, labels->own_map.items, labels->own_map.count) ||
        !extend_map(map, plan->min_cell_count))
        return false;
    for (const FieldGroup *group = plan->groups; group < plan->groups + plan->group_count;
         group++) {
        size_t source_column = NO_COLUMN;
        for (size_t i = group->field_count; i-- > 0;)
            source_column =
                map->items[group->columns[i]] == NO_COLUMN ? source_column : group->columns[i];
        for (size_t i = 0; i < group->field_count; i++)
            if (map->items[group->columns[i]] == NO_COLUMN)
                map->items[group->columns[i]] = source_column;
    }
    /* Two subjects may have one label. */
    const ColumnList *identifiers = &plan->schema->key_columns[KEY_SUBJECT];
    for (size_t i = 0; i < identifiers->count; i++)
        map->items[identifiers->items[i]] = NO_COLUMN;
    return true;
}

static Span find_label(const ValueLabels *labels, size_t source_column, double value) {
    uint32_t id = source_column == NO_COLUMN ? NO_ID : find_code_id(labels, source_column, value);
    return id == NO_ID ? get_empty_cell_text() : span_list_get(&labels->texts, id);
}

static void apply_column_labels(const ValueLabels *labels, size_t source_column,
                                const RowBlock *block, size_t column, Span *cells) {
    enum { CACHED_CODE_COUNT = 16 }; /* most codes are whole numbers below this */
    Span cache[CACHED_CODE_COUNT] = {0};
    const size_t stride = block->column_count, end = block->row_count * stride;
    for (size_t i = column; i < end; i += stride) {
        const double value = block->numbers[i];
        if (value >= 0 && value < CACHED_CODE_COUNT && value == (int)value) {
            Span *label = &cache[(int)value];
            if (!label->text)
                *label = find_label(labels, source_column, value);
            cells[i] = *label;
        } else if (!isnan(value)) {
            cells[i] = find_label(labels, source_column, value);
        }
    }
}

void apply_value_labels(const ValueLabels *labels, const SizeVector *map, const RowBlock *block,
                        Span *cells) {
    for (size_t column = 0; block->numbers && labels->own_map.count && column < block->column_count;
         column++)
        apply_column_labels(labels, get_source_column(map, column), block, column, cells);
}
