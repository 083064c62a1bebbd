/* A Variable is what was rated: its settings, what is known of its values so far and, if the job
 * keeps a Table, its ratings.
 *
 * RatingColumns hold ratings in source order, missing ones included, as parallel vectors. */
#ifndef ACCORD_TABLE_VARIABLE_H
#define ACCORD_TABLE_VARIABLE_H

#include "table/category_set.h"
#include "table/column_batch.h"

enum { MISSING_CATEGORY = (1 << CATEGORY_BITS) - 1, MAX_STUDY_CATEGORIES = 11 };

/* The ratings that one FieldGroup gave: from `first_rating` on, one per row and field. */
typedef struct {
    size_t first_rating;
    const BatchPlan *plan;
    const FieldGroup *group;
    LineMap lines;
} RatingSegment;

typedef struct {
    Uint32Vector subjects;
    VECTOR(Entry) entries;           /* the category is MISSING_CATEGORY, or 0 for a measurement */
    DoubleVector values;             /* for measurements */
    Uint32Vector text_ids;           /* for FIELD_TEXT: encodings in Table.texts */
    Uint32Vector replicates, groups; /* if the job has that key */
    VECTOR(RatingSegment) segments;
} RatingColumns;

typedef struct Variable {
    const char *name; /* NULL if the input has one variable, without a name */
    Settings settings;
    FieldType type;
    const Schema *schema; /* of the first source that holds it */
    CategorySet categories;
    Uint16Vector category_by_label; /* for the last batch; for counts, by field */
    ValueRange range;
    DecimalEvidence evidence;
    RatingColumns ratings;
    Diagnostic error;
} Variable;

/* Takes note of the `values` that `view` describes: maps their labels in category_by_label, or
 * extends the range. Returns false after recording variable->error. */
bool variable_observe(Variable *variable, const BatchView *view, ValueColumns *values);

/* Whether `study` gives the ICC to ratings with these `count` distinct `values`. */
bool suits_measurements(const double *values, size_t count);

/* Where the rating at `index` of RatingColumns, `ratings`, comes from. */
Origin get_rating_origin(const void *ratings, size_t index);

void rating_columns_free(RatingColumns *ratings);
void variable_free(Variable *variable);

#endif
