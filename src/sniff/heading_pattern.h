/* A HeadingPattern, such as "{variable}_{rater}", splits a heading into named fields.
 *
 * One field absorbs extra separators: `variable`, or else the last that is not `replicate`. Where
 * two fields touch, `replicate` is the digits; otherwise the second is the trailing digits or the
 * last capital letter. */
#ifndef ACCORD_SNIFF_HEADING_PATTERN_H
#define ACCORD_SNIFF_HEADING_PATTERN_H

#include "sniff/sniffer.h"

enum { MAX_PATTERN_FIELDS = 8 };

struct HeadingPattern {
    size_t field_count, absorbing_field;
    Span names[MAX_PATTERN_FIELDS];
    Span literals[MAX_PATTERN_FIELDS + 1]; /* before each field, and after the last */
    size_t key_fields[KEY_COUNT];          /* the field that gives each key, or NO_COLUMN */
};

/* Fills `pattern`, which borrows `text`. Returns false, with no diagnostic, if it is malformed. */
bool parse_heading_pattern(const char *text, HeadingPattern *pattern);

/* The index of the field called `name` in `pattern`, which may be NULL; else NO_COLUMN. */
size_t find_pattern_field(const HeadingPattern *pattern, const char *name);

/* Whether `heading` fits `pattern`. If so, `values` holds the text of each field. */
bool match_heading(const HeadingPattern *pattern, Span heading, Span values[MAX_PATTERN_FIELDS]);

#endif
