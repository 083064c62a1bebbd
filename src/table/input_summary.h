/* An InputSummary says how the input was read: every guess, so that the user can check it. It has
 * a SourceSummary for each file or sheet. */
#ifndef ACCORD_TABLE_INPUT_SUMMARY_H
#define ACCORD_TABLE_INPUT_SUMMARY_H

#include "base/diagnostic.h"
#include "options/settings.h"

typedef enum {
    ROLE_UNUSED,
    ROLE_RATER,    /* holds the ratings of the rater that its heading names */
    ROLE_CATEGORY, /* in a table, or in counts */
    ROLE_ID,
    ROLE_COUNT,
    ROLE_RATER_NAME,
    ROLE_VALUE,   /* holds ratings whose rater is named elsewhere */
    ROLE_SUMMARY, /* totals or means */
    ROLE_EMPTY,
    ROLE_VARIABLE,
    ROLE_REPLICATE,
    ROLE_GROUP,
    ROLE_CLUSTER,
    ROLE_TOTAL
} Role;

/* What identifies a rating. */
typedef enum {
    KEY_SUBJECT,
    KEY_RATER,
    KEY_VARIABLE,
    KEY_REPLICATE,
    KEY_GROUP,
    KEY_CLUSTER,
    KEY_COUNT
} KeyKind;

typedef struct {
    const char *name; /* NULL if it has none */
    size_t position;  /* from 1 */
    Role role;
    const char *keys[KEY_COUNT]; /* those that its heading gives its ratings, or NULL */
} Column;

enum { MAX_LISTED_MERGES = 8, MAX_LISTED_UNMATCHED = 20, MAX_PREVIEW_ROWS = 12 };

typedef struct {
    const char *name;  /* NULL if the job has one source */
    const char *sheet; /* NULL unless it is a sheet of a workbook */
    bool is_json;
    Layout layout;
    char separator; /* 0 unless it is delimited text */
    char decimal;   /* 0 where no number was parsed */
    bool has_header;
    Column *columns; /* those that are not empty */
    size_t column_count;
    StringList patterns; /* values of --pattern that fit the headings, likeliest first */
    uint64_t title_row_count, summary_row_count, note_row_count;
    uint64_t blank_cell_count; /* cells of a table that were taken for 0 */

    /* In a join, the subjects of other sources that this one lacks, and the first of them. */
    uint64_t unmatched_count;
    StringList unmatched;

    const char **preview; /* the first rows of data, each with a text per item of `columns` */
    uint64_t preview_lines[MAX_PREVIEW_ROWS];
    size_t preview_row_count;
} SourceSummary;

typedef struct {
    const char *spelling, *label;
} Merge;

/* Spellings that were read as another. */
typedef struct {
    Merge items[MAX_LISTED_MERGES];
    size_t count; /* may exceed those listed */
} MergeList;

typedef struct {
    Arena arena;
    VECTOR(SourceSummary) sources;
    MergeList merges;                /* of subjects, raters and other keys */
    Diagnostic warnings[CODE_COUNT]; /* by code, the first doubt that --accept let pass */
    uint64_t skipped_line_count;     /* by --skip-lines */
    uint64_t filtered_row_count;     /* by --where */
    uint64_t duplicate_count;        /* ratings dropped by --duplicates first or last */
} InputSummary;

/* Call it once `diagnostic` holds a doubt, with its remedies; the first argument of its message is
 * what was found. If `settings` accept its code, moves it to the warnings of `summary` and returns
 * true. Otherwise adds --accept as the last remedy and returns false. */
bool resolve_doubt(Diagnostic *diagnostic, const Settings *settings, InputSummary *summary);

void input_summary_free(InputSummary *summary);

#endif
