/* Turns the roles that the sniffer found into its outputs, in the arena of the InputSummary. */
#ifndef ACCORD_SNIFF_SCHEMA_BUILDER_H
#define ACCORD_SNIFF_SCHEMA_BUILDER_H

#include "sniff/sniffer.h"

/* Completes sniffer->schema, for any layout but a table: fields, types, formats and widths. */
bool build_schema(Sniffer *sniffer);

/* Fills sniffer->summary with what is known, which after a refusal lets a form show the source. */
void write_source_summary(Sniffer *sniffer);

#endif
