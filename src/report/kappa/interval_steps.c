/* The calculation of the leading coefficient's standard error, classical interval and test. */
#include "report/kappa/kappa.h"

#include <math.h>

static bool has_chance_term(const Result *result) {
    return result->kappa.coefficient < ACCORD_BRENNAN_PREDIGER;
}

static void add_chance_term_step(Report *report) {
    static const struct {
        const char *message, *formula;
    } steps[] = {
        [ACCORD_COHEN] =
            {N_("The part e in the chance agreement of a subject in row i and column j."),
             "e = [∑ w_il c_l + ∑ w_lj r_l|2 n]"},
        [ACCORD_CONGER] =
            {N_("A subject's part e in the chance agreement. For the rating of rater g, "
                "s is its mean weight against the other raters' shares, and S is the "
                "mean of s over that rater's subjects."),
             "e = P_e + ∑ [n (s_g − S_g)|k n_g]"},
        [ACCORD_FLEISS] = {N_("A subject's part e in the chance agreement, from the numbers of its "
                              "m ratings in each category."),
                           "e = [∑ m_i w_ij π_j|m]"},
        [ACCORD_GWET] = {N_("A subject's part e in the chance agreement, from the numbers of its m "
                            "ratings in each category."),
                         "e = [∑ w_ij|q (q − 1)] × [∑ m_i (1 − π_i)|m]"},
    };
    accord_coefficient lead = report->result->kappa.coefficient;
    size_t index = lead == ACCORD_KRIPPENDORFF ? ACCORD_FLEISS : lead;
    const char *text = FORMAT_MESSAGE(report->translator, steps[index].message);
    if (!report->settings->weights)
        text = append_sentence(
            report->translator, text,
            FORMAT_MESSAGE(report->translator,
                           "The weight w is 1 for the same category and 0 otherwise."));
    report_add_step(report, text, steps[index].formula);
}

static void add_influence_step(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const KappaSteps *steps = &result->kappa.steps;
    const bool is_alpha = result->kappa.coefficient == ACCORD_KRIPPENDORFF;
    const char *symbol = is_alpha ? "α_0" : get_lead_symbol(result);
    const char *text = FORMAT_MESSAGE(
        translator, "The influence U on the coefficient of a subject whose agreement is a.");
    const char *formula = result->kappa.coefficient == ACCORD_PERCENT ? "a" : "[a − P_e|1 − P_e]";
    if (steps->paired_fraction < 1) {
        formula =
            FORMAT_TEMPLATE(translator, "[1|{1}] × {2}",
                            format_number(translator, steps->paired_fraction, PRECISE), formula);
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "The first term is 0 for a single rating, and is otherwise "
                                       "divided by the fraction of subjects rated twice or more."));
    }
    formula = FORMAT_TEMPLATE(translator,
                              has_chance_term(result) ? "{1} − {2} − 2 (1 − {2}) [e − P_e|1 − P_e]"
                                                      : "{1} − {2}",
                              formula, symbol);
    if (is_alpha) {
        formula =
            FORMAT_TEMPLATE(translator, "[m|{1}] × ({2})",
                            format_number(translator, steps->mean_rating_count, PRECISE), formula);
        text =
            append_sentence(translator, text,
                            FORMAT_MESSAGE(translator,
                                           "It is weighted by m over the mean number of ratings, "
                                           "and uses alpha before its correction, {1}.",
                                           format_number(translator, steps->uncorrected, PRECISE)));
    }
    report_add_step(report, text, FORMAT_TEMPLATE(translator, "U = {1}", formula));
}

/* A complete named pattern is its categories in rater order. */
static const char *format_pattern(Report *report, Pattern pattern) {
    const Result *result = report->result;
    const char *text = "";
    for (const Entry *entry = pattern.entries; entry < pattern.entries + pattern.length; entry++) {
        const char *label =
            format_category_name(report->translator, result, get_entry_category(*entry));
        if (result->kappa.coefficient > ACCORD_CONGER)
            label = format_counted_rating(report, *entry);
        else if (pattern.length < result->rater_count)
            label = format_named_rating(report, *entry);
        text = join_texts(report->translator, text, " / ", label);
    }
    return text;
}

