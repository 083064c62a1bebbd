/* The state of an accord_job, for the files that implement it.
 *
 * A job goes through three stages: options, input, results. Each source is read by a SourceReader,
 * whose batches go to a Stream if each row is a subject, and otherwise to the Table. A function
 * that returns false has recorded the job's diagnostic. */
#ifndef ACCORD_JOB_STATE_H
#define ACCORD_JOB_STATE_H

#include "analysis/stream.h"
#include "i18n/translator.h"
#include "options/request.h"

enum { MAX_REMEDIES = 3 };

typedef enum { STAGE_OPTIONS, STAGE_INPUT, STAGE_RESULTS } Stage;

typedef struct Source Source;
typedef struct SourceReader SourceReader;

struct accord_job {
    Runtime runtime;
    bool (*is_host_interrupted)(void *context);
    void *interrupt_context;
    bool was_interrupted;

    Stage stage;
    Request request;
    Diagnostic diagnostic;
    const char *failed_variable; /* whose error became the job's, among several */
    bool is_refused_by_host;
    Arena arena;

    VECTOR(Source *) sources;
    SourceReader *reader;  /* of the last source, until it ends */
    size_t recorded_bytes; /* of all the sources, for trials */
    InputSummary input;
    Table table;
    bool is_streaming;
    Stream stream;
    Study study;
    size_t selected_result;

    accord_remedy remedies[MAX_REMEDIES];
    size_t remedy_count;
    const Diagnostic *remedied; /* the error that `remedies` answer */

    Translator translator;
    Buffer out;
};

/* Ends a call of the API: reports an interruption as such, and returns the status of `job`. */
accord_status job_end_call(accord_job *job);

/* The reader of the current source, which is started if need be; NULL after a failure. */
SourceReader *job_open_reader(accord_job *job);

/* Starts the input of `job`, and gives in `sink` the way to push blocks of rows. */
bool job_open_row_sink(accord_job *job, RowSink *sink);

/* Says, before any row, that the cells of `column` cannot be read, so it may have no role. */
bool job_declare_unreadable(accord_job *job, size_t column);

/* Ends the current source of `job`, if there is one. If `is_truncated`, more of it exists than was
 * pushed, as in a trial. */
bool job_end_source(accord_job *job, bool is_truncated);

/* Fills `settings` for the variable called `name` in `job`, an accord_job. */
bool resolve_variable_settings(void *job, const char *name, Settings *settings,
                               Diagnostic *diagnostic);

/* Computes the results of `job`, whose sources have ended, or its plan. */
bool job_compute_results(accord_job *job);
bool job_compute_plan(accord_job *job);

/* Reads the weights in `text` for `dataset`. Returns false after recording `diagnostic`. */
bool load_weight_matrix(const Runtime *runtime, const char *text, Dataset *dataset,
                        Diagnostic *diagnostic);

/* The error of `job`, or else of its selected result; it may have no status. */
const Diagnostic *job_get_error(const accord_job *job);

/* The text of that error, after the names of its variable and group if there are several. */
const char *format_job_error(const accord_job *job, Translator *translator);

/* Fills job->remedies for that error, unless they are known. */
void job_find_remedies(accord_job *job);

/* Renders that error and its remedies as JSON. */
void render_error(accord_job *job, Translator *translator, Buffer *out);

#endif
