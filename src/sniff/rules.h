/* The rules that look for another reading of a source. Each returns
 * false after a refusal, whose remedies are the other readings. sniff.c lists them in order, with
 * the conditions under which they apply. */
#ifndef ACCORD_SNIFF_RULES_H
#define ACCORD_SNIFF_RULES_H

#include "sniff/sniffer.h"

/* layout_ambiguity.c: rows that were taken for subjects and fit another layout. */
bool check_not_grouped(Sniffer *sniffer);
bool check_not_transposed(Sniffer *sniffer);
bool check_not_long(Sniffer *sniffer);
bool check_not_counts(Sniffer *sniffer);
bool check_not_table(Sniffer *sniffer);

/* layout_ambiguity.c: whether each pattern of `fields` is on one row, beside whole numbers in
 * `column` that may count subjects. */
bool may_count_subjects(Sniffer *sniffer, size_t column, ColumnList fields);

/* identifier_checks.c */
bool check_identifiers_agree(Sniffer *sniffer);
bool check_subjects_distinct(Sniffer *sniffer);
bool check_blank_rows(Sniffer *sniffer);
bool check_key_spellings(Sniffer *sniffer);

/* factor_checks.c: headings with two factors. A study takes them if they are clear. */
bool check_one_factor(Sniffer *sniffer);

/* pattern_checks.c: parts of headings that a pattern takes for raters, and that may be none. */
bool check_pattern_raters(Sniffer *sniffer);

/* column_checks.c: fields that may not be raters. */
bool check_fields_alike(Sniffer *sniffer);
bool check_field_count(Sniffer *sniffer);

/* column_outliers.c: whether the field `column` stands apart from the other `fields` by its
 * values. With `is_lenient`, only if no rater could. */
bool is_outlying_column(Sniffer *sniffer, size_t column, ColumnList fields, bool is_lenient);

/* column_outliers.c: whether `column` numbers the rows, as no other of `fields` does. */
bool is_serial_column(const Sniffer *sniffer, size_t column, ColumnList fields);

#endif
