/* Settings are the parsed values of the options. A job has global Settings, and each variable that
 * --for names has its own copy. A text that was not given is NULL, and such a list is empty. */
#ifndef ACCORD_OPTIONS_SETTINGS_H
#define ACCORD_OPTIONS_SETTINGS_H

#include "accord.h"
#include "base/text.h"

typedef enum {
    COMMAND_KAPPA = ACCORD_KAPPA,
    COMMAND_ICC = ACCORD_ICC,
    COMMAND_COMPARE = ACCORD_COMPARE,
    COMMAND_PLAN_KAPPA,
    COMMAND_PLAN_ICC,
    COMMAND_PLAN_COMPARE,
    COMMAND_STUDY,
    COMMAND_COUNT
} Command;

typedef enum { ENGLISH, FRENCH, SPANISH, LANGUAGE_COUNT } Language;
typedef enum { LAYOUT_AUTO, LAYOUT_TABLE, LAYOUT_WIDE, LAYOUT_LONG, LAYOUT_COUNTS } Layout;
typedef enum { HEADER_AUTO, HEADER_YES, HEADER_NO } HeaderChoice;
typedef enum { DESIGN_INTER, DESIGN_INTRA, DESIGN_RETEST } Design;
typedef enum { PAIRING_LINKED, PAIRING_EXCHANGEABLE } Pairing;
typedef enum { REGRESSION_NONE, REGRESSION_PASSING_BABLOK, REGRESSION_DEMING } Regression;
typedef enum {
    INTERVAL_AUTO,
    INTERVAL_CLASSICAL,
    INTERVAL_CALIBRATED,
    INTERVAL_BOTH
} IntervalChoice;
typedef enum {
    DUPLICATES_REFUSE,
    DUPLICATES_FIRST,
    DUPLICATES_LAST,
    DUPLICATES_REPLICATE
} DuplicatePolicy;

/* One --where: `column` must hold one of `values`, or none of them if `is_negated`. */
typedef struct Condition {
    const char *column;
    StringList values;
    bool is_negated;
    const struct Condition *next;
} Condition;

typedef struct {
    Command command;
    bool planning;
    accord_analysis analysis;
    bool is_analysis_automatic; /* in a study, the values decide `analysis` */
    double level;

    /* Presentation. */
    Language language;
    bool steps, details;
    IntervalChoice interval;
    Design design;
    uint64_t figure_width; /* CSS pixels available to a figure; 0 for the default layout */

    /* Categories. */
    accord_weights weights;
    const char *matrix;
    accord_coefficient coefficient; /* ACCORD_COEFFICIENTS when the data decide */

    /* Measurements. */
    accord_form model;     /* one of the three single forms */
    bool has_fixed_raters; /* model 3a, for which `model` is ACCORD_ICC2 */
    bool is_model_given;
    bool average, ratio;
    double acceptable; /* NaN when not given, as are `fail_under`, `expect` and `width` */
    Pairing pairing;
    Regression regression;
    double error_ratio;

    /* Studies. */
    bool pool;
    StringList reference, keep;
    const char *disagreements;
    double fail_under;

    /* Roles. `rater` may be "none". */
    StringList columns, id, value;
    const char *count, *rater, *variable, *pattern, *replicate, *cluster, *by;
    const Condition *where;

    /* Reading. */
    Layout layout;
    HeaderChoice header;
    StringList categories, missing, accept;
    StringList recode; /* old and new labels, alternating */
    const char *blank, *multi_label;
    DuplicatePolicy duplicates;
    const uint64_t *skipped_lines; /* the first and last line of each range, alternating */
    size_t skipped_range_count;
    const char *encoding;
    bool complete_only, transpose;
    char separator, decimal; /* 0 when the data decide */

    /* Plans. */
    double expect, width;
    uint64_t raters, subjects;
    const double *prevalence;
    size_t prevalence_count;
} Settings;

/* Whether --skip-lines in `settings` covers `line`. */
static inline bool is_line_skipped(const Settings *settings, uint64_t line) {
    for (size_t i = 0; i < settings->skipped_range_count; i++)
        if (line >= settings->skipped_lines[2 * i] && line <= settings->skipped_lines[2 * i + 1])
            return true;
    return false;
}

#endif
