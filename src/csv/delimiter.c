#include "csv/delimiter.h"

#include "base/number.h"

enum { SNIFF_BYTES = 64 << 10, SNIFF_ROWS = 100 };

/* How the first rows split under one separator. */
typedef struct {
    size_t rows;
    size_t cells[SNIFF_ROWS];
    bool has_stray_commas[SNIFF_ROWS]; /* one that is not a decimal mark */
    bool has_joined_values;            /* some cell holds two */
    size_t modal_cell_count,
        modal_row_count; /* the commonest count above 1, and the rows that have it */
} Split;

static bool has_stray_comma(const Scanner *scanner) {
    for (size_t i = 0; i < scanner->cells.count; i++) {
        Span cell = scanner->cells.items[i];
        double value;
        if (memchr(cell.text, ',', cell.length) &&
            (cell.text[0] == ',' || cell.text[cell.length - 1] == ',' ||
             !parse_number(cell, (NumberFormat){',', true}, &value)))
            return true;
    }
    return false;
}

/* A cell such as "9 10" or "yes yes" is two cells. */
static bool has_joined_values(const Scanner *scanner) {
    for (size_t i = 0; i < scanner->cells.count; i++) {
        Span cell = span_trim(scanner->cells.items[i]);
        const char *space = memchr(cell.text, ' ', cell.length);
        size_t first = space ? (size_t)(space - cell.text) : 0;
        double value;
        if (first &&
            ((parse_any_number((Span){cell.text, first}, &value) &&
              (is_digit(space[1]) || space[1] == '-') && !parse_any_number(cell, &value)) ||
             (cell.length > 2 * first &&
              (cell.length == 2 * first + 1 || space[first + 1] == ' ') &&
              memcmp(cell.text, space + 1, first) == 0)))
            return true;
    }
    return false;
}

static Split split_sample(Scanner *scanner, Span text, char separator) {
    Split split = {0};
    scanner_start(scanner, text, separator, true, 1);
    while (split.rows < SNIFF_ROWS) {
        ScanResult result = scanner_next(scanner);
        if (result == SCAN_END || result == SCAN_AFTER_QUOTE || result == SCAN_NO_MEMORY)
            break;
        split.has_stray_commas[split.rows] = separator == SPACES && has_stray_comma(scanner);
        split.has_joined_values |= separator == '\t' && has_joined_values(scanner);
        split.cells[split.rows++] = scanner->cells.count + (result != SCAN_ROW);
        if (result != SCAN_ROW)
            break;
    }
    for (size_t i = 0; i < split.rows; i++) {
        size_t modal_row_count = 0;
        for (size_t j = 0; j < split.rows; j++)
            modal_row_count += split.cells[j] == split.cells[i];
        if (split.cells[i] > 1 && modal_row_count >= split.modal_row_count) {
            split.modal_cell_count = split.cells[i];
            split.modal_row_count = modal_row_count;
        }
    }
    return split;
}

/* As in "21,5  22,0". */
static bool are_commas_decimal(const Split *commas, const Split *spaces) {
    for (size_t i = 0; i < commas->rows; i++)
        if (commas->cells[i] == commas->modal_cell_count &&
            (i >= spaces->rows || spaces->has_stray_commas[i]))
            return false;
    return spaces->modal_row_count >= commas->modal_row_count;
}

static char choose_separator(Scanner *scanner, Span text) {
    char best = ',';
    Split split = split_sample(scanner, text, best);
    for (const char *candidate = ";\t|"; *candidate; candidate++) {
        Split other = split_sample(scanner, text, *candidate);
        if (other.modal_row_count &&
            other.modal_row_count >= split.modal_row_count + (*candidate == '|')) {
            best = *candidate;
            split = other;
        }
    }
    /* Labels hold spaces too, so spaces must do much better. */
    Split spaces = split_sample(scanner, text, SPACES);
    bool is_clearly_better = spaces.modal_row_count >= 2 * split.modal_row_count &&
                             split.modal_row_count * 2 <= split.rows;
    if (spaces.modal_row_count &&
        (is_clearly_better || (best == ',' && are_commas_decimal(&split, &spaces))))
        return SPACES;
    return best;
}

static bool is_gap(char c) {
    return c == ' ' || c == '\t';
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

void mark_gaps(char *text, size_t length) {
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        while (end < length && is_gap(text[end]))
            end++;
        if (end == start || (end == start + 1 && text[start] == ' '))
            continue;
        memset(text + start, ' ', end - start);
        if (start && !is_line_end(text[start - 1]) && end < length && !is_line_end(text[end]))
            text[start] = '\t';
    }
}

/* As in "Reader 1   Reader 2", or "very good   poor". */
static void choose_spacing(Scanner *scanner, Span text, Delimiter *found) {
    Buffer copy = {0};
    if (!buffer_append(&copy, text.text, text.length)) {
        found->separator = 0;
        return;
    }
    mark_gaps(copy.data, copy.size);
    Split gaps = split_sample(scanner, view_buffer(&copy), '\t');
    Split spaces = split_sample(scanner, text, SPACES);
    buffer_free(&copy);
    size_t aligned_row_count =
        0; /* rows that are whole under wide gaps, but cut by single spaces */
    for (size_t i = 0; i < gaps.rows && i < spaces.rows; i++)
        aligned_row_count += gaps.cells[i] > 1 && gaps.cells[i] + 1 >= gaps.modal_cell_count &&
                             spaces.cells[i] > gaps.cells[i];
    bool lacks_corner = gaps.modal_cell_count > 2 && gaps.cells[0] + 1 == gaps.modal_cell_count;
    found->is_aligned = aligned_row_count &&
                        gaps.modal_row_count + lacks_corner >= spaces.modal_row_count &&
                        !gaps.has_joined_values;
    found->separator = found->is_aligned ? '\t' : SPACES;
}

Delimiter guess_delimiter(Scanner *scanner, Span text, char given) {
    Delimiter found = {.separator = given, .start = span_starts_with(text, "\uFEFF") ? 3 : 0};
    Span rest = slice_span(text, found.start);
    if (span_starts_with(rest, "sep=") && rest.length > 5 && is_line_end(rest.text[5]) &&
        rest.text[4] && strchr(",;\t|", rest.text[4])) {
        found.separator = (char)(given ? given : rest.text[4]);
        found.start = find_next_line(text, found.start);
        found.preamble_line_count = 1;
        rest = slice_span(text, found.start);
    }
    if (rest.length > SNIFF_BYTES)
        rest.length = SNIFF_BYTES;
    if (!found.separator)
        found.separator = choose_separator(scanner, rest);
    if (found.separator == SPACES)
        choose_spacing(scanner, rest, &found);
    return scanner->cells.failed || scanner->unescaped.failed ? (Delimiter){0} : found;
}
