/* A JsonWriter appends indented JSON to `out`. Each function writes one value under `key`, which
 * is NULL inside an array. */
#ifndef ACCORD_JSON_WRITER_H
#define ACCORD_JSON_WRITER_H

#include "accord.h"
#include "base/text.h"

enum { MAX_JSON_DEPTH = 12 };

typedef struct {
    Buffer *out;
    size_t depth;
    struct {
        char closer;
        bool has_values;
        const char *reason; /* why the first null in it is one */
    } levels[MAX_JSON_DEPTH];
} JsonWriter;

void json_begin_object(JsonWriter *json, const char *key);
void json_begin_array(JsonWriter *json, const char *key);
/* Closes the innermost of them. An object that holds an undefined statistic gets its "reason". */
void json_end(JsonWriter *json);
/* null if `text` is NULL. */
void json_write_string(JsonWriter *json, const char *key, const char *text);
void json_write_bool(JsonWriter *json, const char *key, bool value);
void json_write_count(JsonWriter *json, const char *key, uint64_t count);
/* Unrounded. A `value` that is not finite is null, and `reason` explains it. */
void json_write_statistic(JsonWriter *json, const char *key, double value, accord_reason reason);
void json_write_number(JsonWriter *json, const char *key, double value);
void json_write_strings(JsonWriter *json, const char *key, const char *const *texts, size_t count);

#endif
