#include "stats/compare/paired_subjects.h"

#include "stats/estimate.h"

#include <stdlib.h>

enum { BIAS = LIMIT_COUNT, SLOPE, CONCORDANCE, STATISTIC_COUNT };

typedef struct {
    double contributions[STATISTIC_COUNT];
    double subject_count;
} Unit;

/* A pair's difference and level, less their means in `moments`. */
typedef struct {
    double difference, level;
} Deviations;

static Deviations get_deviations(WeightedPair pair, const PairMoments *moments) {
    return (Deviations){pair.first - pair.second - moments->difference,
                        ((pair.first - moments->origin) + (pair.second - moments->origin)) / 2 -
                            moments->level};
}

static WeightedPair get_first_readings(const PairedSubjects *subjects, size_t index) {
    return subjects->replicates ? subjects->replicates[index].first_readings
                                : subjects->means[index];
}

/* Appends the terms within subjects to `model`. */
static void add_within_terms(const PairedSubjects *subjects, double max_magnitude,
                             LimitModel *model) {
    for (size_t source = 0; subjects->replicates && source < 2; source++) {
        double df = 0, squares = 0, reciprocals = 0;
        for (size_t i = 0; i < subjects->count; i++) {
            Readings readings = subjects->replicates[i].within[source];
            df += readings.count - 1;
            squares += readings.squares;
            reciprocals += 1 / readings.count;
        }
        if (df < 1)
            continue;
        double harmonic_mean = (double)subjects->count / reciprocals;
        model->terms[model->term_count++] =
            (VarianceTerm){flush_rounding_error(squares / df, max_magnitude),
                           df,
                           1 - 1 / harmonic_mean,
                           squares,
                           harmonic_mean,
                           source};
    }
}

/* Adds each subject's contributions to the bias, the limits and the slope to its unit. */
static void add_limit_contributions(const PairedSubjects *subjects, const PairMoments *moments,
                                    const Agreement *agreement, Unit *units) {
    const LimitModel *model = &agreement->details.model;
    double n = moments->count, sd = compute_difference_sd(model);
    for (size_t i = 0; i < subjects->count; i++) {
        Deviations deviations = get_deviations(subjects->means[i], moments);
        double variance =
            (square(deviations.difference) - moments->difference_squares / n) / (n - 1);
        for (size_t j = 1; j < model->term_count; j++) {
            const VarianceTerm *term = &model->terms[j];
            Readings readings = subjects->replicates[i].within[term->source];
            variance += term->weight *
                        (readings.squares - (readings.count - 1) * term->mean_square) / term->df;
        }
        double bias = deviations.difference / n, margin = LIMIT_DEVIATIONS * variance / (2 * sd);
        double residual =
            deviations.difference - agreement->statistics.slope.estimate * deviations.level;
        Unit *unit = &units[subjects->units[i]];
        unit->subject_count++;
        unit->contributions[BIAS] += bias;
        unit->contributions[LOWER_LIMIT] += bias - margin;
        unit->contributions[UPPER_LIMIT] += bias + margin;
        unit->contributions[SLOPE] += residual * deviations.level / moments->level_squares;
    }
}

/* The concordance is 1 - mean(d^2)/denominator; `moments` are those of the first readings. */
static void add_concordance_contributions(const PairedSubjects *subjects,
                                          const PairMoments *moments, const Agreement *agreement,
                                          Unit *units) {
    double bias = moments->difference;
    for (size_t i = 0; i < subjects->count; i++) {
        Deviations deviations = get_deviations(get_first_readings(subjects, i), moments);
        double denominator = 2 * square(deviations.level) + square(deviations.difference) / 2 +
                             bias * (bias + 2 * deviations.difference);
        units[subjects->units[i]].contributions[CONCORDANCE] +=
            ((1 - agreement->statistics.concordance.estimate) * denominator -
             square(bias + deviations.difference)) /
            (agreement->details.concordance_denominator * moments->count);
    }
}

/* The variance of a limit under normality, when clusters multiply that of the mean by `mean_effect`
 * and that of the variance between subjects by `variance_effect`. */
static double compute_normal_variance(const LimitModel *model, double mean_effect,
                                      double variance_effect) {
    double sum = 0;
    for (size_t i = 0; i < model->term_count; i++)
        sum += (i ? 1 : variance_effect) *
               square(model->terms[i].weight * model->terms[i].mean_square) / model->terms[i].df;
    return mean_effect * model->terms[0].mean_square / model->subject_count +
           square(LIMIT_DEVIATIONS / compute_difference_sd(model)) * sum / 2;
}

/* With a correlation r within clusters of size m, the mean has the design effect 1 + (m - 1) r, and
 * a normal variance 1 + (m - 1) r^2. The first is known from the clusters' `bias_squares`, and
 * gives r. `cluster_size` is m: the mean over subjects of the size of their cluster. */
static void set_design_effect(ComparisonDetails *details, double bias_squares,
                              double cluster_size) {
    LimitModel *model = &details->model;
    double g = model->unit_count;
    double mean_effect = g / (g - 1) * bias_squares / square(details->bias_se);
    double r = fmin(1, fmax(0, (mean_effect - 1) / (cluster_size - 1)));
    if (cluster_size == 1 || !isfinite(mean_effect))
        return;
    model->cluster_size = cluster_size;
    model->cluster_correlation = r;
    model->design_effect =
        compute_normal_variance(model, 1 + (cluster_size - 1) * r, 1 + (cluster_size - 1) * r * r) /
        compute_normal_variance(model, 1, 1);
}

