/* The table of options, as the command's help and as a form. */
#include "options/options.h"
#include "render/render.h"
#include "render/terminal.h"
#include "json/writer.h"

enum { HELP_INDENT = 30 };

static void put_entry(Buffer *out, const char *term, const char *text) {
    size_t width = 2 + measure_display_width(make_span(term));
    buffer_printf(out, "  %s%s", term, width < HELP_INDENT ? "" : "\n");
    put_spaces(out, width < HELP_INDENT ? HELP_INDENT - width : HELP_INDENT);
    put_wrapped(out, text, HELP_INDENT);
}

static void put_heading(Buffer *out, const char *text) {
    buffer_append_string(out, "\n");
    put_wrapped(out, text, 0);
}

static void put_option(Translator *translator, OptionId id, Buffer *out) {
    const Option *option = &options[id];
    const char *values = "";
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        values = join_texts(translator, values, ", ", option->choices[i]);
    if (id == OPTION_WEIGHTS)
        values = FORMAT_MESSAGE(translator, "{1}, or a file that holds a matrix", values);
    put_entry(out,
              join_texts(translator, join_texts(translator, "--", "", option->name), " ",
                         option->argument ? FORMAT_MESSAGE(translator, option->argument) : ""),
              join_texts(translator, FORMAT_MESSAGE(translator, option->help), " ",
                         *values ? FORMAT_MESSAGE(translator, "Values: {1}.", values) : ""));
}

static void put_usage(Translator *translator, Buffer *out) {
    put_heading(out, FORMAT_MESSAGE(translator, "Usage"));
    accord_command command;
    for (size_t i = 0; accord_command_at(i, &command); i++)
        put_entry(out,
                  FORMAT_TEMPLATE(translator,
                                  command.subcommands ? "accord {1} {2}" : "accord {1} {2}...",
                                  command.name,
                                  command.subcommands ? command.subcommands
                                                      : FORMAT_MESSAGE(translator, "FILE")),
                  FORMAT_MESSAGE(translator, command.help));
    put_heading(
        out,
        FORMAT_MESSAGE(
            translator,
            "FILE is CSV or other delimited text, JSON, JSON Lines, .xlsx, .ods, .sav or .dta; - "
            "is standard input. Several files, such as one per rater, are joined by {--id}."));
    put_heading(out, FORMAT_MESSAGE(translator, "Examples"));
    buffer_append_string(
        out, "  printf '20 5\\n10 15\\n' | accord kappa -\n"
             "  accord kappa grades.xlsx --weights linear --categories I,II,III -o report.html\n"
             "  accord study mri.csv --id patient --pattern '{variable}_{rater}' --by sequence\n"
             "  accord kappa ann.csv ben.csv --id record --disagreements disagreements.csv\n"
             "  accord plan icc --expect 0.8 --raters 3 --width 0.2\n");
}

void render_help(Translator *translator, Buffer *out) {
    static const char *const groups[] = {N_("Analysis"), N_("Roles of the columns"),
                                         N_("Reading the file"), N_("Sample size"), N_("Output")};
    put_wrapped(out, FORMAT_MESSAGE(translator, "Accord measures how well raters agree."), 0);
    put_usage(translator, out);
    for (OptionId id = 0; id < OPTION_TOTAL; id++) {
        if (!id || options[id].group != options[id - 1].group)
            put_heading(out, FORMAT_MESSAGE(translator, groups[options[id].group]));
        if (!(options[id].flags & HOST_ONLY))
            put_option(translator, id, out);
    }
    put_heading(out, FORMAT_MESSAGE(translator,
                                    "Exit status: 0 with a result; 1 for a system failure; 2 "
                                    "for input or usage to correct, or if some variables of a "
                                    "study failed; 3 if an estimate is under {--fail-under}."));
}

static void put_field(Translator *translator, const Option *option, JsonWriter *json) {
    static const char *const groups[] = {"analysis", "roles", "reading", "plan"};
    json_begin_object(json, NULL);
    json_write_string(json, "name", option->name);
    json_write_string(json, "label", FORMAT_MESSAGE(translator, option->label));
    json_write_string(json, "help", FORMAT_MESSAGE(translator, option->help));
    json_write_string(json, "kind",
                      option->choices    ? "choice"
                      : option->argument ? "text"
                                         : "flag");
    json_write_string(json, "group", groups[option->group]);
    json_write_bool(json, "per_variable", option->flags & PER_VARIABLE);
    json_write_bool(json, "repeatable", option->flags & REPEATABLE);
    json_begin_array(json, "commands");
    for (size_t command = 0; command < COMMAND_COUNT; command++)
        if (option->commands >> command & 1)
            json_write_string(json, NULL, command_names[command]);
    json_end(json);
    json_begin_array(json, "choices");
    for (size_t i = 0; option->choices && option->choices[i]; i++) {
        json_begin_object(json, NULL);
        json_write_string(json, "value",
                          strcmp(option->choices[i], "auto") == 0 ? "" : option->choices[i]);
        json_write_string(json, "label", FORMAT_MESSAGE(translator, option->choice_labels[i]));
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

void render_options(Translator *translator, Buffer *out) {
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "options");
    for (OptionId id = 0; options[id].group != GROUP_OUTPUT; id++)
        if (options[id].label)
            put_field(translator, &options[id], &json);
    json_end(&json);
    json_end(&json);
}
