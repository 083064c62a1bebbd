/* The analysis of variance of complete data, step by step, with the user's numbers. */
#include "report/icc/icc.h"

/* Longer sums show their first two terms and their last. */
enum { MAX_WRITTEN_TERMS = 4 };

/* Means keep enough decimals for their deviations to give the sums of squares. */
static const char *format_mean(Report *report, double mean) {
    double sem = report->result->icc.statistics.sem[ACCORD_ICC1];
    return format_operand(report->translator, mean,
                          sem > 0 ? (Format){STYLE_SCALED, 4, sem} : PRECISE);
}

/* The step to a sum of squares of `count` `means`, which may be NULL. `definition` is its formula
 * in symbols, and `multiplier` the number of values behind each mean. */
static void add_mean_step(Report *report, const char *message, const char *definition,
                          const double *means, size_t count, double multiplier, double sum) {
    Translator *translator = report->translator;
    const char *grand_mean = format_mean(report, report->result->icc.statistics.mean);
    const char *listed_means = "";
    const char *terms = "";
    for (size_t i = 0; means && i < count; i++) {
        const char *mean = format_mean(report, means[i]);
        listed_means = i ? FORMAT_MESSAGE(translator, "{1}; {2}", listed_means, mean) : mean;
        if (count <= MAX_WRITTEN_TERMS || i < 2 || i + 1 == count)
            terms = join_texts(translator, terms, " + ",
                               FORMAT_TEMPLATE(translator, "({1} − {2})²", mean, grand_mean));
        else if (i == 2)
            terms = join_texts(translator, terms, " + ", "…");
    }
    const char *text = FORMAT_MESSAGE(translator, message);
    if (means)
        text = append_sentence(translator, text,
                               FORMAT_MESSAGE(translator, "Those means are {1}.", listed_means));
    report_add_step(report, text,
                    FORMAT_TEMPLATE(translator, means ? "{1} = {2} × ({3}) = {4}" : "{1} = {4}",
                                    definition, format_number(translator, multiplier, INTEGER),
                                    terms, format_number(translator, sum, SIGNIFICANT)));
}

static void add_sum_of_squares_steps(Report *report, bool is_one_way) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    const accord_icc_result *statistics = &icc->statistics;
    const char *ss = FORMAT_MESSAGE(translator, C_("sum of squares", "SS"));
    const char *total = format_number(translator, icc->details.ss_total, SIGNIFICANT);
    const char *subjects = format_number(translator, icc->details.ss_subjects, SIGNIFICANT);
    report_add_step(
        report,
        FORMAT_MESSAGE(translator,
                       icc->options.is_logarithmic
                           ? N_("The total sum of squares of the logarithms x around their mean m, "
                                "for n subjects with k ratings each.")
                           : N_("The total sum of squares of the values x around their mean m, for "
                                "n subjects with k ratings each.")),
        FORMAT_TEMPLATE(translator, "n = {1}; k = {2}; m = {3}; {4}_t = Σ (x − m)² = {5}",
                        format_number(translator, statistics->n, INTEGER),
                        format_number(translator, statistics->averaged, INTEGER),
                        format_mean(report, statistics->mean), ss, total));
    add_mean_step(report, N_("The sum of squares of subjects (s), from each subject's mean."),
                  FORMAT_TEMPLATE(translator, "{1}_s = k Σ (m_s − m)²", ss), icc->subject_means,
                  (size_t)statistics->subjects, statistics->averaged, icc->details.ss_subjects);
    if (is_one_way) {
        report_add_step(
            report, FORMAT_MESSAGE(translator, "The rest is the sum of squares of error (e)."),
            FORMAT_TEMPLATE(translator, "{1}_e = {1}_t − {1}_s = {2} − {3} = {4}", ss, total,
                            subjects,
                            format_number(translator, icc->details.ss_within, SIGNIFICANT)));
        return;
    }
    add_mean_step(report, N_("The sum of squares of raters (r), from each rater's mean."),
                  FORMAT_TEMPLATE(translator, "{1}_r = n Σ (m_r − m)²", ss), icc->rater_means,
                  statistics->raters, statistics->n, icc->details.ss_raters);
    report_add_step(
        report, FORMAT_MESSAGE(translator, "The rest is the sum of squares of error (e)."),
        FORMAT_TEMPLATE(translator, "{1}_e = {1}_t − {1}_s − {1}_r = {2} − {3} − {4} = {5}", ss,
                        total, subjects,
                        format_number(translator, icc->details.ss_raters, SIGNIFICANT),
                        format_number(translator, icc->details.ss_error, SIGNIFICANT)));
}

