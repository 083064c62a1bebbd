/* SPSS and Stata files, read in passes, because the job needs every declaration before the first
 * row and Stata keeps its value labels after the data:
 *
 *   1. Collects the value labels and the weight variable.
 *   2. Only if strings have labels: looks for a string variable that has none, but whose values
 *      are all labelled elsewhere, as when only one rater was given labels. If there is one, all
 *      variables share the labels, so that equal codes stay equal.
 *   3. Pushes the names, then the rows. */
#include "formats/dataset/labels.h"
#include "formats/dataset/parser.h"
#include "formats/dataset/variable.h"

#include <stdlib.h>

enum { ROWS_PER_PROGRESS_REPORT = 4096 };

typedef struct {
    size_t label_set;
    DateUnit date_unit;
    bool has_plain_numbers; /* which need no conversion */
    bool has_labelled_strings, has_unlabelled_strings;
} DatasetColumn;

typedef struct {
    DatasetFile file;
    ReaderState *reader;
    RowBuffer *row;
    DatasetLabels labels;
    size_t column_count;
    DatasetColumn *columns;
    bool shares_string_labels;
} DatasetReader;

static int to_handler_status(bool continues) {
    return continues ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
}

static int create_columns(readstat_metadata_t *metadata, void *context) {
    DatasetReader *dataset = context;
    dataset_inspect_metadata(&dataset->file, metadata);
    dataset->column_count = (size_t)readstat_get_var_count(metadata);
    if (dataset->column_count > ACCORD_MAX_COLUMNS)
        return to_handler_status(reader_refuse_large_row(dataset->reader, 1));
    dataset->columns = calloc(dataset->column_count + 1, sizeof *dataset->columns);
    return to_handler_status(dataset->columns || reader_fail_allocation(dataset->reader));
}

/* Returns NULL if the file has changed since the first pass. */
static DatasetColumn *get_column(DatasetReader *dataset, const readstat_variable_t *variable) {
    if ((size_t)variable->index < dataset->column_count)
        return &dataset->columns[variable->index];
    reader_refuse_damaged(dataset->reader);
    return NULL;
}

/* ReadStat creates its variables only for a pass that has a variable handler. */
static int accept_variable(int index, readstat_variable_t *variable, const char *set_name,
                           void *context) {
    (void)index, (void)variable, (void)set_name, (void)context;
    return READSTAT_HANDLER_OK;
}

static int collect_label(const char *set_name, readstat_value_t value, const char *label,
                         void *context) {
    DatasetReader *dataset = context;
    return to_handler_status(dataset_labels_add(&dataset->labels, set_name, value, label));
}

static int declare_weight(readstat_variable_t *variable, void *context) {
    ReaderState *reader = ((DatasetReader *)context)->reader;
    return to_handler_status(reader_check_status(
        reader, accord_job_declare_weight(reader->job, (size_t)variable->index)));
}

static int check_string_label(int row_index, readstat_variable_t *variable, readstat_value_t value,
                              void *context) {
    (void)row_index;
    DatasetReader *dataset = context;
    DatasetColumn *column = get_column(dataset, variable);
    const char *code = readstat_string_value(value);
    if (column && code && *code && !variable_is_missing(variable, value)) {
        bool has_label = dataset_labels_find_string(&dataset->labels, NO_LABEL_SET, code);
        column->has_labelled_strings |= has_label;
        column->has_unlabelled_strings |= !has_label;
    }
    return to_handler_status(column);
}

/* Pushes the row if `variable` is its last column. */
static bool end_value(DatasetReader *dataset, const readstat_variable_t *variable) {
    if ((size_t)variable->index + 1 < dataset->column_count)
        return true;
    if (dataset->row->line % ROWS_PER_PROGRESS_REPORT == 0)
        reader_report_progress(dataset->reader, dataset->file.stream->position,
                               dataset->reader->source->size);
    return row_push(dataset->row, 1);
}

