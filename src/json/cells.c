/* Converts JSON values to cells. */
#include "base/fast_float.h"
#include "base/number.h"
#include "json/rows.h"

#include <stdlib.h>

/* Integers below this are exact in a double, and no two have the same one. */
#define MAX_EXACT_INTEGER 0x1p53

static int compare_spans(const void *left_pointer, const void *right_pointer) {
    const Span *left = left_pointer, *right = right_pointer;
    int order = memcmp(left->text, right->text,
                       left->length < right->length ? left->length : right->length);
    return order ? order : (left->length > right->length) - (left->length < right->length);
}

/* The `count` `parts` joined by `separator`, padded like a cell. */
static Span join_texts(JsonRowWriter *writer, const Span *parts, size_t count, Span separator) {
    size_t capacity = CELL_PADDING, length = 0;
    for (size_t i = 0; i < count; i++)
        capacity += parts[i].length + separator.length;
    char *text = NEW(&writer->joined_texts, char, capacity);
    writer->joined_size += capacity;
    for (size_t i = 0; text && i < count; i++) {
        memcpy(text + length, separator.text, separator.length);
        length += i ? separator.length : 0;
        memcpy(text + length, parts[i].text, parts[i].length);
        length += parts[i].length;
    }
    return (Span){text ? text : get_empty_cell_text().text, length};
}

/* The text of `value`. The elements of a label set are sorted, since their order has no meaning;
 * an inner array is a path in a taxonomy, or a span, and keeps its order. */
/* NOLINTNEXTLINE(misc-no-recursion): MAX_JSON_NESTING bounds the depth */
static Span format_json_value(JsonRowWriter *writer, const JsonToken *value, bool is_label_set) {
    if (value->type < JSON_OBJECT)
        return get_token_text(value);
    Span *parts = NEW(&writer->joined_texts, Span, value->length);
    writer->joined_size += value->length * sizeof *parts;
    size_t count = 0;
    FOR_EACH_CHILD (element, value)
        if (parts && element->length)
            parts[count++] = format_json_value(writer, element, false);
    if (count && is_label_set)
        qsort(parts, count, sizeof *parts, compare_spans);
    const char *separator = writer->tree->options.label_separator;
    separator = separator ? separator : "|";
    return join_texts(writer, parts, count, make_span(is_label_set ? separator : "/"));
}

/* The stored number of `value`, or NaN. Sets `text` to the rest of the cell. */
static double convert_number(const JsonToken *value, Span *text) {
    double number;
    if (!fast_float_parse(value->text, value->length, '.', &number) || isinf(number))
        return NAN;
    if (fabs(number) >= MAX_EXACT_INTEGER && strspn(value->text, "-0123456789") >= value->length)
        return NAN;
    *text = get_empty_cell_text();
    return number;
}

bool fill_json_cell(JsonRowWriter *writer, uint32_t index, const JsonToken *value,
                    const JsonToken *origin, bool is_label_set) {
    const JsonField *field = &writer->tree->fields.items[index];
    Span text = get_token_text(value);
    if (!value->length)
        return true;
    if (value->type == JSON_NUMBER) {
        double number = writer->row_numbers.items[field->column] = convert_number(value, &text);
        if (isnan(number) && !text.length)
            return true;
        writer->has_numbers = true;
    } else if (value->type >= JSON_OBJECT) {
        text = format_json_value(writer, value, is_label_set);
        if (writer->joined_texts.failed)
            return set_memory_error(writer->scanner.diagnostic);
    }
    if (writer->row_cells.items[field->column].text)
        return SET_INPUT_ERROR(
            writer->scanner.diagnostic, CODE_MALFORMED_JSON,
            locate_json_token(&writer->scanner, origin),
            N_("The field “{1}” occurs twice in one JSON object. Keep one of the two values."),
            TEXT_ARGUMENT(get_field_path(writer->tree, index)));
    writer->row_cells.items[field->column] = text;
    writer->filled_fields.items[writer->filled_fields.count++] = index;
    return true;
}

const JsonToken *find_content_member(const JsonToken *value, const JsonToken *owner) {
    const JsonToken *type = owner ? find_json_member(owner, make_span("type")) : NULL;
    return value->length == 1 ? value + 1
           : type             ? find_json_member(value, get_token_text(type))
                              : NULL;
}

static bool has_content(const JsonToken *value) {
    for (const JsonToken *token = value; token < value + value->size; token++)
        if (get_token_text(token).length)
            return true;
    return false;
}

/* Whether a wildcard among `names` may match `path` or a path that begins with it. */
static bool may_match_wildcard(StringList names, Span path, bool is_container) {
    for (size_t i = 0; is_container && i < names.count; i++) {
        size_t length = strcspn(names.items[i], "*");
        if (names.items[i][length] &&
            !memcmp(names.items[i], path.text, length < path.length ? length : path.length))
            return true;
    }
    return is_path_listed(names, path);
}

bool report_late_field(JsonRowWriter *writer, uint32_t parent, const JsonToken *member) {
    const JsonColumns *options = &writer->tree->options;
    if (writer->late_field->status || !has_content(member))
        return true;
    Buffer buffer = {0};
    Span parent_path = get_field_path(writer->tree, parent);
    buffer_append(&buffer, parent_path.text, parent_path.length);
    buffer_append(&buffer, ".", parent != ROOT_FIELD);
    buffer_append(&buffer, member->key, member->key_length);
    Span path = view_buffer(&buffer);
    bool is_container = member->type == JSON_OBJECT || is_object_array(member);
    if (buffer.failed)
        set_memory_error(writer->scanner.diagnostic);
    else if (!options->is_complete || is_path_listed(options->keys, path) ||
             may_match_wildcard(options->values, path, is_container))
        (void)SET_INPUT_ERROR(
            writer->late_field, CODE_LATE_FIELD, locate_json_token(&writer->scanner, member),
            N_("The field “{1}” first appears here, after the records that decided the columns. "
               "If it holds ratings, give its full name in {--columns} or {--value}."),
            TEXT_ARGUMENT(path));
    buffer_free(&buffer);
    return !writer->scanner.diagnostic->status;
}
