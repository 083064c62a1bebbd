/* Headings such as size_ann, size_ben, grade_ann and grade_ben are no single set of raters. */
#include "sniff/candidate.h"
#include "sniff/heading_structure.h"
#include "sniff/roles.h"
#include "sniff/rules.h"

static void offer_factoring(Sniffer *sniffer, const Factoring *factoring, const char *command) {
    Candidate candidate = {.command = command, .pattern = factoring->text};
    if (factoring->has_strays)
        candidate.raters = factoring->columns;
    if (factoring->has_subjects) {
        Factoring swapped = *factoring;
        swapped.is_rater_first = true;
        Candidate by_row = {.command = command,
                            .keys[KEY_RATER] = {sniffer->columns.items, 1},
                            .pattern = format_factoring(sniffer, &swapped, "subject", "variable")};
        offer_candidate(sniffer, &by_row);
    }
    if (factoring->are_alike) {
        Candidate other = candidate;
        Span heading = get_heading(sniffer, factoring->columns.items[0]);
        if (heading.length && is_digit(heading.text[heading.length - 1])) {
            Factoring numbered = *factoring;
            numbered.is_rater_first = true;
            other.pattern = format_factoring(sniffer, &numbered, "rater", "replicate");
        } else {
            other.pattern = format_factoring(sniffer, factoring, "rater", "group");
            other.group_field = "group";
        }
        offer_candidate(sniffer, &other);
    }
    offer_candidate(sniffer, &candidate);
}

static bool apply_factoring(Sniffer *sniffer, const Factoring *factoring) {
    sniffer->pattern = NEW(&sniffer->arena, HeadingPattern, 1);
    if (!sniffer->pattern)
        return set_memory_error(sniffer->diagnostic);
    sniffer->pattern_text = factoring->text;
    parse_heading_pattern(factoring->text, sniffer->pattern);
    for (size_t i = 0; i < sniffer->fields.count; i++)
        sniffer->roles[sniffer->fields.items[i]] = ROLE_UNUSED;
    return select_pattern_fields(sniffer, factoring->columns);
}

/* Whether some of `columns` hold words and others numbers, which no one command takes. */
static bool has_mixed_scales(const Sniffer *sniffer, ColumnList columns) {
    bool has_words = false;
    bool has_measurements = false;
    for (size_t i = 0; i < columns.count; i++) {
        const ColumnStats *stats = &sniffer->stats[columns.items[i]];
        has_words |= !stats->number_count && stats->value_count;
        has_measurements |=
            stats->number_count && (!stats->is_integer || stats->distinct_count > 11);
    }
    return has_words && has_measurements;
}

bool check_one_factor(Sniffer *sniffer) {
    Factoring factorings[MAX_FACTORINGS];
    size_t count = rank_factorings(sniffer, sniffer->fields, factorings);
    StringList *patterns = &sniffer->summary->patterns;
    patterns->items = NEW(&sniffer->input->input->arena, const char *, count + 1);
    for (; patterns->items && patterns->count < count; patterns->count++)
        patterns->items[patterns->count] = factorings[patterns->count].text;
    if (!count)
        return true;
    if (is_study(sniffer) && factorings[0].is_clear && !has_key_column(sniffer, KEY_VARIABLE))
        return apply_factoring(sniffer, &factorings[0]);
    ColumnList columns = factorings[0].columns;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_TWO_SERIES, get_column_location(sniffer, columns.items[0]),
        N_("Headings such as “{1}” and “{2}” have two parts, like a variable and a rater. Split "
           "them with {--pattern}, or name the raters of one variable with {--columns}."),
        describe_column(sniffer, columns.items[0]).text,
        describe_column(sniffer, columns.items[columns.count - 1]).text);
    for (size_t i = 0; i < count && !(i && factorings[0].is_clear); i++)
        offer_factoring(sniffer, &factorings[i],
                        has_mixed_scales(sniffer, columns) ? "study" : NULL);
    /* Accepted, the headings are those of raters, whatever series they form. */
    sniffer->are_fields_given = resolve_sniffer_doubt(sniffer);
    return sniffer->are_fields_given;
}
