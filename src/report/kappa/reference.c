/* Each rater against the reference: its meaning, tables, figure, steps and paper text. */
#include "report/kappa/kappa.h"

#include <math.h>

enum { MAX_DESCRIBED_RATERS = 6, MAX_PLOTTED_RATERS = 30 };

static const ReferenceResult *get_reference(const Report *report) {
    return &report->result->kappa.reference;
}

static size_t count_comparisons(const Report *report, size_t limit) {
    size_t count = get_reference(report)->comparison_count;
    return count < limit ? count : limit;
}

static const char *format_reference_names(Report *report) {
    const ReferenceResult *reference = get_reference(report);
    const char *names[MAX_LISTED_NAMES];
    for (size_t i = 0; i < reference->rater_count && i < MAX_LISTED_NAMES; i++)
        names[i] = format_rater_name(report->translator, report->result, reference->raters[i]);
    return format_enumeration(report->translator, names, reference->rater_count);
}

static const char *format_kappa(Report *report, const accord_estimate *kappa) {
    return format_cited_estimate(report, kappa, COEFFICIENT,
                                 choose_intervals(report, kappa, &landis_koch));
}

static const char *format_difference(Report *report, const ReferenceComparison *comparison) {
    const accord_estimate *difference = &comparison->difference;
    bool is_conclusion_changed =
        is_significant(report, difference->p_value) != comparison->is_different;
    const char *message = N_("The difference from the panel's own kappa was {1}: the data do not "
                             "show a difference, which does not prove that there is none.");
    if (comparison->is_different)
        message = difference->estimate < 0
                      ? N_("The difference from the panel's own kappa was {1}: this rater agreed "
                           "with the panel less than its members did with each other.")
                      : N_("The difference from the panel's own kappa was {1}: this rater agreed "
                           "with the panel more than its members did with each other.");
    return FORMAT_MESSAGE(
        report->translator, message,
        format_cited_estimate(report, difference, COEFFICIENT,
                              select_intervals(report, difference, is_conclusion_changed)));
}

static const char *format_comparison(Report *report, const ReferenceComparison *comparison) {
    Translator *translator = report->translator;
    const size_t positive = get_reference(report)->positive_category;
    const char *name = format_rater_name(translator, report->result, comparison->rater);
    if (isnan(comparison->kappa.estimate))
        return FORMAT_MESSAGE(translator,
                              "For {1}, kappa against the reference was undefined, because {2}.",
                              name, format_reason_clause(translator, comparison->kappa.reason));
    const char *text = FORMAT_MESSAGE(translator, "For {1}, kappa against the reference was {2}.",
                                      name, format_kappa(report, &comparison->kappa));
    if (!isnan(comparison->difference.estimate))
        text = append_sentence(translator, text, format_difference(report, comparison));
    if (isnan(comparison->sensitivity.estimate) || isnan(comparison->specificity.estimate))
        return text;
    return append_sentence(
        translator, text,
        FORMAT_MESSAGE(
            translator, "With “{1}” as positive, sensitivity was {2} and specificity {3}.",
            format_category_name(translator, report->result, positive),
            format_cited_estimate(report, &comparison->sensitivity, PERCENT, CITE_CLASSICAL),
            format_cited_estimate(report, &comparison->specificity, PERCENT, CITE_CLASSICAL)));
}

static const char *format_panel_sentence(Report *report) {
    const accord_estimate *panel = &get_reference(report)->panel;
    if (isnan(panel->estimate))
        return FORMAT_MESSAGE(report->translator, "The reference was {1}.",
                              format_reference_names(report));
    return FORMAT_MESSAGE(report->translator, "Within the reference panel ({1}), kappa was {2}.",
                          format_reference_names(report), format_kappa(report, panel));
}

static const char *format_table_pointer(Report *report) {
    return FORMAT_MESSAGE(
        report->translator,
        "The table gives the kappa of each of the {1} other raters against the reference.",
        format_number(report->translator, (double)get_reference(report)->comparison_count,
                      INTEGER));
}

