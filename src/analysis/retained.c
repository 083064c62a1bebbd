/* The datasets of a variable whose ratings a Table retained: one per group, and for replicates one
 * per rater. */
#include "analysis/study.h"

#include "table/row_selection.h"

/* The ratings of one result. */
typedef struct {
    const char *group;
    Pivot pivot;
} Part;

typedef struct {
    Study *study;
    AnalysisSpec spec;
    const uint32_t *group_ranks; /* by id; NULL without groups */
    StringList group_names;
    Part *parts;
    size_t part_count;
    bool has_overall; /* the first part covers all the groups */
} VariableParts;

static size_t get_min_rater_count(const Study *study, const Settings *settings,
                                  const SubjectRatings *rows) {
    if (settings->complete_only)
        return rows->rater_count;
    bool needs_pairs = settings->analysis == ACCORD_COMPARE ||
                       (settings->analysis == ACCORD_KAPPA && !study->table->has_anonymous_raters &&
                        count_active_raters(rows, 3) == 2);
    return needs_pairs && rows->rater_count > 1 ? 2 : 1;
}

static bool assign_study_units(Study *study, SubjectRatings *rows, bool is_clustered,
                               Arena *arena) {
    const bool needs_units = is_clustered || study->table->has_key[KEY_GROUP];
    rows->unit_count = rows->subject_count;
    return !needs_units || assign_units(rows, study->table, is_clustered, study->slots, arena);
}

bool fill_result(Study *study, Result *result, const Accumulator *accumulator, Pivot *pivot,
                 bool is_clustered) {
    Dataset *dataset = result->dataset;
    SubjectRatings *rows = &pivot->rows;
    dataset->raters = pivot->rater_names;
    if (rows->rater_count < 2)
        return SET_INPUT_ERROR(
            &result->error, CODE_TOO_FEW_RATERS, NO_LOCATION,
            N_("There are fewer than two raters. Check {--rater}, and {--where} if you use it. For "
               "readings by one rater, name their column with {--replicate}."));
    drop_sparse_subjects(rows, get_min_rater_count(study, result->settings, rows));
    if (!assign_study_units(study, rows, is_clustered, &dataset->arena))
        return set_memory_error(&result->error);
    result->cluster_count = is_clustered ? rows->unit_count : 0;
    dataset->rows = rows;
    dataset->directory = &study->table->directory;
    return accumulator->create(dataset, result->settings, &result->error) &&
           accumulator->add_rows(dataset, result->settings, rows, &result->error) &&
           accumulator->close(dataset, pivot->seen_subject_count, NULL, &result->error);
}

/* Readings by one rater are no sample of raters, and have no reference among them. */
static void adapt_to_one_rater(Settings *settings) {
    settings->design = settings->design == DESIGN_INTER ? DESIGN_INTRA : settings->design;
    settings->has_fixed_raters |= !settings->is_model_given;
    settings->reference = (StringList){0};
}

static bool add_within_raters(const VariableParts *parts, Result *result, const Pivot *readings) {
    Study *study = parts->study;
    Arena *arena = &result->dataset->arena;
    Settings *settings = NEW(arena, Settings, 1);
    result->within_raters = NEW(arena, Result, readings->rows.rater_count);
    bool *has_repeats = NEW(arena, bool, readings->rows.rater_count);
    if (arena->failed || !VECTOR_PUSH(study->derived_settings, settings))
        return set_memory_error(&result->error);
    *settings = *result->settings;
    adapt_to_one_rater(settings);
    settings->disagreements = NULL;
    mark_repeating_raters(&readings->rows, has_repeats);
    for (size_t rater = 0; rater < readings->rows.rater_count; rater++) {
        if (!has_repeats[rater])
            continue;
        Result *own = &result->within_raters[result->within_rater_count];
        *own = (Result){.settings = settings,
                        .input = result->input,
                        .variable = result->variable,
                        .group = result->group,
                        .rater = rater,
                        .dataset = study_add_dataset(study, result->dataset->layout)};
        Pivot *pivot = NEW(arena, Pivot, 1);
        if (!own->dataset || !pivot || !select_rater_readings(readings, rater, arena, pivot))
            return set_memory_error(&result->error);
        copy_categories(own->dataset, result->dataset);
        if (!fill_result(study, own, parts->spec.accumulator, pivot,
                         study->table->has_key[KEY_CLUSTER])) {
            move_diagnostic(&result->error, &own->error);
            return false;
        }
        result->within_rater_count++;
    }
    return true;
}

