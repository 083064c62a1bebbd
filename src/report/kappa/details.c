/* Where the disagreement is: by category, by rater and by pair of raters. */
#include "report/kappa/kappa.h"

enum { MAX_RANKED_ROWS = 15, MAX_NAMED_RATINGS = 6 };

static void add_categories_table(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    BEGIN_TABLE(report, FORMAT_MESSAGE(translator, "Each category against the others, unweighted"),
                FORMAT_MESSAGE(translator, "Category"), FORMAT_MESSAGE(translator, "Ratings"),
                FORMAT_MESSAGE(translator, "Share"), FORMAT_MESSAGE(translator, "Kappa"),
                FORMAT_MESSAGE(translator, "Specific agreement"));
    for (size_t c = 0; c < result->kappa.statistics.categories; c++) {
        const accord_category_detail *detail = &result->kappa.details.categories[c];
        ADD_ROW(report, make_text_cell(format_category_name(translator, result, c)),
                make_number_cell(translator, detail->ratings, INTEGER),
                make_number_cell(translator, detail->share, COLUMN_PERCENT),
                make_number_cell(translator, detail->kappa, COEFFICIENT),
                make_number_cell(translator, detail->specific_agreement, COLUMN_PERCENT));
    }
    ADD_PARAGRAPH(
        report,
        "Specific agreement: when one rater chooses the category, how often another does too.");
}

static void add_confusions_table(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    BEGIN_TABLE(report, FORMAT_MESSAGE(translator, "Categories most often confused"),
                FORMAT_MESSAGE(translator, "Categories"),
                FORMAT_MESSAGE(translator,
                               has_two_raters(result) ? N_("Subjects") : N_("Pairs of ratings")),
                FORMAT_MESSAGE(translator, "Share of disagreements"));
    for (size_t i = 0; i < result->kappa.details.confusion_count; i++) {
        const accord_confusion *confusion = &result->kappa.details.confusions[i];
        ADD_ROW(report,
                make_text_cell(join_texts(
                    translator, format_category_name(translator, result, confusion->first), " / ",
                    format_category_name(translator, result, confusion->second))),
                make_number_cell(translator, confusion->pairs, INTEGER),
                make_number_cell(translator, confusion->share, COLUMN_PERCENT));
    }
}

/* The title of a table of the lowest kappas among `count`. */
static const char *format_ranking_title(Report *report, const char *title, size_t count) {
    Translator *translator = report->translator;
    if (count > MAX_RANKED_ROWS)
        title = FORMAT_MESSAGE(translator, "{1}: the {2} lowest of {3}", title,
                               format_number(translator, MAX_RANKED_ROWS, INTEGER),
                               format_number(translator, (double)count, INTEGER));
    return format_weighted_title(report, title);
}

static void add_raters_table(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const size_t count = result->kappa.details.rater_count;
    BEGIN_TABLE(report,
                format_ranking_title(
                    report, FORMAT_MESSAGE(translator, "Each rater against the others"), count),
                FORMAT_MESSAGE(translator, "Rater"), FORMAT_MESSAGE(translator, "Subjects"),
                FORMAT_MESSAGE(translator, "Agreement"), FORMAT_MESSAGE(translator, "Kappa"),
                FORMAT_MESSAGE(translator, "Without this rater"));
    for (size_t i = 0; i < count && i < MAX_RANKED_ROWS; i++) {
        const accord_rater_detail *detail = &result->kappa.details.raters[i];
        ADD_ROW(report, make_text_cell(format_rater_name(translator, result, detail->first)),
                make_number_cell(translator, detail->subjects, INTEGER),
                make_number_cell(translator, detail->agreement, COLUMN_PERCENT),
                make_number_cell(translator, detail->kappa, COEFFICIENT),
                make_number_cell(translator, result->kappa.without[detail->first],
                                 get_lead_format(result)));
    }
    ADD_PARAGRAPH(report, "The last column is {1} among the other raters.",
                  format_coefficient_in_sentence(translator, result, result->kappa.coefficient));
}

static void add_pairs_table(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    const accord_kappa_details *details = &result->kappa.details;
    const IntervalChoice choice = report->settings->interval;
    const char *calibrated = FORMAT_MESSAGE(translator, "Calibrated CI");
    BEGIN_TABLE(report,
                format_ranking_title(report, FORMAT_MESSAGE(translator, "Pairs of raters"),
                                     details->pair_count),
                FORMAT_MESSAGE(translator, "Raters"), FORMAT_MESSAGE(translator, "Subjects"),
                FORMAT_MESSAGE(translator, "Agreement"), FORMAT_MESSAGE(translator, "Kappa"),
                format_interval_heading(report), choice == INTERVAL_CLASSICAL ? NULL : calibrated);
    for (size_t i = 0; i < details->pair_count && i < MAX_RANKED_ROWS; i++) {
        const accord_rater_detail *detail = &details->pairs[i];
        const accord_estimate *kappa = &result->kappa.pair_estimates[i];
        ADD_ROW(report,
                make_text_cell(
                    join_texts(translator, format_rater_name(translator, result, detail->first),
                               " / ", format_rater_name(translator, result, detail->second))),
                make_number_cell(translator, detail->subjects, INTEGER),
                make_number_cell(translator, detail->agreement, COLUMN_PERCENT),
                make_number_cell(translator, detail->kappa, COEFFICIENT),
                make_interval_cell(translator, kappa->ci_lower, kappa->ci_upper, COEFFICIENT),
                make_interval_cell(translator, kappa->calibrated_lower, kappa->calibrated_upper,
                                   COEFFICIENT));
    }
    if (details->paired_raters < result->rater_count)
        ADD_PARAGRAPH(report, "Pairs are formed among the {1} raters who rated most.",
                      format_number(translator, (double)details->paired_raters, INTEGER));
}

