/* The rules on the values of one variable, which see the whole input. */
#include "sniff/candidate.h"
#include "sniff/missing_codes.h"
#include "sniff/sniff.h"

enum { MAX_COMPARED_LENGTH = 200, MIN_MISSPELT_LENGTH = 5 };

typedef struct {
    const VariableProfile *profile;
    InputSummary *input;
    Diagnostic *diagnostic;
} ValueChecker;

static void set_value_error(const ValueChecker *checker, DiagnosticCode code, Origin origin,
                            const char *message, const char *found, const char *other) {
    (void)SET_INPUT_ERROR(checker->diagnostic, code, origin.location, message,
                          TEXT_ARGUMENT(make_span(found)), TEXT_ARGUMENT(make_span(other)));
    checker->diagnostic->source = origin.source;
}

/* Adds the remedy that gives `option` the value `list`, which it frees. */
static void offer_list(const ValueChecker *checker, const char *option, Buffer *list) {
    if (list->failed) {
        clear_diagnostic(checker->diagnostic);
        set_memory_error(checker->diagnostic);
    }
    ADD_REMEDY(checker->diagnostic, {option, buffer_get_string(list)});
    buffer_free(list);
}

static bool resolve_value_doubt(const ValueChecker *checker) {
    return resolve_doubt(checker->diagnostic, checker->profile->settings, checker->input);
}

typedef bool (*CategoryTest)(const VariableProfile *profile, const Category *category);

/* Refuses the categories that pass `test`, with the remedy that makes them missing. */
static bool check_no_category(const ValueChecker *checker, CategoryTest test, DiagnosticCode code,
                              const char *message) {
    const VariableProfile *profile = checker->profile;
    Buffer names = {0};
    for (size_t i = 0; i < profile->category_count; i++) {
        const Category *category = &profile->categories[i];
        if (!test(profile, category))
            continue;
        set_value_error(checker, code, category->origin, message, category->name, "");
        append_list_item(&names, make_span(category->name));
    }
    if (!checker->diagnostic->status)
        return true;
    offer_list(checker, "missing", &names);
    return resolve_value_doubt(checker);
}

/* As #DIV/0!, #NAME?, #NV and Err:502 are. */
static bool is_spreadsheet_error(const VariableProfile *profile, const Category *category) {
    (void)profile;
    const char *name = category->name;
    size_t length = strlen(name);
    return (length > 3 && name[0] == '#' && strchr("!?", name[length - 1])) ||
           (length > 2 && length < 6 && name[0] == '#' && name[1] == 'N' &&
            strspn(name + 2, "/.ABDUV") == length - 2) ||
           (length == 7 && strncmp(name, "Err:5", 5) == 0);
}

static bool is_word(const VariableProfile *profile, const Category *category) {
    (void)profile;
    return isnan(category->value);
}

static bool has_only_punctuation(const char *name) {
    return strspn(name, "-?/*_ ") == strlen(name) || strcmp(name, "–") == 0 ||
           strcmp(name, "—") == 0;
}

/* Python writes "None", which is also the first degree of many scales. */
static bool is_missing_word(const VariableProfile *profile, const Category *category) {
    bool is_none = strcmp(category->name, "None") == 0;
    if (!is_none && !has_only_punctuation(category->name))
        return isnan(category->value) && is_missing_keyword(make_span(category->name));
    for (size_t i = 0; i < profile->category_count; i++) {
        const char *name = profile->categories[i].name;
        if (is_none ? is_degree_keyword(make_span(name)) && name[0] != to_ascii_lower(name[0])
                    : category->name[0] == '-' && strchr(name, '+'))
            return false;
    }
    return true;
}

static bool check_spreadsheet_errors(const ValueChecker *checker) {
    return check_no_category(checker, is_spreadsheet_error, CODE_SPREADSHEET_ERROR,
                             N_("“{1}” is a spreadsheet error. Correct the cell, or list it in "
                                "{--missing}."));
}

