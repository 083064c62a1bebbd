/* Accord: how well raters agree.
 *
 * There are two ways in.
 *
 *   Tallies. Add ratings or measurements to a tally, then ask for a struct of results:
 *       accord_ratings_new, accord_ratings_add, accord_kappa, accord_ratings_free.
 *
 *   Jobs. Push the bytes or rows of a user's file, then ask for a report:
 *       accord_job_new, accord_job_push_text, accord_job_finish, accord_job_render.
 *
 * The library opens no file, starts no thread, reads no locale and keeps no global state. Use an
 * object from one thread at a time. A statistic that is undefined is NaN, with a reason beside it.
 * Every *_new returns NULL when memory runs out or a size is past its limit, and every *_free
 * accepts NULL. docs/methods.md defines each statistic. */
#ifndef ACCORD_H
#define ACCORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define ACCORD_VERSION "0.1.0"

#define ACCORD_MAX_CATEGORIES 2000
#define ACCORD_MAX_RATERS 1000000
#define ACCORD_MAX_CROSSED_RATERS 500 /* for ICC2 and ICC3 when measurements are missing */
#define ACCORD_MAX_METHODS 50
#define ACCORD_MAX_COLUMNS 20000
#define ACCORD_MAX_SUBJECTS 1000000000000000ULL
#define ACCORD_MISSING (-1)

/* The values are the command's exit codes. */
typedef enum accord_status {
    ACCORD_OK = 0,
    ACCORD_NO_MEMORY = 1,
    ACCORD_REFUSED = 2 /* the input or the arguments must change */
} accord_status;

typedef enum accord_reason {
    ACCORD_DEFINED,
    ACCORD_NOT_APPLICABLE,    /* such as Cohen's kappa with three raters */
    ACCORD_CHANCE_IS_CERTAIN, /* one category only: chance agreement is 1 */
    ACCORD_NO_WIDTH,          /* the standard error is 0 */
    ACCORD_TOO_FEW_SUBJECTS,
    ACCORD_NO_VARIATION,      /* what the statistic divides by does not vary */
    ACCORD_NO_ERROR_VARIANCE, /* F is infinite */
    ACCORD_UNBOUNDED,         /* an average ICC at or beyond its pole */
    ACCORD_NOT_ESTIMABLE,     /* raters share too few subjects */
    ACCORD_RATERS_UNKNOWN,    /* the tally does not hold who gave which rating */
    ACCORD_TOO_MANY_RATERS,
    ACCORD_NO_DISAGREEMENT
} accord_reason;

typedef struct accord_estimate {
    double estimate, se, ci_lower, ci_upper, calibrated_lower, calibrated_upper, p_value;
    accord_reason reason; /* why the estimate, or else a limit, is undefined */
} accord_estimate;

typedef struct accord_test {
    double statistic, df, p_value; /* chi-squared */
    accord_reason reason;
} accord_test;

/* ---- Categories ---------------------------------------------------------------------------- */

/* Counts of each pattern of ratings. Past about 40 MB of distinct patterns from three raters or
 * more it forgets who gave which rating, which costs Conger's kappa and the statistics by rater. */
typedef struct accord_ratings accord_ratings;

accord_ratings *accord_ratings_new(size_t raters, size_t categories);
void accord_ratings_free(accord_ratings *ratings);

/* Adds `subjects` subjects that rater g put in category codes[g], from 0, or ACCORD_MISSING.
 * A cell of a contingency table is two codes and its count. */
accord_status accord_ratings_add(accord_ratings *ratings, const int *codes, uint64_t subjects);

/* Adds `subjects` subjects that counts[c] unnamed raters put in category c. */
accord_status accord_ratings_add_counts(accord_ratings *ratings, const uint32_t *counts,
                                        uint64_t subjects);

typedef enum accord_weights {
    ACCORD_WEIGHTS_NONE,
    ACCORD_WEIGHTS_LINEAR,
    ACCORD_WEIGHTS_QUADRATIC,
    ACCORD_WEIGHTS_ORDINAL,
    ACCORD_WEIGHTS_RANKS,
    ACCORD_WEIGHTS_RATIO,
    ACCORD_WEIGHTS_RADICAL,
    ACCORD_WEIGHTS_CIRCULAR,
    ACCORD_WEIGHTS_BIPOLAR,
    ACCORD_WEIGHTS_MATRIX
} accord_weights;

