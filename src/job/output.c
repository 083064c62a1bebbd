/* The calls of the API that give a job's texts. */
#include "job/state.h"

#include "i18n/diagnostic_text.h"
#include "options/settings_file.h"
#include "render/disagreements.h"
#include "render/render.h"

/* Texts from the previous call end here. */
static Translator *reset_translator(accord_job *job) {
    arena_free(&job->translator.arena);
    job->translator =
        (Translator){.language = job->request.settings.language, .form = job->runtime.host.form};
    return &job->translator;
}

/* Gives `settings` the options of `global` that may change after the input. */
static void update_presentation(Settings *settings, const Settings *global) {
    settings->language = global->language;
    settings->steps = global->steps;
    settings->details = global->details;
    settings->figure_width = global->figure_width;
}

static StudyResult view_selected_results(accord_job *job) {
    const Settings *global = &job->request.settings;
    for (size_t i = 0; i < job->table.variables.count; i++)
        update_presentation(&job->table.variables.items[i]->settings, global);
    for (size_t i = 0; i < job->study.derived_settings.count; i++)
        update_presentation(job->study.derived_settings.items[i], global);
    if (job->selected_result == ACCORD_ALL_RESULTS)
        return job->study.result;
    Result *result = &job->study.result.results[job->selected_result];
    return (StudyResult){result->settings, &job->input, result, .result_count = 1};
}

/* Details take longer than all the rest, so they wait for a report that shows them. */
static bool ensure_details(accord_job *job, const StudyResult *study) {
    for (size_t i = 0; i < study->result_count; i++)
        if (!add_result_details(&study->results[i], &job->runtime) || is_interrupted(&job->runtime))
            return set_memory_error(&job->diagnostic);
    return !study->pooled || add_result_details(study->pooled, &job->runtime) ||
           set_memory_error(&job->diagnostic);
}

/* With --disagreements there is always a list, which is empty if no variable has categories. */
static bool render_disagreement_list(accord_job *job, const StudyResult *study, bool is_json,
                                     Translator *translator) {
    if (!job->request.settings.disagreements && !can_list_disagreements(study))
        return false;
    if (is_json)
        render_disagreements_json(study, &job->out);
    else
        render_disagreements(study, translator, &job->out);
    return true;
}

static bool render_results(accord_job *job, const char *format, Translator *translator) {
    if (job->stage != STAGE_RESULTS || job_get_error(job)->status)
        return false;
    const StudyResult study = view_selected_results(job);
    const bool is_json_list = strcmp(format, "disagreements-json") == 0;
    if (is_json_list || strcmp(format, "disagreements") == 0)
        return render_disagreement_list(job, &study, is_json_list, translator);
    return (!needs_details(&study, format) || ensure_details(job, &study)) &&
           render_study(&study, format, translator, &job->out);
}

const char *accord_job_render(accord_job *job, const char *format) {
    Translator *translator = reset_translator(job);
    bool is_rendered = true;
    buffer_free(&job->out);
    if (strcmp(format, "help") == 0)
        render_help(translator, &job->out);
    else if (strcmp(format, "options") == 0)
        render_options(translator, &job->out);
    else if (strcmp(format, "preview") == 0)
        render_preview(&job->input, &job->study.result, &job->out);
    else if (strcmp(format, "settings") == 0)
        write_settings_file(&job->request, &job->out);
    else if (strcmp(format, "error") == 0)
        render_error(job, translator, &job->out);
    else
        is_rendered = render_results(job, format, translator);
    const char *text = is_rendered ? buffer_get_string(&job->out) : NULL;
    if (job->out.failed || translator->arena.failed) {
        set_memory_error(&job->diagnostic);
        text = NULL;
    }
    job_end_call(job);
    return text;
}

const char *format_job_error(const accord_job *job, Translator *translator) {
    const Diagnostic *error = job_get_error(job);
    const Result *result =
        error == &job->diagnostic ? NULL : &job->study.result.results[job->selected_result];
    const char *variable = result ? result->variable : job->failed_variable;
    const char *name = join_texts(translator, variable ? variable : "", ", ",
                                  result && result->group ? result->group : "");
    const char *text = format_diagnostic(translator, error);
    const char *named =
        *name ? FORMAT_MESSAGE(translator, "{1}: {2}", TEXT_ARGUMENT(make_span(name)), text) : text;
    return translator->arena.failed ? format_diagnostic(translator, error) : named;
}

accord_error accord_job_error(accord_job *job) {
    const Diagnostic *error = job_get_error(job);
    if (!error->status)
        return (accord_error){.message = ""};
    return (accord_error){error->status, format_job_error(job, reset_translator(job)),
                          error->location.line, error->location.column,
                          get_diagnostic_option(error)};
}

const char *accord_job_say(accord_job *job, const char *message, const char *first,
                           const char *second) {
    return FORMAT_MESSAGE(reset_translator(job), message, first, second);
}
