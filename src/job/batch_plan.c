/* From the Schema of a source to its BatchPlan: the fields by variable, their types and their keys,
 * and whether the job can stream. */
#include "job/source.h"

typedef struct {
    accord_job *job;
    const SourceDeclarations *declarations;
    const Schema *schema;
    BatchPlan *plan;
} Planner;

static bool has_key(const Schema *schema, KeyKind kind) {
    for (size_t i = 0; i < schema->field_count; i++)
        if (schema->fields[i].keys[kind])
            return true;
    return schema->key_columns[kind].count;
}

/* Counts `column` among those that a row needs, and refuses it if it cannot be read. */
static bool use_column(const Planner *planner, size_t column) {
    BatchPlan *plan = planner->plan;
    const SizeVector *unreadable = &planner->declarations->unreadable_columns;
    if (column != NO_COLUMN && column >= plan->min_cell_count)
        plan->min_cell_count = column + 1;
    for (size_t i = 0; i < unreadable->count; i++)
        if (unreadable->items[i] == column)
            return SET_INPUT_ERROR(&planner->job->diagnostic, CODE_UNSUPPORTED_FORMAT, NO_LOCATION,
                                   N_("Column “{1}” holds lists or nested values. Convert it to "
                                      "text or numbers, or give the roles to other columns."),
                                   format_column_reference(plan, column).text);
    return true;
}

static bool use_columns(const Planner *planner) {
    const Schema *schema = planner->schema;
    bool is_usable = use_column(planner, schema->count_column);
    for (size_t i = 0; i < schema->field_count; i++)
        is_usable = is_usable && use_column(planner, schema->fields[i].column);
    for (size_t i = 0; i < schema->filter_count; i++)
        is_usable = is_usable && use_column(planner, schema->filters[i].column);
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++)
        for (size_t i = 0; i < schema->key_columns[kind].count; i++)
            is_usable = is_usable && use_column(planner, schema->key_columns[kind].items[i]);
    return is_usable;
}

static bool compile_filters(const Planner *planner) {
    accord_job *job = planner->job;
    const Schema *schema = planner->schema;
    CompiledFilter *filters = planner->plan->filters =
        NEW(&job->arena, CompiledFilter, schema->filter_count);
    LabelNormalizer normalizer = {.runtime = &job->runtime,
                                  .decimal = job->request.settings.decimal};
    bool is_compiled = filters;
    for (size_t i = 0; is_compiled && i < schema->filter_count; i++) {
        const Condition *condition = schema->filters[i].condition;
        filters[i].column = schema->filters[i].column;
        filters[i].is_negated = condition->is_negated;
        for (size_t item = 0; is_compiled && item < condition->values.count; item++)
            is_compiled = dictionary_add(
                              &filters[i].keys,
                              normalize_label(&normalizer,
                                              make_span(condition->values.items[item]))) != NO_ID &&
                          !normalizer.scratch.failed;
    }
    buffer_free(&normalizer.scratch);
    return is_compiled || set_memory_error(&job->diagnostic);
}

/* Puts each field in the group of its variable, which is created if it is new. */
static bool group_fields(const Planner *planner) {
    accord_job *job = planner->job;
    const Schema *schema = planner->schema;
    BatchPlan *plan = planner->plan;
    plan->groups = NEW(&job->arena, FieldGroup, schema->field_count + 1);
    size_t *group_indices = NEW(&job->arena, size_t, schema->field_count + 1);
    size_t *storage = NEW(&job->arena, size_t, 2 * schema->field_count);
    if (job->arena.failed)
        return set_memory_error(&job->diagnostic);
    for (size_t i = 0; i < schema->field_count || !plan->group_count; i++) {
        Variable *variable = NULL;
        if (!schema->key_columns[KEY_VARIABLE].count &&
            !(variable = table_get_variable(
                  &job->table, schema->field_count ? schema->fields[i].keys[KEY_VARIABLE] : NULL,
                  &job->diagnostic)))
            return false;
        size_t index = plan->group_count;
        while (index && plan->groups[index - 1].variable != variable)
            index--;
        group_indices[i] = index ? index - 1 : plan->group_count++;
        plan->groups[group_indices[i]].variable = variable;
        plan->groups[group_indices[i]].field_count += i < schema->field_count;
    }
    for (FieldGroup *group = plan->groups; group < plan->groups + plan->group_count; group++) {
        group->fields = storage;
        group->columns = storage + group->field_count;
        storage += 2 * group->field_count;
        group->field_count = 0;
    }
    for (size_t i = 0; i < schema->field_count; i++) {
        FieldGroup *group = &plan->groups[group_indices[i]];
        group->fields[group->field_count] = i;
        group->columns[group->field_count++] = schema->fields[i].column;
    }
    return true;
}