static void add_terms_table(Report *report) {
    Translator *translator = report->translator;
    const KappaSteps *steps = &report->result->kappa.steps;
    if (!steps->pattern_count)
        return;
    BEGIN_TABLE(report, FORMAT_MESSAGE(translator, "Terms for each pattern of ratings"),
                FORMAT_MESSAGE(translator, "Ratings"), FORMAT_MESSAGE(translator, "Subjects"), "a",
                "e", "U");
    for (size_t i = 0; i < steps->pattern_count; i++) {
        const WorkedPattern *worked = &steps->patterns[i];
        ADD_ROW(report, make_text_cell(format_pattern(report, worked->pattern)),
                make_number_cell(translator, (double)worked->pattern.subject_count, INTEGER),
                make_number_cell(translator, worked->agreement, PRECISE),
                make_number_cell(translator, worked->chance_agreement, PRECISE),
                make_number_cell(translator, worked->influence, PRECISE));
    }
}

static void add_standard_error_step(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const char *message = N_("Standard error, from the sum of U² over the n subjects.");
    const char *formula = result->kappa.coefficient == ACCORD_COHEN
                              ? "{1} = √([∑ U²|n²]) = √([{2}|{3}²]) = {4}"
                              : "{1} = √([∑ U²|n (n − 1)]) = √([{2}|{3} ({3} − 1)]) = {4}";
    if (result->cluster_count) {
        message =
            N_("Standard error, from the G clusters. A cluster's contribution c is the sum of "
               "its subjects' U, over the number of subjects in all.");
        formula = "{1} = √([G|G − 1] × ∑ c²) = √([{3}|{3} − 1] × {2}) = {4}";
    }
    report_add_step(
        report, FORMAT_MESSAGE(translator, message),
        FORMAT_TEMPLATE(translator, formula, FORMAT_MESSAGE(translator, "SE"),
                        format_number(translator, result->kappa.steps.sum_of_squares, SIGNIFICANT),
                        format_number(translator, result->kappa.steps.unit_count, INTEGER),
                        format_number(translator, result->lead->se, PRECISE)));
}

static void add_null_test_steps(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const char *se_name = FORMAT_MESSAGE(translator, "SE");
    const char *se = format_number(translator, result->kappa.statistics.se_null, PRECISE);
    report_add_step(
        report,
        FORMAT_MESSAGE(
            translator,
            "The standard error that independent raters would give, summed over all the cells."),
        FORMAT_TEMPLATE(translator,
                        "{1}_0 = √([∑ r_i c_j (w_ij − 2 e + P_e)²|n³ (1 − P_e)²]) = {2}", se_name,
                        se));
    report_add_step(
        report,
        FORMAT_MESSAGE(translator, "Test against chance: {1}.",
                       format_p_value(translator, result->lead->p_value)),
        FORMAT_TEMPLATE(translator, "z = [κ|{1}_0] = [{2}|{3}] = {4}", se_name,
                        format_number(translator, result->lead->estimate, COEFFICIENT), se,
                        format_number(translator, result->kappa.statistics.z, STATISTIC)));
}

void add_kappa_interval_steps(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const accord_estimate *estimate = result->lead;
    const bool is_normal = result->kappa.coefficient == ACCORD_COHEN && !result->cluster_count;
    if (has_chance_term(result))
        add_chance_term_step(report);
    add_influence_step(report);
    add_terms_table(report);
    add_standard_error_step(report);
    report_add_step(
        report,
        FORMAT_MESSAGE(
            translator, "Classical interval, kept within the possible values: {1}.",
            format_interval(translator, estimate->ci_lower, estimate->ci_upper, COEFFICIENT)),
        FORMAT_TEMPLATE(translator, "{1} ± {2} × {3} = {4} ± {5} × {6}", get_lead_symbol(result),
                        is_normal ? "z" : "t", FORMAT_MESSAGE(translator, "SE"),
                        format_number(translator, estimate->estimate, COEFFICIENT),
                        format_number(translator, result->kappa.steps.quantile, COEFFICIENT),
                        format_number(translator, estimate->se, PRECISE)));
    if (is_normal && !isnan(result->kappa.statistics.z))
        add_null_test_steps(report);
}
