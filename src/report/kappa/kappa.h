/* The report on categories: its sections and its names. */
#ifndef ACCORD_REPORT_KAPPA_KAPPA_H
#define ACCORD_REPORT_KAPPA_KAPPA_H

#include "analysis/kappa.h"
#include "report/builders.h"

/* Fills `report` with the whole report. */
void build_kappa_report(Report *report);
/* Describes report->result for a study. */
ResultSummary summarize_kappa(Report *report);

/* Each adds its section to `report`. */
void add_kappa_interpretation(Report *report);
void add_kappa_paper_text(Report *report);
void add_kappa_details(Report *report);
void add_kappa_steps(Report *report);
/* The steps that follow the coefficient, which is defined: its standard error and interval. */
void add_kappa_interval_steps(Report *report);

/* With --reference, each adds its part to the open section of `report`; else nothing. */
void explain_reference(Report *report);
void add_reference_tables(Report *report);
void add_reference_figure(Report *report);
void add_reference_steps(Report *report);
/* These return the Methods and the Results sentences on --reference; "" without it. */
const char *format_reference_methods(Report *report);
const char *format_reference_results(Report *report);

/* The name of `coefficient` in `result`: alone, and with its article where the language has one. */
const char *format_coefficient_title(Translator *translator, const Result *result,
                                     accord_coefficient coefficient);
const char *format_coefficient_in_sentence(Translator *translator, const Result *result,
                                           accord_coefficient coefficient);
/* The symbol of the leading coefficient of `result` in a formula. */
const char *get_lead_symbol(const Result *result);
/* The weights in `settings`: "quadratic weights". */
const char *format_weights_phrase(Translator *translator, const Settings *settings);
/* The same for the leading coefficient of `report`, which for alpha may be "ordinal metric". */
const char *format_lead_weights(Report *report);
/* The leading coefficient of `report` and any weights: "Cohen's kappa, quadratic weights". */
const char *format_lead_title(Report *report);
/* `title` followed by the weights of `report`, if any, so that a copied table still names them. */
const char *format_weighted_title(Report *report, const char *title);

/* `entry` of a named pattern, "ann: yes", and of a profile, "yes (×2)". */
const char *format_named_rating(Report *report, Entry entry);
const char *format_counted_rating(Report *report, Entry entry);

/* Returns the bands that grade the leading coefficient of `result`; NULL for percent agreement. */
static inline const BandScale *get_lead_bands(const Result *result) {
    if (result->kappa.coefficient == ACCORD_PERCENT)
        return NULL;
    return result->kappa.coefficient == ACCORD_KRIPPENDORFF ? &krippendorff_thresholds
                                                            : &landis_koch;
}

static inline Format get_lead_format(const Result *result) {
    return result->kappa.coefficient == ACCORD_PERCENT ? PERCENT : COEFFICIENT;
}

/* Returns how many categories the heat map shows at the figure width in `settings`. */
static inline size_t get_heatmap_limit(const Settings *settings) {
    enum { LABEL_PIXELS = 150, CELL_PIXELS = 14, MIN_CATEGORIES = 8 };
    uint64_t width = settings->figure_width;
    if (!width || width >= LABEL_PIXELS + CELL_PIXELS * MAX_HEATMAP_CATEGORIES)
        return MAX_HEATMAP_CATEGORIES;
    return width < LABEL_PIXELS + CELL_PIXELS * MIN_CATEGORIES
               ? MIN_CATEGORIES
               : (size_t)(width - LABEL_PIXELS) / CELL_PIXELS;
}

#endif
