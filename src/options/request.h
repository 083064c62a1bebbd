/* A Request is a command and its options as the user gave them: a list of entries, each global or
 * in the scope of a --for. Settings are resolved from it, globally and for each variable.
 * A function that returns false has recorded a diagnostic. */
#ifndef ACCORD_OPTIONS_REQUEST_H
#define ACCORD_OPTIONS_REQUEST_H

#include "options/options.h"

typedef struct {
    const char *text;     /* the value of --for; NULL for the global scope */
    StringList variables; /* its items, which may hold wildcards */
} OptionScope;

typedef struct {
    OptionId id;
    const char *value; /* "" for a flag; a choice in its standard spelling */
    OptionScope scope;
    bool is_stored; /* it comes from a settings file, so a later one replaces it */
} OptionEntry;

typedef struct {
    Arena arena;
    VECTOR(OptionEntry) entries;
    OptionScope scope; /* of the next option */
    bool has_command;
    Settings settings; /* global; complete after request_validate */
} Request;

/* Gives a zeroed `request` its defaults. */
void request_init(Request *request);
void request_free(Request *request);

/* Chooses the command called `name`. */
bool request_set_command(Request *request, const char *name, Diagnostic *diagnostic);

/* Sets the option `id` to `value`, as accord_job_set describes. */
bool request_set_option(Request *request, OptionId id, const char *value, Diagnostic *diagnostic);

/* Marks every entry so far as coming from a settings file, and ends the scope of any --for. */
void request_mark_stored(Request *request);

/* The last value of the option `id` in the scope `scope_text` (NULL: global), or NULL. */
const char *request_get_option(const Request *request, OptionId id, const char *scope_text);

/* Checks the options against the command and one another, and completes the global settings. */
bool request_validate(Request *request, Diagnostic *diagnostic);

/* Fills `settings` for the variable called `name`, or with the global ones if `name` is NULL. */
bool request_resolve_settings(Request *request, const char *name, Settings *settings,
                              Diagnostic *diagnostic);

/* Decides the automatic analysis in `settings` if --for gives the variable `name` an option that
 * only some analyses take. */
void request_infer_analysis(const Request *request, const char *name, Settings *settings);

/* Refuses an option that --for gives to the variable `name` and that `analysis` does not take. */
bool request_check_variable(const Request *request, const char *name, accord_analysis analysis,
                            Diagnostic *diagnostic);

/* Whether `scope` lists the variable called `name`. */
bool scope_includes(const OptionScope *scope, const char *name);

#endif
