/* Scores the intervals of every chance-corrected coefficient in one design. */
#ifndef ACCORD_COVERAGE_COEFFICIENTS_H
#define ACCORD_COVERAGE_COEFFICIENTS_H

#include "population.h"
#include "score.h"

#define COEFFICIENT_TARGET 0.92

extern const char *const coefficient_names[ACCORD_COEFFICIENTS];

/* A coefficient that does not apply gets no sample. */
void score_coefficients(const Population *population, size_t subjects, double missing,
                        Random random, Score scores[ACCORD_COEFFICIENTS]);

#endif
