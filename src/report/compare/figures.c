/* The figures of a comparison of methods, with their captions. */
#include "report/compare/compare.h"

#include <math.h>

enum { MAX_DRAWN_COMPARISONS = 6 };

/* Sets `names` to those of the two methods of `comparison`, in at most `width` columns each. */
static void shorten_method_names(Report *report, const Comparison *comparison, size_t width,
                                 const char **names) {
    for (size_t position = 0; position < 2; position++)
        names[position] = format_method_name(report, comparison, position);
    shorten_names(report->translator, names, 2, width);
}

static bool is_figure_narrow(const Report *report) {
    return report->settings->figure_width && report->settings->figure_width < 480;
}

static const char *format_point_remark(Report *report, const Comparison *comparison) {
    Translator *translator = report->translator;
    if (!comparison->has_replicates)
        return format_sample_remark(report, MAX_SAMPLE_ROWS, comparison->pair_count);
    return FORMAT_MESSAGE(translator,
                          report->settings->pairing != PAIRING_LINKED
                              ? N_("Each point is a subject's mean readings.")
                          : comparison->point_count < comparison->pair_count
                              ? N_("Each point is a pair of readings; {1} of {2} are shown.")
                              : N_("Each point is a pair of readings."),
                          format_number(translator, (double)comparison->point_count, INTEGER),
                          format_number(translator, (double)comparison->pair_count, INTEGER));
}

static void add_bland_altman_figure(Report *report, const Comparison *comparison) {
    Translator *translator = report->translator;
    bool is_ratio = report->settings->ratio;
    bool shows_calibrated = choose_limit_intervals(report, comparison) & CITE_CALIBRATED;
    const char *names[2];
    shorten_method_names(report, comparison, is_figure_narrow(report) ? 15 : 20, names);
    report_add_figure(
        report,
        FORMAT_MESSAGE(translator,
                       shows_calibrated
                           ? N_("Bland-Altman plot of {1}. The shaded strips are the {2} "
                                "confidence intervals of the lines, calibrated for the limits.")
                           : N_("Bland-Altman plot of {1}. The shaded strips are the {2} "
                                "confidence intervals of the lines."),
                       format_comparison_name(report, comparison),
                       format_number(translator, report->settings->level, LEVEL)),
        (Figure){FIGURE_BLAND_ALTMAN,
                 .x_title =
                     FORMAT_MESSAGE(translator, is_ratio ? N_("Geometric mean of the two methods")
                                                         : N_("Mean of the two methods")),
                 .y_title = join_texts(translator, names[0], is_ratio ? " / " : " − ", names[1]),
                 .remark = format_point_remark(report, comparison), .comparison = comparison,
                 .shows_calibrated = shows_calibrated,
                 .unit = get_comparison_format(report, comparison)});
}

static void add_regression_figure(Report *report, const Comparison *comparison) {
    const char *names[2];
    shorten_method_names(report, comparison, 30, names);
    report_add_figure(
        report,
        FORMAT_MESSAGE(
            report->translator,
            "{1}: {2}. The dashed line is that of identity, where the methods are equal.",
            format_regression_name(report),
            format_regression_equation(report, comparison, names[0], names[1])),
        (Figure){FIGURE_REGRESSION, .x_title = names[1], .y_title = names[0],
                 .remark = format_point_remark(report, comparison), .comparison = comparison,
                 .line_label = format_regression_equation(report, comparison, "y", "x")});
}

void add_compare_figures(Report *report) {
    const CompareResult *compare = &report->result->compare;
    report_begin_section(report, SECTION_FIGURES);
    size_t drawn_count = 0;
    for (size_t i = 0; i < compare->comparison_count && drawn_count < MAX_DRAWN_COMPARISONS; i++) {
        const Comparison *comparison = &compare->comparisons[i];
        if (comparison->statistics.subjects < 2)
            continue;
        drawn_count++;
        if (comparison->regression && !isnan(comparison->regression->slope.estimate))
            add_regression_figure(report, comparison);
        add_bland_altman_figure(report, comparison);
    }
}
