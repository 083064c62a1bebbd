/* Reads the matrix of --weights, among any titles, notes and empty columns. */
#include "sniff/sniff.h"
#include "sniff/table_bounds.h"

typedef struct {
    Sniffer sniffer;
    size_t size;
    bool has_top_names, has_side_names;
} WeightMatrix;

static const Token *get_matrix_token(const WeightMatrix *matrix, size_t row, size_t column) {
    const Sniffer *sniffer = &matrix->sniffer;
    return get_token(sniffer->sample, sniffer->top + row, sniffer->columns.items[column]);
}

static const Token *get_weight(const WeightMatrix *matrix, size_t row, size_t column) {
    return get_matrix_token(matrix, row + matrix->has_top_names, column + matrix->has_side_names);
}

static bool has_cells_beyond(const Sniffer *sniffer) {
    for (size_t row = sniffer->top; row < get_row_count(sniffer); row++)
        for (size_t column = sniffer->width;
             column < get_sample_row(sniffer->sample, row)->cell_count; column++)
            if (!is_cell_empty(sniffer->sample, row, column))
                return true;
    return false;
}

static bool find_matrix_size(WeightMatrix *matrix) {
    Sniffer *sniffer = &matrix->sniffer;
    if (get_row_count(sniffer) && !find_table_bounds(sniffer, true))
        return false;
    size_t height = get_row_count(sniffer) - sniffer->top;
    size_t width = sniffer->columns.count;
    if (height > 1) {
        bool has_corner = height == width && get_matrix_token(matrix, 0, 0)->kind != TOKEN_NUMBER;
        matrix->has_top_names = height > width || has_corner;
        matrix->has_side_names = height < width || has_corner;
        matrix->size = width - matrix->has_side_names;
    }
    bool is_square = matrix->size >= 2 && height - matrix->has_top_names == matrix->size &&
                     !has_cells_beyond(sniffer) &&
                     (height >= width || get_matrix_token(matrix, 0, 0)->kind == TOKEN_TEXT);
    return is_square ||
           SET_INPUT_ERROR(sniffer->diagnostic, CODE_INVALID_WEIGHTS, NO_LOCATION,
                           N_("The matrix of {--weights} must be square, with a row and a column "
                              "per category."));
}

/* The index of `category` along the side or the top; the size if it is not there. */
static size_t find_category(const WeightMatrix *matrix, const char *category, bool is_side) {
    uint32_t label = label_set_find(&matrix->sniffer.sample->labels, make_span(category));
    is_side = is_side ? matrix->has_side_names : !matrix->has_top_names;
    size_t index = 0;
    while (index < matrix->size &&
           label != (is_side ? get_matrix_token(matrix, index + matrix->has_top_names, 0)
                             : get_matrix_token(matrix, 0, index + matrix->has_side_names))
                        ->label)
        index++;
    return index;
}

/* Stores in `rows` and `columns` the indices of each of `categories`. */
static bool align_categories(const WeightMatrix *matrix, StringList categories, bool is_ordered,
                             size_t *rows, size_t *columns) {
    Diagnostic *diagnostic = matrix->sniffer.diagnostic;
    bool is_named = matrix->has_top_names || matrix->has_side_names;
    if (!is_named && (matrix->size != categories.count || !is_ordered))
        return SET_INPUT_ERROR(
            diagnostic, CODE_INVALID_WEIGHTS, NO_LOCATION,
            N_("The matrix of weights has {1} rows and no names. List its {1} categories "
               "in order with {--categories}, or write their names above it."),
            COUNT_ARGUMENT(matrix->size));
    for (size_t i = 0; i < categories.count; i++) {
        rows[i] = is_named ? find_category(matrix, categories.items[i], true) : i;
        columns[i] = is_named ? find_category(matrix, categories.items[i], false) : i;
        if (rows[i] == matrix->size || columns[i] == matrix->size)
            return SET_INPUT_ERROR(
                diagnostic, CODE_INVALID_WEIGHTS, NO_LOCATION,
                N_("The matrix of {--weights} lacks the category “{1}”. Add its row and "
                   "its column."),
                categories.items[i]);
    }
    return true;
}

static bool fill_weights(const WeightMatrix *matrix, size_t count, const size_t *rows,
                         const size_t *columns, double *weights) {
    double max = 0;
    for (size_t i = 0; i < matrix->size * matrix->size; i++)
        max = fmax(max, get_weight(matrix, i / matrix->size, i % matrix->size)->value);
    bool are_penalties = get_weight(matrix, rows[0], columns[0])->value == 0 && max > 0;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            const Token *token = get_weight(matrix, rows[a], columns[b]);
            double weight = are_penalties ? 1 - token->value / max : token->value;
            weights[a * count + b] = weight;
            if (token->kind != TOKEN_NUMBER || weight < 0 || weight > 1 ||
                (a == b && weight != 1) ||
                token->value != get_weight(matrix, rows[b], columns[a])->value)
                return SET_INPUT_ERROR(
                    matrix->sniffer.diagnostic, CODE_INVALID_WEIGHTS, NO_LOCATION,
                    N_("In the matrix of {--weights}, “{1}” (row {2}, column {3}) does "
                       "not fit. Give symmetric weights from 0 to 1 with 1 on the "
                       "diagonal, or symmetric penalties with 0 on it."),
                    TEXT_ARGUMENT(get_token_text(matrix->sniffer.sample, token)),
                    COUNT_ARGUMENT(rows[a] + 1), COUNT_ARGUMENT(columns[b] + 1));
        }
    }
    return true;
}

double *read_weight_matrix(const SniffInput *input, StringList categories, bool is_ordered,
                           Arena *arena) {
    const Settings defaults = {0};
    SourceSummary summary = {0}; /* counts the matrix's own titles */
    WeightMatrix matrix = {.sniffer = {.input = input,
                                       .sample = input->sample,
                                       .settings = &defaults,
                                       .summary = &summary,
                                       .diagnostic = input->diagnostic}};
    size_t count = categories.count;
    size_t *rows = NEW(&matrix.sniffer.arena, size_t, 2 * count + 1);
    double *weights = NEW(arena, double, (count * count + 1));
    bool is_read =
        rows && weights && find_matrix_size(&matrix) &&
        (!count || (align_categories(&matrix, categories, is_ordered, rows, rows + count) &&
                    fill_weights(&matrix, count, rows, rows + count, weights)));
    if (!rows || !weights || input->sample->labels.normalizer.scratch.failed) {
        clear_diagnostic(input->diagnostic);
        is_read = set_memory_error(input->diagnostic);
    }
    arena_free(&matrix.sniffer.arena);
    return is_read ? weights : NULL;
}
