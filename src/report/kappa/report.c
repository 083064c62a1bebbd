/* The report on categories: its order, its tables and its figures. */
#include "report/kappa/kappa.h"

#include <math.h>

enum { MAX_TOTALS_IN_RESULTS = 12 };

static void add_summary_table(Report *report) {
    Translator *translator = report->translator;
    const accord_kappa_result *kappa = &report->result->kappa.statistics;
    accord_coefficient lead = report->result->kappa.coefficient;
    const accord_estimate *estimate = &kappa->coefficients[lead];
    report_begin_statistics_table(report, format_lead_title(report));
    report_add_statistic(report, FORMAT_MESSAGE(translator, "Observed agreement"),
                         report->result->kappa.observed_agreement, PERCENT);
    if (lead != ACCORD_PERCENT)
        report_add_statistic(report, FORMAT_MESSAGE(translator, "Agreement expected by chance"),
                             kappa->expected[lead], PERCENT);
    if (!isnan(estimate->se))
        report_add_statistic(report, FORMAT_MESSAGE(translator, "Standard error"), estimate->se,
                             PRECISE);
    if (!isnan(estimate->p_value))
        report_add_statistic(report, FORMAT_MESSAGE(translator, "p-value, against chance"),
                             estimate->p_value, P_VALUE);
    if (!has_two_raters(report->result))
        return;
    bool is_weighted = report->settings->weights;
    report_add_statistic(
        report, FORMAT_MESSAGE(translator, is_weighted ? N_("PABAK, unweighted") : N_("PABAK")),
        kappa->pabak, COEFFICIENT);
    report_add_statistic(report,
                         FORMAT_MESSAGE(translator, is_weighted ? N_("Maximum kappa, unweighted")
                                                                : N_("Maximum kappa")),
                         kappa->kappa_max, COEFFICIENT);
}

static void add_coefficients_table(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    BEGIN_TABLE(report,
                format_weighted_title(report, FORMAT_MESSAGE(translator, "All the coefficients")),
                FORMAT_MESSAGE(translator, "Coefficient"), FORMAT_MESSAGE(translator, "Value"),
                FORMAT_MESSAGE(translator, "SE"), format_interval_heading(report),
                FORMAT_MESSAGE(translator, "Calibrated CI"));
    for (accord_coefficient c = 0; c < ACCORD_COEFFICIENTS; c++) {
        const accord_estimate *estimate = &result->kappa.statistics.coefficients[c];
        if (!coefficient_applies(result, c))
            continue;
        const char *title = format_coefficient_title(translator, result, c);
        if (c == ACCORD_KRIPPENDORFF && result->kappa.workspace.alpha_workspace)
            title =
                join_texts(translator, title, ", ", FORMAT_MESSAGE(translator, "ordinal metric"));
        ADD_ROW(report, make_text_cell(title),
                make_number_cell(translator, estimate->estimate, COEFFICIENT),
                make_number_cell(translator, estimate->se, PRECISE),
                make_interval_cell(translator, estimate->ci_lower, estimate->ci_upper, COEFFICIENT),
                make_interval_cell(translator, estimate->calibrated_lower,
                                   estimate->calibrated_upper, COEFFICIENT));
        report_mark_lead_row(report, c == result->kappa.coefficient);
    }
}

static void add_totals_table(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    BEGIN_TABLE(report, FORMAT_MESSAGE(translator, "Totals by category"),
                FORMAT_MESSAGE(translator, "Category"),
                format_rater_name(translator, result, result->kappa.pair[0]),
                format_rater_name(translator, result, result->kappa.pair[1]),
                FORMAT_MESSAGE(translator, "Both"));
    for (size_t c = 0; c < result->kappa.statistics.categories; c++) {
        const accord_category_detail *detail = &result->kappa.details.categories[c];
        ADD_ROW(report, make_text_cell(format_category_name(translator, result, c)),
                make_number_cell(translator, detail->first, INTEGER),
                make_number_cell(translator, detail->second, INTEGER),
                make_number_cell(translator, detail->agree, INTEGER));
    }
}

static void add_heatmap(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    bool is_pair = has_two_raters(result);
    Figure figure = {
        FIGURE_HEATMAP,
        .x_title = is_pair ? format_rater_name(translator, result, result->kappa.pair[1])
                           : FORMAT_MESSAGE(translator, "Another rating of the same subject"),
        .y_title = is_pair ? format_rater_name(translator, result, result->kappa.pair[0])
                           : FORMAT_MESSAGE(translator, "One rating")};
    size_t limit = get_heatmap_limit(report->settings);
    if (result->kappa.statistics.categories > limit)
        figure.remark = FORMAT_MESSAGE(
            translator, "The {1} most used categories of {2}",
            format_number(translator, (double)limit, INTEGER),
            format_number(translator, (double)result->kappa.statistics.categories, INTEGER));
    report_add_figure(
        report,
        FORMAT_MESSAGE(translator, is_pair
                                       ? N_("Subjects by the two categories that they were given. "
                                            "The outlined diagonal is agreement.")
                                       : N_("Pairs of ratings of the same subject, counted in both "
                                            "orders. The outlined diagonal is agreement.")),
        figure);
}

static void add_coefficients_figure(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    PlottedEstimate coefficients[ACCORD_PERCENT];
    for (accord_coefficient c = 0; c < ACCORD_PERCENT; c++)
        coefficients[c] = (PlottedEstimate){format_coefficient_title(translator, result, c),
                                            &result->kappa.statistics.coefficients[c]};
    add_banded_figure(
        report,
        format_weighted_title(report, FORMAT_MESSAGE(translator, "Agreement beyond chance")),
        result->kappa.coefficient == ACCORD_KRIPPENDORFF ? &krippendorff_thresholds : &landis_koch,
        coefficients, LENGTH(coefficients));
}

void build_kappa_report(Report *report) {
    const Result *result = report->result;
    bool has_few_categories = result->kappa.statistics.categories <= MAX_TOTALS_IN_RESULTS;
    add_answer_with_intervals(report, format_lead_title(report), result->lead,
                              get_lead_bands(result), get_lead_format(result));
    add_kappa_interpretation(report);

    report_begin_section(report, SECTION_RESULTS);
    add_summary_table(report);
    add_reference_tables(report);
    add_within_rater_table(report);
    if (has_two_raters(result) && has_few_categories)
        add_totals_table(report);
    add_coefficients_table(report);
    add_input_section(report);

    report_begin_section(report, SECTION_FIGURES);
    add_heatmap(report);
    add_reference_figure(report);
    add_coefficients_figure(report);
    add_kappa_paper_text(report);

    add_kappa_details(report);
    if (has_two_raters(result) && !has_few_categories)
        add_totals_table(report);
    if (report->settings->steps &&
        !isnan(result->kappa.statistics.observed[result->kappa.coefficient]))
        add_kappa_steps(report);
}
