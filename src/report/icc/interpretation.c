/* What the intraclass correlation means for these data, in plain words. */
#include "report/icc/icc.h"

#include <math.h>

/* The simulations behind the intervals start at this many clusters. */
enum { MIN_SIMULATED_CLUSTERS = 20 };

static const char *format_model_meaning(Report *report) {
    static const char *const for_raters[] = {
        N_("This form suits a study in which each subject may have different raters."),
        N_("This form treats the raters as a sample of others like them, and counts a rater who is "
           "always higher or lower as disagreeing."),
        N_("This form concerns these raters only, and ignores that one may be always higher or "
           "lower."),
        N_("This form concerns these raters only, and counts a rater who is always higher or lower "
           "as disagreeing.")};
    static const char *const for_repetitions[] = {
        N_("This form ignores the order of the repeated measurements."),
        N_("This form treats the repetitions as a sample of others like them, and counts a shift "
           "from one to the next as error."),
        N_("This form ignores a shift from one repetition to the next."),
        N_("This form concerns these repetitions only, and counts a shift from one to the next as "
           "error.")};
    if (report->result->icc.options.has_anonymous_raters)
        return FORMAT_MESSAGE(report->translator, "The data do not say who made each measurement, "
                                                  "so only the one-way forms are defined.");
    const char *const *messages =
        report->settings->design == DESIGN_INTER ? for_raters : for_repetitions;
    return FORMAT_MESSAGE(report->translator, messages[get_model_choice(report)]);
}

static void explain_form(Report *report) {
    Translator *translator = report->translator;
    double estimate = report->result->lead->estimate;
    const char *share = "";
    if (estimate < 0) {
        ADD_NOTE(report, "negative_estimate",
                 "The estimate for {1} is negative: ratings of one subject differ more than the "
                 "subjects do. Read it as no reliability, and check that the subjects really vary "
                 "and that no scale is reversed.",
                 format_unit_phrase(report));
        ADD_CAVEAT(report, "A negative estimate indicates no reliability.");
    } else {
        share = FORMAT_MESSAGE(translator,
                               "For {1}, real differences between subjects make up {2} of the "
                               "variance; the rest is error.",
                               format_unit_phrase(report),
                               format_number(translator, estimate, PERCENT));
    }
    report_add_item(report, ITEM_PARAGRAPH,
                    append_sentence(translator, share, format_model_meaning(report)));
}

static void explain_offsets(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const IccResult *icc = &result->icc;
    if (!icc->has_notable_offsets)
        return;
    const char *consistency_name = format_form_name(translator, ACCORD_ICC3);
    const char *agreement_name = get_model_choice(report) == MODEL_3A
                                     ? format_mcgraw_wong_name(translator, ACCORD_ICC2)
                                     : format_form_name(translator, ACCORD_ICC2);
    const char *consistency =
        format_number(translator, icc->statistics.forms[ACCORD_ICC3].estimate, COEFFICIENT);
    const char *agreement =
        format_number(translator, icc->statistics.forms[ACCORD_ICC2].estimate, COEFFICIENT);
    const char *text = FORMAT_MESSAGE(
        translator,
        report->settings->design == DESIGN_INTER
            ? N_("The raters differ in level: consistency, {1}, is {2}, but absolute agreement, "
                 "{3}, is only {4}.")
            : N_("The level shifts between repetitions: consistency, {1}, is {2}, but absolute "
                 "agreement, {3}, is only {4}."),
        consistency_name, consistency, agreement_name, agreement);
    if (!isnan(icc->offset_range)) {
        bool is_ratio = icc->options.is_logarithmic;
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(
                translator,
                is_ratio ? N_("On average the values of {1} are {2} times those of {3}.")
                         : N_("On average the values of {1} are {2} higher than those of {3}."),
                format_rater_name(translator, result, icc->highest_rater),
                format_number(translator, icc->offset_range,
                              is_ratio ? SIGNIFICANT
                                       : get_unit_format(icc->statistics.sem[ACCORD_ICC1])),
                format_rater_name(translator, result, icc->lowest_rater)));
    }
    report_add_note(report, ITEM_PARAGRAPH, "rater_offsets", text);
    ADD_CAVEAT(report,
               "There were systematic differences in level: consistency, {1}, was {2}, and "
               "absolute agreement, {3}, was {4}.",
               consistency_name, consistency, agreement_name, agreement);
}

