/* The outputs of a job. Each function appends to `out`; the caller then checks `out` and the
 * arena of `translator` for a failed allocation. */
#ifndef ACCORD_RENDER_RENDER_H
#define ACCORD_RENDER_RENDER_H

#include "analysis/result.h"
#include "i18n/translator.h"

/* Renders `study` as `format`: text, markdown, csv, html, fragment, svg or json. Unless
 * study->is_multiple, that is the report of its first result. Returns false for another format. */
bool render_study(const StudyResult *study, const char *format, Translator *translator,
                  Buffer *out);
/* Whether `format` shows the statistics that Method.add_details computes for `study`. */
bool needs_details(const StudyResult *study, const char *format);

/* Renders as JSON how `input` was read, for a form. Either argument may be zeroed, and the results
 * of `study` may have an error or no dataset. */
void render_preview(const InputSummary *input, const StudyResult *study, Buffer *out);
/* Render the table of options, as JSON for a form and as the command's help. */
void render_options(Translator *translator, Buffer *out);
void render_help(Translator *translator, Buffer *out);

#endif
