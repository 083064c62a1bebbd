/* Chooses the arrays to expand and the fields that are columns. */
#include "json/fields.h"

/* Keys that suggest who rated. They only rank arrays: the rows are still checked like any table. */
static const char *const rater_key_patterns[] = {
    "*rater",    "*rater_*",  "*annotator",  "*annotator_*", "*worker",   "*worker_id",
    "*workerid", "*reviewer", "*reviewer_*", "*judge",       "*observer", "*reader",
    "coder",     "user",      "user_*",      "username",     "by",        "completed_by"};

/* Keys of arrays of scalars that may hold ratings. The user is asked what such an array means. */
static const char *const value_key_patterns[] = {"*label*", "*rating*",     "*vote*",
                                                 "*score*", "*annotation*", "*judg*"};

static bool matches_any(const char *const *patterns, size_t count, Span text) {
    for (size_t i = 0; i < count; i++)
        if (matches_wildcard(patterns[i], text))
            return true;
    return false;
}

bool is_path_listed(StringList names, Span path) {
    return matches_any(names.items, names.count, path);
}

static void apply_export_roles(JsonFields *tree) {
    const char *const names[] = {tree->roles.id, tree->roles.rater, tree->roles.variable};
    for (size_t i = 0; i < LENGTH(names); i++)
        if (names[i])
            tree->fields.items[find_field(tree, names[i])].is_key = true;
    if (tree->roles.value) {
        tree->options.values = (StringList){&tree->roles.value, 1};
        tree->options.is_complete = true;
    }
}

/* Adds the `names` that the sample lacks, since later records may hold them. A wildcard, a column
 * number or a range is no path. */
static bool add_named_fields(JsonFields *tree, StringList names) {
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        bool is_known = strchr(name, '*') || !name[strspn(name, "0123456789-")];
        for (uint32_t index = 1; !is_known && index < tree->fields.count; index++)
            is_known = matches_wildcard(name, get_field_path(tree, index));
        if (!is_known && !add_field_path(tree, name))
            return false;
    }
    return true;
}

static void expand_path(JsonFields *tree, uint32_t index) {
    for (; index != ROOT_FIELD; index = tree->fields.items[index].parent)
        tree->fields.items[index].is_expanded = true;
}

/* Whether `names` lists the field at `index`. A wildcard does not match a field that holds only
 * objects. */
static bool is_field_named(const JsonFields *tree, uint32_t index, StringList names) {
    const JsonField *field = &tree->fields.items[index];
    for (size_t i = 0; i < names.count; i++)
        if ((field->has_scalar || !field->has_children || !strchr(names.items[i], '*')) &&
            matches_wildcard(names.items[i], get_field_path(tree, index)))
            return true;
    return false;
}

static void mark_named_fields(JsonFields *tree) {
    for (uint32_t index = 1; index < tree->fields.count; index++) {
        JsonField *field = &tree->fields.items[index];
        Span parent_path = get_field_path(tree, field->parent);
        field->key = slice_span(get_field_path(tree, index),
                                field->parent == ROOT_FIELD ? 0 : parent_path.length + 1);
        field->is_value = is_field_named(tree, index, tree->options.values);
        field->may_be_value =
            !tree->options.values.count &&
            (tree->is_column_oriented
                 ? field->parent == ROOT_FIELD
                 : matches_any(value_key_patterns, LENGTH(value_key_patterns), field->key));
        field->is_key |= is_field_named(tree, index, tree->options.keys);
        if (field->is_value || field->is_key || is_field_named(tree, index, tree->options.kept))
            expand_path(tree, index);
    }
}

/* The innermost array of objects around the field at `index`, or ROOT_FIELD. */
static uint32_t find_enclosing_array(const JsonFields *tree, uint32_t index) {
    do
        index = tree->fields.items[index].parent;
    while (index != ROOT_FIELD && !tree->fields.items[index].is_object_array);
    return index;
}

/* Expands the array most likely to hold the ratings: the outermost one whose elements name a rater,
 * or else the one with the most elements. An array that is the same in every record is a list of
 * choices, not of ratings. */
static void expand_likeliest_array(JsonFields *tree) {
    const JsonField *fields = tree->fields.items;
    uint32_t best = NO_ID;
    for (uint32_t index = 1; index < tree->fields.count; index++) {
        uint32_t array = find_enclosing_array(tree, index);
        if (array < best && !fields[index].is_object_array &&
            matches_any(rater_key_patterns, LENGTH(rater_key_patterns), fields[index].key))
            best = array;
    }
    if (best == NO_ID) {
        best = ROOT_FIELD;
        for (uint32_t index = 1; index < tree->fields.count; index++)
            if ((fields[index].is_varying || tree->record_count == 1) &&
                fields[index].element_count > fields[best].element_count)
                best = index;
    }
    expand_path(tree, best);
    /* Inside it, an array that never has several elements only wraps an object. */
    for (uint32_t index = 1; best != ROOT_FIELD && index < tree->fields.count; index++) {
        uint32_t array = find_enclosing_array(tree, index);
        if (array >= best && fields[array].is_expanded && fields[index].is_object_array &&
            !fields[index].has_several_elements)
            expand_path(tree, index);
    }
}

static bool number_columns(JsonFields *tree) {
    for (uint32_t index = 1; index < tree->fields.count; index++) {
        JsonField *field = &tree->fields.items[index];
        field->is_hidden = tree->fields.items[field->parent].is_hidden ||
                           (field->is_object_array && !field->is_expanded);
        if (field->is_hidden ||
            (field->has_children && !field->has_scalar && !field->is_value && !field->is_key))
            continue;
        field->column = (uint32_t)tree->header.count;
        if (!VECTOR_PUSH(tree->header, get_field_path(tree, index)))
            return false;
    }
    return true;
}

bool choose_json_columns(JsonFields *tree, JsonColumns options, bool is_whole_input) {
    tree->options = options;
    tree->is_column_oriented = is_whole_input && tree->record_count == 1;
    recognise_export(tree);
    apply_export_roles(tree);
    if (!is_whole_input &&
        !(add_named_fields(tree, options.keys) && add_named_fields(tree, options.values) &&
          add_named_fields(tree, options.kept)))
        return false;
    mark_named_fields(tree);
    bool has_expanded_array = false;
    for (size_t index = 1; index < tree->fields.count; index++) {
        const JsonField *field = &tree->fields.items[index];
        has_expanded_array |= field->is_value || (field->is_expanded && field->is_object_array);
    }
    if (!has_expanded_array)
        expand_likeliest_array(tree);
    return number_columns(tree);
}