static bool check_words_among_numbers(const ValueChecker *checker) {
    double balance = 0; /* of numbers over words */
    for (size_t i = 0; i < checker->profile->category_count; i++) {
        const Category *category = &checker->profile->categories[i];
        balance += isnan(category->value) ? -category->rating_count : category->rating_count;
    }
    return balance <= 0 ||
           check_no_category(checker, is_word, CODE_MISSING_CODE,
                             N_("“{1}” is a word among numbers. Correct it; if it marks a missing "
                                "rating, list it in {--missing}; if it is a category, list the "
                                "whole scale in {--categories}."));
}

static bool is_number(const VariableProfile *profile, const Category *category) {
    return !is_word(profile, category);
}

/* They may be codes, or counts under the ratings. A scale such as 0, 1+, 2+ has digits throughout.
 */
static bool check_numbers_among_words(const ValueChecker *checker) {
    const VariableProfile *profile = checker->profile;
    double number_count = 0;
    for (size_t i = 0; i < profile->category_count; i++) {
        const Category *category = &profile->categories[i];
        double value;
        /* A labelled code has a value, but is written as a word. */
        if (is_number(profile, category) != parse_any_number(make_span(category->name), &value) ||
            (is_word(profile, category) && !is_letter(category->name[0]) &&
             (signed char)category->name[0] > 0))
            return true;
        number_count += is_number(profile, category) ? category->rating_count : 0;
    }
    return 5 * number_count > profile->rating_count ||
           check_no_category(
               checker, is_number, CODE_MISSING_CODE,
               N_("“{1}” is a number among words. If it is no rating, list it in {--missing}; if "
                  "it is a category, list the whole scale in {--categories}."));
}

static bool check_missing_words(const ValueChecker *checker) {
    return check_no_category(checker, is_missing_word, CODE_MISSING_CODE,
                             N_("“{1}” may mark a missing rating. If so, list it in {--missing}; "
                                "if it is a category, list the whole scale in {--categories}."));
}

static bool check_missing_numbers(const ValueChecker *checker) {
    Extreme codes[2 * MAX_EXTREMES];
    size_t count = find_missing_codes(checker->profile, codes);
    Buffer list = {0};
    if (!count)
        return true;
    set_value_error(checker, CODE_MISSING_CODE, codes[0].origin,
                    N_("“{1}” is far from the other values, like a code for a missing one. If it "
                       "is such a code, list it in {--missing}."),
                    format_exact(codes[0].value).text, "");
    for (size_t i = 0; i < count; i++)
        append_list_item(&list, make_span(format_exact(codes[i].value).text));
    offer_list(checker, "missing", &list);
    return resolve_value_doubt(checker);
}

/* Whether `a` and `b` differ by one inner letter that is changed, added or swapped. */
static bool differ_by_typo(const char *a, const char *b) {
    size_t start = 0;
    size_t a_end = strlen(a);
    size_t b_end = strlen(b);
    size_t length = a_end;
    while (a[start] && a[start] == b[start])
        start++;
    for (; a_end > start && b_end > start && a[a_end - 1] == b[b_end - 1]; b_end--)
        a_end--;
    bool is_swap = a_end == start + 2 && b_end == a_end && a[start] == b[start + 1] &&
                   a[start + 1] == b[start];
    return length >= MIN_MISSPELT_LENGTH && start >= 2 && a_end + 2 <= length &&
           (is_swap || (a_end <= start + 1 && b_end <= start + 1));
}

/* The commonest other category that `category` may be a spelling of, or NULL. */
static const Category *find_other_spelling(const VariableProfile *profile,
                                           const ShortText *spellings, size_t index) {
    const Category *category = &profile->categories[index];
    const Category *best = NULL;
    for (size_t i = 0; isnan(category->value) && i < profile->category_count; i++) {
        const Category *other = &profile->categories[i];
        bool is_commoner = other->rating_count > category->rating_count ||
                           (other->rating_count == category->rating_count &&
                            strcmp(other->name, category->name) > 0);
        if (!is_commoner || (best && best->rating_count >= other->rating_count) ||
            is_digit(*other->name))
            continue;
        if (strcmp(spellings[i].text, spellings[index].text) == 0 ||
            (5 * category->rating_count <= other->rating_count &&
             !contains_digit(make_span(other->name)) &&
             differ_by_typo(spellings[index].text, spellings[i].text)))
            best = other;
    }
    return best;
}

