/* The report on a sample size. */
#include "report/icc/icc.h"
#include "report/kappa/kappa.h"
#include "report/plan/plan.h"

static const char *format_subjects(Translator *translator, PlanPoint point) {
    return format_number(translator, (double)point.subjects, INTEGER);
}

static Format get_width_format(double width) {
    return width < 0.01 ? get_unit_format(width) : COEFFICIENT;
}

static const char *format_width(Report *report, double width) {
    const char *text = format_number(report->translator, width, get_width_format(width));
    return report->settings->analysis == ACCORD_COMPARE
               ? FORMAT_MESSAGE(report->translator, "{1} SD", text)
               : text;
}

static void add_answer(Report *report) {
    static const char *const titles[] = {N_("Sample size for kappa"), N_("Sample size for the ICC"),
                                         N_("Sample size for limits of agreement")};
    Translator *translator = report->translator;
    PlanPoint chosen = report->result->plan.chosen;
    const char *subjects =
        FORMAT_MESSAGE(translator, "{1} subjects", format_subjects(translator, chosen));
    const char *width = format_width(report, chosen.width);
    if (report->settings->subjects) {
        report_add_answer(report,
                          FORMAT_MESSAGE(translator, "Expected width of the {1}",
                                         format_interval_heading(report)),
                          width, subjects);
        return;
    }
    report_add_answer(report, FORMAT_MESSAGE(translator, titles[report->settings->analysis]),
                      subjects, NULL);
    report_add_item(report, ITEM_INTERVAL,
                    FORMAT_MESSAGE(translator, "{1}: {2}",
                                   FORMAT_MESSAGE(translator, "Expected width of the {1}",
                                                  format_interval_heading(report)),
                                   width));
}

static const char *format_prevalences(Report *report) {
    const accord_design *design = &report->result->plan.design;
    const char *shares[MAX_LISTED_NAMES];
    for (size_t c = 0; c < design->categories && c < MAX_LISTED_NAMES; c++)
        shares[c] = format_number(report->translator, design->prevalence[c], PERCENT);
    if (design->categories < 2 || design->categories > MAX_LISTED_NAMES)
        return format_list(report->translator, shares, design->categories);
    size_t last = design->categories - 1;
    return FORMAT_MESSAGE(report->translator, "{1} and {2}",
                          format_list(report->translator, shares, last), shares[last]);
}

static void add_interpretation(Report *report) {
    static const char *const assumptions[] = {
        N_("The plan assumes interchangeable raters who rate every subject. Rare categories need "
           "many more subjects."),
        N_("The formula assumes that the raters do not differ in level. If they do, the interval "
           "of absolute agreement will be wider, and only more raters can narrow it."),
        N_("The width is counted in standard deviations (SD) of the differences, which are assumed "
           "to be normal."),
    };
    const Settings *settings = report->settings;
    begin_meaning_section(report);
    if (settings->analysis == ACCORD_KAPPA && !settings->prevalence_count)
        ADD_WARNING(
            report, "assumed_prevalence",
            "No prevalence was given, so {1} equally common categories are assumed. Give yours "
            "with {--prevalence}.",
            format_number(report->translator, (double)report->result->plan.design.categories,
                          INTEGER));
    ADD_PARAGRAPH(
        report,
        "The width is the upper limit minus the lower one. It is an expectation: about half of "
        "such studies will get a wider interval. Add subjects for those that may be lost.");
    ADD_PARAGRAPH(report, assumptions[settings->analysis]);
    if (settings->analysis != ACCORD_COMPARE && report->result->plan.chosen.subjects < 20)
        ADD_WARNING(report, "small_sample",
                    "The formula is meant for larger samples: with fewer than 20 subjects it is "
                    "only a rough guide.");
}

static void add_choices_table(Report *report) {
    Translator *translator = report->translator;
    const Plan *plan = &report->result->plan;
    report_begin_section(report, SECTION_RESULTS);
    BEGIN_TABLE(
        report, FORMAT_MESSAGE(translator, "Neighbouring choices"),
        FORMAT_MESSAGE(translator, "Subjects"), FORMAT_MESSAGE(translator, "Expected width"),
        plan->design.analysis == ACCORD_COMPARE ? NULL : FORMAT_MESSAGE(translator, "Raters"));
    for (size_t i = 0; i < plan->choice_count; i++) {
        PlanPoint choice = plan->choices[i];
        ADD_ROW(report, make_number_cell(translator, (double)choice.subjects, INTEGER),
                make_number_cell(translator, choice.width, get_width_format(plan->chosen.width)),
                make_number_cell(translator, (double)choice.raters, INTEGER));
        report_mark_lead_row(report, choice.subjects == plan->chosen.subjects &&
                                         choice.raters == plan->chosen.raters);
    }
}

