/* A pattern splits size_ann, size_ben and size_mean alike, but does not say that each part is a
 * rater. This rule looks for those that were computed from the others. */
#include "sniff/candidate.h"
#include "sniff/column_lists.h"
#include "sniff/derived_columns.h"
#include "sniff/roles.h"
#include "sniff/rules.h"

enum { MAX_SOURCES = MAX_CONSENSUS_SOURCES };

/* The fields whose headings differ only by the rater, as far as they have been read. */
typedef struct {
    size_t columns[MAX_SOURCES];
    size_t column_count;
} RaterSet;

typedef struct {
    size_t first_column;
    bool is_derived;
    ConsensusEvidence consensus; /* over all variables, since one has few disagreements */
} RaterPart;

typedef struct {
    Sniffer *sniffer;
    Dictionary rater_names, set_names;
    RaterPart *raters;
    RaterSet *sets;
} PatternChecker;

static bool is_pattern_inferred(const Sniffer *sniffer) {
    return !sniffer->settings->pattern;
}

/* Whether `part` says what a column is, rather than who rated. */
static bool names_derived_column(Span part) {
    return get_heading_hints(part) & (HINT_SUMMARY | HINT_COVARIATE | HINT_COMMENT) &&
           classify_summary_label(part) != SUMMARY_LABEL_WEAK;
}

/* Compares `column` with the earlier fields of its set. Returns false if memory runs out. */
static bool examine_field(PatternChecker *checker, size_t column) {
    Sniffer *sniffer = checker->sniffer;
    const size_t rater_field = sniffer->pattern->key_fields[KEY_RATER];
    Span parts[MAX_PATTERN_FIELDS];
    Buffer set_name = {0};
    match_heading(sniffer->pattern, get_heading(sniffer, column), parts);
    for (size_t field = 0; field < sniffer->pattern->field_count; field++)
        if (field != rater_field)
            buffer_printf(&set_name, "%.*s\n", (int)parts[field].length, parts[field].text);
    const Span name = parts[rater_field];
    const uint32_t known_count = dictionary_count(&checker->rater_names);
    const uint32_t rater_id = dictionary_add(&checker->rater_names, name);
    const uint32_t set_id =
        set_name.failed ? NO_ID : dictionary_add(&checker->set_names, view_buffer(&set_name));
    buffer_free(&set_name);
    if (rater_id == NO_ID || set_id == NO_ID)
        return false;

    RaterPart *rater = &checker->raters[rater_id];
    RaterSet *set = &checker->sets[set_id];
    const ColumnList sources = {set->columns, set->column_count};
    rater->first_column = rater_id == known_count ? column : rater->first_column;
    if (sources.count == MAX_SOURCES)
        return true;
    if (!(get_heading_hints(name) & HINT_ONE_RATER) && !contains_digit(name)) {
        rater->is_derived |= (names_derived_column(name) && is_pattern_inferred(sniffer)) ||
                             is_row_statistic(sniffer, column, sources, name) ||
                             is_agreement_flag(sniffer, column, sources);
        if (is_pattern_inferred(sniffer) || names_derived_column(name))
            add_consensus_evidence(sniffer, column, sources, &rater->consensus);
    }
    if (!rater->is_derived)
        set->columns[set->column_count++] = column;
    return true;
}

/* The fields, if the pattern alone would also take columns that were set aside; else none. */
static ColumnList list_required_columns(const Sniffer *sniffer) {
    for (size_t i = 0; is_pattern_inferred(sniffer) && i < sniffer->columns.count; i++) {
        const size_t column = sniffer->columns.items[i];
        Span parts[MAX_PATTERN_FIELDS];
        if (sniffer->roles[column] == ROLE_UNUSED &&
            match_heading(sniffer->pattern, get_heading(sniffer, column), parts))
            return sniffer->fields;
    }
    return (ColumnList){0};
}

static bool refuse_derived_parts(const PatternChecker *checker) {
    Sniffer *sniffer = checker->sniffer;
    Buffer names = {0};
    for (uint32_t id = 0; id < dictionary_count(&checker->rater_names); id++) {
        const RaterPart *rater = &checker->raters[id];
        if (!rater->is_derived && !shows_consensus(&rater->consensus))
            continue;
        const Span name = dictionary_get_key(&checker->rater_names, id);
        (void)SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_UNLIKE_COLUMN,
            get_column_location(sniffer, rater->first_column),
            N_("In headings such as “{1}”, “{2}” seems to be no rater, but a mean, a consensus or "
               "a remark. Leave it out with {--where}, or name the raters' columns with "
               "{--columns}."),
            describe_column(sniffer, rater->first_column).text, TEXT_ARGUMENT(name));
        append_list_item(&names, name);
    }
    if (!sniffer->diagnostic->status)
        return true;
    const Span field = sniffer->pattern->names[sniffer->pattern->key_fields[KEY_RATER]];
    Buffer condition = {0};
    buffer_printf(&condition, "%.*s!=%s", (int)field.length, field.text,
                  arena_take_buffer(&sniffer->arena, &names));
    offer_candidate(sniffer,
                    &(Candidate){.pattern = sniffer->pattern_text,
                                 .condition = arena_take_buffer(&sniffer->arena, &condition),
                                 .raters = list_required_columns(sniffer)});
    return resolve_sniffer_doubt(sniffer);
}

bool check_pattern_raters(Sniffer *sniffer) {
    const Settings *settings = sniffer->settings;
    if (!has_key_field(sniffer, KEY_RATER) || settings->columns.count || settings->reference.count)
        return true;
    const ColumnList fields = sniffer->fields;
    PatternChecker checker = {sniffer, .raters = NEW(&sniffer->arena, RaterPart, fields.count),
                              .sets = NEW(&sniffer->arena, RaterSet, fields.count)};
    for (size_t i = 0; i < fields.count && !sniffer->arena.failed; i++)
        sniffer->arena.failed |= !examine_field(&checker, fields.items[i]);
    const bool is_clear = !sniffer->arena.failed && refuse_derived_parts(&checker);
    dictionary_free(&checker.rater_names);
    dictionary_free(&checker.set_names);
    return is_clear;
}
