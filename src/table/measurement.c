#include "table/measurement.h"

#include <stdio.h>

static const char *const separator_names[] = {"point", "comma"};
static const char *const separator_texts[] = {".", ","};

static void note_witness(Witness *witness, Span text, Origin origin) {
    if (!*witness->text) {
        snprintf(witness->text, sizeof witness->text, "%.20s", TEXT_ARGUMENT(text));
        witness->origin = origin;
    }
}

/* A number that reads both ways is given its decimal reading. */
static bool parse_on_evidence(DecimalEvidence *evidence, Span text, Origin origin, double *value) {
    double values[2];
    bool is_valid[] = {parse_number(text, (NumberFormat){'.', true}, &values[0]),
                       parse_number(text, (NumberFormat){',', true}, &values[1])};
    if (!is_valid[0] && !is_valid[1])
        return false;
    bool is_ambiguous = is_valid[0] && is_valid[1];
    size_t is_comma = is_ambiguous ? memchr(text.text, ',', text.length) != NULL : is_valid[1];
    if (!is_ambiguous || values[0] != values[1])
        note_witness(&(is_ambiguous ? evidence->ambiguous : evidence->certain)[is_comma], text,
                     origin);
    *value = values[is_comma];
    return true;
}

static bool set_other_separator_error(Span text, SourceLocation location, size_t expects_comma,
                                      Diagnostic *diagnostic) {
    (void)SET_INPUT_ERROR(diagnostic, CODE_INVALID_NUMBER, location,
                          N_("“{1}” does not use the decimal mark “{2}” of the other numbers. "
                             "Correct it, or give the mark with {--decimal}."),
                          TEXT_ARGUMENT(text), separator_texts[expects_comma]);
    ADD_REMEDY(diagnostic, {"decimal", separator_names[expects_comma]});
    ADD_REMEDY(diagnostic, {"decimal", separator_names[!expects_comma]});
    return false;
}

static bool set_not_a_number_error(const MeasurementReader *reader, Span text,
                                   SourceLocation location) {
    double value;
    if (reader->format.decimal && parse_any_number(text, &value))
        return set_other_separator_error(text, location, reader->format.decimal == ',',
                                         reader->diagnostic);
    if (!check_encoding(text, location, reader->diagnostic))
        return false;
    (void)SET_INPUT_ERROR(reader->diagnostic, CODE_INVALID_NUMBER, location,
                          N_("“{1}” is not a number. Correct it; if it marks a missing value, list "
                             "it in {--missing}; if the column holds no measurements, choose the "
                             "others with {--columns}."),
                          TEXT_ARGUMENT(text));
    return add_list_remedy(reader->diagnostic, "missing", text);
}

static bool check_magnitude(const MeasurementReader *reader, Span text, SourceLocation location,
                            double value) {
    bool is_supported = has_supported_magnitude(value);
    if (is_supported && (!reader->requires_positive || value > 0))
        return true;
    (void)SET_INPUT_ERROR(reader->diagnostic, CODE_INVALID_NUMBER, location,
                          is_supported
                              ? N_("“{1}” is not above 0, so it has no ratio. Correct it, or "
                                   "compare differences, without {--ratio}.")
                              : N_("“{1}” is beyond the sizes that can be analysed, 1e-60 to 1e60. "
                                   "Change the unit, or list it in {--missing} if it is a code."),
                          TEXT_ARGUMENT(text));
    if (is_supported)
        ADD_REMEDY(reader->diagnostic, {"ratio", NULL});
    return add_list_remedy(reader->diagnostic, "missing", text);
}

