/* What the coefficients mean for these data, and the cautions that go with them. */
#include "report/kappa/kappa.h"

#include <math.h>

enum { MIN_TESTED_CLUSTERS = 20 }; /* in docs/coverage/kappa.md */

static const char *format_coefficient(Report *report, accord_coefficient coefficient) {
    return format_number(report->translator,
                         report->result->kappa.statistics.coefficients[coefficient].estimate,
                         COEFFICIENT);
}

static const char *get_agreement_message(const Report *report) {
    static const char *const by_design[] = {
        [DESIGN_INTER] = N_("The two raters agree on {1} of the subjects."),
        [DESIGN_INTRA] = N_("The two readings agree on {1} of the subjects."),
        [DESIGN_RETEST] = N_("The test and the retest agree on {1} of the subjects.")};
    if (report->settings->weights)
        return N_("With partial credit for near misses, agreement is {1}.");
    return has_two_raters(report->result)
               ? by_design[report->settings->design]
               : N_("Two ratings of the same subject agree {1} of the time.");
}

static void explain_agreement(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    accord_coefficient lead = result->kappa.coefficient;
    const char *chance = "";
    if (lead == ACCORD_PERCENT)
        chance = FORMAT_MESSAGE(translator,
                                "Part of that is chance, which the other coefficients remove.");
    else if (!isnan(result->lead->estimate))
        chance = FORMAT_MESSAGE(
            translator,
            "Chance alone would give {1}. The coefficient places the agreement between chance (0) "
            "and perfection (1).",
            format_number(translator, result->kappa.statistics.expected[lead], PERCENT));
    const char *observed =
        FORMAT_MESSAGE(translator, get_agreement_message(report),
                       format_number(translator, result->kappa.observed_agreement, PERCENT));
    report_add_item(report, ITEM_PARAGRAPH, append_sentence(translator, observed, chance));
    if (result->lead->estimate < -0.0005)
        ADD_NOTE(report, "below_chance",
                 "A value below 0 means less agreement than chance would give. Check that the same "
                 "codes stand for the same things throughout.");
}

static void explain_paradox(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    size_t modal = result->kappa.findings.modal_category;
    const char *category = format_category_name(translator, result, modal);
    const char *share =
        format_number(translator, result->kappa.details.categories[modal].share, PERCENT);
    const char *gwet = format_coefficient_in_sentence(translator, result, ACCORD_GWET);
    ADD_NOTE(
        report, "kappa_paradox",
        "Agreement is high but kappa is low: this is the kappa paradox. “{1}” takes {2} of the "
        "ratings, so raters would often agree by chance and few subjects test them on anything "
        "else. Coefficients less sensitive to this are higher: {3} gives {4} and {5} gives {6}. "
        "Report the observed agreement beside kappa.",
        category, share,
        has_two_raters(result) && !report->settings->weights
            ? FORMAT_MESSAGE(translator, C_("in a sentence", "PABAK"))
            : format_coefficient_in_sentence(translator, result, ACCORD_BRENNAN_PREDIGER),
        format_coefficient(report, ACCORD_BRENNAN_PREDIGER), gwet,
        format_coefficient(report, ACCORD_GWET));
    if (result->kappa.coefficient <= ACCORD_FLEISS ||
        result->kappa.coefficient == ACCORD_KRIPPENDORFF)
        ADD_CAVEAT(report,
                   "One category (“{1}”) took {2} of the ratings, which lowers this coefficient; "
                   "{3}, which is less sensitive to prevalence, was {4}.",
                   category, share, gwet, format_coefficient(report, ACCORD_GWET));
    else
        ADD_CAVEAT(report,
                   "One category (“{1}”) took {2} of the ratings; {3}, which is sensitive to "
                   "prevalence, was {4}.",
                   category, share,
                   format_coefficient_in_sentence(translator, result, ACCORD_FLEISS),
                   format_coefficient(report, ACCORD_FLEISS));
}

