/* The exports of annotation tools, recognised by their fields. */
#include "json/fields.h"

typedef struct {
    const char *marker; /* a field that only this tool writes */
    /* Alternatives for each role: the first one that the sample holds is used. */
    const char *id[2], *rater[3], *variable[1], *value[2];
    const char *skip_key, *skip_value;
} ExportFormat;

static const ExportFormat export_formats[] = {
    /* Label Studio */
    {"annotations.result.from_name",
     {"id"},
     {"annotations.completed_by", "annotations.completed_by.email", "annotations.completed_by.id"},
     {"annotations.result.from_name"},
     {"annotations.result.value"},
     "was_cancelled",
     "true"},
    /* Prodigy */
    {"_task_hash",
     {"_task_hash"},
     {"_annotator_id", "_session_id"},
     {NULL},
     {"accept", "answer"},
     "answer",
     "ignore"},
    /* doccano, which writes a file per annotator */
    {"Comments", {"id"}, {NULL}, {NULL}, {"label"}, NULL, NULL},
};

/* The first of the `count` `paths` that holds a scalar, or an object if `accepts_object`. */
static const char *choose_role_path(const JsonFields *tree, const char *const *paths, size_t count,
                                    bool accepts_object) {
    for (size_t i = 0; i < count && paths[i]; i++) {
        uint32_t index = find_field(tree, paths[i]);
        if (index != NO_ID && (tree->fields.items[index].has_scalar ||
                               (accepts_object && tree->fields.items[index].has_children)))
            return paths[i];
    }
    return NULL;
}

void recognise_export(JsonFields *tree) {
    for (size_t i = 0; i < LENGTH(export_formats); i++) {
        const ExportFormat *format = &export_formats[i];
        JsonRoles roles = {choose_role_path(tree, format->id, LENGTH(format->id), false),
                           choose_role_path(tree, format->rater, LENGTH(format->rater), false),
                           choose_role_path(tree, format->variable, 1, false),
                           choose_role_path(tree, format->value, LENGTH(format->value), true)};
        if (find_field(tree, format->marker) == NO_ID || !roles.id || !roles.value)
            continue;
        tree->skip_key = format->skip_key;
        tree->skip_value = format->skip_value;
        if (!tree->options.values.count)
            tree->roles = roles;
        return;
    }
}
