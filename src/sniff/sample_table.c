#include "sniff/sample_table.h"

#include "sniff/keywords.h"

#include <stdlib.h>

enum {
    /* A sample is full at either pair of minimums, or at MAX_SAMPLE_BYTES of distinct text. */
    NARROW_ROW_COUNT = 1200,
    NARROW_CELL_COUNT = 12000,
    WIDE_ROW_COUNT = 40,
    WIDE_CELL_COUNT = 100000,
    MAX_SAMPLE_BYTES = 32 << 20,
    MAX_TRANSPOSED_CELLS = 5000000,
    MAX_TRANSPOSED_BYTES = 256 << 20,
};

static bool classify_token(SampleTable *sample, Token *token) {
    Span key = dictionary_get_key(&sample->labels.keys, token->label);
    if (!key.length)
        return true;
    if (sample->settings->recode.count) {
        uint32_t id = dictionary_find(&sample->rules.recoded_keys, key);
        if (id != NO_ID) {
            Span replacement = make_span(sample->rules.replacements.items[id]);
            token->label = label_set_add(&sample->labels, replacement);
            if (token->label == NO_ID)
                return false;
            key = dictionary_get_key(&sample->labels.keys, token->label);
        }
    }
    if (!key.length || dictionary_find(&sample->rules.missing_keys, key) != NO_ID)
        token->kind = TOKEN_MISSING;
    else
        token->kind = get_key_number(key, &token->value) ? TOKEN_NUMBER : TOKEN_TEXT;
    Span text = get_token_text(sample, token);
    token->is_summary_label = token->kind == TOKEN_TEXT && !is_digit(text.text[text.length - 1]) &&
                              may_name_summary(text);
    return true;
}

uint32_t sample_table_add_token(SampleTable *sample, Span text) {
    uint32_t spelling = label_set_add_spelling(&sample->labels, text);
    /* A recoded label may add a spelling of its own. */
    while (spelling != NO_ID && sample->tokens.count < sample->labels.label_ids.count) {
        uint32_t id = (uint32_t)sample->tokens.count;
        Token token = {.spelling = id, .label = sample->labels.label_ids.items[id]};
        if (!classify_token(sample, &token) || !VECTOR_PUSH(sample->tokens, token))
            return NO_ID;
    }
    return spelling;
}

SampleTable *sample_table_new(const Settings *settings, const Runtime *runtime) {
    SampleTable *sample = calloc(1, sizeof *sample);
    if (!sample)
        return NULL;
    sample->settings = settings;
    sample->labels.normalizer = (LabelNormalizer){.runtime = runtime, .decimal = settings->decimal};
    if (build_value_rules(&sample->rules, settings, &sample->labels.normalizer) &&
        sample_table_add_token(sample, make_span("")) != NO_ID)
        return sample;
    sample_table_free(sample);
    return NULL;
}

void sample_table_free(SampleTable *sample) {
    if (!sample)
        return;
    free_value_rules(&sample->rules);
    label_set_free(&sample->labels);
    VECTOR_FREE(sample->tokens);
    VECTOR_FREE(sample->cells);
    VECTOR_FREE(sample->stored_numbers);
    VECTOR_FREE(sample->rows);
    VECTOR_FREE(sample->row_cells);
    VECTOR_FREE(sample->row_numbers);
    free(sample);
}

/* Appends a cell. `stored_numbers` is filled only as far as the last cell that has one. */
static bool push_cell(SampleTable *sample, uint32_t spelling, StoredNumber stored) {
    while (!isnan(stored.number) && sample->stored_numbers.count <= sample->cells.count) {
        bool is_own = sample->stored_numbers.count == sample->cells.count;
        if (!VECTOR_PUSH(sample->stored_numbers, is_own ? stored : (StoredNumber){NAN, 0}))
            return false;
    }
    return VECTOR_PUSH(sample->cells, spelling);
}

