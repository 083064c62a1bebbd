/* Reading one cell as a measurement or as a count.
 *
 * Where the sample showed no decimal separator, each later number is read on its own evidence, and
 * DecimalEvidence tells at the end whether these readings agree. */
#ifndef ACCORD_TABLE_MEASUREMENT_H
#define ACCORD_TABLE_MEASUREMENT_H

#include "table/cell.h"
#include "table/profile.h"
#include "table/value_rules.h"

typedef struct {
    char text[24]; /* empty if there is no such cell */
    Origin origin;
} Witness;

/* The first number with each separator (point, comma) that reads one way only, or both ways. */
typedef struct {
    Witness certain[2], ambiguous[2];
} DecimalEvidence;

typedef struct {
    NumberFormat format;
    bool requires_positive;
    const ValueRules *rules;
    LabelNormalizer *normalizer;
    DecimalEvidence *evidence;
    Diagnostic *diagnostic;
} MeasurementReader;

/* Fourth powers of a measurement must neither overflow nor vanish. */
static inline bool has_supported_magnitude(double value) {
    return fabs(value) <= 1e60 && (fabs(value) >= 1e-60 || value == 0);
}

/* Whether `reader` takes the number `value` as it is. */
static inline bool is_ordinary_measurement(const MeasurementReader *reader, double value) {
    return has_supported_magnitude(value) && !is_special_number(reader->rules, value) &&
           (!reader->requires_positive || value > 0);
}

/* Stores in `value` the measurement in `cell`, NaN if it is missing. Returns false after recording
 * a diagnostic at `origin`. */
bool read_measurement(const MeasurementReader *reader, CellValue cell, Origin origin,
                      double *value);

/* As read_measurement, for a number of subjects or raters written in `format`. */
bool read_count_cell(NumberFormat format, CellValue cell, SourceLocation location,
                     Diagnostic *diagnostic, uint64_t *count);

/* Adds to `evidence` what `later` holds, whose lines are `line_offset` further in `source`. */
void merge_decimal_evidence(DecimalEvidence *evidence, const DecimalEvidence *later,
                            const char *source, uint64_t line_offset);

/* Refuses numbers that `evidence` shows may have been misread. `largest` is the greatest absolute
 * value among them. */
bool check_decimal_evidence(const DecimalEvidence *evidence, double largest,
                            Diagnostic *diagnostic);

#endif
