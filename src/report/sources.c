#include "report/sources.h"

#include "base/number.h"
#include "options/options.h"
#include "report/builders.h"

enum { MAX_LISTED_TEXTS = 30 };

static const char *format_choice_label(Translator *translator, OptionId option, size_t choice) {
    return FORMAT_MESSAGE(translator, options[option].choice_labels[choice]);
}

static bool has_role(const SourceSummary *source, Role role) {
    for (size_t i = 0; i < source->column_count; i++)
        if (source->columns[i].role == role)
            return true;
    return false;
}

const char *format_source_layout(Report *report, const SourceSummary *source) {
    Translator *translator = report->translator;
    const Settings *settings = report->settings;
    const char *layout = format_choice_label(translator, OPTION_LAYOUT, source->layout);
    if (source->layout == LAYOUT_WIDE && settings->analysis == ACCORD_COMPARE)
        layout = FORMAT_MESSAGE(translator, "a row per subject, a column per method");
    if (source->layout == LAYOUT_WIDE && has_role(source, ROLE_VALUE) &&
        !has_role(source, ROLE_RATER))
        layout = FORMAT_MESSAGE(translator, "a row per subject, a column per variable");
    if (settings->pattern)
        layout = FORMAT_MESSAGE(translator, "headings split as {1}", settings->pattern);
    const char *text = FORMAT_MESSAGE(translator, "Layout: {1}.", layout);
    if (source->is_json)
        return append_sentence(translator, FORMAT_MESSAGE(translator, "Format: JSON."), text);
    if (source->layout == LAYOUT_TABLE)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "Rater A is in rows and rater B in columns."));
    if (settings->transpose)
        text = append_sentence(translator, text,
                               FORMAT_MESSAGE(translator, "Rows and columns were swapped."));
    text = append_sentence(translator, text,
                           FORMAT_MESSAGE(translator, source->has_header
                                                          ? N_("The first row holds names.")
                                                          : N_("No header.")));
    if (source->separator)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "Separator: {1}.",
                           format_choice_label(
                               translator, OPTION_SEPARATOR,
                               find_character_choice(separator_characters, source->separator))));
    if (source->decimal && source->separator)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(
                translator, "Decimal mark: {1}.",
                format_choice_label(translator, OPTION_DECIMAL,
                                    find_character_choice(decimal_characters, source->decimal))));
    if (settings->encoding && source->separator)
        text = append_sentence(translator, text,
                               FORMAT_MESSAGE(translator, "Encoding: {1}.", settings->encoding));
    if (source->sheet && !source->separator)
        text = append_sentence(translator, text,
                               FORMAT_MESSAGE(translator, "Sheet: {1}.", source->sheet));
    return text;
}

static const char *format_role(Translator *translator, const SourceSummary *source, Role role,
                               const char *message) {
    const char **names = NEW(&translator->arena, const char *, source->column_count);
    size_t count = 0;
    for (size_t i = 0; names && i < source->column_count; i++) {
        const Column *column = &source->columns[i];
        if (column->role == role)
            names[count++] = column->name ? column->name
                                          : FORMAT_MESSAGE(translator, "column {1}",
                                                           COUNT_ARGUMENT(column->position));
    }
    return count ? FORMAT_MESSAGE(translator, message, format_list(translator, names, count)) : "";
}

const char *format_source_columns(Report *report, const SourceSummary *source) {
    static const struct {
        Role role;
        const char *message;
    } roles[] = {
        {ROLE_ID, N_("Subject identifier: {1}.")},
        {ROLE_RATER_NAME, N_("Raters named in: {1}.")},
        {ROLE_VALUE, N_("Values taken from: {1}.")},
        {ROLE_VARIABLE, N_("Variables named in: {1}.")},
        {ROLE_REPLICATE, N_("Replicates named in: {1}.")},
        {ROLE_GROUP, N_("Groups named in: {1}.")},
        {ROLE_CLUSTER, N_("Clusters named in: {1}.")},
        {ROLE_COUNT, N_("Subjects counted by: {1}.")},
        {ROLE_SUMMARY, N_("Set aside as totals or means: {1}.")},
        {ROLE_EMPTY, N_("Set aside as empty: {1}.")},
        {ROLE_UNUSED, N_("Not used: {1}.")},
    };
    Translator *translator = report->translator;
    const char *text = "";
    for (size_t i = 0; i < LENGTH(roles); i++)
        if (source->layout != LAYOUT_TABLE || roles[i].role == ROLE_SUMMARY)
            text = append_sentence(
                translator, text, format_role(translator, source, roles[i].role, roles[i].message));
    return text;
}

const char *format_source_name(Translator *translator, const SourceSummary *source) {
    const char *name = source->name ? source->name : source->sheet;
    return format_printable_name(translator, name ? name : "");
}

void add_text_groups(Report *report, TextGroups *texts, size_t label_count) {
    Translator *translator = report->translator;
    for (size_t i = 0; i < texts->groups.count && i < MAX_LISTED_TEXTS; i++) {
        const TextGroup *group = &texts->groups.items[i];
        const char *labels = group->label_count < label_count
                                 ? format_list(translator, group->labels, group->label_count)
                                 : "";
        report_add_item(report, ITEM_LIST_ITEM, join_texts(translator, labels, " — ", group->text));
    }
    if (texts->groups.count > MAX_LISTED_TEXTS)
        ADD_LIST_ITEM(
            report, "Lines like these that are not shown: {1}.",
            format_number(translator, (double)(texts->groups.count - MAX_LISTED_TEXTS), INTEGER));
    text_groups_free(texts);
}

void describe_sources(Report *report, const InputSummary *input,
                      const char *(*format)(Report *, const SourceSummary *)) {
    TextGroups texts = {.translator = report->translator};
    for (size_t i = 0; i < input->sources.count; i++) {
        const char *text = format(report, &input->sources.items[i]);
        if (*text)
            add_to_text_group(&texts, text,
                              format_source_name(report->translator, &input->sources.items[i]));
    }
    add_text_groups(report, &texts, input->sources.count);
}

SourceSummary sum_source_counts(const InputSummary *input) {
    SourceSummary total = {0};
    for (size_t i = 0; i < input->sources.count; i++) {
        const SourceSummary *source = &input->sources.items[i];
        total.title_row_count += source->title_row_count;
        total.summary_row_count += source->summary_row_count;
        total.note_row_count += source->note_row_count;
        total.blank_cell_count += source->blank_cell_count;
    }
    return total;
}
