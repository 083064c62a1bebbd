/* What a study's report says of a result on categories. */
#include "report/kappa/kappa.h"

#include <math.h>

static const char *format_method(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const char *name =
        format_coefficient_in_sentence(translator, result, result->kappa.coefficient);
    if (report->settings->weights)
        return FORMAT_TEMPLATE(translator, "{1} ({2})", name, format_lead_weights(report));
    return result->kappa.statistics.categories > 2
               ? FORMAT_MESSAGE(translator, "{1} (unweighted)", name)
               : name;
}

static const char *get_classical_message(const Result *result) {
    if (result->cluster_count && !result->settings->cluster)
        return N_("For the pooled estimate, the {1} confidence interval (CI) treats each subject's "
                  "items as a cluster (Yang and Zhou 2014).");
    if (result->cluster_count)
        return N_("The {1} confidence interval (CI) allows for the clusters, with the variance of "
                  "Yang and Zhou (2014) and Student's t.");
    if (result->kappa.coefficient == ACCORD_COHEN)
        return N_(
            "The {1} confidence interval (CI) of Cohen's kappa uses the large-sample standard "
            "error of Fleiss, Cohen and Everitt (1969).");
    return N_("The {1} confidence interval (CI) uses the variance of Gwet (2014) and Student's t.");
}

ResultSummary summarize_kappa(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    ResultSummary summary = {
        .title = format_lead_title(report),
        .method = format_method(report),
        .bands = get_lead_bands(result),
        .format = get_lead_format(result),
        .intervals = choose_intervals(report, result->lead, get_lead_bands(result)),
        .observed_agreement = &result->kappa.observed_agreement,
    };
    const char **next = summary.sentences;
    if (summary.intervals & CITE_CLASSICAL && !isnan(result->lead->ci_lower))
        *next++ = FORMAT_MESSAGE(translator, get_classical_message(result),
                                 format_number(translator, report->settings->level, LEVEL));
    if (summary.intervals & CITE_CALIBRATED)
        *next++ = FORMAT_MESSAGE(
            translator,
            "The calibrated interval is a Wilson-type interval that is specific to the "
            "software and supported by simulation; it is more reliable in small samples.");
    if (summary.intervals & CITE_CALIBRATED && result->cluster_count)
        *next++ = FORMAT_MESSAGE(
            translator,
            "For that interval, the sample size was divided by the design effect of the clusters.");
    if (result->kappa.reference.rater_count)
        *next = format_reference_methods(report);
    return summary;
}
