/* Invented populations of rated subjects, and their true coefficients.
 *
 * A subject belongs to a hidden class, and within a class the raters rate independently, each from
 * a distribution of their own. The true values follow in closed form, without the library. */
#ifndef ACCORD_COVERAGE_POPULATION_H
#define ACCORD_COVERAGE_POPULATION_H

#include "accord.h"
#include "random.h"

enum { MAX_CATEGORIES = 5, MAX_RATERS = 50 };

typedef struct {
    const char *name;
    size_t category_count;
    double prevalence[MAX_CATEGORIES];
    accord_weights weights; /* none, linear, quadratic or ranks */
} Scale;

enum { SCALE_COUNT = 6 };
extern const Scale scales[SCALE_COUNT];

/* Returns a scale of 2 to 5 categories of random prevalence, with random weights. */
Scale draw_random_scale(Random *random);

typedef enum {
    HARD_SUBJECTS,      /* all the raters are right, or else all guess */
    INDEPENDENT_ERRORS, /* each rater is right, or else guesses */
    ADJACENT_ERRORS,    /* each rater is right, or else tends to pick a neighbouring category */
    BIASED_RATERS, /* as independent errors, but raters differ in skill and guess toward opposite
                      ends */
    MECHANISM_COUNT
} Mechanism;

typedef struct {
    const Scale *scale;
    size_t rater_count;
    /* A class per category, then one for the hard subjects. */
    double classes[MAX_CATEGORIES + 1];
    double ratings[MAX_CATEGORIES + 1][MAX_RATERS][MAX_CATEGORIES];
} Population;

/* Returns the population of `raters` raters on `scale`, with errors by `mechanism`, whose Cohen's
 * or Conger's kappa is `kappa`. */
Population build_population(const Scale *scale, size_t raters, Mechanism mechanism, double kappa);

/* Returns the value of `coefficient` in `population`. */
double compute_true_coefficient(const Population *population, accord_coefficient coefficient);

/* Returns the true kappa of the last rater against the others, or if `is_within_panel` that of the
 * others among themselves. */
double compute_true_panel_kappa(const Population *population, bool is_within_panel);

/* Analyses a sample that lacks each rating with probability `missing`. A subject left with no
 * rating is drawn again. */
accord_kappa_result analyse_sample(const Population *population, size_t subjects, double missing,
                                   Random *random);

#endif
