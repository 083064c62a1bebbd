/* A Candidate is another way to read the source, as the roles that it gives to columns. When the
 * sniffer refuses, it offers the plausible ones, likeliest first, as the options that select them:
 * these are the remedies of the diagnostic. */
#ifndef ACCORD_SNIFF_CANDIDATE_H
#define ACCORD_SNIFF_CANDIDATE_H

#include "sniff/sniffer.h"

/* A member that is NULL or empty leaves its option as the user gave it. */
typedef struct {
    const char *command, *layout, *pattern;
    const char *condition;   /* for --where */
    const char *group_field; /* of the pattern */
    ColumnList keys[KEY_COUNT];
    ColumnList raters, values, count;
} Candidate;

/* Adds `candidate` to the remedies of the diagnostic, unless it is among them. */
void offer_candidate(Sniffer *sniffer, const Candidate *candidate);

/* Appends `old_label`=`new_label` to `list`, a value of --recode. */
void append_recoding(Buffer *list, Span old_label, Span new_label);

/* Adds the remedy that skips the `row_count` rows at the indices `rows`, in rising order. */
void offer_skipped_rows(Sniffer *sniffer, const size_t *rows, size_t row_count);

#endif
