#include "options/options.h"
#include "report/kappa/kappa.h"

typedef struct {
    const char *title, *in_sentence;
} CoefficientName;

static CoefficientName get_coefficient_name(const Result *result, accord_coefficient coefficient) {
    static const CoefficientName names[] = {
        {N_("Cohen's kappa"), C_("in a sentence", "Cohen's kappa")},
        {N_("Conger's kappa"), C_("in a sentence", "Conger's kappa")},
        {N_("Fleiss's kappa"), C_("in a sentence", "Fleiss's kappa")},
        {N_("Gwet's AC1"), C_("in a sentence", "Gwet's AC1")},
        {N_("Krippendorff's alpha"), C_("in a sentence", "Krippendorff's alpha")},
        {N_("Brennan-Prediger"), C_("in a sentence", "the Brennan-Prediger coefficient")},
        {N_("Percent agreement"), C_("in a sentence", "percent agreement")},
    };
    if (coefficient == ACCORD_FLEISS && result->rater_count == 2)
        return (CoefficientName){N_("Scott's pi"), C_("in a sentence", "Scott's pi")};
    if (coefficient == ACCORD_GWET && result->settings->weights)
        return (CoefficientName){N_("Gwet's AC2"), C_("in a sentence", "Gwet's AC2")};
    return names[coefficient];
}

const char *format_coefficient_title(Translator *translator, const Result *result,
                                     accord_coefficient coefficient) {
    return FORMAT_MESSAGE(translator, get_coefficient_name(result, coefficient).title);
}

const char *format_coefficient_in_sentence(Translator *translator, const Result *result,
                                           accord_coefficient coefficient) {
    return FORMAT_MESSAGE(translator, get_coefficient_name(result, coefficient).in_sentence);
}

const char *format_weights_phrase(Translator *translator, const Settings *settings) {
    if (settings->weights == ACCORD_WEIGHTS_MATRIX)
        return FORMAT_MESSAGE(translator, "custom weights");
    return FORMAT_MESSAGE(
        translator, "{1} weights",
        FORMAT_MESSAGE(translator, options[OPTION_WEIGHTS].choice_labels[settings->weights]));
}

const char *get_lead_symbol(const Result *result) {
    static const char *const symbols[] = {"κ", "κ", "κ", "AC", "α", "κ_BP", "P_o"};
    return symbols[result->kappa.coefficient];
}

const char *format_lead_weights(Report *report) {
    if (report->result->kappa.coefficient == ACCORD_KRIPPENDORFF) {
        accord_weights weights = get_lead_workspace(report->result)->distances.weights;
        if (weights == ACCORD_WEIGHTS_RANKS)
            return FORMAT_MESSAGE(report->translator, "ordinal metric");
        if (weights == ACCORD_WEIGHTS_QUADRATIC)
            return FORMAT_MESSAGE(report->translator, "interval metric");
    }
    return report->settings->weights ? format_weights_phrase(report->translator, report->settings)
                                     : "";
}

const char *format_lead_title(Report *report) {
    const Result *result = report->result;
    return join_texts(
        report->translator,
        format_coefficient_title(report->translator, result, result->kappa.coefficient), ", ",
        format_lead_weights(report));
}

const char *format_weighted_title(Report *report, const char *title) {
    return report->settings->weights
               ? FORMAT_TEMPLATE(report->translator, "{1} ({2})", title,
                                 format_weights_phrase(report->translator, report->settings))
               : title;
}

const char *format_named_rating(Report *report, Entry entry) {
    Translator *translator = report->translator;
    return FORMAT_MESSAGE(
        translator, "{1}: {2}",
        format_rater_name(translator, report->result, get_entry_rater(entry)),
        format_category_name(translator, report->result, get_entry_category(entry)));
}

const char *format_counted_rating(Report *report, Entry entry) {
    Translator *translator = report->translator;
    return FORMAT_TEMPLATE(
        translator, "{1} (×{2})",
        format_category_name(translator, report->result, get_entry_category(entry)),
        format_number(translator, get_entry_count(entry), INTEGER));
}
