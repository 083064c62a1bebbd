/* What headings say together. A series is a set of headings that differ by a number or a letter
 * (R1, R2) or share a word (score_ann, score_ben). Headings have two factors when they cross two
 * sets of parts (size_ann, size_ben, grade_ann, grade_ben). */
#ifndef ACCORD_SNIFF_HEADING_STRUCTURE_H
#define ACCORD_SNIFF_HEADING_STRUCTURE_H

#include "sniff/sniffer.h"

/* An entry of sniffer->series is 1 + its kind + a multiple of SERIES_KIND_COUNT. */
typedef enum { SERIES_NUMBERED, SERIES_PREFIX, SERIES_SUFFIX, SERIES_KIND_COUNT } SeriesKind;

static inline bool is_in_numbered_series(const Sniffer *sniffer, size_t column) {
    return sniffer->series[column] % SERIES_KIND_COUNT == SERIES_NUMBERED + 1;
}

/* heading_series.c: sets sniffer->series for the columns that have no role yet. */
void find_heading_series(Sniffer *sniffer);

/* heading_series.c: whether all of `columns` are in one series. */
bool form_one_series(const Sniffer *sniffer, ColumnList columns);

/* One way to split headings into a variable and a rater. */
typedef struct {
    const char *text;                        /* as --pattern takes it */
    const char *prefix, *separator, *suffix; /* the literal parts of the pattern */
    ColumnList columns;                      /* those of the crossed parts */
    double score;
    bool is_rater_first;
    bool has_strays;   /* other columns fit the pattern too */
    bool are_alike;    /* the "variables" go together, as replicates or groups do */
    bool has_subjects; /* the "variables" or the "raters" are named like subjects */
    bool is_clear;     /* the values or a keyword tell which part is the rater */
} Factoring;

enum { MAX_FACTORINGS = 4 };

/* heading_factors.c: fills `factorings` for the headings of `columns`, likeliest first. Returns
 * how many there are. */
size_t rank_factorings(Sniffer *sniffer, ColumnList columns, Factoring factorings[MAX_FACTORINGS]);

/* heading_factors.c: the pattern of `factoring` with other names for its two parts. */
const char *format_factoring(Sniffer *sniffer, const Factoring *factoring, const char *rater_name,
                             const char *variable_name);

#endif
