#ifndef ACCORD_TESTS_STATS_PEAK_FLOWS_H
#define ACCORD_TESTS_STATS_PEAK_FLOWS_H

#include "inputs.h"

/* Bland and Altman (1986): the first peak flow on each of two meters. */
#define PEAK_FLOWS                                                                                 \
    MEASUREMENTS(2, 494, 512, 395, 430, 516, 520, 434, 428, 476, 500, 557, 600, 413, 364, 442,     \
                 380, 650, 658, 433, 445, 417, 432, 656, 626, 267, 260, 478, 477, 178, 259, 423,   \
                 350, 427, 451)

#endif
