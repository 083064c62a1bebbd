/* The calculation of each difference between groups. */
#include "report/study/study.h"

static const char *format_precise(Translator *translator, double value) {
    return format_operand(translator, value, SIGNIFICANT);
}

static void add_test_steps(Report *report, const Difference *difference, Format format) {
    Translator *translator = report->translator;
    const accord_estimate *estimate = &difference->estimate;
    const char *value = format_precise(translator, estimate->estimate);
    const char *se = format_precise(translator, estimate->se);
    const char *se_symbol = FORMAT_MESSAGE(translator, "SE");
    const char *df = format_number(translator, (double)difference->unit_count - 1, INTEGER);
    report_add_step(
        report,
        FORMAT_MESSAGE(
            translator,
            "Standard error. Each of the G = {1} independent units (subjects, or clusters) "
            "contributes c to each group's estimate, and 0 to a group that it is not in.",
            format_number(translator, (double)difference->unit_count, INTEGER)),
        FORMAT_TEMPLATE(translator, "{1} = √([G|G − 1] Σ (c_1 − c_2)²) = {2}", se_symbol, se));
    report_add_step(
        report,
        FORMAT_MESSAGE(translator, "Two-sided test, by Student's t on {1} degrees of freedom: {2}.",
                       df, format_p_value(translator, estimate->p_value)),
        FORMAT_TEMPLATE(translator, "t = [D|{1}] = [{2}|{3}] = {4}", se_symbol, value, se,
                        format_number(translator, estimate->estimate / estimate->se, STATISTIC)));
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       "Classical interval, with the quantile q of that distribution: {1}.",
                       format_interval(translator, estimate->ci_lower, estimate->ci_upper, format)),
        FORMAT_TEMPLATE(translator, "D ± q × {1} = {2} ± {3} × {4}", se_symbol, value,
                        format_number(translator, difference->quantile, COEFFICIENT), se));
}

static void add_calibrated_steps(Report *report, const Difference *difference, Format format) {
    Translator *translator = report->translator;
    const accord_estimate *estimate = &difference->estimate;
    const char *text =
        FORMAT_MESSAGE(translator,
                       "Calibrated lower limit. Here a is the distance from the first estimate "
                       "down to its own lower limit, b that from the second up to its upper limit, "
                       "and r = {1} the adjusted correlation of their contributions.",
                       format_number(translator, difference->correlation, COEFFICIENT));
    if (difference->first->settings->analysis == ACCORD_ICC)
        text = append_sentence(translator, text,
                               FORMAT_MESSAGE(translator, "The raters are taken as fixed."));
    report_add_step(report, text,
                    FORMAT_TEMPLATE(translator, "D − √(a² + b² − 2 r a b) = {1}",
                                    format_number(translator, estimate->calibrated_lower, format)));
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       "Calibrated upper limit, with a and b measured to the opposite limits."),
        FORMAT_TEMPLATE(translator, "D + √(a² + b² − 2 r a b) = {1}",
                        format_number(translator, estimate->calibrated_upper, format)));
}

static void add_steps(const StudySummary *summary, const Difference *difference) {
    Translator *translator = summary->translator;
    Report *report = summary->report;
    const accord_estimate *estimate = &difference->estimate;
    Format format = get_summary_row(summary, difference->first)->summary.format;
    report_add_step(report,
                    FORMAT_MESSAGE(translator, "The first group's estimate minus the second's."),
                    FORMAT_TEMPLATE(translator, "D = {1} − {2} = {3}",
                                    format_precise(translator, difference->first->lead->estimate),
                                    format_precise(translator, difference->second->lead->estimate),
                                    format_number(translator, estimate->estimate, SIGNIFICANT)));
    if (estimate->se > 0)
        add_test_steps(report, difference, format);
    if (!isnan(estimate->calibrated_lower))
        add_calibrated_steps(report, difference, format);
}

void add_difference_steps(const StudySummary *summary) {
    Translator *translator = summary->translator;
    bool has_section = false;
    for (size_t i = 0; i < summary->study->difference_count; i++) {
        const Difference *difference = &summary->study->differences[i];
        const char *variable = get_summary_row(summary, difference->first)->variable;
        if (isnan(difference->estimate.estimate))
            continue;
        if (!has_section)
            report_begin_section(summary->report, SECTION_STEPS);
        has_section = true;
        report_add_item(summary->report, ITEM_HEADING,
                        join_texts(translator, variable ? variable : "", ", ",
                                   format_difference_name(translator, difference)));
        add_steps(summary, difference);
    }
}