void explain_reference(Report *report) {
    const ReferenceResult *reference = get_reference(report);
    if (!reference->rater_count)
        return;
    report_add_item(report, ITEM_PARAGRAPH, format_panel_sentence(report));
    if (reference->comparison_count > MAX_DESCRIBED_RATERS)
        report_add_item(report, ITEM_PARAGRAPH, format_table_pointer(report));
    else
        for (size_t i = 0; i < reference->comparison_count; i++)
            report_add_item(report, ITEM_PARAGRAPH,
                            format_comparison(report, &reference->comparisons[i]));
    if (reference->positive_category != NO_INDEX)
        ADD_NOTE(report, "positive_category",
                 "If the positive category is “{1}”, sensitivity and specificity are exchanged: "
                 "list it last in {--categories}.",
                 format_category_name(report->translator, report->result,
                                      1 - reference->positive_category));
}

const char *format_reference_methods(Report *report) {
    Translator *translator = report->translator;
    const ReferenceResult *reference = get_reference(report);
    if (reference->rater_count > 1)
        return FORMAT_MESSAGE(
            translator,
            "Each other rater was compared with the reference panel by Cohen's kappa, pairing each "
            "rating with every panel rating of the same subject. That kappa was compared with the "
            "panel's own (Conger 1980) by a paired test (Gwet 2016); the conclusion rests on a "
            "MOVER interval (Zou 2007) with an adjustment specific to the software.");
    return FORMAT_MESSAGE(
        translator, reference->positive_category == NO_INDEX
                        ? N_("Each other rater was compared with the reference by Cohen's kappa.")
                        : N_("Each other rater was compared with the reference by Cohen's kappa, "
                             "and by sensitivity and specificity with Wilson (1927) intervals."));
}

const char *format_reference_results(Report *report) {
    const ReferenceResult *reference = get_reference(report);
    if (!reference->rater_count)
        return "";
    const char *text = format_panel_sentence(report);
    if (reference->comparison_count > MAX_DESCRIBED_RATERS)
        return append_sentence(report->translator, text, format_table_pointer(report));
    for (size_t i = 0; i < reference->comparison_count; i++)
        text = append_sentence(report->translator, text,
                               format_comparison(report, &reference->comparisons[i]));
    return text;
}

static Cell make_classical_cell(Report *report, const accord_estimate *estimate, Format format) {
    return make_interval_cell(report->translator, estimate->ci_lower, estimate->ci_upper, format);
}

static Cell make_calibrated_cell(Report *report, const accord_estimate *estimate) {
    return make_interval_cell(report->translator, estimate->calibrated_lower,
                              estimate->calibrated_upper, COEFFICIENT);
}

static Cell make_rater_cell(Report *report, const ReferenceComparison *comparison) {
    return make_text_cell(format_rater_name(report->translator, report->result, comparison->rater));
}

static void add_difference_table(Report *report) {
    Translator *translator = report->translator;
    const ReferenceResult *reference = get_reference(report);
    BEGIN_TABLE(report,
                format_weighted_title(
                    report, FORMAT_MESSAGE(
                                translator, "Each rater's kappa minus the panel's own, {1}",
                                format_number(translator, reference->panel.estimate, COEFFICIENT))),
                FORMAT_MESSAGE(translator, "Rater"), FORMAT_MESSAGE(translator, "Difference"),
                format_interval_heading(report), FORMAT_MESSAGE(translator, "Calibrated CI"), "p");
    for (size_t i = 0; i < reference->comparison_count; i++) {
        const accord_estimate *difference = &reference->comparisons[i].difference;
        ADD_ROW(report, make_rater_cell(report, &reference->comparisons[i]),
                make_number_cell(translator, difference->estimate, COEFFICIENT),
                make_classical_cell(report, difference, COEFFICIENT),
                make_calibrated_cell(report, difference),
                make_number_cell(translator, difference->p_value, P_VALUE));
    }
}

static void add_accuracy_table(Report *report) {
    Translator *translator = report->translator;
    const ReferenceResult *reference = get_reference(report);
    BEGIN_TABLE(report,
                FORMAT_MESSAGE(
                    translator, "Accuracy against {1}, with “{2}” as positive",
                    format_reference_names(report),
                    format_category_name(translator, report->result, reference->positive_category)),
                FORMAT_MESSAGE(translator, "Rater"), FORMAT_MESSAGE(translator, "Sensitivity"),
                format_interval_heading(report), FORMAT_MESSAGE(translator, "Specificity"),
                format_interval_heading(report));
    for (size_t i = 0; i < reference->comparison_count; i++) {
        const ReferenceComparison *comparison = &reference->comparisons[i];
        ADD_ROW(report, make_rater_cell(report, comparison),
                make_number_cell(translator, comparison->sensitivity.estimate, COLUMN_PERCENT),
                make_classical_cell(report, &comparison->sensitivity, COLUMN_PERCENT),
                make_number_cell(translator, comparison->specificity.estimate, COLUMN_PERCENT),
                make_classical_cell(report, &comparison->specificity, COLUMN_PERCENT));
    }
}

