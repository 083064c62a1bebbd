/* The summary of a study: its rows and the order of its parts. */
#include "i18n/diagnostic_text.h"
#include "report/study/study.h"

static SummaryRow make_row(Translator *translator, const Result *result) {
    SummaryRow row = {result, .target = result};
    if (!result->error.status)
        row.summary = summarize_result(translator, result, result->settings->interval);
    if (result->variable)
        row.variable = format_printable_name(translator, result->variable);
    if (result->group)
        row.group = format_printable_name(translator, result->group);
    return row;
}

static void update_extremes(StudySummary *summary, const SummaryRow *row) {
    if (!summary->fewest_subjects)
        summary->fewest_subjects = summary->most_subjects = summary->fewest_raters =
            summary->most_raters = row;
    if (row->summary.subject_count < summary->fewest_subjects->summary.subject_count)
        summary->fewest_subjects = row;
    if (row->summary.subject_count > summary->most_subjects->summary.subject_count)
        summary->most_subjects = row;
    if (row->result->rater_count < summary->fewest_raters->result->rater_count)
        summary->fewest_raters = row;
    if (row->result->rater_count > summary->most_raters->result->rater_count)
        summary->most_raters = row;
}

static void count_rows(StudySummary *summary) {
    TextGroups groups = {.translator = summary->translator};
    const Result *first = NULL; /* of the current variable */
    for (size_t i = 0; i < summary->rows.count; i++) {
        const Result *result = summary->rows.items[i].result;
        if (!first || !is_same_variable(first, result)) {
            first = result;
            summary->variable_count++;
        }
        if (result->group)
            add_to_text_group(&groups, result->group, NULL);
        if (!result->error.status && (result == first || first->group || first->error.status))
            update_extremes(summary, &summary->rows.items[i]);
    }
    summary->group_count = groups.groups.count;
    text_groups_free(&groups);
}

/* A table that needs both intervals for one row shows them for all, so the text covers them all. */
static void unify_intervals(StudySummary *summary) {
    if (summary->study->settings->interval != INTERVAL_AUTO ||
        merge_intervals(&summary->rows) != CITE_BOTH)
        return;
    for (size_t i = 0; i < summary->rows.count; i++) {
        SummaryRow *row = &summary->rows.items[i];
        if (row->summary.intervals == CITE_CLASSICAL && !is_comparison_row(row))
            row->summary = summarize_result(summary->translator, row->result, INTERVAL_BOTH);
    }
}

/* A variable with one rater compares that rater's replicates, whatever --design says. */
static void resolve_design(StudySummary *summary) {
    Translator *translator = summary->translator;
    bool has_stated_design = false;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const Result *result = summary->rows.items[i].result;
        if (!result->error.status && !has_stated_design) {
            summary->settings.design = result->settings->design;
            has_stated_design = result->settings->design == summary->study->settings->design;
        }
    }
    for (size_t i = 0; i < summary->rows.count; i++) {
        SummaryRow *row = &summary->rows.items[i];
        if (row->result->error.status || row->result->settings->design == summary->settings.design)
            continue;
        const char *remark = FORMAT_MESSAGE(translator, "intra-rater");
        row->summary.title = join_texts(translator, row->summary.title, ", ", remark);
        row->summary.method = FORMAT_TEMPLATE(translator, "{1} ({2})", row->summary.method, remark);
    }
}

/* Returns false if memory runs out. */
static bool collect_rows(StudySummary *summary) {
    Translator *translator = summary->translator;
    const StudyResult *study = summary->study;
    for (size_t i = 0; i < study->result_count; i++)
        VECTOR_PUSH(summary->rows, make_row(translator, &study->results[i]));
    unify_intervals(summary);
    resolve_design(summary);
    count_rows(summary);
    for (size_t i = 0; i < summary->rows.count; i++) {
        SummaryRow *row = &summary->rows.items[i];
        if (!row->group && summary->group_count)
            row->group = FORMAT_MESSAGE(translator, C_("groups", "all"));
        if (!row->variable && !row->group)
            row->variable = format_result_label(translator, row->result);
        append_within_rater_rows(translator, row, &summary->within_rater_rows);
    }
    if (study->pooled) {
        summary->pooled_row = make_row(translator, study->pooled);
        summary->pooled_row.variable = format_result_label(translator, study->pooled);
    }
    translator->arena.failed |= summary->rows.failed;
    return !translator->arena.failed;
}

static Report make_row_context(const StudySummary *summary, const SummaryRow *row) {
    return (Report){summary->translator, row->result, .settings = &summary->settings};
}

static const char *format_count_range(Translator *translator, uint64_t min_count,
                                      uint64_t max_count, const char *max_phrase) {
    if (min_count == max_count)
        return max_phrase;
    return FORMAT_MESSAGE(translator, "{1} to {2}",
                          format_number(translator, (double)min_count, INTEGER), max_phrase);
}

const char *format_study_subjects(const StudySummary *summary) {
    Report context = make_row_context(summary, summary->most_subjects);
    uint64_t max_count = summary->most_subjects->summary.subject_count;
    return format_count_range(summary->translator, summary->fewest_subjects->summary.subject_count,
                              max_count, format_subject_count(&context, max_count));
}

const char *format_study_raters(const StudySummary *summary) {
    Report context = make_row_context(summary, summary->most_raters);
    size_t max_count = context.result->rater_count;
    const char *phrase =
        summary->study->settings->analysis == ACCORD_COMPARE
            ? FORMAT_MESSAGE(summary->translator, "{1} methods",
                             format_number(summary->translator, (double)max_count, INTEGER))
            : format_rater_count(&context);
    return format_count_range(summary->translator, summary->fewest_raters->result->rater_count,
                              max_count, phrase);
}

