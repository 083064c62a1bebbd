/* A TextGroup is a text with the labels (variables, files) that it applies to. Grouping lets a
 * report say once what many results share. */
#ifndef ACCORD_REPORT_TEXT_GROUPS_H
#define ACCORD_REPORT_TEXT_GROUPS_H

#include "base/dictionary.h"
#include "i18n/lists.h"

typedef struct {
    const char *text;
    size_t tag;                           /* the caller's own; 0 in a new group */
    const char *labels[MAX_LISTED_NAMES]; /* the first ones */
    const char *last_label;
    size_t label_count;
} TextGroup;

/* Set `translator` and zero the rest. The groups are in order of first appearance. */
typedef struct {
    Translator *translator;
    Dictionary indices;
    VECTOR(TextGroup) groups;
    TextGroup fallback_group; /* stands for a group whose allocation failed */
} TextGroups;

/* Adds `label` to the group of `text`, unless it is NULL or repeats the group's last label. It
 * copies `text` but borrows `label`. Returns the group, which is valid until the next call. */
TextGroup *add_to_text_group(TextGroups *groups, const char *text, const char *label);
/* Whether `groups` has one for `text`. */
bool has_text_group(const TextGroups *groups, const char *text);
/* The labels of `group`: "a, b and c". */
const char *format_group_labels(Translator *translator, const TextGroup *group);
void text_groups_free(TextGroups *groups);

#endif
