/* The roles of JSON fields: those that the options state, and those that an export implies. */
#ifndef ACCORD_JSON_ROLES_H
#define ACCORD_JSON_ROLES_H

#include "base/diagnostic.h"
#include "base/row_block.h"

/* The columns that the options name, as paths or wildcards. The reader borrows every member. */
typedef struct {
    StringList values; /* those that hold ratings: --columns, --value, --count */
    StringList keys;   /* --id, --rater, --variable, --replicate, --cluster, --by, --where */
    StringList kept;   /* --keep */
    bool is_complete;  /* no other column is used */
    /* A subject may have several ratings in one column: --rater none, --duplicates. */
    bool allows_repeats;
    const char *label_separator; /* --multi-label, or NULL */
    /* If not NULL, CODE_LATE_FIELD is accepted: it is recorded here and reading continues. */
    Diagnostic *accepted_doubt;
} JsonColumns;

/* The values of --id, --rater, --variable and --value for the export of an annotation tool. */
typedef struct {
    const char *id, *rater, *variable, *value;
} JsonRoles;

#endif
