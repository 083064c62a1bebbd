#include "json/fields.h"

#include "base/number.h"

typedef struct {
    char text[MAX_JSON_PATH_LENGTH];
} PathBuffer;

/* The dictionary key of the member `key` of `parent`, in `buffer`; empty if it is too long. */
static Span join_path(const JsonFields *tree, uint32_t parent, Span key, PathBuffer *buffer) {
    Span prefix = dictionary_get_key(&tree->paths, parent);
    if (prefix.length + 1 + key.length > sizeof buffer->text)
        return make_span("");
    memcpy(buffer->text, prefix.text, prefix.length);
    buffer->text[prefix.length] = '.';
    memcpy(buffer->text + prefix.length + 1, key.text, key.length);
    return (Span){buffer->text, prefix.length + 1 + key.length};
}

Span get_field_path(const JsonFields *tree, uint32_t index) {
    return slice_span(dictionary_get_key(&tree->paths, index), index != ROOT_FIELD);
}

uint32_t find_child_field(const JsonFields *tree, uint32_t parent, Span key) {
    PathBuffer buffer;
    Span path = join_path(tree, parent, key, &buffer);
    return path.length ? dictionary_find(&tree->paths, path) : NO_ID;
}

uint32_t find_field(const JsonFields *tree, const char *path) {
    return find_child_field(tree, ROOT_FIELD, make_span(path));
}

/* The index of the field at `path`, added under `parent` if new; NO_ID if memory runs out. */
static uint32_t add_field(JsonFields *tree, uint32_t parent, Span path) {
    uint32_t index = dictionary_add(&tree->paths, path);
    if (index != tree->fields.count)
        return index;
    if (!VECTOR_PUSH(tree->fields, (JsonField){.parent = parent, .column = NO_ID}))
        return NO_ID;
    tree->fields.items[parent].has_children = true;
    return index;
}

bool add_field_path(JsonFields *tree, const char *path) {
    uint32_t index = ROOT_FIELD;
    for (size_t length = 0; index != NO_ID; path += length + 1) {
        PathBuffer buffer;
        length = strcspn(path, ".");
        Span joined = join_path(tree, index, (Span){path, length}, &buffer);
        index = joined.length ? add_field(tree, index, joined) : index;
        if (!joined.length || !path[length])
            break;
    }
    return index != NO_ID;
}

static void describe_object_array(JsonField *field, const JsonToken *array) {
    uint64_t hash = array->size;
    for (const JsonToken *token = array; token < array + array->size; token++)
        hash = hash * 31 + make_inline_key(get_token_text(token));
    field->is_varying |= field->is_object_array && hash != field->content_hash;
    field->content_hash = hash;
    field->is_object_array = true;
    field->has_several_elements |= array->length > 1;
    field->element_count += array->length;
}

/* NOLINTBEGIN(misc-no-recursion): MAX_JSON_NESTING bounds the depth */
static bool add_object_fields(JsonFields *tree, const JsonScanner *scanner, uint32_t parent,
                              const JsonToken *object);

static bool add_value_fields(JsonFields *tree, const JsonScanner *scanner, uint32_t index,
                             const JsonToken *value) {
    JsonField *field = &tree->fields.items[index];
    if (value->type == JSON_OBJECT)
        return add_object_fields(tree, scanner, index, value);
    if (!is_object_array(value)) {
        field->has_scalar |= value->length > 0;
        return true;
    }
    describe_object_array(field, value);
    FOR_EACH_CHILD (element, value)
        if (!add_value_fields(tree, scanner, index, element))
            return false;
    return true;
}

static bool add_object_fields(JsonFields *tree, const JsonScanner *scanner, uint32_t parent,
                              const JsonToken *object) {
    uint32_t previous = ROOT_FIELD;
    FOR_EACH_CHILD (member, object) {
        PathBuffer buffer;
        Span path = join_path(tree, parent, get_token_key(member), &buffer);
        if (!path.length || tree->fields.count > MAX_JSON_FIELDS)
            return SET_INPUT_ERROR(
                scanner->diagnostic, CODE_LIMIT_EXCEEDED, locate_json_token(scanner, member),
                N_("The JSON has more than {1} different fields, or a field name of more than {2} "
                   "bytes. Export one object per subject or per rating."),
                COUNT_ARGUMENT(MAX_JSON_FIELDS), COUNT_ARGUMENT(MAX_JSON_PATH_LENGTH));
        uint32_t index = add_field(tree, parent, path);
        if (index == NO_ID)
            return set_memory_error(scanner->diagnostic);
        JsonField *fields = tree->fields.items;
        uint32_t *link = previous ? &fields[previous].next_sibling : &fields[parent].first_child;
        *link = *link ? *link : index;
        previous = index;
        if (!add_value_fields(tree, scanner, index, member))
            return false;
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */

bool add_record_fields(JsonFields *tree, const JsonScanner *scanner, const JsonToken *record) {
    if (!tree->record_count++ && add_field(tree, ROOT_FIELD, make_span("")) == NO_ID)
        return set_memory_error(scanner->diagnostic);
    return add_object_fields(tree, scanner, ROOT_FIELD, record);
}

void json_fields_free(JsonFields *tree) {
    dictionary_free(&tree->paths);
    VECTOR_FREE(tree->fields);
    VECTOR_FREE(tree->header);
}
