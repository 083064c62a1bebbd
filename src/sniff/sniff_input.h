/* What the job gives the sniffer: the first rows of a source, in a SampleTable, and a SniffInput
 * that describes the source and receives the outputs. */
#ifndef ACCORD_SNIFF_SNIFF_INPUT_H
#define ACCORD_SNIFF_SNIFF_INPUT_H

#include "base/row_block.h"
#include "table/profile.h"

typedef struct SampleTable SampleTable;

/* An empty table that reads labels by `settings`; NULL if memory runs out. */
SampleTable *sample_table_new(const Settings *settings, const Runtime *runtime);
void sample_table_free(SampleTable *sample);

/* Copies the row at index `row` of `block`. A blank row is noted but not kept, and so is a jump in
 * the lines of rows with stored numbers. A cell that has both a text and a number is a labelled
 * code: the sniffer reads its text. Text that is not UTF-8 records a diagnostic but is kept, for a
 * preview. Returns false if memory runs out or a limit of --transpose is exceeded. */
bool sample_table_append(SampleTable *sample, const RowBlock *block, size_t row,
                         Diagnostic *diagnostic);

/* Whether `sample` needs no more rows. It always does with --transpose. */
bool sample_table_is_full(const SampleTable *sample);

size_t sample_table_count_rows(const SampleTable *sample);

/* Gives the row at index `row`, with its stored numbers exact, as a block of one row that is valid
 * until the next call. The block has no rows if the sniffer found that it holds no data. Returns
 * false if memory runs out. */
bool sample_table_get_row(SampleTable *sample, size_t row, RowBlock *block);

typedef struct {
    SampleTable *sample;
    bool is_complete; /* the sample holds the whole source */
    const Settings *settings;
    /* The settings of the variable called `name`, which last as long as the job; never NULL. */
    const Settings *(*get_variable_settings)(void *context, const char *name);
    void *context;
    const Runtime *runtime;

    char separator; /* of the scanner; 0 for rows of cells, which may stop short */
    bool is_spaced; /* the source's own separator is spaces, even if they were made tabs */
    bool has_declared_header; /* a data set: row 0 is its header, with no titles or notes */
    size_t weight_column;     /* that the source declares, or NO_COLUMN */

    /* The job sets `name`, `sheet`, `is_json` and `separator`; `name` only if there are several
     * sources. The sniffer fills the rest, as far as it is known even after a refusal. */
    SourceSummary *summary;
    InputSummary *input; /* its arena holds the summary's contents and the Schema */
    Diagnostic *diagnostic;
} SniffInput;

#endif