static void explain_range(Report *report) {
    Translator *translator = report->translator;
    const KappaFindings *findings = &report->result->kappa.findings;
    const char *message = N_("The coefficients range from {1} to {2} because they define chance "
                             "differently: kappa and alpha from how often each category was used, "
                             "Gwet's and Brennan-Prediger from the whole scale.");
    if (findings->furthest <= ACCORD_CONGER)
        message = N_("The coefficients range from {1} to {2} mainly because the raters use the "
                     "categories at different rates: {3} takes chance from each rater's own rates, "
                     "the others pool them.");
    else if (findings->furthest == ACCORD_KRIPPENDORFF &&
             report->result->kappa.workspace.alpha_workspace)
        message = N_("The coefficients range from {1} to {2} mainly because alpha's ordinal metric "
                     "spaces the categories by how often they were used.");
    else if (findings->furthest == ACCORD_KRIPPENDORFF)
        message =
            N_("The coefficients range from {1} to {2} mainly because alpha corrects for a small "
               "sample, ignores subjects rated once and gives each rating the same weight.");
    ADD_NOTE(report, "coefficients_differ", message,
             format_number(translator, findings->min_coefficient, COEFFICIENT),
             format_number(translator, findings->max_coefficient, COEFFICIENT),
             format_coefficient_in_sentence(translator, report->result, findings->furthest));
}

static void explain_outlier_rater(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    size_t rater = result->kappa.findings.outlier_rater;
    if (rater == NO_INDEX)
        return;
    const char *name = format_rater_name(translator, result, rater);
    const char *coefficient =
        format_coefficient_in_sentence(translator, result, result->kappa.coefficient);
    const char *without =
        format_number(translator, result->kappa.without[rater], get_lead_format(result));
    ADD_WARNING(report, "outlier_rater",
                "{1} pulls the agreement down: without those ratings, {2} would be {3} instead of "
                "{4}. Check how they were coded; leaving them out needs a reason of its own.",
                name, coefficient, without,
                format_number(translator, result->lead->estimate, get_lead_format(result)));
    ADD_CAVEAT(report, "In a post hoc analysis without {1}, {2} was {3}.", name, coefficient,
               without);
}

static void explain_clusters(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const char *count = format_number(translator, (double)result->cluster_count, INTEGER);
    if (!result->cluster_count || isnan(result->lead->estimate))
        return;
    if (result->lead->se > 0)
        ADD_PARAGRAPH(report,
                      "The intervals rest on {1} independent clusters, not on {2} independent "
                      "subjects. The standard error is {3}; ignoring the clusters would give {4}.",
                      count, format_number(translator, (double)result->subject_count, INTEGER),
                      format_number(translator, result->lead->se, PRECISE),
                      format_number(translator, result->kappa.steps.independent_se, PRECISE));
    if (result->cluster_count >= MIN_TESTED_CLUSTERS)
        return;
    ADD_NOTE(report, "few_clusters",
             "With fewer than 20 clusters, the intervals may be too narrow.");
    ADD_CAVEAT(report, "With fewer than 20 clusters, the intervals may be too narrow.");
}

static void explain_disagreement(Report *report) {
    static const char *const by_design[] = {
        [DESIGN_INTER] =
            N_("The two raters use the categories at different rates ({1}), so part of "
               "their disagreement is systematic."),
        [DESIGN_INTRA] = N_("The two readings use the categories at different rates ({1}), so part "
                            "of their disagreement is systematic."),
        [DESIGN_RETEST] = N_("The categories are used at different rates at test and at retest "
                             "({1}), so part of the disagreement is systematic.")};
    Translator *translator = report->translator;
    const Result *result = report->result;
    const accord_confusion *confusion = result->kappa.details.confusions;
    double p_value = result->kappa.statistics.marginal_homogeneity.p_value;
    if (result->kappa.statistics.categories > 2 && result->kappa.details.confusion_count)
        ADD_PARAGRAPH(
            report,
            "The commonest disagreement is between “{1}” and “{2}” ({3} of all disagreements).",
            format_category_name(translator, result, confusion->first),
            format_category_name(translator, result, confusion->second),
            format_number(translator, confusion->share, PERCENT));
    /* The test assumes independent subjects. */
    if (result->cluster_count || !is_significant(report, p_value))
        return;
    ADD_NOTE(report, "marginal_difference", by_design[report->settings->design],
             format_p_value(translator, p_value));
    ADD_CAVEAT(report,
               "Part of the disagreement was systematic: the categories were used at different "
               "rates (Stuart-Maxwell test, {1}).",
               format_p_value(translator, p_value));
}

