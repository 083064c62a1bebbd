/* An AnalysisSpec is one variable with the Method that analyses it and the Accumulator that fills
 * its datasets. The variable holds the options, and its FieldGroups the columns of each role. */
#ifndef ACCORD_ANALYSIS_SPEC_H
#define ACCORD_ANALYSIS_SPEC_H

#include "analysis/accumulator.h"

typedef struct {
    Variable *variable;
    const Method *method;
    const Accumulator *accumulator;
} AnalysisSpec;

/* The Method of `analysis`. */
const Method *get_method(accord_analysis analysis);

/* The spec of `variable`, for the analysis that its settings now give. */
AnalysisSpec make_analysis_spec(Variable *variable);

#endif
