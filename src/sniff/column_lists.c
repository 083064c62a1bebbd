#include "sniff/column_lists.h"

enum { MAX_NAMED_COLUMNS = 12 }; /* a longer list is written with ranges */

const char *describe_columns(Sniffer *sniffer) {
    Buffer text = {0};
    for (size_t i = 0; i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        Span heading = get_heading(sniffer, column);
        buffer_printf(&text, "%s%zu%s%s", i ? ", " : "", column + 1, heading.length ? " = " : "",
                      truncate_text(heading, 200).text);
    }
    return arena_take_buffer(&sniffer->arena, &text);
}

/* The column at the position `text`, or NO_COLUMN. */
static size_t parse_position(const Sniffer *sniffer, Span text) {
    size_t position = 0;
    text = span_trim(text);
    for (size_t i = span_starts_with(text, "#"); i < text.length; i++) {
        if (!is_digit(text.text[i]) || position > sniffer->width)
            return NO_COLUMN;
        position = 10 * position + (size_t)(text.text[i] - '0');
    }
    return position >= 1 && position <= sniffer->width ? position - 1 : NO_COLUMN;
}

/* The first column but `excluded_column` whose heading is `name`, or NO_COLUMN. */
static size_t find_heading(const Sniffer *sniffer, Span name, size_t excluded_column) {
    LabelSet *labels = &sniffer->sample->labels;
    uint32_t label = sniffer->has_header ? label_set_find(labels, name) : NO_ID;
    for (size_t i = 0; label && label != NO_ID && i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        uint32_t spelling = get_token(sniffer->sample, sniffer->top, column)->spelling;
        if (labels->label_ids.items[spelling] == label && column != excluded_column)
            return column;
    }
    return NO_COLUMN;
}

static bool refuse_unknown_column(Sniffer *sniffer, const char *name) {
    return SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_UNKNOWN_COLUMN, NO_LOCATION,
        N_("There is no column “{1}”. Give a name or a position among these: {2}."), name,
        describe_columns(sniffer));
}

bool resolve_column(Sniffer *sniffer, const char *name, size_t *column) {
    *column = parse_position(sniffer, make_span(name));
    if (*column != NO_COLUMN && name[0] == '#')
        return true;
    if (*column == NO_COLUMN)
        *column = find_heading(sniffer, make_span(name), NO_COLUMN);
    if (*column == NO_COLUMN)
        return refuse_unknown_column(sniffer, name);
    size_t other = find_heading(sniffer, make_span(name), *column);
    return other == NO_COLUMN ||
           SET_INPUT_ERROR(sniffer->diagnostic, CODE_AMBIGUOUS_COLUMNS, NO_LOCATION,
                           N_("“{1}” could mean two columns. Give the position: #{2} or #{3}."),
                           name, COUNT_ARGUMENT(*column + 1), COUNT_ARGUMENT(other + 1));
}

static bool parse_range(const Sniffer *sniffer, const char *name, size_t *first, size_t *last) {
    const char *dash = strchr(name, '-');
    if (!dash)
        return false;
    *first = parse_position(sniffer, (Span){name, (size_t)(dash - name)});
    *last = parse_position(sniffer, make_span(dash + 1));
    return *first <= *last && *last != NO_COLUMN;
}

/* Appends the columns of the range or wildcard `name`. Returns whether it covers any column. */
static bool expand_reference(Sniffer *sniffer, const char *name, Role role, ColumnList *list) {
    size_t first = 0;
    size_t last = 0;
    bool is_range = parse_range(sniffer, name, &first, &last);
    bool is_found = false;
    for (size_t i = 0; (is_range || strchr(name, '*')) && i < sniffer->columns.count; i++) {
        size_t column = sniffer->columns.items[i];
        if (is_range ? column < first || column > last
                     : !matches_wildcard(name, get_heading(sniffer, column)))
            continue;
        is_found = true;
        if (role ? sniffer->roles[column] : contains_column(*list, column))
            continue;
        append_column(list, column);
        sniffer->roles[column] = role ? role : sniffer->roles[column];
    }
    return is_found;
}

bool resolve_column_list(Sniffer *sniffer, StringList names, Role role, ColumnList *list) {
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        size_t column;
        if (find_heading(sniffer, make_span(name), NO_COLUMN) == NO_COLUMN &&
            expand_reference(sniffer, name, role, list))
            continue;
        if (!resolve_column(sniffer, name, &column))
            return false;
        if (role ? sniffer->roles[column] : contains_column(*list, column))
            return SET_INPUT_ERROR(sniffer->diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
                                   N_("The column “{1}” is chosen twice. Give it one role."), name);
        append_column(list, column);
        sniffer->roles[column] = role ? role : sniffer->roles[column];
    }
    return true;
}

static bool is_text_heading(const Sniffer *sniffer, const char *name) {
    size_t column = name ? find_heading(sniffer, make_span(name), NO_COLUMN) : NO_COLUMN;
    return (name && strchr(name, '*') && name[1]) ||
           (column != NO_COLUMN &&
            get_token(sniffer->sample, sniffer->top, column)->kind == TOKEN_TEXT);
}

bool do_options_name_headings(const Sniffer *sniffer) {
    const Settings *settings = sniffer->settings;
    const StringList lists[] = {settings->columns, settings->id, settings->value, settings->keep};
    const char *const names[] = {settings->count,
                                 settings->rater,
                                 settings->variable,
                                 settings->replicate,
                                 settings->cluster,
                                 settings->by,
                                 settings->where ? settings->where->column : NULL};
    for (size_t i = 0; i < LENGTH(lists); i++)
        for (size_t j = 0; j < lists[i].count; j++)
            if (is_text_heading(sniffer, lists[i].items[j]))
                return true;
    for (size_t i = 0; i < LENGTH(names); i++)
        if (is_text_heading(sniffer, names[i]))
            return true;
    return settings->pattern;
}

/* Whether the heading of `column` refers to it alone, and is fit for a command line. */
static bool is_usable_heading(const Sniffer *sniffer, size_t column) {
    Span heading = get_heading(sniffer, column);
    for (size_t i = 0; i < heading.length; i++)
        if ((unsigned char)heading.text[i] < ' ')
            return false;
    return heading.length && heading.length <= 60 && heading.text[0] != '-' &&
           is_valid_utf8(heading) && !span_equals_string(heading, "none") &&
           parse_position(sniffer, heading) == NO_COLUMN &&
           find_heading(sniffer, heading, column) == NO_COLUMN;
}

const char *format_column_references(Sniffer *sniffer, ColumnList columns, bool is_list) {
    Buffer text = {0};
    for (size_t i = 0; i < columns.count; i++) {
        size_t column = columns.items[i];
        if (columns.count <= MAX_NAMED_COLUMNS && is_usable_heading(sniffer, column)) {
            Span heading = get_heading(sniffer, column);
            if (is_list)
                append_list_item(&text, heading);
            else
                buffer_append(&text, heading.text, heading.length);
            continue;
        }
        bool is_heading =
            find_heading(sniffer, make_span(format_count(column + 1).text), column) != NO_COLUMN;
        buffer_printf(&text, "%s%s%zu", i ? "," : "", is_heading ? "#" : "", column + 1);
        size_t length = 1;
        while (i + length < columns.count && columns.items[i + length] == column + length)
            length++;
        if (length > 3) {
            buffer_printf(&text, "-%zu", column + length);
            i += length - 1;
        }
    }
    return arena_take_buffer(&sniffer->arena, &text);
}
