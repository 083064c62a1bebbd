#include "sniff/schema_builder.h"

#include "sniff/column_stats.h"
#include "sniff/decimal_separator.h"
#include "sniff/roles.h"

enum { MAX_VARIABLES = 2000, MAX_INTEGER_CATEGORIES = 11, MAX_NAME_WIDTH = 200 };

static Arena *get_output_arena(const Sniffer *sniffer) {
    return &sniffer->input->input->arena;
}

/* The heading of `column`, or NULL. */
static const char *copy_heading(const Sniffer *sniffer, size_t column) {
    Span heading = get_heading(sniffer, column);
    return heading.length ? arena_copy(get_output_arena(sniffer),
                                       make_span(truncate_text(heading, MAX_NAME_WIDTH).text))
                          : NULL;
}

/* Whether each field is a variable named by its heading. A lone inferred one needs no name. */
static bool are_fields_variables(const Sniffer *sniffer) {
    bool is_named =
        sniffer->fields.count > 1 || sniffer->settings->value.count || is_study(sniffer);
    return (sniffer->is_one_rater || (sniffer->schema->layout == LAYOUT_LONG && is_named)) &&
           !sniffer->pattern && !has_key_column(sniffer, KEY_VARIABLE);
}

/* Stores in `keys` those that the heading of the field `column`, or the source's name, gives. */
static void get_field_keys(const Sniffer *sniffer, size_t column, const char *keys[KEY_COUNT]) {
    Span values[MAX_PATTERN_FIELDS];
    bool is_split =
        sniffer->pattern && match_heading(sniffer->pattern, get_heading(sniffer, column), values);
    for (KeyKind key = 0; is_split && key < KEY_COUNT; key++)
        if (has_key_field(sniffer, key))
            keys[key] =
                arena_copy(get_output_arena(sniffer), values[sniffer->pattern->key_fields[key]]);
    if (are_fields_variables(sniffer))
        keys[KEY_VARIABLE] = arena_copy(
            get_output_arena(sniffer),
            make_span(get_heading(sniffer, column).length
                          ? truncate_text(get_heading(sniffer, column), MAX_NAME_WIDTH).text
                          : format_count(column + 1).text));
    if (sniffer->is_one_rater)
        keys[KEY_RATER] = sniffer->summary->name;
    else if (sniffer->schema->layout == LAYOUT_WIDE && !keys[KEY_RATER])
        keys[KEY_RATER] = copy_heading(sniffer, column);
}

/* Whether the `columns` of one variable hold words, labelled codes or a few integers. */
static bool hold_categories(const Sniffer *sniffer, ColumnList columns) {
    double values[MAX_INTEGER_CATEGORIES + 1] = {0};
    size_t distinct_count = 0;
    size_t number_count = 0;
    size_t value_count = 0;
    bool is_integer = true;
    for (size_t i = 0; i < columns.count; i++) {
        const ColumnStats *stats = &sniffer->stats[columns.items[i]];
        number_count +=
            stats->has_value_labels && stats->distinct_count <= 2 * MAX_INTEGER_CATEGORIES
                ? 0
                : stats->number_count;
        value_count += stats->value_count;
        is_integer &= stats->is_integer;
        for (size_t row = sniffer->first_row;
             row < get_row_count(sniffer) && distinct_count < LENGTH(values); row++) {
            size_t index = 0;
            values[distinct_count] = get_number(sniffer, row, columns.items[i]);
            if (isnan(values[distinct_count]))
                continue;
            while (values[index] != values[distinct_count])
                index++;
            distinct_count += index == distinct_count;
        }
    }
    return 2 * number_count <= value_count ||
           (is_integer && distinct_count <= MAX_INTEGER_CATEGORIES);
}

static FieldType choose_field_type(const Sniffer *sniffer, const char *variable,
                                   ColumnList columns) {
    const SniffInput *input = sniffer->input;
    const Settings *settings =
        variable ? input->get_variable_settings(input->context, variable) : input->settings;
    if (sniffer->schema->layout == LAYOUT_COUNTS)
        return FIELD_COUNT;
    bool is_categorical = settings->is_analysis_automatic ? hold_categories(sniffer, columns)
                                                          : settings->analysis == ACCORD_KAPPA;
    return is_categorical ? FIELD_CATEGORY : FIELD_NUMBER;
}

