/* Runs ReadStat over a stream. The workarounds for ReadStat 1.1.8's handling of files are here. */
#ifndef ACCORD_FORMATS_DATASET_PARSER_H
#define ACCORD_FORMATS_DATASET_PARSER_H

#include "formats/readers.h"

#include <readstat.h>

typedef struct {
    DatasetKind kind;
    SourceStream *stream;
    bool has_closing_tags; /* Stata 13 and later */
    bool reads_exact_rows; /* SPSS without compression: ReadStat does not read ahead */
    bool is_truncated;     /* the file ended inside something that ReadStat asked for */
} DatasetFile;

/* Records in `file` what its `metadata` says. Each pass calls it from its metadata handler. */
void dataset_inspect_metadata(DatasetFile *file, readstat_metadata_t *metadata);

/* Parses `file` from its start, calling `handlers` with `context`. Returns false on failure. */
bool dataset_run_pass(DatasetFile *file, readstat_callbacks_t handlers, void *context);

#endif
