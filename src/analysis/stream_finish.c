/* The results of a Stream, once its last batch is in. */
#include "analysis/stream.h"

#include "table/value_range.h"
#include "tally/ratings.h"

static uint64_t get_position_line(const Stream *stream, uint32_t position) {
    return position & LINE_POSITION ? position - LINE_POSITION
                                    : line_map_find(&stream->lines, position);
}

static bool check_repeats(Stream *stream) {
    Study *study = stream->study;
    uint32_t positions[2];
    bool is_found = false;
    if (stream->has_index_failed || !repeat_check_find(&stream->repeats, &is_found, positions))
        return set_memory_error(study->diagnostic);
    if (!is_found)
        return true;
    const bool is_named = positions[0] < stream->subject_keys.count;
    const Schema *schema = stream->plan->schema;
    const uint64_t lines[] = {get_position_line(stream, positions[0]),
                              get_position_line(stream, positions[1])};
    (void)SET_INPUT_ERROR(
        study->diagnostic, CODE_REPEATED_SUBJECT,
        locate_in_source(schema,
                         (SourceLocation){lines[1], schema->key_columns[KEY_SUBJECT].items[0] + 1}),
        !is_named ? N_("The subject of line {1} is here again, and would be counted twice. Say "
                       "what its second row is with {--duplicates}.")
        : schema->transposed_lines ? N_("Subject “{1}” is here again, and would be counted twice. "
                                        "Say what its second ratings are with {--duplicates}.")
                                   : N_("Subject “{1}” is also on line {2}, and would be counted "
                                        "twice. Say what its second row is with {--duplicates}."),
        is_named ? TEXT_ARGUMENT(span_list_get(&stream->subject_keys, positions[0]))
                 : COUNT_ARGUMENT(lines[0]),
        COUNT_ARGUMENT(lines[0]));
    if (schema->layout == LAYOUT_WIDE && schema->count_column == NO_COLUMN)
        add_duplicate_remedies(study->diagnostic,
                               stream->variables->spec.variable->settings.analysis, false);
    return resolve_doubt(study->diagnostic, study->table->settings, study->table->input);
}

/* Subjects without an identifier are known by their line. */
static bool complete_subject_keys(Stream *stream) {
    for (size_t row = stream->subject_keys.count; row < stream->row_count; row++)
        if (!span_list_add(&stream->subject_keys,
                           make_span(format_count(line_map_find(&stream->lines, row)).text)))
            return false;
    stream->study->table->directory.keys = &stream->subject_keys;
    return true;
}

static bool build_rows(const Stream *stream, StreamedVariable *streamed, const Scale *scale) {
    Dataset *dataset = streamed->dataset;
    Arena *arena = &dataset->arena;
    const size_t rater_count = dataset->raters.count;
    const size_t min_rating_count = streamed->spec.variable->settings.complete_only
                                        ? rater_count
                                        : ratings_get_min_ratings(dataset->ratings);
    SubjectRatings *rows = NEW(arena, SubjectRatings, 1);
    if (!rows)
        return false;
    *rows = (SubjectRatings){.rater_count = rater_count,
                             .bounds = NEW(arena, uint32_t, (size_t)stream->row_count + 1),
                             .entries = NEW(arena, Entry, streamed->retained.count),
                             .subject_ids = NEW(arena, uint32_t, (size_t)stream->row_count)};
    if (arena->failed)
        return false;
    const uint16_t *category = streamed->retained.items;
    for (uint32_t row = 0; row < stream->row_count; row++) {
        size_t end = rows->bounds[rows->subject_count];
        for (size_t rater = 0; rater < rater_count; rater++, category++)
            if (*category != NO_CATEGORY)
                rows->entries[end++] = make_entry(rater, scale->indices[*category]);
        if (end - rows->bounds[rows->subject_count] >= min_rating_count) {
            rows->subject_ids[rows->subject_count] = row;
            rows->bounds[++rows->subject_count] = (uint32_t)end;
        }
    }
    rows->unit_count = rows->subject_count;
    dataset->rows = rows;
    dataset->directory = &stream->study->table->directory;
    VECTOR_FREE(streamed->retained);
    return true;
}

static Origin get_category_origin(const void *set, size_t index) {
    return ((const CategorySet *)set)->categories.items[index].origin;
}

/* Stores in `values` the number of each category of `set`. Returns false if one is a word. */
static bool get_category_numbers(const CategorySet *set, double *values) {
    for (size_t i = 0; i < set->categories.count; i++)
        if (!get_key_number(dictionary_get_key(&set->labels.keys, i), &values[i]) ||
            !has_supported_magnitude(values[i]))
            return false;
    return true;
}