static bool declare_levels(const Planner *planner, const FieldGroup *group) {
    const SourceDeclarations *declarations = planner->declarations;
    Variable *variable = group->variable;
    for (const OrderedFactor *factor = declarations->factors.items;
         factor < declarations->factors.items + declarations->factors.count; factor++) {
        for (size_t i = 0; variable->settings.analysis == ACCORD_KAPPA && i < group->field_count;
             i++) {
            if (factor->column != group->columns[i])
                continue;
            variable->settings.is_analysis_automatic = false;
            if (!category_set_declare_levels(&variable->categories, factor->levels,
                                             &variable->error))
                return variable->error.status != ACCORD_NO_MEMORY ||
                       set_memory_error(&planner->job->diagnostic);
        }
    }
    return true;
}

/* In a study the sniffer's type gives each variable its analysis, until later values deny it. */
static bool prepare_variables(const Planner *planner) {
    const Schema *schema = planner->schema;
    for (FieldGroup *group = planner->plan->groups;
         group < planner->plan->groups + planner->plan->group_count; group++) {
        Variable *variable = group->variable;
        if (variable && !declare_levels(planner, group))
            return false;
        if (variable && !variable->schema && variable->settings.is_analysis_automatic &&
            group->field_count)
            variable->settings.analysis =
                schema->fields[group->fields[0]].type == FIELD_NUMBER ? ACCORD_ICC : ACCORD_KAPPA;
    }
    return true;
}

static bool can_stream(const Planner *planner) {
    const Settings *settings = planner->plan->settings;
    const Schema *schema = planner->schema;
    bool needs_rows = planner->plan->source || schema->layout == LAYOUT_LONG ||
                      settings->duplicates || settings->pool || settings->multi_label ||
                      schema->key_columns[KEY_VARIABLE].count ||
                      schema->key_columns[KEY_RATER].count ||
                      (has_key(schema, KEY_SUBJECT) && !schema->key_columns[KEY_SUBJECT].count) ||
                      has_key(schema, KEY_REPLICATE) || has_key(schema, KEY_GROUP) ||
                      has_key(schema, KEY_CLUSTER) || schema->has_anonymous_raters;
    for (size_t i = 0; !needs_rows && i < planner->plan->group_count; i++) {
        const Settings *own = &planner->plan->groups[i].variable->settings;
        const Method *method = get_method(own->analysis);
        needs_rows = method->needs_rows && method->needs_rows(own);
    }
    return !needs_rows;
}

static void type_group(const Planner *planner, FieldGroup *group) {
    const Schema *schema = planner->schema;
    const BatchPlan *plan = planner->plan;
    Variable *variable = group->variable;
    group->type = FIELD_TEXT;
    if (!variable)
        return;
    const Settings *settings = &variable->settings;
    if (!variable->schema) {
        const bool is_undecided = settings->is_analysis_automatic && !plan->is_streaming &&
                                  (plan->source || settings->analysis == ACCORD_KAPPA);
        variable->schema = schema;
        variable->type = is_undecided || settings->multi_label ? FIELD_TEXT
                         : settings->analysis != ACCORD_KAPPA  ? FIELD_NUMBER
                         : schema->layout == LAYOUT_COUNTS     ? FIELD_COUNT
                                                               : FIELD_CATEGORY;
    }
    group->type = variable->type;
    group->format = group->field_count ? schema->fields[group->fields[0]].format : group->format;
    group->requires_positive = settings->ratio;
    group->rules = &variable->categories.rules;
}

