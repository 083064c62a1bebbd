#include "options/parsers.h"

#include "base/number.h"
#include "csv/scanner.h"

#include <math.h>

static char find_list_separator(const char *text) {
    bool is_quoted = false;
    for (; *text; text++) {
        is_quoted ^= *text == '"';
        if (*text == ';' && !is_quoted)
            return ';';
    }
    return ',';
}

static bool scan_list(const OptionValue *value, Scanner *scanner, Buffer *text, StringList *list) {
    char separator = find_list_separator(buffer_get_string(text));
    scanner_start(scanner, view_buffer(text), separator, true, 1);
    ScanResult result = scanner_next(scanner);
    const size_t count = scanner->cells.count;
    *list = (StringList){NEW(value->arena, const char *, count), count};
    if (result == SCAN_NO_MEMORY || text->failed || !list->items)
        return set_memory_error(value->diagnostic);

    bool may_be_empty = value->id == OPTION_MISSING || value->id == OPTION_WHERE;
    bool is_valid =
        result == SCAN_ROW ? scanner->offset == text->size : may_be_empty && !text->size;
    for (size_t i = 0; is_valid && i < count; i++) {
        Span item = span_trim(scanner->cells.items[i]);
        list->items[i] = arena_copy(value->arena, item);
        is_valid = item.length || may_be_empty;
    }
    if (value->arena->failed)
        return set_memory_error(value->diagnostic);
    return is_valid ||
           SET_VALUE_ERROR(value,
                           N_("{1} cannot be “{2}”. Separate the items with commas, leave none "
                              "empty, and put double quotes around one that holds a comma."),
                           TEXT_ARGUMENT(make_span(value->text)));
}

bool split_list(const OptionValue *value, const char *text, StringList *list) {
    Buffer padded = {0};
    Scanner scanner = {0};
    buffer_append_string(&padded, text);
    bool is_valid = scan_list(value, &scanner, &padded, list);
    scanner_free(&scanner);
    buffer_free(&padded);
    return is_valid;
}

/* Makes `list` a copy of itself followed by `tail`. */
static bool extend_list(const OptionValue *value, StringList *list, StringList tail) {
    const char **items = NEW(value->arena, const char *, list->count + tail.count);
    if (!items)
        return set_memory_error(value->diagnostic);
    for (size_t i = 0; i < list->count + tail.count; i++)
        items[i] = i < list->count ? list->items[i] : tail.items[i - list->count];
    *list = (StringList){items, list->count + tail.count};
    return true;
}

bool parse_list_option(const OptionValue *value) {
    StringList *field = get_option_field(value);
    StringList list;
    if (!(options[value->id].flags & CUMULATIVE))
        return split_list(value, value->text, field);
    return split_list(value, value->text, &list) && extend_list(value, field, list);
}

bool parse_condition_option(const OptionValue *value) {
    const char *equals = strchr(value->text, '=');
    Span column = {value->text, equals ? (size_t)(equals - value->text) : 0};
    bool is_negated = column.length && equals[-1] == '!';
    column.length -= is_negated;
    if (!equals || !span_trim(column).length)
        return SET_VALUE_ERROR(
            value,
            N_("{1} cannot be “{2}”. Write a column and its values, as in site=north,south."),
            TEXT_ARGUMENT(make_span(value->text)));
    Condition *condition = NEW(value->arena, Condition, 1);
    if (!condition)
        return set_memory_error(value->diagnostic);
    *condition = (Condition){.column = arena_copy(value->arena, span_trim(column)),
                             .is_negated = is_negated,
                             .next = value->settings->where};
    value->settings->where = condition;
    /* Nothing after the sign stands for an empty cell. */
    return split_list(value, equals[1] ? equals + 1 : " ", &condition->values);
}

/* The sign in OLD=NEW. One that follows < or > belongs to a label, such as ">=3". */
static const char *find_recode_sign(const char *item) {
    const char *sign = strchr(item, '=');
    while (sign && (sign == item || strchr("<>", sign[-1])) && strchr(sign + 1, '='))
        sign = strchr(sign + 1, '=');
    return sign;
}

bool parse_recode_option(const OptionValue *value) {
    StringList items;
    if (!split_list(value, value->text, &items))
        return false;
    StringList pairs = {NEW(value->arena, const char *, 2 * items.count), 2 * items.count};
    for (size_t i = 0; pairs.items && i < items.count; i++) {
        const char *item = items.items[i];
        const char *sign = find_recode_sign(item);
        if (!sign || sign == item || !sign[1])
            return SET_VALUE_ERROR(
                value,
                N_("{1} cannot be “{2}”. Write each old label and its new one, as in y=yes."),
                TEXT_ARGUMENT(make_span(item)));
        pairs.items[2 * i] =
            arena_copy(value->arena, span_trim((Span){item, (size_t)(sign - item)}));
        pairs.items[2 * i + 1] = arena_copy(value->arena, span_trim(make_span(sign + 1)));
    }
    return pairs.items ? extend_list(value, &value->settings->recode, pairs)
                       : set_memory_error(value->diagnostic);
}

static bool parse_line_number(Span text, uint64_t *line) {
    double number = 0;
    bool is_valid = parse_number(text, (NumberFormat){'.', false}, &number) && number >= 1 &&
                    number <= (double)ACCORD_MAX_SUBJECTS && number == floor(number);
    *line = is_valid ? (uint64_t)number : 0;
    return is_valid;
}

bool parse_line_ranges_option(const OptionValue *value) {
    StringList items;
    if (!split_list(value, value->text, &items))
        return false;
    uint64_t *bounds = NEW(value->arena, uint64_t, 2 * items.count);
    if (!bounds)
        return set_memory_error(value->diagnostic);
    for (size_t i = 0; i < items.count; i++) {
        const char *item = items.items[i];
        Span first = {item, strcspn(item, "-")};
        Span last = item[first.length] ? make_span(item + first.length + 1) : first;
        if (!parse_line_number(first, &bounds[2 * i]) ||
            !parse_line_number(last, &bounds[2 * i + 1]) || bounds[2 * i] > bounds[2 * i + 1])
            return SET_VALUE_ERROR(
                value, N_("{1} cannot be “{2}”. Give line numbers or ranges, as in 1-3,42."),
                TEXT_ARGUMENT(make_span(item)));
    }
    value->settings->skipped_lines = bounds;
    value->settings->skipped_range_count = items.count;
    return true;
}

bool parse_doubt_codes_option(const OptionValue *value) {
    if (!parse_list_option(value))
        return false;
    const StringList *codes = get_option_field(value);
    for (size_t i = 0; i < codes->count; i++)
        if (!is_doubt_code(find_code(codes->items[i])))
            return SET_VALUE_ERROR(
                value, N_("{1} cannot be “{2}”. Give the code that a refusal suggests."),
                TEXT_ARGUMENT(make_span(codes->items[i])));
    return true;
}
