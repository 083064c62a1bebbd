/* Looks for two factors in the headings. The rater is the factor that varies among columns that
 * go together and share a scale. */
#include "sniff/column_stats.h"
#include "sniff/heading_pattern.h"
#include "sniff/heading_structure.h"

enum { MAX_COMPARED_PAIRS = 24, MAX_NAME_LENGTH = 40 };

/* The parts that one field of a pattern takes from the headings. */
typedef struct {
    Dictionary parts;
    uint32_t *ids;   /* by column of the list; NO_ID if its heading does not fit */
    uint32_t *sizes; /* by id */
    unsigned hints;  /* of the first crossed part */
    bool has_prose;  /* a part is no rater's name */
    size_t level_count;
    double association, scale_share; /* among columns that have the same part */
} Factor;

const char *format_factoring(Sniffer *sniffer, const Factoring *factoring, const char *rater_name,
                             const char *variable_name) {
    Buffer text = {0};
    bool is_rater_first = factoring->is_rater_first;
    buffer_printf(&text, "%s{%s}%s{%s}%s", factoring->prefix,
                  is_rater_first ? rater_name : variable_name, factoring->separator,
                  is_rater_first ? variable_name : rater_name, factoring->suffix);
    return arena_take_buffer(&sniffer->input->input->arena, &text);
}

static bool split_headings(Sniffer *sniffer, ColumnList columns, const HeadingPattern *pattern,
                           Factor factors[2]) {
    for (size_t i = 0; i < columns.count; i++) {
        Span values[MAX_PATTERN_FIELDS];
        bool fits = match_heading(pattern, get_heading(sniffer, columns.items[i]), values);
        for (size_t field = 0; field < 2; field++) {
            Factor *factor = &factors[field];
            factor->ids[i] = fits ? dictionary_add(&factor->parts, values[field]) : NO_ID;
            if (fits && factor->ids[i] == NO_ID) {
                sniffer->arena.failed = true;
                return false;
            }
            if (fits)
                factor->sizes[factor->ids[i]]++;
        }
    }
    return true;
}

/* Lists in `factoring` the columns that share a part with another. Returns whether they cross. */
static bool list_crossed_columns(ColumnList columns, Factor factors[2], Factoring *factoring) {
    bool is_crossed = false;
    for (size_t i = 0; i < columns.count; i++) {
        if (factors[0].ids[i] == NO_ID)
            continue;
        bool is_shared[] = {factors[0].sizes[factors[0].ids[i]] > 1,
                            factors[1].sizes[factors[1].ids[i]] > 1};
        if (is_shared[0] || is_shared[1]) {
            append_column(&factoring->columns, columns.items[i]);
            is_crossed |= is_shared[0] && is_shared[1];
        } else {
            factors[0].ids[i] = factors[1].ids[i] = NO_ID;
            factoring->has_strays = true;
        }
    }
    return is_crossed;
}

/* Compares columns that have the same part of `factor`, and counts its parts. */
static void measure_factor(const Sniffer *sniffer, ColumnList columns, Factor *factor) {
    uint32_t *previous = memset(factor->sizes, 0, columns.count * sizeof *factor->sizes);
    double pair_count = 0;
    for (size_t i = 0; i < columns.count; i++) {
        uint32_t id = factor->ids[i];
        if (id == NO_ID)
            continue;
        Span part = dictionary_get_key(&factor->parts, id);
        factor->has_prose |= part.length > MAX_NAME_LENGTH || memchr(part.text, '?', part.length) ||
                             memchr(part.text, '=', part.length);
        if (!previous[id] && !factor->level_count++)
            factor->hints = get_heading_hints(part);
        if (previous[id] && pair_count < MAX_COMPARED_PAIRS) {
            size_t other = columns.items[previous[id] - 1];
            pair_count++;
            factor->association += measure_association(sniffer, other, columns.items[i]);
            factor->scale_share += share_scale(sniffer, other, columns.items[i]);
        }
        previous[id] = (uint32_t)i + 1;
    }
    factor->association /= pair_count;
    factor->scale_share /= pair_count;
}

static void score_factoring(const Factor *rater, const Factor *variable, size_t column_count,
                            Factoring *factoring) {
    double association = variable->association - rater->association;
    double scale = variable->scale_share - rater->scale_share;
    double keyword = !!(rater->hints & HINT_ONE_RATER) - !!(variable->hints & HINT_ONE_RATER);
    factoring->has_subjects = (rater->hints | variable->hints) & HINT_ONE_SUBJECT;
    factoring->are_alike = scale <= 0 && rater->association > 0.6 * variable->association;
    factoring->is_clear = !factoring->are_alike && !factoring->has_subjects && keyword >= 0 &&
                          (association > 0.25 || scale > 0.3 || keyword > 0);
    factoring->score = 4 * (double)factoring->columns.count / (double)column_count + association +
                       2 * scale + keyword + 0.05 * (rater->level_count < variable->level_count);
}

