/* Citing and grading an estimate and its intervals. */
#include "report/builders.h"

#include <math.h>

static bool has_classical(const accord_estimate *estimate) {
    return isfinite(estimate->ci_lower) || isfinite(estimate->ci_upper);
}

static bool has_calibrated(const accord_estimate *estimate) {
    return isfinite(estimate->calibrated_upper);
}

unsigned select_intervals(const Report *report, const accord_estimate *estimate,
                          bool is_conclusion_changed) {
    const unsigned choices[] = {[INTERVAL_AUTO] =
                                    is_conclusion_changed ? CITE_BOTH : CITE_CLASSICAL,
                                [INTERVAL_CLASSICAL] = CITE_CLASSICAL,
                                [INTERVAL_CALIBRATED] = CITE_CALIBRATED,
                                [INTERVAL_BOTH] = CITE_BOTH};
    if (!has_calibrated(estimate))
        return CITE_CLASSICAL;
    return has_classical(estimate) ? choices[report->settings->interval] : CITE_CALIBRATED;
}

unsigned choose_intervals(const Report *report, const accord_estimate *estimate,
                          const BandScale *scale) {
    return select_intervals(
        report, estimate,
        scale &&
            (find_band(scale, estimate->ci_lower) != find_band(scale, estimate->calibrated_lower) ||
             find_band(scale, estimate->ci_upper) != find_band(scale, estimate->calibrated_upper)));
}

void set_interval_advice(Report *report, const accord_estimate *estimate, unsigned intervals) {
    static const char *const requested[] = {
        [CITE_CLASSICAL] =
            N_("The text for your paper cites the classical interval, as set by {--interval}."),
        [CITE_CALIBRATED] =
            N_("The text for your paper cites the calibrated interval, as set by {--interval}."),
        [CITE_BOTH] = N_("The text for your paper cites both intervals, as set by {--interval}.")};
    static const char *const advised[] = {
        [CITE_CLASSICAL] = N_("Cite the first interval, the classical one: the calibrated one, "
                              "Accord's own adjustment, does not change the conclusion."),
        [CITE_CALIBRATED] = N_("Cite the calibrated interval, Accord's own adjustment: these data "
                               "give no classical one."),
        [CITE_BOTH] =
            N_("Cite both intervals: their conclusions differ, and the calibrated one, Accord's "
               "own adjustment, misses the true value less often in simulations.")};
    bool is_requested = report->settings->interval != INTERVAL_AUTO && has_classical(estimate);
    if (has_calibrated(estimate))
        report->interval_advice =
            FORMAT_MESSAGE(report->translator, (is_requested ? requested : advised)[intervals]);
}

const char *format_interval_heading(Report *report) {
    return FORMAT_MESSAGE(report->translator, "{1} CI",
                          format_number(report->translator, report->settings->level, LEVEL));
}

const char *format_interval_phrase(Report *report, const accord_estimate *estimate, Format format) {
    Translator *translator = report->translator;
    return FORMAT_MESSAGE(translator, "{1}: {2}", format_interval_heading(report),
                          has_classical(estimate) ? format_interval(translator, estimate->ci_lower,
                                                                    estimate->ci_upper, format)
                                                  : FORMAT_MESSAGE(translator, "undefined"));
}

const char *format_cited_estimate(Report *report, const accord_estimate *estimate, Format format,
                                  unsigned intervals) {
    Translator *translator = report->translator;
    const char *value = format_number(translator, estimate->estimate, format);
    const char *text = intervals & CITE_CLASSICAL && has_classical(estimate)
                           ? format_interval_phrase(report, estimate, format)
                           : "";
    if (intervals & CITE_CALIBRATED && has_calibrated(estimate)) {
        const char *calibrated =
            FORMAT_MESSAGE(translator, "calibrated {1} CI: {2}",
                           format_number(translator, report->settings->level, LEVEL),
                           format_interval(translator, estimate->calibrated_lower,
                                           estimate->calibrated_upper, format));
        text = *text ? FORMAT_MESSAGE(translator, "{1}; {2}", text, calibrated) : calibrated;
    }
    return *text ? FORMAT_TEMPLATE(translator, "{1} ({2})", value, text) : value;
}

static const char *format_band_name(Translator *translator, const BandScale *scale, double value) {
    return FORMAT_MESSAGE(translator, find_band(scale, value)->name);
}

const char *format_band_phrase(Translator *translator, const BandScale *scale, double value) {
    return FORMAT_MESSAGE(translator,
                          scale == &koo_li ? N_("{1} reliability") : N_("{1} agreement"),
                          format_band_name(translator, scale, value));
}

Cell make_band_cell(Translator *translator, const BandScale *scale, double value) {
    return make_text_cell(isnan(value) ? "" : format_band_name(translator, scale, value));
}

const char *format_grade(Translator *translator, const accord_estimate *estimate,
                         const BandScale *scale, unsigned intervals) {
    if (!scale || isnan(estimate->estimate))
        return "";
    double lower = intervals & CITE_CALIBRATED ? estimate->calibrated_lower : estimate->ci_lower;
    double upper = intervals & CITE_CALIBRATED ? estimate->calibrated_upper : estimate->ci_upper;
    if (scale != &koo_li || isnan(upper))
        return format_band_name(translator, scale, estimate->estimate);
    lower = fmax(lower, -1); /* an open end is in the lowest band */
    if (find_band(scale, lower) == find_band(scale, upper))
        return format_band_name(translator, scale, lower);
    return FORMAT_MESSAGE(translator, C_("grade", "{1} to {2}"),
                          format_band_name(translator, scale, lower),
                          format_band_name(translator, scale, upper));
}