bool read_measurement(const MeasurementReader *reader, CellValue cell, Origin origin,
                      double *value) {
    *value = cell.number;
    bool is_number =
        !isnan(cell.number) ||
        (reader->format.decimal ? parse_number(cell.text, reader->format, value)
                                : parse_on_evidence(reader->evidence, cell.text, origin, value));
    bool is_labelled = !isnan(cell.number) && cell.text.length;
    if (is_number && !is_labelled && is_ordinary_measurement(reader, *value))
        return true;

    ShortText storage;
    char decimal = reader->normalizer->decimal;
    Span spelling =
        is_number ? spell_cell((CellValue){make_span(""), *value}, decimal, &storage) : cell.text;
    Span replaced = spelling;
    Span label = cell.text;
    bool is_missing =
        is_labelled && !apply_value_rules(reader->rules, reader->normalizer, &label).length;
    is_missing =
        is_missing || !apply_value_rules(reader->rules, reader->normalizer, &replaced).length;
    if (reader->normalizer->scratch.failed)
        return set_memory_error(reader->diagnostic);
    if (is_missing) {
        *value = NAN;
        return true;
    }
    if (replaced.text != spelling.text)
        is_number = parse_any_number(replaced, value);
    return is_number ? check_magnitude(reader, isnan(cell.number) ? cell.text : spelling,
                                       origin.location, *value)
                     : set_not_a_number_error(reader, replaced, origin.location);
}

bool read_count_cell(NumberFormat format, CellValue cell, SourceLocation location,
                     Diagnostic *diagnostic, uint64_t *count) {
    double value = cell.number;
    const char *message = NULL;
    format.decimal = (char)(format.decimal ? format.decimal : '.');
    if (isnan(value) && !parse_number(cell.text, format, &value) &&
        (!parse_any_number(cell.text, &value) || value == floor(value)))
        message = N_("“{1}” is not a count. Write a whole number, 0 if there is none.");
    else if (value < 0)
        message = N_("The count “{1}” is negative. Correct it; if these are ratings and not "
                     "counts, use {--layout wide}.");
    else if (value != floor(value))
        message = N_("The count “{1}” is not a whole number. Give numbers of subjects, not shares; "
                     "if these are ratings, use {--layout wide}.");
    else if (value > (double)ACCORD_MAX_SUBJECTS)
        message = N_("The count “{1}” is past the limit of 1e15 subjects. Check the cell.");
    if (!message) {
        *count = (uint64_t)value;
        return true;
    }
    ShortText storage;
    return check_encoding(cell.text, location, diagnostic) &&
           SET_INPUT_ERROR(diagnostic, CODE_INVALID_COUNT, location, message,
                           TEXT_ARGUMENT(spell_cell(cell, 0, &storage)));
}

static void merge_witness(Witness *witness, const Witness *later, const char *source,
                          uint64_t line_offset) {
    if (*witness->text || !*later->text)
        return;
    *witness = *later;
    witness->origin.source = source;
    witness->origin.location.line += line_offset;
}

void merge_decimal_evidence(DecimalEvidence *evidence, const DecimalEvidence *later,
                            const char *source, uint64_t line_offset) {
    for (size_t i = 0; i < 2; i++) {
        merge_witness(&evidence->certain[i], &later->certain[i], source, line_offset);
        merge_witness(&evidence->ambiguous[i], &later->ambiguous[i], source, line_offset);
    }
}

bool check_decimal_evidence(const DecimalEvidence *evidence, double largest,
                            Diagnostic *diagnostic) {
    const Witness *certain = evidence->certain;
    if (*certain[0].text && *certain[1].text) {
        size_t later = certain[1].origin.location.line >= certain[0].origin.location.line;
        diagnostic->source = certain[later].origin.source;
        return set_other_separator_error(make_span(certain[later].text),
                                         certain[later].origin.location, !later, diagnostic);
    }
    for (size_t is_comma = 0; is_comma < 2; is_comma++) {
        const Witness *witness = &evidence->ambiguous[is_comma];
        bool may_group = is_comma || largest >= 100 || *certain[!is_comma].text ||
                         *evidence->ambiguous[!is_comma].text;
        if (!*witness->text || *certain[is_comma].text || !may_group)
            continue;
        diagnostic->source = witness->origin.source;
        (void)SET_INPUT_ERROR(
            diagnostic, CODE_AMBIGUOUS_DECIMAL, witness->origin.location,
            N_("In “{1}”, the mark could separate decimals or thousands. Say which "
               "is the decimal mark with {--decimal point} or {--decimal comma}."),
            witness->text);
        ADD_REMEDY(diagnostic, {"decimal", separator_names[!is_comma]});
        ADD_REMEDY(diagnostic, {"decimal", separator_names[is_comma]});
        return false;
    }
    return true;
}
