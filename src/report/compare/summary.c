/* What a study's report says of a comparison of methods. */
#include "report/compare/compare.h"

ResultSummary summarize_compare(Report *report) {
    Translator *translator = report->translator;
    const Comparison *lead = report->result->compare.lead;
    ResultSummary summary = {
        .title = FORMAT_TEMPLATE(translator, "{1}, {2}", format_bias_name(report),
                                 format_comparison_name(report, lead)),
        .method = FORMAT_MESSAGE(
            translator, report->settings->ratio
                            ? N_("the limits of agreement of Bland and Altman (1986), as ratios")
                            : N_("the limits of agreement of Bland and Altman (1986)")),
        .format = get_comparison_format(report, lead),
        .subject_count = lead->statistics.subjects,
        .intervals = CITE_CLASSICAL,
        .limit_intervals = choose_limit_intervals(report, lead),
        .lower_limit = &lead->statistics.lower_limit,
        .upper_limit = &lead->statistics.upper_limit,
        .verdict = lead->verdict ? format_verdict_phrase(translator, lead->verdict) : NULL};
    list_compare_method_sentences(report, summary.sentences);
    return summary;
}