/* A field that names no rater is one, known by its rank. Any other key that it lacks is empty. */
static bool add_field_keys(const Planner *planner, FieldGroup *group, KeyKind kind) {
    accord_job *job = planner->job;
    const Schema *schema = planner->schema;
    group->key_ids[kind] = NEW(&job->arena, uint32_t, group->field_count);
    if (!group->key_ids[kind])
        return set_memory_error(&job->diagnostic);
    for (size_t i = 0; i < group->field_count && (kind == KEY_RATER || job->table.has_key[kind]);
         i++) {
        const char *name = schema->fields[group->fields[i]].keys[kind];
        ShortText rank = format_count(i + 1);
        if (!table_add_key(&job->table, kind,
                           make_span(name                ? name
                                     : kind == KEY_RATER ? rank.text
                                                         : ""),
                           &group->key_ids[kind][i], &job->diagnostic))
            return false;
    }
    return true;
}

/* Sources are joined by identifier, so all must have the same keys. */
static bool check_keys(const Planner *planner) {
    accord_job *job = planner->job;
    const Schema *schema = planner->schema;
    const Schema *first = job->sources.items[0]->plan.schema;
    const char *source = planner->plan->source;
    bool is_alike =
        !schema->key_columns[KEY_VARIABLE].count == !first->key_columns[KEY_VARIABLE].count &&
        schema->has_anonymous_raters == first->has_anonymous_raters;
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++)
        is_alike &= kind == KEY_RATER || kind == KEY_VARIABLE ||
                    has_key(schema, kind) == has_key(first, kind);
    const char *rater = schema->field_count ? schema->fields->keys[KEY_RATER] : NULL;
    const char *message = NULL;
    if (schema->layout == LAYOUT_TABLE || schema->layout == LAYOUT_COUNTS)
        message = N_("Counts cannot be joined, grouped or listed by subject. Give one rating per "
                     "cell, or analyse these counts alone.");
    else if (!is_alike)
        message = N_("Its columns do not have the same roles as those of the first source. Give "
                     "every source the same layout, and name the subjects with {--id}.");
    else if (!has_key(schema, KEY_SUBJECT) && source && rater && strcmp(rater, source) == 0)
        message = N_("Sources are joined by identifier, never by position. Name the column of the "
                     "subjects with {--id}.");
    else if (schema->count_column != NO_COLUMN && has_key(schema, KEY_SUBJECT))
        message = N_("A row that stands for several subjects cannot have one identifier here. "
                     "Leave out {--id} or {--count}.");
    return !message ||
           SET_INPUT_ERROR(&job->diagnostic, CODE_CONFLICTING_OPTIONS, NO_LOCATION, message);
}

static bool plan_retention(const Planner *planner) {
    const Schema *schema = planner->schema;
    BatchPlan *plan = planner->plan;
    Table *table = &planner->job->table;
    if (!check_keys(planner))
        return false;
    table->has_anonymous_raters = schema->has_anonymous_raters;
    if (planner->job->sources.count == 1) {
        table->directory.kept_names = schema->kept_names;
        table->directory.key_names = schema->subject_names;
    }
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++) {
        table->has_key[kind] = has_key(schema, kind);
        if (schema->key_columns[kind].count && !table->key_plans[kind])
            table->key_plans[kind] = plan;
        for (size_t i = 0;
             kind != KEY_VARIABLE && !schema->key_columns[kind].count && i < plan->group_count; i++)
            if (!add_field_keys(planner, &plan->groups[i], kind))
                return false;
    }
    return true;
}

bool plan_source(SourceReader *reader, const Schema *schema) {
    accord_job *job = reader->job;
    const SniffInput *input = &reader->sniff_input;
    BatchPlan *plan = &reader->source->plan;
    const Planner planner = {job, reader->source->declarations, schema, plan};
    *plan =
        (BatchPlan){.schema = schema,
                    .summary = input->summary,
                    .source = planner.declarations->name,
                    .settings = &job->request.settings,
                    .runtime = &job->runtime,
                    .separator = input->separator,
                    .min_cell_count = schema->min_cell_count,
                    .needs_totals = !input->is_complete && schema->layout != LAYOUT_LONG,
                    .defers_summaries = !input->is_complete && schema->label_column != NO_COLUMN};
    if (!use_columns(&planner) || !compile_filters(&planner) || !group_fields(&planner) ||
        !prepare_variables(&planner))
        return false;
    job->is_streaming = plan->is_streaming = can_stream(&planner);
    for (size_t i = 0; i < plan->group_count; i++)
        type_group(&planner, &plan->groups[i]);
    if (!plan->is_streaming)
        return plan_retention(&planner);
    job->table.directory.key_names = schema->subject_names;
    return stream_start(&job->stream, &job->study, plan);
}