typedef struct {
    const char *message, *subscript, *df_formula;
    double sum_of_squares, df, mean_square;
} MeanSquareStep;

static void add_mean_square_step(Report *report, MeanSquareStep step) {
    Translator *translator = report->translator;
    report_add_step(report, FORMAT_MESSAGE(translator, step.message),
                    FORMAT_TEMPLATE(translator, "{1}_{3} = [{2}_{3}|{4}] = [{5}|{6}] = {7}",
                                    FORMAT_MESSAGE(translator, C_("mean square", "MS")),
                                    FORMAT_MESSAGE(translator, C_("sum of squares", "SS")),
                                    step.subscript, step.df_formula,
                                    format_number(translator, step.sum_of_squares, SIGNIFICANT),
                                    format_number(translator, step.df, INTEGER),
                                    format_number(translator, step.mean_square, SIGNIFICANT)));
}

void add_anova_steps(Report *report) {
    Translator *translator = report->translator;
    const IccResult *result = &report->result->icc;
    const accord_icc_result *icc = &result->statistics;
    const IccDetails *details = &result->details;
    accord_form model = get_model(result->form);
    bool is_one_way = model == ACCORD_ICC1;
    double ms_error = get_lead_model(result)->ms_error;
    add_sum_of_squares_steps(report, is_one_way);
    add_mean_square_step(
        report,
        (MeanSquareStep){N_("The mean square of subjects: their sum of squares over its "
                            "degrees of freedom."),
                         "s", "n − 1", details->ss_subjects, icc->df_subjects, icc->ms_subjects});
    if (model == ACCORD_ICC2)
        add_mean_square_step(report,
                             (MeanSquareStep){N_("The mean square of raters."), "r", "k − 1",
                                              details->ss_raters, icc->df_raters, icc->ms_raters});
    add_mean_square_step(report,
                         (MeanSquareStep){N_("The mean square of error."), "e",
                                          is_one_way ? "n (k − 1)" : "(n − 1) (k − 1)",
                                          is_one_way ? details->ss_within : details->ss_error,
                                          is_one_way ? icc->df_within : icc->df_error, ms_error});
    const char *ms = FORMAT_MESSAGE(translator, C_("mean square", "MS"));
    const char *error = format_number(translator, ms_error, SIGNIFICANT);
    report_add_step(
        report, FORMAT_MESSAGE(translator, "The variance between subjects."),
        FORMAT_TEMPLATE(translator, "V_s = [{1}_s − {1}_e|k] = [{2} − {3}|{4}] = {5}", ms,
                        format_number(translator, icc->ms_subjects, SIGNIFICANT), error,
                        format_number(translator, icc->averaged, INTEGER),
                        format_number(translator,
                                      is_one_way ? icc->variance_one_way : icc->variance_subjects,
                                      SIGNIFICANT)));
    if (model == ACCORD_ICC2)
        report_add_step(
            report, FORMAT_MESSAGE(translator, "The variance between raters."),
            FORMAT_TEMPLATE(translator, "V_r = [{1}_r − {1}_e|n] = [{2} − {3}|{4}] = {5}", ms,
                            format_number(translator, icc->ms_raters, SIGNIFICANT), error,
                            format_number(translator, icc->n, INTEGER),
                            format_number(translator, icc->variance_raters, SIGNIFICANT)));
    report_add_step(report, FORMAT_MESSAGE(translator, "The error variance."),
                    FORMAT_TEMPLATE(translator, "V_e = {1}_e = {2}", ms, error));
}
