#include "decode/short_numbers.h"

#include "base/compiler.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "digits are read from the low byte");

enum { CELLS_PER_PASS = 256, MAX_LENGTH = 15 }; /* any 15 digits are exact in a double */

/* Some cells: their first eight bytes and, for two words, their last eight. */
typedef struct {
    uint64_t firsts[CELLS_PER_PASS], lasts[CELLS_PER_PASS], lengths[CELLS_PER_PASS];
} CellWords;

typedef union {
    uint64_t bits;
    double value;
} DoubleBits;

/* The number written by eight digits. */
static inline double parse_eight_digits(uint64_t digits) {
    uint64_t pairs = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FFU;
    uint64_t fours = pairs * 100 + (pairs >> 16);
    const uint64_t exponent = (DoubleBits){.value = 0x1p52}.bits;
    double high = (DoubleBits){(fours & 0xFFFF) | exponent}.value - 0x1p52;
    double low = (DoubleBits){(fours >> 32 & 0xFFFF) | exponent}.value - 0x1p52;
    return high * 1e4 + low;
}

/* Nothing here branches, so that the compiler can take as many cells at once as the processor's
 * vectors hold. */
static inline double select_by_mask(uint64_t mask, double one, double other) {
    return (DoubleBits){(mask & (DoubleBits){.value = one}.bits) |
                        (~mask & (DoubleBits){.value = other}.bits)}
        .value;
}

/* Up to eight characters, as a quotient of whole numbers. */
typedef struct {
    double numerator, divisor;
    uint64_t has_separator; /* a mask */
    uint64_t error_bits;
} Fraction;

/* `word` holds a digit from 0 to 9 in each byte, or the separator. The digits after the separator
 * move into its position, so a 1 in that position is a tenth of the divisor. */
static inline Fraction parse_part(uint64_t word, uint64_t separators) {
    uint64_t unit = (((word + REPEAT_BYTE(0x76)) | word) & REPEAT_BYTE(0x80)) >> 7;
    uint64_t before = unit - 1;
    uint64_t separator = (unit << 8) - unit;
    uint64_t has_separator = (before >> 63) - 1;
    return (Fraction){parse_eight_digits((word & before) | (word & ~(before | separator)) >> 8),
                      parse_eight_digits(unit) * 10 + select_by_mask(has_separator, 0, 1),
                      has_separator, (unit & before) | ((word ^ separators) & separator)};
}

/* Its own trailing 0 makes up for the separator of a front part. */
static inline Fraction join_parts(Fraction front, Fraction back) {
    double scale = select_by_mask(front.has_separator, 1e7, 1e8);
    return (Fraction){front.numerator * scale + back.numerator,
                      select_by_mask(front.has_separator, front.divisor * scale, back.divisor), 0,
                      front.error_bits | back.error_bits |
                          (front.has_separator & back.has_separator)};
}

/* Both terms of the quotient are exact, so it is correctly rounded. */
static inline bool convert_cells(const CellWords *words, size_t count, char decimal,
                                 bool uses_two_words, double *restrict values) {
    const uint64_t separators = REPEAT_BYTE((uint8_t)(decimal ^ '0'));
    uint64_t any_failed = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t length = words->lengths[i];
        uint64_t negative = (((words->firsts[i] & 0xFF) ^ '-') - 1) >> 63;
        /* Bytes become digits, a minus becomes a 0, and zeros fill the front. */
        uint64_t first = ((words->firsts[i] ^ REPEAT_BYTE('0')) & ~(-negative & 0xFF))
                         << (-length * 8 & 63);
        uint64_t split = uses_two_words ? -((8 - length) >> 63) : 0;
        uint64_t last = split & (uses_two_words ? words->lasts[i] ^ REPEAT_BYTE('0') : 0);
        last |= ~split & first;
        Fraction part = parse_part(last, separators);
        if (uses_two_words)
            part = join_parts(parse_part(split & first, separators), part);
        /* The length must fit, and the last character be a digit. */
        uint64_t is_invalid =
            ((length - 1 - negative) | ((uses_two_words ? MAX_LENGTH : 8) - length)) >> 63;
        uint64_t failed =
            make_nonzero_mask(part.error_bits | is_invalid | (last + REPEAT_BYTE(0x76)) >> 63);
        DoubleBits size = {.value = part.numerator / part.divisor};
        values[i] = (DoubleBits){size.bits | negative << 63 | failed}.value;
        any_failed |= failed;
    }
    return !any_failed;
}

static inline bool parse_cells(const RowBlock *block, const size_t *columns, size_t column_count,
                               char decimal, bool uses_two_words, double *values) {
    CellWords words;
    size_t count = 0;
    bool is_complete = true;
    const Span *cells = block->cells;
    for (size_t row = 0; row < block->row_count; row++, cells += block->column_count) {
        for (size_t i = 0; i < column_count; i++) {
            Span cell = cells[columns[i]];
            memcpy(&words.firsts[count], cell.text, sizeof(uint64_t));
            if (uses_two_words)
                memcpy(&words.lasts[count], cell.text + (cell.length > 8 ? cell.length - 8 : 0),
                       sizeof(uint64_t));
            words.lengths[count++] = cell.length;
            if (UNLIKELY(count == CELLS_PER_PASS)) {
                is_complete &=
                    convert_cells(&words, CELLS_PER_PASS, decimal, uses_two_words, values);
                values += CELLS_PER_PASS;
                count = 0;
            }
        }
    }
    return convert_cells(&words, count, decimal, uses_two_words, values) && is_complete;
}

/* Two words take twice as long as one, so the first rows say whether they are worth it, and whether
 * any number is short. */
static HOT_LOOP bool parse_block(const RowBlock *block, const size_t *columns, size_t column_count,
                                 char decimal, double *values) {
    size_t shortest = SIZE_MAX;
    bool uses_two_words = false;
    for (size_t row = 0; row < block->row_count && row < 2; row++) {
        for (size_t i = 0; i < column_count; i++) {
            size_t length = get_block_row(block, row)[columns[i]].length;
            shortest = length && length < shortest ? length : shortest;
            uses_two_words |= length - 9 <= MAX_LENGTH - 9;
        }
    }
    if (shortest > MAX_LENGTH && shortest < SIZE_MAX) {
        memset(values, 0xFF, block->row_count * column_count * sizeof *values); /* NaN */
        return false;
    }
    return uses_two_words ? parse_cells(block, columns, column_count, decimal, true, values)
                          : parse_cells(block, columns, column_count, decimal, false, values);
}

bool parse_short_numbers(const RowBlock *block, const size_t *columns, size_t column_count,
                         char decimal, double *values) {
    return parse_block(block, columns, column_count, decimal, values);
}