static void explain_error(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    const MeasurementError *error = &get_lead_model(icc)->error;
    if (!(error->sem.estimate > 0))
        return;
    const char *mdc = format_number(translator, error->mdc.estimate, get_mdc_format(error));
    const char *level = format_number(translator, report->settings->level, LEVEL);
    if (icc->options.is_logarithmic)
        ADD_PARAGRAPH(report,
                      "The error of a single rating is typically {1} of its value: that is the "
                      "within-subject coefficient of variation (CV). One rating of a subject must "
                      "be more than {2} times another, the minimal detectable change (MDC), to "
                      "show a real change with {3} confidence.",
                      format_number(translator, error->cv.estimate, PERCENT), mdc, level);
    else
        ADD_PARAGRAPH(
            report,
            "The standard error of measurement (SEM) of a single rating is {1}. Two "
            "ratings of a subject must differ by more than {2}, the minimal detectable "
            "change (MDC), to show a real change with {3} confidence.",
            format_number(translator, error->sem.estimate, get_unit_format(error->sem.estimate)),
            mdc, level);
}

static void explain_error_growth(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    if (!icc->has_growing_error)
        return;
    const char *correlation = format_number(translator, icc->details.trend.correlation, STATISTIC);
    const char *p_value = format_p_value(translator, icc->details.trend.p_value);
    const char *text = FORMAT_MESSAGE(
        translator,
        "The error grows with the size of the measurement (r = {1}; {2}), so one minimal "
        "detectable change is too large for low values and too small for high ones.",
        correlation, p_value);
    const RatioScale *scale = icc->ratio_scale;
    if (scale)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator,
                           "A ratio describes it better: one rating must be more than {1} times "
                           "another to show a real change. {--ratio} gives that analysis in full.",
                           format_number(translator, scale->error.mdc.estimate,
                                         get_mdc_format(&scale->error))));
    if (scale && scale->subject_count < report->result->subject_count)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "The results on logarithms use a sample of {1} subjects.",
                           format_number(translator, (double)scale->subject_count, INTEGER)));
    report_add_note(report, ITEM_WARNING, "growing_error", text);
    ADD_CAVEAT(report, "The error grew with the size of the measurement (r = {1}; {2}).",
               correlation, p_value);
    if (!scale)
        return;
    unsigned intervals = choose_lead_intervals(report);
    const char *scope = FORMAT_MESSAGE(translator, "On logarithms");
    if (scale->subject_count < report->result->subject_count)
        scope = FORMAT_MESSAGE(translator, "On the logarithms of a sample of {1} subjects",
                               format_number(translator, (double)scale->subject_count, INTEGER));
    ADD_CAVEAT(report,
               "{1}, the {2} was {3}, the within-subject coefficient of variation "
               "was {4}, and the minimal detectable change was a ratio of {5}.",
               scope, format_lead_name(report),
               format_cited_estimate(report, &scale->icc, COEFFICIENT, intervals),
               format_cited_error(report, &scale->error.cv, PERCENT, intervals),
               format_number(translator, scale->error.mdc.estimate, get_mdc_format(&scale->error)));
}

