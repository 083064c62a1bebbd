/* The calculation of the leading coefficient, with the user's numbers. */
#include "report/kappa/kappa.h"

#include <math.h>

enum {
    MAX_WRITTEN_TERMS = 6, /* categories, past which a sum is shown by its result alone */
    MAX_SHARE_ROWS = 30,
};

typedef enum { TERM_DIAGONAL, TERM_TOTALS, TERM_SQUARED_SHARE, TERM_SHARE_VARIANCE } Term;

static const char *format_term(Report *report, Term term, size_t category) {
    Translator *translator = report->translator;
    const KappaResult *kappa = &report->result->kappa;
    const accord_category_detail *detail = &kappa->details.categories[category];
    if (term == TERM_DIAGONAL)
        return format_number(translator, detail->agree, INTEGER);
    if (term == TERM_TOTALS)
        return join_texts(translator, format_number(translator, detail->first, INTEGER), " × ",
                          format_number(translator, detail->second, INTEGER));
    return FORMAT_TEMPLATE(translator, term == TERM_SQUARED_SHARE ? "{1}²" : "{1} (1 − {1})",
                           format_number(translator, kappa->steps.shares[category], PRECISE));
}

static const char *format_sum(Report *report, Term term) {
    const char *sum = "";
    for (size_t c = 0; c < report->result->kappa.statistics.categories; c++)
        sum = join_texts(report->translator, sum, " + ", format_term(report, term, c));
    return sum;
}

static bool are_sums_written(const Report *report) {
    return !report->settings->weights &&
           report->result->kappa.statistics.categories <= MAX_WRITTEN_TERMS;
}

/* Begins a table whose other columns are the categories. Returns false if they are too many. */
static bool begin_category_table(Report *report, const char *title, const char *corner) {
    const size_t count = report->result->kappa.statistics.categories;
    const char *headings[MAX_TABLE_COLUMNS + 1] = {corner};
    if (count >= MAX_TABLE_COLUMNS)
        return false;
    for (size_t c = 0; c < count; c++)
        headings[c + 1] = format_category_name(report->translator, report->result, c);
    report_begin_table(report, title, headings);
    return true;
}

static void add_category_row(Report *report, const char *name, const double *values,
                             Format format) {
    Cell cells[MAX_TABLE_COLUMNS] = {make_text_cell(name)};
    for (size_t c = 0; c < report->result->kappa.statistics.categories; c++)
        cells[c + 1] = make_number_cell(report->translator, values[c], format);
    report_add_row(report, cells);
}

/* Adds `matrix`, of categories by categories. */
static void add_square_table(Report *report, const char *title, const char *corner,
                             const double *matrix, Format format) {
    const size_t count = report->result->kappa.statistics.categories;
    if (matrix && begin_category_table(report, title, corner))
        for (size_t c = 0; c < count; c++)
            add_category_row(report, format_category_name(report->translator, report->result, c),
                             matrix + c * count, format);
}

static void add_weights_step(Report *report) {
    static const char *const formulas[] = {
        [ACCORD_WEIGHTS_LINEAR] = "d = x − y",
        [ACCORD_WEIGHTS_QUADRATIC] = "d = (x − y)²",
        [ACCORD_WEIGHTS_ORDINAL] = "d = [(x − y) (x − y + 1)|2]",
        [ACCORD_WEIGHTS_RANKS] = "d = (x − y)²",
        [ACCORD_WEIGHTS_RATIO] = "d = [(x − y)²|(x + y)²]",
        [ACCORD_WEIGHTS_RADICAL] = "d = √(x − y)",
        [ACCORD_WEIGHTS_CIRCULAR] = "d = sin²([π (x − y)|x_max − x_min + 1])",
        [ACCORD_WEIGHTS_BIPOLAR] = "d = [(x − y)²|(x + y − 2 x_min) (2 x_max − x − y)]",
        [ACCORD_WEIGHTS_MATRIX] = NULL};
    Translator *translator = report->translator;
    accord_weights weights = get_lead_workspace(report->result)->distances.weights;
    const char *message =
        N_("Weights: the credit w for two categories at positions x ≥ y of the scale.");
    if (weights == ACCORD_WEIGHTS_RANKS)
        message = N_("Weights: the credit w for two categories whose mid-ranks among the paired "
                     "ratings are x ≥ y.");
    else if (report->result->dataset->values && weights != ACCORD_WEIGHTS_ORDINAL)
        message = N_("Weights: the credit w for two categories of values x ≥ y.");
    if (formulas[weights])
        report_add_step(report, FORMAT_MESSAGE(translator, message),
                        FORMAT_TEMPLATE(translator, "w = 1 − [d|d_max],  {1}", formulas[weights]));
    add_square_table(
        report, FORMAT_MESSAGE(translator, "Values of w ({1})", format_lead_weights(report)),
        FORMAT_MESSAGE(translator, "Category"), report->result->kappa.steps.weights, PRECISE);
}