typedef struct accord_kappa_options {
    double level; /* such as 0.95 */
    accord_weights weights;
    const double *values; /* each category's numeric value; NULL stands for 1, 2, 3... */
    const double *matrix; /* for ACCORD_WEIGHTS_MATRIX: symmetric, in [0, 1], diagonal 1 */
} accord_kappa_options;

typedef enum accord_coefficient {
    ACCORD_COHEN,
    ACCORD_CONGER,
    ACCORD_FLEISS,
    ACCORD_GWET,
    ACCORD_KRIPPENDORFF,
    ACCORD_BRENNAN_PREDIGER,
    ACCORD_PERCENT,
    ACCORD_COEFFICIENTS
} accord_coefficient;

typedef struct accord_kappa_result {
    uint64_t subjects; /* those used: with two raters, those that both rated */
    size_t raters;     /* those who rated; for counts, the most ratings of one subject */
    size_t categories;
    accord_estimate coefficients[ACCORD_COEFFICIENTS];
    double observed[ACCORD_COEFFICIENTS], expected[ACCORD_COEFFICIENTS];
    /* Two raters only; the two indices also need two categories. */
    double se_null, z, pabak, kappa_max, prevalence_index, bias_index;
    accord_test symmetry, marginal_homogeneity;
} accord_kappa_result;

typedef struct accord_category_detail {
    double ratings, share;
    double kappa, specific_agreement; /* this category against all the others, unweighted */
    double first, second, agree;      /* two raters: each one's total, and the diagonal */
} accord_category_detail;

/* Cohen's kappa, with the chosen weights, of two raters or of one against all the others. */
typedef struct accord_rater_detail {
    size_t first, second; /* the same for one rater against the others */
    double subjects, agreement, kappa;
} accord_rater_detail;

typedef struct accord_confusion {
    size_t first, second;
    double pairs, share; /* pairs of ratings, and their share of all pairs that disagree */
} accord_confusion;

/* Where the disagreement is. */
typedef struct accord_kappa_details {
    accord_category_detail *categories;
    /* Categories by categories. Two raters: their table. More: ordered pairs of ratings. */
    double *table;
    accord_confusion confusions[10]; /* the most frequent first */
    size_t confusion_count;
    /* Three named raters or more, the lowest kappa first. Pairs are formed among the
     * `paired_raters` raters who rated most. */
    accord_rater_detail *raters, *pairs;
    size_t rater_count, pair_count, paired_raters;
} accord_kappa_details;

/* Every chance-corrected coefficient, with its classical and calibrated intervals (Cohen 1960;
 * Fleiss 1971; Gwet 2014; Krippendorff 2011). Refuses fewer than two subjects, no subject rated
 * twice, a level outside (0, 1) and weights that do not suit the scale. `details` may be NULL.
 * The time is proportional to the number of distinct patterns. */
accord_status accord_kappa(const accord_ratings *ratings, const accord_kappa_options *options,
                           accord_kappa_result *result, accord_kappa_details *details);
void accord_kappa_details_free(accord_kappa_details *details);

/* ---- Measurements -------------------------------------------------------------------------- */

/* Moments of a table of subjects by raters. Its size is bounded, whatever the subjects. */
typedef struct accord_measures accord_measures;

accord_measures *accord_measures_new(size_t raters);
void accord_measures_free(accord_measures *measures);

/* Adds `subjects` subjects with one value per rater, NaN where it is missing. Refuses a value
 * beyond 1e60 in size. */
accord_status accord_measures_add(accord_measures *measures, const double *values,
                                  uint64_t subjects);

typedef enum accord_form {
    ACCORD_ICC1,
    ACCORD_ICC2,
    ACCORD_ICC3,
    ACCORD_ICC1K,
    ACCORD_ICC2K,
    ACCORD_ICC3K,
    ACCORD_FORMS
} accord_form;