/* One rater's readings stand for raters. Otherwise the tally takes each rater's first. */
static bool fill_replicated_result(const VariableParts *parts, Result *result, Pivot *readings) {
    Study *study = parts->study;
    Arena *arena = &result->dataset->arena;
    const bool is_clustered = study->table->has_key[KEY_CLUSTER];
    const bool has_one_rater = readings->rows.rater_count == 1;
    Pivot *main = NEW(arena, Pivot, 1);
    if (!main || !normalize_replicates(readings, arena) ||
        !(has_one_rater ? select_rater_readings(readings, 0, arena, main)
                        : select_first_replicates(
                              readings, result->settings->analysis == ACCORD_COMPARE, arena, main)))
        return set_memory_error(&result->error);
    main->seen_subject_count = readings->seen_subject_count;
    if (has_one_rater && parts->part_count == 1)
        adapt_to_one_rater(&parts->spec.variable->settings);
    if (!fill_result(study, result, parts->spec.accumulator, main, is_clustered) || has_one_rater)
        return !result->error.status;
    if (!assign_study_units(study, &readings->rows, is_clustered, arena))
        return set_memory_error(&result->error);
    result->dataset->replicate_rows = &readings->rows;
    return result->settings->analysis == ACCORD_COMPARE ||
           add_within_raters(parts, result, readings);
}

static bool add_part(VariableParts *parts, const char *group, const uint32_t *indices,
                     size_t count) {
    Study *study = parts->study;
    Variable *variable = parts->spec.variable;
    Part *part = &parts->parts[parts->part_count++];
    PivotRequest request = {study->table,  &variable->ratings,  indices,
                            count,         &variable->settings, study->slots,
                            &study->arena, &variable->error};
    part->group = group;
    if (!pivot_ratings(&request, &part->pivot))
        return false;
    SubjectRatings *rows = &part->pivot.rows;
    if (!rows->replicates || variable->settings.complete_only ||
        variable->settings.analysis == ACCORD_COMPARE)
        drop_sparse_subjects(rows, get_min_rater_count(study, &variable->settings, rows));
    return true;
}

/* Whether some subject has ratings in two groups. */
static bool has_shared_subjects(const RatingColumns *ratings, uint32_t *slots) {
    bool is_shared = false;
    for (size_t i = 0; i < ratings->subjects.count; i++) {
        uint32_t *slot = &slots[ratings->subjects.items[i]];
        is_shared |= *slot && *slot != ratings->groups.items[i] + 1;
        *slot = ratings->groups.items[i] + 1;
    }
    for (size_t i = 0; i < ratings->subjects.count; i++)
        slots[ratings->subjects.items[i]] = 0;
    return is_shared;
}

static bool pivot_parts(VariableParts *parts, Arena *scratch) {
    Variable *variable = parts->spec.variable;
    const RatingColumns *ratings = &variable->ratings;
    const size_t group_count = parts->group_names.count;
    uint32_t *ends = NEW(scratch, uint32_t, group_count + 1);
    uint32_t *indices = NEW(scratch, uint32_t, ratings->groups.count);
    if (!ends || !indices)
        return set_memory_error(&variable->error);
    for (size_t i = 0; i < ratings->groups.count; i++)
        ends[parts->group_ranks[ratings->groups.items[i]] + 1]++;
    size_t part_count = 1;
    for (size_t rank = 0; rank < group_count; rank++) {
        part_count += ends[rank + 1] > 0;
        ends[rank + 1] += ends[rank];
    }
    for (uint32_t i = 0; i < ratings->groups.count; i++)
        indices[ends[parts->group_ranks[ratings->groups.items[i]]]++] = i;

    parts->parts = NEW(&parts->study->arena, Part, part_count);
    parts->has_overall =
        !ratings->groups.count || !has_shared_subjects(ratings, parts->study->slots);
    if (!parts->parts)
        return set_memory_error(&variable->error);
    if (parts->has_overall && !add_part(parts, NULL, NULL, ratings->entries.count))
        return false;
    for (size_t rank = 0, start = 0; rank < group_count; start = ends[rank++])
        if (ends[rank] > start &&
            !add_part(parts, parts->group_names.items[rank], indices + start, ends[rank] - start))
            return false;
    return true;
}

