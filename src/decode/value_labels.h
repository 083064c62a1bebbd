/* The value labels of an SPSS or Stata file. A coded rating is read as its label, so that columns
 * agree by meaning, and the codes then give the order of the categories.
 *
 * A label map gives, by column, the column whose labels it uses, or NO_COLUMN. */
#ifndef ACCORD_DECODE_VALUE_LABELS_H
#define ACCORD_DECODE_VALUE_LABELS_H

#include "table/column_batch.h"

/* A zeroed one is empty. */
typedef struct {
    Dictionary codes;   /* each a column and a value */
    SpanList texts;     /* by code */
    SizeVector own_map; /* the label map in which no column borrows */
} ValueLabels;

/* Says that `value` in `column` stands for `label`. Returns false if memory runs out. */
bool value_labels_add(ValueLabels *labels, size_t column, double value, Span label);
void value_labels_free(ValueLabels *labels);

/* These fill the empty `map`, and return false if memory runs out. Often only one rater's column
 * has labels. Before roles are known, a column borrows from a neighbour that labels all its numbers
 * in `rows`; afterwards, from another field of its variable in `plan`. */
bool guess_label_map(const ValueLabels *labels, const RowStore *rows, SizeVector *map);
bool build_label_map(const ValueLabels *labels, const BatchPlan *plan, SizeVector *map);

/* Gives each stored number of `block`, whose cells are `cells`, its label under `map` or no text.
 */
void apply_value_labels(const ValueLabels *labels, const SizeVector *map, const RowBlock *block,
                        Span *cells);

#endif
