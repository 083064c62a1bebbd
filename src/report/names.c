#include "report/names.h"

#include "base/number.h"

enum { NAME_WIDTH = 80 };

const char *format_printable_name(Translator *translator, const char *name) {
    return shorten_name(translator, name, NAME_WIDTH);
}

const char *format_rater_name(Translator *translator, const Result *result, size_t rater) {
    const Dataset *dataset = result->dataset;
    if (dataset->raters.items[rater])
        return format_printable_name(translator, dataset->raters.items[rater]);
    if (dataset->layout == LAYOUT_TABLE)
        return FORMAT_MESSAGE(translator, "Rater {1}", rater ? "B" : "A");
    return FORMAT_MESSAGE(translator, dataset->pairs ? N_("Method {1}") : N_("Rater {1}"),
                          COUNT_ARGUMENT(rater + 1));
}

const char *format_category_name(Translator *translator, const Result *result, size_t category) {
    return format_printable_name(translator, result->dataset->categories.items[category]);
}

const char *format_result_label(Translator *translator, const Result *result) {
    if (result->variable && result->group)
        return FORMAT_TEMPLATE(translator, "{1} ({2})",
                               format_printable_name(translator, result->variable),
                               format_printable_name(translator, result->group));
    if (result->variable || result->group)
        return format_printable_name(translator,
                                     result->variable ? result->variable : result->group);
    if (result->settings->pool)
        return FORMAT_MESSAGE(translator, "All variables");
    return FORMAT_MESSAGE(translator, result->settings->by ? N_("All groups") : N_("Ratings"));
}

const char *format_reason_clause(Translator *translator, accord_reason reason) {
    static const char *const clauses[] = {
        [ACCORD_DEFINED] = "",
        [ACCORD_NOT_APPLICABLE] = N_("it does not apply to these data"),
        [ACCORD_CHANCE_IS_CERTAIN] =
            N_("chance alone gives full agreement, as when all the ratings are in one category"),
        [ACCORD_NO_WIDTH] =
            N_("the standard error is zero, which would claim a certainty that no sample gives"),
        [ACCORD_TOO_FEW_SUBJECTS] = N_("there are too few subjects"),
        [ACCORD_NO_VARIATION] =
            N_("the measurements do not vary from subject to subject, or hardly"),
        [ACCORD_NO_ERROR_VARIANCE] = N_("the measurements show no random error at all"),
        [ACCORD_UNBOUNDED] = N_(
            "the ICC of a single rating reaches −1/(k − 1), where that of an average breaks down"),
        [ACCORD_NOT_ESTIMABLE] = N_("the raters share too few subjects to tell their own levels "
                                    "from error; ICC(1,1) needs no shared subjects"),
        [ACCORD_RATERS_UNKNOWN] = N_("it needs to know who gave which rating"),
        [ACCORD_TOO_MANY_RATERS] = N_("there are too many raters for it"),
        [ACCORD_NO_DISAGREEMENT] = N_("the raters never disagree"),
    };
    return FORMAT_MESSAGE(translator, clauses[reason]);
}
