/* How the input was read, for the JSON report and for a form's preview. */
#include "options/options.h"
#include "render/json/parts.h"
#include "render/render.h"
#include "report/names.h"
#include "report/sources.h"

/* null while it is undecided. */
static void write_choice(JsonWriter *json, OptionId option, size_t choice) {
    json_write_string(json, options[option].name, choice ? options[option].choices[choice] : NULL);
}

static void write_column(JsonWriter *json, const Column *column) {
    static const char *const roles[] = {"unused",     "rater", "category", "id",    "count",
                                        "rater_name", "value", "summary",  "empty", "variable",
                                        "replicate",  "group", "cluster"};
    static const char *const keys[KEY_COUNT] = {"subject",   "rater", "variable",
                                                "replicate", "group", "cluster"};
    json_begin_object(json, NULL);
    json_write_count(json, "position", column->position);
    json_write_string(json, "name", column->name);
    json_write_string(json, "role", roles[column->role]);
    for (KeyKind key = 0; key < KEY_COUNT; key++)
        if (column->keys[key])
            json_write_string(json, keys[key], column->keys[key]);
    json_end(json);
}

static void write_schema(JsonWriter *json, const SourceSummary *source) {
    write_choice(json, OPTION_LAYOUT, source->layout);
    write_choice(json, OPTION_SEPARATOR,
                 find_character_choice(separator_characters, source->separator));
    write_choice(json, OPTION_DECIMAL, find_character_choice(decimal_characters, source->decimal));
    json_write_bool(json, "header", source->has_header);
    if (source->sheet && !source->separator)
        json_write_string(json, "sheet", source->sheet);
    json_begin_array(json, "columns");
    for (size_t i = 0; i < source->column_count; i++)
        write_column(json, &source->columns[i]);
    json_end(json);
}

static void write_preview_rows(JsonWriter *json, const SourceSummary *source) {
    json_begin_array(json, "rows");
    for (size_t row = 0; row < source->preview_row_count; row++) {
        json_begin_object(json, NULL);
        json_write_count(json, "line", source->preview_lines[row]);
        json_write_strings(json, "cells", source->preview + row * source->column_count,
                           source->column_count);
        json_end(json);
    }
    json_end(json);
    json_write_strings(json, "patterns", source->patterns.items, source->patterns.count);
}

static void write_sources(JsonWriter *json, const InputSummary *input, bool is_preview) {
    json_begin_array(json, "sources");
    for (size_t i = 0; i < input->sources.count; i++) {
        const SourceSummary *source = &input->sources.items[i];
        json_begin_object(json, NULL);
        json_write_string(json, "name", source->name);
        json_write_bool(json, "json", source->is_json);
        write_schema(json, source);
        if (is_preview)
            write_preview_rows(json, source);
        json_write_count(json, "unmatched", source->unmatched_count);
        json_write_strings(json, "unmatched_identifiers", source->unmatched.items,
                           source->unmatched.count);
        json_end(json);
    }
    json_end(json);
}

static void write_warnings(JsonWriter *json, const Diagnostic *warnings) {
    json_begin_array(json, "warnings");
    for (DiagnosticCode code = 0; code < CODE_COUNT; code++) {
        if (!warnings[code].status)
            continue;
        json_begin_object(json, NULL);
        json_write_string(json, "kind", get_code_identifier(code));
        json_write_string(json, "found", warnings[code].arguments[0]);
        json_end(json);
    }
    json_end(json);
}

/* The merges of `first` and `second`, as one list. Either may be NULL. */
static void write_merges(JsonWriter *json, const MergeList *first, const MergeList *second) {
    const MergeList *lists[] = {first, second};
    json_write_count(json, "spellings_merged",
                     (first ? first->count : 0) + (second ? second->count : 0));
    json_begin_array(json, "merges");
    for (size_t list = 0; list < LENGTH(lists); list++) {
        for (size_t i = 0; lists[list] && i < lists[list]->count && i < MAX_LISTED_MERGES; i++) {
            json_begin_object(json, NULL);
            json_write_string(json, "spelling", lists[list]->items[i].spelling);
            json_write_string(json, "label", lists[list]->items[i].label);
            json_end(json);
        }
    }
    json_end(json);
}

static void write_dataset_keys(JsonWriter *json, const Result *result,
                               const MergeList *key_merges) {
    static const char *const orders[] = {"none", "given", "numeric", "columns"};
    const Dataset *dataset = result->dataset;
    json_write_strings(json, "raters", dataset->raters.items, dataset->raters.count);
    if (result->settings->analysis == ACCORD_KAPPA)
        json_write_string(json, "order", orders[dataset->order]);
    write_merges(json, &dataset->merges, key_merges);
    json_write_number(json, "missing", result->missing_count);
    json_write_count(json, "subjects_left_out", dataset->left_out_count);
}

void json_write_dataset(JsonWriter *json, const Result *result) {
    json_begin_object(json, "input");
    write_dataset_keys(json, result, NULL);
    json_end(json);
}

static const SourceSummary *get_first_source(const InputSummary *input) {
    static const SourceSummary no_source;
    return input->sources.count ? input->sources.items : &no_source;
}

void json_write_input(JsonWriter *json, const StudyResult *study) {
    const InputSummary *input = study->input;
    SourceSummary total = sum_source_counts(input);
    json_begin_object(json, "input");
    write_schema(json, get_first_source(input));
    json_write_bool(json, "transposed", study->settings->transpose);
    if (study->is_multiple)
        write_merges(json, &input->merges, NULL);
    else
        write_dataset_keys(json, study->results, &input->merges);
    json_write_count(json, "title_rows", total.title_row_count);
    json_write_count(json, "summary_rows", total.summary_row_count);
    json_write_count(json, "note_rows", total.note_row_count);
    json_write_count(json, "blank_counts", total.blank_cell_count);
    json_write_count(json, "skipped_lines", input->skipped_line_count);
    json_write_count(json, "filtered_rows", input->filtered_row_count);
    json_write_count(json, "duplicates_dropped", input->duplicate_count);
    write_warnings(json, input->warnings);
    if (input->sources.count > 1)
        write_sources(json, input, false);
    json_end(json);
}

/* `dataset` may be NULL. */
static void write_scale(JsonWriter *json, const Dataset *dataset) {
    StringList categories = dataset ? dataset->categories : (StringList){0};
    json_write_strings(json, "categories", categories.items, categories.count);
    json_write_bool(json, "ordered", dataset && dataset->order != ORDER_NONE);
}

static void write_variables(JsonWriter *json, const StudyResult *study) {
    json_begin_array(json, "variables");
    for (size_t i = 0; i < study->result_count; i++) {
        const Result *result = &study->results[i];
        if (i && is_same_variable(result - 1, result))
            continue;
        json_begin_object(json, NULL);
        json_write_string(json, "name", result->variable);
        json_write_string(json, "analysis",
                          result->settings ? command_names[result->settings->analysis] : NULL);
        write_scale(json, result->dataset);
        json_end(json);
    }
    json_end(json);
}

void render_preview(const InputSummary *input, const StudyResult *study, Buffer *out) {
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL);
    write_schema(&json, get_first_source(input));
    write_preview_rows(&json, get_first_source(input));
    write_scale(&json, study->result_count ? study->results->dataset : NULL);
    write_sources(&json, input, true);
    write_variables(&json, study);
    json_end(&json);
}
