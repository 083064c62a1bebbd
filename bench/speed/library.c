/* Times the library's tallies, called once per subject. Prints a row of cells for each. */
#include <accord.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { REPEATS = 3 };

typedef struct {
    const char *title;
    accord_analysis analysis;
    size_t raters, categories, subjects;
} Work;

typedef struct {
    double adding, result;
} Times;

static double milliseconds(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void require(bool succeeded) {
    if (!succeeded) {
        fputs("The library refused a call.\n", stderr);
        exit(EXIT_FAILURE);
    }
}

/* Each rater gives the true category 7 times in 10, and otherwise picks any. */
static void draw(Work work, int *codes, double *values) {
    uint64_t state = 1;
    int truth = 0;
    for (size_t i = 0; i < work.subjects * work.raters; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        truth = i % work.raters ? truth : (int)((state >> 48) % work.categories);
        codes[i] = (state >> 16 & 0xFFFF) % 10 < 7
                       ? truth
                       : (int)((state >> 32 & 0xFFFF) % work.categories);
        values[i] = codes[i];
    }
}

static Times time_once(Work work, const int *codes, const double *values) {
    accord_ratings *ratings = accord_ratings_new(work.raters, work.categories);
    accord_measures *measures = accord_measures_new(work.raters);
    accord_pairs *pairs = accord_pairs_new(work.raters, false);
    require(ratings && measures && pairs);
    double start = milliseconds();
    for (size_t at = 0; at < work.subjects * work.raters; at += work.raters)
        require(!(work.analysis == ACCORD_KAPPA ? accord_ratings_add(ratings, codes + at, 1)
                  : work.analysis == ACCORD_ICC ? accord_measures_add(measures, values + at, 1)
                                                : accord_pairs_add(pairs, values + at, 1)));
    double added = milliseconds();
    accord_kappa_options options = {.level = 0.95};
    accord_kappa_result kappa;
    accord_icc_result icc;
    accord_compare_result compared;
    require(!(work.analysis == ACCORD_KAPPA ? accord_kappa(ratings, &options, &kappa, NULL)
              : work.analysis == ACCORD_ICC ? accord_icc(measures, 0.95, &icc, NULL)
                                            : accord_compare(pairs, 0, 1, 0.95, &compared)));
    Times times = {added - start, milliseconds() - added};
    accord_ratings_free(ratings);
    accord_measures_free(measures);
    accord_pairs_free(pairs);
    return times;
}

static Times fastest(Work work) {
    int *codes = calloc(work.subjects * work.raters, sizeof *codes);
    double *values = calloc(work.subjects * work.raters, sizeof *values);
    require(codes && values);
    draw(work, codes, values);
    Times least = {INFINITY, INFINITY};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        Times times = time_once(work, codes, values);
        least = (Times){fmin(least.adding, times.adding), fmin(least.result, times.result)};
    }
    free(codes);
    free(values);
    return least;
}

int main(void) {
    static const Work works[] = {
        {"kappa, 2 raters", ACCORD_KAPPA, 2, 5, 1000000},
        {"kappa, 2 raters, 200 categories", ACCORD_KAPPA, 2, 200, 1000000},
        {"kappa, 8 raters", ACCORD_KAPPA, 8, 5, 1000000},
        {"kappa, 50 raters", ACCORD_KAPPA, 50, 5, 100000},
        {"ICC, 10 raters", ACCORD_ICC, 10, 1000, 1000000},
        {"compare, 2 methods", ACCORD_COMPARE, 2, 1000, 1000000},
    };
    for (size_t i = 0; i < sizeof works / sizeof *works; i++) {
        Work tenth = works[i];
        tenth.subjects /= 10;
        Times large = fastest(works[i]);
        Times small = fastest(tenth);
        printf("%s\t%zu\t%.0f ms\t%.1f ms\t%.1f\n", works[i].title, works[i].subjects, large.adding,
               large.result, (large.adding + large.result) / (small.adding + small.result));
    }
    return 0;
}
