/* Assertions on the JSON reader. In their `json`, ' stands for ". */
#ifndef ACCORD_TESTS_JSON_EXPECT_H
#define ACCORD_TESTS_JSON_EXPECT_H

#include "transcript.h"

#include <criterion/criterion.h>

#define NO_OPTIONS ((JsonColumns){0})

/* `json` with double quotes; valid until the next call. */
Span convert_quotes(const char *json);

/* Expects `json` to give the transcript `expected_rows`. Returns the roles that were recognised. */
JsonRoles expect_rows(const char *json, JsonColumns columns, const char *expected_rows);

/* Expects `json` to be refused with `code` at `location`, in a message that holds `fragment`. */
void expect_refusal(const char *json, JsonColumns columns, DiagnosticCode code,
                    SourceLocation location, const char *fragment);

#endif