static void add_rater_shares(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    if (result->rater_count > MAX_SHARE_ROWS ||
        !begin_category_table(report,
                              FORMAT_MESSAGE(translator, "Shares p of each rater's ratings"),
                              FORMAT_MESSAGE(translator, "Rater")))
        return;
    for (size_t rater = 0; rater < result->dataset->ratings->rater_count; rater++)
        if (result->dataset->ratings->has_rated[rater])
            add_category_row(report, format_rater_name(translator, result, rater),
                             result->kappa.steps.rater_shares +
                                 rater * result->kappa.statistics.categories,
                             PRECISE);
}

static void add_shares_step(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    if (result->kappa.coefficient == ACCORD_KRIPPENDORFF)
        report_add_step(
            report,
            FORMAT_MESSAGE(
                translator,
                "Shares: the fraction of the N paired ratings that fall in each category."),
            FORMAT_TEMPLATE(
                translator, "π_j = [N_j|N] = [N_j|{1}]",
                format_number(translator, result->kappa.steps.paired_rating_count, INTEGER)));
    else
        report_add_step(
            report,
            FORMAT_MESSAGE(translator, "Shares: the fraction of a subject's m ratings that fall in "
                                       "each category, averaged over the n subjects."),
            FORMAT_TEMPLATE(translator, "π_j = [∑ ([m_j|m])|n] = [∑ ([m_j|m])|{1}]",
                            format_number(translator, (double)result->subject_count, INTEGER)));
    if (result->kappa.statistics.categories > MAX_SHARE_ROWS)
        return;
    BEGIN_TABLE(report, FORMAT_MESSAGE(translator, "Shares of the categories"),
                FORMAT_MESSAGE(translator, "Category"), "π");
    for (size_t c = 0; c < result->kappa.statistics.categories; c++)
        ADD_ROW(report, make_text_cell(format_category_name(translator, result, c)),
                make_number_cell(translator, result->kappa.steps.shares[c], PRECISE));
}

static void add_observed_step(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const KappaSteps *steps = &result->kappa.steps;
    const char *observed = format_number(
        translator, result->kappa.statistics.observed[result->kappa.coefficient], PRECISE);
    const char *sum = format_number(translator, steps->agreement_sum, PRECISE);
    const char *count = format_number(translator, (double)result->dataset->paired_count, INTEGER);
    const char *message =
        N_("Observed agreement: each cell's count times its weight w, over the subjects.");
    const char *formula = FORMAT_TEMPLATE(translator, "P_o = [∑ w_ij n_ij|n] = [{1}|{2}] = {3}",
                                          sum, count, observed);
    if (result->kappa.coefficient == ACCORD_KRIPPENDORFF) {
        const char *mean = format_number(translator, steps->mean_agreement, PRECISE);
        count = format_number(translator, steps->paired_rating_count, INTEGER);
        report_add_step(
            report,
            FORMAT_MESSAGE(translator,
                           "A subject's agreement a is the mean weight over the pairs of its m "
                           "ratings. Each of the N paired ratings counts once in the mean."),
            FORMAT_TEMPLATE(translator, "P = [∑ m a|N] = [{1}|{2}] = {3}", sum, count, mean));
        message = N_("Observed agreement: that mean, corrected for the size of the sample.");
        formula = FORMAT_TEMPLATE(translator, "P_o = P + [1 − P|N] = {1} + [1 − {1}|{2}] = {3}",
                                  mean, count, observed);
    } else if (!has_two_raters(result)) {
        message = N_("Observed agreement: a subject's agreement a is the mean weight over the "
                     "pairs of its ratings. It is averaged over the subjects rated twice or more.");
        formula =
            FORMAT_TEMPLATE(translator, "P_o = [∑ a|n] = [{1}|{2}] = {3}", sum, count, observed);
    } else if (are_sums_written(report)) {
        message = N_(
            "Observed agreement: the share of subjects that both raters put in the same category.");
        formula = FORMAT_TEMPLATE(translator, "P_o = [{1}|{2}] = {3}",
                                  format_sum(report, TERM_DIAGONAL), count, observed);
    }
    const char *text = FORMAT_MESSAGE(translator, message);
    if (!report->settings->weights && !(has_two_raters(result) && are_sums_written(report)))
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "The weight w is 1 for the same category and 0 otherwise."));
    report_add_step(report, text, formula);
}

