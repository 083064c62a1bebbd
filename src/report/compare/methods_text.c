/* A comparison of methods, as the Methods and Results of a paper. */
#include "report/compare/compare.h"

#include <math.h>

enum { MAX_CITED_COMPARISONS = 6 };

static const char *get_interval_message(const Comparison *lead) {
    if (lead->details.model.has_clusters)
        return N_("The {1} confidence intervals (CI) allow for clustering: they use "
                  "cluster-robust standard errors and, for the limits of agreement, the sample "
                  "size divided by the design effect (Accord's own adjustment).");
    return lead->has_replicates
               ? N_("The {1} confidence intervals (CI) use Student's t for the bias and the "
                    "method of variance estimates recovery for the limits of agreement.")
               : N_("The {1} confidence intervals (CI) use Student's t for the bias and the exact "
                    "non-central t method for the limits of agreement.");
}

void list_compare_method_sentences(Report *report, const char **sentences) {
    Translator *translator = report->translator;
    const Settings *settings = report->settings;
    const Comparison *lead = report->result->compare.lead;
    size_t count = 0;
    if (lead->has_replicates)
        sentences[count++] = FORMAT_MESSAGE(
            translator,
            settings->pairing == PAIRING_LINKED
                ? N_("Repeated measurements, made in pairs, were analysed by the method of Zou "
                     "(2013), which gives limits for single readings and weights subjects equally.")
                : N_("Repeated measurements, treated as exchangeable within each method, were "
                     "analysed by the method of Zou (2013), which gives limits for single "
                     "readings and weights subjects equally."));
    sentences[count++] = FORMAT_MESSAGE(translator, get_interval_message(lead),
                                        format_number(translator, settings->level, LEVEL));
    if (lead->verdict || choose_limit_intervals(report, lead) & CITE_CALIBRATED)
        sentences[count++] = FORMAT_MESSAGE(
            translator, "The calibrated CI of a limit, Accord's own adjustment, reduces the "
                        "sample size when the differences are skewed or heavy-tailed.");
    if (lead->verdict)
        sentences[count++] = FORMAT_MESSAGE(
            translator, "The methods were taken to agree if the calibrated CIs of both limits lay "
                        "within the acceptable range.");
}

static const char *format_regression_methods(Report *report, const Comparison *lead) {
    Translator *translator = report->translator;
    const char *text = FORMAT_MESSAGE(
        translator,
        report->settings->regression == REGRESSION_DEMING
            ? N_("{1} was regressed on {2} by Deming's method, with a ratio of error variances of "
                 "{3} and jackknife CIs.")
            : N_("{1} was regressed on {2} by the method of Passing and Bablok (1983)."),
        format_method_name(report, lead, 0), format_method_name(report, lead, 1),
        format_number(translator, report->settings->error_ratio, TRIMMED));
    return append_sentence(
        translator, text,
        lead->has_replicates
            ? FORMAT_MESSAGE(translator, "The regression used each subject's mean readings.")
            : "");
}

static const char *format_methods(Report *report, const Comparison *lead) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const char *text = FORMAT_MESSAGE(
        translator,
        report->settings->ratio ? N_("Agreement between {1} and {2} was assessed on {3} by the "
                                     "method of Bland and Altman (1986), on log-transformed "
                                     "measurements, with results given as ratios.")
                                : N_("Agreement between {1} and {2} was assessed on {3} by the "
                                     "method of Bland and Altman (1986)."),
        format_method_name(report, lead, 0), format_method_name(report, lead, 1),
        format_subject_count(report, lead->statistics.subjects));
    if (lead->has_replicates)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(
                translator,
                report->settings->pairing == PAIRING_LINKED
                    ? N_("There were {1} pairs of readings.")
                    : N_("There were {1} readings by the first method and {2} by the second."),
                format_number(translator, (double)lead->readings.used_counts[0], INTEGER),
                format_number(translator, (double)lead->readings.used_counts[1], INTEGER)));
    text = append_sentence(translator, text,
                           format_left_out_sentence(translator, result->dataset->left_out_count +
                                                                    result->subject_count -
                                                                    lead->statistics.subjects));
    if (report->settings->reference.count == 1 && result->compare.comparison_count > 1)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "Each other method was compared with {1} in the same way.",
                           format_method_name(report, lead, 1)));
    const char *sentences[MAX_METHOD_SENTENCES] = {0};
    list_compare_method_sentences(report, sentences);
    for (size_t i = 0; sentences[i]; i++)
        text = append_sentence(translator, text, sentences[i]);
    if (!isnan(lead->statistics.concordance.estimate))
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           lead->has_replicates
                               ? N_("The concordance coefficient of Lin (1989, corrected in 2000) "
                                    "was computed on each subject's first readings, with a CI by "
                                    "Fisher's transformation.")
                               : N_("The concordance coefficient of Lin (1989, corrected in 2000) "
                                    "was computed with a CI by Fisher's transformation.")));
    return append_sentence(translator, text,
                           lead->regression ? format_regression_methods(report, lead) : "");
}

static const char *get_limits_message(const Report *report) {
    return report->settings->ratio ? N_("The geometric mean ratio ({1}) was {2}, with 95% limits "
                                        "of agreement of {3} and "
                                        "{4}.")
                                   : N_("The mean difference ({1}) was {2}, with 95% limits of "
                                        "agreement of {3} and {4}.");
}

static const char *format_limits_sentence(Report *report, const Comparison *comparison) {
    const accord_compare_result *statistics = &comparison->statistics;
    Format format = get_comparison_format(report, comparison);
    unsigned intervals = choose_limit_intervals(report, report->result->compare.lead);
    return FORMAT_MESSAGE(
        report->translator, get_limits_message(report), format_comparison_name(report, comparison),
        format_cited_estimate(report, &statistics->bias, format, CITE_CLASSICAL),
        format_cited_estimate(report, &statistics->lower_limit, format, intervals),
        format_cited_estimate(report, &statistics->upper_limit, format, intervals));
}

void add_compare_paper_text(Report *report) {
    Translator *translator = report->translator;
    const CompareResult *compare = &report->result->compare;
    const Comparison *lead = compare->lead;
    const accord_estimate *concordance = &lead->statistics.concordance;
    const char *text = append_sentence(translator, format_limits_sentence(report, lead),
                                       format_verdict_sentence(report));
    if (!isnan(concordance->estimate))
        text = append_sentence(translator, text,
                               FORMAT_MESSAGE(translator, "Lin's concordance coefficient was {1}.",
                                              format_cited_estimate(report, concordance,
                                                                    COEFFICIENT, CITE_CLASSICAL)));
    if (lead->regression)
        text = append_sentence(translator, text, format_regression_results(report, lead));
    /* Against a reference, every method is a finding. They follow the caveats on the first. */
    for (size_t i = 0; report->settings->reference.count && i < compare->comparison_count &&
                       i < MAX_CITED_COMPARISONS;
         i++)
        if (&compare->comparisons[i] != lead && compare->comparisons[i].statistics.subjects >= 2)
            (void)VECTOR_PUSH(report->caveats,
                              (Caveat){get_limits_message(report),
                                       format_limits_sentence(report, &compare->comparisons[i])});
    add_paper_section(report, format_methods(report, lead), text);
}
