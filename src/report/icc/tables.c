/* The tables of the report on the intraclass correlation. */
#include "report/icc/icc.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_LISTED_OFFSETS = 30 };

/* Anonymous raters leave only the one-way model, so the others get no rows. */
static bool is_form_listed(const IccResult *icc, accord_form form) {
    return !icc->options.has_anonymous_raters || get_model(form) == ACCORD_ICC1;
}

static const char *format_table_title(Report *report, const char *message) {
    const char *title = FORMAT_MESSAGE(report->translator, message);
    if (report->result->icc.options.is_logarithmic)
        title = FORMAT_MESSAGE(report->translator, "{1}, on logarithms", title);
    return report->result->icc.replicates
               ? FORMAT_MESSAGE(report->translator, "{1}, first readings", title)
               : title;
}

static void add_form_table(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    BEGIN_TABLE(report,
                format_table_title(report, icc->options.has_anonymous_raters
                                               ? N_("The one-way forms")
                                               : N_("The six forms")),
                FORMAT_MESSAGE(translator, C_("of the ICC", "Form")), "McGraw-Wong",
                FORMAT_MESSAGE(translator, "Value"), format_interval_heading(report),
                FORMAT_MESSAGE(translator, "Calibrated CI"), FORMAT_MESSAGE(translator, "Band"));
    for (accord_form form = 0; form < ACCORD_FORMS; form++) {
        const accord_estimate *estimate = &icc->statistics.forms[form];
        if (!is_form_listed(icc, form))
            continue;
        ADD_ROW(report, make_text_cell(format_form_name(translator, form)),
                make_text_cell(format_mcgraw_wong_name(translator, form)),
                make_number_cell(translator, estimate->estimate, COEFFICIENT),
                make_interval_cell(translator, estimate->ci_lower, estimate->ci_upper, COEFFICIENT),
                make_interval_cell(translator, estimate->calibrated_lower,
                                   estimate->calibrated_upper, COEFFICIENT),
                make_band_cell(translator, &koo_li, estimate->estimate));
        report_mark_lead_row(report, form == icc->form);
    }
    /* One explanation for each reason. */
    unsigned explained_reasons = 1U << report->result->lead->reason | 1U << ACCORD_RATERS_UNKNOWN;
    for (accord_form form = 0; form < ACCORD_FORMS; form++) {
        const accord_estimate *estimate = &icc->statistics.forms[form];
        if (!(explained_reasons >> estimate->reason & 1))
            explain_undefined(report, format_form_name(translator, form), estimate);
        explained_reasons |= 1U << estimate->reason;
    }
}

typedef struct {
    const char *name;
    double df, mean_square;
    Cell variance;
    double sum_of_squares;
} AnovaRow;

static void add_anova_row(Report *report, AnovaRow row) {
    Translator *translator = report->translator;
    ADD_ROW(report, make_text_cell(row.name), make_number_cell(translator, row.df, INTEGER),
            make_number_cell(translator, row.mean_square, SIGNIFICANT), row.variance,
            make_number_cell(translator, row.sum_of_squares, SIGNIFICANT));
}

static void add_anova_table(Report *report) {
    Translator *translator = report->translator;
    const accord_icc_result *icc = &report->result->icc.statistics;
    const IccDetails *details = &report->result->icc.details;
    bool is_one_way = report->result->icc.options.has_anonymous_raters;
    double subject_variance = is_one_way ? icc->variance_one_way : icc->variance_subjects;
    BEGIN_TABLE(report,
                format_table_title(
                    report, icc->reml ? N_("Variance components (REML) and equivalent mean squares")
                                      : N_("Analysis of variance")),
                FORMAT_MESSAGE(translator, "Source"), FORMAT_MESSAGE(translator, "df"),
                FORMAT_MESSAGE(translator, "Mean square"), FORMAT_MESSAGE(translator, "Variance"),
                icc->reml ? NULL : FORMAT_MESSAGE(translator, "Sum of squares"));
    add_anova_row(report, (AnovaRow){FORMAT_MESSAGE(translator, "Subjects"), icc->df_subjects,
                                     icc->ms_subjects,
                                     make_number_cell(translator, subject_variance, SIGNIFICANT),
                                     details->ss_subjects});
    if (!is_one_way) {
        add_anova_row(report,
                      (AnovaRow){format_columns_heading(report), icc->df_raters, icc->ms_raters,
                                 make_number_cell(translator, icc->variance_raters, SIGNIFICANT),
                                 details->ss_raters});
        add_anova_row(report,
                      (AnovaRow){FORMAT_MESSAGE(translator, "Error"), icc->df_error, icc->ms_error,
                                 make_number_cell(translator, icc->variance_error, SIGNIFICANT),
                                 details->ss_error});
    }
    add_anova_row(report,
                  (AnovaRow){FORMAT_MESSAGE(translator, "Within subjects"), icc->df_within,
                             icc->ms_within,
                             is_one_way ? make_number_cell(translator, icc->ms_within, SIGNIFICANT)
                                        : make_text_cell(""),
                             details->ss_within});
    if (icc->variance_raters < 0 || subject_variance < 0)
        ADD_NOTE(report, "negative_variance",
                 "A negative variance is the estimate of a component too small to tell from 0.");
}

