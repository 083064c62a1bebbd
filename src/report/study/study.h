/* The summary of a study: a table and a forest plot of all its results, their cautions, the
 * differences between groups, and one Methods and one Results paragraph. */
#ifndef ACCORD_REPORT_STUDY_STUDY_H
#define ACCORD_REPORT_STUDY_STUDY_H

#include "report/summary_table.h"
#include "report/text_groups.h"

/* What the parts of the summary share. */
typedef struct {
    Report *report;
    Translator *translator;
    const StudyResult *study;
    SummaryRows rows;      /* by result, without the pooled one */
    SummaryRow pooled_row; /* its `result` is NULL if there is none */
    SummaryRows within_rater_rows;
    size_t variable_count, group_count;
    Settings settings; /* the study's, with the design of its results if they share one */
    /* The rows with the fewest and the most subjects and raters; NULL if every result failed. A row
     * over all groups hides those of its groups. */
    const SummaryRow *fewest_subjects, *most_subjects, *fewest_raters, *most_raters;
} StudySummary;

/* "40 subjects" or "38 to 40 subjects", and likewise for raters. Some result must have succeeded.
 */
const char *format_study_subjects(const StudySummary *summary);
const char *format_study_raters(const StudySummary *summary);

/* Adds the forest plots of the results, and of the differences if there are any. */
void add_forest_figure(const StudySummary *summary);
void add_differences_figure(const StudySummary *summary);
/* Adds the notes of all the results, merged, and puts their merged caveats in the report. */
void add_merged_notes(const StudySummary *summary);
/* The paragraphs for a paper. Some result must have succeeded. */
const char *format_study_methods(const StudySummary *summary);
const char *format_study_results(const StudySummary *summary);

/* Each of these does nothing, or returns "", unless the study has differences. */
void explain_differences(const StudySummary *summary);
void add_differences_table(const StudySummary *summary);
void add_difference_steps(const StudySummary *summary);
const char *format_difference_methods(const StudySummary *summary);
const char *format_difference_results(const StudySummary *summary);

/* Whether some result compares raters with a reference. The others do nothing, or return "", if
 * none does. The conclusions are sentences on the raters who differ from a panel. */
bool has_reference(const StudySummary *summary);
void add_reference_table(const StudySummary *summary);
const char *format_reference_conclusions(const StudySummary *summary);

/* "T1 − T2" */
const char *format_difference_name(Translator *translator, const Difference *difference);

/* Whether `row` has a result, and from `analysis`. */
static inline bool is_row_of(const SummaryRow *row, accord_analysis analysis) {
    return !row->result->error.status && row->result->settings->analysis == analysis;
}

/* The row of `result`, a member of summary->study->results. */
static inline const SummaryRow *get_summary_row(const StudySummary *summary, const Result *result) {
    return &summary->rows.items[result - summary->study->results];
}

#endif
