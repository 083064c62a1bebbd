/* The readings that are offered when some fields may not be raters. */
#ifndef ACCORD_SNIFF_RATER_CANDIDATES_H
#define ACCORD_SNIFF_RATER_CANDIDATES_H

#include "sniff/sniffer.h"

/* Offers them, likeliest first. `rejected` are the fields in doubt, of which there is at least
 * one, and `kept` the others. */
void offer_rater_candidates(Sniffer *sniffer, ColumnList kept, ColumnList rejected);

#endif
