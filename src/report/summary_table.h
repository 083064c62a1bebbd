/* A table with a row per result: the summary of a study, or the raters' own replicates. */
#ifndef ACCORD_REPORT_SUMMARY_TABLE_H
#define ACCORD_REPORT_SUMMARY_TABLE_H

#include "report/builders.h"

#include <math.h>

typedef struct {
    const Result *result;
    ResultSummary summary;                /* zeroed if the result has an error */
    const char *variable, *group, *rater; /* for display; NULL where there is none */
    const Result *target;                 /* the result whose report the row links to, or NULL */
} SummaryRow;

typedef VECTOR(SummaryRow) SummaryRows;

/* The CITE_ flags of all the `rows` together: the intervals that their table shows. */
unsigned merge_intervals(const SummaryRows *rows);
/* Appends to `rows` one for each rater of result->within_raters, named like `parent`, its row. */
void append_within_rater_rows(Translator *translator, const SummaryRow *parent, SummaryRows *rows);
/* Adds a table of `rows`, with the columns that they need; none if there are no rows. Comparisons
 * of methods, which have other columns, get a table of their own. */
void add_summary_tables(Report *report, const char *title, const SummaryRows *rows);
/* The estimate of `row`, followed by the intervals to cite. */
const char *format_row_estimate(Report *report, const SummaryRow *row);

/* Whether `row` has an estimate. */
static inline bool is_row_defined(const SummaryRow *row) {
    return !row->result->error.status && !isnan(row->result->lead->estimate);
}

/* Whether `row` compares measuring methods. */
static inline bool is_comparison_row(const SummaryRow *row) {
    return row->result->settings->analysis == ACCORD_COMPARE;
}

#endif
