#include "sniff/heading_structure.h"

/* `heading` with "#" for each number and "@" for each lone letter; empty if it has neither. */
static ShortText mask_counters(Span heading) {
    ShortText words = split_words(heading);
    ShortText key = {{0}};
    size_t length = 0;
    bool has_counter = false;
    if (heading.length == 1 && is_letter(heading.text[0])) {
        key.text[0] = to_ascii_lower(heading.text[0]) == heading.text[0] ? '@' : '^';
        return key;
    }
    for (const char *c = words.text; *c; c++) {
        bool is_lone = is_letter(*c) && (c == words.text || c[-1] == ' ') && (!c[1] || c[1] == ' ');
        has_counter |= is_lone || is_digit(*c);
        if (is_lone)
            key.text[length++] = '@';
        else if (is_digit(*c) && !is_digit(c[1]))
            key.text[length++] = '#';
        else if (!is_digit(*c) && *c != ' ')
            key.text[length++] = *c;
    }
    return has_counter ? key : (ShortText){{0}};
}

/* What `heading` has in common with the others of its series of `kind`; empty if nothing. */
static ShortText make_series_key(Span heading, SeriesKind kind) {
    if (kind == SERIES_NUMBERED)
        return mask_counters(heading);
    ShortText key = split_words(heading);
    const char *last_space = strrchr(key.text, ' ');
    if (strchr(key.text, '?')) /* letters that split_words does not tell apart */
        key.text[0] = '\0';
    else if (kind == SERIES_PREFIX)
        key.text[strcspn(key.text, " ")] = '\0';
    else if (last_space)
        memmove(key.text, last_space + 1, strlen(last_space));
    return key;
}

void find_heading_series(Sniffer *sniffer) {
    ColumnList columns = sniffer->columns;
    uint32_t *ids = NEW(&sniffer->arena, uint32_t, 2 * columns.count);
    for (SeriesKind kind = 0; ids && sniffer->has_header && kind < SERIES_KIND_COUNT; kind++) {
        Dictionary keys = {0};
        uint32_t *sizes = memset(ids + columns.count, 0, columns.count * sizeof *ids);
        for (size_t i = 0; i < columns.count; i++) {
            size_t column = columns.items[i];
            ids[i] = NO_ID;
            if (sniffer->roles[column] || sniffer->series[column] ||
                has_hint(sniffer, column, HINT_SUBJECT))
                continue;
            ShortText key = make_series_key(get_heading(sniffer, column), kind);
            if (!key.text[0])
                continue;
            ids[i] = dictionary_add(&keys, make_span(key.text));
            if (ids[i] == NO_ID)
                sniffer->arena.failed = true;
            else
                sizes[ids[i]]++;
        }
        for (size_t i = 0; i < columns.count; i++)
            if (ids[i] != NO_ID && sizes[ids[i]] > 1)
                sniffer->series[columns.items[i]] = ids[i] * SERIES_KIND_COUNT + kind + 1;
        dictionary_free(&keys);
    }
}

bool form_one_series(const Sniffer *sniffer, ColumnList columns) {
    for (size_t i = 0; i < columns.count; i++)
        if (!sniffer->series[columns.items[i]] ||
            sniffer->series[columns.items[i]] != sniffer->series[columns.items[0]])
            return false;
    return true;
}
