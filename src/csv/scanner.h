/* The scanner of delimited text, a row at a time. A quote opens a cell only at its start; a
 * doubled quote stands for one; LF, CRLF and CR all end a line. simd_scanner.h is its fast path. */
#ifndef ACCORD_CSV_SCANNER_H
#define ACCORD_CSV_SCANNER_H

#include "base/diagnostic.h"

enum { MAX_ROW_LENGTH = 16 << 20 };

/* As a separator: any run of spaces and tabs. */
#define SPACES ' '

typedef enum {
    SCAN_ROW,
    SCAN_END, /* no whole row is left; `offset` is where the rest starts */
    SCAN_OPEN_QUOTE,
    SCAN_AFTER_QUOTE,
    SCAN_TOO_LONG,
    SCAN_TOO_WIDE,
    SCAN_NO_MEMORY
} ScanResult;

typedef struct {
    const char *text;
    size_t size, offset;
    char separator;
    bool is_final; /* nothing follows this text */
    size_t max_cell_count;
    uint64_t line, row_line; /* of the next row, and of the last one */
    SpanVector cells;        /* of the last row; they point into padded buffers until the next */
    Buffer unescaped;
    VECTOR(int32_t) extra_lines;
} Scanner;

/* `text` lies in a Buffer. Unless it is final, it ends with a whole line end. */
void scanner_start(Scanner *scanner, Span text, char separator, bool is_final, uint64_t line);
/* Scans the next row into scanner->cells. */
ScanResult scanner_next(Scanner *scanner);
void scanner_free(Scanner *scanner);

/* Makes each doubled quote single, in a copy of `cell` that lasts until the next row. */
bool scanner_unescape(Scanner *scanner, Span *cell);

/* The length of `text` up to the last line end that more bytes could not change. */
size_t measure_whole_lines(Span text);
/* The start of the first line of `text` after `offset`, or its length. */
size_t find_next_line(Span text, size_t offset);

/* Records in `diagnostic` the error behind a `result` of `scanner` that is neither a row nor the
 * end. Returns false. */
bool set_scan_error(const Scanner *scanner, ScanResult result, Diagnostic *diagnostic);

#endif