static int push_name(int index, readstat_variable_t *variable, const char *set_name,
                     void *context) {
    (void)index;
    DatasetReader *dataset = context;
    DatasetColumn *column = get_column(dataset, variable);
    if (!column)
        return READSTAT_HANDLER_ABORT;
    column->label_set = dataset_labels_find_set(&dataset->labels, set_name);
    dataset->row->line = 1;
    column->date_unit = variable_get_date_unit(variable);
    column->has_plain_numbers = variable->type != READSTAT_TYPE_STRING &&
                                column->date_unit == NOT_A_DATE &&
                                variable->missingness.missing_ranges_count == 0;
    dataset->shares_string_labels |= column->label_set == NO_LABEL_SET &&
                                     column->has_labelled_strings &&
                                     !column->has_unlabelled_strings;
    return to_handler_status(
        dataset_labels_declare(&dataset->labels, column->label_set, variable) &&
        row_set_value(dataset->row, (size_t)variable->index, make_string_value(variable->name)) &&
        end_value(dataset, variable));
}

static accord_value apply_string_label(const DatasetReader *dataset, const DatasetColumn *column,
                                       accord_value code) {
    if (column->label_set == NO_LABEL_SET && !dataset->shares_string_labels)
        return code;
    const char *label = dataset_labels_find_string(&dataset->labels, column->label_set, code.text);
    if (!label)
        label = dataset_labels_find_string(&dataset->labels, NO_LABEL_SET, code.text);
    return label ? make_string_value(label) : code;
}

static bool store_converted_value(DatasetReader *dataset, readstat_variable_t *variable,
                                  const readstat_value_t *value) {
    const DatasetColumn *column = &dataset->columns[variable->index];
    char date[DATE_TEXT_BYTES];
    accord_value cell = variable_convert_value(variable, *value, column->date_unit, date);
    if (cell.length > 0 && value->type == READSTAT_TYPE_STRING)
        cell = apply_string_label(dataset, column, cell);
    return row_set_value(dataset->row, (size_t)variable->index, cell);
}

static int push_value(int row_index, readstat_variable_t *variable, readstat_value_t value,
                      void *context) {
    DatasetReader *dataset = context;
    size_t index = (size_t)variable->index;
    dataset->row->line = (uint64_t)row_index + 2; /* from 1, below the names */
    bool is_appendable =
        dataset->columns[index].has_plain_numbers && dataset->row->column_count == index;
    double number = is_appendable ? get_stored_number(&value) : INFINITY;
    if (!isinf(number))
        row_append_number(dataset->row, number);
    else if (!store_converted_value(dataset, variable, &value))
        return READSTAT_HANDLER_ABORT;
    return to_handler_status(end_value(dataset, variable));
}

static bool begin_dataset(ReaderState *reader) {
    const char *name = reader->source->name;
    return (name ? reader_begin_source(reader, name)
                 : reader_check_status(reader, formats_check_sheet_option(reader->job))) &&
           reader_check_status(reader, accord_job_declare_header(reader->job));
}

void dataset_read(DatasetKind kind, SourceStream *stream, RowBuffer *row) {
    static const readstat_callbacks_t dictionary_pass = {.metadata = create_columns,
                                                         .variable = accept_variable,
                                                         .fweight = declare_weight,
                                                         .value_label = collect_label};
    static const readstat_callbacks_t string_pass = {.variable = accept_variable,
                                                     .value = check_string_label};
    static const readstat_callbacks_t row_pass = {.variable = push_name, .value = push_value};
    ReaderState *reader = stream->reader;
    DatasetReader dataset = {.file = {.kind = kind, .stream = stream},
                             .reader = reader,
                             .row = row,
                             .labels.reader = reader};
    if (begin_dataset(reader) && dataset_run_pass(&dataset.file, dictionary_pass, &dataset)) {
        dataset_labels_build_index(&dataset.labels);
        if (dataset.labels.string_labels.count == 0 ||
            dataset_run_pass(&dataset.file, string_pass, &dataset))
            dataset_run_pass(&dataset.file, row_pass, &dataset);
    }
    dataset_labels_free(&dataset.labels);
    free(dataset.columns);
}