static void explain_intervals(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    size_t model = get_model_choice(report);
    if (isnan(result->lead->calibrated_upper)) {
        if (get_model(result->icc.form) == ACCORD_ICC2 && result->lead->estimate < 0)
            ADD_NOTE(report, "no_calibrated_interval",
                     "There is no calibrated interval, because it is sought between 0 and 1 and "
                     "these data point below 0.");
        return;
    }
    static const char *const reasons[] = {
        [ACCORD_ICC1] = N_("The classical interval assumes normal measurements. The calibrated one "
                           "widens as far as the data depart from that."),
        [ACCORD_ICC2] = N_("The classical interval assumes normal measurements, and is too short "
                           "when raters differ much. The calibrated one allows for both."),
        [ACCORD_ICC3] = N_("The classical interval assumes normal measurements. The calibrated one "
                           "widens as far as the data depart from that."),
        [MODEL_3A] = N_("The classical interval assumes normal measurements, and is that of model "
                        "2, in which the differences in level are a random sample. The calibrated "
                        "one assumes neither, so it may be the shorter.")};
    ADD_PARAGRAPH(report, reasons[model]);
    if (model == ACCORD_ICC2 && result->rater_count == 2)
        ADD_NOTE(report, "two_random_raters",
                 "With two raters the calibrated interval is very wide, because two people say "
                 "little about raters at large. If only these two matter, as do the two occasions "
                 "of a test-retest study, set {--model} to 3a.");
    if (!result->icc.has_low_effective_df)
        return;
    const IccModel *lead = get_lead_model(&result->icc);
    ADD_NOTE(report, "non_normal",
             "The measurements are skewed or have outliers, so the classical interval is probably "
             "too short. The effective degrees of freedom are {1} out of {2} for the subjects, "
             "and {3} out of {4} for the error.",
             format_number(translator, lead->subject_df.calibrated, DEGREES_OF_FREEDOM),
             format_number(translator, lead->subject_df.classical, DEGREES_OF_FREEDOM),
             format_number(translator, lead->error_df.calibrated, DEGREES_OF_FREEDOM),
             format_number(translator, lead->error_df.classical, DEGREES_OF_FREEDOM));
    ADD_CAVEAT(report, "The measurements were skewed or had outliers, which the classical interval "
                       "does not allow for.");
}

static void explain_clusters(Report *report) {
    const Result *result = report->result;
    if (!result->cluster_count)
        return;
    ADD_PARAGRAPH(report,
                  "There are {1}. The estimates ignore the clusters; the intervals and the tests "
                  "allow for them by fewer degrees of freedom.",
                  format_subject_count(report, result->subject_count));
    if (result->cluster_count >= MIN_SIMULATED_CLUSTERS)
        return;
    const char *count = format_number(report->translator, (double)result->cluster_count, INTEGER);
    ADD_NOTE(report, "few_clusters", "With only {1} clusters, the intervals may be too short.",
             count);
    ADD_CAVEAT(report, "With only {1} clusters, the intervals may be too short.", count);
}

static void explain_method(Report *report) {
    Translator *translator = report->translator;
    const IccResult *icc = &report->result->icc;
    const char *value_count = format_number(translator, icc->statistics.values, INTEGER);
    if (!icc->statistics.reml) {
        ADD_PARAGRAPH(report,
                      icc->replicates
                          ? N_("The {1} first readings are complete, so their exact analysis of "
                               "variance was used.")
                          : N_("The data are complete, so the exact analysis of variance of the "
                               "{1} values was used."),
                      value_count);
        return;
    }
    ADD_PARAGRAPH(report,
                  "Not every subject has every rating, so the variances were fitted by restricted "
                  "maximum likelihood (REML) on {1} values. The average forms use the harmonic "
                  "mean of the ratings per subject, {2}.",
                  value_count, format_number(translator, icc->statistics.averaged, STATISTIC));
}

void add_icc_interpretation(Report *report) {
    const accord_estimate *lead = report->result->lead;
    begin_meaning_section(report);
    explain_undefined(report, format_lead_name(report), lead);
    if (!isnan(lead->estimate)) {
        explain_form(report);
        explain_bands(report, lead, &koo_li);
    }
    explain_offsets(report);
    explain_error(report);
    explain_error_growth(report);
    explain_replicates(report);
    explain_intervals(report);
    explain_clusters(report);
    explain_method(report);
}
