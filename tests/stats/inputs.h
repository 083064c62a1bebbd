/* Inputs that several tests share, and short ways to tally them. Inputs without a credit, here
 * and in the tests, are invented. */
#ifndef ACCORD_TESTS_STATS_INPUTS_H
#define ACCORD_TESTS_STATS_INPUTS_H

#include "../../bench/coverage/random.h"
#include "expect.h"

/* Krippendorff (2011): four observers, five values. */
#define KRIPPENDORFF_2011 "11.1 2232 3333 3333 2222 1234 4444 1121 2222 .555 ..11 .3.."

/* Fleiss (1971): how many of six psychiatrists gave each of five diagnoses. */
#define FLEISS_1971                                                                                \
    "00060 03003 01401 00006 03030 20400 00402 20310 20040 00006 10050 11040 03300 10050 02031 "   \
    "00501 30012 51000 02040 10203 00006 01050 02013 20040 10041 05010 40002 02040 10500 00006"

/* A word per subject and a character per rater: a category from 1, or a point for none. */
accord_ratings *parse_ratings(const char *words, size_t categories);
/* A word per subject and a digit per category: its ratings. */
accord_ratings *parse_counts(const char *words);
/* Two raters, the first in rows. */
accord_ratings *make_table(const uint64_t *cells, size_t categories);

/* Analyses a tally, and frees it. */
accord_kappa_result analyse_with_options(accord_ratings *ratings, accord_kappa_options options,
                                         accord_kappa_details *details);
/* The same at 95%. */
accord_kappa_result analyse_tally(accord_ratings *ratings, accord_weights weights);

/* One subject's codes: each rater is absent, or else right or guessing. */
void draw_codes(Random *random, size_t raters, size_t categories, double missing, int *codes);

typedef struct {
    size_t subjects, raters;
    const double *values; /* by rows */
} Measurements;

#define MEASUREMENTS(raters, ...)                                                                  \
    ((Measurements){sizeof((double[]){__VA_ARGS__}) / sizeof(double) / (raters), raters,           \
                    (const double[]){__VA_ARGS__}})

/* At 95%, each row standing for `copies` subjects. */
accord_icc_result icc_with(Measurements table, uint64_t copies, double *offsets);
accord_icc_result icc_of(Measurements table);

#endif
