/* A Stream takes an input with a row per subject straight to the tallies, in bounded memory.
 *
 * While the subjects are few it also retains their identifiers and their categories, for the list
 * of disagreements. A function that returns false has recorded the study's diagnostic. */
#ifndef ACCORD_ANALYSIS_STREAM_H
#define ACCORD_ANALYSIS_STREAM_H

#include "analysis/study.h"
#include "table/repeat_check.h"

/* In the RepeatCheck, a position is the index of a row whose key is retained, or else this bit and
 * its line. */
#define LINE_POSITION 0x80000000U

typedef struct {
    AnalysisSpec spec;
    Dataset *dataset;
    Uint16Vector retained; /* by row and field: a category, or NO_CATEGORY */
} StreamedVariable;

typedef struct {
    Study *study;
    const BatchPlan *plan;
    StreamedVariable *variables; /* by group of the plan */
    uint64_t subject_count;
    bool is_retaining;
    Uint64Vector weight_scratch;

    /* stream_index_batch alone writes these. */
    char padding[64]; /* keeps two threads off one cache line */
    RepeatCheck repeats;
    SpanList subject_keys; /* of the first rows */
    LineMap lines;
    uint64_t row_count;
    bool has_index_failed;
} Stream;

/* Starts a zeroed `stream` for the source that `plan` describes. A table of counts is read now. */
bool stream_start(Stream *stream, Study *study, const BatchPlan *plan);

/* Each batch goes through both of these, which may run at the same time. */
void stream_index_batch(Stream *stream, const ColumnBatch *batch);
bool stream_add_batch(Stream *stream, ColumnBatch *batch);

/* Whether the decoder should still give `stream` the identifiers themselves. */
bool stream_needs_subject_keys(const Stream *stream);

/* After the last batch: refuses a repeated identifier, and adds the results to the study. */
bool stream_finish(Stream *stream);

void stream_free(Stream *stream);

#endif
