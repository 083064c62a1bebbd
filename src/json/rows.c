#include "json/rows.h"

enum { BLOCK_CELL_COUNT = 1024, MAX_JOINED_SIZE = 1 << 20 };

static bool flush_block(JsonRowWriter *writer) {
    RowBlock block = {.cells = writer->cells.items,
                      .row_count = writer->extra_lines.count,
                      .column_count = writer->row_cells.count,
                      .line = writer->first_line,
                      .extra_lines = writer->extra_lines.items,
                      .numbers = writer->has_numbers ? writer->numbers.items : NULL};
    writer->extra_lines.count = 0;
    return !block.row_count || writer->consumer.consume(writer->consumer.context, &block);
}

/* Whether the current row holds a rating, as far as the options tell. */
static bool has_rating(const JsonRowWriter *writer) {
    for (size_t i = 0; i < writer->filled_fields.count; i++)
        if (writer->tree->fields.items[writer->filled_fields.items[i]].is_value)
            return true;
    return false;
}

static bool append_row(JsonRowWriter *writer, uint64_t line) {
    if (writer->lacks_element && !has_rating(writer))
        return true;
    size_t row = writer->extra_lines.count++, column_count = writer->row_cells.count;
    writer->first_line = row ? writer->first_line : line;
    writer->extra_lines.items[row] = (int32_t)(line - writer->first_line) - (int32_t)row;
    for (size_t column = 0; column < column_count; column++) {
        Span cell = writer->row_cells.items[column];
        writer->cells.items[row * column_count + column] = cell.text ? cell : get_empty_cell_text();
        writer->numbers.items[row * column_count + column] = writer->row_numbers.items[column];
    }
    return (row + 1) * column_count < BLOCK_CELL_COUNT || flush_block(writer);
}

/* Clears the cells filled since the stack held `filled_count`. */
static void clear_cells(JsonRowWriter *writer, size_t filled_count) {
    while (writer->filled_fields.count > filled_count) {
        uint32_t index = writer->filled_fields.items[--writer->filled_fields.count];
        uint32_t column = writer->tree->fields.items[index].column;
        writer->row_cells.items[column].text = NULL;
        writer->row_numbers.items[column] = NAN;
    }
}

/* Whether `element` is an annotation that its author cancelled or skipped. */
static bool is_skipped(const JsonFields *tree, const JsonToken *element) {
    const JsonToken *member = tree->skip_key && element->type == JSON_OBJECT
                                  ? find_json_member(element, make_span(tree->skip_key))
                                  : NULL;
    return member && span_equals_string(get_token_text(member), tree->skip_value);
}

static bool defer_array(JsonRowWriter *writer, uint32_t index, const JsonToken *array) {
    return VECTOR_PUSH(writer->deferred, (DeferredArray){index, array, array + 1}) ||
           set_memory_error(writer->scanner.diagnostic);
}

/* NOLINTBEGIN(misc-no-recursion): MAX_JSON_NESTING bounds the depth */
static bool read_object(JsonRowWriter *writer, uint32_t parent, const JsonToken *object);

/* Reads `value`, a scalar or an array of scalars, as the field at `index`. */
static bool read_scalars(JsonRowWriter *writer, uint32_t index, const JsonToken *value,
                         const JsonToken *origin) {
    const JsonFields *tree = writer->tree;
    const JsonField *field = &tree->fields.items[index];
    if (field->column == NO_ID)
        return report_late_field(writer, field->parent, origin);
    if (value->type != JSON_ARRAY || !value->length)
        return fill_json_cell(writer, index, value, origin, false);
    if (value->length == 1)
        return fill_json_cell(writer, index, value + 1, origin, false);
    bool is_rating = field->is_value || field->may_be_value;
    return field->is_key || (is_rating && !tree->options.label_separator)
               ? defer_array(writer, index, value)
               : fill_json_cell(writer, index, value, origin, true);
}

/* Reads `value`, a member of `owner` or an element of the array `origin`, as the field at `index`.
 * `owner` is NULL for an element. */