const char *format_result_sentence(Report *report, const char *name,
                                   const accord_estimate *estimate, const BandScale *scale) {
    Translator *translator = report->translator;
    if (isnan(estimate->estimate))
        return FORMAT_MESSAGE(translator, "It was not possible to compute {1}, because {2}.", name,
                              format_reason_clause(translator, estimate->reason));
    unsigned intervals = choose_intervals(report, estimate, scale);
    return FORMAT_MESSAGE(translator,
                          scale == &koo_li
                              ? N_("{1} was {2}, which indicates {3} reliability according to {4}.")
                              : N_("{1} was {2}, which indicates {3} agreement according to {4}."),
                          capitalize_text(translator, name),
                          format_cited_estimate(report, estimate, COEFFICIENT, intervals),
                          format_grade(translator, estimate, scale, intervals),
                          FORMAT_MESSAGE(translator, scale->source));
}

static void add_estimates_figure(Report *report, FigureKind kind, const char *caption_message,
                                 const char *x_title, const BandScale *scale,
                                 const PlottedEstimate *estimates, size_t count) {
    Translator *translator = report->translator;
    ForestPanel *panel = NEW(&translator->arena, ForestPanel, 1);
    ForestRow *rows = NEW(&translator->arena, ForestRow, count);
    if (!panel || !rows)
        return;
    *panel = (ForestPanel){x_title, rows, .bands = scale, .format = COEFFICIENT};
    for (size_t i = 0; i < count; i++)
        if (!isnan(estimates[i].estimate->estimate))
            rows[panel->row_count++] =
                (ForestRow){estimates[i].label, "", .estimate = estimates[i].estimate};
    if (panel->row_count)
        report_add_figure(
            report,
            FORMAT_MESSAGE(translator, caption_message, FORMAT_MESSAGE(translator, scale->source)),
            (Figure){kind, .panels = panel, .panel_count = 1, .intervals = CITE_BOTH});
}

void add_answer_with_intervals(Report *report, const char *title, const accord_estimate *estimate,
                               const BandScale *scale, Format format) {
    Translator *translator = report->translator;
    if (isnan(estimate->estimate)) {
        report_add_answer(report, title, FORMAT_MESSAGE(translator, "undefined"), NULL);
        return;
    }
    report_add_answer(report, title, format_number(translator, estimate->estimate, format),
                      scale ? format_band_phrase(translator, scale, estimate->estimate) : NULL);
    report_add_item(report, ITEM_INTERVAL, format_interval_phrase(report, estimate, format));
    if (has_calibrated(estimate))
        report_add_item(report, ITEM_INTERVAL,
                        FORMAT_MESSAGE(translator, "Calibrated {1} CI: {2}",
                                       format_number(translator, report->settings->level, LEVEL),
                                       format_interval(translator, estimate->calibrated_lower,
                                                       estimate->calibrated_upper, format)));
    set_interval_advice(report, estimate, choose_intervals(report, estimate, scale));
    if (scale)
        add_estimates_figure(report, FIGURE_SCALE,
                             N_("The estimate and its intervals on the bands of {1}."), "", scale,
                             &(PlottedEstimate){title, estimate}, 1);
}

void add_banded_figure(Report *report, const char *x_title, const BandScale *scale,
                       const PlottedEstimate *estimates, size_t count) {
    add_estimates_figure(report, FIGURE_COEFFICIENTS,
                         N_("The coefficients and their intervals on the bands of {1}."), x_title,
                         scale, estimates, count);
}

static const char *format_band_span(Translator *translator, const BandScale *scale, double lower,
                                    double upper) {
    if (find_band(scale, lower) == find_band(scale, upper))
        return FORMAT_MESSAGE(translator, "stays within the band “{1}”",
                              format_band_name(translator, scale, lower));
    return FORMAT_MESSAGE(translator, "runs from “{1}” to “{2}”",
                          format_band_name(translator, scale, lower),
                          format_band_name(translator, scale, upper));
}

void explain_bands(Report *report, const accord_estimate *estimate, const BandScale *scale) {
    Translator *translator = report->translator;
    const char *text = "";
    if (has_classical(estimate))
        text = FORMAT_MESSAGE(
            translator, "The interval {1}.",
            format_band_span(translator, scale, estimate->ci_lower, estimate->ci_upper));
    if (choose_intervals(report, estimate, scale) & CITE_CALIBRATED)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "The calibrated interval {1}.",
                           format_band_span(translator, scale, estimate->calibrated_lower,
                                            estimate->calibrated_upper)));
    report_add_item(
        report, ITEM_PARAGRAPH,
        append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           "The bands, from {1}, are only conventions: what is good enough depends "
                           "on the use.",
                           FORMAT_MESSAGE(translator, scale->source))));
}

void explain_undefined(Report *report, const char *name, const accord_estimate *estimate) {
    if (!estimate->reason)
        return;
    const char *message = N_("{1}: there is no classical interval, because {2}.");
    if (isnan(estimate->estimate))
        message = N_("{1}: undefined, because {2}.");
    else if (has_classical(estimate))
        message = N_("{1}: the interval is open at one end, because {2}.");
    if (!isnan(estimate->estimate) && !has_classical(estimate) && estimate == report->result->lead)
        ADD_CAVEAT(report, "No classical interval could be computed, because {1}.",
                   format_reason_clause(report->translator, estimate->reason));
    ADD_WARNING(report, isnan(estimate->estimate) ? "undefined_estimate" : "undefined_interval",
                message, name, format_reason_clause(report->translator, estimate->reason));
}
