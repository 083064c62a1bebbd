/* Inputs longer than the sample. */
#include "expect.h"

enum { RECORD_COUNT = 120000 };

/* RECORD_COUNT lines, each ending with `separator`, with `odd_record` at `odd_line`. */
static Buffer make_records(const char *separator, size_t odd_line, const char *odd_record) {
    Buffer json = {0};
    for (size_t line = 1; line <= RECORD_COUNT; line++) {
        if (line == odd_line)
            buffer_append_string(&json, odd_record);
        else
            buffer_printf(&json, "{'id':%zu,'r':{'a':'\\u00e9%zu','b':true}}", line, line % 7);
        buffer_append_string(&json, line < RECORD_COUNT ? separator : "");
    }
    return json;
}

Test(streaming, gives_the_same_rows_however_the_input_is_cut) {
    Buffer expected = {0};
    buffer_append_string(&expected, "1:id,r.a,r.b\n");
    for (size_t line = 1; line <= RECORD_COUNT; line++)
        buffer_printf(&expected, "%zu:#%zu,é%zu,true\n", line, line, line % 7);
    for (size_t variant = 0; variant < 4; variant++) {
        bool is_array = variant == 3;
        Buffer records = make_records(is_array ? ",\n" : "\r\n", 0, NULL), json = {0};
        buffer_printf(&json, is_array ? "[%s]" : "%s", buffer_get_string(&records));
        Transcript transcript = {.piece_size = variant * 4099, .accepts_chunks = variant > 0};
        cr_expect(
            transcribe_json(&transcript, convert_quotes(buffer_get_string(&json)), NO_OPTIONS));
        cr_expect(span_equals(view_buffer(&transcript.rows), view_buffer(&expected)));
        cr_expect_eq(transcript.chunk_count > 0, variant && !is_array);
        transcript_free(&transcript);
        buffer_free(&records);
        buffer_free(&json);
    }
    buffer_free(&expected);
}

Test(streaming, locates_a_late_error) {
    Buffer json = make_records("\n", 90000, "{'id':1,'r':{'a':1}");
    expect_refusal(buffer_get_string(&json), NO_OPTIONS, CODE_MALFORMED_JSON,
                   (SourceLocation){90001, 1}, "comma");
    buffer_free(&json);
}

Test(streaming, loses_no_late_field_in_silence) {
    Buffer json = make_records("\n", 90000, "{'r':{'c':'late'},'note':null}");
    const char *text = buffer_get_string(&json);
    SourceLocation location = {90000, 7};
    expect_refusal(text, NO_OPTIONS, CODE_LATE_FIELD, location, "first appears");
    expect_refusal(text, (JsonColumns){.values = NAMES("r.*"), .is_complete = true},
                   CODE_LATE_FIELD, location, "first appears");

    Diagnostic doubt = {0};
    const JsonColumns variants[] = {{.values = NAMES("r.a", "r.c"), .is_complete = true},
                                    {.values = NAMES("r.a"), .is_complete = true},
                                    {.accepted_doubt = &doubt}};
    for (size_t i = 0; i < LENGTH(variants); i++) {
        Transcript transcript = {.accepts_chunks = true};
        cr_expect(transcribe_json(&transcript, convert_quotes(text), variants[i]));
        cr_expect(
            strstr(buffer_get_string(&transcript.rows), i ? "\n90000:,,\n" : "\n90000:,,,late\n"));
        transcript_free(&transcript);
    }
    cr_expect_str_eq(doubt.arguments[0], "r.c");
    clear_diagnostic(&doubt);
    buffer_free(&json);
}
