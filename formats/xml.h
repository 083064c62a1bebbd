/* Streams one XML part of an archive to a visitor, through Expat. Element and attribute names come
 * without their namespace prefix. Of mc:AlternateContent, only the mc:Fallback is visited. */
#ifndef ACCORD_FORMATS_XML_H
#define ACCORD_FORMATS_XML_H

#include "formats/archive.h"
#include "formats/array.h"

#include <string.h>

/* What to do with an element that has just started. */
typedef enum {
    XML_SKIP,    /* ignore its content and its end */
    XML_ENTER,   /* visit its children */
    XML_CAPTURE, /* visit its children, and append its own text to the visitor's `text` */
    XML_STOP     /* leave the rest of the part unread */
} XmlAction;

typedef struct {
    void *context;
    XmlAction (*start_element)(void *context, const char *name, const char **attributes);
    void (*end_element)(void *context, const char *name); /* may be NULL */
    CharArray *text;                                      /* limited like a cell */
    bool reports_progress;
} XmlVisitor;

/* Parses the part called `part_name` of `archive` for `visitor`. Returns false on failure. */
bool xml_visit_part(const Archive *archive, const char *part_name, const XmlVisitor *visitor);

/* String equality. It is inline because on short names a call costs more than the comparison. */
static inline bool xml_is(const char *name, const char *expected) {
    return name[0] == expected[0] && strcmp(name, expected) == 0;
}

/* Returns whether `name` is among `names`, which end with NULL. */
bool xml_is_any(const char *name, const char *const *names);

/* Returns `name` without its namespace prefix. */
const char *xml_strip_prefix(const char *name);

/* Returns the value of the attribute `name` among `attributes`, or "" if it is absent. */
const char *xml_get_attribute(const char **attributes, const char *name);

/* Returns whether the attribute `name` among `attributes` is present and true. */
bool xml_get_flag(const char **attributes, const char *name);

/* Parses `text`, digits alone up to UINT32_MAX, into `number`. On failure returns false and leaves
 * `number` unchanged. */
bool xml_parse_unsigned(const char *text, uint64_t *number);

/* Returns the number in `text`, or `default_value` if `text` is empty. Anything else makes
 * `reader` refuse the file as damaged. */
uint64_t xml_require_unsigned(ReaderState *reader, const char *text, uint64_t default_value);

#endif
