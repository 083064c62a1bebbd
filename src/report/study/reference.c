/* Each rater against the reference, across the variables of a study of categories. */
#include "report/study/study.h"

static const ReferenceResult *get_reference(const SummaryRow *row) {
    static const ReferenceResult no_reference;
    return is_row_of(row, ACCORD_KAPPA) ? &row->result->kappa.reference : &no_reference;
}

/* The first comparison of the study that has one; NULL if there is none. */
static const ReferenceResult *find_reference(const StudySummary *summary) {
    for (size_t i = 0; i < summary->rows.count; i++)
        if (get_reference(&summary->rows.items[i])->comparison_count)
            return get_reference(&summary->rows.items[i]);
    return NULL;
}

bool has_reference(const StudySummary *summary) {
    return find_reference(summary) != NULL;
}

static const char *format_conclusion(Translator *translator,
                                     const ReferenceComparison *comparison) {
    if (comparison->is_different)
        return FORMAT_MESSAGE(translator, comparison->difference.estimate < 0
                                              ? N_("below the panel")
                                              : N_("above the panel"));
    return FORMAT_MESSAGE(translator, isnan(comparison->difference.calibrated_lower)
                                          ? N_("undefined")
                                          : N_("no clear difference"));
}

static Cell make_calibrated_cell(Translator *translator, const accord_estimate *estimate) {
    return make_interval_cell(translator, estimate->calibrated_lower, estimate->calibrated_upper,
                              COEFFICIENT);
}

static void add_comparison_row(const StudySummary *summary, const SummaryRow *row,
                               const ReferenceComparison *comparison, bool has_panel) {
    Translator *translator = summary->translator;
    const accord_estimate *kappa = &comparison->kappa;
    Cell label = make_text_cell(format_result_label(translator, row->result));
    Cell rater = make_text_cell(format_rater_name(translator, row->result, comparison->rater));
    Cell value = make_number_cell(translator, kappa->estimate, COEFFICIENT);
    if (has_panel)
        ADD_ROW(summary->report, label, rater, value,
                make_number_cell(translator, get_reference(row)->panel.estimate, COEFFICIENT),
                make_number_cell(translator, comparison->difference.estimate, COEFFICIENT),
                make_calibrated_cell(translator, &comparison->difference),
                make_text_cell(format_conclusion(translator, comparison)));
    else
        ADD_ROW(summary->report, label, rater, value,
                make_interval_cell(translator, kappa->ci_lower, kappa->ci_upper, COEFFICIENT),
                make_calibrated_cell(translator, kappa),
                make_number_cell(translator, comparison->sensitivity.estimate, COLUMN_PERCENT),
                make_number_cell(translator, comparison->specificity.estimate, COLUMN_PERCENT));
}

void add_reference_table(const StudySummary *summary) {
    Translator *translator = summary->translator;
    Report *report = summary->report;
    if (!has_reference(summary))
        return;
    bool has_panel = find_reference(summary)->rater_count > 1;
    bool has_sensitivity = false;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const ReferenceResult *reference = get_reference(&summary->rows.items[i]);
        has_sensitivity |= reference->comparison_count && reference->positive_category != NO_INDEX;
    }
    const char *const messages[][7] = {
        {N_("Variable"), N_("Rater"), N_("Kappa"), N_("{1} CI"), N_("Calibrated {1} CI"),
         has_sensitivity ? N_("Sensitivity") : NULL, N_("Specificity")},
        {N_("Variable"), N_("Rater"), N_("Kappa"), N_("Panel's kappa"), N_("Difference"),
         N_("Calibrated {1} CI"), N_("Conclusion")}};
    const char *headings[LENGTH(messages[0]) + 1] = {0};
    for (size_t i = 0; i < LENGTH(messages[0]) && messages[has_panel][i]; i++)
        headings[i] = FORMAT_MESSAGE(translator, messages[has_panel][i],
                                     format_number(translator, report->settings->level, LEVEL));
    Item *table = report_begin_table(
        report, FORMAT_MESSAGE(translator, "Each rater against the reference"), headings);
    table->folded_column_count = 1;
    table->label_column_count = 2;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const SummaryRow *row = &summary->rows.items[i];
        for (size_t c = 0; c < get_reference(row)->comparison_count; c++)
            add_comparison_row(summary, row, &get_reference(row)->comparisons[c], has_panel);
    }
}

const char *format_reference_conclusions(const StudySummary *summary) {
    Translator *translator = summary->translator;
    TextGroups conclusions = {.translator = translator};
    size_t tested_count = 0;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const SummaryRow *row = &summary->rows.items[i];
        for (size_t c = 0; c < get_reference(row)->comparison_count; c++) {
            const ReferenceComparison *comparison = &get_reference(row)->comparisons[c];
            tested_count += isnan(comparison->difference.calibrated_lower) ? 0U : 1U;
            if (comparison->is_different)
                add_to_text_group(
                    &conclusions,
                    FORMAT_MESSAGE(translator,
                                   comparison->difference.estimate < 0
                                       ? N_("“{1}” agreed with the panel less than its members did "
                                            "with each other")
                                       : N_("“{1}” agreed with the panel more than its members did "
                                            "with each other"),
                                   format_rater_name(translator, row->result, comparison->rater)),
                    format_result_label(translator, row->result));
        }
    }
    const char *text = "";
    for (size_t i = 0; i < conclusions.groups.count && i < MAX_LISTED_NAMES; i++)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "For {1}, {2}.",
                           format_group_labels(translator, &conclusions.groups.items[i]),
                           conclusions.groups.items[i].text));
    if (tested_count && !conclusions.groups.count)
        text = FORMAT_MESSAGE(
            translator,
            "No rater's agreement with the panel clearly differed from the panel's own.");
    text_groups_free(&conclusions);
    return text;
}