typedef struct accord_icc_result {
    uint64_t subjects;
    size_t raters;
    double values;   /* how many measurements were used */
    bool reml;       /* false: the exact ANOVA of complete data */
    double averaged; /* ratings behind the average forms: their harmonic mean per subject */
    double mean;
    double ms_subjects, ms_raters, ms_error, ms_within;
    double df_subjects, df_raters, df_error, df_within;
    double variance_subjects, variance_raters, variance_error;
    double variance_one_way;             /* between subjects, in the model without raters */
    accord_estimate forms[ACCORD_FORMS]; /* a lower limit may be minus infinity */
    /* By model: index ACCORD_ICC1, ACCORD_ICC2 or ACCORD_ICC3. */
    double f[3], df1[3], df2[3], sem[3], mdc[3];
    double n, k[3];          /* subjects and raters in the formulas: effective ones with gaps */
    double df_satterthwaite; /* of the classical interval of ICC2 */
} accord_icc_result;

/* The six intraclass correlations (Shrout and Fleiss 1979; McGraw and Wong 1996). `offsets`, if
 * not NULL, receives each rater's mean offset from all the raters. Refuses fewer than two
 * subjects or raters. With missing values the time grows as the cube of the raters. */
accord_status accord_icc(const accord_measures *measures, double level, accord_icc_result *result,
                         double *offsets);

/* Moments of each pair of measuring methods. With `ratio` they are moments of logarithms. */
typedef struct accord_pairs accord_pairs;

accord_pairs *accord_pairs_new(size_t methods, bool ratio);
void accord_pairs_free(accord_pairs *pairs);

/* As accord_measures_add. With `ratio` it also refuses a value that is not above 0. */
accord_status accord_pairs_add(accord_pairs *pairs, const double *values, uint64_t subjects);

typedef struct accord_compare_result {
    uint64_t subjects; /* measured by both methods */
    double sd;         /* of the differences; with ratios, of their logarithms */
    /* With ratios, the bias and the limits are ratios of the first method to the second. */
    accord_estimate bias, lower_limit, upper_limit, slope, concordance;
} accord_compare_result;

/* Method `first` minus method `second`, first < second (Bland and Altman 1986; Lin 1989).
 * With fewer than two complete pairs every statistic is undefined. */
accord_status accord_compare(const accord_pairs *pairs, size_t first, size_t second, double level,
                             accord_compare_result *result);

/* ---- Sample size --------------------------------------------------------------------------- */

typedef enum accord_analysis { ACCORD_KAPPA, ACCORD_ICC, ACCORD_COMPARE } accord_analysis;

typedef struct accord_design {
    accord_analysis analysis;
    double level;
    double expect; /* kappa and ICC: the expected value, in [0, 1) */
    size_t raters; /* kappa and ICC */
    /* Kappa only. */
    size_t categories;
    const double *prevalence; /* sums to 1 */
    accord_weights weights;
    const double *values, *matrix; /* as in accord_kappa_options */
} accord_design;

/* The expected width of the classical interval; for ACCORD_COMPARE, that of a limit of agreement
 * in standard deviations. Infinite when the subjects are too few for the formula. */
accord_status accord_plan_width(const accord_design *design, uint64_t subjects, double *width);

/* The fewest subjects whose expected width is at most `width`. */
accord_status accord_plan_subjects(const accord_design *design, double width, uint64_t *subjects);

/* ---- Jobs ---------------------------------------------------------------------------------- */

/* What a job borrows from its host. Either function may be NULL. */
typedef struct accord_host {
    void *context;
    /* Writes `text` in NFKC and without case into `out`, and returns its length, or 0 if it does
     * not fit. It may be called from any task. Without it only ASCII letters are folded. */
    size_t (*fold)(void *context, const char *text, size_t length, char *out, size_t capacity);
    /* Calls task(argument, i) for each i below `count`, on any threads, lowest i first, and
     * returns when all are done. Results do not depend on it. */
    void (*run)(void *context, void (*task)(void *argument, size_t index), void *argument,
                size_t count);
    /* Messages name options by their labels in a form, not by their flags. */
    bool form;
} accord_host;

/* One analysis, from options and input to a report. After a failure every later call returns
 * that same status, and accord_job_error says what happened. */
