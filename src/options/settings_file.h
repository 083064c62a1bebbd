/* A settings file is a Request as versioned JSON: the command, the global options and the options
 * of each --for. It holds no data, no path and no option of presentation, so loading one cannot
 * make a host read or write another file. docs/settings.md describes the format. */
#ifndef ACCORD_OPTIONS_SETTINGS_FILE_H
#define ACCORD_OPTIONS_SETTINGS_FILE_H

#include "options/request.h"

/* Adds the options in the text `json` to `request`, and its command unless `request` has one.
 * Options that are set later replace these. Returns false after recording a `diagnostic`. */
bool load_settings_file(Request *request, Span json, Diagnostic *diagnostic);

/* Appends the settings file of `request` to `out`. */
void write_settings_file(const Request *request, Buffer *out);

#endif
