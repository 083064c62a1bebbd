/* A CategorySet learns the categories of one variable, one cell at a time, and numbers them in
 * order of first appearance. scale.h then puts them in their final order. A function that returns
 * false has recorded a diagnostic. */
#ifndef ACCORD_TABLE_CATEGORY_SET_H
#define ACCORD_TABLE_CATEGORY_SET_H

#include "table/cell.h"
#include "table/profile.h"
#include "table/subject_ratings.h"
#include "table/value_rules.h"

/* What gives the categories their order. */
typedef enum { ORDER_NONE, ORDER_GIVEN, ORDER_NUMERIC, ORDER_COLUMNS } OrderSource;

typedef struct {
    const Settings *settings;
    ValueRules rules;
    LabelSet labels;
    VECTOR(Category) categories; /* by label; their names are unset */
    size_t declared_count;       /* the first categories, which stay even if nobody uses them */
    OrderSource order;           /* with ORDER_GIVEN, no other category is admitted */
    Dictionary known_cells;      /* encodings */
    Uint16Vector known_categories;
} CategorySet;

/* Starts a zeroed `set` with the rules and the --categories of `settings`. */
bool category_set_init(CategorySet *set, const Settings *settings, const Runtime *runtime,
                       Diagnostic *diagnostic);
void category_set_free(CategorySet *set);

/* Gives `set` its whole scale, from the `levels` of an ordered factor, unless --categories does.
 * Every column of a variable must have the same levels. */
bool category_set_declare_levels(CategorySet *set, StringList levels, Diagnostic *diagnostic);

/* Stores in `category` that of the row or column of counts called `name`, found at `origin`. */
bool category_set_declare(CategorySet *set, Span name, Origin origin, uint16_t *category,
                          Diagnostic *diagnostic);

/* Declares `count` categories that the input leaves unnamed. */
bool category_set_declare_unnamed(CategorySet *set, size_t count, Diagnostic *diagnostic);

/* Whether `set` has already seen the cell with this `encoding`. If so, stores its `category`. */
bool category_set_recall(const CategorySet *set, Span encoding, uint16_t *category);

/* Stores in `category` that of the rating with this `encoding`, found at `origin`: NO_CATEGORY if
 * it is missing. */
bool category_set_add(CategorySet *set, Span encoding, Origin origin, uint16_t *category,
                      Diagnostic *diagnostic);

/* The `names`, each shortened, as a list for a message, in `arena`. */
const char *join_names(StringList names, Arena *arena);

#endif