static void add_model_table(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    const accord_icc_result *statistics = &icc->statistics;
    BEGIN_TABLE(report, format_table_title(report, N_("Test against 0, and measurement error")),
                FORMAT_MESSAGE(translator, "Model"), "F", FORMAT_MESSAGE(translator, "df 1"),
                FORMAT_MESSAGE(translator, "df 2"), "p", FORMAT_MESSAGE(translator, "SEM"),
                FORMAT_MESSAGE(translator,
                               icc->options.is_logarithmic ? N_("MDC, as a ratio") : N_("MDC")));
    for (accord_form model = ACCORD_ICC1; model <= ACCORD_ICC3 && is_form_listed(icc, model);
         model++) {
        const MeasurementError *error = &icc->details.models[model].error;
        ADD_ROW(
            report, make_text_cell(format_form_name(translator, model)),
            make_number_cell(translator, statistics->f[model], STATISTIC),
            make_number_cell(translator, statistics->df1[model], DEGREES_OF_FREEDOM),
            make_number_cell(translator, statistics->df2[model], DEGREES_OF_FREEDOM),
            make_number_cell(translator, statistics->forms[model].p_value, P_VALUE),
            make_number_cell(translator, error->sem.estimate, get_unit_format(error->sem.estimate)),
            make_number_cell(translator, error->mdc.estimate, get_mdc_format(error)));
        report_mark_lead_row(report, model == get_model(icc->form));
    }
}

void add_icc_estimate_row(Report *report, const char *message, const accord_estimate *estimate,
                          const double *average, Format format) {
    Translator *translator = report->translator;
    ADD_ROW(report, make_text_cell(FORMAT_MESSAGE(translator, message)),
            make_number_cell(translator, estimate->estimate, format),
            make_interval_cell(translator, estimate->ci_lower, estimate->ci_upper, format),
            make_interval_cell(translator, estimate->calibrated_lower, estimate->calibrated_upper,
                               format),
            average ? make_number_cell(translator, *average, format) : make_text_cell(""));
}

static void add_error_table(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    const MeasurementError *error = &get_lead_model(icc)->error;
    if (!(error->sem.estimate > 0))
        return;
    BEGIN_TABLE(report, format_table_title(report, N_("Measurement error in the chosen model")),
                FORMAT_MESSAGE(translator, "Statistic"), FORMAT_MESSAGE(translator, "Value"),
                format_interval_heading(report), FORMAT_MESSAGE(translator, "Calibrated CI"),
                FORMAT_MESSAGE(translator, "For a mean of {1}",
                               format_number(translator, icc->statistics.averaged,
                                             (Format){STYLE_TRIMMED, 2, 0})));
    add_icc_estimate_row(report, N_("SEM"), &error->sem, &error->sem_average,
                         get_unit_format(error->sem.estimate));
    add_icc_estimate_row(report, icc->options.is_logarithmic ? N_("MDC, as a ratio") : N_("MDC"),
                         &error->mdc, &error->mdc_average, get_mdc_format(error));
    if (icc->options.is_logarithmic)
        add_icc_estimate_row(report, N_("CV"), &error->cv, NULL, COLUMN_PERCENT);
}

void add_icc_tables(Report *report) {
    double alpha = report->result->icc.details.interval_alpha;
    add_form_table(report);
    if (!isnan(alpha))
        ADD_PARAGRAPH(report, "Krippendorff's alpha, with the interval metric, is {1}.",
                      format_number(report->translator, alpha, COEFFICIENT));
    add_anova_table(report);
    add_model_table(report);
    add_error_table(report);
}

typedef struct {
    size_t rater;
    double offset;
} RaterOffset;

static int compare_by_descending_size(const void *left, const void *right) {
    const RaterOffset *a = left;
    const RaterOffset *b = right;
    if (fabs(a->offset) != fabs(b->offset))
        return fabs(a->offset) > fabs(b->offset) ? -1 : 1;
    return a->rater < b->rater ? -1 : 1;
}

void add_offset_table(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    RaterOffset *offsets = NEW(&translator->arena, RaterOffset, result->dataset->raters.count);
    size_t count = 0;
    for (size_t rater = 0; offsets && rater < result->dataset->raters.count; rater++)
        if (!isnan(result->icc.offsets[rater]))
            offsets[count++] = (RaterOffset){rater, result->icc.offsets[rater]};
    if (!count) {
        ADD_NOTE(report, "offsets_not_estimated",
                 "The raters' offsets are not estimated: there are too many raters, or shared "
                 "subjects do not link them all.");
        return;
    }
    const char *title = format_table_title(report, N_("Mean offset from the overall level"));
    if (count > MAX_LISTED_OFFSETS) {
        qsort(offsets, count, sizeof *offsets, compare_by_descending_size);
        title = FORMAT_MESSAGE(translator, "{1}: the {2} largest of {3}", title,
                               format_number(translator, MAX_LISTED_OFFSETS, INTEGER),
                               format_number(translator, (double)count, INTEGER));
    }
    BEGIN_TABLE(report, title, format_columns_heading(report),
                FORMAT_MESSAGE(translator, "Offset"));
    for (size_t i = 0; i < count && i < MAX_LISTED_OFFSETS; i++)
        report_add_statistic(report, format_rater_name(translator, result, offsets[i].rater),
                             offsets[i].offset,
                             get_unit_format(result->icc.statistics.sem[ACCORD_ICC1]));
}