/* Completes `factoring`, whose `separator` and `is_rater_first` are set. Returns whether it fits.
 */
static bool evaluate_factoring(Sniffer *sniffer, ColumnList columns, Factoring *factoring) {
    HeadingPattern pattern;
    uint32_t *memory = NEW(&sniffer->arena, uint32_t, 4 * columns.count);
    factoring->text = format_factoring(sniffer, factoring, "rater", "variable");
    factoring->columns = new_column_list(sniffer);
    if (!memory || !parse_heading_pattern(factoring->text, &pattern))
        return false;
    Factor factors[] = {{.ids = memory, .sizes = memory + columns.count},
                        {.ids = memory + 2 * columns.count, .sizes = memory + 3 * columns.count}};
    bool fits = split_headings(sniffer, columns, &pattern, factors) &&
                list_crossed_columns(columns, factors, factoring);
    for (size_t field = 0; field < 2; field++) {
        if (fits)
            measure_factor(sniffer, columns, &factors[field]);
        dictionary_free(&factors[field].parts);
    }
    if (!fits || factors[!factoring->is_rater_first].has_prose || factors[0].level_count < 2 ||
        factors[1].level_count < 2 ||
        2 * factoring->columns.count < factors[0].level_count * factors[1].level_count)
        return false;
    score_factoring(&factors[!factoring->is_rater_first], &factors[factoring->is_rater_first],
                    columns.count, factoring);
    return true;
}

/* The first part of `heading`, or if `is_suffix` the last, with its `separator`. It is empty unless
 * the heading has three parts or more. */
static Span get_affix(Span heading, Span separator, bool is_suffix) {
    size_t count = 0;
    size_t first = 0;
    size_t last = 0;
    for (size_t offset = 1; offset + separator.length < heading.length; offset++) {
        if (memcmp(heading.text + offset, separator.text, separator.length) == 0) {
            first = count++ ? first : offset;
            last = offset;
        }
    }
    if (count < 2)
        return make_span("");
    return is_suffix ? slice_span(heading, last) : (Span){heading.text, first + separator.length};
}

/* The affix that most headings of `columns` have, as "rater_" in rater_1_size; else "". */
static const char *find_common_affix(Sniffer *sniffer, ColumnList columns, const char *separator,
                                     bool is_suffix) {
    Span affix = get_affix(get_heading(sniffer, columns.items[columns.count / 2]),
                           make_span(separator), is_suffix);
    size_t count = 0;
    for (size_t i = 0; i < columns.count; i++)
        count += span_equals(affix, get_affix(get_heading(sniffer, columns.items[i]),
                                              make_span(separator), is_suffix));
    return *separator && 2 * count > columns.count ? arena_copy(&sniffer->arena, affix) : "";
}

/* Evaluates `factoring` as it is, and without the part that is common to its headings at the end
 * where the rater stands. Keeps the better one, and returns whether either fits. */
static bool evaluate_with_affix(Sniffer *sniffer, ColumnList columns, Factoring *factoring) {
    Factoring affixed = *factoring;
    const bool is_suffix = !factoring->is_rater_first;
    const char *affix = find_common_affix(sniffer, columns, factoring->separator, is_suffix);
    *(is_suffix ? &affixed.suffix : &affixed.prefix) = affix;
    const bool fits = evaluate_factoring(sniffer, columns, factoring);
    if (!*affix || !evaluate_factoring(sniffer, columns, &affixed) ||
        (fits && affixed.score <= factoring->score))
        return fits;
    *factoring = affixed;
    return true;
}

size_t rank_factorings(Sniffer *sniffer, ColumnList columns, Factoring factorings[MAX_FACTORINGS]) {
    static const char *const separators[] = {" - ", ": ", "_", ".", "-", " ", ""};
    size_t count = 0;
    for (size_t i = 0; sniffer->has_header && columns.count > 2 && i < 2 * LENGTH(separators);
         i++) {
        Factoring factoring = {
            .prefix = "", .separator = separators[i / 2], .suffix = "", .is_rater_first = i % 2};
        if (!evaluate_with_affix(sniffer, columns, &factoring))
            continue;
        /* A shorter separator that splits the same columns only leaves punctuation in the parts. */
        bool is_redundant = false;
        for (size_t j = 0; j < count; j++)
            is_redundant |= factorings[j].separator != factoring.separator &&
                            factorings[j].columns.count >= factoring.columns.count;
        if (is_redundant || count == MAX_FACTORINGS)
            continue;
        size_t index = count++;
        for (; index && factorings[index - 1].score < factoring.score; index--)
            factorings[index] = factorings[index - 1];
        factorings[index] = factoring;
    }
    return count;
}