void add_reference_tables(Report *report) {
    Translator *translator = report->translator;
    const ReferenceResult *reference = get_reference(report);
    if (!reference->rater_count)
        return;
    BEGIN_TABLE(report,
                format_weighted_title(report, FORMAT_MESSAGE(translator, "Each rater against {1}",
                                                             format_reference_names(report))),
                FORMAT_MESSAGE(translator, "Rater"), FORMAT_MESSAGE(translator, "Subjects"),
                FORMAT_MESSAGE(translator, "Agreement"), FORMAT_MESSAGE(translator, "Kappa"),
                format_interval_heading(report), FORMAT_MESSAGE(translator, "Calibrated CI"));
    for (size_t i = 0; i < reference->comparison_count; i++) {
        const ReferenceComparison *comparison = &reference->comparisons[i];
        ADD_ROW(report, make_rater_cell(report, comparison),
                make_number_cell(translator, comparison->subject_count, INTEGER),
                make_number_cell(translator, comparison->agreement, COLUMN_PERCENT),
                make_number_cell(translator, comparison->kappa.estimate, COEFFICIENT),
                make_classical_cell(report, &comparison->kappa, COEFFICIENT),
                make_calibrated_cell(report, &comparison->kappa));
    }
    if (!isnan(reference->panel.estimate))
        add_difference_table(report);
    if (reference->positive_category != NO_INDEX)
        add_accuracy_table(report);
}

void add_reference_figure(Report *report) {
    Translator *translator = report->translator;
    const ReferenceResult *reference = get_reference(report);
    if (!reference->rater_count || reference->comparison_count > MAX_PLOTTED_RATERS)
        return;
    PlottedEstimate rows[MAX_PLOTTED_RATERS + 1] = {
        {FORMAT_MESSAGE(translator, "Within the panel"), &reference->panel}};
    for (size_t i = 0; i < reference->comparison_count; i++)
        rows[i + 1] = (PlottedEstimate){
            format_rater_name(translator, report->result, reference->comparisons[i].rater),
            &reference->comparisons[i].kappa};
    add_banded_figure(report, FORMAT_MESSAGE(translator, "Kappa against the reference"),
                      &landis_koch, rows, reference->comparison_count + 1);
}

static void add_comparison_steps(Report *report, const ReferenceComparison *comparison) {
    Translator *translator = report->translator;
    const char *name = format_rater_name(translator, report->result, comparison->rater);
    const char *kappa = format_number(translator, comparison->kappa.estimate, COEFFICIENT);
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       "{1} against the reference: Cohen's kappa of the table that pairs each "
                       "rating with the reference's, a subject's pairs counting as one.",
                       name),
        FORMAT_TEMPLATE(translator, "κ = [P_o − P_e|1 − P_e] = [{1} − {2}|1 − {2}] = {3}",
                        format_number(translator, comparison->agreement, PRECISE),
                        format_number(translator, comparison->chance_agreement, PRECISE), kappa));
    if (!(comparison->difference.se > 0))
        return;
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       "Its difference from the panel's own kappa. The standard error, {1}, comes "
                       "from the differences between each subject's influences on the two.",
                       format_number(translator, comparison->difference.se, PRECISE)),
        FORMAT_TEMPLATE(
            translator, "{1} − {2} = {3}", kappa,
            format_operand(translator, get_reference(report)->panel.estimate, COEFFICIENT),
            format_number(translator, comparison->difference.estimate, COEFFICIENT)));
}

void add_reference_steps(Report *report) {
    for (size_t i = 0; i < count_comparisons(report, MAX_DESCRIBED_RATERS); i++)
        if (!isnan(get_reference(report)->comparisons[i].kappa.estimate))
            add_comparison_steps(report, &get_reference(report)->comparisons[i]);
}
