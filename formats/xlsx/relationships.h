/* The relationships of one part of an .xlsx package: each has an id and a type, and leads to
 * another part (ECMA-376, Open Packaging Conventions). */
#ifndef ACCORD_FORMATS_XLSX_RELATIONSHIPS_H
#define ACCORD_FORMATS_XLSX_RELATIONSHIPS_H

#include "formats/xml.h"

typedef enum {
    RELATIONSHIP_ID,
    RELATIONSHIP_TYPE, /* the last segment of its URI */
    RELATIONSHIP_TARGET,
    RELATIONSHIP_FIELD_COUNT
} RelationshipField;

/* Appends to `list` the fields of each relationship of the part `owner`, which is "" for the
 * package itself. Returns false on failure. */
bool xlsx_load_relationships(const Archive *archive, const char *owner, CharArray *list);

/* Returns the target of the first relationship in `list` whose `field` is `value`, or "". */
const char *xlsx_find_target(const CharArray *list, RelationshipField field, const char *value);

#endif
