/* What a comparison of methods means, and its cautions. */
#include "report/compare/compare.h"

#include <math.h>

/* Below this, the coverage study does not vouch for an interval. */
enum { MIN_RELIABLE_CLUSTERS = 20 };

static void explain_bias(Report *report, const Comparison *lead) {
    Translator *translator = report->translator;
    const accord_compare_result *statistics = &lead->statistics;
    bool is_ratio = report->settings->ratio;
    Format format = get_comparison_format(report, lead);
    const char *message = is_ratio ? N_("On average {1} reads {2} times as much as {3}.")
                          : statistics->bias.estimate < 0
                              ? N_("On average {1} reads {2} lower than {3}.")
                              : N_("On average {1} reads {2} higher than {3}.");
    const char *text =
        FORMAT_MESSAGE(translator, message, format_method_name(report, lead, 0),
                       format_number(translator, fabs(statistics->bias.estimate), format),
                       format_method_name(report, lead, 1));
    if (!isnan(statistics->bias.p_value))
        text =
            append_sentence(translator, text,
                            FORMAT_MESSAGE(translator,
                                           is_significant(report, statistics->bias.p_value)
                                               ? N_("That gap is systematic ({1}).")
                                               : N_("That gap could be chance ({1})."),
                                           format_p_value(translator, statistics->bias.p_value)));
    report_add_item(report, ITEM_PARAGRAPH, text);
    ADD_PARAGRAPH(report,
                  is_ratio
                      ? N_("For about 95% of subjects the ratio lies between {1} and {2}, if its "
                           "logarithm is roughly normal.")
                      : N_("For about 95% of subjects the difference lies between {1} and {2}, if "
                           "differences are roughly normal."),
                  format_number(translator, statistics->lower_limit.estimate, format),
                  format_number(translator, statistics->upper_limit.estimate, format));
}

static void explain_verdict(Report *report, const Comparison *lead) {
    if (!lead->verdict) {
        ADD_PARAGRAPH(report,
                      "Whether that is close enough is a practical question. Give the largest "
                      "difference that does not matter with {--acceptable} to get a verdict.");
        return;
    }
    report_add_item(report, ITEM_PARAGRAPH, format_verdict_sentence(report));
    if (lead->verdict == lead->classical_verdict)
        return;
    const char *classical = format_verdict_phrase(report->translator, lead->classical_verdict);
    ADD_NOTE(report, "verdict_depends_on_interval",
             "This verdict uses the calibrated intervals. The classical ones, which rely on normal "
             "differences, would say “{1}”.",
             classical);
    ADD_CAVEAT(report,
               "This conclusion rests on the calibrated intervals; with the classical "
               "ones it would have been “{1}”.",
               classical);
}

static void explain_design(Report *report, const Comparison *lead) {
    Translator *translator = report->translator;
    const LimitModel *model = &lead->details.model;
    if (lead->has_replicates)
        ADD_PARAGRAPH(report,
                      "The limits are for one reading by each method. Readings of one subject are "
                      "not independent, so the intervals rest on the {1} subjects, not on the "
                      "number of readings.",
                      format_number(translator, model->subject_count, INTEGER));
    if (lead->has_replicates && lead->readings.is_unbalanced)
        ADD_NOTE(report, "unequal_replicates",
                 "Subjects have different numbers of readings, and each subject has the same "
                 "weight. Bland and Altman (2007) weight readings instead, so software that "
                 "follows them gives slightly different values.");
    if (lead->readings.unpaired_count) {
        const char *count =
            format_number(translator, (double)lead->readings.unpaired_count, INTEGER);
        ADD_NOTE(report, "unpaired_readings",
                 "Readings left out because the other method lacks that replicate: {1}. If the "
                 "readings were not made in pairs, use {--pairing exchangeable}.",
                 count);
        ADD_CAVEAT(report,
                   "Readings without a matching one by the other method were excluded "
                   "(n = {1}).",
                   count);
    }
    if (model->has_clusters && model->unit_count < MIN_RELIABLE_CLUSTERS) {
        ADD_WARNING(report, "few_clusters",
                    "With fewer than 20 clusters, the intervals may be too narrow.");
        ADD_CAVEAT(report, "With so few clusters, the intervals may be too narrow.");
    }
}

