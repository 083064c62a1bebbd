/* The report on two methods or more: its order, its answer and its tables. */
#include "report/compare/compare.h"

#include <math.h>

static void add_answer_line(Report *report, const char *name, const char *value) {
    report_add_item(report, ITEM_INTERVAL,
                    FORMAT_MESSAGE(report->translator, "{1}: {2}", name, value));
}

static bool has_wider_calibrated_interval(const accord_estimate *limit) {
    return limit->calibrated_lower < limit->ci_lower || limit->calibrated_upper > limit->ci_upper;
}

/* `name` is a message, in which {1} is the confidence level. */
static void add_limit_interval_line(Report *report, const char *name, const Comparison *lead,
                                    bool is_calibrated) {
    Translator *translator = report->translator;
    const char *texts[LIMIT_COUNT];
    for (size_t side = 0; side < LIMIT_COUNT; side++) {
        const accord_estimate *limit =
            side ? &lead->statistics.upper_limit : &lead->statistics.lower_limit;
        texts[side] =
            format_interval(translator, is_calibrated ? limit->calibrated_lower : limit->ci_lower,
                            is_calibrated ? limit->calibrated_upper : limit->ci_upper,
                            get_comparison_format(report, lead));
    }
    add_answer_line(
        report,
        FORMAT_MESSAGE(translator, name, format_number(translator, report->settings->level, LEVEL)),
        FORMAT_MESSAGE(translator, "{1}; {2}", texts[LOWER_LIMIT], texts[UPPER_LIMIT]));
}

/* The intervals of the limits, and which of them to cite. */
static void add_limit_lines(Report *report, const Comparison *lead) {
    Translator *translator = report->translator;
    const accord_estimate *limits[] = {&lead->statistics.lower_limit,
                                       &lead->statistics.upper_limit};
    if (isnan(limits[0]->ci_lower))
        return;
    add_limit_interval_line(report, N_("{1} CIs of the limits"), lead, false);
    if (!has_wider_calibrated_interval(limits[0]) && !has_wider_calibrated_interval(limits[1]))
        return;
    add_limit_interval_line(report, N_("Calibrated {1} CIs"), lead, true);
    set_interval_advice(report, limits[0], choose_limit_intervals(report, lead));
    if (report->settings->interval == INTERVAL_AUTO && lead->is_non_normal)
        report->interval_advice = FORMAT_MESSAGE(
            translator, "Cite both intervals: the classical one needs normal differences, and the "
                        "calibrated one, Accord's own adjustment, does not.");
}

static void add_answer(Report *report) {
    Translator *translator = report->translator;
    const Comparison *lead = report->result->compare.lead;
    const accord_compare_result *statistics = &lead->statistics;
    Format format = get_comparison_format(report, lead);
    report_add_answer(report,
                      FORMAT_MESSAGE(translator, "Limits of agreement, {1}",
                                     format_comparison_name(report, lead)),
                      format_interval(translator, statistics->lower_limit.estimate,
                                      statistics->upper_limit.estimate, format),
                      lead->verdict ? format_verdict_phrase(translator, lead->verdict) : NULL);
    add_limit_lines(report, lead);
    add_answer_line(report, format_bias_name(report),
                    format_cited_estimate(report, &statistics->bias, format, CITE_CLASSICAL));
    if (lead->ratio_scale) {
        const accord_compare_result *ratios = &lead->ratio_scale->statistics;
        add_answer_line(report, FORMAT_MESSAGE(translator, "Limits as ratios"),
                        format_interval(translator, ratios->lower_limit.estimate,
                                        ratios->upper_limit.estimate,
                                        get_ratio_format(ratios->sd)));
    }
    if (lead->regression && !isnan(lead->regression->slope.estimate))
        add_answer_line(report, format_regression_name(report),
                        format_regression_equation(report, lead,
                                                   format_method_name(report, lead, 0),
                                                   format_method_name(report, lead, 1)));
}

/* `name` is a message. */
static void add_estimate_row(Report *report, const char *name, const accord_estimate *estimate,
                             Format format) {
    Translator *translator = report->translator;
    ADD_ROW(report, make_text_cell(FORMAT_MESSAGE(translator, name)),
            make_number_cell(translator, estimate->estimate, format),
            make_interval_cell(translator, estimate->ci_lower, estimate->ci_upper, format),
            isnan(estimate->p_value) ? make_text_cell("")
                                     : make_number_cell(translator, estimate->p_value, P_VALUE));
}

static void begin_estimate_table(Report *report, const char *title, bool has_p_values) {
    Translator *translator = report->translator;
    BEGIN_TABLE(report, title, FORMAT_MESSAGE(translator, "Statistic"),
                FORMAT_MESSAGE(translator, "Value"), format_interval_heading(report),
                has_p_values ? "p" : NULL);
}

