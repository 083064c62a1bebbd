/* Fields are used as raters without asking only if they look like one set of raters. Each test of
 * a table may object to a field; the fields that remain are the likeliest raters. */
#include "sniff/candidate.h"
#include "sniff/column_lists.h"
#include "sniff/column_stats.h"
#include "sniff/derived_columns.h"
#include "sniff/heading_structure.h"
#include "sniff/long_readings.h"
#include "sniff/rater_candidates.h"
#include "sniff/rules.h"

enum { MAX_DERIVED_FIELDS = 64 };

static bool is_identifier_heading(Sniffer *sniffer, size_t column, ColumnList fields) {
    (void)fields;
    return has_hint(sniffer, column, HINT_SUBJECT) && is_discrete(&sniffer->stats[column]);
}

static bool is_serial(Sniffer *sniffer, size_t column, ColumnList fields) {
    return is_serial_column(sniffer, column, fields) &&
           (fields.count > 2 || sniffer->data_row_count >= 8);
}

/* Whether `column` has one of `hints`, unlike the rest of its series or of `fields`. */
static bool has_own_hint(const Sniffer *sniffer, size_t column, ColumnList fields, unsigned hints) {
    if (fields.count < 3 || !has_hint(sniffer, column, hints))
        return false;
    for (size_t i = 0; sniffer->series[column] && i < fields.count; i++)
        if (fields.items[i] != column &&
            sniffer->series[fields.items[i]] == sniffer->series[column] &&
            (has_hint(sniffer, fields.items[i], hints) || get_heading(sniffer, column).length == 1))
            return false;
    return true;
}

static bool is_count_heading(Sniffer *sniffer, size_t column, ColumnList fields) {
    const ColumnStats *stats = &sniffer->stats[column];
    return has_own_hint(sniffer, column, fields, HINT_COUNT) && !is_text_column(stats) &&
           stats->is_integer;
}

static bool is_rater_heading(Sniffer *sniffer, size_t column, ColumnList fields) {
    return !sniffer->settings->layout && has_own_hint(sniffer, column, fields, HINT_RATER);
}

static bool is_unnamed_and_sparse(Sniffer *sniffer, size_t column, ColumnList fields) {
    return fields.count > 2 && !get_heading(sniffer, column).length &&
           get_heading(sniffer, fields.items[0]).length &&
           2 * sniffer->stats[column].value_count <= sniffer->data_row_count;
}

static bool is_covariate_heading(Sniffer *sniffer, size_t column, ColumnList fields) {
    bool is_summary = has_hint(sniffer, column, HINT_SUMMARY) &&
                      classify_summary_label(get_heading(sniffer, column)) != SUMMARY_LABEL_WEAK;
    return !sniffer->settings->reference.count &&
           has_own_hint(sniffer, column, fields,
                        HINT_COVARIATE | HINT_COMMENT | (is_summary ? HINT_SUMMARY : 0));
}

static bool is_derived(Sniffer *sniffer, size_t column, ColumnList fields) {
    ColumnList preceding = {fields.items, 0};
    size_t series_items[MAX_DERIVED_FIELDS];
    ColumnList series = {series_items, 0};
    if (fields.count > MAX_DERIVED_FIELDS)
        return false;
    for (; fields.items[preceding.count] != column; preceding.count++)
        if (sniffer->series[column] &&
            sniffer->series[fields.items[preceding.count]] == sniffer->series[column])
            append_column(&series, fields.items[preceding.count]);
    bool is_last = preceding.count + 1 == fields.count;
    /* The start of a sorted source says little about who agrees with whom. */
    bool is_partial = !sniffer->input->is_complete && sniffer->stats[fields.items[0]].is_sorted;
    if (series.count == preceding.count && is_in_numbered_series(sniffer, column))
        return false;
    Span heading = get_heading(sniffer, column);
    ConsensusEvidence consensus = {0};
    if (is_last && !is_partial && !series.count && !sniffer->settings->reference.count)
        add_consensus_evidence(sniffer, column, preceding, &consensus);
    return is_row_statistic(sniffer, column, preceding, heading) ||
           (!is_partial && is_agreement_flag(sniffer, column, preceding)) ||
           (series.count < preceding.count && is_row_statistic(sniffer, column, series, heading)) ||
           shows_consensus(&consensus);
}

/* It comes after is_derived: a term is also the difference between a sum and the other term. */
static bool is_leading_statistic(Sniffer *sniffer, size_t column, ColumnList fields) {
    return column == fields.items[0] && !sniffer->series[column] &&
           fields.count <= MAX_DERIVED_FIELDS &&
           is_row_statistic(sniffer, column, (ColumnList){fields.items + 1, fields.count - 1},
                            get_heading(sniffer, column));
}

/* Whether `column` is outside the main series, if that holds a third of `fields` or more. */
static bool breaks_series(Sniffer *sniffer, size_t column, ColumnList fields) {
    uint32_t series = 0;
    size_t votes = 0; /* Boyer and Moore's majority, among the fields in a series */
    if (!get_heading(sniffer, column).length || sniffer->settings->reference.count)
        return false;
    for (size_t i = 0; i < fields.count; i++) {
        uint32_t other = sniffer->series[fields.items[i]];
        if (!other)
            continue;
        series = votes ? series : other;
        votes = other == series ? votes + 1 : votes - 1;
    }
    size_t size = 0;
    for (size_t i = 0; i < fields.count; i++)
        size += sniffer->series[fields.items[i]] == series;
    return series && size >= 2 && 3 * size >= fields.count && sniffer->series[column] != series;
}

