/* Where the blocks are cut decides which rows take a fast path, so each fast path must give
 * exactly what the plain code gives. */
#include "base/number.h"
#include "csv/simd_scanner.h"
#include "decode/short_numbers.h"
#include "threads/random.h"

#include <criterion/criterion.h>
#include <math.h>

static void write_cell(Buffer *text, uint64_t *random, char separator, size_t irregularity) {
    static const char *const regular[] = {"",     "7",          "benign",
                                          "\"\"", "\"a, b;c\"", "\"x\"\"y\"\"\""};
    static const char *const irregular[] = {"\"",       "\r",     "\n",     "a\"b",
                                            " \"a\"",   "\"a\" ", "\"a\"b", "\"\n\"",
                                            "\"\r\n\"", "\t",     "\"\r\""};
    size_t kinds = separator == SPACES ? 1 : 0; /* an empty cell would change the width */
    if (draw_random(random, irregularity))
        buffer_append_string(text,
                             regular[kinds + draw_random(random, 2 + irregularity % (5 - kinds))]);
    else if (draw_random(random, 8))
        buffer_append_string(text, irregular[draw_random(random, LENGTH(irregular))]);
    else
        buffer_append(text, &separator, 1);
}

static void write_table(Buffer *text, uint64_t *random, char separator) {
    size_t width = 1 + draw_random(random, draw_random(random, 20) ? 9 : 5000);
    size_t irregularity = 5 + draw_random(random, 3000);
    const char *line_end = draw_random(random, 2) ? "\n" : "\r\n";
    for (size_t row = 2 + draw_random(random, 4000) / width; row > 0; row--) {
        for (size_t column = 0; column < width; column++) {
            for (size_t gap = separator == SPACES ? 1 + draw_random(random, 2) : 1; column && gap;
                 gap--)
                buffer_append(text, &separator, 1);
            write_cell(text, random, separator, irregularity);
        }
        buffer_append_string(text, line_end);
    }
}

static bool cells_equal(const Span *cells, size_t width, const Scanner *plain) {
    const Span *expected = plain->cells.items;
    bool is_equal = width == plain->cells.count;
    for (size_t i = 0; is_equal && i < width; i++)
        is_equal = cells[i].length == expected[i].length &&
                   memcmp(cells[i].text, expected[i].text, cells[i].length) == 0;
    return is_equal;
}

/* Returns the rows that came several at a time. */
static size_t compare_scanners(Span text, char separator, bool final) {
    Scanner fast = {0};
    Scanner plain = {0};
    scanner_start(&fast, text, separator, final, 1);
    scanner_start(&plain, text, separator, final, 1);
    size_t irregular_until = 0;
    size_t block_row_count = 0;
    bool is_equal = true;
    RowBlock block;
    ScanResult result;
    while ((result = scan_row_block(&fast, &irregular_until, &block)) == SCAN_ROW) {
        block_row_count += block.row_count > 1 ? block.row_count : 0;
        for (size_t row = 0; row < block.row_count; row++)
            is_equal = is_equal && scanner_next(&plain) == SCAN_ROW &&
                       plain.row_line == get_block_line(&block, row) &&
                       cells_equal(get_block_row(&block, row), block.column_count, &plain);
    }
    cr_assert(is_equal && result == scanner_next(&plain) && fast.offset == plain.offset &&
                  fast.line == plain.line,
              "line %zu of %.300s", (size_t)plain.row_line, text.text);
    scanner_free(&fast);
    scanner_free(&plain);
    return block_row_count;
}

Test(fast_paths, blocks_are_the_rows_of_the_plain_scanner) {
    uint64_t random = 1;
    size_t block_row_count = 0;
    for (size_t table = 0; table < 1500; table++) {
        Buffer text = {0};
        char separator = ",;\t "[table % 4];
        bool final = draw_random(&random, 2);
        write_table(&text, &random, separator);
        text.size -= final ? draw_random(&random, 2) : 0;
        buffer_get_string(&text);
        block_row_count += compare_scanners(view_buffer(&text), separator, final);
        buffer_free(&text);
    }
    cr_expect_gt(block_row_count, 300000);
}

Test(fast_paths, cells_may_be_full_of_quotes_and_line_ends) {
    uint64_t random = 2;
    Buffer text = {0};
    for (size_t cell = 0; cell < 6000; cell++) {
        buffer_append_string(&text, "\"");
        for (size_t left = draw_random(&random, cell % 100 ? 20 : 12000); left > 0; left--)
            buffer_append_string(&text, draw_random(&random, 2) ? "\"\"" : "\n");
        buffer_append_string(&text, cell % 2 ? "\"\n" : "\",");
    }
    buffer_get_string(&text);
    cr_expect_gt(compare_scanners(view_buffer(&text), ',', true), 1000);
    buffer_free(&text);
}

Test(fast_paths, short_numbers_are_those_of_parse_number) {
    enum { CELLS = 300001, MAX_LENGTH = 17 };
    static const char bytes[] =
        "01234567890123456789012345678901234567890123456789..,,--+e /:\0\xBA";
    static Span cells[CELLS];
    static char text[CELLS * MAX_LENGTH + BUFFER_PADDING];
    static double values[CELLS];
    uint64_t random = 1;
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = bytes[draw_random(&random, sizeof bytes - 1)];
    for (size_t i = 0; i < CELLS; i++)
        cells[i] = (Span){text + i * MAX_LENGTH, draw_random(&random, MAX_LENGTH + 1)};
    for (size_t variant = 0; variant < 4; variant++) {
        const char *separator = &".,"[variant % 2];
        cells[0].length = cells[1].length = variant < 2 ? 8 : 9; /* one word a cell, or two */
        cr_expect_not(parse_short_numbers(&(RowBlock){cells, CELLS, 1, 1, NULL, NULL}, &(size_t){0},
                                          1, *separator, values));
        size_t parsed = 0;
        for (size_t i = 0; i < CELLS; i++) {
            double expected;
            if (isnan(values[i]))
                continue;
            parsed += variant < 2 || cells[i].length > 8;
            if (!parse_number(cells[i], (NumberFormat){*separator, false}, &expected) ||
                expected != values[i] || signbit(expected) != signbit(values[i]))
                cr_assert_fail("%.*s gave %.17g", (int)cells[i].length, cells[i].text, values[i]);
        }
        cr_expect_gt(parsed, CELLS / (variant < 2 ? 6 : 60));
    }
}