static bool append_cell(SampleTable *sample, Span text, double number, SourceLocation location,
                        Diagnostic *diagnostic) {
    size_t known_count = sample->tokens.count;
    uint32_t spelling = text.length ? sample_table_add_token(sample, text) : 0;
    if (spelling == NO_ID)
        return false;
    if (spelling >= known_count)
        check_encoding(text, location, diagnostic);
    StoredNumber stored = {number, spelling};
    if (!isnan(number) && sample->tokens.items[spelling].kind != TOKEN_MISSING)
        spelling = sample_table_add_token(sample, make_span(format_stored_number(number).text));
    return spelling != NO_ID && push_cell(sample, spelling, stored);
}

static bool check_transposition_limits(const SampleTable *sample, uint64_t line,
                                       Diagnostic *diagnostic) {
    return !sample->settings->transpose ||
           (sample->cells.count <= MAX_TRANSPOSED_CELLS &&
            sample->labels.spellings.keys.bytes.size <= MAX_TRANSPOSED_BYTES) ||
           SET_INPUT_ERROR(
               diagnostic, CODE_LIMIT_EXCEEDED, ((SourceLocation){line, 0}),
               N_("{--transpose} is limited to {1} cells and {2} MB of distinct text. Save the "
                  "data with a row per subject."),
               COUNT_ARGUMENT(MAX_TRANSPOSED_CELLS), COUNT_ARGUMENT(MAX_TRANSPOSED_BYTES >> 20));
}

static bool is_row_blank(const RowBlock *block, size_t row) {
    for (size_t column = 0; column < block->column_count; column++)
        if (span_trim(get_block_row(block, row)[column]).length ||
            !isnan(get_block_number(block, row, column)))
            return false;
    return true;
}

bool sample_table_append(SampleTable *sample, const RowBlock *block, size_t row,
                         Diagnostic *diagnostic) {
    const Span *cells = get_block_row(block, row);
    uint64_t line = get_block_line(block, row);
    if (block->column_count == 1 && cells[0].length && memchr(cells[0].text, 0, cells[0].length))
        check_encoding(cells[0], (SourceLocation){line, 1}, diagnostic);
    if (is_row_blank(block, row)) {
        sample->follows_blank = true;
        return true;
    }
    size_t row_count = sample->rows.count;
    bool skips_lines = block->numbers && row_count &&
                       line > sample->rows.items[row_count - 1].line + 1 &&
                       !is_line_skipped(sample->settings, line - 1);
    SampleRow entry = {.first_cell = (uint32_t)sample->cells.count,
                       .cell_count = (uint32_t)block->column_count,
                       .follows_blank = sample->follows_blank || skips_lines,
                       .line = line};
    for (size_t column = 0; column < block->column_count; column++)
        if (!append_cell(sample, cells[column], get_block_number(block, row, column),
                         (SourceLocation){line, column + 1}, diagnostic))
            return set_memory_error(diagnostic);
    sample->follows_blank = false;
    if (block->column_count > sample->max_cell_count)
        sample->max_cell_count = block->column_count;
    return (VECTOR_PUSH(sample->rows, entry) || set_memory_error(diagnostic)) &&
           check_transposition_limits(sample, line, diagnostic);
}

/* Whether `sample` may be the start of a contingency table, which must be read whole. */
static bool may_start_table(const SampleTable *sample) {
    return allows_contingency_table(sample->settings) &&
           sample->max_cell_count <= ACCORD_MAX_CATEGORIES + 10 &&
           sample->rows.count < sample->max_cell_count + WIDE_ROW_COUNT &&
           (sample->settings->layout ||
            !(get_heading_hints(get_cell_text(sample, 0, 0)) & HINT_SUBJECT));
}

bool allows_contingency_table(const Settings *settings) {
    bool has_roles = settings->columns.count || settings->id.count || settings->value.count ||
                     settings->count || settings->rater || settings->variable ||
                     settings->pattern || settings->replicate || settings->cluster ||
                     settings->by || settings->where;
    return settings->layout == LAYOUT_TABLE ||
           (!settings->layout && !has_roles &&
            (settings->analysis == ACCORD_KAPPA || settings->is_analysis_automatic));
}

