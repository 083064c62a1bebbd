/* One Methods paragraph for a whole study. */
#include "report/study/study.h"

static const char *format_design_sentence(const StudySummary *summary) {
    Translator *translator = summary->translator;
    const Settings *settings = summary->study->settings;
    const char *term = settings->analysis == ACCORD_COMPARE
                           ? FORMAT_MESSAGE(translator, "agreement between methods")
                           : format_design_term(summary->report, summary->settings.design);
    const char *text = FORMAT_MESSAGE(
        translator,
        summary->variable_count > 1 ? N_("{1} was assessed for {4} variables, with {2} and {3}.")
                                    : N_("{1} was assessed with {2} and {3}."),
        capitalize_text(translator, term), format_study_raters(summary),
        format_study_subjects(summary),
        format_number(translator, (double)summary->variable_count, INTEGER));
    if (summary->group_count < 2)
        return text;
    return append_sentence(
        translator, text,
        FORMAT_MESSAGE(translator, "The {1} groups defined by “{2}” were analysed separately.",
                       format_number(translator, (double)summary->group_count, INTEGER),
                       format_printable_name(translator, settings->by)));
}

/* Adds row `index` to the group of its method, whose tag is the row, from 1, that words it most
 * fully. A coefficient's title decides, as only some scales call for the word "unweighted". */
static void add_method(const StudySummary *summary, TextGroups *methods, size_t index) {
    const SummaryRow *row = &summary->rows.items[index];
    TextGroup *group = add_to_text_group(
        methods, is_row_of(row, ACCORD_KAPPA) ? row->summary.title : row->summary.method,
        summary->variable_count > 1 ? row->variable : row->group);
    if (!group->tag ||
        strlen(row->summary.method) > strlen(summary->rows.items[group->tag - 1].summary.method))
        group->tag = index + 1;
}

/* The methods of the results of `analysis`, with their variables, then their distinct sentences
 * that `stated` does not hold yet. */
static const char *format_analysis_methods(const StudySummary *summary, accord_analysis analysis,
                                           TextGroups *stated) {
    Translator *translator = summary->translator;
    TextGroups methods = {.translator = translator};
    size_t first_sentence = stated->groups.count;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const SummaryRow *row = &summary->rows.items[i];
        if (!is_row_of(row, analysis))
            continue;
        add_method(summary, &methods, i);
        for (size_t s = 0; s < MAX_METHOD_SENTENCES; s++)
            if (row->summary.sentences[s])
                add_to_text_group(stated, row->summary.sentences[s], NULL);
    }
    const char *text = "";
    for (size_t i = 0; i < methods.groups.count; i++) {
        const TextGroup *method = &methods.groups.items[i];
        bool is_general = summary->variable_count > 1
                              ? method->label_count == summary->variable_count
                              : methods.groups.count == 1;
        text = append_sentence(translator, text,
                               FORMAT_MESSAGE(translator,
                                              is_general
                                                  ? N_("Agreement was measured with {1}.")
                                                  : N_("For {2}, agreement was measured with {1}."),
                                              summary->rows.items[method->tag - 1].summary.method,
                                              format_group_labels(translator, method)));
    }
    for (size_t i = first_sentence; i < stated->groups.count; i++)
        text = append_sentence(translator, text, stated->groups.items[i].text);
    text_groups_free(&methods);
    return text;
}

static const char *format_band_sources(const StudySummary *summary) {
    Translator *translator = summary->translator;
    TextGroups sources = {.translator = translator};
    for (size_t i = 0; i < summary->rows.count; i++) {
        const BandScale *bands = summary->rows.items[i].summary.bands;
        if (bands)
            add_to_text_group(
                &sources,
                FORMAT_MESSAGE(translator,
                               bands == &koo_li
                                   ? N_("The interval of each ICC was graded according to {1}.")
                                   : N_("Agreement was graded according to {1}."),
                               FORMAT_MESSAGE(translator, bands->source)),
                NULL);
    }
    const char *text = "";
    for (size_t i = 0; i < sources.groups.count; i++)
        text = append_sentence(translator, text, sources.groups.items[i].text);
    text_groups_free(&sources);
    return text;
}

static const char *format_missing_sentence(const StudySummary *summary) {
    for (size_t i = 0; i < summary->rows.count; i++) {
        const Result *result = summary->rows.items[i].result;
        if (result->error.status)
            return "";
        if (result->missing_count > 0 || result->dataset->left_out_count)
            return FORMAT_MESSAGE(summary->translator, "Some values were missing; the table gives "
                                                       "the number of subjects in each analysis.");
    }
    return format_left_out_sentence(summary->translator, 0);
}

const char *format_study_methods(const StudySummary *summary) {
    Translator *translator = summary->translator;
    TextGroups stated = {.translator = translator};
    const char *text = format_design_sentence(summary);
    for (accord_analysis analysis = ACCORD_KAPPA; analysis <= ACCORD_COMPARE; analysis++)
        text =
            append_sentence(translator, text, format_analysis_methods(summary, analysis, &stated));
    text_groups_free(&stated);
    text = append_sentence(translator, text, format_band_sources(summary));
    text = append_sentence(translator, text, format_missing_sentence(summary));
    if (summary->within_rater_rows.count)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           "Raters were compared on their first reading, and each rater's readings "
                           "were compared with one another by the same coefficient."));
    if (summary->pooled_row.result && is_row_defined(&summary->pooled_row))
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           "A pooled coefficient was computed over all the variables, with an "
                           "interval that allows for the several items of each subject."));
    return append_sentence(translator, text, format_difference_methods(summary));
}