static void add_protocol_text(Report *report) {
    static const char *const messages[] = {
        N_("With {3} raters, an expected kappa of {4} ({5}) and category prevalences of {6}, a "
           "sample of {1} subjects is expected to give a {7} confidence interval of width {2} "
           "(large-sample variance; Accord {8})."),
        N_("With {3} raters who do not differ in level and an expected intraclass correlation of "
           "{4}, a sample of {1} "
           "subjects is expected to give a {7} confidence interval of width {2} (Bonett, 2002; "
           "Accord {8})."),
        N_("A sample of {1} subjects measured by both methods is expected to give each limit of "
           "agreement an exact {7} "
           "confidence interval of width {2} standard deviations of the differences (Accord {8})."),
    };
    Translator *translator = report->translator;
    const Settings *settings = report->settings;
    PlanPoint chosen = report->result->plan.chosen;
    report_begin_section(report, SECTION_PAPER);
    report_add_item(
        report, ITEM_QUOTE,
        FORMAT_MESSAGE(translator, messages[settings->analysis],
                       format_subjects(translator, chosen),
                       format_number(translator, chosen.width, get_width_format(chosen.width)),
                       format_number(translator, (double)chosen.raters, INTEGER),
                       format_number(translator, settings->expect, TRIMMED),
                       settings->weights ? format_weights_phrase(translator, settings)
                                         : FORMAT_MESSAGE(translator, "without weights"),
                       format_prevalences(report),
                       format_number(translator, settings->level, LEVEL), ACCORD_VERSION));
}

static void add_steps(Report *report) {
    Translator *translator = report->translator;
    const Plan *plan = &report->result->plan;
    const char *subjects = format_subjects(translator, plan->chosen);
    const char *width = format_number(translator, plan->chosen.width, PRECISE);
    report_begin_section(report, SECTION_STEPS);
    if (plan->design.analysis == ACCORD_COMPARE) {
        LimitFactors factors = plan->factors;
        report_add_step(
            report,
            FORMAT_MESSAGE(translator,
                           "The exact interval of each limit starts and ends at these "
                           "distances from the mean, from the non-central t distribution."),
            FORMAT_TEMPLATE(translator, "{1} − {2} = {3}",
                            format_number(translator, factors.outer, PRECISE),
                            format_operand(translator, factors.inner, PRECISE), width));
        return;
    }
    const char *variance = format_number(translator, plan->terms.variance, PRECISE);
    if (plan->design.analysis == ACCORD_KAPPA)
        report_add_step(
            report,
            FORMAT_MESSAGE(translator,
                           "The variance V of one subject's influence on kappa, for the "
                           "expected patterns of ratings."),
            FORMAT_TEMPLATE(translator, "V = {1}", variance));
    else
        report_add_step(
            report,
            FORMAT_MESSAGE(
                translator,
                "The variance V of the ICC for one subject, with k raters (Bonett, 2002)."),
            FORMAT_TEMPLATE(
                translator,
                "V = [2 (1 − ρ)² (1 + (k − 1) ρ)²|k (k − 1)] = [2 (1 − {1})² (1 + ({2} − 1) × "
                "{1})²|{2} ({2} − 1)] = {3}",
                format_number(translator, plan->design.expect, TRIMMED),
                format_number(translator, (double)plan->chosen.raters, INTEGER), variance));
    report_add_step(
        report, FORMAT_MESSAGE(translator, "The expected width with n subjects."),
        FORMAT_TEMPLATE(translator,
                        plan->terms.subject_offset > 0
                            ? "2 z √([V|n − {5}]) = 2 × {1} × √([{2}|{3} − {5}]) = {4}"
                            : "2 z √([V|n]) = 2 × {1} × √([{2}|{3}]) = {4}",
                        format_number(translator, plan->terms.z, COEFFICIENT), variance, subjects,
                        width, format_number(translator, plan->terms.subject_offset, TRIMMED)));
}

void build_plan_report(Report *report) {
    Translator *translator = report->translator;
    add_answer(report);
    add_interpretation(report);
    add_choices_table(report);
    report_begin_section(report, SECTION_FIGURES);
    report_add_figure(
        report,
        FORMAT_MESSAGE(translator,
                       "The expected width by number of subjects. The dot is this plan."),
        (Figure){FIGURE_PLAN, .x_title = FORMAT_MESSAGE(translator, "Subjects"),
                 .y_title = FORMAT_MESSAGE(translator, "Expected width of the {1}",
                                           format_interval_heading(report))});
    add_protocol_text(report);
    if (report->settings->steps)
        add_steps(report);
}
