#include "expect.h"

Span convert_quotes(const char *json) {
    static Buffer converted;
    converted.size = 0;
    for (; *json; json++)
        buffer_append(&converted, *json == '\'' ? "\"" : json, 1);
    return make_span(buffer_get_string(&converted));
}

JsonRoles expect_rows(const char *json, JsonColumns columns, const char *expected_rows) {
    Transcript transcript = {.piece_size = 7};
    cr_expect(transcribe_json(&transcript, convert_quotes(json), columns), "%s: %s", json,
              transcript.diagnostic.message);
    const char *rows = buffer_get_string(&transcript.rows);
    cr_expect_str_eq(rows, expected_rows, "%s gives\n%s", json, rows);
    transcript_free(&transcript);
    return transcript.roles;
}

void expect_refusal(const char *json, JsonColumns columns, DiagnosticCode code,
                    SourceLocation location, const char *fragment) {
    Transcript transcript = {.accepts_chunks = true};
    const Diagnostic *error = &transcript.diagnostic;
    cr_assert_not(transcribe_json(&transcript, convert_quotes(json), columns), "%.200s", json);
    cr_expect(error->code == code && strstr(error->message, fragment) &&
                  error->location.line == location.line &&
                  error->location.column == location.column,
              "%.200s: %s at %zu:%zu", json, error->message, (size_t)error->location.line,
              error->location.column);
    transcript_free(&transcript);
}
