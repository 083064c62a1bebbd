/* The roles that the options state. An option's name is first looked for among the fields of
 * --pattern, which serve as columns. */
#include "sniff/candidate.h"
#include "sniff/column_lists.h"
#include "sniff/column_stats.h"
#include "sniff/roles.h"

static const Role key_roles[KEY_COUNT] = {ROLE_ID,        ROLE_RATER_NAME, ROLE_VARIABLE,
                                          ROLE_REPLICATE, ROLE_GROUP,      ROLE_CLUSTER};

void assign_key_column(Sniffer *sniffer, KeyKind key, size_t column) {
    append_column(&sniffer->schema->key_columns[key], column);
    if (!sniffer->roles[column])
        sniffer->roles[column] = key_roles[key];
}

static bool parse_pattern_option(Sniffer *sniffer) {
    sniffer->pattern_text = sniffer->settings->pattern;
    if (!sniffer->pattern_text)
        return true;
    sniffer->pattern = NEW(&sniffer->arena, HeadingPattern, 1);
    if (!sniffer->pattern)
        return set_memory_error(sniffer->diagnostic);
    if (parse_heading_pattern(sniffer->pattern_text, sniffer->pattern))
        return true;
    sniffer->pattern = NULL;
    return SET_INPUT_ERROR(sniffer->diagnostic, CODE_INVALID_OPTION, NO_LOCATION,
                           N_("{--pattern} cannot be “{1}”. Give up to {2} different fields, each "
                              "in braces, as in {3}."),
                           sniffer->pattern_text, COUNT_ARGUMENT(MAX_PATTERN_FIELDS),
                           "{variable}_{rater}");
}

/* Gives `key` the field of the pattern, or else the column, that `name` refers to. */
static bool resolve_key_option(Sniffer *sniffer, KeyKind key, const char *name) {
    if (!name)
        return true;
    size_t field = find_pattern_field(sniffer->pattern, name);
    size_t column;
    if (field != NO_COLUMN) {
        if (key == KEY_GROUP && sniffer->pattern->key_fields[KEY_REPLICATE] == field)
            sniffer->pattern->key_fields[KEY_REPLICATE] = NO_COLUMN;
        sniffer->pattern->key_fields[key] = field;
        return true;
    }
    if (!resolve_column(sniffer, name, &column))
        return false;
    /* A group or a cluster may be part of the subject's key, as a patient is of a lesion's. */
    bool may_overlap = key >= KEY_GROUP && sniffer->roles[column] == ROLE_ID;
    if ((sniffer->roles[column] && !may_overlap) || has_key_field(sniffer, key))
        return SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
            sniffer->roles[column]
                ? N_("The column “{1}” is chosen twice. Give it one role.")
                : N_("The column “{1}” and a field of {--pattern} have the same role. Keep one."),
            name);
    assign_key_column(sniffer, key, column);
    return true;
}

static bool resolve_keys(Sniffer *sniffer) {
    const Settings *settings = sniffer->settings;
    Schema *schema = sniffer->schema;
    schema->has_anonymous_raters = settings->rater && strcmp(settings->rater, "none") == 0;
    const char *const names[KEY_COUNT] = {NULL,
                                          schema->has_anonymous_raters ? NULL : settings->rater,
                                          settings->variable,
                                          settings->replicate,
                                          settings->by,
                                          settings->cluster};
    if (settings->id.count == 1 && sniffer->pattern
            ? !resolve_key_option(sniffer, KEY_SUBJECT, settings->id.items[0])
            : !resolve_column_list(sniffer, settings->id, ROLE_ID,
                                   &schema->key_columns[KEY_SUBJECT]))
        return false;
    for (KeyKind key = 0; key < KEY_COUNT; key++)
        if (!resolve_key_option(sniffer, key, names[key]))
            return false;
    return true;
}

static bool resolve_count_column(Sniffer *sniffer) {
    size_t column = sniffer->input->weight_column;
    const char *name = sniffer->settings->count;
    ColumnList list = new_column_list(sniffer);
    if (name && !resolve_column_list(sniffer, (StringList){&name, 1}, ROLE_COUNT, &list))
        return false;
    if (list.count || (column < sniffer->width && !sniffer->roles[column])) {
        sniffer->schema->count_column = list.count ? list.items[0] : column;
        sniffer->roles[sniffer->schema->count_column] = ROLE_COUNT;
    }
    return true;
}

