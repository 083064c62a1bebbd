#include "sniff/decimal_separator.h"

typedef struct {
    char proven_separator; /* by the first number that reads one way only */
    bool has_hundreds;     /* some such number is 100 or more, so thousands are plausible */
    bool has_plain_number; /* some number has no separator */
    /* The first number, such as 1,234, that reads both ways. */
    char ambiguous_separator;
    bool are_both_ambiguous;
    Span ambiguous_text;
    SourceLocation location;
} DecimalEvidence;

static void update_decimal_evidence(DecimalEvidence *evidence, const SampleTable *sample,
                                    size_t row, size_t column) {
    const Token *token = get_token(sample, row, column);
    Span text = get_token_text(sample, token);
    bool has_point = memchr(text.text, '.', text.length);
    if (!(has_point || memchr(text.text, ',', text.length)) ||
        !isnan(get_stored_number(sample, row, column).number)) {
        evidence->has_plain_number = true;
        evidence->has_hundreds |= fabs(token->value) >= 100;
        return;
    }
    double value = 0;
    bool may_group = !memchr(text.text, 'e', text.length) && !memchr(text.text, 'E', text.length);
    bool fits_point = parse_number(text, (NumberFormat){'.', may_group}, &value);
    bool fits_comma = parse_number(text, (NumberFormat){',', may_group}, &value);
    if (fits_point && fits_comma) {
        char separator = has_point ? '.' : ',';
        if (!evidence->ambiguous_separator) {
            evidence->ambiguous_separator = separator;
            evidence->ambiguous_text = text;
            evidence->location = get_cell_location(sample, row, column);
        }
        evidence->are_both_ambiguous |= separator != evidence->ambiguous_separator;
    } else if (fits_point || fits_comma) {
        if (!evidence->proven_separator)
            evidence->proven_separator = fits_point ? '.' : ',';
        evidence->has_hundreds |= fabs(value) >= 100;
    }
}

/* Once the separator is proven, only the first number of 100 or more can change the format. */
static bool may_change_format(const DecimalEvidence *evidence, double value) {
    return !evidence->proven_separator || (!evidence->has_hundreds && fabs(value) >= 100);
}

/* The format when only numbers such as 1,234 have a separator; its decimal is 0 if undecided. */
static NumberFormat choose_ambiguous_format(const DecimalEvidence *evidence, char delimiter,
                                            bool are_counts) {
    const NumberFormat unknown = {0, false};
    bool is_comma = evidence->ambiguous_separator == ',';
    if (evidence->are_both_ambiguous)
        return unknown;
    if (are_counts) /* only weighted counts have decimals, and then all of them do */
        return evidence->has_plain_number || (is_comma && delimiter != ';')
                   ? (NumberFormat){get_other_separator(evidence->ambiguous_separator), true}
                   : unknown;
    bool is_decimal = !evidence->has_hundreds &&
                      (is_comma ? delimiter == ';' || delimiter == ' ' : delimiter != ';');
    return is_decimal ? (NumberFormat){evidence->ambiguous_separator, false} : unknown;
}

bool detect_number_format(const Sniffer *sniffer, ColumnList columns, size_t end_row,
                          bool are_counts, NumberFormat *format) {
    DecimalEvidence evidence = {0};
    for (size_t row = sniffer->first_row; row < end_row; row++) {
        for (size_t i = 0; i < columns.count; i++) {
            double value = get_number(sniffer, row, columns.items[i]);
            if (!isnan(value) && may_change_format(&evidence, value))
                update_decimal_evidence(&evidence, sniffer->sample, row, columns.items[i]);
        }
    }
    *format = (NumberFormat){sniffer->settings->decimal, sniffer->settings->decimal != 0};
    if (!evidence.proven_separator && !evidence.ambiguous_separator)
        return true;
    if (!format->decimal)
        *format = evidence.proven_separator
                      ? (NumberFormat){evidence.proven_separator, evidence.has_hundreds}
                      : choose_ambiguous_format(&evidence, sniffer->summary->separator, are_counts);
    sniffer->summary->decimal = format->decimal;
    if (format->decimal)
        return true;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_AMBIGUOUS_DECIMAL, evidence.location,
        N_("In “{1}”, the mark could separate decimals or thousands. Say which is the "
           "decimal mark with {--decimal point} or {--decimal comma}."),
        TEXT_ARGUMENT(evidence.ambiguous_text));
    bool is_comma_likelier = (evidence.ambiguous_separator == ',') != evidence.has_hundreds;
    ADD_REMEDY(sniffer->diagnostic, {"decimal", is_comma_likelier ? "comma" : "point"});
    ADD_REMEDY(sniffer->diagnostic, {"decimal", is_comma_likelier ? "point" : "comma"});
    return false;
}
