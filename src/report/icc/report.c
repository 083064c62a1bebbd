/* The report on the intraclass correlation: its order, its answer and its figures. */
#include "report/icc/icc.h"

#include <math.h>

enum { MAX_OFFSETS_IN_RESULTS = 12 };

static void add_ratio_scale_answer(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    const MeasurementError *error = &get_lead_model(icc)->error;
    if (icc->options.is_logarithmic && error->sem.estimate > 0)
        ADD_PARAGRAPH(
            report, "Within-subject coefficient of variation: {1}.",
            format_cited_error(report, &error->cv, PERCENT, choose_lead_intervals(report)));
    if (icc->ratio_scale)
        ADD_PARAGRAPH(report,
                      "The error grows with the size of the measurement. On logarithms, {1} is {2} "
                      "and the within-subject coefficient of variation is {3}.",
                      format_lead_name(report),
                      format_number(translator, icc->ratio_scale->icc.estimate, COEFFICIENT),
                      format_number(translator, icc->ratio_scale->error.cv.estimate, PERCENT));
}

static void add_answer(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const accord_icc_result *statistics = &result->icc.statistics;
    accord_form model = get_model(result->icc.form);
    const char *title =
        join_texts(translator, format_lead_name(report), ", ", format_model_phrase(report));
    if (result->icc.options.is_logarithmic)
        title = FORMAT_MESSAGE(translator, "{1}, on logarithms", title);
    if (result->icc.replicates)
        title = FORMAT_MESSAGE(translator, "{1}, first readings", title);
    add_answer_with_intervals(report, title, result->lead, &koo_li, COEFFICIENT);
    if (isfinite(statistics->f[model]))
        report_add_item(
            report, ITEM_INTERVAL,
            FORMAT_MESSAGE(translator, "F({1}, {2}) = {3}, {4}",
                           format_number(translator, statistics->df1[model], DEGREES_OF_FREEDOM),
                           format_number(translator, statistics->df2[model], DEGREES_OF_FREEDOM),
                           format_number(translator, statistics->f[model], STATISTIC),
                           format_p_value(translator, result->lead->p_value)));
    /* The advice concerns the intervals above, so it precedes any other estimate. */
    if (report->interval_advice)
        report_add_item(report, ITEM_PARAGRAPH, report->interval_advice);
    report->interval_advice = NULL;
    add_ratio_scale_answer(report);
    add_replicate_answer(report);
}

static void add_figures(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    report_begin_section(report, SECTION_FIGURES);
    const char *caption = FORMAT_MESSAGE(
        translator, result->icc.replicates
                        ? N_("Each subject's first reading by each rater. Short lines, far apart "
                             "in height, mean high reliability.")
                        : N_("Each subject's measurements. Short lines, far apart in height, mean "
                             "high reliability."));
    report_add_figure(
        report, caption,
        (Figure){FIGURE_SUBJECTS,
                 .x_title = FORMAT_MESSAGE(translator, "Subjects, ranked by their mean"),
                 .y_title = FORMAT_MESSAGE(translator, result->icc.options.is_logarithmic
                                                           ? N_("Natural logarithm")
                                                           : N_("Measurement")),
                 .remark =
                     format_sample_remark(report, MAX_DRAWN_SUBJECTS, result->subject_count)});
    PlottedEstimate plotted[ACCORD_FORMS + 2];
    size_t count = 0;
    for (accord_form form = 0; form < ACCORD_FORMS; form++)
        plotted[count++] = (PlottedEstimate){.label = form == result->icc.form
                                                          ? format_lead_name(report)
                                                          : format_form_name(translator, form),
                                             .estimate = &result->icc.statistics.forms[form]};
    count += list_replicate_estimates(report, plotted + count);
    add_banded_figure(report, FORMAT_MESSAGE(translator, "Intraclass correlation"), &koo_li,
                      plotted, count);
}

void build_icc_report(Report *report) {
    const Result *result = report->result;
    bool has_offsets = !result->icc.options.has_anonymous_raters;
    bool has_few_raters = result->rater_count <= MAX_OFFSETS_IN_RESULTS;
    add_answer(report);
    add_icc_interpretation(report);
    report_begin_section(report, SECTION_RESULTS);
    add_replicate_tables(report);
    add_within_rater_table(report);
    add_icc_tables(report);
    if (has_offsets && has_few_raters)
        add_offset_table(report);
    add_input_section(report);
    add_figures(report);
    add_icc_paper_text(report);
    if (has_offsets && !has_few_raters) {
        report_begin_section(report, SECTION_DETAILS);
        add_offset_table(report);
    }
    if (report->settings->steps && !isnan(result->lead->estimate))
        add_icc_steps(report);
}