static bool check_spellings(const ValueChecker *checker) {
    const VariableProfile *profile = checker->profile;
    Arena arena = {0};
    ShortText *spellings = NEW(&arena, ShortText, profile->category_count + 1);
    Buffer pairs = {0};

    if (!spellings)
        return set_memory_error(checker->diagnostic);
    for (size_t i = 0; i < profile->category_count; i++)
        spellings[i] = simplify_spelling(make_span(profile->categories[i].name));
    for (size_t i = 0; i < profile->category_count; i++) {
        const Category *category = &profile->categories[i];
        const Category *other = strlen(category->name) <= MAX_COMPARED_LENGTH
                                    ? find_other_spelling(profile, spellings, i)
                                    : NULL;
        if (!other)
            continue;
        set_value_error(checker, CODE_SPELLING, category->origin,
                        N_("“{1}” and “{2}” may be two spellings of one category. If so, merge "
                           "them with {--recode}; if not, list the whole scale in {--categories}."),
                        category->name, other->name);
        append_recoding(&pairs, make_span(category->name), make_span(other->name));
    }
    arena_free(&arena);
    if (!checker->diagnostic->status)
        return true;
    offer_list(checker, "recode", &pairs);
    return resolve_value_doubt(checker);
}

/* Files put end to end: every rater's heading is a rare category, first seen on one line. */
static bool check_headings_as_ratings(const ValueChecker *checker) {
    const VariableProfile *profile = checker->profile;
    const Schema *schema = profile->schema;
    const Category *first = NULL;
    if (schema->layout != LAYOUT_WIDE || schema->field_count < 2 ||
        schema->field_count >= profile->category_count)
        return true;
    for (size_t field = 0; field < schema->field_count; field++) {
        const char *heading = schema->fields[field].name;
        const Category *category = profile->categories;
        const Category *end = category + profile->category_count;
        while (heading && category < end && strcmp(category->name, heading) != 0)
            category++;
        first = first ? first : category;
        if (!heading || category == end ||
            category->origin.location.line != first->origin.location.line ||
            10 * category->rating_count * (double)schema->field_count > profile->rating_count)
            return true;
    }
    set_value_error(checker, CODE_REPEATED_HEADER, first->origin,
                    N_("“{1}” also heads a column. If this row repeats the headings, skip it with "
                       "{--skip-lines}."),
                    first->name, "");
    ADD_REMEDY(checker->diagnostic, {"skip-lines", format_count(first->origin.location.line).text});
    return resolve_value_doubt(checker);
}

/* A sheet of ticks has one category, and an empty cell for its absence. */
static bool check_empty_cells(const ValueChecker *checker) {
    const VariableProfile *profile = checker->profile;
    if (profile->category_count != 1 || profile->missing_count == 0 || profile->settings->blank)
        return true;
    const Category *tick = profile->categories;
    set_value_error(checker, CODE_EMPTY_CELLS, tick->origin,
                    N_("Every rating is “{1}”, and other cells are empty. If an empty cell means "
                       "that it is absent, name that category with {--blank}."),
                    tick->name, "");
    ADD_REMEDY(checker->diagnostic, {"blank", tick->value == 1 ? "0" : "absent"});
    return resolve_value_doubt(checker);
}

static bool is_category_name(const VariableProfile *profile, Span name) {
    for (size_t i = 0; i < profile->category_count; i++)
        if (span_equals_string(span_trim(name), profile->categories[i].name))
            return true;
    return false;
}

