#include "csv/scanner.h"

#include "base/number.h"

void scanner_start(Scanner *scanner, Span text, char separator, bool is_final, uint64_t line) {
    scanner->text = text.text;
    scanner->size = text.length;
    scanner->separator = separator;
    scanner->is_final = is_final;
    scanner->line = scanner->row_line = line;
    scanner->offset = scanner->cells.count = 0;
    if (!scanner->max_cell_count)
        scanner->max_cell_count = ACCORD_MAX_COLUMNS;
}

void scanner_free(Scanner *scanner) {
    VECTOR_FREE(scanner->cells);
    buffer_free(&scanner->unescaped);
    VECTOR_FREE(scanner->extra_lines);
}

bool scanner_unescape(Scanner *scanner, Span *cell) {
    /* Room for the whole row at once, so that earlier cells do not move. */
    size_t capacity = scanner->unescaped.size ? cell->length : scanner->size - scanner->offset;
    char *out = buffer_reserve(&scanner->unescaped, capacity);
    if (!out)
        return false;
    size_t length = 0;
    for (size_t offset = 0; offset < cell->length; offset++) { /* the step skips the second quote */
        const char *quote = memchr(cell->text + offset, '"', cell->length - offset);
        size_t piece_length =
            quote ? (size_t)(quote - cell->text) + 1 - offset : cell->length - offset;
        memcpy(out + length, cell->text + offset, piece_length);
        length += piece_length;
        offset += piece_length;
    }
    scanner->unescaped.size += length;
    *cell = (Span){out, length};
    return true;
}

static bool is_line_end(const Scanner *scanner, size_t offset) {
    return offset == scanner->size || scanner->text[offset] == '\n' ||
           scanner->text[offset] == '\r';
}

static bool is_cell_end(const Scanner *scanner, size_t offset) {
    return is_line_end(scanner, offset) || scanner->text[offset] == scanner->separator ||
           (scanner->text[offset] == '\t' && scanner->separator == SPACES);
}

static size_t skip_padding(const Scanner *scanner, size_t offset) {
    while (!is_cell_end(scanner, offset) &&
           (scanner->text[offset] == ' ' || scanner->text[offset] == '\t'))
        offset++;
    return offset;
}

/* From the opening quote at *at to the byte that ends the cell. */
static ScanResult scan_quoted(Scanner *scanner, size_t *offset, uint64_t *line, Span *cell) {
    const char *text = scanner->text;
    size_t open = *offset + 1;
    size_t close = open;
    bool has_escapes = false;
    for (;; close++) {
        if (close == scanner->size)
            return scanner->is_final ? SCAN_OPEN_QUOTE : SCAN_END;
        if (text[close] == '\r' || text[close] == '\n')
            *line += text[close] == '\r' || text[close - 1] != '\r';
        if (text[close] != '"')
            continue;
        if (close + 1 == scanner->size || text[close + 1] != '"')
            break;
        has_escapes = true;
        close++;
    }
    *offset = skip_padding(scanner, close + 1);
    if (!is_cell_end(scanner, *offset))
        return SCAN_AFTER_QUOTE;
    *cell = (Span){text + open, close - open};
    return has_escapes && !scanner_unescape(scanner, cell) ? SCAN_NO_MEMORY : SCAN_ROW;
}

/* From the start of a cell at *at to the byte that ends it. */
static ScanResult scan_cell(Scanner *scanner, size_t *offset, uint64_t *line) {
    if (scanner->cells.count >= scanner->max_cell_count)
        return SCAN_TOO_WIDE;
    Span *cell = VECTOR_TAIL(scanner->cells, 1);
    if (!cell)
        return SCAN_NO_MEMORY;
    size_t start = *offset;
    size_t end = skip_padding(scanner, start);
    if (end < scanner->size && scanner->text[end] == '"') {
        *offset = end;
        ScanResult result = scan_quoted(scanner, offset, line, cell);
        scanner->cells.count += result == SCAN_ROW;
        return result;
    }
    while (!is_cell_end(scanner, end))
        end++;
    *cell = (Span){scanner->text + start, end - start};
    scanner->cells.count += scanner->separator != SPACES || end > start;
    *offset = end;
    return SCAN_ROW;
}

ScanResult scanner_next(Scanner *scanner) {
    size_t offset = scanner->offset;
    if (offset == scanner->size)
        return SCAN_END;
    uint64_t line = scanner->row_line = scanner->line;
    scanner->unescaped.size = scanner->cells.count = 0;
    for (;; offset++) {
        ScanResult result = scan_cell(scanner, &offset, &line);
        if (result != SCAN_ROW)
            return result;
        if (is_line_end(scanner, offset))
            break;
    }
    if (offset - scanner->offset > MAX_ROW_LENGTH)
        return SCAN_TOO_LONG;
    scanner->offset = find_next_line((Span){scanner->text, scanner->size}, offset);
    scanner->line = line + 1;
    return SCAN_ROW;
}

size_t measure_whole_lines(Span text) {
    size_t end = text.length - (text.length && text.text[text.length - 1] == '\r');
    while (end && text.text[end - 1] != '\n' && text.text[end - 1] != '\r')
        end--;
    return end;
}

size_t find_next_line(Span text, size_t offset) {
    while (offset < text.length && text.text[offset] != '\n' && text.text[offset] != '\r')
        offset++;
    if (offset + 1 < text.length && text.text[offset] == '\r' && text.text[offset + 1] == '\n')
        offset++;
    return offset < text.length ? offset + 1 : text.length;
}

bool set_scan_error(const Scanner *scanner, ScanResult result, Diagnostic *diagnostic) {
    SourceLocation location = {scanner->row_line, scanner->cells.count + 1};
    switch (result) {
    case SCAN_OPEN_QUOTE:
        return SET_INPUT_ERROR(
            diagnostic, CODE_MALFORMED_CSV, location,
            N_("A quotation mark opens this cell and never closes. Close it or remove "
               "it."));
    case SCAN_AFTER_QUOTE:
        return SET_INPUT_ERROR(
            diagnostic, CODE_MALFORMED_CSV, location,
            N_("Text follows the closing quotation mark of this cell. Double each "
               "quotation mark inside a cell, or check {--separator}."));
    case SCAN_TOO_LONG:
        return SET_INPUT_ERROR(
            diagnostic, CODE_LIMIT_EXCEEDED, ((SourceLocation){location.line, 0}),
            N_("This row is longer than {1} MB, the limit. Check that the file is a "
               "table, and that each quotation mark is closed."),
            COUNT_ARGUMENT(MAX_ROW_LENGTH >> 20));
    case SCAN_TOO_WIDE:
        return SET_INPUT_ERROR(
            diagnostic, CODE_LIMIT_EXCEEDED, ((SourceLocation){location.line, 0}),
            N_("This row has more than {1} cells, the limit. Use {--transpose} if the "
               "subjects are in columns, or {--layout long} with one rating per row."),
            COUNT_ARGUMENT(scanner->max_cell_count));
    default:
        return set_memory_error(diagnostic);
    }
}
