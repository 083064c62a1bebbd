/* The value labels of an SPSS or Stata file. They come in named sets that variables share.
 *
 * Labels of numbers are declared to the job, which keeps the codes for their order. Labels of
 * strings replace their codes before the job sees them. */
#ifndef ACCORD_FORMATS_DATASET_LABELS_H
#define ACCORD_FORMATS_DATASET_LABELS_H

#include "formats/array.h"

#include <readstat.h>

#define NO_LABEL_SET SIZE_MAX

/* Offsets are into the `text` of the DatasetLabels. */
typedef struct {
    size_t name_offset, first_number_label, number_label_count;
} LabelSet;

typedef struct {
    readstat_value_t value;
    size_t label_offset;
} NumberLabel;

typedef struct {
    size_t set_index, code_offset;
    const char *code; /* followed by its terminator and its label */
} StringLabel;

typedef struct {
    ReaderState *reader;
    ARRAY_OF(LabelSet) sets;
    ARRAY_OF(NumberLabel) number_labels;
    ARRAY_OF(StringLabel) string_labels;
    CharArray text;
} DatasetLabels;

/* Adds `label` for `value` to the set `set_name`. The labels of one set must be added
 * consecutively. Returns false on failure. */
bool dataset_labels_add(DatasetLabels *labels, const char *set_name, readstat_value_t value,
                        const char *label);

/* Call this once after the last dataset_labels_add. */
void dataset_labels_build_index(DatasetLabels *labels);

/* Returns the index of the set `set_name`, which may be NULL, or NO_LABEL_SET. */
size_t dataset_labels_find_set(const DatasetLabels *labels, const char *set_name);

/* Declares to the job the numeric labels of the set at `set_index` for `variable`, except those
 * of its missing values, which are not categories. Returns false on failure. */
bool dataset_labels_declare(const DatasetLabels *labels, size_t set_index,
                            readstat_variable_t *variable);

/* Returns the label of the string `code` in the set at `set_index`, or NULL. With NO_LABEL_SET,
 * returns the label on which all the sets that have `code` agree. */
const char *dataset_labels_find_string(const DatasetLabels *labels, size_t set_index,
                                       const char *code);

void dataset_labels_free(DatasetLabels *labels);

#endif
