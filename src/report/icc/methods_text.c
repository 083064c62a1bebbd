/* Methods and Results sentences on the intraclass correlation, for a paper and for a study. */
#include "report/icc/icc.h"

#include <math.h>

/* "the intraclass correlation coefficient from ..., for a single rating: ICC(2,1) in ..." */
static const char *format_method_phrase(Report *report, const char *unit) {
    static const char *const models[] = {
        [ACCORD_ICC1] = N_("a one-way random-effects model"),
        [ACCORD_ICC2] = N_("a two-way random-effects model of absolute agreement"),
        [ACCORD_ICC3] = N_("a two-way mixed-effects model of consistency"),
        [MODEL_3A] = N_("a two-way mixed-effects model of absolute agreement")};
    Translator *translator = report->translator;
    accord_form form = report->result->icc.form;
    size_t model = get_model_choice(report);
    return FORMAT_MESSAGE(
        translator,
        model == MODEL_3A
            ? N_("the intraclass correlation coefficient (ICC) from {1}, for {2}: {3}, case 3A, in "
                 "McGraw and Wong (1996)")
            : N_("the intraclass correlation coefficient (ICC) from {1}, for {2}: {4} in Shrout "
                 "and Fleiss (1979), {3} in McGraw and Wong (1996)"),
        FORMAT_MESSAGE(translator, models[model]), unit, format_mcgraw_wong_name(translator, form),
        format_form_name(translator, form));
}

static const char *format_classical_sentence(Report *report) {
    if (!(choose_lead_intervals(report) & CITE_CLASSICAL) || isnan(report->result->lead->ci_upper))
        return "";
    return FORMAT_MESSAGE(
        report->translator,
        get_model(report->result->icc.form) == ACCORD_ICC2
            ? N_("The {1} confidence interval (CI) uses Satterthwaite's approximation.")
            : N_("The {1} confidence interval (CI) uses the F distribution."),
        format_number(report->translator, report->settings->level, LEVEL));
}

static const char *format_calibrated_sentence(Report *report) {
    if (!(choose_lead_intervals(report) & CITE_CALIBRATED))
        return "";
    return FORMAT_MESSAGE(
        report->translator,
        get_model_choice(report) == MODEL_3A
            ? N_("The calibrated interval uses the modified large-sample method (Cappelleri and "
                 "Ting 2003), with degrees of freedom adjusted for fixed effects, skewness and "
                 "kurtosis; that adjustment is Accord's own.")
            : N_("The calibrated interval uses the modified large-sample method (Cappelleri and "
                 "Ting 2003), with degrees of freedom adjusted for skewness and kurtosis; that "
                 "adjustment is Accord's own."));
}

/* Writes the sentences on the method that hold no count, but for REML's. Returns how many. */
static size_t list_method_sentences(Report *report, const char **sentences) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const char *candidates[] = {
        result->icc.options.is_logarithmic
            ? FORMAT_MESSAGE(translator, "Measurements were analysed as natural logarithms.")
            : "",
        format_classical_sentence(report), format_calibrated_sentence(report),
        result->cluster_count
            ? FORMAT_MESSAGE(translator,
                             "To allow for clustering, the degrees of freedom of each mean square "
                             "were divided by its design effect, estimated from the clusters; that "
                             "adjustment is Accord's own.")
            : "",
        format_replicate_methods(report)};
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(candidates); i++)
        if (*candidates[i])
            sentences[count++] = candidates[i];
    return count;
}

static const char *format_reml_sentence(Report *report) {
    return FORMAT_MESSAGE(report->translator, "Variance components were estimated by restricted "
                                              "maximum likelihood from all the available values.");
}

static const char *format_methods(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    bool is_anonymous = result->icc.options.has_anonymous_raters;
    const char *text = FORMAT_MESSAGE(
        translator,
        is_anonymous ? N_("{1} was measured on {2} with {4}.")
                     : N_("{1} was measured on {2} and {3} with {4}."),
        capitalize_text(translator, format_design_term(report, report->settings->design)),
        format_subject_count(report, result->subject_count), format_rater_count(report),
        format_method_phrase(report, format_unit_phrase(report)));
    if (is_anonymous)
        text = append_sentence(translator, text,
                               result->icc.statistics.reml ? format_reml_sentence(report) : "");
    /* With replicates the missing values counted are only those of the first readings. */
    else if (!result->icc.replicates || result->missing_count > 0 ||
             result->dataset->left_out_count)
        text = append_sentence(translator, text,
                               format_missing_sentences(report, format_reml_sentence(report)));
    const char *sentences[MAX_METHOD_SENTENCES];
    for (size_t i = 0, count = list_method_sentences(report, sentences); i < count; i++)
        text = append_sentence(translator, text, sentences[i]);
    return text;
}

static const char *format_error_sentences(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    const MeasurementError *error = &get_lead_model(icc)->error;
    if (!(error->sem.estimate > 0))
        return "";
    unsigned intervals = choose_lead_intervals(report);
    Format unit = get_unit_format(error->sem.estimate);
    bool is_ratio = icc->options.is_logarithmic;
    const char *text = FORMAT_MESSAGE(
        translator,
        is_ratio ? N_("For a single rating, the within-subject coefficient of variation was {1} "
                      "and the minimal detectable change at {2} was a ratio of {3}.")
                 : N_("For a single rating, the standard error of measurement was {1} and the "
                      "minimal detectable change at {2} was {3}."),
        format_cited_error(report, is_ratio ? &error->cv : &error->sem, is_ratio ? PERCENT : unit,
                           intervals),
        format_number(translator, report->settings->level, LEVEL),
        format_cited_error(report, &error->mdc, get_mdc_format(error), intervals));
    if (icc->form < ACCORD_ICC1K)
        return text;
    return append_sentence(
        translator, text,
        FORMAT_MESSAGE(
            translator,
            is_ratio ? N_("For {1}, that ratio was {3}.") : N_("For {1}, they were {2} and {3}."),
            format_unit_phrase(report), format_number(translator, error->sem_average, unit),
            format_number(translator, error->mdc_average, get_mdc_format(error))));
}

void add_icc_paper_text(Report *report) {
    Translator *translator = report->translator;
    const char *name = FORMAT_MESSAGE(
        translator,
        report->result->icc.replicates ? N_("the {1} of the first readings") : N_("the {1}"),
        format_lead_name(report));
    const char *text = format_result_sentence(report, name, report->result->lead, &koo_li);
    text = append_sentence(translator, text, format_error_sentences(report));
    text = append_sentence(translator, text, format_replicate_results(report));
    add_paper_section(report, format_methods(report), text);
}

ResultSummary summarize_icc(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    const char *unit =
        FORMAT_MESSAGE(translator, icc->form < ACCORD_ICC1K ? N_("a single rating")
                                                            : N_("the average of the ratings"));
    ResultSummary summary = {.title = format_lead_name(report),
                             .method = format_method_phrase(report, unit),
                             .bands = &koo_li,
                             .format = COEFFICIENT};
    if (icc->options.is_logarithmic)
        summary.title = FORMAT_MESSAGE(translator, "{1}, on logarithms", summary.title);
    size_t count = list_method_sentences(report, summary.sentences);
    if (icc->statistics.reml)
        summary.sentences[count] = format_reml_sentence(report);
    return summary;
}
