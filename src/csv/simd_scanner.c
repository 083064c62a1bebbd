#include "csv/simd_scanner.h"

#include "base/compiler.h"

/* SIMDe turns these calls into SSE2, NEON or WebAssembly vector instructions. */
#include <simde/x86/sse2.h>

enum { WINDOW_BYTES = 64, TARGET_CELLS = 1024, MAX_CELLS = 4096, MAX_BYTES = 1 << 20 };

/* A bit for each byte of a chunk. */
typedef uint64_t Bits;

/* Where the cells of a run end. */
typedef struct {
    size_t count, lines;
    size_t end; /* of the text looked at */
    bool quotes, returns;
    uint32_t ends[MAX_CELLS + 2 * WINDOW_BYTES];
    size_t inner_count;
    uint32_t
        inner[MAX_CELLS + 2 * WINDOW_BYTES]; /* the line ends and doubled quotes inside cells */
} CellIndex;

/* What the last byte of a chunk was: 1 or 0 each. */
typedef struct {
    Bits end, quoted, closing, carriage_return;
} Carry;

/* Debian 12's SIMDe has only a scalar loop for this on WebAssembly. */
static inline uint32_t get_high_bits(simde__m128i bytes) {
#ifdef __wasm_simd128__
    return wasm_i8x16_bitmask((v128_t)bytes);
#else
    return (uint32_t)simde_mm_movemask_epi8(bytes);
#endif
}

static inline Bits match_bytes(const char *window, char one, char other) {
    Bits bits = 0;
    for (size_t offset = 0; offset < WINDOW_BYTES; offset += 16) {
        simde__m128i bytes = simde_mm_loadu_si128(window + offset);
        simde__m128i equal =
            simde_mm_or_si128(simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8((int8_t)one)),
                              simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8((int8_t)other)));
        bits |= (Bits)get_high_bits(equal) << offset;
    }
    return bits;
}