static void warn_of_proportional_bias(Report *report, const Comparison *lead) {
    bool is_ratio = report->settings->ratio;
    const char *p_value = format_p_value(report->translator, lead->statistics.slope.p_value);
    ADD_WARNING(report, "proportional_bias",
                is_ratio ? N_("The ratio changes with the size of the measurement ({1}), so the "
                              "same limits do not hold everywhere.")
                : lead->has_growing_error || lead->regression
                    ? N_("The difference changes with the size of the measurement ({1}), so the "
                         "same limits do not hold everywhere.")
                    : N_("The difference changes with the size of the measurement ({1}), so the "
                         "same limits do not hold everywhere. Look at the plot, and consider "
                         "{--ratio} or {--regression}."),
                p_value);
    ADD_CAVEAT(report,
               is_ratio ? N_("The ratio varied with the size of the measurement ({1}), so these "
                             "limits do not apply equally across the range.")
                        : N_("The difference varied with the size of the measurement ({1}), so "
                             "these limits do not apply equally across the range."),
               p_value);
}

static void warn_of_growing_error(Report *report, const Comparison *lead) {
    Translator *translator = report->translator;
    const char *p_value = format_p_value(translator, lead->trend.p_value);
    if (!lead->ratio_scale) {
        ADD_WARNING(report, "growing_error",
                    "The methods differ more widely as the measurement grows ({1}), so the limits "
                    "are too wide for small values and too narrow for large ones.",
                    p_value);
        ADD_CAVEAT(report,
                   "The spread of the differences grew with the size of the measurement ({1}).",
                   p_value);
        return;
    }
    const accord_compare_result *ratios = &lead->ratio_scale->statistics;
    Format format = get_ratio_format(ratios->sd);
    ADD_WARNING(report, "growing_error",
                "The methods differ more widely as the measurement grows ({1}), so ratios describe "
                "them better: for about 95% of subjects, {2} reads between {4} and {5} times as "
                "much as {3}. Use {--ratio} for the full analysis.",
                p_value, format_method_name(report, lead, 0), format_method_name(report, lead, 1),
                format_number(translator, ratios->lower_limit.estimate, format),
                format_number(translator, ratios->upper_limit.estimate, format));
    unsigned intervals = choose_limit_intervals(report, lead);
    ADD_CAVEAT(report,
               "The spread of the differences grew with the size of the measurement ({1}); on "
               "log-transformed measurements, the geometric mean ratio was {2}, with 95% limits "
               "of agreement of {3} and {4}.",
               p_value, format_cited_estimate(report, &ratios->bias, format, CITE_CLASSICAL),
               format_cited_estimate(report, &ratios->lower_limit, format, intervals),
               format_cited_estimate(report, &ratios->upper_limit, format, intervals));
}

static void warn_of_shape(Report *report, const Comparison *lead) {
    const char *skewness = format_number(report->translator, lead->details.skewness, STATISTIC);
    const char *kurtosis = format_number(report->translator, lead->details.kurtosis, STATISTIC);
    ADD_WARNING(report, "non_normal_differences",
                "The differences are not normal: their skewness is {1} and their kurtosis {2}, "
                "instead of 0 and 3. The limits may not hold 95% of them, and their classical "
                "intervals are unreliable. Look for outliers in the plot.",
                skewness, kurtosis);
    ADD_CAVEAT(report,
               "The differences were not normally distributed (skewness {1}, kurtosis {2}), so "
               "the limits are approximate.",
               skewness, kurtosis);
}

void add_compare_interpretation(Report *report) {
    const CompareResult *compare = &report->result->compare;
    const Comparison *lead = compare->lead;
    begin_meaning_section(report);
    explain_bias(report, lead);
    explain_verdict(report, lead);
    explain_design(report, lead);
    if (lead->regression)
        explain_regression(report, lead);
    if (lead->has_proportional_bias)
        warn_of_proportional_bias(report, lead);
    if (lead->has_growing_error)
        warn_of_growing_error(report, lead);
    if (lead->is_non_normal)
        warn_of_shape(report, lead);
    if (compare->comparison_count > 1)
        ADD_PARAGRAPH(
            report,
            "There are {1} pairs of methods. This one leads the report; choose another with "
            "{--columns}.",
            format_number(report->translator, (double)compare->comparison_count, INTEGER));
}
