/* What the whole input holds, as the decoder gathers it for the checks that cover every row:
 * ColumnTotals for each field, and a VariableProfile for each variable. */
#ifndef ACCORD_TABLE_PROFILE_H
#define ACCORD_TABLE_PROFILE_H

#include "table/labels.h"
#include "table/schema.h"

/* Of the numbers in a column. Row weights are ignored. */
typedef struct {
    double count, sum, min, max;
} ColumnTotals;

/* Where a value first appears. */
typedef struct {
    const char *source; /* NULL if the job has one */
    SourceLocation location;
} Origin;

typedef struct {
    const char *name;
    double value; /* its number or its code; NaN for a word */
    double rating_count;
    uint32_t label; /* its id in VariableProfile.labels */
    Origin origin;
} Category;

enum { MAX_EXTREMES = 6 };

typedef struct {
    double value;
    Origin origin;
} Extreme;

/* The distinct measurements at each end, most extreme first. With few, the two lists overlap. */
typedef struct {
    Extreme lowest[MAX_EXTREMES], highest[MAX_EXTREMES];
    size_t lowest_count, highest_count;
    double value_count;
} ValueRange;

typedef struct {
    const char *name;         /* NULL if the input has one variable, without a name */
    const Settings *settings; /* the variable's, with its `analysis` decided */
    const Schema *schema;     /* of the first source that holds it */
    double rating_count, missing_count;

    /* For kappa: the categories of all its ratings, in order of first appearance. */
    const Category *categories;
    size_t category_count;
    bool is_declared; /* --categories, an ordered factor or the headings of counts list them */
    const LabelSet *labels;

    ValueRange range; /* for measurements */
} VariableProfile;

#endif
