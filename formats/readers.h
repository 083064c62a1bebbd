/* One reader per format. Each pushes rows through `row`, and records any error in the job. */
#ifndef ACCORD_FORMATS_READERS_H
#define ACCORD_FORMATS_READERS_H

#include "formats/archive.h"
#include "formats/row.h"

#define XLSX_ROOT_RELATIONSHIPS "_rels/.rels"
#define ODS_CONTENT_PART "content.xml"

void xlsx_read(const Archive *archive, RowBuffer *row);
void ods_read(const Archive *archive, RowBuffer *row);

typedef enum { DATASET_SPSS, DATASET_STATA } DatasetKind;

/* Reads `stream` as a data set of this `kind`. */
void dataset_read(DatasetKind kind, SourceStream *stream, RowBuffer *row);

#endif