static void add_answer(const StudySummary *summary) {
    Translator *translator = summary->translator;
    Report *report = summary->report;
    const char *scope = "";
    if (summary->variable_count > 1 || summary->group_count < 2)
        scope = format_count_message(translator, (double)summary->variable_count, N_("1 variable"),
                                     N_("{1} variables"));
    if (summary->group_count > 1)
        scope = join_texts(
            translator, scope, ", ",
            FORMAT_MESSAGE(translator, "{1} groups",
                           format_number(translator, (double)summary->group_count, INTEGER)));
    report_add_answer(report,
                      report->settings->analysis == ACCORD_COMPARE
                          ? FORMAT_MESSAGE(translator, "Agreement between methods")
                          : format_design_title(report, summary->settings.design),
                      scope,
                      summary->most_subjects ? join_texts(translator, format_study_raters(summary),
                                                          ", ", format_study_subjects(summary))
                                             : NULL);
}

static void add_main_table(const StudySummary *summary) {
    SummaryRows rows = {0};
    VECTOR_APPEND(rows, summary->rows.items, summary->rows.count);
    if (summary->pooled_row.result)
        VECTOR_PUSH(rows, summary->pooled_row);
    add_summary_tables(summary->report, FORMAT_MESSAGE(summary->translator, "Summary"), &rows);
    VECTOR_FREE(rows);
}

static void group_error(TextGroups *errors, const Result *result) {
    if (result && result->error.status)
        add_to_text_group(errors, format_diagnostic(errors->translator, &result->error),
                          format_result_label(errors->translator, result));
}

static void add_errors(const StudySummary *summary) {
    TextGroups errors = {.translator = summary->translator};
    for (size_t i = 0; i < summary->study->result_count; i++)
        group_error(&errors, &summary->study->results[i]);
    group_error(&errors, summary->study->pooled);
    for (size_t i = 0; i < errors.groups.count; i++)
        ADD_WARNING(summary->report, "failed_result", "Not analysed: {1}. {2}",
                    format_group_labels(summary->translator, &errors.groups.items[i]),
                    errors.groups.items[i].text);
    text_groups_free(&errors);
}

static void add_interval_advice(const StudySummary *summary) {
    const Settings *settings = summary->study->settings;
    unsigned intervals = merge_intervals(&summary->rows);
    if (settings->interval != INTERVAL_AUTO || !intervals || settings->analysis == ACCORD_COMPARE)
        return;
    ADD_PARAGRAPH(summary->report,
                  intervals == CITE_CLASSICAL
                      ? N_("Cite these classical intervals: the calibrated ones, Accord's own "
                           "adjustment, change no conclusion.")
                      : N_("Cite both intervals: some of their conclusions differ, and the "
                           "calibrated one, Accord's own adjustment, misses the true value less "
                           "often in simulations. To keep only one, set {--interval}."));
}

static void explain_table(const StudySummary *summary) {
    Translator *translator = summary->translator;
    bool has_comparisons = false;
    bool has_kappas = false;
    bool has_iccs = false;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const SummaryRow *row = &summary->rows.items[i];
        has_comparisons |= is_row_of(row, ACCORD_COMPARE);
        has_kappas |= is_row_of(row, ACCORD_KAPPA) && row->summary.bands;
        has_iccs |= is_row_of(row, ACCORD_ICC);
    }
    const char *text = join_texts(
        translator,
        has_kappas ? FORMAT_MESSAGE(translator, "An agreement coefficient is 1 for perfect "
                                                "agreement and 0 for no more than chance.")
                   : "",
        " ",
        has_iccs ? FORMAT_MESSAGE(translator,
                                  "An ICC is the share of the variance that comes from true "
                                  "differences between subjects; its band is that of its interval.")
                 : "");
    if (*text)
        ADD_PARAGRAPH(summary->report,
                      "{1} The bands are only conventions: what is good enough depends on the use.",
                      text);
    if (has_comparisons)
        ADD_PARAGRAPH(summary->report,
                      "For about {1} of subjects, the difference (or ratio) between the two "
                      "methods lies within the limits of agreement.",
                      format_number(translator, 0.95, PERCENT));
    if (summary->pooled_row.result && is_row_defined(&summary->pooled_row))
        ADD_PARAGRAPH(summary->report,
                      "The pooled result treats each variable of each subject as one item. It can "
                      "exceed every variable's own, since it also credits raters for telling "
                      "common findings from rare ones.");
}

static void add_sections(const StudySummary *summary) {
    Report *report = summary->report;
    add_answer(summary);
    add_main_table(summary);
    add_errors(summary);
    add_interval_advice(summary);
    report_begin_section(report, SECTION_FIGURES);
    add_forest_figure(summary);
    add_differences_figure(summary);
    if (summary->study->difference_count || summary->within_rater_rows.count ||
        has_reference(summary)) {
        report_begin_section(report, SECTION_RESULTS);
        add_reference_table(summary);
        add_differences_table(summary);
        add_summary_tables(report, format_design_title(report, DESIGN_INTRA),
                           &summary->within_rater_rows);
    }
    begin_meaning_section(report);
    explain_table(summary);
    explain_differences(summary);
    add_merged_notes(summary);
    add_input_section(report);
    if (summary->most_subjects)
        add_paper_section(report, format_study_methods(summary), format_study_results(summary));
    if (report->settings->steps)
        add_difference_steps(summary);
}

bool build_study_report(Report *report, Translator *translator, const StudyResult *study) {
    *report = (Report){translator, .study = study, .settings = study->settings};
    StudySummary summary = {report, translator, .study = study, .settings = *study->settings};
    if (collect_rows(&summary))
        add_sections(&summary);
    VECTOR_FREE(summary.rows);
    VECTOR_FREE(summary.within_rater_rows);
    return !has_report_failed(report);
}
