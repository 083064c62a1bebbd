/* The builders of each analysis. */
#include "report/compare/compare.h"
#include "report/icc/icc.h"
#include "report/kappa/kappa.h"
#include "report/plan/plan.h"

static const struct {
    void (*build)(Report *report);
    ResultSummary (*summarize)(Report *report);
} builders[] = {
    [ACCORD_KAPPA] = {build_kappa_report, summarize_kappa},
    [ACCORD_ICC] = {build_icc_report, summarize_icc},
    [ACCORD_COMPARE] = {build_compare_report, summarize_compare},
};

static bool build_member_report(Report *report, Translator *translator, const StudyResult *study,
                                const Result *result) {
    const Settings *settings = result->settings;
    *report =
        (Report){.translator = translator, .result = result, .study = study, .settings = settings};
    (settings->planning ? build_plan_report : builders[settings->analysis].build)(report);
    if (report->items.count && (study || result->variable || result->group))
        report->items.items->text = join_texts(translator, format_result_label(translator, result),
                                               " — ", report->items.items->text);
    return !has_report_failed(report);
}

bool build_report(Report *report, Translator *translator, const Result *result) {
    return build_member_report(report, translator, NULL, result);
}

void visit_report(Translator *translator, const StudyResult *study, const Result *result,
                  ReportVisitor visit, void *context) {
    if (result->error.status || translator->arena.failed)
        return;
    Translator scratch = *translator;
    scratch.arena = (Arena){0};
    Report report;
    if (build_member_report(&report, &scratch, study, result))
        visit(&report, context);
    translator->arena.failed |= has_report_failed(&report);
    report_free(&report);
    arena_free(&scratch.arena);
}

void visit_reports(const Report *summary, ReportVisitor visit, void *context) {
    const StudyResult *study = summary->study;
    if (summary->result)
        return;
    for (size_t i = 0; i < study->result_count; i++)
        visit_report(summary->translator, study, &study->results[i], visit, context);
    if (study->pooled)
        visit_report(summary->translator, study, study->pooled, visit, context);
}

ResultSummary summarize_result(Translator *translator, const Result *result,
                               IntervalChoice choice) {
    Settings settings = *result->settings;
    settings.interval = choice;
    Report context = {.translator = translator, .result = result, .settings = &settings};
    ResultSummary summary = builders[result->settings->analysis].summarize(&context);
    if (!summary.subject_count)
        summary.subject_count = result->subject_count;
    if (!summary.intervals)
        summary.intervals = choose_intervals(&context, result->lead, summary.bands);
    return summary;
}
