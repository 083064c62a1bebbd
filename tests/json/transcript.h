/* Runs the JSON reader and records what its sink receives. */
#ifndef ACCORD_TESTS_JSON_TRANSCRIPT_H
#define ACCORD_TESTS_JSON_TRANSCRIPT_H

#include "json/reader.h"

#define NAMES(...)                                                                                 \
    ((StringList){(const char *[]){__VA_ARGS__},                                                   \
                  sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)})

typedef struct {
    size_t piece_size; /* bytes per push; 0 for one push */
    bool accepts_chunks;

    Buffer rows; /* a line per row: "line:cell,cell", with # before a stored number */
    size_t chunk_count;
    JsonRoles roles;
    Diagnostic diagnostic;
} Transcript;

/* Reads `json` into `transcript`. Returns whether the reader succeeded. */
bool transcribe_json(Transcript *transcript, Span json, JsonColumns columns);

void transcript_free(Transcript *transcript);

#endif
