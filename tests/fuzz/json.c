/* An input is a line of options, then JSON. The first byte of the line holds flags; the rest is a
 * value column and a key column, separated by a space. The JSON is also loaded as settings. */
#include "base/keys.h"
#include "options/settings_file.h"
#include "output.h"
#include "json/transcript.h"

#include <stdlib.h>

enum { ALLOWS_REPEATS = 1, HAS_SEPARATOR = 2, IS_COMPLETE = 4 };
/* About one input in LONG_INPUT_PERIOD is made longer than the reader's sample, which is slow. */
enum { LONG_INPUT_SIZE = 1200000, LONG_INPUT_PERIOD = 509 };

/* A loaded settings file must be written as one that loads. */
static void check_settings_round_trip(Span json) {
    Request requests[2] = {0};
    Buffer written = {0};
    Diagnostic diagnostic = {0};
    request_init(&requests[0]);
    request_init(&requests[1]);
    if (load_settings_file(&requests[0], json, &diagnostic)) {
        write_settings_file(&requests[0], &written);
        require(load_settings_file(&requests[1], view_buffer(&written), &diagnostic),
                "settings that load again", buffer_get_string(&written));
    }
    request_free(&requests[0]);
    request_free(&requests[1]);
    buffer_free(&written);
    clear_diagnostic(&diagnostic);
}

/* Chunks must give the same rows as a sequential read. */
static void check_rows(Span json, JsonColumns columns) {
    Transcript whole = {0}, cut = {.piece_size = 61, .accepts_chunks = true};
    bool is_read = transcribe_json(&whole, json, columns);
    require(is_read == !whole.diagnostic.status, "a diagnostic for each failure", "");
    require(is_read == transcribe_json(&cut, json, columns), "one outcome", "");
    require(!is_read || span_equals(view_buffer(&whole.rows), view_buffer(&cut.rows)),
            "the same rows", "");
    transcript_free(&whole);
    transcript_free(&cut);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data, *line_end = size ? memchr(text, '\n', size) : NULL;
    if (!line_end || line_end == text)
        return 0;
    Span json = slice_span((Span){text, size}, (size_t)(line_end + 1 - text));
    char *line = strndup(text + 1, (size_t)(line_end - text - 1)), *space = strchr(line, ' ');
    const char *value = line, *key = space ? space + 1 : NULL;
    if (space)
        *space = '\0';
    JsonColumns columns = {.values = {&value, *value != '\0'},
                           .keys = {&key, key != NULL},
                           .is_complete = data[0] & IS_COMPLETE,
                           .allows_repeats = data[0] & ALLOWS_REPEATS,
                           .label_separator = data[0] & HAS_SEPARATOR ? ";" : NULL};
    /* In a long input the first line is repeated, so that the others come after the sample. */
    Buffer input = {0};
    const char *first_end = memchr(json.text, '\n', json.length);
    bool is_long = first_end && make_inline_key(json) % LONG_INPUT_PERIOD == 0;
    while (is_long && input.size < LONG_INPUT_SIZE)
        buffer_append(&input, json.text, (size_t)(first_end + 1 - json.text));
    buffer_append(&input, json.text, json.length);
    (void)is_json_text(json);
    check_rows(view_buffer(&input), columns);
    check_settings_round_trip(json);
    buffer_free(&input);
    free(line);
    return 0;
}
