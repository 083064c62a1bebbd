#include "analysis/rater_lookup.h"

#include "base/number.h"

#include <math.h>

enum { MAX_FOLDED_BYTES = 1024, MAX_NAMED_RATERS = 30 };

/* Returns `text` without case, in `buffer`; unchanged if it does not fit. */
static Span fold_name(const Runtime *runtime, const char *text, char buffer[MAX_FOLDED_BYTES]) {
    Span name = span_trim(make_span(text));
    size_t length = 0;
    if (runtime && runtime->host.fold)
        length = runtime->host.fold(runtime->host.context, name.text, name.length, buffer,
                                    MAX_FOLDED_BYTES);
    else
        for (; name.length <= MAX_FOLDED_BYTES && length < name.length; length++)
            buffer[length] = to_ascii_lower(name.text[length]);
    return length ? (Span){buffer, length} : name;
}

static bool set_unknown_rater_error(Result *result, const char *name) {
    const StringList raters = result->dataset->raters;
    Buffer names = {0};
    for (size_t i = 0; i < raters.count && i < MAX_NAMED_RATERS; i++) {
        ShortText position = format_count(i + 1);
        buffer_append_string(&names, i ? ", " : "");
        append_printable(&names, make_span(raters.items[i] ? raters.items[i] : position.text));
    }
    buffer_append_string(&names, raters.count > MAX_NAMED_RATERS ? ", …" : "");
    const char *list = buffer_get_string(&names);
    if (names.failed)
        set_memory_error(&result->error);
    else
        (void)SET_INPUT_ERROR(&result->error, CODE_UNKNOWN_COLUMN, NO_LOCATION,
                              N_("{--reference} names “{1}”, which is not one of: {2}."),
                              TEXT_ARGUMENT(make_span(name)), list);
    buffer_free(&names);
    return false;
}

bool find_reference_rater(Result *result, const Runtime *runtime, const char *name, size_t *index) {
    const StringList raters = result->dataset->raters;
    for (*index = 0; *index < raters.count; ++*index)
        if (raters.items[*index] && strcmp(raters.items[*index], name) == 0)
            return true;
    char name_buffer[MAX_FOLDED_BYTES];
    char rater_buffer[MAX_FOLDED_BYTES];
    Span folded = fold_name(runtime, name, name_buffer);
    bool has_numeric_names = false;
    double position;
    for (*index = 0; *index < raters.count; ++*index) {
        const char *rater = raters.items[*index];
        if (rater && span_equals(fold_name(runtime, rater, rater_buffer), folded))
            return true;
        has_numeric_names |= rater && parse_any_number(make_span(rater), &position);
    }
    /* Among raters whose names are numbers, a number that names none is a mistake. */
    if (has_numeric_names || !parse_any_number(make_span(name), &position) ||
        position != floor(position) || position < 1 || position > (double)raters.count)
        return set_unknown_rater_error(result, name);
    *index = (size_t)position - 1;
    return true;
}
