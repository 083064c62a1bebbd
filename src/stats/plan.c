#include "stats/plan.h"

#include "stats/compare/limit_interval.h"
#include "stats/estimate.h"
#include "stats/kappa/targets.h"

static bool is_valid_prevalence(const accord_design *design) {
    if (!design->prevalence || design->categories < 2 || design->categories > ACCORD_MAX_CATEGORIES)
        return false;
    double total = 0;
    for (size_t c = 0; c < design->categories; c++) {
        if (!(design->prevalence[c] >= 0))
            return false;
        total += design->prevalence[c];
    }
    return fabs(total - 1) < 1e-9;
}

/* With probability `expect` the raters give one and the same draw; otherwise each draws alone. */
static accord_status compute_kappa_variance(const accord_design *design, Arena *arena,
                                            double *variance) {
    if (!is_valid_prevalence(design))
        return ACCORD_REFUSED;
    size_t q = design->categories;
    accord_kappa_options options = {design->level, design->weights, design->values, design->matrix};
    Distances distances;
    accord_status status = distances_build(arena, &options, q, design->prevalence, &distances);
    CategoryFeatures *features = NEW(arena, CategoryFeatures, q);
    double *scores = NEW(arena, double, q);
    if (status || !features || !scores)
        return status ? status : ACCORD_NO_MEMORY;
    multiply_distances(&distances, design->prevalence, scores);
    for (size_t c = 0; c < q; c++)
        features[c] = (CategoryFeatures){{[ONE] = 1, [CHANCE] = scores[c]}};
    RatingDistribution draw =
        describe_distribution(design->prevalence, features, &distances, scores);
    Moments unanimous = compute_unanimous_moments(design->prevalence, features, q);
    Moments independent = compute_independent_moments(&draw, design->raters);
    Moments mixed = {{{0}}};
    moments_add_scaled(&mixed, &unanimous, design->expect);
    moments_add_scaled(&mixed, &independent, 1 - design->expect);
    *variance = evaluate_moments(&mixed).variance;
    return *variance > 0 ? ACCORD_OK : ACCORD_REFUSED;
}

accord_status compute_plan_terms(const accord_design *design, PlanTerms *terms) {
    if (!is_valid_level(design->level))
        return ACCORD_REFUSED;
    *terms = (PlanTerms){normal_quantile(get_upper_probability(design->level)), NAN, 0};
    if (design->analysis == ACCORD_COMPARE)
        return ACCORD_OK;
    double y = design->expect;
    double k = (double)design->raters;
    if (!(y >= 0 && y < 1) || k < 2)
        return ACCORD_REFUSED;
    if (design->analysis == ACCORD_ICC) { /* Bonett (2002) */
        terms->variance = 2 * square((1 - y) * (1 + (k - 1) * y)) / (k * (k - 1));
        terms->subject_offset = 1 + (design->raters == 2 && y >= 0.7 ? 5 * y : 0);
        return ACCORD_OK;
    }
    Arena arena = {0};
    accord_status status = compute_kappa_variance(design, &arena, &terms->variance);
    arena_free(&arena);
    return status;
}

static double compute_width(const accord_design *design, PlanTerms terms, uint64_t subjects) {
    double n = (double)subjects;
    if (n < 2 || n <= terms.subject_offset)
        return INFINITY;
    if (design->analysis != ACCORD_COMPARE)
        return 2 * terms.z * sqrt(terms.variance / (n - terms.subject_offset));
    LimitFactors factors = compute_limit_factors(n, design->level);
    return factors.outer - factors.inner;
}

accord_status accord_plan_width(const accord_design *design, uint64_t subjects, double *width) {
    PlanTerms terms;
    accord_status status = compute_plan_terms(design, &terms);
    if (!status)
        *width = compute_width(design, terms, subjects);
    return status;
}

accord_status accord_plan_subjects(const accord_design *design, double width, uint64_t *subjects) {
    PlanTerms terms;
    accord_status status = compute_plan_terms(design, &terms);
    if (status)
        return status;
    /* Exact intervals are slow to find, so the search starts from the normal approximation. */
    double variance =
        design->analysis == ACCORD_COMPARE ? 1 + square(LIMIT_DEVIATIONS) / 2 : terms.variance;
    double guess = variance * square(2 * terms.z / width);
    if (!(width > 0 && guess <= (double)ACCORD_MAX_SUBJECTS))
        return ACCORD_REFUSED;
    uint64_t lower_count = 1;
    uint64_t upper_count = (uint64_t)fmax(2, guess);
    for (uint64_t step = 4; !(compute_width(design, terms, upper_count) <= width); step *= 2) {
        lower_count = upper_count;
        upper_count += step;
        if (upper_count > ACCORD_MAX_SUBJECTS)
            return ACCORD_REFUSED;
    }
    while (upper_count - lower_count > 1) {
        uint64_t middle = lower_count + (upper_count - lower_count) / 2;
        if (compute_width(design, terms, middle) <= width)
            upper_count = middle;
        else
            lower_count = middle;
    }
    *subjects = upper_count;
    return ACCORD_OK;
}
