/* A job's error and its remedies as JSON, for hosts that show them in their own way. */
#include "job/state.h"

#include "i18n/diagnostic_text.h"
#include "json/writer.h"

/* A list with a space after each comma, shortened. */
static const char *format_value(Translator *translator, const char *value) {
    Buffer text = {0};
    for (; *value; value++) {
        buffer_append(&text, value, 1);
        buffer_append(&text, " ", *value == ',' && value[1] != ' ');
    }
    return arena_copy(
        &translator->arena,
        make_span(
            truncate_text(make_span(arena_take_buffer(&translator->arena, &text)), 100).text));
}

static const char *describe_change(Translator *translator, const accord_setting *change) {
    const Option *option = &options[find_option(make_span(change->option))];
    const char *label = option->label ? FORMAT_MESSAGE(translator, option->label) : option->name;
    const int choice = change->value ? find_choice(option->choices, make_span(change->value)) : -1;
    if (!change->value)
        label = FORMAT_MESSAGE(translator, "Leave out: {1}", label);
    else if (*change->value)
        label = FORMAT_MESSAGE(translator, "{1}: {2}", label,
                               choice >= 0 && option->choice_labels
                                   ? FORMAT_MESSAGE(translator, option->choice_labels[choice])
                                   : format_value(translator, change->value));
    return change->variable ? FORMAT_TEMPLATE(translator, "{1} ({2})", label,
                                              format_value(translator, change->variable))
                            : label;
}

static const char *describe_remedy(const accord_job *job, const accord_remedy *remedy,
                                   Translator *translator) {
    const char *label = "";
    if (strcmp(remedy->command, command_names[job->request.settings.command]) != 0)
        label =
            strcmp(remedy->command, "study") == 0
                ? FORMAT_MESSAGE(translator, "Analyse every variable")
                : describe_change(translator, &(accord_setting){"analysis", remedy->command, NULL});
    for (size_t i = 0; i < remedy->change_count; i++)
        if (strcmp(remedy->changes[i].option, options[OPTION_ACCEPT].name) != 0)
            label = join_texts(translator, label, " · ",
                               describe_change(translator, &remedy->changes[i]));
    return *label ? label : FORMAT_MESSAGE(translator, "Analyse as written");
}

static void write_settings(JsonWriter *json, const char *key, const accord_setting *settings,
                           size_t count) {
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_begin_object(json, NULL);
        json_write_string(json, "option", settings[i].option);
        json_write_string(json, "value", settings[i].value);
        json_write_string(json, "variable", settings[i].variable);
        json_end(json);
    }
    json_end(json);
}

void render_error(accord_job *job, Translator *translator, Buffer *out) {
    const Diagnostic *error = job_get_error(job);
    JsonWriter json = {.out = out};
    job_find_remedies(job);
    json_begin_object(&json, NULL);
    json_write_string(&json, "code", accord_job_get_error_code(job));
    json_write_string(&json, "message", error->status ? format_job_error(job, translator) : "");
    json_write_string(&json, "source", error->source);
    json_write_count(&json, "line", error->location.line);
    json_write_count(&json, "column", error->location.column);
    json_write_string(&json, "option", error->status ? get_diagnostic_option(error) : NULL);
    json_begin_array(&json, "remedies");
    for (const accord_remedy *remedy = job->remedies; remedy < job->remedies + job->remedy_count;
         remedy++) {
        json_begin_object(&json, NULL);
        json_write_string(&json, "command", remedy->command);
        json_write_string(&json, "label", describe_remedy(job, remedy, translator));
        write_settings(&json, "changes", remedy->changes, remedy->change_count);
        write_settings(&json, "settings", remedy->settings, remedy->setting_count);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}
