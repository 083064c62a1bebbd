/* The state of one task's Decoder: the batch that it fills, and its scratch memory. */
#ifndef ACCORD_DECODE_STATE_H
#define ACCORD_DECODE_STATE_H

#include "table/column_batch.h"

typedef struct {
    const BatchPlan *plan;
    ColumnBatch batch;
    struct LabelCache *label_cache;
    bool is_label_cache_valid;
    LabelNormalizer normalizer;
    Buffer text_scratch;
    DoubleVector number_scratch;
    Uint64Vector word_scratch;
    Uint32Vector index_scratch;
} Decoder;

#endif