/* Each bit becomes the parity of itself and those below. */
static inline Bits compute_prefix_parity(Bits bits) {
    for (size_t shift = 1; shift < WINDOW_BYTES; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

static inline uint32_t *list_next_bits(Bits *bits, size_t count, size_t base, uint32_t *out) {
    for (size_t i = 0; i < count; i++) {
        /* Volatile, or GCC gathers them into a vector at twice the cost. */
        *(volatile uint32_t *)out++ =
            (uint32_t)base + (uint32_t)(*bits ? __builtin_ctzll(*bits) : WINDOW_BYTES);
        *bits &= *bits - 1;
    }
    return out;
}

/* Several at a time, past the last if need be: a loop on each bit would mispredict. */
static inline void list_bits(Bits bits, size_t base, uint32_t *out) {
    out = list_next_bits(&bits, 4, base, out);
    while (bits)
        out = list_next_bits(&bits, 6, base, out);
}

/* Takes what is quoted out of `ends`, and returns the bytes that make a row irregular
 * (Langdale and Lemire 2019 find quoted text this way). */
static inline Bits follow_quotes(CellIndex *index, Carry *carry, size_t base, Bits quotes,
                                 Bits returns, Bits lines, Bits *ends) {
    Bits irregular = (returns << 1 | carry->carriage_return) & ~lines;
    carry->carriage_return = returns >> 63;
    index->returns |= returns != 0;
    if (!(quotes | carry->quoted | carry->closing))
        return irregular;
    Bits quoted = compute_prefix_parity(quotes) ^ -carry->quoted;
    Bits opening = quotes & quoted;
    Bits closing = quotes & ~quoted;
    Bits after_closing = closing << 1 | carry->closing;
    *ends &= ~quoted;
    irregular |= opening & ~(*ends << 1 | carry->end | after_closing);
    irregular |= after_closing & ~(*ends | returns | opening);
    carry->quoted = quoted >> 63;
    carry->closing = closing >> 63;
    index->quotes = true;
    Bits inner = (opening & after_closing) | (lines & quoted);
    if (inner) {
        list_bits(inner, base, index->inner + index->inner_count);
        index->inner_count += (size_t)__builtin_popcountll(inner);
        irregular |= (Bits)(index->inner_count >= MAX_CELLS) << (WINDOW_BYTES - 1);
    }
    return irregular;
}

static void build_index(const Scanner *scanner, CellIndex *index) {
    const char separator = scanner->separator;
    const size_t size =
        scanner->size - scanner->offset < MAX_BYTES ? scanner->size : scanner->offset + MAX_BYTES;
    Carry carry = {.end = 1};
    size_t base = scanner->offset;
    size_t count = 0;
    size_t line_count = 0;
    index->quotes = index->returns = false;
    index->inner_count = 0;
    for (bool has_more = base < size; has_more; base += WINDOW_BYTES) {
        const char *window = scanner->text + base;
        prefetch_ahead(window);
        Bits lines = match_bytes(window, '\n', '\n');
        Bits ends = lines | match_bytes(window, separator, separator);
        if (separator == SPACES)
            ends |= match_bytes(window, '\t', '\r');
        Bits beyond = size - base < WINDOW_BYTES ? ~(Bits)0 << (size - base) : 0;
        Bits special = match_bytes(window, '"', '\r') & ~beyond;
        if (special | carry.quoted | carry.closing | carry.carriage_return) {
            Bits quotes = match_bytes(window, '"', '"') & special;
            beyond |= follow_quotes(index, &carry, base, quotes, special & ~quotes, lines, &ends);
        }
        ends &= ~beyond & (beyond - 1);
        lines &= ends;
        carry.end = ends >> 63;
        list_bits(ends, base, index->ends + count);
        count += (size_t)__builtin_popcountll(ends);
        line_count += (size_t)__builtin_popcountll(lines);
        has_more = !beyond && base + WINDOW_BYTES < size &&
                   (count < TARGET_CELLS || (!lines && count < MAX_CELLS));
    }
    while (count && (!line_count || scanner->text[index->ends[count - 1]] != '\n'))
        count--;
    index->count = count;
    index->lines = line_count;
    index->end = base;
}

/* Seen as two numbers of one type, cells can be written a vector at a time. */
typedef union {
    Span span;
    uintptr_t numbers[2];
} Cell;

static void cut_cells(const Scanner *scanner, const CellIndex *index, Cell *restrict cells) {
    const char *text = scanner->text;
    cells[0].span = (Span){text + scanner->offset, index->ends[0] - scanner->offset};
    for (size_t i = 1, count = index->count; i < count; i++) {
        uintptr_t start = (uintptr_t)index->ends[i - 1] + 1;
        cells[i].numbers[0] = (uintptr_t)text + start;
        cells[i].numbers[1] = index->ends[i] - start;
    }
}

/* With as many line ends as rows, it is enough that each row has one in its place. */
static bool split_rows(const Scanner *scanner, const CellIndex *index, Span *cells, size_t *width) {
    const char *text = scanner->text;
    const size_t step = *width = index->count / index->lines;
    if (step * index->lines != index->count)
        return false;
    for (size_t last = step - 1; last < index->count; last += step)
        if (text[index->ends[last]] != '\n')
            return false;
    for (size_t last = step - 1; index->returns && last < index->count; last += step)
        cells[last].length -= cells[last].length && text[index->ends[last] - 1] == '\r';
    return true;
}

/* Between two spaces there is no cell. */
static bool split_spaced_rows(const Scanner *scanner, const CellIndex *index, Span *cells,
                              size_t *width) {
    size_t kept = 0;
    for (size_t i = 0, rows = 0; i < index->count; i++) {
        cells[kept] = cells[i];
        kept += cells[i].length > 0;
        if (scanner->text[index->ends[i]] != '\n')
            continue;
        if (!rows++)
            *width = kept;
        if (kept != rows * *width)
            return false;
    }
    return true;
}

static void strip_quotes(Span *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t quoted = cells[i].text[0] == '"';
        cells[i].text += quoted;
        cells[i].length -= 2 * quoted;
    }
}

/* Each row's line is that of the run, plus the row's index, plus the quoted line ends before it. */
static bool read_inside_quotes(Scanner *scanner, CellIndex *index, Span *cell, RowBlock *block) {
    int32_t *before = VECTOR_TAIL(scanner->extra_lines, block->row_count + 1);
    if (!before)
        return false;
    scanner->unescaped.size = 0;
    index->inner[index->inner_count] = UINT32_MAX;
    const uint32_t *inner = index->inner;
    int32_t lines = before[0] = 0;
    for (size_t row = 0; row < block->row_count; before[++row] = lines) {
        for (const Span *row_end = cell + block->column_count; cell < row_end; cell++) {
            bool has_escapes = false;
            for (size_t end = (size_t)(cell->text - scanner->text) + cell->length; *inner < end;
                 inner++) {
                lines += scanner->text[*inner] == '\n';
                has_escapes |= scanner->text[*inner] == '"';
            }
            if (has_escapes && !scanner_unescape(scanner, cell))
                return false;
        }
    }
    block->extra_lines = lines ? before : NULL;
    return true;
}

/* False, without moving on, if the next rows are irregular or memory runs out. */
static HOT_LOOP bool scan_regular_rows(Scanner *scanner, size_t *irregular_until, RowBlock *block) {
    CellIndex index;
    build_index(scanner, &index);
    *irregular_until = index.end;
    scanner->cells.count = 0;
    Span *cells = VECTOR_TAIL(scanner->cells, index.count);
    if (!index.count || !cells)
        return false;
    cut_cells(scanner, &index, (Cell *)cells);
    *block = (RowBlock){cells, index.lines, 0, scanner->line, NULL, NULL};
    bool split = scanner->separator == SPACES
                     ? split_spaced_rows(scanner, &index, cells, &block->column_count)
                     : split_rows(scanner, &index, cells, &block->column_count);
    if (split && index.quotes)
        strip_quotes(cells, block->row_count * block->column_count);
    if (!split || (index.inner_count && !read_inside_quotes(scanner, &index, cells, block)))
        return false;
    *irregular_until = 0;
    scanner->offset = index.ends[index.count - 1] + 1;
    scanner->line = get_block_line(block, block->row_count);
    return true;
}

ScanResult scan_row_block(Scanner *scanner, size_t *irregular_until, RowBlock *block) {
    if (scanner->offset >= *irregular_until && scan_regular_rows(scanner, irregular_until, block))
        return SCAN_ROW;
    ScanResult result = scanner_next(scanner);
    *block =
        (RowBlock){scanner->cells.items, 1, scanner->cells.count, scanner->row_line, NULL, NULL};
    return result;
}
