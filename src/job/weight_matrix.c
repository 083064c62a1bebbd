/* The text of the user's matrix of weights, scanned for the sniffer to read. */
#include "job/source.h"

#include "csv/delimiter.h"

static bool scan_matrix(Buffer *text, Scanner *scanner, SniffInput *input) {
    Delimiter found =
        text->failed ? (Delimiter){0} : guess_delimiter(scanner, view_buffer(text), 0);
    if (!found.separator || !input->sample)
        return set_memory_error(input->diagnostic);
    input->separator = found.separator;
    input->is_spaced = found.is_aligned || found.separator == SPACES;
    if (found.is_aligned)
        mark_gaps(text->data + found.start, text->size - found.start);
    scanner_start(scanner, slice_span(view_buffer(text), found.start), found.separator, true,
                  found.preamble_line_count + 1);
    ScanResult result;
    while ((result = scanner_next(scanner)) == SCAN_ROW)
        if (!sample_table_append(input->sample,
                                 &(RowBlock){scanner->cells.items, 1, scanner->cells.count,
                                             scanner->row_line, NULL, NULL},
                                 0, input->diagnostic))
            return false;
    return (result == SCAN_END || set_scan_error(scanner, result, input->diagnostic)) &&
           !input->diagnostic->status;
}

bool load_weight_matrix(const Runtime *runtime, const char *text, Dataset *dataset,
                        Diagnostic *diagnostic) {
    const Settings defaults = {0};
    InputSummary unused_input = {0}; /* these take the account of the matrix's own titles */
    SourceSummary unused_summary = {0};
    SniffInput input = {.sample = sample_table_new(&defaults, runtime),
                        .is_complete = true,
                        .settings = &defaults,
                        .runtime = runtime,
                        .weight_column = NO_COLUMN,
                        .summary = &unused_summary,
                        .input = &unused_input,
                        .diagnostic = diagnostic};
    Buffer padded = {0};
    Scanner scanner = {0};
    buffer_append_string(&padded, text);
    if (scan_matrix(&padded, &scanner, &input))
        dataset->matrix = read_weight_matrix(&input, dataset->categories,
                                             dataset->order != ORDER_NONE, &dataset->arena);
    scanner_free(&scanner);
    buffer_free(&padded);
    sample_table_free(input.sample);
    input_summary_free(&unused_input);
    return dataset->matrix || set_memory_error(diagnostic);
}
