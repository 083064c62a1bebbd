#include "report/compare/compare.h"

const char *format_method_name(Report *report, const Comparison *comparison, size_t position) {
    return format_rater_name(report->translator, report->result,
                             position ? comparison->second : comparison->first);
}

const char *format_comparison_name(Report *report, const Comparison *comparison) {
    return join_texts(report->translator, format_method_name(report, comparison, 0),
                      report->settings->ratio ? " / " : " − ",
                      format_method_name(report, comparison, 1));
}

Format get_ratio_format(double sd) {
    return get_unit_format(sd > 0 && sd < 0.1 ? 10 * sd : 0.5);
}

Format get_comparison_format(const Report *report, const Comparison *comparison) {
    double sd = comparison->statistics.sd;
    return report->settings->ratio ? get_ratio_format(sd) : get_unit_format(sd);
}

const char *format_bias_name(Report *report) {
    return FORMAT_MESSAGE(report->translator,
                          report->settings->ratio ? N_("Mean ratio") : N_("Bias"));
}

const char *format_verdict_phrase(Translator *translator, Verdict verdict) {
    static const char *const phrases[] = {[VERDICT_AGREE] = N_("the methods agree"),
                                          [VERDICT_DISAGREE] = N_("the methods do not agree"),
                                          [VERDICT_INCONCLUSIVE] = N_("inconclusive")};
    return verdict ? FORMAT_MESSAGE(translator, phrases[verdict]) : "";
}

const char *format_verdict_sentence(Report *report) {
    static const char *const sentences[] = {
        [VERDICT_AGREE] = N_("Both limits and their intervals lie within the acceptable range "
                             "({1}): the methods agree."),
        [VERDICT_DISAGREE] = N_("At least one limit and its whole interval lie outside the "
                                "acceptable range ({1}): the methods do not agree."),
        [VERDICT_INCONCLUSIVE] =
            N_("The interval of a limit crosses the edge of the acceptable range ({1}): these "
               "subjects are too few to tell whether the methods agree.")};
    Translator *translator = report->translator;
    const CompareResult *compare = &report->result->compare;
    if (!compare->lead->verdict)
        return "";
    return FORMAT_MESSAGE(
        translator, sentences[compare->lead->verdict],
        report->settings->ratio
            ? format_interval(translator, compare->acceptable_lower, compare->acceptable_upper,
                              COEFFICIENT)
            : join_texts(translator, "±", "",
                         format_number(translator, compare->acceptable_upper, TRIMMED)));
}

unsigned choose_limit_intervals(const Report *report, const Comparison *comparison) {
    return select_intervals(report, &comparison->statistics.upper_limit,
                            comparison->verdict != comparison->classical_verdict ||
                                comparison->is_non_normal);
}
