/* Reads JSON and JSON Lines as a table.
 *
 * A record is a top-level object, or an object in a top-level array. A field is a dotted path from
 * the record, without array indices, and is a column. An array is expanded when each of its
 * elements gives a row, which repeats the fields outside the array. The first records, the sample,
 * decide the columns; the sink then receives a header row and the data rows. Several rows may have
 * the same line. docs/json.md has the rules. */
#ifndef ACCORD_JSON_READER_H
#define ACCORD_JSON_READER_H

#include "json/roles.h"

typedef struct JsonReader JsonReader;

/* Whether an input that begins with `start` is JSON rather than delimited text. */
bool is_json_text(Span start);

/* A reader that hands its rows to `sink` and its error to `diagnostic`; NULL if memory runs out. */
JsonReader *json_reader_new(JsonColumns columns, RowSink sink, Diagnostic *diagnostic);

/* Reads the next UTF-8 `bytes`, cut anywhere; `is_final` marks the last call. Returns false if the
 * reader or its sink has failed. */
bool json_reader_push(JsonReader *reader, Span bytes, bool is_final);

/* If `reader` was given no `values` and recognises an annotation tool, the defaults of the role
 * options, as static strings; otherwise all NULL. Known when the sink gets the header row. */
JsonRoles json_reader_get_roles(const JsonReader *reader);

/* Frees `reader`, which may be NULL. */
void json_reader_free(JsonReader *reader);

#endif
