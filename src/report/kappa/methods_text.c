/* Methods and Results sentences on categories. */
#include "report/kappa/kappa.h"

static const char *format_design_sentence(Report *report, const char *method) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const char *raters =
        has_unnamed_raters(result)
            ? FORMAT_MESSAGE(translator, "up to {1} ratings each",
                             format_number(translator, (double)result->rater_count, INTEGER))
            : format_rater_count(report);
    return FORMAT_MESSAGE(
        translator, "{1} was measured with {2} on {3}, with {4} and {5}.",
        capitalize_text(translator, format_design_term(report, report->settings->design)), method,
        format_subject_count(report, result->subject_count), raters,
        format_count_message(translator, (double)result->kappa.statistics.categories,
                             N_("one category"), N_("{1} categories")));
}

static const char *format_methods(Report *report, const ResultSummary *summary) {
    Translator *translator = report->translator;
    const char *text = format_design_sentence(report, summary->method);
    const char *usage =
        FORMAT_MESSAGE(translator, report->result->kappa.coefficient == ACCORD_KRIPPENDORFF
                                       ? N_("Every subject rated at least twice was used.")
                                       : N_("All the available ratings were used."));
    if (!has_unnamed_raters(report->result))
        text = append_sentence(translator, text, format_missing_sentences(report, usage));
    for (size_t i = 0; i < MAX_METHOD_SENTENCES && summary->sentences[i]; i++)
        text = append_sentence(translator, text, summary->sentences[i]);
    return text;
}

void add_kappa_paper_text(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const ResultSummary summary = summarize_kappa(report);
    const char *text = FORMAT_MESSAGE(
        translator,
        report->settings->weights ? N_("Observed weighted agreement was {1}.")
                                  : N_("Observed agreement was {1}."),
        summary.bands ? format_number(translator, result->kappa.observed_agreement, PERCENT)
                      : format_cited_estimate(report, result->lead, PERCENT, summary.intervals));
    if (summary.bands)
        text = append_sentence(
            translator, text,
            format_result_sentence(
                report,
                format_coefficient_in_sentence(translator, result, result->kappa.coefficient),
                result->lead, summary.bands));
    add_paper_section(report, format_methods(report, &summary),
                      append_sentence(translator, text, format_reference_results(report)));
}
