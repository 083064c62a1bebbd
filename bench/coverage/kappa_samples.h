/* Samples of dependent subjects from a Population, and their analysis by the library's internals.
 *
 * A subject's ratings are a function of its Latents, which are uniform draws. Two subjects that
 * share some latents are dependent, yet each still follows its population exactly. */
#ifndef ACCORD_COVERAGE_KAPPA_SAMPLES_H
#define ACCORD_COVERAGE_KAPPA_SAMPLES_H

#include "population.h"
#include "stats/kappa/fit.h"

enum { MAX_SAMPLE_SUBJECTS = 1600, MAX_SAMPLE_RATERS = 8 };

typedef struct {
    double hidden_class;
    double ratings[MAX_SAMPLE_RATERS];
} Latents;

/* The probabilities that a subject copies the class of another, and if it does, each rating's
 * latent. */
typedef struct {
    const char *name;
    double same_class, same_rating;
} Dependence;

enum { DEPENDENCE_COUNT = 4 };
extern const Dependence dependences[DEPENDENCE_COUNT];

Latents draw_latents(Random *random);
/* Returns latents that copy those of `source` as `dependence` says. */
Latents draw_dependent_latents(const Latents *source, const Dependence *dependence, Random *random);

/* Zero it, add subjects, and then call prepare_rows. */
typedef struct {
    uint32_t bounds[MAX_SAMPLE_SUBJECTS + 1], clusters[MAX_SAMPLE_SUBJECTS];
    Entry entries[MAX_SAMPLE_SUBJECTS * MAX_SAMPLE_RATERS];
    SubjectSample sample;
    accord_ratings *ratings;
    KappaWorkspace workspace;
} SimulatedRows;

/* Appends to `rows` the subject of `population` that has `latents`, in `cluster`. */
void add_subject(SimulatedRows *rows, const Population *population, const Latents *latents,
                 size_t cluster);
/* Prepares rows->workspace for `cluster_count` clusters, or 0 if subjects are independent. */
void prepare_rows(SimulatedRows *rows, const Population *population, size_t cluster_count);
/* Frees what prepare_rows allocated, and empties `rows`. */
void clear_rows(SimulatedRows *rows);

#endif
