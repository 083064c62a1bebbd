/* The Decoder turns blocks of cells into a ColumnBatch, under a BatchPlan. It serves every row of
 * every format, sampled or not. */
#ifndef ACCORD_DECODE_DECODER_H
#define ACCORD_DECODE_DECODER_H

#include "decode/state.h"

/* Starts a new batch of `plan` in `decoder`, which is zeroed or has been used before. Returns false
 * after recording a lack of memory in the batch. */
bool decoder_begin_batch(Decoder *decoder, const BatchPlan *plan);

/* Adds the rows of `block` to the batch, but for those that are blank, filtered out or deferred.
 * Returns false after recording the batch's error; the rows before it are kept. */
bool decoder_add_block(Decoder *decoder, const RowBlock *block);

/* Completes the batch: its totals, and the labels of each group. */
void decoder_end_batch(Decoder *decoder);

void decoder_free(Decoder *decoder);

#endif
