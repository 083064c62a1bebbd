/* The differences between groups: their table, their meaning and their sentences for a paper. */
#include "report/study/study.h"

enum { MAX_CITED_DIFFERENCES = 6, CLASSICAL_COLUMN = 3 };

#define REMOVE_ITEM(array, index)                                                                  \
    memmove((array) + (index), (array) + (index) + 1,                                              \
            sizeof(array) - ((index) + 1) * sizeof *(array))

const char *format_difference_name(Translator *translator, const Difference *difference) {
    return join_texts(translator, format_printable_name(translator, difference->first->group),
                      " − ", format_printable_name(translator, difference->second->group));
}

static bool has_interval(const Difference *difference) {
    return !isnan(difference->estimate.ci_lower) || !isnan(difference->estimate.calibrated_lower);
}

/* Whether the p-value and the calibrated interval, which decides, lead to opposite conclusions. */
static bool is_test_contradicted(const Report *report, const Difference *difference) {
    double p_value = difference->estimate.p_value;
    return !isnan(p_value) && is_significant(report, p_value) != difference->is_significant;
}

static const char *format_higher_group(Translator *translator, const Difference *difference,
                                       bool is_higher) {
    const Result *result =
        (difference->estimate.estimate > 0) == is_higher ? difference->first : difference->second;
    return format_printable_name(translator, result->group);
}

static const char *format_conclusion(Translator *translator, const Difference *difference) {
    if (difference->is_significant)
        return FORMAT_MESSAGE(translator, "{1} higher",
                              format_higher_group(translator, difference, true));
    return FORMAT_MESSAGE(translator,
                          has_interval(difference) ? N_("no clear difference") : N_("undefined"));
}

void add_differences_table(const StudySummary *summary) {
    Translator *translator = summary->translator;
    Report *report = summary->report;
    const StudyResult *study = summary->study;
    if (!study->difference_count)
        return;
    /* With two groups and named variables, the title names the groups. */
    bool has_variables = study->differences->first->variable != NULL;
    bool has_both_labels = has_variables && summary->group_count > 2;
    size_t first_column = has_both_labels ? 0 : 1;
    bool is_pair_in_title = has_variables && !has_both_labels;
    const char *title = FORMAT_MESSAGE(translator, study->settings->analysis == ACCORD_COMPARE
                                                       ? N_("Differences in bias between groups")
                                                       : N_("Differences between groups"));
    if (is_pair_in_title)
        title = FORMAT_MESSAGE(translator, "{1}: {2}", title,
                               format_difference_name(translator, study->differences));
    const char *headings[] = {
        FORMAT_MESSAGE(translator, "Variable"),
        FORMAT_MESSAGE(translator, is_pair_in_title ? N_("Variable") : N_("Groups")),
        FORMAT_MESSAGE(translator, "Difference"),
        format_interval_heading(report),
        FORMAT_MESSAGE(translator, "Calibrated CI"),
        "p",
        FORMAT_MESSAGE(translator, "Conclusion"),
        NULL};
    bool has_classical = study->settings->interval != INTERVAL_CALIBRATED;
    if (!has_classical)
        REMOVE_ITEM(headings, CLASSICAL_COLUMN);
    Item *table = report_begin_table(report, title, headings + first_column);
    table->folded_column_count = table->label_column_count = 2 - first_column;
    for (size_t i = 0; i < study->difference_count; i++) {
        const Difference *difference = &study->differences[i];
        const accord_estimate *estimate = &difference->estimate;
        const SummaryRow *row = get_summary_row(summary, difference->first);
        Format format = row->summary.format;
        Cell cells[] = {
            make_text_cell(row->variable),
            make_text_cell(is_pair_in_title ? row->variable
                                            : format_difference_name(translator, difference)),
            make_number_cell(translator, estimate->estimate, format),
            make_interval_cell(translator, estimate->ci_lower, estimate->ci_upper, format),
            make_interval_cell(translator, estimate->calibrated_lower, estimate->calibrated_upper,
                               format),
            make_number_cell(translator, estimate->p_value, P_VALUE),
            make_text_cell(format_conclusion(translator, difference))};
        if (!has_classical)
            REMOVE_ITEM(cells, CLASSICAL_COLUMN);
        report_add_row(report, cells + first_column);
    }
}

typedef struct {
    size_t tested_count, significant_count, contradicted_count, paired_count, calibrated_count;
} DifferenceCounts;

static DifferenceCounts count_differences(const StudySummary *summary) {
    DifferenceCounts counts = {0};
    for (size_t i = 0; i < summary->study->difference_count; i++) {
        const Difference *difference = &summary->study->differences[i];
        counts.tested_count += has_interval(difference);
        counts.significant_count += difference->is_significant;
        counts.contradicted_count += is_test_contradicted(summary->report, difference);
        counts.paired_count += difference->is_paired;
        counts.calibrated_count += isnan(difference->estimate.calibrated_lower) ? 0U : 1U;
    }
    return counts;
}