bool sample_table_is_full(const SampleTable *sample) {
    size_t row_count = sample->rows.count;
    size_t cell_count = sample->cells.count;
    bool is_large = (row_count >= NARROW_ROW_COUNT && cell_count >= NARROW_CELL_COUNT) ||
                    (row_count >= WIDE_ROW_COUNT && cell_count >= WIDE_CELL_COUNT);
    return !sample->settings->transpose &&
           (sample->labels.spellings.keys.bytes.size > MAX_SAMPLE_BYTES ||
            (is_large && !may_start_table(sample)));
}

size_t sample_table_count_rows(const SampleTable *sample) {
    return sample->rows.count;
}

bool sample_table_get_row(SampleTable *sample, size_t row, RowBlock *block) {
    const SampleRow *entry = get_sample_row(sample, row);
    size_t cell_count = entry->cell_count + entry->shift;
    bool has_numbers = sample->stored_numbers.count > 0;
    if (!VECTOR_RESERVE(sample->row_cells, cell_count) ||
        (has_numbers && !VECTOR_RESERVE(sample->row_numbers, cell_count)))
        return false;
    for (size_t column = 0; column < cell_count; column++) {
        StoredNumber stored = get_stored_number(sample, row, column);
        const Token *token = isnan(stored.number) ? get_token(sample, row, column)
                                                  : sample->tokens.items + stored.text;
        sample->row_cells.items[column] = get_token_text(sample, token);
        if (has_numbers)
            sample->row_numbers.items[column] = stored.number;
    }
    *block = (RowBlock){.cells = sample->row_cells.items,
                        .row_count = !entry->is_skipped,
                        .column_count = cell_count,
                        .line = entry->line,
                        .numbers = has_numbers ? sample->row_numbers.items : NULL};
    return true;
}

/* Appends a copy of the cell at `row` and `column`. */
static bool copy_cell(SampleTable *sample, size_t row, size_t column) {
    return push_cell(sample, get_token(sample, row, column)->spelling,
                     get_stored_number(sample, row, column));
}

bool sample_table_set_cell(SampleTable *sample, size_t row, size_t column, uint32_t spelling) {
    SampleRow *entry = get_sample_row(sample, row);
    if (column >= entry->cell_count) {
        uint32_t first_cell = (uint32_t)sample->cells.count;
        for (size_t i = 0; i <= column; i++)
            if (!copy_cell(sample, row, i))
                return false;
        entry->first_cell = first_cell;
        entry->cell_count = (uint32_t)column + 1;
    }
    size_t index = entry->first_cell + column;
    sample->cells.items[index] = spelling;
    if (index < sample->stored_numbers.count)
        sample->stored_numbers.items[index] = (StoredNumber){NAN, 0};
    return true;
}

void sample_table_remove_row(SampleTable *sample, size_t row) {
    sample->rows.count--;
    memmove(get_sample_row(sample, row), get_sample_row(sample, row + 1),
            (sample->rows.count - row) * sizeof(SampleRow));
}

bool sample_table_transpose(SampleTable *sample, size_t top, size_t width) {
    size_t height = sample->rows.count;
    for (size_t column = 0; column < width; column++) {
        SampleRow entry = {.first_cell = (uint32_t)sample->cells.count,
                           .cell_count = (uint32_t)(height - top),
                           .line = column + 1};
        bool is_filled = false;
        for (size_t row = top; row < height; row++) {
            is_filled |= !is_cell_empty(sample, row, column);
            if (!copy_cell(sample, row, column))
                return false;
        }
        if (is_filled && !VECTOR_PUSH(sample->rows, entry))
            return false;
    }
    sample->rows.count -= height;
    memmove(sample->rows.items, sample->rows.items + height,
            sample->rows.count * sizeof(SampleRow));
    sample->max_cell_count = height - top;
    return true;
}