static bool read_value(JsonRowWriter *writer, uint32_t index, const JsonToken *value,
                       const JsonToken *owner, const JsonToken *origin) {
    const JsonField *field = &writer->tree->fields.items[index];
    if (value->type == JSON_OBJECT) {
        const JsonToken *content = field->is_value ? find_content_member(value, owner) : NULL;
        if (field->is_value && value->length &&
            (!content || content->type == JSON_OBJECT || is_object_array(content)))
            return SET_INPUT_ERROR(writer->scanner.diagnostic, CODE_INVALID_INPUT,
                                   locate_json_token(&writer->scanner, value),
                                   N_("“{1}” holds several fields here. Name one of them, such "
                                      "as “{1}.{2}”."),
                                   TEXT_ARGUMENT(get_field_path(writer->tree, index)),
                                   TEXT_ARGUMENT(get_token_key(value + 1)));
        return (!content || read_scalars(writer, index, content, content)) &&
               read_object(writer, index, value);
    }
    if (!is_object_array(value)) {
        writer->lacks_element |= field->is_object_array && !value->length;
        return read_scalars(writer, index, value, origin);
    }
    if (!field->is_expanded)
        return report_late_field(writer, field->parent, origin);
    if (value->length > 1 || is_skipped(writer->tree, value + 1))
        return defer_array(writer, index, value);
    return read_value(writer, index, value + 1, NULL, origin);
}

/* As span_equals, without a call for a short key. Both keys lie in padded buffers. */
static inline bool are_keys_equal(Span left, Span right) {
    uint64_t left_word, right_word;
    memcpy(&left_word, left.text, sizeof left_word);
    memcpy(&right_word, right.text, sizeof right_word);
    if (left.length != right.length || left.length >= sizeof left_word)
        return span_equals(left, right);
    return !((left_word ^ right_word) & ((UINT64_C(1) << 8 * left.length) - 1));
}

static bool read_object(JsonRowWriter *writer, uint32_t parent, const JsonToken *object) {
    const JsonField *fields = writer->tree->fields.items;
    uint32_t predicted = fields[parent].first_child;
    FOR_EACH_CHILD (member, object) {
        Span key = get_token_key(member);
        bool is_predicted = predicted && fields[predicted].parent == parent &&
                            are_keys_equal(fields[predicted].key, key);
        uint32_t index = is_predicted ? predicted : find_child_field(writer->tree, parent, key);
        if (index == NO_ID) {
            if (!report_late_field(writer, parent, member))
                return false;
            continue;
        }
        predicted = fields[index].next_sibling;
        bool is_plain = member->type < JSON_OBJECT && !fields[index].has_children &&
                        fields[index].column != NO_ID;
        if (is_plain
                ? !fill_json_cell(writer, index, member, member, false)
                : !fields[index].is_hidden && !read_value(writer, index, member, object, member))
            return false;
    }
    return true;
}

/* Refuses the deferred arrays from index `first` on, unless they can be read in step. */
static bool check_deferred_arrays(JsonRowWriter *writer, size_t first) {
    const JsonFields *tree = writer->tree;
    const DeferredArray *leader = &writer->deferred.items[first];
    Diagnostic *diagnostic = writer->scanner.diagnostic;
    bool are_rows = is_object_array(leader->array) || tree->options.allows_repeats ||
                    (tree->is_column_oriented && !first);
    for (size_t i = first; i < writer->deferred.count; i++) {
        const DeferredArray *other = &writer->deferred.items[i];
        are_rows |= tree->fields.items[other->field].is_key;
        if (i > first && (other->array->length != leader->array->length ||
                          is_object_array(other->array) || is_object_array(leader->array)))
            return SET_INPUT_ERROR(
                diagnostic, CODE_INVALID_INPUT, locate_json_token(&writer->scanner, other->array),
                N_("“{1}” and “{2}” are separate lists, and nothing says which of their elements "
                   "belong together. Name fields of only one of them."),
                TEXT_ARGUMENT(get_field_path(tree, leader->field)),
                TEXT_ARGUMENT(get_field_path(tree, other->field)));
    }
    if (are_rows)
        return true;
    (void)SET_INPUT_ERROR(
        diagnostic, CODE_INVALID_INPUT, locate_json_token(&writer->scanner, leader->array),
        N_("“{1}” holds several values here. If they are labels that one rater gave together, use "
           "{--multi-label}. If each comes from another rater, use {--rater none}."),
        TEXT_ARGUMENT(get_field_path(tree, leader->field)));
    /* Unless the options name the array, the remedies do. */
    Buffer path = {0};
    append_list_item(&path, get_field_path(tree, leader->field));
    OptionChange changes[] = {{"multi-label", "|"}, {"value", buffer_get_string(&path)}};
    size_t change_count = tree->options.values.count || path.failed ? 1 : 2;
    add_remedy(diagnostic, changes, change_count);
    changes[0] = (OptionChange){"rater", "none"};
    if (!tree->roles.value)
        add_remedy(diagnostic, changes, change_count);
    buffer_free(&path);
    return false;
}

