/* A report: a flat list of items, already in the user's language. Builders say what it holds and
 * renderers only lay it out. No text in it is markup, apart from formulas, so a renderer escapes
 * everything. */
#ifndef ACCORD_REPORT_REPORT_H
#define ACCORD_REPORT_REPORT_H

#include "i18n/lists.h"
#include "i18n/number_format.h"
#include "report/figure.h"

typedef enum {
    SECTION_ANSWER,
    SECTION_MEANING,
    SECTION_RESULTS,
    SECTION_INPUT,
    SECTION_FIGURES,
    SECTION_PAPER,
    SECTION_DETAILS,
    SECTION_STEPS
} Section;

typedef enum {
    ITEM_ANSWER, /* opens its section */
    ITEM_INTERVAL,
    ITEM_SECTION,
    ITEM_HEADING,
    ITEM_PARAGRAPH,
    ITEM_WARNING,
    ITEM_LIST_ITEM,
    ITEM_QUOTE,
    ITEM_TABLE,
    ITEM_FIGURE,
    ITEM_STEP
} ItemKind;

typedef enum { CELL_TEXT, CELL_NUMBER, CELL_INTERVAL } CellKind;

typedef struct {
    CellKind kind;
    const char *text;
    double value, upper;  /* unrounded; `value` is an interval's lower limit */
    const Result *target; /* in a row's first cell, the result of a study that the row describes */
    const char *abbreviation; /* of a heading, for a terminal that lacks the width; or NULL */
} Cell;

enum { MAX_TABLE_COLUMNS = 10 };

typedef struct {
    ItemKind kind;
    Section section;
    const char *text; /* or a title, or a caption */
    const char *code; /* the stable identifier of a note; NULL for any other item */
    const char *value, *verdict;
    /* In a formula, [a|b] is a fraction and _word a subscript. */
    const char *formula;
    size_t first_cell, row_count, column_count; /* row 0 holds the headings */
    size_t lead_row;                            /* 0 for none */
    size_t label_column_count; /* the first columns, which name a row; 0 stands for 1 */
    /* The first columns, which a terminal may print above their rows to save width. */
    size_t folded_column_count;
    bool has_subheadings; /* HTML shows the last of those as a row above each run of its values */
    const Figure *figure;
} Item;

typedef struct {
    const char *message; /* untranslated, so the same for all caveats of a kind */
    const char *text;
} Caveat;

typedef struct {
    Translator *translator;
    const Result *result;     /* NULL in the summary of a study */
    const StudyResult *study; /* in that summary, and in the reports that follow it; else NULL */
    const Settings *settings;
    Section section;
    VECTOR(Item) items;
    VECTOR(Cell) cells;
    VECTOR(Caveat) caveats;      /* sentences for the end of the paper's Results */
    const char *interval_advice; /* closes the answer; NULL for none */
    Item fallback_item;          /* stands for the last item once an allocation has failed */
} Report;

/* Fills `report` from `result`, which has no error. Returns false if memory runs out. Call
 * report_free either way. */
bool build_report(Report *report, Translator *translator, const Result *result);
/* As build_report, for the summary of `study`. */
bool build_study_report(Report *report, Translator *translator, const StudyResult *study);
/* Whether the report of `study` opens with a summary. One unnamed result has nothing to summarize.
 */
static inline bool has_summary(const StudyResult *study) {
    const Result *first = study->results;
    return study->is_multiple &&
           (study->result_count != 1 || first->variable || first->group || first->error.status);
}

/* build_study_report if `study` has a summary, else build_report on its result. */
static inline bool build_main_report(Report *report, Translator *translator,
                                     const StudyResult *study) {
    return has_summary(study) ? build_study_report(report, translator, study)
                              : build_report(report, translator, study->results);
}

/* Whether an allocation failed while `report` was built or rendered. */
bool has_report_failed(const Report *report);
void report_free(Report *report);

/* Calls visit(report, context) on the report of `result`, a member of `study`, which leaves out
 * what the study's summary says. Its texts are freed afterwards. Does nothing if `result` has an
 * error. A failed allocation is recorded in the arena of `translator`. */
