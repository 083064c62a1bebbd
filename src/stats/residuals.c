#include "stats/residuals.h"

#include "stats/estimate.h"

/* An inflation estimated from G units is too low when it matters most. Its excess over 1 is
 * multiplied by 1 + SMALL_SAMPLE_FACTOR/sqrt(G). */
#define SMALL_SAMPLE_FACTOR 5

static double get_adjusted_value(const Residuals *residuals, size_t index) {
    const MeasurementRows *rows = residuals->rows;
    double offset = residuals->is_crossed ? residuals->anova->offsets[rows->raters[index]] : 0;
    return rows->values[index] - residuals->anova->table.mean - offset + residuals->mean_offset;
}

double get_residual(const Residuals *residuals, size_t row, size_t index) {
    return get_adjusted_value(residuals, index) - residuals->subjects[row].deviation;
}

Residuals compute_residuals(const MeasurementRows *rows, const Anova *anova, bool is_crossed,
                            Arena *arena) {
    Residuals residuals = {rows, anova, is_crossed,
                           NEW(arena, SubjectResidual, rows->row_count + 1), 0};
    const accord_icc_result *table = &anova->table;
    double between = is_crossed ? table->variance_subjects : table->variance_one_way;
    double within = is_crossed ? table->variance_error : table->ms_within;
    for (size_t rater = 0; is_crossed && rater < rows->rater_count; rater++)
        residuals.mean_offset += anova->offsets[rater] * anova->rater_counts[rater] / table->values;
    for (size_t row = 0; residuals.subjects && row < rows->row_count; row++) {
        double m = (double)get_measurement_count(rows, row);
        double mean = 0;
        for (size_t i = rows->bounds[row]; i < rows->bounds[row + 1]; i++)
            mean += get_adjusted_value(&residuals, i);
        mean /= m;
        SubjectResidual subject = {mean, between + within / m, {0, m - 1}, 0};
        for (size_t i = rows->bounds[row]; m > 1 && i < rows->bounds[row + 1]; i++) {
            double residual = get_adjusted_value(&residuals, i) - mean;
            subject.error.squares += square(residual);
            subject.absolute_error += fabs(residual);
        }
        subject.absolute_error /= sqrt(m * fmax(1, m - 1));
        residuals.subjects[row] = subject;
    }
    return residuals;
}

/* Sums over units of the weighted terms X and d, and of their products. */
typedef struct {
    double unit_count, x, d, xx, xd, dd;
} TermSums;

static void add_unit(TermSums *sums, SquaresTerm term, double weight) {
    sums->unit_count += weight;
    sums->x += weight * term.squares;
    sums->d += weight * term.df;
    sums->xx += weight * term.squares * term.squares;
    sums->xd += weight * term.squares * term.df;
    sums->dd += weight * term.df * term.df;
}

static bool sum_terms(const MeasurementRows *rows, const SquaresTerm *terms, Arena *arena,
                      TermSums *sums) {
    *sums = (TermSums){0};
    if (!rows->units) {
        for (size_t row = 0; row < rows->row_count; row++)
            add_unit(sums, terms[row], (double)get_subject_weight(rows, row));
        return true;
    }
    SquaresTerm *clusters = NEW(arena, SquaresTerm, rows->unit_count);
    if (!clusters)
        return false;
    for (size_t row = 0; row < rows->row_count; row++) {
        clusters[rows->units[row]].squares += terms[row].squares;
        clusters[rows->units[row]].df += terms[row].df;
    }
    for (size_t unit = 0; unit < rows->unit_count; unit++)
        add_unit(sums, clusters[unit], 1);
    return true;
}

/* The calibrated df take an inflation of at least `min_inflation`. */
static EffectiveDf deflate_df(const MeasurementRows *rows, TermSums sums, SquaresTerm total,
                              double min_inflation) {
    double df = total.df;
    /* The sum over units of (X/sum X - d/sum d)^2. A subsample estimates only the ratios of sums,
     * which a frequent tied row, present or not, hardly moves. */
    if (!rows->is_subsample)
        total = (SquaresTerm){sums.x, sums.d};
    double dispersion = sums.xx / sums.x / total.squares - 2 * sums.xd / sums.x / total.df +
                        sums.dd / sums.d / total.df;
    double g = sums.unit_count;
    double inflation = g / (g - 1) * dispersion * df / 2;
    inflation = isfinite(inflation) ? fmax(1, inflation) : 1;
    double excess =
        (fmax(inflation, min_inflation) - 1) * (1 + SMALL_SAMPLE_FACTOR / sqrt(fmax(1, g)));
    return (EffectiveDf){rows->units ? fmax(1, df / inflation) : df, fmax(1, df / (1 + excess))};
}

