/* A Pipeline decodes the input in waves. A wave is up to WAVE_TASK_COUNT batches, which the host's
 * threads fill at once, while two more tasks take the batches of earlier waves, in source order,
 * through the two stages of a BatchSink. */
#ifndef ACCORD_DECODE_PIPELINE_H
#define ACCORD_DECODE_PIPELINE_H

#include "csv/scanner.h"
#include "decode/decoder.h"

enum { WAVE_TASK_COUNT = 16, WAVE_BYTES = 1 << 20, WAVE_COUNT = 3 };

typedef struct {
    void *context;
    /* Updates what a BatchPlan lets change between waves. */
    void (*update_plan)(void *context);
    /* Works on the subjects of a batch, and records any error in the batch. */
    void (*index_batch)(void *context, ColumnBatch *batch);
    /* Takes a batch, its error included. Returns false if the job must stop. Unless the plan is
     * streaming, index_batch is done with the batch by then. */
    bool (*collect_batch)(void *context, ColumnBatch *batch);
} BatchSink;

typedef struct {
    Decoder decoder;
    Scanner scanner;
    size_t start, end; /* of its text */
    char padding[64];  /* keeps two threads off one cache line */
} ParseTask;

typedef struct {
    ParseTask tasks[WAVE_TASK_COUNT];
    size_t batch_count; /* those that still wait for the sink */
} Wave;

/* Set the first three members, and zero the rest. A function that returns false has stopped for
 * good: the sink has an error, or `diagnostic` does. */
typedef struct {
    const BatchPlan *plan;
    BatchSink sink;
    Diagnostic *diagnostic;

    Wave *waves[WAVE_COUNT]; /* the one being filled, then those before it */
    bool has_failed;
    void (*fill)(void *context, size_t index, ParseTask *task);
    void *fill_context;
} Pipeline;

/* The next wave, whose tasks the caller may prepare; NULL if memory runs out. */
Wave *pipeline_begin_wave(Pipeline *pipeline);

/* Fills `task_count` tasks of that wave by fill(context, index, task), on threads if `is_parallel`.
 * The caller then sets the wave's batch_count. */
bool pipeline_run_wave(Pipeline *pipeline, size_t task_count, bool is_parallel,
                       void (*fill)(void *context, size_t index, ParseTask *task), void *context);

/* Decodes the `chunk_count` chunks of `producer`. */
bool pipeline_add_chunks(Pipeline *pipeline, ChunkProducer produce, void *producer,
                         size_t chunk_count);

/* Decodes the whole rows of `text`, which lies in a Buffer and ends with a line end. *line is that
 * of its first row, and receives that of the next; *consumed receives the length decoded. */
bool pipeline_add_text(Pipeline *pipeline, Span text, uint64_t *line, size_t *consumed);

/* Hands the sink every batch that still waits. */
bool pipeline_flush(Pipeline *pipeline);

void pipeline_free(Pipeline *pipeline);

#endif