/* Counts each rating once, and returns how many the subjects lack. */
static double count_ratings(const VariableParts *parts) {
    Variable *variable = parts->spec.variable;
    Category *categories = variable->categories.categories.items;
    double missing_count = 0;
    for (size_t i = 0; i < (parts->has_overall ? 1 : parts->part_count); i++) {
        const Pivot *pivot = &parts->parts[i].pivot;
        const size_t count = pivot->rows.bounds[pivot->rows.subject_count];
        uint32_t counts[1 << CATEGORY_BITS] = {0};
        for (size_t index = 0; variable->type == FIELD_CATEGORY && index < count; index++)
            counts[get_entry_category(pivot->rows.entries[index])]++;
        for (size_t category = 0; category < variable->categories.categories.count; category++)
            categories[category].rating_count += counts[category];
        missing_count += (double)pivot->missing_count;
        parts->study->table->input->duplicate_count += pivot->duplicate_count;
    }
    return missing_count;
}

static void renumber_categories(SubjectRatings *rows, const Scale *scale) {
    size_t unmoved_count = 0;
    while (unmoved_count < scale->names.count &&
           scale->categories[unmoved_count].label == unmoved_count &&
           scale->indices[unmoved_count] == unmoved_count)
        unmoved_count++;
    for (size_t i = 0, count = rows->bounds[rows->subject_count];
         unmoved_count < scale->names.count && i < count; i++)
        rows->entries[i] = make_entry(get_entry_rater(rows->entries[i]),
                                      scale->indices[get_entry_category(rows->entries[i])]);
}

static bool add_variable(VariableParts *parts) {
    Study *study = parts->study;
    Variable *variable = parts->spec.variable;
    Dataset *model =
        study_add_dataset(study, variable->schema ? variable->schema->layout : LAYOUT_LONG);
    Arena scratch = {0};
    Scale scale = {0};
    bool is_settled = model && !variable->error.status && pivot_parts(parts, &scratch) &&
                      study_settle_variable(study, variable, count_ratings(parts), &scale, model);
    arena_free(&scratch);
    rating_columns_free(&variable->ratings);
    if (!is_settled)
        return study_add_failure(study, variable, model);
    for (Part *part = parts->parts; part < parts->parts + parts->part_count; part++) {
        Dataset *dataset = study_add_dataset(study, model->layout);
        Result *result = dataset ? study_add_result(study, variable, part->group, dataset) : NULL;
        if (!result)
            return set_memory_error(study->diagnostic);
        copy_categories(dataset, model);
        renumber_categories(&part->pivot.rows, &scale);
        if (part->pivot.rows.replicates)
            fill_replicated_result(parts, result, &part->pivot);
        else
            fill_result(study, result, parts->spec.accumulator, &part->pivot,
                        study->table->has_key[KEY_CLUSTER]);
        if (result->error.status == ACCORD_NO_MEMORY)
            return set_memory_error(study->diagnostic);
    }
    return !is_interrupted(study->table->runtime) || set_memory_error(study->diagnostic);
}

bool study_add_retained(Study *study) {
    Table *table = study->table;
    StringList group_names = {0};
    const uint32_t *group_ranks =
        sort_keys_naturally(table, KEY_GROUP, &study->arena, &group_names);
    study->slots =
        NEW(&study->arena, uint32_t,
            (size_t)table->directory.keys->count + label_set_count(&table->keys[KEY_CLUSTER]));
    if (!group_ranks || !study->slots)
        return set_memory_error(study->diagnostic);
    for (size_t i = 0; i < table->variables.count; i++) {
        VariableParts parts = {study, make_analysis_spec(table->variables.items[i]), group_ranks,
                               group_names, .parts = NULL};
        if (!add_variable(&parts))
            return false;
    }
    return true;
}
