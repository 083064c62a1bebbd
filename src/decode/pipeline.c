#include "decode/pipeline.h"

#include <stdlib.h>

/* The first tasks of a wave serve the sink. */
enum { TASK_COLLECT, TASK_INDEX, SINK_TASK_COUNT };

/* Streaming batches go through both stages at once, so one wave fewer is in flight. */
static size_t count_waves(const Pipeline *pipeline) {
    return pipeline->plan->is_streaming ? WAVE_COUNT - 1 : WAVE_COUNT;
}

static void run_task(void *argument, size_t index) {
    Pipeline *pipeline = argument;
    const BatchSink *sink = &pipeline->sink;
    if (index >= SINK_TASK_COUNT) {
        pipeline->fill(pipeline->fill_context, index - SINK_TASK_COUNT,
                       &pipeline->waves[0]->tasks[index - SINK_TASK_COUNT]);
        return;
    }
    Wave *wave = pipeline->waves[index == TASK_INDEX ? 1 : count_waves(pipeline) - 1];
    for (size_t i = 0; wave && i < wave->batch_count; i++) {
        ColumnBatch *batch = &wave->tasks[i].decoder.batch;
        if (index == TASK_INDEX) {
            sink->index_batch(sink->context, batch);
        } else if (!sink->collect_batch(sink->context, batch)) {
            pipeline->has_failed = true;
            return;
        }
    }
}

/* The oldest wave, which the sink has finished, becomes the one to fill. */
Wave *pipeline_begin_wave(Pipeline *pipeline) {
    const size_t last = count_waves(pipeline) - 1;
    Wave *wave = pipeline->waves[last];
    for (size_t i = last; i > 0; i--)
        pipeline->waves[i] = pipeline->waves[i - 1];
    pipeline->waves[0] = wave ? wave : calloc(1, sizeof *wave);
    if (!pipeline->waves[0])
        pipeline->has_failed = !set_memory_error(pipeline->diagnostic);
    return pipeline->has_failed ? NULL : pipeline->waves[0];
}

bool pipeline_run_wave(Pipeline *pipeline, size_t task_count, bool is_parallel,
                       void (*fill)(void *context, size_t index, ParseTask *task), void *context) {
    const Runtime *runtime = pipeline->plan->runtime;
    pipeline->sink.update_plan(pipeline->sink.context);
    pipeline->fill = fill;
    pipeline->fill_context = context;
    run_tasks(is_parallel ? runtime : NULL, run_task, pipeline, SINK_TASK_COUNT + task_count);
    Wave *collected = pipeline->waves[count_waves(pipeline) - 1];
    if (collected)
        collected->batch_count = 0;
    if (!pipeline->has_failed && is_interrupted(runtime))
        pipeline->has_failed = !set_memory_error(pipeline->diagnostic);
    return !pipeline->has_failed;
}

bool pipeline_flush(Pipeline *pipeline) {
    for (size_t i = 1; i < count_waves(pipeline); i++)
        if (!pipeline_begin_wave(pipeline) || !pipeline_run_wave(pipeline, 0, false, NULL, NULL))
            return false;
    return true;
}

typedef struct {
    const BatchPlan *plan;
    ChunkProducer produce;
    void *producer;
    size_t first_chunk;
} ChunkWave;

static bool consume_block(void *decoder, const RowBlock *block) {
    return decoder_add_block(decoder, block);
}

static void decode_chunk(void *context, size_t index, ParseTask *task) {
    const ChunkWave *wave = context;
    Decoder *decoder = &task->decoder;
    if (decoder_begin_batch(decoder, wave->plan) &&
        !wave->produce(wave->producer, wave->first_chunk + index,
                       (BlockConsumer){decoder, consume_block}))
        set_memory_error(&decoder->batch.error);
    decoder_end_batch(decoder);
}

bool pipeline_add_chunks(Pipeline *pipeline, ChunkProducer produce, void *producer,
                         size_t chunk_count) {
    enum { MIN_PARALLEL_CHUNKS = 4 };
    for (size_t first = 0; first < chunk_count; first += WAVE_TASK_COUNT) {
        size_t count =
            chunk_count - first < WAVE_TASK_COUNT ? chunk_count - first : WAVE_TASK_COUNT;
        ChunkWave context = {pipeline->plan, produce, producer, first};
        Wave *wave = pipeline_begin_wave(pipeline);
        if (!wave || !pipeline_run_wave(pipeline, count, chunk_count >= MIN_PARALLEL_CHUNKS,
                                        decode_chunk, &context))
            return false;
        wave->batch_count = count;
    }
    return true;
}

void pipeline_free(Pipeline *pipeline) {
    for (size_t i = 0; i < WAVE_COUNT; i++) {
        for (size_t task = 0; pipeline->waves[i] && task < WAVE_TASK_COUNT; task++) {
            decoder_free(&pipeline->waves[i]->tasks[task].decoder);
            scanner_free(&pipeline->waves[i]->tasks[task].scanner);
        }
        free(pipeline->waves[i]);
        pipeline->waves[i] = NULL;
    }
}
