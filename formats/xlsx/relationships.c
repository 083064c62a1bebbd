#include "formats/xlsx/relationships.h"

#include <stdio.h>

typedef struct {
    ReaderState *reader;
    const char *owner;
    CharArray *list;
} RelationshipParser;

static const char *get_last_segment(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Resolves the URI `target` against the part `owner` into `path`, which has no leading slash. */
static void resolve_target(const char *owner, const char *target, char path[MAX_NAME_BYTES]) {
    bool is_absolute = target[0] == '/' || target[0] == '\\';
    size_t length = is_absolute ? 0 : (size_t)(get_last_segment(owner) - owner);
    memcpy(path, owner, length);
    while (*target) {
        size_t segment_length = strcspn(target, "/\\");
        bool has_separator = target[segment_length] != '\0';
        bool is_dots = segment_length <= 2 && strspn(target, ".") == segment_length;
        if (is_dots && segment_length == 2) {
            length -= length > 0;
            while (length > 0 && path[length - 1] != '/')
                length--;
        } else if (!is_dots && length + segment_length + 1 < MAX_NAME_BYTES) {
            memcpy(path + length, target, segment_length);
            length += segment_length;
            path[length] = '/';
            length += has_separator;
        }
        target += segment_length + has_separator;
    }
    path[length] = '\0';
}

static XmlAction start_element(void *context, const char *name, const char **attributes) {
    RelationshipParser *parser = context;
    if (!xml_is(name, "Relationship"))
        return XML_ENTER;
    char target[MAX_NAME_BYTES];
    resolve_target(parser->owner, xml_get_attribute(attributes, "Target"), target);
    const char *fields[] = {xml_get_attribute(attributes, "Id"),
                            get_last_segment(xml_get_attribute(attributes, "Type")), target};
    for (size_t i = 0; i < RELATIONSHIP_FIELD_COUNT; i++)
        chars_append_name(parser->reader, parser->list, fields[i]);
    return XML_SKIP;
}

bool xlsx_load_relationships(const Archive *archive, const char *owner, CharArray *list) {
    const char *file_name = get_last_segment(owner);
    char part_name[MAX_NAME_BYTES];
    snprintf(part_name, sizeof part_name, "%.*s_rels/%s.rels", (int)(file_name - owner), owner,
             file_name);
    RelationshipParser parser = {archive->reader, owner, list};
    return xml_visit_part(archive, part_name,
                          &(XmlVisitor){.context = &parser, .start_element = start_element});
}

const char *xlsx_find_target(const CharArray *list, RelationshipField field, const char *value) {
    for (size_t offset = 0; offset < list->count;) {
        const char *fields[RELATIONSHIP_FIELD_COUNT];
        for (size_t i = 0; i < RELATIONSHIP_FIELD_COUNT; i++) {
            fields[i] = list->items + offset;
            offset += strlen(fields[i]) + 1;
        }
        if (xml_is(fields[field], value))
            return fields[RELATIONSHIP_TARGET];
    }
    return "";
}