/* "effusion (T2 above T1)" for each significant difference. */
static const char *format_significant_list(const StudySummary *summary) {
    Translator *translator = summary->translator;
    const char *clauses[MAX_LISTED_NAMES];
    size_t count = 0;
    for (size_t i = 0; i < summary->study->difference_count; i++) {
        const Difference *difference = &summary->study->differences[i];
        if (!difference->is_significant || ++count > MAX_LISTED_NAMES)
            continue;
        const char *variable = get_summary_row(summary, difference->first)->variable;
        const char *order = FORMAT_MESSAGE(translator, "{1} above {2}",
                                           format_higher_group(translator, difference, true),
                                           format_higher_group(translator, difference, false));
        clauses[count - 1] =
            variable ? FORMAT_TEMPLATE(translator, "{1} ({2})", variable, order) : order;
    }
    return format_enumeration(translator, clauses, count);
}

void explain_differences(const StudySummary *summary) {
    Translator *translator = summary->translator;
    Report *report = summary->report;
    DifferenceCounts counts = count_differences(summary);
    const char *text = "";
    if (counts.significant_count)
        text =
            FORMAT_MESSAGE(translator, "The groups differ by more than chance would explain: {1}.",
                           format_significant_list(summary));
    if (counts.significant_count < counts.tested_count)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           "“No clear difference” does not mean that the groups are equal: the "
                           "interval shows how large a difference is still possible."));
    if (*text)
        report_add_item(report, ITEM_PARAGRAPH, text);
    if (counts.contradicted_count)
        ADD_NOTE(report, "borderline_difference",
                 "Where the p-value and the calibrated interval disagree, the conclusion follows "
                 "the interval, which is more reliable in small samples. Treat such a difference "
                 "as borderline.");
    if (counts.tested_count > 1 && counts.significant_count)
        ADD_NOTE(report, "multiple_comparisons",
                 "There are {1} comparisons, and none is adjusted for their number. If the groups "
                 "were equal, each would still have a {2} risk of showing a difference.",
                 format_number(translator, (double)counts.tested_count, INTEGER),
                 format_number(translator, 1 - report->settings->level, LEVEL));
}

const char *format_difference_methods(const StudySummary *summary) {
    Translator *translator = summary->translator;
    DifferenceCounts counts = count_differences(summary);
    if (!counts.tested_count)
        return "";
    const char *text = FORMAT_MESSAGE(
        translator,
        counts.paired_count
            ? N_("Groups were compared by a paired, two-sided t test, with a variance derived from "
                 "each subject's influence on both estimates (Gwet 2016).")
            : N_("Groups, which share no subject, were compared by a two-sided t test, with a "
                 "variance derived from each subject's influence on its estimate."));
    if (summary->study->settings->analysis != ACCORD_COMPARE)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "These comparisons took the raters as fixed."));
    if (counts.calibrated_count)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           "A difference was declared when its calibrated interval excluded 0; "
                           "that interval combines those of the two groups (MOVER; Zou 2007), with "
                           "an adjustment specific to the software."));
    if (counts.tested_count > 1)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "No adjustment was made for multiple comparisons."));
    return text;
}

static const char *format_difference_sentence(const StudySummary *summary,
                                              const Difference *difference) {
    Translator *translator = summary->translator;
    Report *report = summary->report;
    const SummaryRow *row = get_summary_row(summary, difference->first);
    const accord_estimate *estimate = &difference->estimate;
    unsigned intervals = select_intervals(report, estimate, !is_comparison_row(row));
    if (is_test_contradicted(report, difference))
        intervals |= CITE_CALIBRATED;
    const char *value = format_cited_estimate(report, estimate, row->summary.format, intervals);
    if (!isnan(estimate->p_value))
        value = join_texts(translator, value, ", ", format_p_value(translator, estimate->p_value));
    const char *sentence = FORMAT_MESSAGE(
        translator,
        difference->is_significant
            ? N_("the estimate was higher for {1} than for {2}: the difference {3} was {4}.")
            : N_("there was no clear difference between {1} and {2}: the difference {3} was {4}."),
        format_higher_group(translator, difference, true),
        format_higher_group(translator, difference, false),
        format_difference_name(translator, difference), value);
    return row->variable ? FORMAT_MESSAGE(translator, "For {1}, {2}", row->variable, sentence)
                         : capitalize_text(translator, sentence);
}

const char *format_difference_results(const StudySummary *summary) {
    Translator *translator = summary->translator;
    DifferenceCounts counts = count_differences(summary);
    bool is_each_cited = counts.tested_count <= 2;
    const char *tested_count = format_number(translator, (double)counts.tested_count, INTEGER);
    const char *text = "";
    if (!is_each_cited && !counts.significant_count)
        return FORMAT_MESSAGE(
            translator, "None of the {1} comparisons between groups showed a clear difference.",
            tested_count);
    if (!is_each_cited)
        text = FORMAT_MESSAGE(
            translator, "Of the {1} comparisons between groups, {2} showed a clear difference.",
            tested_count, format_number(translator, (double)counts.significant_count, INTEGER));
    if (counts.significant_count > MAX_CITED_DIFFERENCES)
        return text;
    for (size_t i = 0; i < summary->study->difference_count; i++) {
        const Difference *difference = &summary->study->differences[i];
        if (difference->is_significant || (is_each_cited && has_interval(difference)))
            text =
                append_sentence(translator, text, format_difference_sentence(summary, difference));
    }
    return text;
}