/* Gives each field the type of its variable. `variables` numbers them, by field. */
static void assign_field_types(Sniffer *sniffer, const uint32_t *variables, size_t variable_count) {
    Schema *schema = sniffer->schema;
    ColumnList columns = new_column_list(sniffer);
    for (uint32_t variable = 0; variable < variable_count; variable++) {
        const char *name = NULL;
        columns.count = 0;
        for (size_t i = 0; i < schema->field_count; i++) {
            if (variables[i] == variable) {
                append_column(&columns, schema->fields[i].column);
                name = schema->fields[i].keys[KEY_VARIABLE];
            }
        }
        FieldType type = choose_field_type(sniffer, name, columns);
        for (size_t i = 0; i < schema->field_count; i++)
            schema->fields[i].type = variables[i] == variable ? type : schema->fields[i].type;
    }
}

static bool build_fields(Sniffer *sniffer) {
    Schema *schema = sniffer->schema;
    size_t count = sniffer->fields.count;
    uint32_t *variables = NEW(&sniffer->arena, uint32_t, count);
    schema->fields = NEW(get_output_arena(sniffer), ValueField, count);
    if (!variables || !schema->fields)
        return set_memory_error(sniffer->diagnostic);
    Dictionary names = {0};
    for (; schema->field_count < count; schema->field_count++) {
        size_t column = sniffer->fields.items[schema->field_count];
        ValueField *field = &schema->fields[schema->field_count];
        *field = (ValueField){.column = column,
                              .name = copy_heading(sniffer, column),
                              .location = get_column_location(sniffer, column)};
        get_field_keys(sniffer, column, field->keys);
        const char *name = field->keys[KEY_VARIABLE];
        variables[schema->field_count] = dictionary_add(&names, make_span(name ? name : ""));
        sniffer->arena.failed |= variables[schema->field_count] == NO_ID;
    }
    size_t variable_count = dictionary_count(&names);
    dictionary_free(&names);
    if (variable_count > MAX_VARIABLES)
        return SET_INPUT_ERROR(sniffer->diagnostic, CODE_LIMIT_EXCEEDED, NO_LOCATION,
                               N_("The columns hold more than {1} variables, the limit. Choose "
                                  "fewer with {--columns} or {--value}."),
                               COUNT_ARGUMENT(MAX_VARIABLES));
    assign_field_types(sniffer, variables, variable_count);
    return true;
}

/* One format serves all the fields of numbers: a source has one decimal separator. */
static bool assign_number_formats(Sniffer *sniffer) {
    Schema *schema = sniffer->schema;
    ColumnList columns = new_column_list(sniffer);
    NumberFormat format;
    for (size_t i = 0; i < schema->field_count; i++)
        if (schema->fields[i].type != FIELD_CATEGORY ||
            (sniffer->settings->is_analysis_automatic && has_key_column(sniffer, KEY_VARIABLE)))
            append_column(&columns, schema->fields[i].column);
    if (!detect_number_format(sniffer, columns, get_row_count(sniffer),
                              schema->layout == LAYOUT_COUNTS, &format))
        return false;
    for (size_t i = 0; i < schema->field_count; i++)
        schema->fields[i].format = format;
    return schema->count_column == NO_COLUMN ||
           detect_number_format(sniffer, ONE_COLUMN(schema->count_column), get_row_count(sniffer),
                                true, &schema->count_format);
}

/* Moves `list` to the output arena, and stores its headings in `names` unless that is NULL. */
static void export_columns(const Sniffer *sniffer, ColumnList *list, StringList *names) {
    size_t *items = NEW(get_output_arena(sniffer), size_t, list->count + 1);
    const char **headings = NEW(get_output_arena(sniffer), const char *, list->count + 1);
    list->count = items && headings ? list->count : 0;
    for (size_t i = 0; i < list->count; i++) {
        const char *heading = names ? copy_heading(sniffer, list->items[i]) : NULL;
        items[i] = list->items[i];
        headings[i] = heading ? heading : "";
    }
    list->items = items;
    if (names)
        *names = (StringList){headings, list->count};
}

