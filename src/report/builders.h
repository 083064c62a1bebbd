/* What the reports of all the analyses share: citing and grading estimates, and the sections and
 * sentences that they have in common. A function named format_ returns a translated text; one
 * named add_, begin_ or explain_ adds items to `report`. */
#ifndef ACCORD_REPORT_BUILDERS_H
#define ACCORD_REPORT_BUILDERS_H

#include "report/names.h"
#include "report/report.h"

/* ---- estimates.c: citing and grading. `scale` is NULL for an estimate that has no bands. ---- */

/* The intervals of `estimate` to cite, as CITE_ flags: those that --interval names, if they exist.
 * By default it is the classical one, and also the calibrated one if `is_conclusion_changed`. */
unsigned select_intervals(const Report *report, const accord_estimate *estimate,
                          bool is_conclusion_changed);
/* As select_intervals, the conclusion being the bands of `scale` that an interval spans. */
unsigned choose_intervals(const Report *report, const accord_estimate *estimate,
                          const BandScale *scale);
/* If `estimate` has two intervals, has the answer end with why `intervals` are those to cite. */
void set_interval_advice(Report *report, const accord_estimate *estimate, unsigned intervals);

/* "95% CI" */
const char *format_interval_heading(Report *report);
/* "95% CI: 0.151 to 0.649", from the classical interval of `estimate`. */
const char *format_interval_phrase(Report *report, const accord_estimate *estimate, Format format);
/* `estimate` followed by those of `intervals` (CITE_ flags) that it has. */
const char *format_cited_estimate(Report *report, const accord_estimate *estimate, Format format,
                                  unsigned intervals);
/* The band of `value`: "fair agreement" or "good reliability", and a cell with its adjective. */
const char *format_band_phrase(Translator *translator, const BandScale *scale, double value);
Cell make_band_cell(Translator *translator, const BandScale *scale, double value);
/* The grade of `estimate` for a paper. Koo and Li grade the interval ("poor to excellent"), here
 * the calibrated one if `intervals` has it; other scales grade the value. "" if it is undefined. */
const char *format_grade(Translator *translator, const accord_estimate *estimate,
                         const BandScale *scale, unsigned intervals);
/* The Results sentence on `estimate`, whose `name` has its article. `scale` is not NULL. */
const char *format_result_sentence(Report *report, const char *name,
                                   const accord_estimate *estimate, const BandScale *scale);

/* The answer: the value of `estimate`, its band, its intervals and which of them to cite. */
void add_answer_with_intervals(Report *report, const char *title, const accord_estimate *estimate,
                               const BandScale *scale, Format format);
/* A figure of those of the `count` `estimates` that are defined, if any, over the bands. */
void add_banded_figure(Report *report, const char *x_title, const BandScale *scale,
                       const PlottedEstimate *estimates, size_t count);
/* The bands that the intervals of `estimate` span. */
void explain_bands(Report *report, const accord_estimate *estimate, const BandScale *scale);
/* A warning on what is undefined in `estimate`, called `name`, and why, if anything is. */
void explain_undefined(Report *report, const char *name, const accord_estimate *estimate);

/* ---- phrases.c: the design of the study, and the common sections. ---- */

/* What `design` measures, with its article where the language has one (always feminine):
 * "inter-rater agreement", "intra-rater reliability", "test-retest reliability". */
const char *format_design_term(Report *report, Design design);
/* The same as a heading: "Inter-rater agreement". */
const char *format_design_title(Report *report, Design design);
/* By --design: "3 raters", "2 readings" or "2 occasions". */
const char *format_rater_count(Report *report);
/* "221 subjects", or with clusters "221 subjects in 111 clusters (“patient”)". */
const char *format_subject_count(Report *report, uint64_t subject_count);
/* The sentences of a Methods section on missing data. `usage` says how partial subjects count. */
const char *format_left_out_sentence(Translator *translator, uint64_t left_out_count);
const char *format_missing_sentences(Report *report, const char *usage);
/* A remark if a figure of at most `max_row_count` rows does not show every subject; else NULL. */
const char *format_sample_remark(Report *report, size_t max_row_count, uint64_t subject_count);

/* Closes the answer, and opens SECTION_MEANING with any warning about the input or the level. */
void begin_meaning_section(Report *report);
/* The `methods` and `results` of a paper. It adds the sentences on result->within_raters, the
 * caveats and the software's version. */
void add_paper_section(Report *report, const char *methods, const char *results);

/* ---- input.c ---- */

/* The section on how the input was read. */
void add_input_section(Report *report);
/* A warning for each doubt that --accept let pass. */
void add_input_warnings(Report *report);

/* ---- within_raters.c ---- */

/* A table of result->within_raters, if there are any. */
void add_within_rater_table(Report *report);
/* The Results sentence on them; "" if there are none. */
const char *format_within_rater_sentence(Report *report);

/* ---- build.c ---- */

enum { MAX_METHOD_SENTENCES = 8 };

/* What a table row and a study's paragraphs say of a result, whose `lead` is the estimate. */
typedef struct {
    const char *title;  /* short: "Fleiss's kappa, linear weights", "ICC(2,1)", "Bias, A − B" */
    const char *method; /* completes "Agreement was measured with", with article and source */
    /* Whole sentences for the Methods, on intervals, clusters and missing values; unused ones are
     * NULL. They hold no count, so that a study states once those that its results share. */
    const char *sentences[MAX_METHOD_SENTENCES];
    const BandScale *bands; /* NULL for none */
    Format format;
    uint64_t subject_count;           /* 0 for result->subject_count */
    unsigned intervals;               /* CITE_ flags; 0 for those of choose_intervals */
    const double *observed_agreement; /* NULL for none, as are the members below */
    const accord_estimate *lower_limit, *upper_limit; /* of agreement */
    unsigned limit_intervals; /* their CITE_ flags; 0 for those of select_intervals */
    const char *verdict;
} ResultSummary;

/* Describes `result`, which has no error and is not a plan, as if --interval were `choice`. No
 * count or flag is left at 0. */
ResultSummary summarize_result(Translator *translator, const Result *result, IntervalChoice choice);

/* `sentences` followed by `next`; either may be empty. */
static inline const char *append_sentence(Translator *translator, const char *sentences,
                                          const char *next) {
    return join_texts(translator, sentences, " ", next);
}

/* Whether `p_value` is below the risk that the confidence level leaves. */
static inline bool is_significant(const Report *report, double p_value) {
    return p_value < 1 - report->settings->level;
}

#endif
