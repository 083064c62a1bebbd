/* What a report says of each file or sheet of the input. */
#ifndef ACCORD_REPORT_SOURCES_H
#define ACCORD_REPORT_SOURCES_H

#include "report/report.h"
#include "report/text_groups.h"

/* The name of `source`, or of its sheet. */
const char *format_source_name(Translator *translator, const SourceSummary *source);
/* Sentences on the layout of `source`, and on the roles of its columns; the latter may be "". */
const char *format_source_layout(Report *report, const SourceSummary *source);
const char *format_source_columns(Report *report, const SourceSummary *source);
/* Adds a list item for each distinct text that `format` gives for the sources of `input`. */
void describe_sources(Report *report, const InputSummary *input,
                      const char *(*format)(Report *, const SourceSummary *));
/* Adds a list item for each of `texts`, which it frees. An item names its labels, unless it applies
 * to all `label_count` of them. */
void add_text_groups(Report *report, TextGroups *texts, size_t label_count);
/* The counts of skipped rows and blank cells, summed over the sources of `input`. */
SourceSummary sum_source_counts(const InputSummary *input);

#endif
