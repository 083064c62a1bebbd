/* A SampleTable keeps the first rows of a source, so that their layout can be worked out.
 *
 * Each distinct text is stored and examined once, as a Token; a cell is the id of its token.
 * Tokens with the same `label` are one rating. Blank rows are not kept. sniff_input.h declares the
 * functions that the job calls. */
#ifndef ACCORD_SNIFF_SAMPLE_TABLE_H
#define ACCORD_SNIFF_SAMPLE_TABLE_H

#include "sniff/sniff_input.h"
#include "table/value_rules.h"

typedef enum { TOKEN_EMPTY, TOKEN_MISSING, TOKEN_NUMBER, TOKEN_TEXT } TokenKind;

typedef struct {
    TokenKind kind;
    bool is_summary_label;    /* it reads like "Total" or "Mean", and does not end with a digit */
    uint32_t spelling, label; /* ids in SampleTable.labels; the label is that after --recode */
    double value;             /* 0 unless it is a number */
} Token;

/* A number that the source stores as one. The cell's token spells it. */
typedef struct {
    double number; /* NaN for a text */
    uint32_t text; /* the spelling of its value label, or 0 */
} StoredNumber;

typedef struct {
    uint32_t first_cell, cell_count;
    uint32_t shift; /* empty cells supplied before a header that lacks its corner */
    bool follows_blank;
    bool is_skipped; /* it holds no data */
    bool is_ignored; /* it is no evidence: it may be a summary, or --where drops it */
    uint64_t line;
} SampleRow;

struct SampleTable {
    const Settings *settings;
    ValueRules rules;
    LabelSet labels;
    VECTOR(Token) tokens; /* by spelling; the first is empty */
    Uint32Vector cells;
    VECTOR(StoredNumber) stored_numbers; /* beside `cells`; empty if the source has none */
    VECTOR(SampleRow) rows;
    size_t max_cell_count; /* in a row */
    bool follows_blank;    /* of the next row */
    SpanVector row_cells;  /* these two back the block of sample_table_get_row */
    DoubleVector row_numbers;
};

/* Whether `settings` ask for a contingency table, or leave that reading open. */
bool allows_contingency_table(const Settings *settings);

/* The id of the token of `text`, which is added to `sample`; NO_ID if memory runs out. */
uint32_t sample_table_add_token(SampleTable *sample, Span text);

/* Gives the cell at `row` and `column` the token `spelling`; a row that is too short grows.
 * Returns false if memory runs out. */
bool sample_table_set_cell(SampleTable *sample, size_t row, size_t column, uint32_t spelling);

void sample_table_remove_row(SampleTable *sample, size_t row);

/* Exchanges the rows from index `top` on with the first `width` columns. A row's line becomes its
 * former column's position. Returns false if memory runs out. */
bool sample_table_transpose(SampleTable *sample, size_t top, size_t width);

static inline SampleRow *get_sample_row(const SampleTable *sample, size_t row) {
    return sample->rows.items + row;
}

/* The index in sample->cells of the cell at `row` and `column`; SIZE_MAX past the row's end. */
static inline size_t get_cell_index(const SampleTable *sample, size_t row, size_t column) {
    const SampleRow *entry = get_sample_row(sample, row);
    size_t offset = column - entry->shift;
    return offset < entry->cell_count ? entry->first_cell + offset : SIZE_MAX;
}

/* The token at `row` and `column`, which is empty past the row's end. */
static inline const Token *get_token(const SampleTable *sample, size_t row, size_t column) {
    size_t index = get_cell_index(sample, row, column);
    return sample->tokens.items + (index == SIZE_MAX ? 0 : sample->cells.items[index]);
}

static inline bool is_cell_empty(const SampleTable *sample, size_t row, size_t column) {
    return get_token(sample, row, column)->kind == TOKEN_EMPTY;
}

static inline StoredNumber get_stored_number(const SampleTable *sample, size_t row, size_t column) {
    size_t index = get_cell_index(sample, row, column);
    return index < sample->stored_numbers.count ? sample->stored_numbers.items[index]
                                                : (StoredNumber){NAN, 0};
}

static inline Span get_token_text(const SampleTable *sample, const Token *token) {
    return dictionary_get_key(&sample->labels.spellings, token->spelling);
}

/* The text at `row` and `column`, untrimmed. That of a labelled code is its label. */
static inline Span get_cell_text(const SampleTable *sample, size_t row, size_t column) {
    uint32_t label_text = get_stored_number(sample, row, column).text;
    return get_token_text(sample, label_text ? sample->tokens.items + label_text
                                             : get_token(sample, row, column));
}

static inline SourceLocation get_cell_location(const SampleTable *sample, size_t row,
                                               size_t column) {
    const SampleRow *entry = get_sample_row(sample, row);
    return (SourceLocation){entry->line, column >= entry->shift ? column + 1 - entry->shift : 0};
}

static inline SourceLocation get_row_location(const SampleTable *sample, size_t row) {
    return (SourceLocation){get_sample_row(sample, row)->line, 0};
}

#endif
