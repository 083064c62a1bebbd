/* A Diagnostic says why an input or a request is refused: a code, a source location, a message
 * with its arguments, and remedies. It stays untranslated until a host asks for its text.
 *
 * A message is English text that the catalogue translates. In it {1} to {9} stand for arguments,
 * and {--option} or {--option value} for an option, which a form shows by its label.
 *
 * A Remedy is a set of changes to the options that may settle the diagnostic. The job tries each
 * on the first rows, and offers those that work. */
#ifndef ACCORD_BASE_DIAGNOSTIC_H
#define ACCORD_BASE_DIAGNOSTIC_H

#include "accord.h"
#include "base/arena.h"
#include "base/diagnostic_codes.h"

/* These mark a message for the catalogue; a context tells two uses of one English word apart. */
#define N_(message) message
#define C_(context, message) context "\004" message

#define DECLARE_CODE(enumerator, identifier) CODE_##enumerator,
typedef enum { ERROR_CODES(DECLARE_CODE) DOUBT_CODES(DECLARE_CODE) CODE_COUNT } DiagnosticCode;

typedef struct {
    uint64_t line; /* from 1; 0 for no location */
    size_t column; /* from 1; 0 for a whole line */
} SourceLocation;

#define NO_LOCATION ((SourceLocation){0, 0})

enum { MAX_DIAGNOSTIC_ARGUMENTS = 5, MAX_REMEDY_CHANGES = 8 };

/* `option` is a name without dashes, or "command". `value` is "" for a flag and NULL to remove the
 * option. The value of "missing", "recode", "accept" or "skip-lines" is added to the user's. */
typedef struct {
    const char *option, *value;
} OptionChange;

typedef struct Remedy {
    OptionChange changes[MAX_REMEDY_CHANGES];
    size_t change_count;
    struct Remedy *next; /* less likely */
} Remedy;

/* A zeroed Diagnostic holds no error. */
typedef struct {
    accord_status status;
    DiagnosticCode code;
    const char *source; /* its name, if the job has several */
    SourceLocation location;
    const char *message;
    const char *arguments[MAX_DIAGNOSTIC_ARGUMENTS];
    const char *option; /* if not NULL, the one that {1} stands for */
    Remedy *remedies;
    Arena arena; /* owns the arguments and the remedies */
} Diagnostic;

/* SET_INPUT_ERROR(diagnostic, code, location, message, arguments...) copies the arguments, whole.
 * It keeps an earlier error, and evaluates to false. */
#define SET_INPUT_ERROR(diagnostic, code, location, ...)                                           \
    (set_diagnostic(diagnostic, code, location,                                                    \
                    (const char * [MAX_DIAGNOSTIC_ARGUMENTS + 1]){__VA_ARGS__}),                   \
     false)

/* ADD_REMEDY(diagnostic, {"id", name}, {"columns", list}) copies the changes as the next remedy. */
#define ADD_REMEDY(diagnostic, ...)                                                                \
    add_remedy(diagnostic, (const OptionChange[]){__VA_ARGS__},                                    \
               sizeof((const OptionChange[]){__VA_ARGS__}) / sizeof(OptionChange))

/* A user's text, shortened, and a count, as arguments. */
#define TEXT_ARGUMENT(span) truncate_text(span_trim(span), 60).text
#define COUNT_ARGUMENT(count) format_count(count).text

#define NO_MEMORY_MESSAGE                                                                          \
    N_("There is not enough memory. Close other programs, or analyse fewer columns at a time.")

/* The implementations of the macros above. */
void set_diagnostic(Diagnostic *diagnostic, DiagnosticCode code, SourceLocation location,
                    const char *const *message_and_arguments);
void add_remedy(Diagnostic *diagnostic, const OptionChange *changes, size_t change_count);

/* Frees `diagnostic`, which then holds no error. */
void clear_diagnostic(Diagnostic *diagnostic);

/* Records a lack of memory in `diagnostic`, unless it holds an error. Returns false. */
static inline bool set_memory_error(Diagnostic *diagnostic) {
    if (!diagnostic->status) {
        diagnostic->status = ACCORD_NO_MEMORY;
        diagnostic->code = CODE_OUT_OF_MEMORY;
        diagnostic->message = NO_MEMORY_MESSAGE;
    }
    return false;
}

/* Gives `target` the error of `source`, unless it holds one, and clears `source`. */
void move_diagnostic(Diagnostic *target, Diagnostic *source);

/* The public identifier of `code`, and the code of `identifier` (CODE_COUNT if there is none). */
const char *get_code_identifier(DiagnosticCode code);
DiagnosticCode find_code(const char *identifier);

/* Whether --accept may list `code`. */
bool is_doubt_code(DiagnosticCode code);

/* Adds to `diagnostic` the remedy that lists `item` in `option`. Returns false. */
bool add_list_remedy(Diagnostic *diagnostic, const char *option, Span item);

/* Appends `item` to `list`, the value of a list option, quoted if need be. */
void append_list_item(Buffer *list, Span item);

#endif
