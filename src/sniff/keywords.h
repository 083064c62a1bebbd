/* Keywords in English, French and Spanish that hint at what a row or a column is. A hint is never
 * proof: it chooses among readings that the values allow, or it is a reason to ask. Case, accents
 * and punctuation do not matter. */
#ifndef ACCORD_SNIFF_KEYWORDS_H
#define ACCORD_SNIFF_KEYWORDS_H

#include "base/text.h"

typedef enum {
    HINT_SUBJECT = 1,
    HINT_RATER = 2, /* a column of raters' names */
    HINT_VALUE = 4,
    HINT_COUNT = 8,
    HINT_VARIABLE = 16,
    HINT_REPLICATE = 32,
    HINT_COVARIATE = 64, /* such as age, or a consensus */
    HINT_SUMMARY = 128,
    HINT_COMMENT = 256,
    HINT_ONE_RATER = 512,    /* such as "Reader 2" */
    HINT_ONE_SUBJECT = 1024, /* such as "Patient 12" */
    HINT_TIME_STAMP = 2048,  /* which an online form adds to each person's answers */
} Hint;

/* The set of Hint that `heading` gives. */
unsigned get_heading_hints(Span heading);

/* The words of `text` up to any bracket, in lower case, without accents and one space apart.
 * "PatientID" is two words. */
ShortText split_words(Span text);

/* `text` in lower case, without accents, spaces and the punctuation that people vary. */
ShortText simplify_spelling(Span text);

bool contains_digit(Span text);
/* Whether `text` is what a pivot table calls its row and column of empty cells. */
bool is_blank_category_name(Span text);
bool is_unit_name(Span text);
/* Whether `text` is a number with a unit or a sign, such as "12 mm" or "<5". */
bool is_quantity(Span text);
bool is_missing_keyword(Span text);
/* Whether `text` is a degree, such as "mild", on a scale that may start with "None". */
bool is_degree_keyword(Span text);
/* Whether `text` starts as "* measured twice" and "Source: ..." do. */
bool is_note_opening(Span text);

typedef enum {
    SUMMARY_LABEL_NONE,
    SUMMARY_LABEL_WEAK, /* "Max", "SD" and "Total knee" may also name a subject */
    SUMMARY_LABEL_STATISTIC,
    SUMMARY_LABEL_TOTAL
} SummaryLabel;

SummaryLabel classify_summary_label(Span text);

/* Whether `cell`, untrimmed, has any SummaryLabel. It dismisses most texts by two bytes. */
bool may_name_summary(Span cell);

#endif
