/* The report on measuring methods: its sections and its names. The lead comparison gives the
 * answer, the meaning, the paper text and the steps; any others get a table and a figure. */
#ifndef ACCORD_REPORT_COMPARE_COMPARE_H
#define ACCORD_REPORT_COMPARE_COMPARE_H

#include "report/builders.h"

/* Fills `report` with the whole report. */
void build_compare_report(Report *report);
/* Describes report->result for a study. */
ResultSummary summarize_compare(Report *report);

/* Each adds its section to `report`. */
void add_compare_interpretation(Report *report);
void add_compare_figures(Report *report);
void add_compare_paper_text(Report *report);
void add_compare_steps(Report *report);

/* Sets `sentences`, of MAX_METHOD_SENTENCES, to those of a Methods section that hold no count. */
void list_compare_method_sentences(Report *report, const char **sentences);

/* ---- names.c ---- */

/* The name of the method of `comparison` at `position`, 0 or 1. */
const char *format_method_name(Report *report, const Comparison *comparison, size_t position);
/* "A − B", or "A / B" with --ratio. */
const char *format_comparison_name(Report *report, const Comparison *comparison);
/* The format of the bias and limits of `comparison`, and of ratios whose logarithms have `sd`. */
Format get_comparison_format(const Report *report, const Comparison *comparison);
Format get_ratio_format(double sd);
/* "Bias", or "Mean ratio" with --ratio. */
const char *format_bias_name(Report *report);
/* `verdict` as a phrase ("" for none), and that of the lead comparison as a sentence. */
const char *format_verdict_phrase(Translator *translator, Verdict verdict);
const char *format_verdict_sentence(Report *report);
/* The intervals of the limits of `comparison` to cite, as CITE_ flags. */
unsigned choose_limit_intervals(const Report *report, const Comparison *comparison);

/* ---- regression.c: each `comparison` has a regression. ---- */

/* "Deming regression" */
const char *format_regression_name(Report *report);
/* "A = 0.10 + 1.085 × B", with these names for the methods. */
const char *format_regression_equation(Report *report, const Comparison *comparison,
                                       const char *first_name, const char *second_name);
/* The format of the intercept. */
Format get_intercept_format(const Comparison *comparison);
/* The Results sentences. */
const char *format_regression_results(Report *report, const Comparison *comparison);
/* These add to the current section of `report`. */
void explain_regression(Report *report, const Comparison *comparison);
void add_regression_steps(Report *report, const Comparison *comparison);

#endif