/* Cells such as "food|price", beside "food" and "price", are sets of labels. */
static bool check_single_labels(const ValueChecker *checker) {
    const VariableProfile *profile = checker->profile;
    for (size_t i = 0; !profile->settings->multi_label && i < profile->category_count; i++) {
        const Category *category = &profile->categories[i];
        const char *separator = isnan(category->value) ? strpbrk(category->name, "|;,") : NULL;
        if (!separator || !is_category_name(profile, (Span){category->name,
                                                            (size_t)(separator - category->name)}))
            continue;
        const char text[] = {*separator, '\0'};
        if (!is_category_name(profile, (Span){separator + 1, strcspn(separator + 1, text)}))
            continue;
        set_value_error(
            checker, CODE_SEVERAL_LABELS, category->origin,
            N_("“{1}” seems to hold several labels. If so, give their separator to "
               "{--multi-label}; if it is one category, list the whole scale in {--categories}."),
            category->name, "");
        ADD_REMEDY(checker->diagnostic, {"multi-label", text});
        return resolve_value_doubt(checker);
    }
    return true;
}

static bool check_not_measurements(const ValueChecker *checker) {
    const VariableProfile *profile = checker->profile;
    const Settings *settings = profile->settings;
    double count = (double)profile->category_count;
    bool has_fractions = false;
    for (size_t i = 0; i < profile->category_count; i++) {
        double value = profile->categories[i].value;
        if (isnan(value))
            return true;
        has_fractions |= 2 * value != floor(2 * value);
    }
    bool are_mostly_distinct =
        2 * count > profile->rating_count && count > (has_fractions ? 7 : 11);
    if (settings->weights || settings->matrix || settings->command == COMMAND_STUDY ||
        !(are_mostly_distinct || count > (has_fractions ? 21 : 50)))
        return true;
    set_value_error(checker, CODE_MEASUREMENTS, (Origin){0},
                    N_("The ratings are {1} different numbers, like measurements. Kappa counts "
                       "only exact matches; measurements call for the ICC."),
                    format_count(profile->category_count).text, "");
    if (profile->name)
        ADD_REMEDY(checker->diagnostic, {"command", "study"});
    ADD_REMEDY(checker->diagnostic, {"command", "icc"});
    if (profile->schema->field_count == 2)
        ADD_REMEDY(checker->diagnostic, {"command", "compare"});
    return resolve_value_doubt(checker);
}

/* "12.5 mm" is a word, so that a study would take each measurement for a category. */
static bool check_not_quantities(const ValueChecker *checker) {
    const VariableProfile *profile = checker->profile;
    const Category *first = NULL;
    size_t count = 0;
    for (size_t i = profile->category_count; i-- > 0;) {
        if (is_quantity(make_span(profile->categories[i].name))) {
            first = &profile->categories[i];
            count++;
        }
    }
    if (count <= 11 || 2 * count < profile->category_count)
        return true;
    set_value_error(
        checker, CODE_MEASUREMENTS, first->origin,
        N_("“{1}” and most other ratings are measurements with a unit, which would each count as a "
           "category. Write the unit in the heading, and only numbers in the cells."),
        first->name, "");
    return resolve_value_doubt(checker);
}

bool check_variable(const VariableProfile *profile, InputSummary *input, Diagnostic *diagnostic) {
    static bool (*const category_rules[])(const ValueChecker *checker) = {
        check_spreadsheet_errors,  check_headings_as_ratings, check_words_among_numbers,
        check_numbers_among_words, check_missing_words,       check_not_measurements,
        check_not_quantities,      check_missing_numbers,     check_spellings,
        check_single_labels,       check_empty_cells};
    const ValueChecker checker = {profile, input, diagnostic};
    if (profile->settings->analysis != ACCORD_KAPPA)
        return check_missing_numbers(&checker);
    if (profile->is_declared || profile->schema->layout == LAYOUT_TABLE)
        return true;
    for (size_t i = 0; i < LENGTH(category_rules); i++)
        if (!category_rules[i](&checker))
            return false;
    return true;
}
