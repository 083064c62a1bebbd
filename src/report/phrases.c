#include "report/builders.h"

#include <math.h>

const char *format_design_term(Report *report, Design design) {
    static const char *const terms[][2] = {
        [DESIGN_INTER] = {N_("inter-rater agreement"), N_("inter-rater reliability")},
        [DESIGN_INTRA] = {N_("intra-rater agreement"), N_("intra-rater reliability")},
        [DESIGN_RETEST] = {N_("test-retest agreement"), N_("test-retest reliability")}};
    return FORMAT_MESSAGE(report->translator,
                          terms[design][report->settings->analysis == ACCORD_ICC]);
}

const char *format_design_title(Report *report, Design design) {
    static const char *const titles[][2] = {
        [DESIGN_INTER] = {N_("Inter-rater agreement"), N_("Inter-rater reliability")},
        [DESIGN_INTRA] = {N_("Intra-rater agreement"), N_("Intra-rater reliability")},
        [DESIGN_RETEST] = {N_("Test-retest agreement"), N_("Test-retest reliability")}};
    return FORMAT_MESSAGE(report->translator,
                          titles[design][report->settings->analysis == ACCORD_ICC]);
}

const char *format_rater_count(Report *report) {
    static const char *const messages[][2] = {
        [DESIGN_INTER] = {N_("one rater"), N_("{1} raters")},
        [DESIGN_INTRA] = {N_("one reading"), N_("{1} readings")},
        [DESIGN_RETEST] = {N_("one occasion"), N_("{1} occasions")}};
    const char *const *forms = messages[report->settings->design];
    return format_count_message(report->translator, (double)report->result->rater_count, forms[0],
                                forms[1]);
}

const char *format_subject_count(Report *report, uint64_t subject_count) {
    Translator *translator = report->translator;
    const char *count = format_number(translator, (double)subject_count, INTEGER);
    const char *cluster_count =
        format_number(translator, (double)report->result->cluster_count, INTEGER);
    if (!report->result->cluster_count)
        return format_count_message(translator, (double)subject_count, N_("one subject"),
                                    N_("{1} subjects"));
    if (!report->settings->cluster) /* pooled variables are clustered by subject */
        return FORMAT_MESSAGE(translator, "{1} items from {2} subjects", count, cluster_count);
    return FORMAT_MESSAGE(translator, "{1} subjects in {2} clusters (“{3}”)", count, cluster_count,
                          format_printable_name(translator, report->settings->cluster));
}

void begin_meaning_section(Report *report) {
    double level = report->settings->level;
    if (report->interval_advice)
        report_add_item(report, ITEM_PARAGRAPH, report->interval_advice);
    report_begin_section(report, SECTION_MEANING);
    if (is_member_report(report))
        return;
    add_input_warnings(report);
    if (level < 0.5)
        ADD_WARNING(
            report, "low_level",
            "The confidence level is only {1}. If that is the risk of error, set {--level} to {2}.",
            format_number(report->translator, level, LEVEL),
            format_number(report->translator, 1 - level, LEVEL));
}

const char *format_left_out_sentence(Translator *translator, uint64_t left_out_count) {
    if (!left_out_count)
        return FORMAT_MESSAGE(translator, "No data were missing.");
    return format_count_message(translator, (double)left_out_count,
                                N_("One other subject was left out for missing data."),
                                N_("Another {1} subjects were left out for missing data."));
}

const char *format_missing_sentences(Report *report, const char *usage) {
    Translator *translator = report->translator;
    uint64_t left_out_count = report->result->dataset->left_out_count;
    if (report->result->missing_count == 0)
        return format_left_out_sentence(translator, left_out_count);
    const char *text =
        format_count_message(translator, report->result->missing_count,
                             N_("One value was missing among the subjects analysed."),
                             N_("Among the subjects analysed, {1} values were missing."));
    return append_sentence(
        translator, left_out_count ? format_left_out_sentence(translator, left_out_count) : "",
        append_sentence(translator, text, usage));
}

const char *format_sample_remark(Report *report, size_t max_row_count, uint64_t subject_count) {
    Translator *translator = report->translator;
    uint64_t row_count = report->result->dataset->sample.offered_count;
    const char *total = format_number(translator, (double)subject_count, INTEGER);
    if (row_count > max_row_count)
        return FORMAT_MESSAGE(translator,
                              "A sample of {1} rows; the statistics use all {2} subjects",
                              format_number(translator, (double)max_row_count, INTEGER), total);
    return row_count < subject_count
               ? FORMAT_MESSAGE(translator,
                                "Each row is drawn once; the statistics use all {1} subjects",
                                total)
               : NULL;
}

void add_paper_section(Report *report, const char *methods, const char *results) {
    Translator *translator = report->translator;
    if (report->result && !report->settings->planning)
        results = append_sentence(translator, results, format_within_rater_sentence(report));
    for (size_t i = 0; i < report->caveats.count; i++)
        results = append_sentence(translator, results, report->caveats.items[i].text);
    report_begin_section(report, SECTION_PAPER);
    report_add_item(report, ITEM_HEADING, FORMAT_MESSAGE(translator, "Methods"));
    report_add_item(report, ITEM_QUOTE,
                    append_sentence(translator, methods,
                                    FORMAT_MESSAGE(translator, "Calculations used Accord {1}.",
                                                   ACCORD_VERSION)));
    report_add_item(report, ITEM_HEADING, FORMAT_MESSAGE(translator, "Results"));
    report_add_item(report, ITEM_QUOTE, results);
}