/* In a study, rows past the sample may show that whole numbers are measurements after all. The
 * tally of their patterns then has all that the ICC needs. */
static bool convert_to_measurements(Stream *stream, StreamedVariable *streamed,
                                    const double *numbers) {
    Variable *variable = streamed->spec.variable;
    const Dataset *counted = streamed->dataset;
    const size_t rater_count = counted->raters.count;
    if (counted->ratings->is_anonymous || variable->settings.ratio) {
        (void)SET_INPUT_ERROR(&variable->error, CODE_UNSUITABLE_METHOD, NO_LOCATION,
                              N_("The first rows look like categories, and later ones like "
                                 "measurements. Say which they are with {--analysis}."));
        ADD_REMEDY(&variable->error, {"analysis", "icc"});
        ADD_REMEDY(&variable->error, {"analysis", "kappa"});
        return false;
    }
    variable->settings.analysis = ACCORD_ICC;
    variable->type = FIELD_NUMBER;
    streamed->spec = make_analysis_spec(variable);
    Dataset *dataset = study_add_dataset(stream->study, LAYOUT_WIDE);
    ValueColumns values = {.numbers.items = NEW(&stream->study->arena, double, rater_count)};
    if (!dataset || !values.numbers.items)
        return set_memory_error(&variable->error);
    streamed->dataset = dataset;
    dataset->raters = counted->raters;
    extend_range(&variable->range, numbers, variable->categories.categories.count,
                 get_category_origin, &variable->categories);
    bool is_added =
        streamed->spec.accumulator->create(dataset, &variable->settings, &variable->error);
    PatternBuffer buffer;
    for (size_t id = 0; is_added && id < ratings_get_pattern_count(counted->ratings); id++) {
        Pattern pattern = ratings_get_pattern(counted->ratings, id, &buffer);
        for (size_t rater = 0; rater < rater_count; rater++)
            values.numbers.items[rater] = NAN;
        for (const Entry *entry = pattern.entries; entry < pattern.entries + pattern.length;
             entry++)
            values.numbers.items[get_entry_rater(*entry)] = numbers[get_entry_category(*entry)];
        variable->range.value_count += (double)pattern.length * (double)pattern.subject_count;
        is_added = streamed->spec.accumulator->add_batch(
            dataset, &(BatchSlice){variable, NULL, &values, 1, &pattern.subject_count},
            &variable->error);
    }
    return is_added;
}

static bool finish_variable(Stream *stream, StreamedVariable *streamed) {
    Variable *variable = streamed->spec.variable;
    CategorySet *set = &variable->categories;
    double numbers[ACCORD_MAX_CATEGORIES];
    if (variable->error.status ||
        (variable->settings.is_analysis_automatic && variable->type == FIELD_CATEGORY &&
         !set->declared_count && get_category_numbers(set, numbers) &&
         suits_measurements(numbers, set->categories.count) &&
         !convert_to_measurements(stream, streamed, numbers)))
        return false;
    Dataset *dataset = streamed->dataset;
    Scale scale = {0};
    if (dataset->ratings)
        dataset->ratings->category_count = set->categories.count;
    if (!streamed->spec.accumulator->close(dataset, stream->subject_count, set->categories.items,
                                           &variable->error))
        return false;
    double missing_count = dataset->ratings
                               ? dataset->missing_count + (double)dataset->left_out_count
                               : (double)stream->row_count * (double)dataset->raters.count -
                                     variable->range.value_count;
    if (!study_settle_variable(stream->study, variable, missing_count, &scale, dataset))
        return false;
    if (!dataset->ratings)
        return true;
    ratings_renumber(dataset->ratings, scale.indices, scale.names.count);
    return !stream->is_retaining ||
           (complete_subject_keys(stream) && build_rows(stream, streamed, &scale)) ||
           set_memory_error(&variable->error);
}

bool stream_finish(Stream *stream) {
    Study *study = stream->study;
    if (!check_repeats(stream))
        return false;
    repeat_check_free(&stream->repeats);

    for (size_t i = 0; i < stream->plan->group_count; i++) {
        StreamedVariable *streamed = &stream->variables[i];
        Variable *variable = streamed->spec.variable;
        if (finish_variable(stream, streamed)
                ? !study_add_result(study, variable, NULL, streamed->dataset)
                : !study_add_failure(study, variable, streamed->dataset))
            return set_memory_error(study->diagnostic);
    }
    return true;
}