/* It comes before is_outlying, since such a column would spoil the comparison of the others. */
static bool is_grossly_outlying(Sniffer *sniffer, size_t column, ColumnList fields) {
    return fields.count > 2 && is_outlying_column(sniffer, column, fields, true);
}

static bool is_outlying(Sniffer *sniffer, size_t column, ColumnList fields) {
    bool is_lenient =
        fields.count < 3 || (sniffer->series[column] && form_one_series(sniffer, fields));
    /* Of two raters, one may never give the other's categories. */
    if (fields.count < 3 ? sniffer->settings->layout : is_lenient)
        return false;
    return is_outlying_column(sniffer, column, fields, is_lenient);
}

static const char derived_message[] =
    N_("Column “{1}” seems to be computed from the others, like a mean, a difference or a "
       "consensus. Name the raters' columns with {--columns}.");

static const char outlier_message[] =
    N_("Column “{1}” is not on the scale of the others. Name the raters' columns "
       "with {--columns}, or set it aside with {--id}.");

static const struct {
    bool (*objects_to)(Sniffer *sniffer, size_t column, ColumnList fields);
    const char *message;
} field_tests[] = {
    {is_serial, N_("Column “{1}” numbers the rows, like an identifier. Set it aside with {--id}, "
                   "or name all the raters with {--columns}.")},
    {is_identifier_heading,
     N_("Column “{1}” is named like an identifier, but its values are like the raters'. Set it "
        "aside with {--id}, or name all the raters with {--columns}.")},
    {is_count_heading, N_("Column “{1}” may not be a rater. Use {--count} if it says how many "
                          "subjects a row stands for, {--id} if it numbers them, or {--columns} to "
                          "name the raters.")},
    {is_rater_heading, N_("Column “{1}” seems to say who rated. Use {--rater} if each row is one "
                          "rating, {--transpose} if each row is a rater, or {--columns} if it "
                          "holds ratings.")},
    {is_unnamed_and_sparse, N_("Column {1} has no heading and few values, like a note beside the "
                               "table. Name the raters' columns with {--columns}.")},
    {is_covariate_heading, N_("Column “{1}” seems to describe the subjects rather than rate them. "
                              "Name the raters' columns with {--columns}.")},
    {is_derived, derived_message},
    {is_leading_statistic, derived_message},
    {breaks_series, N_("Column “{1}” is not named like the other raters. Name the raters' columns "
                       "with {--columns}.")},
    {is_grossly_outlying, outlier_message},
    {is_outlying, outlier_message},
};

bool check_fields_alike(Sniffer *sniffer) {
    bool is_counts = sniffer->schema->layout == LAYOUT_COUNTS;
    ColumnList kept = sniffer->fields;
    ColumnList rejected = new_column_list(sniffer);
    const char *message = NULL;
    for (size_t test = 0; test < (is_counts ? 1 : LENGTH(field_tests)) && kept.count > 1; test++) {
        ColumnList fields = kept;
        kept = new_column_list(sniffer);
        for (size_t i = 0; i < fields.count; i++) {
            bool is_rejected = field_tests[test].objects_to(sniffer, fields.items[i], fields);
            append_column(is_rejected ? &rejected : &kept, fields.items[i]);
            message = is_rejected && !message ? field_tests[test].message : message;
        }
    }
    if (!rejected.count)
        return true;
    set_column_error(sniffer, CODE_UNLIKE_COLUMN, rejected.items[0], message);
    offer_rater_candidates(sniffer, kept, rejected);
    return resolve_sniffer_doubt(sniffer);
}

bool check_field_count(Sniffer *sniffer) {
    if (sniffer->fields.count >= (sniffer->is_one_rater ? 1 : 2))
        return true;
    if (sniffer->columns.count < 2)
        return SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_TOO_FEW_RATERS, get_column_location(sniffer, 0),
            N_("There is only one column. Give one column per rater, separated by "
               "commas, semicolons, tabs or spaces, or name another mark with "
               "{--separator}."));
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_TOO_FEW_RATERS, NO_LOCATION,
        expects_measurements(sniffer)
            ? N_("Fewer than two columns hold measurements; the others are empty, hold text or "
                 "look like identifiers. Choose two or more with {--columns}. The columns are: "
                 "{1}.")
            : N_("Fewer than two columns hold ratings; the others are empty or look like "
                 "identifiers. Choose two or more with {--columns}. The columns are: {1}."),
        describe_columns(sniffer));
    if (sniffer->are_fields_given)
        return false;
    offer_long_readings(sniffer, sniffer->columns, 2);
    ColumnList subjects = sniffer->schema->key_columns[KEY_SUBJECT];
    if (sniffer->fields.count && subjects.count && !is_unique(&sniffer->stats[subjects.items[0]]))
        ADD_REMEDY(sniffer->diagnostic, {"rater", "none"});
    if (expects_measurements(sniffer))
        offer_candidate(sniffer, &(Candidate){.command = "kappa"});
    if (sniffer->columns.count == 2 &&
        !(subjects.count && has_hint(sniffer, subjects.items[0], HINT_SUBJECT)))
        offer_candidate(sniffer, &(Candidate){.raters = sniffer->columns});
    return false;
}
