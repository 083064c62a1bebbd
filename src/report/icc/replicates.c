/* What the report on the intraclass correlation says of replicated measurements. */
#include "report/icc/icc.h"

#include <math.h>

/* The replicates of `report`, or NULL if it has none or they could not be fitted. */
static const ReplicateStatistics *get_fitted_replicates(const Report *report) {
    const ReplicateStatistics *replicates = report->result->icc.replicates;
    return replicates && !isnan(replicates->inter.estimate) ? replicates : NULL;
}

static unsigned choose_replicate_intervals(const Report *report) {
    const ReplicateStatistics *replicates = report->result->icc.replicates;
    return choose_intervals(report, &replicates->inter, &koo_li) |
           choose_intervals(report, &replicates->intra, &koo_li);
}

static const char *format_coefficient(Report *report, const MeasurementError *error) {
    return format_number(report->translator, error->mdc.estimate, get_mdc_format(error));
}

void add_replicate_answer(Report *report) {
    const ReplicateStatistics *replicates = get_fitted_replicates(report);
    if (!replicates)
        return;
    unsigned intervals = choose_replicate_intervals(report);
    ADD_PARAGRAPH(report, "Inter-rater ICC, all readings: {1}.",
                  format_cited_estimate(report, &replicates->inter, COEFFICIENT, intervals));
    ADD_PARAGRAPH(report, "Intra-rater ICC, all readings: {1}.",
                  format_cited_estimate(report, &replicates->intra, COEFFICIENT, intervals));
}

void explain_replicates(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    if (!icc->replicates)
        return;
    explain_undefined(report, FORMAT_MESSAGE(translator, "Inter-rater ICC"),
                      &icc->replicates->inter);
    if (!get_fitted_replicates(report))
        return;
    explain_undefined(report, FORMAT_MESSAGE(translator, "Intra-rater ICC"),
                      &icc->replicates->intra);
    ADD_PARAGRAPH(report,
                  "The six forms use each rater's first reading. The inter- and intra-rater ICCs "
                  "use all {1} readings: the first compares two raters, and the second two "
                  "readings by one rater.",
                  format_number(translator, icc->replicates->value_count, INTEGER));
    ADD_PARAGRAPH(report,
                  icc->options.is_logarithmic
                      ? N_("In {1} of cases, two readings by one rater differ by less than a "
                           "factor of {2} (repeatability), and two by different raters by less "
                           "than a factor of {3} (reproducibility).")
                      : N_("In {1} of cases, two readings by one rater differ by less than {2} "
                           "(repeatability), and two by different raters by less than {3} "
                           "(reproducibility)."),
                  format_number(translator, report->settings->level, LEVEL),
                  format_coefficient(report, &icc->replicates->within_rater),
                  format_coefficient(report, &icc->replicates->between_raters));
}

static void add_variance_row(Report *report, const char *message, double variance, double share) {
    Translator *translator = report->translator;
    ADD_ROW(report, make_text_cell(FORMAT_MESSAGE(translator, message)),
            make_number_cell(translator, variance, SIGNIFICANT),
            make_number_cell(translator, share, COLUMN_PERCENT));
}

void add_replicate_tables(Report *report) {
    Translator *translator = report->translator;
    const ReplicateStatistics *replicates = get_fitted_replicates(report);
    if (!replicates)
        return;
    bool is_ratio = report->result->icc.options.is_logarithmic;
    BEGIN_TABLE(report, FORMAT_MESSAGE(translator, "Between and within raters, all readings"),
                FORMAT_MESSAGE(translator, "Statistic"), FORMAT_MESSAGE(translator, "Value"),
                format_interval_heading(report), FORMAT_MESSAGE(translator, "Calibrated CI"));
    add_icc_estimate_row(report, N_("Inter-rater ICC"), &replicates->inter, NULL, COEFFICIENT);
    add_icc_estimate_row(report, N_("Intra-rater ICC"), &replicates->intra, NULL, COEFFICIENT);
    add_icc_estimate_row(
        report, is_ratio ? N_("Reproducibility, as a ratio") : N_("Reproducibility coefficient"),
        &replicates->between_raters.mdc, NULL, get_mdc_format(&replicates->between_raters));
    add_icc_estimate_row(
        report, is_ratio ? N_("Repeatability, as a ratio") : N_("Repeatability coefficient"),
        &replicates->within_rater.mdc, NULL, get_mdc_format(&replicates->within_rater));
    const char *title = FORMAT_MESSAGE(translator, "Variance components (REML), all readings");
    BEGIN_TABLE(report, is_ratio ? FORMAT_MESSAGE(translator, "{1}, on logarithms", title) : title,
                FORMAT_MESSAGE(translator, "Source"), FORMAT_MESSAGE(translator, "Variance"),
                FORMAT_MESSAGE(translator, C_("of the variance", "Share")));
    const ReplicateVariances *variances = &replicates->variances;
    const ReplicateVariances *shares = &replicates->shares;
    add_variance_row(report, N_("Subjects"), variances->subjects, shares->subjects);
    add_variance_row(report, N_("Raters"), variances->raters, shares->raters);
    add_variance_row(report, N_("Subjects × raters"), variances->interaction, shares->interaction);
    add_variance_row(report, N_("Error"), variances->error, shares->error);
}

