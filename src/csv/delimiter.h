/* Guessing what separates the cells. */
#ifndef ACCORD_CSV_DELIMITER_H
#define ACCORD_CSV_DELIMITER_H

#include "csv/scanner.h"

typedef struct {
    char separator; /* for the scanner; 0 when memory ran out */
    /* Cells hold single spaces and are set apart by wider gaps, which mark_gaps makes tabs. */
    bool is_aligned;
    size_t start; /* after a byte order mark and Excel's "sep=;" line */
    uint64_t preamble_line_count;
} Delimiter;

/* The separator that splits the most of the first rows alike. `given` is the user's, or 0. */
Delimiter guess_delimiter(Scanner *scanner, Span text, char given);

/* Leaves one tab in each wide gap between two words of these whole lines, and none elsewhere. */
void mark_gaps(char *text, size_t length);

#endif