/* Reads the next element of each deferred array from index `first` up to `end`. */
static bool read_next_elements(JsonRowWriter *writer, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        DeferredArray deferred = writer->deferred.items[i];
        const JsonToken *element = deferred.element;
        writer->deferred.items[i].element += element->size;
        bool is_cell = element->type != JSON_OBJECT && !is_object_array(element) &&
                       writer->tree->fields.items[deferred.field].column != NO_ID;
        if (is_skipped(writer->tree, element))
            writer->lacks_element = true;
        else if (is_cell ? !fill_json_cell(writer, deferred.field, element, deferred.array, false)
                         : !read_value(writer, deferred.field, element, NULL, deferred.array))
            return false;
    }
    return true;
}

/* Appends the current row, at `line`, once per element of the deferred arrays from `first` on. */
static bool expand_row(JsonRowWriter *writer, size_t first, uint64_t line) {
    size_t end = writer->deferred.count, filled_count = writer->filled_fields.count;
    if (first == end)
        return append_row(writer, line);
    if (!check_deferred_arrays(writer, first))
        return false;
    bool lacks_element = writer->lacks_element;
    const JsonToken *array = writer->deferred.items[first].array;
    FOR_EACH_CHILD (element, array) {
        if (element->type == JSON_OBJECT)
            line = get_container_line(&writer->scanner, element);
        if (!read_next_elements(writer, first, end) || !expand_row(writer, end, line))
            return false;
        clear_cells(writer, filled_count);
        writer->deferred.count = end;
        writer->lacks_element = lacks_element;
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */

static bool allocate_rows(JsonRowWriter *writer) {
    size_t column_count = writer->tree->header.count;
    if (!VECTOR_EXTEND(writer->row_cells, column_count) ||
        !VECTOR_EXTEND(writer->row_numbers, column_count) ||
        !VECTOR_RESERVE(writer->filled_fields, column_count) ||
        !VECTOR_RESERVE(writer->cells, BLOCK_CELL_COUNT + column_count) ||
        !VECTOR_RESERVE(writer->numbers, BLOCK_CELL_COUNT + column_count) ||
        !VECTOR_RESERVE(writer->extra_lines, BLOCK_CELL_COUNT))
        return set_memory_error(writer->scanner.diagnostic);
    for (size_t column = 0; column < column_count; column++)
        writer->row_numbers.items[column] = NAN;
    return true;
}

static bool write_record(JsonRowWriter *writer, const JsonToken *record) {
    writer->deferred.count = 0;
    writer->lacks_element = false;
    if (!read_object(writer, ROOT_FIELD, record) ||
        !expand_row(writer, 0, get_container_line(&writer->scanner, record)))
        return false;
    clear_cells(writer, 0);
    if (writer->joined_size < MAX_JOINED_SIZE)
        return true;
    bool is_consumed = flush_block(writer);
    arena_free(&writer->joined_texts);
    writer->joined_size = 0;
    return is_consumed;
}

bool write_json_rows(JsonRowWriter *writer) {
    if (!allocate_rows(writer))
        return false;
    for (const JsonToken *record; (record = json_scanner_next(&writer->scanner));)
        if (!is_skipped(writer->tree, record) && !write_record(writer, record))
            return false;
    return !writer->scanner.diagnostic->status && flush_block(writer);
}

void json_row_writer_free(JsonRowWriter *writer) {
    json_scanner_free(&writer->scanner);
    VECTOR_FREE(writer->row_cells);
    VECTOR_FREE(writer->row_numbers);
    VECTOR_FREE(writer->filled_fields);
    VECTOR_FREE(writer->deferred);
    VECTOR_FREE(writer->cells);
    VECTOR_FREE(writer->numbers);
    VECTOR_FREE(writer->extra_lines);
    arena_free(&writer->joined_texts);
}
