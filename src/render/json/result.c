/* The JSON report, of one result or of a study. */
#include "i18n/diagnostic_text.h"
#include "options/options.h"
#include "render/formats.h"
#include "render/json/parts.h"

/* The texts of notes and errors are in English, so that JSON is the same in every language. */
typedef struct {
    JsonWriter json;
    Translator english;
    const StudyResult *study;
} Output;

static void write_notes(const Report *report, void *context) {
    JsonWriter *json = context;
    json_begin_array(json, "notes");
    for (size_t i = 0; i < report->items.count; i++) {
        const Item *item = &report->items.items[i];
        if (!item->code)
            continue;
        json_begin_object(json, NULL);
        json_write_string(json, "code", item->code);
        json_write_string(json, "text", item->text);
        json_end(json);
    }
    json_end(json);
}

static void write_error(Output *output, const Diagnostic *error) {
    JsonWriter *json = &output->json;
    json_begin_object(json, "error");
    json_write_string(json, "code", get_code_identifier(error->code));
    json_write_string(json, "message", format_diagnostic(&output->english, error));
    if (error->source)
        json_write_string(json, "source", error->source);
    if (error->location.line)
        json_write_count(json, "line", error->location.line);
    if (error->location.column)
        json_write_count(json, "column", error->location.column);
    json_end(json);
}

static void write_statistics(Output *output, const Result *result) {
    static void (*const writers[])(JsonWriter *,
                                   const Result *) = {[ACCORD_KAPPA] = json_write_kappa,
                                                      [ACCORD_ICC] = json_write_icc,
                                                      [ACCORD_COMPARE] = json_write_compare};
    const Settings *settings = result->settings;
    if (result->error.status) {
        write_error(output, &result->error);
        return;
    }
    (settings->planning ? json_write_plan : writers[settings->analysis])(&output->json, result);
    if (result->cluster_count)
        json_write_count(&output->json, "clusters", result->cluster_count);
}

static void write_result(Output *output, const Result *result) {
    JsonWriter *json = &output->json;
    write_statistics(output, result);
    if (result->error.status || !result->within_rater_count)
        return;
    json_begin_array(json, "within_raters");
    for (size_t i = 0; i < result->within_rater_count; i++) {
        json_begin_object(json, NULL);
        json_write_rater(json, "rater", result->dataset, result->within_raters[i].rater);
        write_statistics(output, &result->within_raters[i]);
        json_end(json);
    }
    json_end(json);
}

static void write_member(Output *output, const char *key, const Result *result) {
    JsonWriter *json = &output->json;
    json_begin_object(json, key);
    json_write_string(json, "analysis", command_names[result->settings->analysis]);
    json_write_string(json, "variable", result->variable);
    json_write_string(json, "group", result->group);
    json_write_number(json, "level", result->settings->level);
    write_result(output, result);
    if (!result->error.status)
        json_write_dataset(json, result);
    visit_report(&output->english, output->study, result, write_notes, json);
    json_end(json);
}

static void write_difference(JsonWriter *json, const Difference *difference) {
    json_begin_estimate(json, NULL, &difference->estimate, WITH_SE | WITH_CALIBRATED | WITH_P,
                        NULL);
    json_write_string(json, "variable", difference->first->variable);
    json_write_string(json, "first", difference->first->group);
    json_write_string(json, "second", difference->second->group);
    json_write_bool(json, "paired", difference->is_paired);
    json_write_bool(json, "significant", difference->is_significant);
    json_end(json);
}

static void write_study(Output *output) {
    JsonWriter *json = &output->json;
    const StudyResult *study = output->study;
    json_begin_array(json, "results");
    for (size_t i = 0; i < study->result_count; i++)
        write_member(output, NULL, &study->results[i]);
    json_end(json);
    if (study->pooled)
        write_member(output, "pooled", study->pooled);
    if (!study->settings->by)
        return;
    json_begin_array(json, "differences");
    for (size_t i = 0; i < study->difference_count; i++)
        write_difference(json, &study->differences[i]);
    json_end(json);
}

void render_json(const StudyResult *study, Buffer *out) {
    const Settings *settings = study->settings;
    Output output = {{.out = out}, {.language = ENGLISH}, study};
    JsonWriter *json = &output.json;
    json_begin_object(json, NULL);
    json_write_string(json, "version", ACCORD_VERSION);
    json_write_string(json, "command", command_names[settings->command]);
    json_write_number(json, "level", settings->level);
    if (study->is_multiple)
        write_study(&output);
    else
        write_result(&output, study->results);
    if (!settings->planning)
        json_write_input(json, study);
    Report report;
    if (build_main_report(&report, &output.english, study))
        write_notes(&report, json);
    else
        out->failed = true;
    json_end(json);
    report_free(&report);
    arena_free(&output.english.arena);
}
