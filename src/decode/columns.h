/* The steps of the Decoder for each type of column. Each appends the rows of `block` to the batch,
 * and returns how many it read before an error, which it records in `error`. */
#ifndef ACCORD_DECODE_COLUMNS_H
#define ACCORD_DECODE_COLUMNS_H

#include "decode/state.h"

/* The fields of `group`, into `values`, whose own `error` they use. */
size_t decode_labels(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                     ValueColumns *values);
size_t decode_numbers(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                      ValueColumns *values);
size_t decode_counts(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                     ValueColumns *values);
size_t decode_texts(Decoder *decoder, const RowBlock *block, const FieldGroup *group,
                    ValueColumns *values);

size_t decode_row_weights(Decoder *decoder, const RowBlock *block, Diagnostic *error);
/* The columns of the key of this `kind`. */
size_t decode_keys(Decoder *decoder, const RowBlock *block, KeyKind kind, Diagnostic *error);
/* The identifiers of a streaming input, as subject_hashes. */
size_t decode_subject_hashes(Decoder *decoder, const RowBlock *block, Diagnostic *error);
size_t decode_kept_texts(Decoder *decoder, const RowBlock *block, Diagnostic *error);

/* Fills the batch's totals, and the own_labels of its groups. Returns false if memory runs out. */
bool summarize_batch(Decoder *decoder);

#endif
