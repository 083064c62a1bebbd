/* The life of a job: its options, its end, and its errors. */
#include "job/source.h"

#include "options/settings_file.h"

#include <stdlib.h>

static bool poll_host(void *context) {
    accord_job *job = context;
    job->was_interrupted =
        job->was_interrupted ||
        (job->is_host_interrupted && job->is_host_interrupted(job->interrupt_context));
    return job->was_interrupted;
}

bool resolve_variable_settings(void *job, const char *name, Settings *settings,
                               Diagnostic *diagnostic) {
    Request *request = &((accord_job *)job)->request;
    size_t index = 0;
    while (index < request->entries.count &&
           !scope_includes(&request->entries.items[index].scope, name))
        index++;
    *settings = request->settings;
    if (index < request->entries.count &&
        !request_resolve_settings(request, name, settings, diagnostic))
        return false;
    request_infer_analysis(request, name, settings);
    return true;
}

accord_job *accord_job_new(const accord_host *host) {
    accord_job *job = calloc(1, sizeof *job);
    if (!job)
        return NULL;
    job->runtime = (Runtime){host ? *host : (accord_host){0}, poll_host, job};
    request_init(&job->request);
    job->table =
        (Table){&job->runtime, &job->input, &job->request.settings, resolve_variable_settings,
                job,           .arena = {0}};
    table_init(&job->table);
    job->study = (Study){.table = &job->table, .diagnostic = &job->diagnostic};
    job->selected_result = ACCORD_ALL_RESULTS;
    return job;
}

void accord_job_free(accord_job *job) {
    if (!job)
        return;
    reader_free(job->reader);
    stream_free(&job->stream);
    study_release(&job->study);
    table_free(&job->table);
    for (size_t i = 0; i < job->sources.count; i++)
        source_free(job->sources.items[i]);
    VECTOR_FREE(job->sources);
    input_summary_free(&job->input);
    request_free(&job->request);
    clear_diagnostic(&job->diagnostic);
    arena_free(&job->arena);
    arena_free(&job->translator.arena);
    buffer_free(&job->out);
    free(job);
}

accord_status job_end_call(accord_job *job) {
    if (job->was_interrupted && job->diagnostic.code != CODE_INTERRUPTED) {
        clear_diagnostic(&job->diagnostic);
        (void)SET_INPUT_ERROR(&job->diagnostic, CODE_INTERRUPTED, NO_LOCATION,
                              N_("The analysis was interrupted."));
    }
    return job->diagnostic.status;
}

static bool accepts_options(accord_job *job) {
    return !job->diagnostic.status &&
           (job->stage == STAGE_OPTIONS ||
            SET_INPUT_ERROR(&job->diagnostic, CODE_INVALID_CALL, NO_LOCATION,
                            "A job's options come before its input."));
}

accord_status accord_job_command(accord_job *job, const char *command) {
    if (accepts_options(job))
        request_set_command(&job->request, command, &job->diagnostic);
    return job->diagnostic.status;
}

accord_status accord_job_set(accord_job *job, const char *option, const char *value) {
    OptionId id = find_option(make_span(option));
    if (id == OPTION_TOTAL)
        (void)SET_INPUT_ERROR(&job->diagnostic, CODE_UNKNOWN_OPTION, NO_LOCATION,
                              N_("There is no option “{1}”. See accord --help."),
                              TEXT_ARGUMENT(make_span(option)));
    else if (options[id].flags & ANY_TIME || accepts_options(job))
        request_set_option(&job->request, id, value, &job->diagnostic);
    return job->diagnostic.status;
}

const char *accord_job_get(const accord_job *job, const char *option) {
    return request_get_option(&job->request, find_option(make_span(option)), NULL);
}

accord_status accord_job_load_settings(accord_job *job, const char *json, size_t length) {
    if (accepts_options(job))
        load_settings_file(&job->request, (Span){json, length}, &job->diagnostic);
    return job->diagnostic.status;
}

void accord_job_set_interrupt(accord_job *job, bool (*callback)(void *context), void *context) {
    job->is_host_interrupted = callback;
    job->interrupt_context = context;
}

accord_status accord_job_finish(accord_job *job) {
    if (job->diagnostic.status || job->stage == STAGE_RESULTS)
        return job->diagnostic.status;
    if (job->request.settings.planning)
        (void)(request_validate(&job->request, &job->diagnostic) && job_compute_plan(job));
    else
        (void)(job_open_reader(job) && job_end_source(job, false) && job_compute_results(job));
    job->stage = STAGE_RESULTS;
    return job_end_call(job);
}

accord_outcome accord_job_get_outcome(const accord_job *job) {
    const StudyResult *study = &job->study.result;
    const double threshold = job->request.settings.fail_under;
    accord_outcome outcome = ACCORD_OUTCOME_COMPLETE;
    for (size_t i = 0; i < study->result_count + (study->pooled != NULL); i++) {
        const Result *result = i < study->result_count ? &study->results[i] : study->pooled;
        if (result->error.status)
            return ACCORD_OUTCOME_PARTIAL;
        if (!isnan(threshold) && result->settings->analysis != ACCORD_COMPARE &&
            !(result->lead && result->lead->estimate >= threshold))
            outcome = ACCORD_OUTCOME_BELOW_THRESHOLD;
    }
    return outcome;
}

size_t accord_job_count_results(const accord_job *job) {
    return job->diagnostic.status ? 0 : job->study.result.result_count;
}

bool accord_job_select_result(accord_job *job, size_t index) {
    if (index != ACCORD_ALL_RESULTS && index >= accord_job_count_results(job))
        return false;
    job->selected_result = index;
    return true;
}

const Diagnostic *job_get_error(const accord_job *job) {
    return job->diagnostic.status || job->selected_result == ACCORD_ALL_RESULTS
               ? &job->diagnostic
               : &job->study.result.results[job->selected_result].error;
}

const char *accord_job_get_error_code(accord_job *job) {
    const Diagnostic *error = job_get_error(job);
    return error->status ? get_code_identifier(error->code) : NULL;
}

accord_status accord_job_refuse(accord_job *job, const char *code, const char *message,
                                const char *first, const char *second) {
    DiagnosticCode known = find_code(code);
    if (job->diagnostic.status)
        return job->diagnostic.status;
    const char *copy = arena_copy(&job->arena, make_span(message));
    if (job->arena.failed)
        set_memory_error(&job->diagnostic);
    (void)SET_INPUT_ERROR(&job->diagnostic, known == CODE_COUNT ? CODE_INVALID_INPUT : known,
                          NO_LOCATION, copy, first, second);
    job->diagnostic.source = job->reader ? job->reader->source->declarations->name : NULL;
    job->is_refused_by_host = true;
    return job->diagnostic.status;
}

void accord_job_add_remedy(accord_job *job, const char *option, const char *value) {
    if (job->is_refused_by_host && find_option(make_span(option)) != OPTION_TOTAL)
        ADD_REMEDY(&job->diagnostic, {option, value});
    job->remedied = NULL;
}

bool accord_job_get_remedy(accord_job *job, size_t index, accord_remedy *remedy) {
    job_find_remedies(job);
    if (index < job->remedy_count)
        *remedy = job->remedies[index];
    return index < job->remedy_count;
}
