/* A Source is one file or sheet of a job. Its SourceReader keeps the first rows in a sample until
 * the sniffer gives a schema, and from then on sends every row, the sampled ones first, through the
 * pipeline. The last rows are held back, since they may be notes or totals.
 *
 * A function that returns false has recorded the job's diagnostic. */
#ifndef ACCORD_JOB_SOURCE_H
#define ACCORD_JOB_SOURCE_H

#include "decode/pipeline.h"
#include "decode/value_labels.h"
#include "job/state.h"
#include "sniff/sniff.h"
#include "json/reader.h"

enum { MAX_TRANSPOSED_CELLS = 5000000 };

typedef struct {
    size_t column;
    StringList levels;
} OrderedFactor;

/* What a host says of a source before its rows. */
typedef struct {
    const char *name; /* NULL if the job has one source */
    bool has_header;
    size_t weight_column;
    VECTOR(OrderedFactor) factors;
    SizeVector unreadable_columns;
    ValueLabels value_labels;
} SourceDeclarations;

struct Source {
    SourceDeclarations own_declarations;
    const SourceDeclarations *declarations; /* in a trial, those of the job that it repeats */
    BatchPlan plan;                         /* zero until the schema is known */

    /* The start of the source as it was pushed, on which remedies are tried. */
    Buffer recorded_text;
    RowStore recorded_rows;
    bool is_recording_stopped;
    bool is_recorded_whole;
};

typedef enum { SOURCE_EMPTY, SOURCE_TEXT, SOURCE_ROWS } SourceKind;

struct SourceReader {
    accord_job *job;
    Source *source;
    SourceKind kind;
    SampleTable *sample;
    SniffInput sniff_input;
    Settings sniff_settings; /* the job's, with the roles that a JSON export implies */
    bool is_sniffed;
    Pipeline pipeline;
    size_t first_deferred_row; /* in the sample */
    ColumnTotals *totals;      /* of the rows decoded */

    /* Text. */
    Buffer text;        /* not yet read */
    size_t wave_length; /* how much of it is worth reading */
    uint64_t line;      /* at its start */
    bool is_aligned;
    Scanner scanner;
    JsonReader *json;

    /* Rows of cells. */
    RowStore queue;
    BlockStorage block_storage;
    SpanVector pushed_cells;
    DoubleVector pushed_numbers;
    SizeVector label_map;
    uint64_t last_line; /* of the rows given to the sample */
};

/* The most cells that a row may have under `settings`. */
static inline size_t get_max_cell_count(const Settings *settings) {
    return settings->transpose ? MAX_TRANSPOSED_CELLS : ACCORD_MAX_COLUMNS;
}

/* source.c */

/* A reader for `source`, the last of `job`; NULL if memory runs out. */
SourceReader *reader_new(accord_job *job, Source *source);
void reader_free(SourceReader *reader);
void source_free(Source *source);

/* Adds the row at index `row` of `block` to the sample. */
bool reader_sample_row(SourceReader *reader, const RowBlock *block, size_t row);

/* Finds the schema, and decodes the sampled rows. `is_complete` tells whether they are all. */
bool reader_sniff(SourceReader *reader, bool is_complete);

/* After a refusal that came before the schema, has the first rows give a preview. Returns false. */
bool reader_fail_with_preview(SourceReader *reader);

/* Reads what is left of the source. See job_end_source for `is_truncated`. */
bool reader_finish(SourceReader *reader, bool is_truncated);

/* Whether `length` more bytes of the source are to be recorded for trials. */
bool reader_may_record(SourceReader *reader, size_t length);

/* text_source.c: as accord_job_reserve and accord_job_commit. */
char *reader_reserve_text(SourceReader *reader, size_t length);
bool reader_commit_text(SourceReader *reader, size_t length);
/* Reads the text that waits, up to its last rows, and with `is_final` adds these to the sample. */
bool reader_drain_text(SourceReader *reader, bool is_final);

/* json_source.c: starts reader->json. */
bool reader_start_json(SourceReader *reader);
/* Gives reader->sniff_settings the roles of the annotation tool that wrote the JSON, if any. */
void apply_json_roles(SourceReader *reader);

/* row_source.c */
RowSink get_row_sink(SourceReader *reader);
/* As reader_drain_text, for the queue of rows. */
bool reader_drain_rows(SourceReader *reader, bool is_final);
/* Decodes the first `row_count` rows of `store`. */
bool reader_decode_rows(SourceReader *reader, const RowStore *store, size_t row_count);

/* batch_plan.c: fills source->plan for `schema`, and starts the job's stream if it can have one. */
bool plan_source(SourceReader *reader, const Schema *schema);

/* collect.c: the sink that takes the batches of `reader`. */
BatchSink get_batch_sink(SourceReader *reader);

#endif
