/* The parts of the JSON report; docs/output.md lists the keys. Each function writes into the
 * object that is open in `json`. */
#ifndef ACCORD_RENDER_JSON_PARTS_H
#define ACCORD_RENDER_JSON_PARTS_H

#include "analysis/result.h"
#include "stats/bands.h"
#include "json/writer.h"

/* What an estimate has besides its value and its classical interval. */
enum { WITH_SE = 1, WITH_CALIBRATED = 2, WITH_P = 4 };

/* Opens an object for `estimate` under `key`, and leaves it open. `parts` combines the WITH_
 * flags. `bands` may be NULL. */
void json_begin_estimate(JsonWriter *json, const char *key, const accord_estimate *estimate,
                         unsigned parts, const BandScale *bands);
/* Writes under `key` the position, from 1, and the name of the rater at index `rater`. */
void json_write_rater(JsonWriter *json, const char *key, const Dataset *dataset, size_t rater);
/* Writes "weights", as in `settings`. */
void json_write_weights(JsonWriter *json, const Settings *settings);
/* Writes "subjects", which is `subject_count`, and "raters". */
void json_write_counts(JsonWriter *json, const Result *result, uint64_t subject_count);

/* Each writes the keys of `result` that are particular to its analysis. result.c adds "clusters",
 * "within_raters" and "notes". */
void json_write_kappa(JsonWriter *json, const Result *result);
void json_write_icc(JsonWriter *json, const Result *result);
void json_write_compare(JsonWriter *json, const Result *result);
void json_write_plan(JsonWriter *json, const Result *result);

/* Writes "input" for one `result` of a study: its raters, order and missing values. */
void json_write_dataset(JsonWriter *json, const Result *result);
/* Writes "input": how the input of `study` was read. */
void json_write_input(JsonWriter *json, const StudyResult *study);

#endif
