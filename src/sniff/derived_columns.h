/* Columns that were computed from the raters' own: a mean, a total, a difference, a consensus. */
#ifndef ACCORD_SNIFF_DERIVED_COLUMNS_H
#define ACCORD_SNIFF_DERIVED_COLUMNS_H

#include "sniff/sniffer.h"

/* Whether `column` is, to the digits written, a statistic of `sources` on nearly every row. Unless
 * its `name` says so, some rows must rule out that it is a rater who agrees with them. */
bool is_row_statistic(const Sniffer *sniffer, size_t column, ColumnList sources, Span name);

/* Whether `column` is exactly the sum of `sources` on every row. */
bool is_row_sum(const Sniffer *sniffer, size_t column, ColumnList sources);

/* Whether `column` says, in any two labels, whether all of `sources` agree. */
bool is_agreement_flag(const Sniffer *sniffer, size_t column, ColumnList sources);

enum { MAX_CONSENSUS_SOURCES = 12 };

/* A consensus does not contradict its sources, while each of them is often alone in a rating. */
typedef struct {
    size_t lone_counts[MAX_CONSENSUS_SOURCES];
    size_t source_count;
    bool is_refuted;
} ConsensusEvidence;

/* Adds to `evidence`, which starts zeroed, how `column` compares with `sources`. */
void add_consensus_evidence(const Sniffer *sniffer, size_t column, ColumnList sources,
                            ConsensusEvidence *evidence);
/* Whether `evidence` is enough to take its column for a consensus. */
bool shows_consensus(const ConsensusEvidence *evidence);

#endif
