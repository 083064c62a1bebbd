/* Each study prints its tables as Markdown and returns whether it met its targets. */
#ifndef ACCORD_COVERAGE_STUDIES_H
#define ACCORD_COVERAGE_STUDIES_H

#include "accord.h"
#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

#define LEVEL 0.95
#define PICK(random, choices) (choices)[random_below(random, LENGTH(choices))]

bool run_kappa_grid_study(void);
bool run_kappa_random_study(void);
bool run_kappa_cluster_study(void);
bool run_kappa_difference_study(void);
bool run_kappa_reference_study(void);
bool run_icc_study(void);
bool run_icc_non_normal_study(void);
bool run_icc_cluster_study(void);
bool run_icc_replicate_study(void);
bool run_icc_difference_study(void);
bool run_limit_study(void);
bool run_plan_study(void);

/* Takes the next digit of a design's number, which is written in a mixed base. */
static inline size_t take_choice(size_t *number, size_t choices) {
    size_t choice = *number % choices;
    *number /= choices;
    return choice;
}

static inline void require_success(bool succeeded) {
    if (!succeeded) {
        (void)fputs("accord_coverage: a call to the library failed\n", stderr);
        exit(2);
    }
}

#endif
