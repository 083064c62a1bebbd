/* A LongReading takes one column for the subject, one for the rater and one for the value. The
 * evidence for it is that rows seldom repeat a pair of subject and rater. */
#ifndef ACCORD_SNIFF_LONG_READINGS_H
#define ACCORD_SNIFF_LONG_READINGS_H

#include "sniff/sniffer.h"

typedef struct {
    /* The second is NO_COLUMN, or tells apart the rows of one subject and one rater: it is a part
     * of the subject's key, a variable, a replicate or a group. */
    size_t subjects[2];
    size_t rater, value;
    double score;
    bool is_balanced; /* nearly every combination of its keys is on a row, and none on two */
} LongReading;

enum { MAX_LONG_READINGS = 4 };

/* Whether the columns `first` and `second` pair off as no two raters would by chance. */
bool are_crossed(Sniffer *sniffer, size_t first, size_t second);

/* Whether `column` could be a subject's or a rater's: discrete, filled, and repeated. */
bool is_key_like(const Sniffer *sniffer, size_t column);

/* Those of `columns` that could hold ratings, given the columns `subject` and `rater`, either of
 * which may be NO_COLUMN. They vary within a subject, and are neither free text nor identifiers. */
ColumnList list_value_columns(Sniffer *sniffer, ColumnList columns, size_t subject, size_t rater);

/* Sorts `columns`, those on which the rows with equal `subjects` agree most first. */
void sort_value_columns(Sniffer *sniffer, ColumnList columns, ColumnList subjects);

/* Fills `readings` from `columns`, likeliest first, and returns their number. The roles that the
 * options give are kept. */
size_t rank_long_readings(Sniffer *sniffer, ColumnList columns,
                          LongReading readings[MAX_LONG_READINGS]);

/* Whether `columns` are the three keys of a balanced reading, and one for its value. If so,
 * *reading receives it. */
bool form_three_key_table(Sniffer *sniffer, ColumnList columns, LongReading *reading);

/* Offers the first `max_count` of those readings as remedies. */
void offer_long_readings(Sniffer *sniffer, ColumnList columns, size_t max_count);

#endif