typedef struct accord_job accord_job;

accord_job *accord_job_new(const accord_host *host); /* `host` may be NULL; it is copied */
void accord_job_free(accord_job *job);

/* Chooses "kappa", "icc", "compare", "study", "plan kappa", "plan icc" or "plan compare". */
accord_status accord_job_command(accord_job *job, const char *command);

/* Sets an option of the command, named without its dashes, before any input. A flag takes NULL,
 * or "no" to turn it off. "matrix" takes the text of a matrix of weights. "lang", "steps" and
 * "details" may be set at any time, even after a failure. Calls are ordered like a command line:
 * after "for", the options that describe a variable apply to the variables that it lists. */
accord_status accord_job_set(accord_job *job, const char *option, const char *value);

/* The text that an option was given, "" for a flag, or NULL. */
const char *accord_job_get(const accord_job *job, const char *option);

/* Sets the options stored in `json`, the `length` bytes of a settings file. Options set afterwards
 * replace the stored ones. The stored command applies unless accord_job_command is called. */
accord_status accord_job_load_settings(accord_job *job, const char *json, size_t length);

/* Has the job call callback(context) every few milliseconds of a long computation, on the
 * thread that called the job. Once it returns true, the job fails with the code "interrupted". */
void accord_job_set_interrupt(accord_job *job, bool (*callback)(void *context), void *context);

/* Starts one of several sources (files or sheets) and ends the one before. `name` is shown in
 * messages, and names the rater if the source does not. A job with one source omits this call. */
accord_status accord_job_begin_source(accord_job *job, const char *name);

/* Pushes UTF-8 text, cut anywhere: delimited text, JSON or JSON Lines. */
accord_status accord_job_push_text(accord_job *job, const char *bytes, size_t length);

/* The same without a copy: write up to `length` bytes where accord_job_reserve says (NULL after a
 * failure), then commit those written. */
char *accord_job_reserve(accord_job *job, size_t length);
accord_status accord_job_commit(accord_job *job, size_t length);

typedef struct accord_cell {
    const char *text; /* UTF-8, borrowed for the call */
    size_t length;    /* 0 for an empty cell */
    bool number;      /* stored as a number, and written as JSON would write it */
} accord_cell;

/* Pushes one row of a workbook in place of text. `line` is its number, from 1, for messages.
 * Empty cells at the end, and empty rows, may be left out. */
accord_status accord_job_push_row(accord_job *job, const accord_cell *cells, size_t count,
                                  uint64_t line);

/* Says, before any row, that `value` in a column (from 0) stands for `label`. */
accord_status accord_job_label_value(accord_job *job, size_t column, double value,
                                     const char *label);

/* A typed cell: `number` unless that is NaN, else `text`, which is empty if `length` is 0. */
typedef struct accord_value {
    const char *text; /* UTF-8, borrowed for the call */
    size_t length;
    double number;
} accord_value;

/* As accord_job_push_row for `count` typed `values`, whose numbers are never converted to text. */
accord_status accord_job_push_values(accord_job *job, const accord_value *values, size_t count,
                                     uint64_t line);

/* Says, before any row, that the source is a data set rather than a sheet: its first row holds
 * the column names, and it has no titles or notes. */
accord_status accord_job_declare_header(accord_job *job);

/* Says, before any row, that `column` (from 0) holds the row weights, like SPSS's WEIGHT BY. */
accord_status accord_job_declare_weight(accord_job *job, size_t column);

/* Says, before any row, that `column` (from 0) is an ordered factor with these `count` `levels`,
 * lowest first. They give the category order, and unused ones stay in the scale. */
accord_status accord_job_declare_levels(accord_job *job, size_t column, const char *const *levels,
                                        size_t count);

/* Pushes a whole table through the Arrow C stream interface, and releases `stream`. */
struct ArrowArrayStream;
accord_status accord_job_push_arrow(accord_job *job, struct ArrowArrayStream *stream);

/* Ends the input and computes the results. With several results it succeeds if any does. */
accord_status accord_job_finish(accord_job *job);