typedef void (*ReportVisitor)(const Report *report, void *context);
void visit_report(Translator *translator, const StudyResult *study, const Result *result,
                  ReportVisitor visit, void *context);
/* Calls visit_report on every result of `summary`'s study, the pooled one last. Does nothing if
 * `summary` is the report of one result. */
void visit_reports(const Report *summary, ReportVisitor visit, void *context);

/* Whether `report` follows the summary of a study. */
static inline bool is_member_report(const Report *report) {
    return report->study && report->result;
}

/* The cell of `table` at `row` and `column`, both from 0. */
static inline const Cell *get_table_cell(const Report *report, const Item *table, size_t row,
                                         size_t column) {
    return report->cells.items + table->first_cell + row * table->column_count + column;
}

/* For builders. The functions take translated texts; the macros take FORMAT_MESSAGE's arguments. */

#define ADD_PARAGRAPH(report, ...)                                                                 \
    report_add_item(report, ITEM_PARAGRAPH, FORMAT_MESSAGE((report)->translator, __VA_ARGS__))
#define ADD_LIST_ITEM(report, ...)                                                                 \
    report_add_item(report, ITEM_LIST_ITEM, FORMAT_MESSAGE((report)->translator, __VA_ARGS__))
/* A note is a caution about the result: a paragraph that JSON also lists, under a snake_case
 * `code` that docs/output.md explains. A warning is a highlighted note. */
#define ADD_NOTE(report, code, ...)                                                                \
    report_add_note(report, ITEM_PARAGRAPH, code, FORMAT_MESSAGE((report)->translator, __VA_ARGS__))
#define ADD_WARNING(report, code, ...)                                                             \
    report_add_note(report, ITEM_WARNING, code, FORMAT_MESSAGE((report)->translator, __VA_ARGS__))
/* The sentence that a paper needs for a note that bears on its claim. Call it before
 * add_paper_section, which appends it to the Results. A study's Results have it too. */
#define ADD_CAVEAT(report, ...)                                                                    \
    report_add_caveat(report, (const char * [MAX_MESSAGE_ARGUMENTS + 1]){__VA_ARGS__})
/* The headings end at the first NULL; a row's cells past them are dropped. */
#define BEGIN_TABLE(report, title, ...)                                                            \
    report_begin_table(report, title, (const char * [MAX_TABLE_COLUMNS + 1]){__VA_ARGS__})
#define ADD_ROW(report, ...) report_add_row(report, (Cell[MAX_TABLE_COLUMNS]){__VA_ARGS__})

/* Returns the new item, which is valid until the next one is added. */
Item *report_add_item(Report *report, ItemKind kind, const char *text);
void report_add_note(Report *report, ItemKind kind, const char *code, const char *text);
void report_add_caveat(Report *report, const char *const *message_and_arguments);
/* The first item of a report. `verdict` may be NULL. */
void report_add_answer(Report *report, const char *title, const char *value, const char *verdict);
void report_begin_section(Report *report, Section section);
/* `headings` ends with NULL. The rows must follow before any other item, with a cell per heading.
 * Returns the table, as report_add_item does. */
Item *report_begin_table(Report *report, const char *title, const char *const *headings);
void report_add_row(Report *report, const Cell *cells);
/* Gives the heading at `column` of the last table its `abbreviation`. */
void report_abbreviate_heading(Report *report, size_t column, const char *abbreviation);
/* If `is_lead`, marks the last row as the one that the answer comes from. */
void report_mark_lead_row(Report *report, bool is_lead);
/* A table of named statistics, and a row of it. */
void report_begin_statistics_table(Report *report, const char *title);
void report_add_statistic(Report *report, const char *name, double value, Format format);
/* The first `figure` in SECTION_FIGURES is the main one. */
void report_add_figure(Report *report, const char *caption, Figure figure);
/* A numbered step: `text` says what `formula` computes. */
void report_add_step(Report *report, const char *text, const char *formula);

/* Cells of a table. Those of numbers keep them unrounded, beside their text in `format`. */
Cell make_text_cell(const char *text);
Cell make_number_cell(Translator *translator, double value, Format format);
Cell make_interval_cell(Translator *translator, double lower, double upper, Format format);

#endif