/* "ann: yes, ben: no", or with many ratings or unnamed raters, "yes (×7), no (×5)". */
static const char *format_subject_ratings(Report *report, size_t subject) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    Pattern pattern = get_subject_pattern(result, subject);
    const bool is_named = !has_unnamed_raters(result) && pattern.length <= MAX_NAMED_RATINGS;
    if (!is_named)
        pattern = build_profile(&result->kappa.workspace, pattern);
    const char *labels[MAX_LISTED_NAMES];
    for (size_t i = 0; i < pattern.length && i < MAX_LISTED_NAMES; i++)
        labels[i] = is_named ? format_named_rating(report, pattern.entries[i])
                             : format_counted_rating(report, pattern.entries[i]);
    return format_list(translator, labels, pattern.length);
}

static void add_disagreements_table(Report *report) {
    Translator *translator = report->translator;
    const Result *result = report->result;
    BEGIN_TABLE(
        report,
        format_weighted_title(report, FORMAT_MESSAGE(translator, "Subjects to re-read first")),
        FORMAT_MESSAGE(translator,
                       result->dataset->directory->key_names.count ? N_("Subject") : N_("Line")),
        FORMAT_MESSAGE(translator, "Ratings"), FORMAT_MESSAGE(translator, "Majority"),
        FORMAT_MESSAGE(translator, "Disagreement"));
    for (size_t i = 0; i < result->kappa.worst.count; i++) {
        Disagreement item = result->kappa.worst.items[i];
        const char *key = arena_copy(&translator->arena, get_subject_key(result, item.subject));
        ADD_ROW(report, make_text_cell(format_printable_name(translator, key)),
                make_text_cell(format_subject_ratings(report, item.subject)),
                make_text_cell(item.majority == NO_CATEGORY
                                   ? FORMAT_MESSAGE(translator, "(tie)")
                                   : format_category_name(translator, result, item.majority)),
                make_number_cell(translator, item.disagreement, COLUMN_PERCENT));
    }
    ADD_PARAGRAPH(report, "A subject's disagreement is 100% less the agreement between its "
                          "ratings. {--disagreements} lists every subject that has one.");
}

static void add_test_row(Report *report, const char *name, const accord_test *test) {
    Translator *translator = report->translator;
    ADD_ROW(report, make_text_cell(name), make_number_cell(translator, test->statistic, STATISTIC),
            make_number_cell(translator, test->df, INTEGER),
            make_number_cell(translator, test->p_value, P_VALUE));
}

static void add_two_rater_tables(Report *report) {
    Translator *translator = report->translator;
    const accord_kappa_result *kappa = &report->result->kappa.statistics;
    BEGIN_TABLE(report, FORMAT_MESSAGE(translator, "Are the categories used at different rates?"),
                FORMAT_MESSAGE(translator, "Test"), "χ²", FORMAT_MESSAGE(translator, "df"), "p");
    add_test_row(report, FORMAT_MESSAGE(translator, "Symmetry (McNemar-Bowker)"), &kappa->symmetry);
    add_test_row(report, FORMAT_MESSAGE(translator, "Marginal homogeneity (Stuart-Maxwell)"),
                 &kappa->marginal_homogeneity);
    if (kappa->symmetry.reason)
        ADD_PARAGRAPH(report, "These tests are undefined, because {1}.",
                      format_reason_clause(translator, kappa->symmetry.reason));
    else if (report->result->cluster_count)
        ADD_NOTE(report, "tests_ignore_clusters",
                 "The tests of symmetry and marginal homogeneity ignore the clusters, so their "
                 "p-values may be too small.");
    if (report->result->cluster_count && kappa->categories != 2)
        return;
    report_begin_statistics_table(
        report, format_weighted_title(report, FORMAT_MESSAGE(translator, "More on Cohen's kappa")));
    if (!report->result->cluster_count) {
        report_add_statistic(report, FORMAT_MESSAGE(translator, "Standard error if kappa is 0"),
                             kappa->se_null, PRECISE);
        report_add_statistic(report, "z", kappa->z, STATISTIC);
    }
    if (kappa->categories == 2) {
        report_add_statistic(report, FORMAT_MESSAGE(translator, "Prevalence index"),
                             kappa->prevalence_index, COEFFICIENT);
        report_add_statistic(report, FORMAT_MESSAGE(translator, "Bias index"), kappa->bias_index,
                             COEFFICIENT);
    }
}

void add_kappa_details(Report *report) {
    const Result *result = report->result;
    const accord_kappa_details *details = &result->kappa.details;
    report_begin_section(report, SECTION_DETAILS);
    add_categories_table(report);
    if (result->kappa.statistics.categories > 2 && details->confusion_count)
        add_confusions_table(report);
    if (details->rater_count)
        add_raters_table(report);
    if (details->pair_count)
        add_pairs_table(report);
    if (result->kappa.worst.count)
        add_disagreements_table(report);
    if (has_two_raters(result))
        add_two_rater_tables(report);
}
