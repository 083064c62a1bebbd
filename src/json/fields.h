/* The fields of JSON records, as a tree, and the column of each.
 *
 * The tree grows from the sampled records. choose_json_columns then decides which arrays are
 * expanded and numbers the columns; from then on the tree is immutable, and threads share it. */
#ifndef ACCORD_JSON_FIELDS_H
#define ACCORD_JSON_FIELDS_H

#include "base/dictionary.h"
#include "json/roles.h"
#include "json/scanner.h"

enum {
    ROOT_FIELD = 0, /* the record itself; as a link, no field */
    MAX_JSON_FIELDS = 50000,
    MAX_JSON_PATH_LENGTH = 1024 /* bytes */
};

typedef struct {
    uint32_t parent;
    /* The first member of such an object, and the member after this one, where first seen. They
     * predict the next key, which saves a dictionary lookup. */
    uint32_t first_child, next_sibling;
    Span key; /* set by choose_json_columns */

    /* What the sample holds here. */
    bool has_scalar, has_children;
    bool is_object_array, has_several_elements;
    bool is_varying;       /* the texts in the array differ between occurrences */
    uint64_t content_hash; /* of the first occurrence */
    uint64_t element_count;

    /* What choose_json_columns decides. */
    bool is_value, is_key; /* JsonColumns names it so */
    bool may_be_value;     /* no value is named, and an array of scalars here may hold ratings */
    bool is_expanded;      /* an array of objects here gives a row per element */
    bool is_hidden;        /* it is, or lies in, an array of objects that is not expanded */
    uint32_t column;       /* NO_ID for none */
} JsonField;

/* A zeroed tree is empty. */
typedef struct {
    Dictionary paths; /* a path's id is its field's index; each key in it follows a dot */
    VECTOR(JsonField) fields;
    size_t record_count; /* in the sample */

    JsonColumns options; /* with the roles of a recognised export */
    JsonRoles roles;
    const char *skip_key, *skip_value; /* an object with this member is no rating; may be NULL */
    bool is_column_oriented;           /* the input is one object, whose arrays are its columns */
    SpanVector header;
} JsonFields;

/* The path of the field at `index`, valid until the tree next grows. */
Span get_field_path(const JsonFields *tree, uint32_t index);

/* The index of the field at `path`, or NO_ID. */
uint32_t find_field(const JsonFields *tree, const char *path);

/* The index of the member `key` of the field `parent`, or NO_ID. */
uint32_t find_child_field(const JsonFields *tree, uint32_t parent, Span key);

/* Adds the field at `path` and its ancestors to `tree`. Returns false if memory runs out. */
bool add_field_path(JsonFields *tree, const char *path);

/* Adds the fields of the `record` that `scanner` returned. Errors go to its diagnostic. */
bool add_record_fields(JsonFields *tree, const JsonScanner *scanner, const JsonToken *record);

/* Completes `tree` for the columns that `options` names. `is_whole_input` says that the sample is
 * all there is. Returns false if memory runs out. */
bool choose_json_columns(JsonFields *tree, JsonColumns options, bool is_whole_input);

/* If `tree` is that of an annotation tool's export, sets its roles and its skipped objects. */
void recognise_export(JsonFields *tree);

/* Whether an item of `names`, which may hold wildcards, matches `path`. */
bool is_path_listed(StringList names, Span path);

void json_fields_free(JsonFields *tree);

/* Whether `token` is an array that holds an object. */
static inline bool is_object_array(const JsonToken *token) {
    if (token->type == JSON_ARRAY)
        FOR_EACH_CHILD (element, token)
            if (element->type == JSON_OBJECT)
                return true;
    return false;
}

#endif
