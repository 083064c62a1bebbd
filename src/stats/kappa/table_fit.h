/* A TableFit is Cohen's kappa of a contingency table that is derived from a dataset: that of two of
 * its raters, or of one rater against a panel. It uses the distances of the dataset's workspace. */
#ifndef ACCORD_STATS_KAPPA_TABLE_FIT_H
#define ACCORD_STATS_KAPPA_TABLE_FIT_H

#include "stats/kappa/fit.h"

enum { MAX_DENSE_CATEGORIES = 16 };

typedef struct {
    const Distances *distances;
    double counts_per_subject;
    accord_ratings *ratings;
    KappaWorkspace workspace;
    CoefficientFit fit; /* its value is NaN if kappa is undefined */
    bool has_too_few_subjects;
    /* On a small scale, by cell: its subjects, and once the table is finished its influence. */
    double cells[MAX_DENSE_CATEGORIES][MAX_DENSE_CATEGORIES];
} TableFit;

/* These return false if memory runs out. Call table_fit_free in any case. */

/* Makes `table` empty, on the scale of `parent`. A tally holds integers, so fractions of subjects
 * are multiplied by `counts_per_subject` and rounded. */
bool table_fit_init(TableFit *table, const KappaWorkspace *parent, double counts_per_subject);
/* Adds `subject_count` subjects to the cell of the categories `first` and `second`. */
bool table_fit_add(TableFit *table, size_t first, size_t second, double subject_count);
/* Sets table->fit, after the last cell. */
bool table_fit_finish(TableFit *table);
void table_fit_free(TableFit *table);

/* Returns the influence of one subject in the cell of `first` and `second`, if kappa is defined. */
double compute_cell_influence(const TableFit *table, size_t first, size_t second);
/* As estimate_from_fit, for the finished `table`. */
accord_estimate estimate_from_table(const TableFit *table, const Contributions *contributions,
                                    double level);

#endif
