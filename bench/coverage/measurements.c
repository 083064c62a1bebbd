#include "measurements.h"

#include "stats/estimate.h"
#include "stats/icc_contributions.h"
#include "studies.h"

#define LOGNORMAL_SIGMA 0.5

static const double likert_thresholds[] = {-1.8, -1.2, -0.6, 0};

/* Returns a draw of mean 0 and variance 1. */
static double draw_effect(Random *random, EffectShape shape) {
    if (shape == SHAPE_EXPONENTIAL)
        return -log(random_uniform(random)) - 1;
    double normal = random_normal(random);
    if (shape == SHAPE_T5) {
        double chi_squared = 0;
        for (int i = 0; i < 5; i++)
            chi_squared += square(random_normal(random));
        return normal * sqrt(3 / chi_squared);
    }
    double variance = square(LOGNORMAL_SIGMA);
    return shape == SHAPE_LOGNORMAL
               ? expm1(LOGNORMAL_SIGMA * normal - variance / 2) / sqrt(expm1(variance))
               : normal;
}

static double convert_to_grade(double value) {
    double grade = 0;
    for (size_t i = 0; i < LENGTH(likert_thresholds); i++)
        grade += value > likert_thresholds[i];
    return grade;
}

static double mix_effects(double shared, double own, double correlation) {
    return sqrt(correlation) * shared + sqrt(1 - correlation) * own;
}

/* `means` is by rater, and `cluster_errors` is their standardized error in the cluster. */
static void draw_row(const MeasuredDesign *design, Random *random, const double *means,
                     const double *cluster_errors, MeasuredSample *sample) {
    double variance = (1 - design->icc) * (1 - design->rater_share);
    EffectShape shape = design->has_shaped_errors ? design->shape : SHAPE_NORMAL;
    for (uint32_t rater = 0; rater < design->rater_count; rater++) {
        double interaction = design->interaction_share > 0 ? draw_effect(random, shape) : 0;
        bool is_replicated =
            design->replicate_count && !(design->has_one_replicating_rater && rater);
        for (size_t i = 0; i < (is_replicated ? design->replicate_count : 1); i++) {
            if (design->missing_probability > 0 &&
                random_uniform(random) < design->missing_probability)
                continue;
            double error = mix_effects(cluster_errors[rater], draw_effect(random, shape),
                                       design->error_correlation);
            double value = means[rater] + sqrt(variance) * mix_effects(interaction, error,
                                                                       design->interaction_share);
            require_success(VECTOR_PUSH(sample->raters, rater) &&
                            VECTOR_PUSH(sample->values, design->shape == SHAPE_LIKERT
                                                            ? convert_to_grade(value)
                                                            : value));
        }
    }
}

static void draw_unit(const MeasuredDesign *design, Random *subject_random, Random *random,
                      const double *offsets, uint32_t unit, MeasuredSample *sample) {
    size_t size = design->max_cluster_size ? design->max_cluster_size : 1;
    if (size > 1 && !design->has_equal_clusters)
        size = 1 + random_below(subject_random, size);
    double cluster = design->max_cluster_size ? draw_effect(subject_random, design->shape) : 0;
    double cluster_errors[MAX_SIMULATED_RATERS] = {0};
    for (size_t rater = 0; design->error_correlation > 0 && rater < design->rater_count; rater++)
        cluster_errors[rater] = random_normal(random);
    for (size_t i = 0; i < size; i++) {
        double subject = mix_effects(cluster, draw_effect(subject_random, design->shape),
                                     design->subject_correlation);
        double means[MAX_SIMULATED_RATERS];
        for (size_t rater = 0; rater < design->rater_count; rater++)
            means[rater] = sqrt(design->icc) * subject + offsets[rater];
        for (size_t start = sample->values.count; sample->values.count == start;)
            draw_row(design, random, means, cluster_errors, sample);
        require_success(VECTOR_PUSH(sample->bounds, (uint32_t)sample->values.count) &&
                        VECTOR_PUSH(sample->units, unit));
    }
}

void draw_measurements(const MeasuredDesign *design, Random *subject_random, Random *random,
                       MeasuredSample *sample) {
    double k = (double)design->rater_count;
    double offsets[MAX_SIMULATED_RATERS];
    for (size_t rater = 0; rater < design->rater_count; rater++)
        offsets[rater] = sqrt((1 - design->icc) * design->rater_share) *
                         (design->has_fixed_raters ? (double)rater / sqrt(k * (k + 1) / 12)
                                                   : random_normal(random));
    sample->bounds.count = sample->raters.count = sample->units.count = sample->values.count = 0;
    require_success(VECTOR_PUSH(sample->bounds, 0));
    for (uint32_t unit = 0; unit < design->unit_count; unit++)
        draw_unit(design, subject_random, random, offsets, unit, sample);
    sample->rows = (MeasurementRows){.row_count = sample->units.count,
                                     .rater_count = design->rater_count,
                                     .bounds = sample->bounds.items,
                                     .raters = sample->raters.items,
                                     .values = sample->values.items,
                                     .units = design->max_cluster_size ? sample->units.items : NULL,
                                     .unit_count = design->unit_count};
}

void measured_sample_free(MeasuredSample *sample) {
    VECTOR_FREE(sample->bounds);
    VECTOR_FREE(sample->raters);
    VECTOR_FREE(sample->units);
    VECTOR_FREE(sample->values);
}

/* The correlation of two grades whose normal values have the correlation `icc`, by the trapezoidal
 * rule over the subject's effect. */
static double integrate_likert_icc(double icc) {
    double total = 0;
    double mean = 0;
    double squares = 0;
    double products = 0;
    for (int step = -800; step <= 800; step++) {
        double effect = step / 100.0;
        double density = exp(-square(effect) / 2);
        double grade = 0;
        for (size_t i = 0; i < LENGTH(likert_thresholds); i++) {
            double above =
                normal_upper_tail((likert_thresholds[i] - sqrt(icc) * effect) / sqrt(1 - icc));
            grade += above;
            squares += density * above * (double)(2 * i + 1);
        }
        total += density;
        mean += density * grade;
        products += density * square(grade);
    }
    return (products / total - square(mean / total)) / (squares / total - square(mean / total));
}

double compute_true_icc(const MeasuredDesign *design, accord_form model) {
    require_success(design->rater_share == 0 ||
                    (model != ACCORD_ICC1 && design->shape != SHAPE_LIKERT));
    if (design->shape == SHAPE_LIKERT)
        return integrate_likert_icc(design->icc);
    return design->icc / (1 - (model == ACCORD_ICC3 ? (1 - design->icc) * design->rater_share : 0));
}

accord_estimate estimate_icc(const MeasuredSample *sample, accord_form form, bool has_fixed_raters,
                             double *contributions) {
    Arena arena = {0};
    Anova anova;
    accord_icc_result result;
    IccDetails details;
    accord_measures *measures = measures_from_rows(&sample->rows, SIZE_MAX);
    require_success(measures);
    accord_status status = fit_anova(measures, get_model(form) == ACCORD_ICC1, &arena, &anova);
    require_success(status != ACCORD_NO_MEMORY);
    IccOptions options = {.level = LEVEL, .has_fixed_raters = has_fixed_raters};
    require_success(status || compute_icc(&anova, &sample->rows, options, &result, &details));
    require_success(status || !contributions ||
                    compute_icc_contributions(&sample->rows, &anova, form, NULL, contributions));
    accord_measures_free(measures);
    arena_free(&arena);
    return status ? make_undefined_estimate(ACCORD_TOO_FEW_SUBJECTS) : result.forms[form];
}