bool compute_term_df(const MeasurementRows *rows, const SquaresTerm *terms, SquaresTerm total,
                     Arena *arena, EffectiveDf *df) {
    TermSums sums;
    if (!sum_terms(rows, terms, arena, &sums))
        return false;
    *df = deflate_df(rows, sums, total, 1);
    return true;
}

/* A small sample from a skewed population usually lacks the extreme subjects that give it its
 * kurtosis, but still shows its skewness. Returns the inflation of a gamma distribution of that
 * skewness, less the squared skewness 6/n that a normal sample shows by chance. */
static double compute_skewness_inflation(const Residuals *residuals) {
    double squares = 0;
    double cubes = 0;
    for (size_t row = 0; row < residuals->rows->row_count; row++) {
        const SubjectResidual *subject = &residuals->subjects[row];
        double weight = (double)get_subject_weight(residuals->rows, row);
        double score = subject->deviation / sqrt(subject->variance);
        squares += weight * score * score;
        cubes += weight * score * score * score;
    }
    double n = (double)residuals->anova->table.subjects;
    double variance = residuals->rows->is_subsample ? 1 : squares / n;
    double inflation = 1 + 0.75 * (square(cubes / squares) / variance - 6 / n);
    return isfinite(inflation) ? inflation : 1;
}

bool compute_model_df(const Residuals *residuals, Arena *arena, EffectiveDf *subjects,
                      EffectiveDf *error) {
    const MeasurementRows *rows = residuals->rows;
    const accord_icc_result *table = &residuals->anova->table;
    SquaresTerm *terms = NEW(arena, SquaresTerm, rows->row_count + 1);
    if (!terms)
        return false;
    for (size_t row = 0; row < rows->row_count; row++) {
        const SubjectResidual *subject = &residuals->subjects[row];
        terms[row] = (SquaresTerm){square(subject->deviation) / subject->variance, 1};
    }
    TermSums sums;
    if (!sum_terms(rows, terms, arena, &sums))
        return false;
    *subjects = deflate_df(rows, sums, (SquaresTerm){table->df_subjects, table->df_subjects},
                           compute_skewness_inflation(residuals));
    for (size_t row = 0; row < rows->row_count; row++)
        terms[row] = residuals->subjects[row].error;
    double df = residuals->is_crossed ? table->df_error : table->df_within;
    double mean_square = residuals->is_crossed ? table->ms_error : table->ms_within;
    return compute_term_df(rows, terms, (SquaresTerm){df * mean_square, df}, arena, error);
}

ErrorGrowth compute_error_growth(const Residuals *residuals) {
    const MeasurementRows *rows = residuals->rows;
    double count = 0;
    double level_mean = 0;
    double error_mean = 0;
    double level_squares = 0;
    double error_squares = 0;
    double products = 0;
    for (size_t row = 0; row < rows->row_count; row++) {
        const SubjectResidual *subject = &residuals->subjects[row];
        if (subject->error.df == 0)
            continue;
        double weight = (double)get_subject_weight(rows, row);
        double level = subject->deviation - level_mean;
        double error = subject->absolute_error - error_mean;
        double share = weight / (count + weight);
        level_mean += level * share;
        error_mean += error * share;
        level_squares += level * level * count * share;
        error_squares += error * error * count * share;
        products += level * error * count * share;
        count += weight;
    }
    const accord_icc_result *table = &residuals->anova->table;
    double mean_square = residuals->is_crossed ? table->ms_error : table->ms_within;
    double df = (rows->units ? fmin(count, (double)rows->unit_count) : count) - 2;
    if (df < 1 || !(mean_square > 0 && error_squares > 1e-20 * count * mean_square) ||
        !(level_squares > 1e-20 * count * mean_square))
        return (ErrorGrowth){NAN, NAN, NAN};
    double r = products / sqrt(level_squares) / sqrt(error_squares);
    return (ErrorGrowth){r, t_upper_tail(r * sqrt(df / fmax(DBL_EPSILON, 1 - r * r)), df),
                         r * sqrt(error_squares / count) / error_mean};
}
