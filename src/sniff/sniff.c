/* The order of the sniffer's steps, and its table of rules. */
#include "sniff/sniff.h"

#include "sniff/column_stats.h"
#include "sniff/contingency_table.h"
#include "sniff/header.h"
#include "sniff/repeated_keys.h"
#include "sniff/roles.h"
#include "sniff/rules.h"
#include "sniff/schema_builder.h"
#include "sniff/summary_rows.h"
#include "sniff/table_bounds.h"

enum { MAX_TRANSPOSED_EVIDENCE_ROWS = 5000 };

/* The conditions under which a rule applies. An option settles only the question that it answers.
 */
enum {
    IF_WIDE = 1,            /* the source has a column per rater */
    IF_LAYOUT_INFERRED = 2, /* --layout is not given */
    IF_FIELDS_INFERRED = 4, /* nor are --columns, --value and --pattern */
    IF_CATEGORIES = 8,      /* the ratings need not be measurements */
};

static const struct {
    bool (*check)(Sniffer *sniffer);
    unsigned conditions;
} rules[] = {
    {check_identifiers_agree, 0},
    {check_not_grouped, IF_WIDE | IF_CATEGORIES},
    {check_not_transposed, IF_WIDE | IF_LAYOUT_INFERRED | IF_FIELDS_INFERRED},
    {check_not_counts, IF_WIDE | IF_LAYOUT_INFERRED | IF_CATEGORIES},
    {check_not_long, IF_WIDE | IF_LAYOUT_INFERRED},
    {check_not_table, IF_WIDE | IF_LAYOUT_INFERRED | IF_CATEGORIES},
    {check_subjects_distinct, 0},
    {check_field_count, 0},
    {check_one_factor, IF_WIDE | IF_FIELDS_INFERRED},
    {check_pattern_raters, IF_WIDE},
    {check_fields_alike, IF_FIELDS_INFERRED},
    {check_blank_rows, 0},
    {check_key_spellings, 0},
};

static unsigned get_conditions(const Sniffer *sniffer) {
    if (sniffer->is_one_rater)
        return 0;
    return (sniffer->schema->layout == LAYOUT_WIDE ? IF_WIDE : 0) |
           (sniffer->settings->layout ? 0 : IF_LAYOUT_INFERRED) |
           (sniffer->are_fields_given ? 0 : IF_FIELDS_INFERRED) |
           (expects_measurements(sniffer) ? 0 : IF_CATEGORIES);
}

static bool apply_rules(Sniffer *sniffer) {
    for (size_t i = 0; i < LENGTH(rules) && !sniffer->arena.failed; i++)
        if (!(rules[i].conditions & ~get_conditions(sniffer)) && !rules[i].check(sniffer))
            return false;
    return !sniffer->arena.failed;
}

static bool transpose_sample(Sniffer *sniffer) {
    SampleTable *sample = sniffer->sample;
    size_t row_count = sample->rows.count;
    size_t min_cell_count = sniffer->columns.items[sniffer->columns.count - 1] + 1;
    for (size_t row = sniffer->top + 1; row < row_count; row++)
        if (!check_sample_row_width(sniffer, row, min_cell_count))
            return false;
    if (row_count > ACCORD_MAX_COLUMNS ||
        (uint64_t)row_count * sniffer->width > 32 * (uint64_t)sample->cells.count + 1000000)
        return SET_INPUT_ERROR(sniffer->diagnostic, CODE_LIMIT_EXCEEDED, NO_LOCATION,
                               N_("There are too many rows for each to be a rater. Leave out "
                                  "{--transpose}."));
    uint64_t *lines = NEW(&sniffer->input->input->arena, uint64_t, row_count);
    for (size_t row = sniffer->top; lines && row < row_count; row++)
        lines[row - sniffer->top] = get_sample_row(sample, row)->line;
    sniffer->columns.count = 0; /* they describe the sample no longer */
    if (!lines || !sample_table_transpose(sample, sniffer->top, sniffer->width))
        return set_memory_error(sniffer->diagnostic);
    sniffer->schema->transposed_lines = lines;
    sniffer->schema->transposed_line_count = row_count - sniffer->top;
    return find_table_bounds(sniffer, false);
}

static bool may_be_table(const Sniffer *sniffer) {
    return sniffer->settings->layout == LAYOUT_TABLE ||
           (allows_contingency_table(sniffer->settings) && !sniffer->summary->name &&
            !sniffer->summary->is_json && sniffer->input->weight_column == NO_COLUMN);
}

/* The fields and then the count column: the columns of ColumnTotals. */
static ColumnList list_summed_columns(Sniffer *sniffer) {
    ColumnList columns = copy_without_column(sniffer, sniffer->fields, NO_COLUMN);
    if (sniffer->schema->count_column != NO_COLUMN)
        append_column(&columns, sniffer->schema->count_column);
    return columns;
}

/* Skips the summaries of a complete source. Rows that only looked like one become evidence. */
static bool settle_summary_rows(Sniffer *sniffer) {
    if (!sniffer->input->is_complete)
        return true;
    if (!check_summary_rows(sniffer, list_summed_columns(sniffer), sniffer->first_row, NULL))
        return false;
    bool has_changed = false;
    for (size_t row = sniffer->first_row; row < get_row_count(sniffer); row++) {
        SampleRow *entry = get_sample_row(sniffer->sample, row);
        if (entry->is_skipped || !sniffer->schema->filter_count) {
            has_changed |= entry->is_ignored != entry->is_skipped;
            entry->is_ignored = entry->is_skipped;
        }
    }
    if (has_changed)
        compute_column_stats(sniffer);
    return true;
}

