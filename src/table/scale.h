/* A Scale is the final list of a variable's categories: those that are declared or used, in order.
 * All the groups of a variable share it. */
#ifndef ACCORD_TABLE_SCALE_H
#define ACCORD_TABLE_SCALE_H

#include "table/category_set.h"

typedef struct {
    Category *categories; /* in order of first appearance */
    StringList names;     /* in the order of the scale */
    double *values;       /* beside `names`, if all are numbers or codes; else NULL */
    uint16_t *indices;    /* by category of the CategorySet: its index in `names` */
    OrderSource order;
    MergeList merges;
} Scale;

/* Builds `scale`, in `arena`, from `set`, whose categories have their rating_count. Returns false
 * if memory runs out. */
bool build_scale(const CategorySet *set, Arena *arena, Scale *scale);

/* Refuses a `scale` whose order or values do not suit the weights in `settings`. */
bool check_scale(const Scale *scale, const Settings *settings, Diagnostic *diagnostic);

/* Adds to `merges`, in `arena`, the spellings in `labels` that differ from their label's first. */
void list_merges(const LabelSet *labels, Arena *arena, MergeList *merges);

#endif
