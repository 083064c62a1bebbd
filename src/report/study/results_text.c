/* One Results paragraph for a whole study. */
#include "report/study/study.h"

#include <stdlib.h>

/* Up to this many results of one kind are each cited; of more, the lowest and the highest. */
enum { MAX_CITED_RESULTS = 3, MAX_CITED_COMPARISONS = 4 };

/* "0.800 (95% CI: 0.650 to 0.950) for effusion (T1)" */
static const char *format_row_clause(const StudySummary *summary, const SummaryRow *row) {
    Translator *translator = summary->translator;
    const char *label = row->variable ? row->variable : "";
    const char *detail =
        join_texts(translator, row->group ? row->group : "", ", ", row->rater ? row->rater : "");
    if (!*label && !row->rater && !row->result->group)
        detail = FORMAT_MESSAGE(translator, "all the groups together");
    if (*label && *detail)
        label = FORMAT_TEMPLATE(translator, "{1} ({2})", label, detail);
    return FORMAT_MESSAGE(translator, "{1} for {2}", format_row_estimate(summary->report, row),
                          *label ? label : detail);
}

/* The sentence on the estimates of those of `rows` that come from `analysis`. */
static const char *format_estimates(const StudySummary *summary, const SummaryRows *rows,
                                    accord_analysis analysis, const char *subject) {
    Translator *translator = summary->translator;
    const char *clauses[MAX_CITED_RESULTS];
    const SummaryRow *lowest = NULL;
    const SummaryRow *highest = NULL;
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const SummaryRow *row = &rows->items[i];
        if (!is_row_of(row, analysis) || !is_row_defined(row))
            continue;
        if (count++ < MAX_CITED_RESULTS)
            clauses[count - 1] = format_row_clause(summary, row);
        if (!lowest || row->result->lead->estimate < lowest->result->lead->estimate)
            lowest = row;
        if (!highest || row->result->lead->estimate >= highest->result->lead->estimate)
            highest = row;
    }
    if (count > MAX_CITED_RESULTS)
        return FORMAT_MESSAGE(translator, "{1} ranged from {2} to {3}.", subject,
                              format_row_clause(summary, lowest),
                              format_row_clause(summary, highest));
    return count ? FORMAT_MESSAGE(translator, "{1} was {2}.", subject,
                                  format_enumeration(translator, clauses, count))
                 : "";
}

static int compare_estimates(const void *left, const void *right) {
    const SummaryRow *a = left;
    const SummaryRow *b = right;
    if (a->result->lead->estimate != b->result->lead->estimate)
        return a->result->lead->estimate > b->result->lead->estimate ? -1 : 1;
    return a->result < b->result ? -1 : 1;
}

/* Groups the rows of `analysis` in `grades`, highest first; a tag counts them. Returns the total.
 */
static size_t group_grades(const StudySummary *summary, accord_analysis analysis,
                           TextGroups *grades) {
    Translator *translator = summary->translator;
    SummaryRow *rows = NEW(&translator->arena, SummaryRow, summary->rows.count);
    if (!rows)
        return 0;
    size_t count = 0;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const SummaryRow *row = &summary->rows.items[i];
        if (is_row_of(row, analysis) && is_row_defined(row) && row->summary.bands)
            rows[count++] = *row;
    }
    qsort(rows, count, sizeof *rows, compare_estimates);
    for (const SummaryRow *row = rows; row < rows + count; row++)
        add_to_text_group(
            grades,
            format_grade(translator, row->result->lead, row->summary.bands, row->summary.intervals),
            summary->group_count ? row->group : row->variable)
            ->tag++;
    return count;
}

/* "Agreement was substantial for a and b; moderate for c." */
static const char *format_grades(const StudySummary *summary, accord_analysis analysis) {
    Translator *translator = summary->translator;
    TextGroups grades = {.translator = translator};
    size_t count = group_grades(summary, analysis, &grades);
    bool is_counted =
        count > MAX_LISTED_NAMES || (summary->group_count && summary->variable_count > 1);
    const char *text = "";
    for (size_t i = 0; i < grades.groups.count; i++) {
        const TextGroup *grade = &grades.groups.items[i];
        const char *scope = is_counted ? format_number(translator, (double)grade->tag, INTEGER)
                                       : format_group_labels(translator, grade);
        if (is_counted && !i)
            scope = FORMAT_MESSAGE(translator, "{1} of the {2} estimates", scope,
                                   format_number(translator, (double)count, INTEGER));
        const char *clause = grades.groups.count == 1
                                 ? grade->text
                                 : FORMAT_MESSAGE(translator, "{1} for {2}", grade->text, scope);
        text = !i || is_counted ? join_texts(translator, text, ", ", clause)
                                : FORMAT_MESSAGE(translator, "{1}; {2}", text, clause);
    }
    text_groups_free(&grades);
    return count ? FORMAT_MESSAGE(translator,
                                  analysis == ACCORD_ICC ? N_("Reliability was {1}.")
                                                         : N_("Agreement was {1}."),
                                  text)
                 : "";
}

static const char *format_limit(const StudySummary *summary, const SummaryRow *row,
                                const accord_estimate *limit) {
    return format_cited_estimate(summary->report, limit, row->summary.format,
                                 row->summary.limit_intervals
                                     ? row->summary.limit_intervals
                                     : select_intervals(summary->report, limit, false));
}

static const char *format_comparisons(const StudySummary *summary) {
    Translator *translator = summary->translator;
    const char *text = "";
    size_t count = 0;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const SummaryRow *row = &summary->rows.items[i];
        if (!row->summary.lower_limit || !is_row_defined(row))
            continue;
        if (++count > MAX_CITED_COMPARISONS)
            return FORMAT_MESSAGE(translator,
                                  "The table gives each bias and its limits of agreement.");
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(
                translator,
                row->result->settings->ratio
                    ? N_("The mean ratio was {1}, with limits of agreement of {2} and {3}.")
                    : N_("The bias was {1}, with limits of agreement of {2} and {3}."),
                format_row_clause(summary, row),
                format_limit(summary, row, row->summary.lower_limit),
                format_limit(summary, row, row->summary.upper_limit)));
    }
    return text;
}

const char *format_study_results(const StudySummary *summary) {
    static const char *const subjects[][2] = {
        [ACCORD_KAPPA] = {N_("The agreement coefficient"), N_("The intra-rater coefficient")},
        [ACCORD_ICC] = {N_("The ICC"), N_("The intra-rater ICC")}};
    Translator *translator = summary->translator;
    const char *text = "";
    for (accord_analysis analysis = ACCORD_KAPPA; analysis <= ACCORD_ICC; analysis++) {
        text = append_sentence(translator, text,
                               format_estimates(summary, &summary->rows, analysis,
                                                FORMAT_MESSAGE(translator, subjects[analysis][0])));
        text = append_sentence(translator, text, format_grades(summary, analysis));
        text = append_sentence(translator, text,
                               format_estimates(summary, &summary->within_rater_rows, analysis,
                                                FORMAT_MESSAGE(translator, subjects[analysis][1])));
    }
    text = append_sentence(translator, text, format_comparisons(summary));
    text = append_sentence(translator, text, format_reference_conclusions(summary));
    if (summary->pooled_row.result && is_row_defined(&summary->pooled_row))
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "The pooled estimate was {1}.",
                           format_row_estimate(summary->report, &summary->pooled_row)));
    return append_sentence(translator, text, format_difference_results(summary));
}
