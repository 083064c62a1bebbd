#include "options/options.h"
#include "report/icc/icc.h"

#include <math.h>

const char *format_form_name(Translator *translator, accord_form form) {
    static const char *const indices[] = {"1,1", "2,1", "3,1", "1,k", "2,k", "3,k"};
    return FORMAT_MESSAGE(translator, "ICC({1})", indices[form]);
}

const char *format_mcgraw_wong_name(Translator *translator, accord_form form) {
    static const char *const indices[] = {"1", "A,1", "C,1", "k", "A,k", "C,k"};
    return FORMAT_MESSAGE(translator, "ICC({1})", indices[form]);
}

size_t get_model_choice(const Report *report) {
    const IccResult *icc = &report->result->icc;
    size_t model = get_model(icc->form);
    return model == ACCORD_ICC2 && icc->options.has_fixed_raters ? MODEL_3A : model;
}

const char *format_lead_name(const Report *report) {
    accord_form form = report->result->icc.form;
    return get_model_choice(report) == MODEL_3A ? format_mcgraw_wong_name(report->translator, form)
                                                : format_form_name(report->translator, form);
}

const char *format_model_phrase(const Report *report) {
    static const char *const choices[] = {"1", "2", "3", "3a"};
    const Option *option = &options[OPTION_MODEL];
    Span choice = make_span(choices[get_model_choice(report)]);
    return FORMAT_MESSAGE(report->translator,
                          option->choice_labels[find_choice(option->choices, choice)]);
}

const char *format_unit_phrase(const Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    if (icc->form < ACCORD_ICC1K)
        return FORMAT_MESSAGE(translator, "a single rating");
    return FORMAT_MESSAGE(
        translator, "the average of {1} ratings",
        format_number(translator, icc->statistics.averaged, (Format){STYLE_TRIMMED, 2, 0}));
}

const char *format_columns_heading(const Report *report) {
    static const char *const headings[] = {[DESIGN_INTER] = N_("Raters"),
                                           [DESIGN_INTRA] = N_("Readings"),
                                           [DESIGN_RETEST] = N_("Occasions")};
    return FORMAT_MESSAGE(report->translator, headings[report->settings->design]);
}

Format get_mdc_format(const MeasurementError *error) {
    bool is_ratio = !isnan(error->cv.estimate);
    return get_unit_format(is_ratio ? fmax(error->sem.estimate * 10, error->mdc.estimate / 10)
                                    : error->sem.estimate);
}

unsigned choose_lead_intervals(const Report *report) {
    return choose_intervals(report, report->result->lead, &koo_li);
}

const char *format_cited_error(Report *report, const accord_estimate *estimate, Format format,
                               unsigned intervals) {
    return format_cited_estimate(report, estimate, format,
                                 intervals & CITE_CALIBRATED ? CITE_CALIBRATED : CITE_CLASSICAL);
}