/* Replaces the intervals that assumed independent subjects, given the sums of the units' squared
 * contributions. */
static void adjust_for_clusters(Agreement *agreement, const double *squares, double level) {
    accord_compare_result *statistics = &agreement->statistics;
    double g = agreement->details.model.unit_count, scale = g / (g - 1);
    if (agreement->details.bias_se > 0)
        agreement->details.bias_se = sqrt(scale * squares[BIAS]);
    if (!statistics->slope.reason)
        statistics->slope = make_t_estimate(statistics->slope.estimate,
                                            sqrt(g / (g - 2) * squares[SLOPE]), g - 2, level);
    if (statistics->concordance.reason)
        return;
    double c = statistics->concordance.estimate, se = sqrt(scale * squares[CONCORDANCE]);
    accord_estimate fisher = make_t_estimate(atanh(c), se / (1 - square(c)), g - 1, level);
    statistics->concordance = make_point_estimate(c, fisher.reason);
    statistics->concordance.se = fisher.se * (1 - square(c));
    statistics->concordance.ci_lower = tanh(fisher.ci_lower);
    statistics->concordance.ci_upper = tanh(fisher.ci_upper);
}

bool compare_subjects(const PairedSubjects *subjects, double level, Agreement *agreement) {
    PairMoments moments = {0}, first_moments = {0};
    add_pair_block(&moments, subjects->means, subjects->count);
    if (!begin_agreement(agreement, &moments, subjects->is_logarithmic, level))
        return true;
    Unit *units = calloc(subjects->unit_count, sizeof *units);
    if (!units)
        return false;
    /* Means of replicates would overstate the concordance of single readings. */
    for (size_t i = 0; i < subjects->count; i++)
        add_pair_block(&first_moments, (WeightedPair[]){get_first_readings(subjects, i)}, 1);
    set_concordance(agreement, get_pair_variances(&first_moments, subjects->is_logarithmic), level);

    LimitModel *model = &agreement->details.model;
    add_within_terms(subjects, moments.max_magnitude + subjects->is_logarithmic, model);
    add_limit_contributions(subjects, &moments, agreement, units);
    add_concordance_contributions(subjects, &first_moments, agreement, units);
    double squares[STATISTIC_COUNT] = {0}, size_squares = 0;
    model->unit_count = 0;
    for (size_t unit = 0; unit < subjects->unit_count; unit++) {
        model->unit_count += units[unit].subject_count > 0;
        size_squares += square(units[unit].subject_count);
        for (size_t i = 0; i < STATISTIC_COUNT; i++)
            squares[i] += square(units[unit].contributions[i]);
    }
    free(units);

    model->has_clusters = subjects->has_clusters;
    double normal_variance = compute_normal_variance(model, 1, 1);
    if (subjects->has_clusters)
        set_design_effect(&agreement->details, squares[BIAS], size_squares / moments.count);
    for (size_t side = 0; side < LIMIT_COUNT; side++)
        model->inflations[side] = compute_inflation(
            squares[side] / (normal_variance * model->design_effect), model->unit_count);
    if (subjects->has_clusters)
        adjust_for_clusters(agreement, squares, level);
    finish_agreement(agreement, subjects->is_logarithmic, level);
    return true;
}

void add_bias_contributions(const PairedSubjects *subjects, const Agreement *agreement,
                            double *contributions) {
    /* A ratio's error is the ratio times that of its logarithm. */
    double scale = (subjects->is_logarithmic ? agreement->statistics.bias.estimate : 1) /
                   (double)subjects->count;
    for (size_t i = 0; agreement->details.bias_se > 0 && i < subjects->count; i++)
        contributions[subjects->units[i]] +=
            scale *
            (subjects->means[i].first - subjects->means[i].second - agreement->details.model.bias);
}

SpreadTrend compute_spread_trend(const PairedSubjects *subjects) {
    PairMoments moments = {0};
    add_pair_block(&moments, subjects->means, subjects->count);
    double n = moments.count, df = fmin(n, (double)subjects->unit_count) - 2;
    PairVariances variances = get_pair_variances(&moments, subjects->is_logarithmic);
    if (df < 2 || variances.level_variance == 0)
        return (SpreadTrend){NAN, NAN};
    Readings sizes = {0};
    double products = 0, slope = variances.covariance / variances.level_variance;
    for (size_t i = 0; i < subjects->count; i++) {
        Deviations deviations = get_deviations(subjects->means[i], &moments);
        double size = fabs(deviations.difference - slope * deviations.level);
        add_reading(&sizes, size);
        products += size * deviations.level;
    }
    if (flush_rounding_error(sizes.squares / n,
                             8 * (moments.max_magnitude + subjects->is_logarithmic)) == 0)
        return (SpreadTrend){NAN, NAN};
    double r = products / sqrt(sizes.squares) / sqrt(moments.level_squares);
    return (SpreadTrend){r, t_upper_tail(r * sqrt(df / fmax(DBL_EPSILON, 1 - square(r))), df)};
}