/* The formula of P_e, up to its last equals sign. */
static const char *format_chance_formula(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const char *q = format_number(translator, (double)result->kappa.statistics.categories, INTEGER);
    const char *weight_sum =
        format_number(translator, result->kappa.steps.weight_sum, (Format){STYLE_TRIMMED, 4, 0});
    switch (result->kappa.coefficient) {
    case ACCORD_COHEN:
        return !are_sums_written(report)
                   ? "[∑ w_ij r_i c_j|n²]"
                   : FORMAT_TEMPLATE(
                         translator, "[{1}|{2}²]", format_sum(report, TERM_TOTALS),
                         format_number(translator, (double)result->subject_count, INTEGER));
    case ACCORD_CONGER:
        return "[∑ w_ij p_gi p_hj|k (k − 1)]";
    case ACCORD_GWET:
        return FORMAT_TEMPLATE(translator,
                               "[∑ w_ij|q (q − 1)] × ∑ π_i (1 − π_i) = [{1}|{2} ({2} − 1)] × ({3})",
                               weight_sum, q,
                               result->kappa.statistics.categories <= MAX_WRITTEN_TERMS
                                   ? format_sum(report, TERM_SHARE_VARIANCE)
                                   : "∑ π_i (1 − π_i)");
    case ACCORD_BRENNAN_PREDIGER:
        return FORMAT_TEMPLATE(translator, "[∑ w_ij|q²] = [{1}|{2}²]", weight_sum, q);
    default:
        return !are_sums_written(report) ? "∑ w_ij π_i π_j"
                                         : FORMAT_TEMPLATE(translator, "∑ π_i² = {1}",
                                                           format_sum(report, TERM_SQUARED_SHARE));
    }
}

static void add_chance_steps(Report *report) {
    static const char *const messages[] = {
        [ACCORD_COHEN] = N_("Chance agreement: what independent raters would reach with the same "
                            "row totals r and column totals c."),
        [ACCORD_CONGER] = N_("Chance agreement: the mean over the ordered pairs g, h of the k "
                             "raters, each keeping their own shares p."),
        [ACCORD_FLEISS] = N_("Chance agreement: that of two ratings drawn from the overall shares "
                             "π of the categories."),
        [ACCORD_GWET] =
            N_("Chance agreement: it grows as the shares π of the q categories become more even."),
        [ACCORD_BRENNAN_PREDIGER] =
            N_("Chance agreement: that of two ratings drawn evenly from the q categories."),
    };
    Translator *translator = report->translator;
    accord_coefficient lead = report->result->kappa.coefficient;
    if (lead >= ACCORD_FLEISS && lead <= ACCORD_KRIPPENDORFF)
        add_shares_step(report);
    report_add_step(
        report,
        FORMAT_MESSAGE(translator, messages[lead == ACCORD_KRIPPENDORFF ? ACCORD_FLEISS : lead]),
        FORMAT_TEMPLATE(
            translator, "P_e = {1} = {2}", format_chance_formula(report),
            format_number(translator, report->result->kappa.statistics.expected[lead], PRECISE)));
    if (lead == ACCORD_CONGER)
        add_rater_shares(report);
}

static void add_margin_steps(Report *report) {
    Translator *translator = report->translator;
    const accord_kappa_result *kappa = &report->result->kappa.statistics;
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       "PABAK: kappa as it would be if the q categories were equally common."),
        FORMAT_TEMPLATE(translator, "PABAK = [q P_o − 1|q − 1] = [{1} × {2} − 1|{1} − 1] = {3}",
                        format_number(translator, (double)kappa->categories, INTEGER),
                        format_number(translator, kappa->observed[ACCORD_COHEN], PRECISE),
                        format_number(translator, kappa->pabak, COEFFICIENT)));
    report_add_step(
        report,
        FORMAT_MESSAGE(
            translator,
            "Maximum kappa: kappa if each diagonal cell held the smaller of its two totals."),
        FORMAT_TEMPLATE(
            translator, "κ_max = [P_max − P_e|1 − P_e] = [{1} − {2}|1 − {2}] = {3}",
            format_number(translator, report->result->kappa.steps.max_agreement, PRECISE),
            format_number(translator, kappa->expected[ACCORD_COHEN], PRECISE),
            format_number(translator, kappa->kappa_max, COEFFICIENT)));
}

void add_kappa_steps(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    accord_coefficient lead = result->kappa.coefficient;
    report_begin_section(report, SECTION_STEPS);
    if (report->settings->weights)
        add_weights_step(report);
    add_observed_step(report);
    if (has_two_raters(result) && !are_sums_written(report))
        add_square_table(
            report,
            FORMAT_MESSAGE(translator, "Counts n, with {1} in columns",
                           format_rater_name(translator, result, result->kappa.pair[1])),
            format_rater_name(translator, result, result->kappa.pair[0]),
            result->kappa.details.table, INTEGER);
    if (lead != ACCORD_PERCENT)
        add_chance_steps(report);
    if (isnan(result->lead->estimate))
        return;
    if (lead != ACCORD_PERCENT)
        report_add_step(
            report,
            FORMAT_MESSAGE(
                translator,
                "The coefficient: the agreement beyond chance, over the most that there could be."),
            FORMAT_TEMPLATE(
                translator, "{1} = [P_o − P_e|1 − P_e] = [{2} − {3}|1 − {3}] = {4}",
                get_lead_symbol(result),
                format_number(translator, result->kappa.statistics.observed[lead], PRECISE),
                format_number(translator, result->kappa.statistics.expected[lead], PRECISE),
                format_number(translator, result->lead->estimate, COEFFICIENT)));
    if (!isnan(result->lead->ci_lower))
        add_kappa_interval_steps(report);
    if (lead == ACCORD_COHEN && !report->settings->weights)
        add_margin_steps(report);
    add_reference_steps(report);
}
