/* The scanner's fast path. Vector instructions find the cells of many rows at once, as long as the
 * rows are regular: as many cells each, LF or CRLF, and quotes only around whole cells. Any
 * other row is left to scanner_next, which defines what both must give. */
#ifndef ACCORD_CSV_SIMD_SCANNER_H
#define ACCORD_CSV_SIMD_SCANNER_H

#include "base/row_block.h"
#include "csv/scanner.h"

/* The next rows, at least one. `irregular_until` starts at 0 and is kept between calls: it is the
 * offset up to which the fast path has been tried in vain. */
ScanResult scan_row_block(Scanner *scanner, size_t *irregular_until, RowBlock *block);

#endif
