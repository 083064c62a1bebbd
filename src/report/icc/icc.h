/* The report on the intraclass correlation: its sections and its names. The columns of the data are
 * raters, readings or occasions, by --design. */
#ifndef ACCORD_REPORT_ICC_ICC_H
#define ACCORD_REPORT_ICC_ICC_H

#include "report/builders.h"

/* For a number of subjects, raters or degrees of freedom that may not be whole. */
#define EFFECTIVE_COUNT ((Format){STYLE_TRIMMED, 3, 0})
#define DEGREES_OF_FREEDOM ((Format){STYLE_TRIMMED, 1, 0})

/* Fills `report` with the whole report. */
void build_icc_report(Report *report);
/* Describes report->result for a study. */
ResultSummary summarize_icc(Report *report);

/* Each adds its section to `report`. */
void add_icc_interpretation(Report *report);
void add_icc_paper_text(Report *report);
void add_icc_steps(Report *report);

/* ---- tables.c: these add to the current section of `report`. ---- */

void add_icc_tables(Report *report);
void add_offset_table(Report *report);
/* A row named `message`: `estimate`, its two intervals and `average`, which may be NULL. */
void add_icc_estimate_row(Report *report, const char *message, const accord_estimate *estimate,
                          const double *average, Format format);

/* ---- anova_steps.c ---- */

/* The steps from complete data to the variances of the leading model. */
void add_anova_steps(Report *report);

/* ---- replicates.c: each does nothing, or returns "", if the result has no replicates. ---- */

void add_replicate_answer(Report *report);
void explain_replicates(Report *report);
void add_replicate_tables(Report *report);
void add_replicate_steps(Report *report);
/* The sentences of a paper's Methods, which hold no count, and those of its Results. */
const char *format_replicate_methods(Report *report);
const char *format_replicate_results(Report *report);
/* Appends the inter- and intra-rater estimates to `plotted`, and returns how many. */
size_t list_replicate_estimates(Report *report, PlottedEstimate *plotted);

/* ---- names.c ---- */

/* Shrout and Fleiss's name of `form`, such as ICC(2,1), and McGraw and Wong's, such as ICC(A,1). */
const char *format_form_name(Translator *translator, accord_form form);
const char *format_mcgraw_wong_name(Translator *translator, accord_form form);
/* The name of the leading form. Case 3A has only McGraw and Wong's. */
const char *format_lead_name(const Report *report);

/* The models of --model; the first three are those of accord_form. */
enum { MODEL_3A = MODEL_COUNT };
/* The leading model of `report`: ACCORD_ICC1, ACCORD_ICC2, ACCORD_ICC3 or MODEL_3A. */
size_t get_model_choice(const Report *report);
/* That model as "two-way random, absolute agreement". */
const char *format_model_phrase(const Report *report);
/* "a single rating" or "the average of 4 ratings" */
const char *format_unit_phrase(const Report *report);
/* "Raters", "Readings" or "Occasions". */
const char *format_columns_heading(const Report *report);

/* The format of error->mdc, which is a ratio if `error` is that of logarithms. */
Format get_mdc_format(const MeasurementError *error);
/* The intervals to cite for the leading estimate and its measurement error, as CITE_ flags. */
unsigned choose_lead_intervals(const Report *report);
/* `estimate`, of measurement error, with one interval: the calibrated one if `intervals` has it. */
const char *format_cited_error(Report *report, const accord_estimate *estimate, Format format,
                               unsigned intervals);

#endif
