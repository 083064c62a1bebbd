#include "stats/icc_contributions.h"

#include "stats/estimate.h"
#include "stats/icc.h"
#include "stats/reml.h"

static Variances get_variances(const accord_icc_result *table, accord_form form) {
    if (get_model(form) == ACCORD_ICC1)
        return (Variances){table->variance_one_way, 0, table->ms_within};
    return (Variances){table->variance_subjects,
                       get_model(form) == ACCORD_ICC2 ? table->variance_raters : 0,
                       table->variance_error};
}

static double evaluate_form(const accord_icc_result *table, accord_form form) {
    Variances v = get_variances(table, form);
    double icc = v.subjects / (v.subjects + v.raters + v.error);
    return form == get_model(form) ? icc : apply_spearman_brown(icc, table->averaged);
}

/* Returns by row the next row of its unit, and sets `first_rows` by unit. Rows count from 1 there,
 * and 0 ends a list. Returns NULL if memory runs out. */
static const size_t *link_unit_rows(const MeasurementRows *rows, Arena *arena,
                                    const size_t **first_rows) {
    size_t *first = NEW(arena, size_t, rows->unit_count);
    size_t *next = first ? NEW(arena, size_t, rows->row_count) : NULL;
    for (size_t row = rows->row_count; next && row-- > 0;) {
        next[row] = first[get_measurement_unit(rows, row)];
        first[get_measurement_unit(rows, row)] = row + 1;
    }
    *first_rows = first;
    return next;
}

/* Sums over the rows of one unit, in which every row has the same raters. */
typedef struct {
    double row_count, deviation_sum, deviation_squares, error_squares;
    double *residual_sums; /* by position in a row */
} UnitSums;

static void add_unit_row(const Residuals *residuals, size_t row, UnitSums *sums) {
    const MeasurementRows *rows = residuals->rows;
    const SubjectResidual *subject = &residuals->subjects[row];
    sums->row_count++;
    sums->deviation_sum += subject->deviation;
    sums->deviation_squares += square(subject->deviation);
    sums->error_squares += subject->error.squares;
    for (size_t i = 0; i < get_measurement_count(rows, row); i++)
        sums->residual_sums[i] += get_residual(residuals, row, rows->bounds[row] + i);
}

/* The estimate of `form` without the unit in `sums`, by downdating the sums of squares in `total`.
 */
static double evaluate_without_unit(const Residuals *residuals, const UnitSums *total,
                                    const UnitSums *sums, accord_form form) {
    const Anova *anova = residuals->anova;
    double n = total->row_count - sums->row_count;
    double k = (double)anova->table.raters;
    double subject_squares =
        total->deviation_squares - sums->deviation_squares - square(sums->deviation_sum) / n;
    double error_squares = total->error_squares - sums->error_squares;
    double rater_squares = 0;
    for (size_t i = 0; i < anova->table.raters; i++) {
        double shift = sums->residual_sums[i] / n;
        error_squares -= n * square(shift);
        rater_squares += n * square(anova->offsets[residuals->rows->raters[i]] - shift);
    }
    accord_icc_result table = {.ms_subjects = k * subject_squares / (n - 1),
                               .ms_raters = rater_squares / (k - 1),
                               .ms_error = error_squares / (n - 1) / (k - 1)};
    /* What remains may be only the rounding error of the subtractions. */
    if (n < 2 || subject_squares + error_squares + rater_squares <=
                     1e-12 * (total->deviation_squares + total->error_squares))
        return NAN;
    set_complete_variances(&table, n, k);
    return evaluate_form(&table, form);
}

static bool downdate_units(const MeasurementRows *rows, const Anova *anova, accord_form form,
                           Arena *arena, double *estimates) {
    const size_t *first_rows;
    const size_t *next_rows = link_unit_rows(rows, arena, &first_rows);
    Residuals residuals = compute_residuals(rows, anova, true, arena);
    UnitSums total = {.residual_sums = NEW(arena, double, anova->table.raters)};
    if (!next_rows || !residuals.subjects || !total.residual_sums)
        return false;
    for (size_t row = 0; row < rows->row_count; row++)
        add_unit_row(&residuals, row, &total);
    for (size_t unit = 0; unit < rows->unit_count; unit++) {
        UnitSums sums = {.residual_sums = total.residual_sums};
        memset(sums.residual_sums, 0, anova->table.raters * sizeof(double));
        for (size_t row = first_rows[unit]; row; row = next_rows[row - 1])
            add_unit_row(&residuals, row - 1, &sums);
        estimates[unit] = evaluate_without_unit(&residuals, &total, &sums, form);
    }
    return true;
}