static bool resolve_filters(Sniffer *sniffer) {
    Schema *schema = sniffer->schema;
    size_t count = 0;
    for (const Condition *condition = sniffer->settings->where; condition;
         condition = condition->next)
        count++;
    schema->filters = NEW(&sniffer->input->input->arena, RowFilter, count + 1);
    if (!schema->filters)
        return set_memory_error(sniffer->diagnostic);
    for (const Condition *condition = sniffer->settings->where; condition;
         condition = condition->next) {
        size_t column;
        if (find_pattern_field(sniffer->pattern, condition->column) != NO_COLUMN)
            continue;
        if (!resolve_column(sniffer, condition->column, &column))
            return false;
        schema->filters[schema->filter_count++] = (RowFilter){column, condition};
    }
    return true;
}

/* Whether `text` is among the values of `condition`, or not among them if it is negated. */
static bool satisfies_condition(Sniffer *sniffer, const Condition *condition, Span text) {
    LabelNormalizer *normalizer = &sniffer->sample->labels.normalizer;
    Buffer key = {0};
    Span normalized = normalize_label(normalizer, text);
    buffer_append(&key, normalized.text, normalized.length);
    bool is_listed = false;
    for (size_t i = 0; i < condition->values.count && !is_listed; i++)
        is_listed = span_equals(view_buffer(&key),
                                normalize_label(normalizer, make_span(condition->values.items[i])));
    sniffer->arena.failed |= key.failed;
    buffer_free(&key);
    return is_listed != condition->is_negated;
}

void ignore_filtered_rows(Sniffer *sniffer) {
    const Schema *schema = sniffer->schema;
    const SampleTable *sample = sniffer->sample;
    for (size_t i = 0; i < schema->filter_count; i++) {
        RowFilter filter = schema->filters[i];
        uint32_t *verdicts = clear_label_scratch(sniffer); /* 1 + whether the label passes */
        for (size_t row = sniffer->first_row; row < sample->rows.count; row++) {
            uint32_t *verdict = &verdicts[get_token(sample, row, filter.column)->label];
            if (!*verdict)
                *verdict = 1 + satisfies_condition(sniffer, filter.condition,
                                                   get_cell_text(sample, row, filter.column));
            get_sample_row(sample, row)->is_ignored |= *verdict == 1;
        }
    }
}

/* Leaves out of the evidence the rows that --where drops, unless too few would remain. */
static void apply_filters(Sniffer *sniffer) {
    ignore_filtered_rows(sniffer);
    compute_column_stats(sniffer);
    if (sniffer->data_row_count >= 2)
        return;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++)
        get_sample_row(sniffer->sample, row)->is_ignored = false;
    compute_column_stats(sniffer);
}

static bool passes_field_filters(Sniffer *sniffer, const Span *values) {
    for (const Condition *condition = sniffer->settings->where; condition;
         condition = condition->next) {
        size_t field = find_pattern_field(sniffer->pattern, condition->column);
        if (field != NO_COLUMN && !satisfies_condition(sniffer, condition, values[field]))
            return false;
    }
    return true;
}

/* Refuses a field of the pattern that has no role and takes several values. */
static bool check_field_role(Sniffer *sniffer, size_t field) {
    const HeadingPattern *pattern = sniffer->pattern;
    Span values[2][MAX_PATTERN_FIELDS];
    for (size_t key = 0; key < KEY_COUNT; key++)
        if (pattern->key_fields[key] == field)
            return true;
    for (size_t i = 0; i < sniffer->fields.count; i++) {
        match_heading(pattern, get_heading(sniffer, sniffer->fields.items[i]), values[i > 0]);
        if (!i || span_equals(values[0][field], values[1][field]))
            continue;
        Buffer condition = {0};
        const char *name = arena_copy(&sniffer->arena, pattern->names[field]);
        (void)SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_MISSING_OPTION, NO_LOCATION,
            N_("The field “{1}” of {--pattern} takes several values, such as “{2}” and “{3}”. "
               "Give it to {--by} or {--replicate}, or choose one with {--where}."),
            name, TEXT_ARGUMENT(values[0][field]), TEXT_ARGUMENT(values[1][field]));
        buffer_printf(&condition, "%s=%.*s", name, (int)values[0][field].length,
                      values[0][field].text);
        ADD_REMEDY(sniffer->diagnostic, {"by", name});
        ADD_REMEDY(sniffer->diagnostic, {"replicate", name});
        ADD_REMEDY(sniffer->diagnostic, {"where", arena_take_buffer(&sniffer->arena, &condition)});
        return false;
    }
    return true;
}