static bool read_rows_of_ratings(Sniffer *sniffer) {
    Schema *schema = sniffer->schema;
    if (!detect_header(sniffer))
        return false;
    if (sniffer->first_row == get_row_count(sniffer))
        return SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_EMPTY_INPUT, NO_LOCATION,
            N_("There are headings but no data. Add a row per subject below them."));
    if (!assign_explicit_roles(sniffer))
        return false;
    if (is_long_layout(sniffer)) {
        schema->layout = LAYOUT_LONG;
        return infer_long_roles(sniffer) && settle_summary_rows(sniffer) &&
               check_key_spellings(sniffer) && build_schema(sniffer);
    }
    schema->layout = schema->layout == LAYOUT_COUNTS ? LAYOUT_COUNTS : LAYOUT_WIDE;
    /* A first row that is too long, as with decimal commas between commas, is the first fault. */
    return check_sample_row_width(sniffer, sniffer->first_row, 0) && infer_wide_roles(sniffer) &&
           check_second_header(sniffer) && settle_summary_rows(sniffer) && apply_rules(sniffer) &&
           build_schema(sniffer);
}

/* A transposed source is kept whole, but only its totals are checked on every row. */
static bool read_first_rows_of_ratings(Sniffer *sniffer) {
    const SniffInput *input = sniffer->input;
    SniffInput start = *input;
    size_t row_count = get_row_count(sniffer);
    start.is_complete = false;
    sniffer->input = &start;
    sniffer->sample->rows.count = MAX_TRANSPOSED_EVIDENCE_ROWS;
    bool is_read = read_rows_of_ratings(sniffer);
    sniffer->sample->rows.count = row_count;
    sniffer->input = input;
    sniffer->schema->label_column = NO_COLUMN;
    return is_read &&
           check_summary_rows(sniffer, list_summed_columns(sniffer), sniffer->first_row, NULL);
}

static bool run_steps(Sniffer *sniffer) {
    if (!get_row_count(sniffer))
        return SET_INPUT_ERROR(
            sniffer->diagnostic, CODE_EMPTY_INPUT, NO_LOCATION,
            N_("The input is empty. Give a table with a row per subject and a column per "
               "rater."));
    if (!find_table_bounds(sniffer, !sniffer->input->has_declared_header) ||
        (sniffer->settings->transpose && !transpose_sample(sniffer)))
        return false;
    TableRegion region;
    if (may_be_table(sniffer) && !detect_contingency_table(sniffer, &region))
        return false;
    if (sniffer->schema->layout != LAYOUT_TABLE)
        return sniffer->settings->transpose && get_row_count(sniffer) > MAX_TRANSPOSED_EVIDENCE_ROWS
                   ? read_first_rows_of_ratings(sniffer)
                   : read_rows_of_ratings(sniffer);
    sniffer->schema->first_row = get_row_count(sniffer);
    return read_contingency_counts(sniffer, &region);
}

/* The sniffer has a diagnostic of its own, since that of `input` may hold an earlier error. */
static Sniffer create_sniffer(const SniffInput *input, Schema *schema, Diagnostic *diagnostic) {
    return (Sniffer){.input = input,
                     .sample = input->sample,
                     .settings = input->settings,
                     .summary = input->summary,
                     .diagnostic = diagnostic,
                     .schema = schema};
}

/* Frees `sniffer` and passes on its diagnostic. Returns whether there is none. */
static bool finish_sniffer(Sniffer *sniffer) {
    const SniffInput *input = sniffer->input;
    if (sniffer->arena.failed || sniffer->row_hashes.failed || input->input->arena.failed ||
        sniffer->sample->labels.normalizer.scratch.failed) {
        clear_diagnostic(sniffer->diagnostic);
        set_memory_error(sniffer->diagnostic);
    }
    sniffer->diagnostic->location =
        locate_in_source(sniffer->schema, sniffer->diagnostic->location);
    move_diagnostic(input->diagnostic, sniffer->diagnostic);
    VECTOR_FREE(sniffer->row_hashes);
    arena_free(&sniffer->arena);
    return !input->diagnostic->status;
}

const Schema *sniff_schema(const SniffInput *input) {
    Schema *schema = NEW(&input->input->arena, Schema, 1);
    if (!schema) {
        set_memory_error(input->diagnostic);
        return NULL;
    }
    *schema = (Schema){
        .layout = input->settings->layout, .count_column = NO_COLUMN, .label_column = NO_COLUMN};
    Diagnostic diagnostic = {0};
    Sniffer sniffer = create_sniffer(input, schema, &diagnostic);
    run_steps(&sniffer);
    write_source_summary(&sniffer);
    return finish_sniffer(&sniffer) ? schema : NULL;
}

bool sniff_deferred_rows(const SniffInput *input, const Schema *schema, size_t first_row,
                         const ColumnTotals *totals) {
    SampleTable *sample = input->sample;
    size_t row_count = sample->rows.count;
    if (first_row >= row_count)
        return true;
    Schema copy = *schema;
    Diagnostic diagnostic = {0};
    Sniffer sniffer = create_sniffer(input, &copy, &diagnostic);
    sniffer.first_row = schema->first_row;
    sniffer.width = schema->column_count;
    sniffer.fields = new_column_list(&sniffer);
    for (size_t i = 0; i < schema->field_count; i++)
        append_column(&sniffer.fields, schema->fields[i].column);
    if (index_sample_labels(&sniffer)) {
        if (!input->has_declared_header)
            remove_trailing_notes(&sniffer, first_row);
        check_summary_rows(&sniffer, list_summed_columns(&sniffer), first_row, totals);
    }
    /* The job counts on the rows that it appended, so the notes are only marked. */
    for (; sample->rows.count < row_count; sample->rows.count++)
        get_sample_row(sample, sample->rows.count)->is_skipped = true;
    return finish_sniffer(&sniffer);
}