static void add_limit_rows(Report *report, const accord_compare_result *statistics, bool is_ratio) {
    Translator *translator = report->translator;
    Format format = is_ratio ? get_ratio_format(statistics->sd) : get_unit_format(statistics->sd);
    add_estimate_row(report, is_ratio ? N_("Mean ratio") : N_("Bias"), &statistics->bias, format);
    add_estimate_row(report, N_("Lower limit of agreement"), &statistics->lower_limit, format);
    add_estimate_row(report, N_("Upper limit of agreement"), &statistics->upper_limit, format);
    ADD_ROW(report,
            make_text_cell(FORMAT_MESSAGE(translator, is_ratio ? N_("SD of the log ratios")
                                                               : N_("SD of the differences"))),
            make_number_cell(translator, statistics->sd, get_unit_format(statistics->sd)),
            make_text_cell(""), make_text_cell(""));
    for (size_t side = 0; side < LIMIT_COUNT; side++) {
        accord_estimate limit = side ? statistics->upper_limit : statistics->lower_limit;
        limit.ci_lower = limit.calibrated_lower;
        limit.ci_upper = limit.calibrated_upper;
        if (!isnan(limit.ci_lower))
            add_estimate_row(
                report, side ? N_("Upper limit, calibrated CI") : N_("Lower limit, calibrated CI"),
                &limit, format);
    }
}

static void add_regression_table(Report *report, const Comparison *comparison) {
    const RegressionFit *fit = comparison->regression;
    begin_estimate_table(report,
                         FORMAT_MESSAGE(report->translator, "{1} of {2} on {3}",
                                        format_regression_name(report),
                                        format_method_name(report, comparison, 0),
                                        format_method_name(report, comparison, 1)),
                         false);
    add_estimate_row(report, N_("Slope"), &fit->slope, COEFFICIENT);
    add_estimate_row(report, N_("Intercept"), &fit->intercept, get_intercept_format(comparison));
    if (fit->slope.reason != ACCORD_NOT_APPLICABLE)
        explain_undefined(report, format_regression_name(report), &fit->slope);
}

static void add_comparison_tables(Report *report, const Comparison *comparison) {
    Translator *translator = report->translator;
    const accord_compare_result *statistics = &comparison->statistics;
    const char *slope_name = N_("Proportional bias (slope)");
    const char *concordance_name = N_("Lin's concordance");
    begin_estimate_table(report, format_comparison_name(report, comparison), true);
    add_limit_rows(report, statistics, report->settings->ratio);
    add_estimate_row(report, slope_name, &statistics->slope, COEFFICIENT);
    add_estimate_row(report, concordance_name, &statistics->concordance, COEFFICIENT);
    explain_undefined(report, format_bias_name(report), &statistics->bias);
    if (statistics->subjects >= 2) {
        explain_undefined(report, FORMAT_MESSAGE(translator, slope_name), &statistics->slope);
        explain_undefined(report, FORMAT_MESSAGE(translator, concordance_name),
                          &statistics->concordance);
    }
    if (comparison->ratio_scale) {
        begin_estimate_table(report,
                             join_texts(translator, format_method_name(report, comparison, 0),
                                        " / ", format_method_name(report, comparison, 1)),
                             true);
        add_limit_rows(report, &comparison->ratio_scale->statistics, true);
    }
    if (comparison->regression)
        add_regression_table(report, comparison);
}

static void add_pairs_table(Report *report) {
    Translator *translator = report->translator;
    const CompareResult *compare = &report->result->compare;
    BEGIN_TABLE(report,
                FORMAT_MESSAGE(translator, report->settings->reference.count
                                               ? N_("Each method against the reference")
                                               : N_("Each pair of methods")),
                FORMAT_MESSAGE(translator, "Methods"), FORMAT_MESSAGE(translator, "Subjects"),
                format_bias_name(report), FORMAT_MESSAGE(translator, "Limits of agreement"), "Lin",
                compare->lead->verdict ? FORMAT_MESSAGE(translator, "Verdict") : NULL);
    for (size_t i = 0; i < compare->comparison_count; i++) {
        const Comparison *comparison = &compare->comparisons[i];
        const accord_compare_result *statistics = &comparison->statistics;
        Format format = get_comparison_format(report, comparison);
        ADD_ROW(report, make_text_cell(format_comparison_name(report, comparison)),
                make_number_cell(translator, (double)statistics->subjects, INTEGER),
                make_number_cell(translator, statistics->bias.estimate, format),
                make_interval_cell(translator, statistics->lower_limit.estimate,
                                   statistics->upper_limit.estimate, format),
                make_number_cell(translator, statistics->concordance.estimate, COEFFICIENT),
                make_text_cell(format_verdict_phrase(translator, comparison->verdict)));
        report_mark_lead_row(report, comparison == compare->lead);
    }
}

void build_compare_report(Report *report) {
    const CompareResult *compare = &report->result->compare;
    bool has_several = compare->comparison_count > 1;
    add_answer(report);
    add_compare_interpretation(report);
    add_compare_figures(report);
    report_begin_section(report, SECTION_RESULTS);
    add_comparison_tables(report, compare->lead);
    if (has_several)
        add_pairs_table(report);
    add_input_section(report);
    add_compare_paper_text(report);
    if (has_several)
        report_begin_section(report, SECTION_DETAILS);
    for (size_t i = 0; i < compare->comparison_count; i++)
        if (&compare->comparisons[i] != compare->lead)
            add_comparison_tables(report, &compare->comparisons[i]);
    if (report->settings->steps)
        add_compare_steps(report);
}