static void set_row_widths(Sniffer *sniffer) {
    Schema *schema = sniffer->schema;
    bool is_long = schema->layout == LAYOUT_LONG;
    schema->column_count = sniffer->width;
    for (size_t column = 0; column < sniffer->width; column++) {
        Role role = sniffer->roles[column];
        /* Between spaces, a cell that is left out could be any of them. */
        if (sniffer->input->is_spaced || (role != ROLE_UNUSED && role != ROLE_SUMMARY &&
                                          role != ROLE_EMPTY && (role != ROLE_ID || is_long)))
            schema->min_cell_count = column + 1;
    }
    schema->blank_columns = new_column_list(sniffer);
    bool are_watched = !sniffer->input->is_complete && !sniffer->are_fields_given && !is_long;
    for (size_t column = 0, next = 0; are_watched && column < sniffer->width; column++) {
        if (next < sniffer->columns.count && column == sniffer->columns.items[next])
            next++;
        else if (!sniffer->roles[column] && !sniffer->is_reserved[column])
            append_column(&schema->blank_columns, column);
    }
}

bool build_schema(Sniffer *sniffer) {
    Schema *schema = sniffer->schema;
    if (sniffer->fields.count > 1 && has_key_column(sniffer, KEY_VARIABLE) && !sniffer->pattern &&
        (sniffer->is_one_rater || schema->layout == LAYOUT_LONG))
        return SET_INPUT_ERROR(sniffer->diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
                               N_("With {--variable}, one column holds the ratings. Name it with "
                                  "{--value}."));
    if (!build_fields(sniffer) || !assign_number_formats(sniffer))
        return false;
    set_row_widths(sniffer);
    schema->first_row = sniffer->first_row;
    schema->may_name_summary = may_name_summary;
    size_t side = sniffer->columns.items[0];
    /* Among words, "average" is a rating; a summary there is one of the last rows. */
    bool has_words = sniffer->roles[side] != ROLE_ID && is_text_column(&sniffer->stats[side]);
    if (schema->layout != LAYOUT_LONG && !has_words)
        schema->label_column = side;
    for (size_t key = 0; key < KEY_COUNT; key++)
        export_columns(sniffer, &schema->key_columns[key], key ? NULL : &schema->subject_names);
    export_columns(sniffer, &schema->kept_columns, &schema->kept_names);
    export_columns(sniffer, &schema->blank_columns, NULL);
    return true;
}

/* Puts the pattern in effect first among those of the summary. */
static void list_pattern_in_effect(const Sniffer *sniffer) {
    StringList *patterns = &sniffer->summary->patterns;
    if (!sniffer->pattern || patterns->count)
        return;
    patterns->items = NEW(get_output_arena(sniffer), const char *, 1);
    if (patterns->items)
        patterns->items[patterns->count++] =
            arena_copy(get_output_arena(sniffer), make_span(sniffer->pattern_text));
}

void write_source_summary(Sniffer *sniffer) {
    Arena *arena = get_output_arena(sniffer);
    SourceSummary *summary = sniffer->summary;
    size_t count = sniffer->columns.count;
    summary->layout = sniffer->schema->layout;
    summary->has_header = sniffer->has_header;
    summary->columns = NEW(arena, Column, count + 1);
    summary->preview = NEW(arena, const char *, (count * MAX_PREVIEW_ROWS + 1));
    if (!summary->columns || !summary->preview)
        return;
    list_pattern_in_effect(sniffer);
    summary->column_count = count;
    for (size_t i = 0; i < count; i++) {
        size_t column = sniffer->columns.items[i];
        Role role = sniffer->roles[column];
        summary->columns[i] = (Column){copy_heading(sniffer, column), column + 1, role, {0}};
        if (sniffer->pattern && (role == ROLE_RATER || role == ROLE_VALUE))
            get_field_keys(sniffer, column, summary->columns[i].keys);
    }
    for (size_t row = sniffer->first_row;
         count && row < get_row_count(sniffer) && summary->preview_row_count < MAX_PREVIEW_ROWS;
         row++) {
        for (size_t i = 0; i < count; i++)
            summary->preview[summary->preview_row_count * count + i] =
                arena_copy(arena, make_span(TEXT_ARGUMENT(get_cell_text(
                                      sniffer->sample, row, sniffer->columns.items[i]))));
        summary->preview_lines[summary->preview_row_count++] =
            get_sample_row(sniffer->sample, row)->line;
    }
}