static bool refit_units(const MeasurementRows *rows, accord_form form, const Runtime *runtime,
                        double *estimates) {
    for (size_t unit = 0; unit < rows->unit_count; unit++) {
        Arena arena = {0};
        Anova anova;
        accord_measures *measures = measures_from_rows(rows, unit);
        accord_status status =
            measures ? fit_anova(measures, get_model(form) == ACCORD_ICC1, &arena, &anova)
                     : ACCORD_NO_MEMORY;
        estimates[unit] = status ? NAN : evaluate_form(&anova.table, form);
        accord_measures_free(measures);
        arena_free(&arena);
        if (status == ACCORD_NO_MEMORY || is_interrupted(runtime))
            return false;
    }
    return true;
}

/* How far the subject at `row` moves the raters' variance, through their offsets. */
static double compute_rater_influence(const Residuals *residuals, size_t row) {
    const MeasurementRows *rows = residuals->rows;
    const Anova *anova = residuals->anova;
    const accord_icc_result *table = &anova->table;
    double sum = 0;
    for (size_t i = rows->bounds[row]; i < rows->bounds[row + 1]; i++)
        sum += anova->offsets[rows->raters[i]] * get_residual(residuals, row, i) /
               anova->rater_counts[rows->raters[i]];
    /* A rater's effective number of subjects is to its actual one as n is to values/raters. */
    return 2 * sum / table->df_raters * table->values / (double)table->raters / table->n;
}

/* One step of Fisher scoring for the variances of subjects and error, from each subject's score,
 * times the gradient of the ICC. Variances are in units of the total. */
static bool linearize_units(const MeasurementRows *rows, const Anova *anova, accord_form form,
                            Arena *arena, double *estimates) {
    Residuals residuals = compute_residuals(rows, anova, get_model(form) != ACCORD_ICC1, arena);
    if (!residuals.subjects)
        return false;
    Variances v = get_variances(&anova->table, form);
    double total = v.subjects + v.raters + v.error;
    double icc = v.subjects / total;
    double error = fmax(1e-30, v.error / total);
    double information[3] = {0}; /* subjects, both, error */
    for (size_t row = 0; row < rows->row_count; row++) {
        double m = (double)get_measurement_count(rows, row);
        double precision = square(total / residuals.subjects[row].variance);
        information[0] += precision;
        information[1] += precision / m;
        information[2] += precision / square(m) + (m - 1) / square(error);
    }
    double k = form == get_model(form) ? 1 : anova->table.averaged;
    double scale = k / square(1 + (k - 1) * icc);
    double determinant = information[0] * information[2] - square(information[1]);
    double subject_weight = ((1 - icc) * information[2] + icc * information[1]) / determinant;
    double error_weight = (-icc * information[0] - (1 - icc) * information[1]) / determinant;
    memset(estimates, 0, rows->unit_count * sizeof *estimates);
    for (size_t row = 0; row < rows->row_count; row++) {
        const SubjectResidual *subject = &residuals.subjects[row];
        double subject_score =
            (square(subject->deviation) / subject->variance - 1) * total / subject->variance;
        double error_score = subject_score / (subject->error.df + 1) +
                             (subject->error.squares / total / error - subject->error.df) / error;
        double influence = subject_weight * subject_score + error_weight * error_score;
        if (v.raters > 0)
            influence -= icc * compute_rater_influence(&residuals, row) / total;
        if (k > 1) /* the subject also moves the harmonic mean k */
            influence +=
                icc * (1 - icc) * (1 - k / (subject->error.df + 1)) / (double)rows->row_count;
        estimates[get_measurement_unit(rows, row)] -= scale * influence;
    }
    return true;
}

bool compute_icc_contributions(const MeasurementRows *rows, const Anova *anova, accord_form form,
                               const Runtime *runtime, double *contributions) {
    /* `contributions` first holds the estimate without each unit, up to a constant. */
    Arena arena = {0};
    bool is_computed;
    if (!anova->table.reml)
        is_computed = downdate_units(rows, anova, form, &arena, contributions);
    else if (rows->unit_count <= MAX_REFIT_UNITS && rows->rater_count <= MAX_REFIT_RATERS)
        is_computed = refit_units(rows, form, runtime, contributions);
    else
        is_computed = linearize_units(rows, anova, form, &arena, contributions);
    arena_free(&arena);
    if (!is_computed)
        return false;
    double unit_count = (double)rows->unit_count;
    double mean = 0;
    for (size_t unit = 0; unit < rows->unit_count; unit++)
        mean += contributions[unit];
    mean = isfinite(mean) ? mean / unit_count : NAN;
    for (size_t unit = 0; unit < rows->unit_count; unit++)
        contributions[unit] = (unit_count - 1) / unit_count * (mean - contributions[unit]);
    return true;
}
