#include "analysis/spec.h"

static const AnalysisSpec specs[] = {
    [ACCORD_KAPPA] = {NULL, &kappa_method, &category_accumulator},
    [ACCORD_ICC] = {NULL, &icc_method, &measurement_accumulator},
    [ACCORD_COMPARE] = {NULL, &compare_method, &measurement_accumulator},
};

const Method *get_method(accord_analysis analysis) {
    return specs[analysis].method;
}

AnalysisSpec make_analysis_spec(Variable *variable) {
    AnalysisSpec spec = specs[variable->settings.analysis];
    spec.variable = variable;
    return spec;
}