size_t list_replicate_estimates(Report *report, PlottedEstimate *plotted) {
    const ReplicateStatistics *replicates = get_fitted_replicates(report);
    if (!replicates)
        return 0;
    plotted[0] = (PlottedEstimate){.label = FORMAT_MESSAGE(report->translator, "Inter-rater ICC"),
                                   .estimate = &replicates->inter};
    plotted[1] = (PlottedEstimate){.label = FORMAT_MESSAGE(report->translator, "Intra-rater ICC"),
                                   .estimate = &replicates->intra};
    return 2;
}

const char *format_replicate_methods(Report *report) {
    Translator *translator = report->translator;
    if (!report->result->icc.replicates)
        return "";
    const char *text = FORMAT_MESSAGE(translator, "That ICC used each rater's first reading.");
    if (!get_fitted_replicates(report))
        return text;
    text = append_sentence(
        translator, text,
        FORMAT_MESSAGE(translator,
                       "Inter- and intra-rater ICCs used all the readings, in a model of subjects, "
                       "raters and their interaction (Eliasziw et al. 1994) fitted by restricted "
                       "maximum likelihood, with modified large-sample intervals (Ting et al. "
                       "1990)."));
    if (choose_replicate_intervals(report) & ~choose_lead_intervals(report) & CITE_CALIBRATED)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           "Their calibrated intervals adjust the degrees of freedom for skewness "
                           "and kurtosis; that adjustment is Accord's own."));
    return text;
}

const char *format_replicate_results(Report *report) {
    Translator *translator = report->translator;
    const ReplicateStatistics *replicates = get_fitted_replicates(report);
    if (!replicates)
        return "";
    unsigned intervals = choose_replicate_intervals(report);
    const MeasurementError *within = &replicates->within_rater;
    const MeasurementError *between = &replicates->between_raters;
    return append_sentence(
        translator,
        FORMAT_MESSAGE(translator,
                       "Over all the readings, the inter-rater ICC was {1} and the intra-rater ICC "
                       "was {2}.",
                       format_cited_estimate(report, &replicates->inter, COEFFICIENT, intervals),
                       format_cited_estimate(report, &replicates->intra, COEFFICIENT, intervals)),
        FORMAT_MESSAGE(
            translator,
            report->result->icc.options.is_logarithmic
                ? N_("As ratios, the repeatability coefficient was {1} and the reproducibility "
                     "coefficient was {2}.")
                : N_("The repeatability coefficient was {1} and the reproducibility coefficient "
                     "was {2}."),
            format_cited_error(report, &within->mdc, get_mdc_format(within), intervals),
            format_cited_error(report, &between->mdc, get_mdc_format(between), intervals)));
}

static void add_coefficient_step(Report *report, const char *message, const char *symbols,
                                 const char *numbers, const MeasurementError *error) {
    Translator *translator = report->translator;
    report_add_step(
        report, FORMAT_MESSAGE(translator, message),
        FORMAT_TEMPLATE(translator,
                        report->result->icc.options.is_logarithmic
                            ? "exp(z × √(2 × {1})) = exp({2} × √(2 × {3})) = {4}"
                            : "z × √(2 × {1}) = {2} × √(2 × {3}) = {4}",
                        symbols,
                        format_number(translator, report->result->icc.details.z, COEFFICIENT),
                        numbers, format_coefficient(report, error)));
}

void add_replicate_steps(Report *report) {
    Translator *translator = report->translator;
    const ReplicateStatistics *replicates = get_fitted_replicates(report);
    if (!replicates)
        return;
    const char *subjects = format_number(translator, replicates->variances.subjects, SIGNIFICANT);
    const char *raters = format_number(translator, replicates->variances.raters, SIGNIFICANT);
    const char *interaction =
        format_number(translator, replicates->variances.interaction, SIGNIFICANT);
    const char *error = format_number(translator, replicates->variances.error, SIGNIFICANT);
    const char *total = format_number(translator, replicates->total_variance, SIGNIFICANT);
    report_add_step(
        report,
        FORMAT_MESSAGE(translator, "Over all the readings, REML gives the variances of subjects "
                                   "(s), raters (r), their interaction (i) and error (e)."),
        FORMAT_TEMPLATE(translator, "V = V_s + V_r + V_i + V_e = {1} + {2} + {3} + {4} = {5}",
                        subjects, raters, interaction, error, total));
    report_add_step(
        report,
        FORMAT_MESSAGE(translator, "The inter-rater ICC: two raters share only the subject."),
        FORMAT_TEMPLATE(translator, "[V_s|V] = [{1}|{2}] = {3}", subjects, total,
                        format_number(translator, replicates->inter.estimate, COEFFICIENT)));
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       "The intra-rater ICC: two readings by one rater share all but the error."),
        FORMAT_TEMPLATE(translator, "1 − [V_e|V] = 1 − [{1}|{2}] = {3}", error, total,
                        format_number(translator, replicates->intra.estimate, COEFFICIENT)));
    add_coefficient_step(report, N_("The repeatability coefficient."), "V_e", error,
                         &replicates->within_rater);
    add_coefficient_step(
        report, N_("The reproducibility coefficient."), "(V_r + V_i + V_e)",
        FORMAT_TEMPLATE(translator, "({1} + {2} + {3})", raters, interaction, error),
        &replicates->between_raters);
}