/* The values are the command's exit codes. */
typedef enum accord_outcome {
    ACCORD_OUTCOME_COMPLETE = 0,
    ACCORD_OUTCOME_PARTIAL = 2,        /* some of several results have an error */
    ACCORD_OUTCOME_BELOW_THRESHOLD = 3 /* a leading estimate is under "fail-under" or undefined */
} accord_outcome;

/* The outcome of a `job` that finished without failure. */
accord_outcome accord_job_get_outcome(const accord_job *job);

/* How many results a finished `job` has: one per variable and group. */
size_t accord_job_count_results(const accord_job *job);

#define ACCORD_ALL_RESULTS SIZE_MAX

/* Makes accord_job_render give the result at `index` alone, as a job of one result would, and
 * accord_job_error its error, if it has one. ACCORD_ALL_RESULTS selects the whole study again.
 * Returns false if there is no such result. */
bool accord_job_select_result(accord_job *job, size_t index);

/* The report of a finished job as "text", "json", "markdown", "html" or "csv"; its main figure as
 * "svg"; "fragment", the body of the HTML report; or "disagreements", the CSV of subjects to
 * re-read, which needs the option of that name. At any time, even after a failure, these give JSON
 * (docs/library.md): "preview", "options", "settings", "error". "help" is the command's usage.
 * The job owns the text until its next call. NULL if there is no such report. */
const char *accord_job_render(accord_job *job, const char *format);

typedef struct accord_error {
    accord_status status;
    const char *message; /* location, cause and remedy, in the job's language */
    uint64_t line;       /* from 1; 0 when the error has no location */
    size_t column;
    const char *option; /* the option most likely to settle it, or NULL */
} accord_error;

/* The job owns the texts until its next call. */
accord_error accord_job_error(accord_job *job);

/* A stable identifier of the job's error, such as "repeated_subject"; NULL if it has none. */
const char *accord_job_get_error_code(accord_job *job);

typedef struct accord_setting {
    const char *option;   /* without its dashes */
    const char *value;    /* "" for a flag; among changes, NULL for an option to leave out */
    const char *variable; /* the value of "for" that it comes under, or NULL */
} accord_setting;

/* A way forward from a refusal: a command and options that were tried on the first rows. */
typedef struct accord_remedy {
    const char *command;
    const accord_setting *settings; /* all of them; those without a `variable` come first */
    size_t setting_count;
    const accord_setting *changes; /* how `settings` differ from the job's */
    size_t change_count;
} accord_remedy;

/* Fills `remedy` with the one at `index` for the job's error, likeliest first; false past the
 * last. There are at most three. The job owns their contents until it is freed. */
bool accord_job_get_remedy(accord_job *job, size_t index, accord_remedy *remedy);

/* Fails the job for a host that cannot read its input. `code` is as in accord_job_get_error_code,
 * and `message`, `first` and `second` as in accord_job_say. Returns the job's status. */
accord_status accord_job_refuse(accord_job *job, const char *code, const char *message,
                                const char *first, const char *second);

/* After accord_job_refuse, offers `option` set to `value` as a remedy, which is not tried. */
void accord_job_add_remedy(accord_job *job, const char *option, const char *value);

/* For a host's own messages: translates `message`, if the catalogue has it, puts `first` and
 * `second` (which may be NULL) for {1} and {2}, and removes control characters. The job owns the
 * text until its next call. */
const char *accord_job_say(accord_job *job, const char *message, const char *first,
                           const char *second);

/* The options, for a host that parses flags or builds a manual. */
typedef struct accord_option {
    const char *name;
    const char *argument;       /* what it takes, such as "FILE"; NULL for a flag */
    const char *help;           /* in English */
    const char *const *choices; /* ends with NULL; NULL if the value is free */
} accord_option;

/* Describes the command-line option at `index`; false past the last. */
bool accord_option_at(size_t index, accord_option *option);

/* The first word of a command line. */
typedef struct accord_command {
    const char *name;
    const char *subcommands; /* such as "kappa|icc"; NULL if the command takes files instead */
    const char *help;        /* in English */
} accord_command;

/* Describes the command at `index`; false past the last. */
bool accord_command_at(size_t index, accord_command *command);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