bool select_pattern_fields(Sniffer *sniffer, ColumnList columns) {
    bool is_wide = has_key_field(sniffer, KEY_RATER) ||
                   (sniffer->schema->layout != LAYOUT_LONG && !sniffer->is_one_rater);
    sniffer->fields = new_column_list(sniffer);
    sniffer->are_fields_given = true;
    for (size_t i = 0; i < columns.count; i++) {
        Span values[MAX_PATTERN_FIELDS];
        size_t column = columns.items[i];
        sniffer->roles[column] = ROLE_UNUSED;
        if (match_heading(sniffer->pattern, get_heading(sniffer, column), values) &&
            passes_field_filters(sniffer, values))
            append_field(sniffer, column, is_wide ? ROLE_RATER : ROLE_VALUE);
    }
    for (size_t field = 0; field < sniffer->pattern->field_count; field++)
        if (!check_field_role(sniffer, field))
            return false;
    return sniffer->fields.count ||
           SET_INPUT_ERROR(sniffer->diagnostic, CODE_UNKNOWN_COLUMN, NO_LOCATION,
                           sniffer->settings->where
                               ? N_("No heading fits both the {--pattern} “{1}” and {--where}. The "
                                    "columns are: {2}.")
                               : N_("No heading fits the {--pattern} “{1}”. The columns are: {2}."),
                           sniffer->pattern_text, describe_columns(sniffer));
}

/* With a row per rating and no other role, --columns gives the subject, the rater and the value. */
static bool lists_long_columns(const Sniffer *sniffer) {
    const Settings *settings = sniffer->settings;
    if (settings->rater || settings->value.count || settings->pattern ||
        settings->columns.count != 3)
        return false;
    return settings->layout == LAYOUT_LONG ||
           (!settings->layout && !settings->count && !settings->id.count &&
            get_heading_hints(make_span(settings->columns.items[1])) & HINT_RATER &&
            get_heading_hints(make_span(settings->columns.items[0])) & HINT_SUBJECT);
}

static bool resolve_fields(Sniffer *sniffer) {
    const Settings *settings = sniffer->settings;
    StringList columns = settings->columns;
    if (lists_long_columns(sniffer)) {
        if ((!settings->id.count && !resolve_key_option(sniffer, KEY_SUBJECT, columns.items[0])) ||
            !resolve_key_option(sniffer, KEY_RATER, columns.items[1]))
            return false;
        columns = (StringList){columns.items + 2, 1};
    } else if (columns.count && settings->layout == LAYOUT_LONG && !settings->rater &&
               !settings->pattern) {
        return SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_AMBIGUOUS_COLUMNS, NO_LOCATION,
            N_("With one rating per row, three columns are used: subject, rater and "
               "value. Name them in that order with {--columns}. The columns are: {1}."),
            describe_columns(sniffer));
    }
    if (columns.count && settings->value.count)
        return SET_INPUT_ERROR(sniffer->diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION,
                               N_("{--columns} and {--value} both name the columns of ratings. "
                                  "Leave one of them out."));
    bool is_long = has_key_column(sniffer, KEY_RATER) || sniffer->schema->has_anonymous_raters;
    Role role = is_long || settings->value.count    ? ROLE_VALUE
                : settings->layout == LAYOUT_COUNTS ? ROLE_CATEGORY
                                                    : ROLE_RATER;
    sniffer->are_fields_given = columns.count || settings->value.count;
    return resolve_column_list(sniffer, columns.count ? columns : settings->value, role,
                               &sniffer->fields);
}

bool assign_explicit_roles(Sniffer *sniffer) {
    Schema *schema = sniffer->schema;
    for (size_t key = 0; key < KEY_COUNT; key++)
        schema->key_columns[key] = new_column_list(sniffer);
    schema->kept_columns = new_column_list(sniffer);
    if (sniffer->arena.failed)
        return set_memory_error(sniffer->diagnostic);
    if (!parse_pattern_option(sniffer) || !resolve_keys(sniffer) ||
        !resolve_count_column(sniffer) || !resolve_filters(sniffer) ||
        !resolve_column_list(sniffer, sniffer->settings->keep, ROLE_UNUSED, &schema->kept_columns))
        return false;
    for (size_t column = 0; column < sniffer->width; column++)
        sniffer->is_reserved[column] = sniffer->roles[column];
    for (size_t i = 0; i < schema->kept_columns.count; i++)
        sniffer->is_reserved[schema->kept_columns.items[i]] = true;
    if (schema->filter_count)
        apply_filters(sniffer);
    return resolve_fields(sniffer);
}
