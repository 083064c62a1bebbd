/* Shortening users' names so that different ones stay different. */
#include "base/number.h"
#include "report/names.h"

#include <stdlib.h>

typedef struct {
    const char *name, *label;
    size_t index;
} LabelledName;

/* The longest end of `text` that fits `width` columns. */
static Span take_suffix(Span text, size_t width) {
    size_t total = measure_display_width(text);
    while (total > width && text.length) {
        const char *start = text.text;
        decode_character(&text);
        total -= measure_display_width((Span){start, (size_t)(text.text - start)});
    }
    return text;
}

static const char *join_printable(Translator *translator, Span first, Span second) {
    Buffer out = {0};
    append_printable(&out, first);
    append_printable(&out, second);
    return arena_take_buffer(&translator->arena, &out);
}

const char *shorten_name(Translator *translator, const char *name, size_t width) {
    Span text = make_span(name);
    if (measure_display_width(text) <= width)
        return join_printable(translator, text, make_span(""));
    return join_printable(translator, make_span(truncate_text(text, width - width / 3).text),
                          take_suffix(text, width / 3));
}

static int compare_entries(const void *left, const void *right) {
    const LabelledName *a = left;
    const LabelledName *b = right;
    int order = strcmp(a->label, b->label);
    return order ? order : strcmp(a->name, b->name);
}

/* Labels `entries`, sorted by name, with the start of each name and the part where they differ. */
static void show_difference(Translator *translator, LabelledName *entries, size_t count,
                            size_t width) {
    const char *first = entries[0].name;
    size_t offset = 0;
    while (first[offset] == entries[count - 1].name[offset])
        offset++;
    offset -= offset < width / 4 ? offset : width / 4; /* some context */
    while (offset && (first[offset] & 0xC0) == 0x80)
        offset--;
    for (size_t i = 0; i < count; i++)
        entries[i].label = join_printable(
            translator, make_span(truncate_text(make_span(first), width / 3).text),
            make_span(truncate_text(make_span(entries[i].name + offset), width - width / 3).text));
}

/* A name's number is the position of one of its occurrences, so no other name has it. */
static void append_numbers(Translator *translator, LabelledName *entries, size_t count,
                           size_t width) {
    ShortText number = {""};
    for (size_t i = 0; i < count; i++) {
        if (!i || strcmp(entries[i].name, entries[i - 1].name) != 0)
            number = format_count(entries[i].index + 1);
        size_t suffix_width = strlen(" #") + strlen(number.text);
        entries[i].label =
            FORMAT_TEMPLATE(translator, "{1} #{2}",
                            shorten_name(translator, entries[i].name,
                                         width > 2 * suffix_width ? width - suffix_width : width),
                            number.text);
    }
}

/* Calls `relabel` on each run of `entries` that has one label for several names. */
static void resolve_collisions(Translator *translator, LabelledName *entries, size_t count,
                               size_t width,
                               void (*relabel)(Translator *, LabelledName *, size_t, size_t)) {
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && strcmp(entries[end].label, entries[start].label) == 0)
            end++;
        if (strcmp(entries[start].name, entries[end - 1].name) != 0)
            relabel(translator, entries + start, end - start, width);
    }
}

void shorten_names(Translator *translator, const char **names, size_t count, size_t width) {
    LabelledName *entries = NEW(&translator->arena, LabelledName, count);
    if (!entries)
        return;
    for (size_t i = 0; i < count; i++)
        entries[i] = (LabelledName){names[i], shorten_name(translator, names[i], width), i};
    resolve_collisions(translator, entries, count, width, show_difference);
    resolve_collisions(translator, entries, count, width, append_numbers);
    for (size_t i = 0; i < count; i++)
        names[entries[i].index] = entries[i].label;
}
