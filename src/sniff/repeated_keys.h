/* Rows that repeat a subject, or a subject and a rater, may differ in another column: a second
 * part of the identifier, a replicate, a variable, a group or a rater. Repeats that no column
 * explains are left to the job, which sees the whole input. */
#ifndef ACCORD_SNIFF_REPEATED_KEYS_H
#define ACCORD_SNIFF_REPEATED_KEYS_H

#include "sniff/sniffer.h"

/* Refuses repeats that one of `columns` explains, unless a study can tell its role and gives it. */
bool check_repeated_keys(Sniffer *sniffer, ColumnList columns);

#endif
