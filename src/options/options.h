/* The option table, which drives parsing, the help, the manual, settings files and the page's form.
 * Each Option names the parser of its value and the offset of its field in Settings. */
#ifndef ACCORD_OPTIONS_OPTIONS_H
#define ACCORD_OPTIONS_OPTIONS_H

#include "base/diagnostic.h"
#include "options/settings.h"

/* The options of a group are consecutive. */
typedef enum {
    OPTION_ANALYSIS,
    OPTION_WEIGHTS,
    OPTION_MATRIX,
    OPTION_COEFFICIENT,
    OPTION_MODEL,
    OPTION_UNIT,
    OPTION_DESIGN,
    OPTION_RATIO,
    OPTION_ACCEPTABLE,
    OPTION_PAIRING,
    OPTION_REGRESSION,
    OPTION_ERROR_RATIO,
    OPTION_REFERENCE,
    OPTION_POOL,
    OPTION_LEVEL,
    OPTION_INTERVAL,
    OPTION_FOR,
    OPTION_COLUMNS,
    OPTION_ID,
    OPTION_RATER,
    OPTION_VALUE,
    OPTION_VARIABLE,
    OPTION_PATTERN,
    OPTION_REPLICATE,
    OPTION_CLUSTER,
    OPTION_BY,
    OPTION_COUNT,
    OPTION_WHERE,
    OPTION_KEEP,
    OPTION_LAYOUT,
    OPTION_CATEGORIES,
    OPTION_MISSING,
    OPTION_RECODE,
    OPTION_BLANK,
    OPTION_MULTI_LABEL,
    OPTION_DUPLICATES,
    OPTION_COMPLETE_ONLY,
    OPTION_TRANSPOSE,
    OPTION_HEADER,
    OPTION_SEPARATOR,
    OPTION_DECIMAL,
    OPTION_ENCODING,
    OPTION_SHEET,
    OPTION_HIDDEN,
    OPTION_SKIP_LINES,
    OPTION_ACCEPT,
    OPTION_EXPECT,
    OPTION_WIDTH,
    OPTION_SUBJECTS,
    OPTION_RATERS,
    OPTION_PREVALENCE,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_PLOT,
    OPTION_DISAGREEMENTS,
    OPTION_FAIL_UNDER,
    OPTION_SETTINGS,
    OPTION_SAVE_SETTINGS,
    OPTION_DETAILS,
    OPTION_STEPS,
    OPTION_LANG,
    OPTION_THREADS,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_FIGURE_WIDTH,
    OPTION_SHEET_NAME,
    OPTION_TOTAL
} OptionId;

typedef enum {
    GROUP_ANALYSIS,
    GROUP_ROLES,
    GROUP_READING,
    GROUP_PLAN,
    GROUP_OUTPUT,
    GROUP_COUNT
} OptionGroup;

typedef enum {
    PER_VARIABLE = 1, /* --for limits it to some variables */
    REPEATABLE = 2,   /* each use adds to the others */
    CUMULATIVE = 4,   /* a list that remedies and --for add to */
    ANY_TIME = 8,     /* it may be set after the input */
    HOST_ONLY = 16,   /* hosts set it; it is no command-line flag */
    PATH_VALUE = 32,  /* its value need not be UTF-8 */
} OptionFlag;

typedef struct OptionValue OptionValue;

typedef struct {
    const char *name;
    const char *argument; /* NULL for a flag */
    OptionGroup group;
    unsigned commands;        /* a bit per Command that takes it */
    const char *label, *help; /* messages; the label is for forms */
    /* Stores a value in Settings, at `offset` if it fills one field. NULL if only hosts read it. */
    bool (*parse)(const OptionValue *value);
    size_t offset;
    unsigned flags; /* of OptionFlag */
    /* Values, ending with NULL, and their labels. The first is the default. */
    const char *const *choices, *const *choice_labels;
    const char *const *aliases; /* another spelling and its choice, alternating, then NULL */
} Option;

extern const Option options[OPTION_TOTAL];

/* By Command, then NULL. */
extern const char *const command_names[COMMAND_COUNT + 1];

/* The characters behind the choices of --separator and of --decimal. */
extern const char separator_characters[], decimal_characters[];

/* The option called `name`, or OPTION_TOTAL. */
OptionId find_option(Span name);

/* The index of `value` among `choices`, which end with NULL, or -1. */
int find_choice(const char *const *choices, Span value);

/* The index of `character` among the `characters` of an option's choices; 0 if it is absent. */
size_t find_character_choice(const char *characters, char character);

#endif
