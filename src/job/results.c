/* From the end of a job's input to its results. */
#include "job/state.h"

#include "sniff/sniff.h"
#include "table/text_values.h"

static bool apply_checks(void *context, Variable *variable, const VariableProfile *profile,
                         Dataset *dataset) {
    accord_job *job = context;
    const Settings *settings = &variable->settings;
    return request_check_variable(&job->request, variable->name, settings->analysis,
                                  &variable->error) &&
           (!profile->schema || check_variable(profile, &job->input, &variable->error)) &&
           (!settings->matrix || !dataset->categories.count ||
            load_weight_matrix(&job->runtime, settings->matrix, dataset, &variable->error));
}

static bool set_unknown_variable_error(accord_job *job, const char *name) {
    const LabelSet *names = &job->table.keys[KEY_VARIABLE];
    Buffer list = {0};
    for (size_t id = 0; id < label_set_count(names); id++)
        append_list_item(&list, label_set_get_name(names, id));
    const char *known = arena_take_buffer(&job->arena, &list);
    if (job->arena.failed)
        return set_memory_error(&job->diagnostic);
    return SET_INPUT_ERROR(
        &job->diagnostic, CODE_UNKNOWN_VARIABLE, NO_LOCATION,
        *known ? N_("There is no variable “{1}”. Give {--for} a name among these: {2}.")
               : N_("There is no variable “{1}”: the input holds only one. Leave out {--for}."),
        name, known);
}

static bool matches_any_name(const char *pattern, const LabelSet *names) {
    for (size_t id = 0; id < label_set_count(names); id++) {
        Span name = label_set_get_name(names, id);
        if (name.length && matches_wildcard(pattern, name))
            return true;
    }
    return false;
}

/* A misspelt name in --for would leave its options without effect. */
static bool check_scopes(accord_job *job) {
    for (size_t i = 0; i < job->request.entries.count; i++) {
        const StringList *scope = &job->request.entries.items[i].scope.variables;
        for (size_t item = 0; item < scope->count; item++)
            if (!matches_any_name(scope->items[item], &job->table.keys[KEY_VARIABLE]) &&
                !matches_any_name(scope->items[item], &job->table.split_variable_names))
                return set_unknown_variable_error(job, scope->items[item]);
    }
    return true;
}

static bool finish_table(accord_job *job) {
    Table *table = &job->table;
    const char *separator = job->request.settings.multi_label;
    return table_finish_keys(table, &job->diagnostic) &&
           (!separator || split_multi_label(table, separator, &job->diagnostic)) &&
           resolve_text_values(table, &job->diagnostic);
}

/* If no result succeeded, the first error is the job's. */
static bool check_any_result(accord_job *job) {
    StudyResult *study = &job->study.result;
    for (size_t i = 0; i < study->result_count; i++)
        if (!study->results[i].error.status)
            return true;
    if (!study->result_count)
        return SET_INPUT_ERROR(
            &job->diagnostic, CODE_EMPTY_INPUT, NO_LOCATION,
            N_("No rating is left to analyse. Check {--where} and {--columns}."));
    job->failed_variable = job->table.variables.count > 1 ? study->results->variable : NULL;
    move_diagnostic(&job->diagnostic, &study->results->error);
    /* Its other members are unset, which the status still tells a preview. */
    study->results->error.status = ACCORD_REFUSED;
    study->results->error.message = "";
    return false;
}

static void start_study(accord_job *job) {
    job->study.check_variable = apply_checks;
    job->study.context = job;
    job->study.result.settings = &job->request.settings;
    job->study.result.input = &job->input;
}

bool job_compute_results(accord_job *job) {
    const Settings *settings = &job->request.settings;
    Study *study = &job->study;
    start_study(job);
    if (job->input.filtered_row_count && !job->table.rating_count && !job->stream.row_count)
        return check_any_result(job);
    if ((!job->is_streaming && !finish_table(job)) || !check_scopes(job) ||
        !(job->is_streaming ? stream_finish(&job->stream) : study_add_retained(study)) ||
        (settings->pool && !study_add_pooled(study)))
        return false;
    study->result.is_multiple = settings->command == COMMAND_STUDY || study->results.count > 1 ||
                                settings->by || settings->pool || settings->multi_label;
    if (!study->result.is_multiple && study->results.count)
        study->results.items->variable = NULL;
    return study_compute(study) && check_any_result(job);
}

bool job_compute_plan(accord_job *job) {
    const Settings *settings = &job->request.settings;
    Study *study = &job->study;
    start_study(job);
    Dataset *dataset = study_add_dataset(study, LAYOUT_AUTO);
    if (!dataset ||
        !VECTOR_PUSH(study->results,
                     (Result){.settings = settings, .input = &job->input, .dataset = dataset}))
        return set_memory_error(&job->diagnostic);
    Result *result = study->result.results = study->results.items;
    study->result.result_count = 1;
    if ((settings->analysis != ACCORD_KAPPA || prepare_plan_scale(result)) &&
        (!settings->matrix ||
         load_weight_matrix(&job->runtime, settings->matrix, dataset, &result->error)))
        compute_plan(result);
    return check_any_result(job);
}