static void warn_of_exclusive_categories(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const size_t *exclusive = result->kappa.findings.exclusive_categories;
    if (exclusive[0] != NO_INDEX && !result->input->warnings[CODE_SPELLING].status)
        ADD_WARNING(report, "exclusive_categories",
                    "Only {1} uses “{2}”, and only {3} uses “{4}”. If they mean the same, spell "
                    "them alike.",
                    format_rater_name(translator, result, result->kappa.pair[0]),
                    format_category_name(translator, result, exclusive[0]),
                    format_rater_name(translator, result, result->kappa.pair[1]),
                    format_category_name(translator, result, exclusive[1]));
}

static void advise_on_scale(Report *report) {
    const Result *result = report->result;
    size_t count = result->kappa.statistics.categories;
    const char *count_text = format_number(report->translator, (double)count, INTEGER);
    if (result->kappa.findings.is_like_measurements) {
        ADD_WARNING(report, "numeric_scale",
                    "The ratings take {1} different numeric values, and any difference counts as a "
                    "full disagreement. If they are measurements, use the ICC instead.",
                    count_text);
        ADD_CAVEAT(
            report,
            "Any difference between two of the {1} numeric values counted as a full disagreement.",
            count_text);
    } else if (!report->settings->weights && count > 2 && result->dataset->order != ORDER_NONE) {
        ADD_NOTE(report, "unweighted_ordered_scale",
                 "Every disagreement counts the same here. If the categories are ordered, "
                 "{--weights} gives credit for near misses.");
    }
}

static void explain_single_ratings(Report *report) {
    uint64_t count = report->result->kappa.findings.single_rating_count;
    const char *count_text = format_number(report->translator, (double)count, INTEGER);
    if (!count || report->result->kappa.coefficient == ACCORD_KRIPPENDORFF)
        return;
    ADD_NOTE(report, "single_ratings",
             "Subjects with a single rating: {1}. They say nothing about agreement, yet they widen "
             "the classical interval. Krippendorff's alpha leaves them out.",
             count_text);
    ADD_CAVEAT(report,
               "Subjects with a single rating (n = {1}) did not enter the observed agreement.",
               count_text);
}

static void explain_unnamed_raters(Report *report) {
    const Result *result = report->result;
    accord_coefficient by_rater = result->rater_count == 2 ? ACCORD_COHEN : ACCORD_CONGER;
    accord_reason reason = result->kappa.statistics.coefficients[by_rater].reason;
    if (reason != ACCORD_RATERS_UNKNOWN && reason != ACCORD_TOO_MANY_RATERS)
        return;
    ADD_NOTE(
        report, "raters_unknown",
        has_unnamed_raters(result)
            ? N_("The data do not say who gave which rating, so {1} and the results by rater "
                 "are left out.")
            : N_("To bound the memory used, who gave which rating was not kept, so {1} and the "
                 "results by rater are left out. Choose fewer {--columns} to get them."),
        format_coefficient_in_sentence(report->translator, result, by_rater));
}

void add_kappa_interpretation(Report *report) {
    const Result *result = report->result;
    begin_meaning_section(report);
    explain_undefined(
        report, format_coefficient_title(report->translator, result, result->kappa.coefficient),
        result->lead);
    warn_of_exclusive_categories(report);
    explain_agreement(report);
    if (result->kappa.findings.is_paradox)
        explain_paradox(report);
    else if (result->kappa.findings.is_range_notable)
        explain_range(report);
    if (!isnan(result->lead->estimate) && get_lead_bands(result))
        explain_bands(report, result->lead, get_lead_bands(result));
    if (!isnan(result->lead->estimate) && result->kappa.coefficient == ACCORD_KRIPPENDORFF)
        ADD_PARAGRAPH(
            report,
            "Krippendorff considers data reliable if alpha is at least {1}. Below that, he allows "
            "only tentative conclusions, down to {2}.",
            format_number(report->translator, krippendorff_thresholds.bands[1].upper, COEFFICIENT),
            format_number(report->translator, krippendorff_thresholds.bands[0].upper, COEFFICIENT));
    explain_clusters(report);
    explain_outlier_rater(report);
    explain_reference(report);
    explain_single_ratings(report);
    explain_disagreement(report);
    advise_on_scale(report);
    explain_unnamed_raters(report);
}
